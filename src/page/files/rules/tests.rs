use super::*;
use crate::analysis::short::ShortOptions;
use crate::base::job::finish;
use crate::base::progress::Progress;
use crate::classifier::{Classifier, Column, Encoding, FittedRules, MISSING_CATEGORY, Schema, Statement, Study};
use crate::draw::palette::Palette;
use crate::io::model::tests::mutation::mutations;
use crate::io::model::{ImportedModel, ModelFormat};
use crate::io::rule_link;
use crate::io::table::{ColumnChoices, Dialect, PairingChoices, SplitOptions, Table};
use crate::page::files::{SampleTable, TrainTableRequest};
use crate::testing::random;
use crate::train::SoftmaxTraining;

fn trained(bytes: &[u8], fill_missing: bool) -> Study {
    let table = Table::read(bytes, Dialect::default()).unwrap();
    let choices = ColumnChoices { fill_missing, ..table.choices(table.guess_label().unwrap()).unwrap() };
    let rows = table.class_rows(&choices, SplitOptions::for_fitting(table.inputs_of(&choices))).unwrap();
    let training = SoftmaxTraining {
        hidden: &[6, 8],
        classes: rows.0.classes.len(),
        seed: 1,
        steps: TrainTableRequest::USUAL_STEPS,
    };
    finish(Study::trained("table.csv".into(), rows, training, &Progress::default())).unwrap()
}

fn fitted(study: &Study) -> (FittedRules, Statement) {
    let options = ShortOptions { atoms: 6, ..ShortOptions::default() };
    let fitted = finish(FittedRules::of(study, &options, &Progress::default())).unwrap();
    let rule = fitted.rule(study, fitted.usual);
    (finish(fitted.with_rivals(study)), rule)
}

/// Its label is "(monthly and (fibre or tenure < 12)) or (no support and charge > 105)", with 5% flipped.
fn churn(seed: u32) -> String {
    let mut random = random(seed);
    let mut text = "customer,contract,internet,support,tenure,charge,age,region,label\n".to_owned();
    for row in 0..4000 {
        let contract = ["monthly", "monthly", "one year", "two years"][random.below(4)];
        let internet = ["fibre", "DSL", "none"][random.below(3)];
        let support = ["yes", "no"][random.below(2)];
        let (tenure, charge) = (random.below(72), random.between(20.0, 130.0));
        let (age, region) = (18 + random.below(60), ["north", "south", "east", "west"][random.below(4)]);
        let leaves =
            (contract == "monthly" && (internet == "fibre" || tenure < 12)) || (support == "no" && charge > 105.0);
        let label = if leaves != (random.unit() < 0.05) { "yes" } else { "no" };
        text += &format!("c{row},{contract},{internet},{support},{tenure},{charge:.2},{age},{region},{label}\n");
    }
    text
}

#[test]
fn a_table_with_text_and_noise_gives_back_the_rule_that_made_it() {
    for seed in 1..=2 {
        let study = trained(churn(seed).as_bytes(), false);
        let (fitted, rule) = fitted(&study);
        let words = rule.sentences().join(" ");
        println!("{words} {:?} {:?}", fitted.stops[fitted.usual].accuracy, fitted.rivals);
        assert!(fitted.stops[fitted.usual].accuracy.unwrap() >= 0.92, "{words}");
        for part in ["contract is monthly", "internet is fibre", "OR tenure ", "support is no", "(charge "] {
            assert!(words.contains(part), "{words}");
        }
        assert_eq!(rule.circuit.atoms(), 5, "{words}");
    }
}

#[test]
fn each_sample_gets_an_accurate_rule_for_all_its_classes() {
    for (sample, classes) in SampleTable::ALL.into_iter().zip([3, 3, 2]) {
        let study = trained(&sample.upload().bytes, false);
        let (fitted, rule) = fitted(&study);
        let stop = &fitted.stops[fitted.usual];
        println!("{:?} {:?} {:?} {:?}", rule.sentences(), stop.agreement, stop.accuracy, fitted.rivals);
        assert_eq!(rule.circuit.cases.len() + 1, classes);
        assert!(stop.agreement.held_out >= 0.9 && stop.accuracy.unwrap() > 0.92, "{sample:?}");
        let rivals = fitted.rivals.unwrap();
        assert!(rivals.network > 0.92 && rivals.logistic.unwrap() > 0.9 && rivals.tree > 0.85, "{rivals:?}");
    }
}

#[test]
fn test_rows_play_no_part_in_the_rule() {
    let study = trained(&SampleTable::Iris.upload().bytes, false);
    let mut spoiled = Study { rows: Default::default(), ..study.clone() };
    for row in study.rows.iter() {
        spoiled.rows.push(crate::data::ClassRow {
            values: if row.is_test { &[5.0, 3.0, 4.9, 1.7] } else { row.values },
            ..row
        });
    }
    let [own, other] = [&study, &spoiled].map(|study| fitted(study).1);
    assert_eq!(own.circuit, other.circuit);
    assert!(own.claim().contains(" of 30 rows "));
}

#[test]
fn rows_keep_their_lines_and_missing_values_are_skipped_or_filled() {
    let [skipping, filling] = [false, true].map(|fills| trained(&SampleTable::Penguins.upload().bytes, fills));
    let lines = |study: &Study| study.rows.iter().take(4).map(|row| row.line).collect::<Vec<_>>();
    assert_eq!((skipping.rows.len(), lines(&skipping)), (342, vec![2, 3, 4, 6]));
    assert_eq!((filling.rows.len(), lines(&filling)), (344, vec![2, 3, 4, 5]));
    let [lengths, sexes] = [1, 5].map(|column| &filling.classifier.schema.columns[column]);
    let Column { encoding: Encoding::Numbers(numbers), .. } = lengths else { panic!() };
    let training = filling.rows.iter().filter(|row| !row.is_test && ![5, 273].contains(&row.line));
    let mut known: Vec<f64> = training.map(|row| row.values[3]).collect();
    known.sort_by(f64::total_cmp);
    let median = known[known.len() / 2];
    assert_eq!((numbers.fill, &filling.rows.get(3).values[..4]), (Some(median), &[0.0, 0.0, 1.0, median][..]));
    assert_eq!(sexes.categories().unwrap().values, ["female", "male", MISSING_CATEGORY]);
}

#[test]
fn deciding_atoms_decide_and_the_smallest_change_flips() {
    let study = trained(&SampleTable::Penguins.upload().bytes, false);
    let rule = fitted(&study).1;
    let values = |row: &[f64], atoms: &[(usize, crate::circuit::NodeId)]| {
        atoms.iter().map(|&(case, node)| RuleNode { case, node }.holds(&rule, row)).collect::<Vec<_>>()
    };
    for row in study.rows.iter().step_by(7).map(|row| row.values) {
        let class = rule.circuit.class(row);
        let atoms = rule.deciding_atoms(row);
        let mut alike = study.rows.iter().filter(|other| values(other.values, &atoms) == values(row, &atoms));
        assert!(alike.all(|other| rule.circuit.class(other.values) == class));
        let change = rule.smallest_change(row).unwrap();
        assert_ne!(rule.circuit.class(&change.row), class);
        // No step of one number that is clearly smaller does it.
        for (_, inputs) in rule.used_columns().filter(|(column, _)| column.categories().is_none()) {
            for sign in [-0.9, 0.9] {
                let mut near = row.to_vec();
                near[inputs.start] += sign
                    * (change.size - 0.011).max(0.0)
                    * (rule.ranges[inputs.start][1] - rule.ranges[inputs.start][0]);
                assert_eq!(rule.circuit.class(&near), class, "{}", rule.change_in_words(row, &change));
            }
        }
    }
}

#[test]
fn the_differing_volume_is_that_of_random_points() {
    let study = trained(&SampleTable::Iris.upload().bytes, false);
    let rule = fitted(&study).1;
    let share = finish(DifferingVolume::of(&study, &rule.circuit).unwrap().share()).unwrap();
    let mut random = random(1);
    let points =
        (0..40_000).map(|_| rule.ranges.iter().map(|&[low, high]| random.between(low, high)).collect::<Vec<_>>());
    let differing = points.filter(|point| rule.circuit.class(point) != study.classifier.class(point)).count();
    assert!(share > 0.01 && (share - differing as f64 / 40_000.0).abs() < 0.01, "{share} {differing}");
}

#[test]
fn a_link_holds_the_rule_and_a_damaged_one_is_refused_or_can_be_shown() {
    let rule = fitted(&trained(&SampleTable::Penguins.upload().bytes, true)).1;
    assert!(rule_link::write(&rule).len() < 1500);
    assert_eq!(rule_link::read(&rule_link::write(&rule)[rule_link::PREFIX.len()..]).unwrap(), rule.narrowed());
    let mut outcomes = [0, 0];
    for bytes in
        mutations(&crate::io::link::unseal(&rule_link::write(&rule)[rule_link::PREFIX.len()..]).unwrap(), 3).take(4000)
    {
        let opened = rule_link::read(&crate::io::link::seal(&bytes));
        outcomes[usize::from(opened.is_ok())] += 1;
        if let Ok(rule) = opened {
            rule.smallest_change(&vec![1.0; rule.ranges.len()]);
            assert!(
                [
                    RuleDiagram::file(&rule, &[]),
                    rule.to_python(),
                    rule.to_sql(Default::default()).unwrap(),
                    rule.to_dot(),
                    rule.to_latex()
                ]
                .iter()
                .all(|text| text.contains("approximation"))
            );
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn a_model_meets_its_table_by_name_or_in_order_and_a_mismatch_is_explained() {
    let network = trained(&SampleTable::Iris.upload().bytes, false).classifier.network;
    let pair = |names: [&str; 4], header: &str, cells: &str| {
        let classifier = Classifier::new(Schema::of_numbers(&names, &["p", "q", "r"]), network.clone());
        let model = ImportedModel { classifier, ..ImportedModel::new(ModelFormat::Json, network.clone(), Vec::new()) };
        let rows: String = (0..12)
            .map(|row| cells.replace('#', &row.to_string()).replace('?', ["p", "q", "r"][row % 3]) + "\n")
            .collect();
        let table = Table::read(format!("{header}\n{rows}").as_bytes(), Dialect::default()).unwrap();
        let pairing = table.for_model(&model, &PairingChoices::default()).map_err(|cause| cause.to_string())?;
        let second = pairing.rows().nth(1).unwrap();
        Ok::<_, String>((second.inputs.unwrap(), second.class))
    };
    let [named, numbered] = [["a", "b", "c", "d"], ["x0", "x1", "x2", "x3"]];
    assert_eq!(pair(named, "D,c,extra,b,a,label", "#.4,#.3,#.9,#.2,#.1,?"), Ok((vec![1.1, 1.2, 1.3, 1.4], Some(1))));
    assert_eq!(pair(numbered, "label,k,l,m,n", "?,#.1,#.2,#.3,#.4"), Ok((vec![1.1, 1.2, 1.3, 1.4], Some(1))));
    assert_eq!(pair(numbered, "k,l,m,n", "#.1,#.2,#.3,#.4"), Ok((vec![1.1, 1.2, 1.3, 1.4], None)));
    assert!(pair(named, "a,b,c,e,label", "#.1,#.2,#.3,#.4,?").unwrap_err().contains("no column for the model's \"d\""));
    assert!(
        pair(numbered, "k,l,m,label", "#.1,#.2,#.3,?")
            .unwrap_err()
            .contains("4 inputs, and the table has 3 numeric columns")
    );
    assert!(pair(numbered, "k,l,m,label", "#.1,#.2,#.3,#").unwrap_err().contains("3 numeric columns"));
    assert!(pair(named, "a,b,c,d,label", "#.1,#.2,#.3,?x,?").unwrap_err().contains("\"d\""));
}

#[test]
fn names_stay_text_in_the_diagram() {
    let study = trained(churn(1).replace("monthly", "<b>&").replace("contract", "<i onload=x>").as_bytes(), false);
    let (fitted, rule) = fitted(&study);
    let (body, _) =
        RuleDiagram { rule: &rule, rows: &fitted.coloured(&study), width: 600.0, palette: Palette::Page }.draw();
    let body = body.elements();
    assert!(body.contains("&lt;i onload=x&gt; is &lt;b&gt;&amp;") && !body.contains("<i") && !body.contains("<b"));
}

#[test]
fn a_link_whose_rule_is_no_tree_is_refused() {
    let rule = fitted(&trained(&SampleTable::Iris.upload().bytes, false)).1;
    let mut tree = serde_json::to_value(&rule).unwrap();
    tree["version"] = 2.into();
    assert!(rule_link::read(&crate::io::link::seal(tree.to_string().as_bytes())).is_ok());
    let atom = serde_json::json!({"atom": rule.atoms().next().unwrap()});
    let gates = (0..25).map(|before| serde_json::json!({"gate": ["or", [before, before, before, before]]}));
    tree["circuit"]["cases"][0]["circuit"]["nodes"] = [atom.clone()].into_iter().chain(gates).chain([atom]).collect();
    assert!(rule_link::read(&crate::io::link::seal(tree.to_string().as_bytes())).is_err());
}

#[test]
fn the_python_and_the_sql_of_a_rule_give_its_classes_on_the_raw_table() {
    let text = String::from_utf8(SampleTable::Penguins.upload().bytes).unwrap();
    let text = text.replace("Dream", "O'Dream").replace("bill_length_mm", "\"bill \"\"length\"\"\"");
    let study = trained(text.as_bytes(), true);
    let options = ShortOptions { atoms: 6, terms: 2, ..ShortOptions::default() };
    let fitted = finish(FittedRules::of(&study, &options, &Default::default())).unwrap();
    let folder = std::env::temp_dir().join(format!("sigma-zero-rule-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let mut has_text = false;
    for stop in 0..fitted.stops.len() {
        let rule = fitted.rule(&study, stop);
        let sql = rule.to_sql(Default::default()).unwrap();
        has_text |= rule.used_columns().any(|(column, _)| column.categories().is_some());
        let paths =
            [("rule.py", rule.to_python()), ("rule.sql", sql), ("rule.csv", text.clone())].map(|(name, content)| {
                std::fs::write(folder.join(name), content).unwrap();
                folder.join(name)
            });
        let output =
            std::process::Command::new("python3").args(["-B", "scripts/run_rule.py"]).args(paths).output().unwrap();
        let classes: Vec<_> =
            study.rows.iter().map(|row| &rule.schema.classes[rule.circuit.class(row.values)]).collect();
        let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        assert_eq!(found, serde_json::json!({"python": classes, "sql": classes}));
    }
    std::fs::remove_dir_all(folder).unwrap();
    assert!(has_text);
}
