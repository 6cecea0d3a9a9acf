//! What an earlier release stored still opens, and means the same.

mod support;

use std::fs::{read, read_to_string};

use serde_json::Value;
use sigma_zero::classifier::{Cell, Statement};

#[test]
fn a_rule_and_a_proof_give_each_row_the_class_that_they_gave() {
    for (name, table) in [("rule-v1", "released/penguins"), ("proof-v1", "notebook/customers")] {
        let [file, table] = [format!("tests/released/{name}.json"), format!("tests/{table}.csv")];
        let output = support::run(&["eval", &file, "--data", &table, "--csv"], b"");
        assert_eq!(
            support::json(&["eval", &file, "--data", &table], b"")["skipped"],
            if name == "rule-v1" { 2 } else { 0 }
        );
        let expected = read_to_string(format!("tests/released/{name}.classes.csv")).unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected, "{name}");
    }
}

#[test]
fn a_rules_link_of_version_1_is_the_rule_of_its_file() {
    let link = read_to_string("tests/links/v1-rule.txt").unwrap();
    let rule = Statement::read_link(&link).unwrap();
    let file = read("tests/released/rule-v1.json").unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&file).unwrap()["words"], Value::from(rule.sentences()));
    let saved = Statement::read("rule.json", &file).unwrap();
    assert_eq!((saved.claim(), saved.circuit), (rule.claim(), rule.circuit.clone()));

    let address = support::run(&["link", "tests/released/rule-v1.json"], b"").stdout;
    let again = Statement::read_link(&String::from_utf8(address).unwrap()).unwrap();
    assert_eq!(again.schema.input_names(), ["bill_length_mm", "body_mass_g"]);
    assert_eq!(again.classify(&[Cell::Number(47.0), Cell::Number(4000.0)]), Ok("Chinstrap"));
}
