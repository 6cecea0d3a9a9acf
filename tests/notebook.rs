//! The example of docs/notebook.md, and the other ways out of the command line: `export`, `eval` and `link`.

mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use sigma_zero::classifier::Statement;
use support::{held_by, json, run};

const PAIR: &str = "tests/notebook/model.onnx --data tests/notebook/customers.csv";
const IRIS: &str = "tests/imports/models/sklearn_iris_3class.onnx --data tests/imports/tables/iris.csv";

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

fn printed(command: &str) -> Vec<u8> {
    let output = run(&words(command), b"");
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn text(command: &str) -> String {
    String::from_utf8(printed(command)).unwrap()
}

#[cfg(unix)]
#[test]
fn the_manual_goes_from_a_model_to_a_plot_a_rule_and_a_link() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("notebook");
    std::fs::create_dir_all(&folder).unwrap();
    for name in ["model.onnx", "customers.csv"] {
        std::fs::copy(Path::new("tests/notebook").join(name), folder.join(name)).unwrap();
    }
    let page = std::fs::read_to_string("docs/notebook.md").unwrap();
    let script: String = page.split("```sh").skip(1).filter_map(|block| block.split("```").next()).collect();
    let script = script.replace("sigma-zero ", "\"$0\" ");
    let output = Command::new("sh")
        .args(["-ec", &script, env!("CARGO_BIN_EXE_sigma-zero")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let file = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    assert!([">income (k)<", "True training point", "(leaves)"].iter().all(|part| file("plot.svg").contains(part)));
    assert!(file("circuit.svg").contains("age") && file("rule.sql").contains("\"income (k)\""));
    let predictions: Value = serde_json::from_str(&file("predictions.json")).unwrap();
    assert!(predictions["rows"] == 200 && predictions["accuracy"].as_f64().unwrap() > 0.95);
    let truths = file("customers.csv");
    let is_right = |(given, row): &(&str, &str)| given.contains(row.rsplit(',').next().unwrap());
    assert!(file("classes.csv").lines().zip(truths.lines()).skip(1).filter(is_right).count() > 190);
    let link = held_by(&file("model-link.txt"));
    let data = &link["painting"]["own"];
    assert!(["age", "income (k)"].iter().all(|name| data["units"].to_string().contains(name)), "{link}");
    assert_eq!(data["train"], serde_json::json!([]));
    assert_eq!(file("model-classes.csv"), file("classes.csv"));
    let rule = Statement::read_link(&file("rule-link.txt")).unwrap();
    assert_eq!(Value::from(rule.sentences()), serde_json::from_str::<Value>(&file("rule.json")).unwrap()["words"]);
}

#[test]
fn every_format_is_exported() {
    for (flags, part) in [
        ("report", "\"verified\""),
        ("dot", "digraph"),
        ("sql --dialect mysql", "`income (k)`"),
        ("latex", "\\end{document}"),
        ("python", "def circuit(age, income_k):"),
        ("python --domain plane --circuit paper", "BOX = None"),
        ("network", "\"input_names\":[\"age\",\"income (k)\"]"),
        ("data", "\"age\",\"income (k)\",\"outcome\",\"sample\"\n"),
        ("workspace", "sigma-zero-workspace"),
        ("proof", "sigma-zero-proof"),
        ("checker", "Fraction"),
        ("python --rule --atoms 2", "def rule(row):"),
    ] {
        assert!(text(&format!("export {PAIR} --format {flags}")).contains(part), "{flags}");
    }
    let again = json(&["convert", "-"], &printed(&format!("export {PAIR} --format onnx --box 18..80,10..120")));
    let described = [&again["input_names"][1], &again["classes"][0], &again["domain"]["max"][1]];
    assert_eq!(described, [&Value::from("income (k)"), &"buys".into(), &120.0.into()]);
    let plot = text(&format!("export {IRIS} --class virginica --slice 2,3 --format input-space"));
    assert!(plot.contains("sliced at sepal length") && plot.contains("not virginica"), "{plot}");
    for (arguments, cause) in [
        (format!("{PAIR} --format python --dialect mysql"), "--format sql"),
        (format!("{PAIR} --format onnx --rule"), "leave out --rule"),
        (format!("{IRIS} --format python"), "--class"),
        (format!("{IRIS} --class 0 --format input-space"), "--slice"),
        ("tests/notebook/model.onnx --format data".to_owned(), "--data"),
    ] {
        let output = run(&words(&format!("export {arguments}")), b"");
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{arguments}"
        );
    }
}

#[test]
fn a_model_of_more_inputs_is_linked_as_a_workspace() {
    let address = text(&format!("link {IRIS} --rows --page https://example.org/sigma/"));
    assert!(address.starts_with("https://example.org/sigma/#files.study."));
    let study = &held_by(&address)["study"];
    assert_eq!([&study["rows"], &study["schema"]["classes"]].map(|list| list.as_array().unwrap().len()), [150, 3]);
}

#[test]
fn a_circuit_is_run_on_a_table_and_a_malformed_one_is_refused() {
    let arguments = words("eval - --data tests/notebook/customers.csv");
    let proof = json(&arguments, &printed("prove tests/notebook/model.onnx --box 0..40,0..200"));
    assert!(proof["outside_box"].as_u64().unwrap() > 50);
    let circuit = r#"{"input_names": ["income (k)", "age"], "classes": ["leaves", "buys"], "output": "g0",
        "atoms": [{"weights": [1, 0], "bias": -45.01}, {"weights": [0, -1], "bias": 54.5}],
        "gates": [{"op": "and", "inputs": ["a0", "a1"]}]}"#;
    assert_eq!(json(&arguments, circuit.as_bytes())["accuracy"], 1.0);
    for (from, to, cause) in
        [("\"a1\"", "\"g0\"", "earlier gate"), ("[1, 0]", "[1]", "one weight"), ("atoms", "x", "no circuit")]
    {
        assert!(String::from_utf8_lossy(&run(&arguments, circuit.replace(from, to).as_bytes()).stderr).contains(cause));
    }
}

#[test]
fn a_table_is_trained_on_and_swept() {
    let penguins = "--data tests/imports/tables/penguins.csv";
    let network = printed(&format!("train {penguins} --steps 200"));
    let trained: Value = serde_json::from_slice(&network).unwrap();
    assert!(
        trained["training"]["test"]["accuracy"].as_f64().unwrap() > 0.9 && trained["input_names"][0] == "island=Biscoe"
    );
    let rule = json(&words(&format!("shorten - {penguins} --atoms 3")), &network).to_string();
    assert!(json(&words(&format!("eval - {penguins}")), rule.as_bytes())["accuracy"].as_f64().unwrap() > 0.9);

    let sweep = "sweep --data tests/notebook/customers.csv --arch 4 3,3 --seeds 2 --steps 200";
    let runs = json(&words(sweep), b"")["runs"].clone();
    assert_eq!([&runs[3]["arch"], &runs[3]["seed"], &runs[3]["size"]], [&Value::from("3 3"), &2.into(), &160.into()]);
    assert!((2..=11).contains(&runs[0]["regions"].as_u64().unwrap()) && runs[0]["train_error"].as_f64().unwrap() < 0.1);
    assert_eq!(text(&format!("{sweep} --csv")).lines().count(), 5);
}
