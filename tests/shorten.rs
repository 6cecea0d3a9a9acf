//! `shorten`, and the exports of a rule, which are run.

mod support;

use std::process::Command;

use serde_json::{Value, json};
use sigma_zero::analysis::short::ShortOptions;
use sigma_zero::base::job::finish;
use sigma_zero::classifier::{FittedRules, Study};
use sigma_zero::io::table::{ColumnChoices, SplitOptions, Table};
use sigma_zero::network::NetworkFile;
use sigma_zero::page::files::SampleTable;
use sigma_zero::train::SoftmaxTraining;

fn trained(bytes: &[u8]) -> Study {
    let table = Table::read(bytes, Default::default()).unwrap();
    let choices = ColumnChoices { fill_missing: true, ..table.choices(table.guess_label().unwrap()).unwrap() };
    let rows = table.class_rows(&choices, SplitOptions::for_fitting(10)).unwrap();
    let training = SoftmaxTraining { hidden: &[8], classes: 3, seed: 1, steps: 500 };
    finish(Study::trained("t.csv".into(), rows, training, &Default::default())).unwrap()
}

#[test]
fn shorten_prints_a_rule_within_its_size_and_names_what_it_refuses() {
    let network = trained(&SampleTable::Iris.upload().bytes).classifier.network;
    let model = serde_json::to_vec(&NetworkFile { network, bounds: None }).unwrap();
    let short = support::json(&["shorten", "-", "--data", "assets/iris.csv", "--atoms", "2", "--terms", "1"], &model);
    assert_eq!([&short["format"], &short["input_names"][2]], ["sigma-zero-short-circuit", "petal length (cm)"]);
    let cases = short["cases"].as_array().unwrap();
    let mut classes: Vec<&str> =
        cases.iter().map(|case| &case["class"]).chain([&short["otherwise"]]).filter_map(Value::as_str).collect();
    classes.sort_unstable();
    assert_eq!(classes, ["setosa", "versicolor", "virginica"]);
    for case in cases {
        assert_eq!([&case["circuit"]["gates"], &case["circuit"]["output"]], [&json!([]), &json!("a0")]);
        assert_eq!(
            case["circuit"]["atoms"][0]["weights"].as_array().unwrap().iter().filter(|weight| **weight != 0.0).count(),
            1
        );
    }
    assert!(short["agreement"]["held_out"].as_f64().unwrap() >= 0.9);
    for (arguments, cause) in [
        ("--data assets/breast-cancer.csv", "the model has 4 inputs, and the table has 30 numeric columns"),
        ("--data assets/iris.csv --atoms 17", "1..=16"),
        ("--data assets/iris.csv --label colour", "no column \"colour\""),
    ] {
        let output = support::run(&format!("shorten - {arguments}").split(' ').collect::<Vec<_>>(), &model);
        assert!(!output.status.success() && String::from_utf8(output.stderr).unwrap().contains(cause), "{arguments}");
    }
}

#[test]
fn the_python_and_the_sql_of_a_rule_give_its_classes_on_the_raw_table() {
    let text = String::from_utf8(SampleTable::Penguins.upload().bytes).unwrap();
    let text = text.replace("Dream", "O'Dream").replace("bill_length_mm", "\"bill \"\"length\"\"\"");
    let study = trained(text.as_bytes());
    let options = ShortOptions { atoms: 6, terms: 2, ..ShortOptions::default() };
    let fitted = finish(FittedRules::of(&study, &options, &Default::default())).unwrap();
    let folder = env!("CARGO_TARGET_TMPDIR");
    let mut has_text = false;
    for stop in 0..fitted.stops.len() {
        let rule = fitted.rule(&study, stop);
        let sql = rule.to_sql(Default::default()).unwrap();
        has_text |= rule.used_columns().any(|(column, _)| column.categories().is_some());
        let paths =
            [("rule.py", rule.to_python()), ("rule.sql", sql), ("rule.csv", text.clone())].map(|(name, content)| {
                std::fs::write(format!("{folder}/{name}"), content).unwrap();
                format!("{folder}/{name}")
            });
        let output = Command::new("python3").args(["-B", "scripts/run_rule.py"]).args(paths).output().unwrap();
        let classes: Vec<_> =
            study.rows.iter().map(|row| &rule.schema.classes[rule.circuit.class(row.values)]).collect();
        let found: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert_eq!(found, json!({"python": classes, "sql": classes}));
    }
    assert!(has_text);
}

/// The browser's tests expect the same file of the page.
#[test]
fn a_rule_is_the_same_on_every_platform() {
    let short = support::json(&["shorten", "tests/short/wine.onnx", "--data", "tests/short/wine.csv"], b"");
    assert_eq!(short, serde_json::from_str::<Value>(include_str!("short/wine.rule.json")).unwrap());
}
