//! `sigma-zero compile`, and the guarantee of `analyze --data`.

mod support;

use serde_json::{Value, json};
use sigma_zero::classifier::{Classifier, Statement};
use support::{json as printed, run};

const IRIS: [&str; 3] = ["tests/imports/models/sklearn_iris_3class.onnx", "--data", "tests/imports/tables/iris.csv"];

/// Compares a file's classes with its network's, on points spread over a cube.
fn assert_compiles(file: &Value, [low, high]: [f64; 2]) -> Value {
    let text = file.to_string();
    let compiled = printed(&["compile", "-"], text.as_bytes());
    let model = Classifier::read("network.json", compiled.to_string().as_bytes()).unwrap();
    let circuit = Statement::read("circuit.json", text.as_bytes()).unwrap().circuit;
    let mut seen = std::collections::BTreeSet::new();
    for index in 1..2000 {
        let place = |root: &f64| low + (high - low) * (f64::from(index) * root.sqrt()).fract();
        let point: Vec<f64> = [2.0, 3.0, 5.0, 7.0][..model.network.inputs()].iter().map(place).collect();
        assert_eq!(model.class(&point), circuit.class(&point), "{point:?}");
        seen.insert(circuit.class(&point));
    }
    assert_eq!(seen.len(), model.schema.classes.len());
    compiled
}

#[test]
fn a_report_and_a_short_rule_become_networks_with_their_labels() {
    let report = printed(&["analyze", "tests/cases/arch-i-data-iii.json"], b"");
    let compiled = assert_compiles(&report, [-15.0, 15.0]);
    assert_eq!(compiled["domain"], report["domain"]);
    assert_compiles(&report["circuits"]["paper"], [-15.0, 15.0]);
    let rule = printed(&[&["shorten"], &IRIS[..]].concat(), b"");
    assert_eq!(assert_compiles(&rule, [0.0, 8.0])["input_names"], rule["input_names"]);
}

#[test]
fn a_list_keeps_its_order_and_of_two_classes_the_later_name_is_true() {
    let case = |class: &str, weights: [f64; 2]| json!({"class": class, "circuit": {"atoms": [{"weights": weights, "bias": 0.3}], "gates": [], "output": "a0"}});
    let three =
        json!({"cases": [case("b", [1.0, 0.0]), case("c", [0.0, 1.0]), case("b", [-1.0, 1.0])], "otherwise": "a"});
    assert_compiles(&three, [-3.0, 3.0]);
    for (class, otherwise) in [("no", "yes"), ("yes", "no")] {
        let two = json!({"cases": [case(class, [1.0, 0.1])], "otherwise": otherwise});
        assert_eq!(assert_compiles(&two, [-3.0, 3.0])["classes"], json!(["no", "yes"]));
    }
}

#[test]
fn a_timestamp_in_nanoseconds_does_not_swallow_a_small_input() {
    let atoms = json!([{"weights": [1, 0], "bias": -1.7e18}, {"weights": [0, 1], "bias": -0.5}]);
    let circuit = json!({"atoms": atoms, "gates": [{"op": "and", "inputs": ["a0", "a1"]}], "output": "g0"});
    let compiled = printed(&["compile", "-"], circuit.to_string().as_bytes()).to_string();
    let model = Classifier::read("network.json", compiled.as_bytes()).unwrap();
    let rows = [[1.8e18, 0.4], [1.8e18, 0.5], [1.8e18, 0.6], [1.7e18, 0.6], [1.6e18, 0.6], [1.6e18, 0.4]];
    assert_eq!(rows.map(|row| model.class(&row)), [0, 1, 1, 1, 0, 0]);
}

#[test]
fn a_circuit_that_is_too_deep_or_malformed_is_refused() {
    let gate = |place: usize| json!({"op": (["and", "or"][place % 2]), "inputs": [format!("g{place}"), "a0"]});
    let gates: Vec<Value> = [json!({"op": "or", "inputs": ["a0"]})].into_iter().chain((0..300).map(gate)).collect();
    let atoms = json!([{"weights": [1], "bias": 0}]);
    for (output, cause) in [("g300", "256 layers"), ("g301", "a wire must name")] {
        let refusal =
            run(&["compile", "-"], json!({"atoms": atoms, "gates": gates, "output": output}).to_string().as_bytes());
        assert!(
            refusal.status.code() == Some(1) && String::from_utf8_lossy(&refusal.stderr).contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_table_gives_names_and_a_box_and_on_the_whole_space_a_guarantee() {
    let analyze = ["analyze", "tests/notebook/model.onnx", "--data", "tests/notebook/customers.csv"];
    let boxed = printed(&analyze, b"");
    assert!(boxed["scope"] == "box" && boxed["guarantee"].is_null() && boxed["input_names"][1] == "income (k)");
    let whole = printed(&[&analyze[..], &["--domain", "space"]].concat(), b"");
    let scores = printed(&["eval", "-", "--data", analyze[3]], whole.to_string().as_bytes());
    let guarantee = &whole["guarantee"];
    assert_eq!(guarantee["errors"].as_f64(), scores["accuracy"].as_f64().map(|share| (200.0 * (1.0 - share)).round()));
    assert_eq!((&guarantee["rows"], &guarantee["delta"]), (&json!(200), &json!(0.05)));
    assert!(
        guarantee["uses"].as_u64().unwrap() >= whole["circuits"]["minimal"]["atoms"].as_array().unwrap().len() as u64
    );
    assert!((0.1..=1.0).contains(&guarantee["error_at_most"].as_f64().unwrap()));
}

#[test]
fn rows_of_an_unknown_class_are_not_dropped_from_a_guarantee() {
    let table = std::fs::read_to_string("tests/notebook/customers.csv").unwrap().replace("leaves", "left");
    let output = run(&["analyze", "tests/notebook/model.onnx", "--data", "-", "--domain", "space"], table.as_bytes());
    assert!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["guarantee"].is_null());
    assert!(String::from_utf8_lossy(&output.stderr).contains("no label among the model's classes"));
}

#[test]
fn an_atom_without_a_slope_is_a_constant_and_names_must_be_text() {
    for weights in [json!([]), json!([0, 0])] {
        let circuit = json!({"atoms": [{"weights": weights, "bias": 0}], "gates": [], "output": "a0"});
        let rule = json!({"cases": [{"class": "a", "circuit": circuit}], "otherwise": "b"}).to_string();
        let compiled = printed(&["compile", "-"], rule.as_bytes()).to_string();
        let model = Classifier::read("network.json", compiled.as_bytes()).unwrap();
        assert!([-1.0, 1.0].iter().all(|&value| model.class(&vec![value; model.network.inputs()]) == 0));
    }
    let numbered = json!({"atoms": [{"weights": [1], "bias": 0}], "gates": [], "output": "a0", "classes": [-1, 1]});
    assert!(
        String::from_utf8_lossy(&run(&["compile", "-"], numbered.to_string().as_bytes()).stderr)
            .contains("lists of text")
    );
}
