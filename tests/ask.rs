//! `ask` on the command line, and the pruned search behind `analyze`.

mod support;

use serde_json::Value;
use sigma_zero::classifier::{Classifier, Statement};
use support::{json, run};

const ACAS: &str = "assets/acas/1_2.onnx";
const WINE: [&str; 4] = ["ask", "tests/short/wine.onnx", "--data", "tests/short/wine.csv"];

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

fn classifier(path: &str) -> Classifier {
    Classifier::read(path, &std::fs::read(path).unwrap()).unwrap()
}

/// Points that are spread evenly over a box.
fn spread(cuboid: &Value, count: u32) -> impl Iterator<Item = Vec<f64>> {
    let sides: Vec<_> = numbers(&cuboid["min"]).into_iter().zip(numbers(&cuboid["max"])).collect();
    (1..=count).map(move |index| {
        let share = |axis: u32| (f64::from(index) * f64::from(axis * axis + 1).sqrt()).fract();
        sides.iter().zip(1..).map(|((low, high), axis)| low + share(axis) * (high - low)).collect()
    })
}

#[test]
fn acas_xu_gets_its_published_answers() {
    for (property, possible) in [(1, false), (2, true), (3, false), (4, false)] {
        let answer = json(&["ask", ACAS, "--spec", &format!("tests/acas/property_{property}.vnnlib")], b"");
        assert_eq!((&answer["possible"], answer["witness"].is_array()), (&possible.into(), possible), "{property}");
    }
    let proven = json(&["ask", ACAS, "--spec", "tests/acas/property_4.vnnlib", "--prove"], b"");
    assert_eq!([&proven["possible"], &proven["proof"]], [&Value::from(false), &"exact".into()]);
}

#[test]
fn the_failing_set_is_a_circuit_that_exports_and_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        run(&["ask", ACAS, "--spec", "tests/acas/property_2.vnnlib", "--where", "--threads", threads], b"").stdout
    };
    let printed = on("1");
    assert!(printed == on("3"));
    let answer: Value = serde_json::from_slice(&printed).unwrap();
    assert!(answer["circuit"]["verdict"] == "verified" && (1e-6..1e-3).contains(&answer["share"].as_f64().unwrap()));
    let (network, statement) = (classifier(ACAS), Statement::read("answer.json", &printed).unwrap());
    let witness = numbers(&answer["witness"]);
    let mut met = 0;
    for far in spread(&answer["domain"], 3000) {
        let near: Vec<f64> = witness.iter().zip(far).map(|(from, to)| from + (to - from) / 100.0).collect();
        assert_eq!(statement.circuit.class(&near) == 1, network.class(&near) == 0);
        met += statement.circuit.class(&near);
    }
    assert!((10..2990).contains(&met), "{met}");
    let sql = run(&["export", "-", "--format", "sql"], &printed);
    assert!(String::from_utf8_lossy(&sql.stdout).contains("'not met'"));
}

#[test]
fn a_proven_set_passes_the_checker() {
    let answer = run(
        &["ask", "tests/imports/models/torch_iris_3class.onnx", "--class", "1", "--box", "0..5", "--where", "--prove"],
        b"",
    );
    let path = format!("{}/answer.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, answer.stdout).unwrap();
    let checked = std::process::Command::new("python3").args(["assets/check_proof.py", &path]).output().unwrap();
    assert!(checked.status.success(), "{checked:?}");
}

#[test]
fn several_boxes_give_one_circuit() {
    let spec = "(declare-const X_0 Real) (declare-const X_1 Real) (declare-const Y_0 Real) (assert (>= Y_0 0))
        (assert (>= X_1 0)) (assert (<= X_1 1)) (assert (or (and (>= X_0 -1) (<= X_0 -0.5)) (and (>= X_0 0) (<= X_0 0.5))))";
    let diamond = r#"{"layers": [{"weights": [[1,0],[-1,0],[0,1],[0,-1]], "bias": [0,0,0,0]}, {"weights": [[-1,-1,-1,-1]], "bias": [1]}]}"#;
    let path = format!("{}/two-boxes.vnnlib", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, spec).unwrap();
    let answer = json(&["ask", "-", "--spec", &path, "--where"], diamond.as_bytes());
    assert!((answer["share"].as_f64().unwrap() - 0.5).abs() < 1e-12);
    let circuit = Statement::read("answer.json", answer.to_string().as_bytes()).unwrap().circuit;
    assert_eq!([[-0.6, 0.1], [-0.6, 0.5], [-0.2, 0.1], [0.2, 0.1]].map(|point| circuit.class(&point)), [1, 0, 0, 1]);
}

#[test]
fn a_lost_tie_is_no_win_and_categories_are_never_blended() {
    let flat = br#"{"layers": [{"weights": [[1]], "bias": [0]}, {"weights": [[0], [-1]], "bias": [0, 0]}]}"#;
    // Only a blend of the two plans is True.
    let blend = br#"{"input_names": ["plan=a", "plan=b"], "layers": [
        {"weights": [[1, -1], [-1, 1]], "bias": [0, 0]}, {"weights": [[-1, -1]], "bias": [0.5]}]}"#;
    for (model, ranges) in [(&flat[..], "-1..1"), (blend, "0..1")] {
        let possible =
            ["0", "1"].map(|class| json(&["ask", "-", "--box", ranges, "--class", class], model)["possible"].clone());
        assert_eq!(possible, [true, false]);
    }
}

#[test]
fn the_circuit_of_a_column_of_categories_names_its_values_and_is_proven() {
    let model =
        br#"{"input_names": ["age", "plan=a", "plan=b"], "layers": [{"weights": [[1, -20, -60]], "bias": [0]}]}"#;
    let answer = json(&["ask", "-", "--box", "0..80,0..1,0..1", "--class", "1", "--where", "--prove"], model);
    assert!((answer["share"].as_f64().unwrap() - 0.5).abs() < 1e-12 && answer["circuit"]["proof"] == "exact");
    let circuit = Statement::read("answer.json", answer.to_string().as_bytes()).unwrap().circuit;
    let rows = [[30.0, 1.0, 0.0], [10.0, 1.0, 0.0], [30.0, 0.0, 1.0], [70.0, 0.0, 1.0]];
    assert_eq!((rows.map(|row| circuit.class(&row)), circuit.atoms()), ([1, 0, 0, 1], 4));
}

#[test]
fn a_tie_over_a_whole_region_is_settled_exactly() {
    // The second class wins where x is above 0, and loses the tie elsewhere.
    let ramp = br#"{"layers": [{"weights": [[1, 0], [1, 0]], "bias": [0, 0]}, {"weights": [[0.7, 0], [0, 0.9], [0, 0]], "bias": [0, 0, 0]}]}"#;
    let share = json(&["ask", "-", "--box", "-3..1", "--class", "1", "--where"], ramp)["share"].as_f64().unwrap();
    assert!((share - 0.25).abs() < 1e-9, "{share}");
    let wide = br#"{"layers": [{"weights": [[1, 2, 3, 4, 5, 6, 7]], "bias": [1]}, {"weights": [[2]], "bias": [0]}]}"#;
    assert_eq!(json(&["ask", "-", "--box", "-1..1", "--class", "0"], wide)["possible"], false);
}

#[test]
fn the_nearest_other_class_lies_outside_a_certain_box_that_has_an_exact_circuit() {
    let wine = classifier(WINE[1]);
    let nearest = json(&[&WINE[..], &["--nearest", "5"]].concat(), b"");
    let class = wine.class(&numbers(&nearest["row"]));
    assert!(wine.class(&numbers(&nearest["witness"])) != class && nearest["class"] != nearest["row_class"]);
    let [certain, distance] = ["certain_distance", "distance"].map(|field| nearest[field].as_f64().unwrap());
    assert!(distance / 2.0 < certain && certain < distance, "{certain} {distance}");
    assert!(spread(&nearest["certain"], 2000).all(|input| wine.class(&input) == class));

    // The witness is on the boundary, and the first layer's rank is 13.
    let ranges: Vec<String> =
        numbers(&nearest["witness"]).iter().map(|value| format!("{}..{}", 0.999 * value, 1.001 * value)).collect();
    let report = json(&["analyze", WINE[1], "--class", &class.to_string(), "--box", &ranges.join(",")], b"");
    assert!(report["regions"].is_null() && report["circuits"]["minimal"]["verdict"] == "verified");
    let circuit = Statement::read("report.json", report.to_string().as_bytes()).unwrap().circuit;
    assert!(
        circuit.atoms() > 0
            && spread(&report["domain"], 2000)
                .all(|input| (circuit.class(&input) == 1) == (wine.class(&input) == class))
    );
}

#[test]
fn past_the_time_limit_the_answer_is_unknown() {
    let answer = json(&["ask", ACAS, "--spec", "tests/acas/property_1.vnnlib", "--time-limit", "0.000001"], b"");
    assert!(
        answer["possible"].is_null()
            && answer["limit"] == "the time limit passed"
            && answer["settled"].as_f64() < Some(1.0)
    );
}

#[test]
fn a_question_that_does_not_fit_is_refused() {
    for (arguments, cause) in [
        (&["ask", ACAS][..], "--spec"),
        (&["ask", ACAS, "--class", "0"], "it has no box"),
        (&["ask", ACAS, "--class", "7", "--box", "0..1"], "no class"),
        (&["ask", ACAS, "--class", "0", "--box", "1..0"], "lower end first"),
        (&["ask", ACAS, "--spec", "tests/acas/property_2.vnnlib", "--lowest"], "--lowest"),
        (&["ask", ACAS, "--spec", "Cargo.toml"], "Cargo.toml: on line 1"),
        (&["ask", "tests/cases/xor.json", "--spec", "tests/acas/property_2.vnnlib"], "5 ranges, and the model has 2"),
        (&["ask", "tests/imports/models/torch_xor_softmax.onnx", "--spec", "tests/acas/property_1.vnnlib"], "softmax"),
        (&[&WINE[..], &["--nearest", "1"]].concat(), "on line 1, there is no row"),
    ] {
        let output = run(arguments, b"");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause) && message.lines().count() == 1, "{message}");
    }
}
