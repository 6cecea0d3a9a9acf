//! Networks in raw units, proofs, the Python programs that check them, and the comparison of two networks.

mod support;

use std::process::Command;

use serde_json::{Value, json};
use sigma_zero::NetworkFile;

/// A program's exit code, and its standard output followed by its standard error.
fn python(arguments: &[&str]) -> (Option<i32>, String) {
    let output =
        Command::new("python3").args(["-B", "-S"]).args(arguments).env("PYTHONPATH", "assets").output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn scratch_file(name: &str, content: &[u8]) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, content).unwrap();
    path
}

fn checked(name: &str, proof: &Value) -> (Option<i32>, String) {
    python(&["assets/check_proof.py", &scratch_file(name, proof.to_string().as_bytes())])
}

fn label(circuit: &Value, wire: &Value, point: &[Value]) -> bool {
    let Some(name) = wire.as_str() else { return wire.as_bool().unwrap() };
    let index: usize = name[1..].parse().unwrap();
    if name.starts_with('a') {
        let atom = &circuit["atoms"][index];
        let terms = point.iter().enumerate().map(|(i, x)| atom["weights"][i].as_f64().unwrap() * x.as_f64().unwrap());
        return terms.sum::<f64>() + atom["bias"].as_f64().unwrap() >= 0.0;
    }
    let gate = &circuit["gates"][index];
    let mut values = gate["inputs"].as_array().unwrap().iter().map(|input| label(circuit, input, point));
    if gate["op"] == "and" { values.all(|value| value) } else { values.any(|value| value) }
}

const HARD: [&str; 6] = [
    "far-plane.json",
    "far-plane-refused.json",
    "flat-rounding.json",
    "mixed-units.json",
    "timestamps-sklearn.onnx",
    "weight-decay-refused.json",
];

#[test]
fn networks_in_raw_units_get_the_right_counts_and_labels() {
    for (name, flags) in HARD.iter().flat_map(|name| [(name, &[][..]), (name, &["--prove"])]) {
        let answers = format!("tests/hard/{}.expected.json", name.split('.').next().unwrap());
        let expected: Value = serde_json::from_slice(&std::fs::read(answers).unwrap()).unwrap();
        let report = support::json(&[&["analyze", &format!("tests/hard/{name}")], flags].concat(), b"");
        for key in ["regions", "boundary_states"] {
            assert!(expected[key].is_null() || report[key] == expected[key], "{name}: {key}");
        }
        for circuit in ["minimal", "paper"].map(|form| &report["circuits"][form]) {
            assert_eq!([&circuit["verdict"], &circuit["proof"]], ["verified", "exact"], "{name}");
            assert!(
                circuit["atoms"].as_array().unwrap().iter().all(|atom| atom["exact"].is_null() == flags.is_empty())
            );
            for witness in expected["witnesses"].as_array().unwrap() {
                let found = label(circuit, &circuit["output"], witness["point"].as_array().unwrap());
                assert_eq!(found, witness["label"], "{name}: {witness}");
            }
        }
    }
}

#[test]
fn an_ordinary_network_needs_no_exact_arithmetic_until_it_is_asked_for() {
    for name in ["arch-iii-data-iii", "higher/random-3d"] {
        let path = format!("tests/cases/{name}.json");
        let [plain, proven] =
            [&[][..], &["--prove"]].map(|flags| support::json(&[&["analyze", &path], flags].concat(), b""));
        for form in ["minimal", "paper"] {
            let [plain, proven] = [&plain, &proven].map(|report| &report["circuits"][form]);
            assert_eq!([&plain["proof"], &proven["proof"]], ["f64", "exact"], "{name}");
            assert_eq!(plain["gates"], proven["gates"], "{name}");
        }
    }
}

#[test]
fn the_python_checker_accepts_proofs() {
    let cases = [
        "cases/theorem-2-fails.json --domain plane --circuit paper",
        "cases/arch-i-data-iii.json",
        "cases/flat-zero.json --domain plane",
        "cases/always-false.json",
        "cases/higher/random-3d.json",
        "cases/higher/random-4d.json --domain space",
    ];
    for arguments in cases.map(str::to_owned).into_iter().chain(HARD.map(|name| format!("hard/{name}"))) {
        let proof = support::json(&format!("prove tests/{arguments}").split(' ').collect::<Vec<_>>(), b"");
        let (code, message) = checked("right.json", &proof);
        assert!(code == Some(0) && message.starts_with("Equal"), "{arguments}: {message}");
    }
    assert_eq!(support::run(&["checker"], b"").stdout, include_bytes!("../assets/check_proof.py"));
}

#[test]
fn the_python_checker_takes_many_inputs_behind_a_narrow_layer() {
    let row = |seed: usize| {
        (0..30).map(|input| ((seed * 7 + input * input * 5) % 11) as f64 / 10.0 - 0.45).collect::<Vec<_>>()
    };
    let mut network = json!({"layers": [
        {"weights": [row(1), row(2)], "bias": [0.1, -0.2], "activation": "linear"},
        {"weights": [[1, 0.3], [-0.7, 0.2], [0.1, -1]], "bias": [0.2, 0.1, 0.3]},
        {"weights": [[-1, -1.1, -0.9]], "bias": [0.9]}]});
    for scope in ["space", "box"] {
        let proof = support::json(&["prove", "-"], network.to_string().as_bytes());
        assert_eq!((&proof["scope"], checked("narrow.json", &proof).0), (&json!(scope), Some(0)));
        assert!(proof["circuit"]["atoms"].as_array().unwrap().len() > 2);
        network["domain"] = json!({"min": vec![-0.4; 30], "max": vec![0.5; 30]});
    }
}

#[test]
fn the_python_checker_rejects_an_atom_that_is_off_by_one_unit_in_its_last_place() {
    let proof = support::json(&["prove", "tests/cases/theorem-2-fails.json"], b"");
    for place in ["0/exact/bias", "1/exact/weights/0", "2/exact/weights/1"] {
        let mut wrong = proof.clone();
        let digits = wrong.pointer_mut(&format!("/circuit/atoms/{place}")).unwrap();
        let mut text = digits.as_str().unwrap().as_bytes().to_vec();
        assert!(text.len() > 40);
        *text.last_mut().unwrap() ^= 1;
        *digits = String::from_utf8(text).unwrap().into();
        let (code, message) = checked("wrong.json", &wrong);
        assert!(code == Some(1) && message.starts_with("NOT EQUAL: at ("), "{place}: {message}");
    }
    assert_eq!(checked("damaged.json", &json!({"network": proof["network"]})).0, Some(2));
}

/// A proof that |x| + |y| ≤ 1 is the AND of its four sides, with each whole number followed by `zeros`.
fn diamond_proof(zeros: &str) -> Value {
    let atom = |[x, y]: [i32; 2]| {
        let exact = json!({"weights": [format!("{x}{zeros}"), format!("{y}{zeros}")], "bias": format!("1{zeros}")});
        json!({"weights": [x, y], "bias": 1, "exact": exact})
    };
    let layers = json!([
        {"weights": [[1, 0], [-1, 0], [0, 1], [0, -1]], "bias": [0, 0, 0, 0]},
        {"weights": [[-1, -1, -1, -1]], "bias": [1]}]);
    let circuit = json!({
        "atoms": ([[1, 1], [1, -1], [-1, 1], [-1, -1]].map(atom)),
        "gates": [{"op": "and", "inputs": ["a0", "a1", "a2", "a3"]}],
        "output": "g0"});
    json!({"network": {"layers": layers, "domain": {"min": [0, -2], "max": [2, 2.5]}}, "scope": "space", "circuit": circuit})
}

#[test]
fn the_python_checker_names_the_scope_that_it_checked() {
    let mut proof = diamond_proof(&"0".repeat(5000));
    proof["input_names"] = json!(["x", "y"]);
    let (code, message) = checked("scope.json", &proof);
    assert!(code == Some(0) && message.starts_with("Equal for every input"), "{message}");
    // The two other sides lie outside the box.
    proof["circuit"]["gates"][0]["inputs"] = json!(["a2", "a3"]);
    let (code, message) = checked("scope.json", &proof);
    assert!(code == Some(1) && message.contains("compared for every input"), "{message}");
    proof["scope"] = json!("box");
    let (code, message) = checked("scope.json", &proof);
    assert!(code == Some(0) && message.starts_with("Equal in the box from [0.0, -2.0] to [2.0, 2.5]"), "{message}");
}

#[test]
fn the_python_checker_keeps_exit_code_1_for_a_difference() {
    for (place, value, cause) in [
        ("/circuit/atoms/0/weights", json!([-1, -1]), "atom a0 contradict"),
        ("/circuit/atoms/1/weights/0", json!(1.000_001), "atom a1 contradict"),
        ("/circuit/atoms/2/bias", json!(0), "atom a2 contradict"),
        ("/circuit/atoms/3/exact", json!({"weights": ["1", "1"], "bias": "-1"}), "atom a3 contradict"),
        ("/circuit/atoms/3/weights", json!([1]), "one weight for each input"),
        ("/circuit/gates/0/inputs/0", json!("g0"), "g0"),
        ("/circuit/output", json!("a-1"), "a-1"),
        ("/network/layers/0", json!(7), "TypeError"),
        ("/network/layers/1/weights/0", json!([1]), "do not fit"),
        ("/scope", json!("points"), "points"),
    ] {
        let mut proof = diamond_proof("");
        *proof.pointer_mut(place).unwrap() = value;
        let (code, message) = checked("malformed.json", &proof);
        assert!(code == Some(2) && message.starts_with("NOT CHECKED") && message.contains(cause), "{place}: {message}");
    }
}

#[test]
fn the_python_checker_names_a_true_difference_for_each_wrong_gate() {
    for path in ["tests/cases/higher/random-3d.json", "tests/cases/integer-weights-a.json"] {
        let network = NetworkFile::read(path, &std::fs::read(path).unwrap()).unwrap().network;
        let proof = support::json(&["prove", path, "--domain", "space"], b"");
        for gate in (0..proof["circuit"]["gates"].as_array().unwrap().len()).step_by(3).take(6) {
            let mut wrong = proof.clone();
            let op = &mut wrong["circuit"]["gates"][gate]["op"];
            *op = json!(if op == "and" { "or" } else { "and" });
            let (code, message) = checked("rewired.json", &wrong);
            assert_eq!(code, Some(1), "{path} {gate}: {message}");
            let about = message.lines().find_map(|line| line.strip_prefix("That is about ")).unwrap();
            let point: Vec<f64> = serde_json::from_str(about.trim_end_matches('.')).unwrap();
            let values: Vec<Value> = point.iter().map(|&value| value.into()).collect();
            assert_ne!(
                label(&wrong["circuit"], &wrong["circuit"]["output"], &values),
                network.evaluate(&point).map(|outputs| outputs[0] >= 0.0).unwrap(),
                "{path} {gate}: {message}"
            );
        }
    }
}

#[test]
fn the_counterexample_to_theorem_2_is_checked_independently() {
    let at = |x, y| python(&["scripts/check_theorem_2.py", "tests/cases/theorem-2-fails.json", x, y]);
    let (code, message) = at("0.2", "0");
    assert_eq!(code, Some(0));
    assert!(message.starts_with("28 boundary states. N is +0.490, and the max/min is -0.191."), "{message}");
    assert_eq!(at("2", "2").0, Some(1));
}

#[test]
fn diff_gives_the_area_and_a_witness_or_names_the_misfit() {
    let diamond = "tests/cases/diamond.json";
    let same = support::json(&["diff", diamond, diamond], b"");
    assert_eq!([&same["equal"], &same["share"], &same["witness"]], [&json!(true), &json!(0.0), &Value::Null]);

    let never = br#"{"layers": [{"weights": [[0, 0]], "bias": [-1]}]}"#;
    let report = support::json(&["diff", "-", diamond], never);
    assert_eq!([&report["equal"], &report["scope"]], [&json!(false), &json!("box")]);
    assert!((report["volume"].as_f64().unwrap() - 2.0).abs() < 1e-14, "{report}");
    assert_eq!(report["witness"]["labels"], json!([false, true]));
    assert!(
        report["witness"]["point"].as_array().unwrap().iter().map(|x| x.as_f64().unwrap().abs()).sum::<f64>() < 1.0
    );
    assert_eq!(support::json(&["diff", "-", diamond, "--domain", "plane"], never)["share"], Value::Null);

    let refusal = support::run(&["diff", diamond, "tests/cases/higher/random-3d.json"], b"");
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("it has 3 inputs, and the first model has 2"));
}
