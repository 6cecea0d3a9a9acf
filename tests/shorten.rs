//! `shorten` on the command line.

mod support;

use serde_json::{Value, json};

#[test]
fn shorten_prints_a_rule_within_its_size_and_names_what_it_refuses() {
    let model = support::run(&["train", "--data", "assets/iris.csv", "--arch", "8", "--steps", "500"], b"").stdout;
    let model = json!({"layers": serde_json::from_slice::<Value>(&model).unwrap()["layers"]}).to_string().into_bytes();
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
        ("--data assets/iris.csv --atoms 65", "1..=64"),
        ("--data assets/iris.csv --without colour", "no column \"colour\" to leave out"),
        ("--data assets/iris.csv --label colour", "no column \"colour\""),
    ] {
        let output = support::run(&format!("shorten - {arguments}").split(' ').collect::<Vec<_>>(), &model);
        assert!(!output.status.success() && String::from_utf8(output.stderr).unwrap().contains(cause), "{arguments}");
    }
}

/// The browser's tests expect the same file of the page.
#[test]
fn a_rule_is_the_same_on_every_platform() {
    let short = support::json(&["shorten", "tests/short/wine.onnx", "--data", "tests/short/wine.csv"], b"");
    assert_eq!(short, serde_json::from_str::<Value>(include_str!("short/wine.rule.json")).unwrap());
}

#[test]
fn a_rule_as_text_keeps_to_the_columns_that_it_may_read_and_says_how_good_it_is() {
    let text = |flags: &[&str]| {
        let arguments = ["shorten", "tests/short/wine.onnx", "--data", "tests/short/wine.csv", "--text"];
        String::from_utf8(support::run(&[&arguments, flags].concat(), b"").stdout).unwrap()
    };
    let [usual, other] = [text(&[]), text(&["--without", "proline", "--aim", "balanced"])];
    assert!(usual.contains("proline") && !other.contains("proline"), "{usual}{other}");
    for part in
        ["Otherwise, ", "class by class", "Always class_1 gets", "Rows that each case takes", "With 95% confidence"]
    {
        assert!(usual.contains(part) && other.contains(part), "{usual}{other}");
    }
}
