//! The library as another crate uses it.

use sigma_zero::classifier::Classifier;
use sigma_zero::ndarray::{Axis, array};
use sigma_zero::{
    Activation, Analysis, AskOptions, Circuit, Cuboid, Extent, Finding, Form, Layer, Network, NetworkFile, Verdict,
};

fn diamond() -> Network {
    NetworkFile::read("diamond.json", include_bytes!("cases/diamond.json")).unwrap().network
}

#[test]
fn arrays_in_any_order_of_memory_give_the_same_network() {
    let first = Layer { weights: array![[1.0, 2.0], [3.0, 4.0]], bias: array![5.0, 6.0], activation: Activation::Relu };
    let last = Layer { weights: array![[1.0, -1.0]], bias: array![0.5], activation: Activation::Linear };
    let mut bias = array![6.0, 5.0];
    bias.invert_axis(Axis(0));
    let turned = Layer { weights: array![[1.0, 3.0], [2.0, 4.0]].reversed_axes(), bias, ..first.clone() };
    assert_eq!(turned, first);
    let [plain, other] = [first, turned].map(|layer| Network::new(vec![layer, last.clone()]).unwrap());
    assert_eq!(plain, other);
    assert_eq!(other.evaluate(&[1.0, 1.0]).unwrap(), [-4.5]);
}

#[test]
fn what_does_not_fit_is_refused_with_its_cause() {
    let network = diamond();
    let in_box = |min: &[f64], max: &[f64]| {
        Analysis::new(&network, &Extent::Box(Cuboid { min: min.to_vec(), max: max.to_vec() })).err()
    };
    let finding = Analysis::new(&network, &Extent::Space).unwrap().circuit(Form::Minimal).unwrap();
    for (error, cause) in [
        (Network::new(Vec::new()).err(), "no layers"),
        (Network::new(network.layers()[..1].to_vec()).err(), "must be linear"),
        (NetworkFile::read("empty.json", b"").err(), "empty"),
        (network.evaluate(&[1.0]).err(), "needs 2"),
        (network.evaluate(&[1.0, f64::NAN]).err(), "not finite"),
        (finding.circuit().evaluate(&[1.0, 2.0, 3.0]).err(), "needs 2"),
        (in_box(&[0.0, 1.0], &[1.0, 1.0]), "min must be below"),
        (in_box(&[0.0, f64::NAN], &[1.0, 1.0]), "min must be below"),
        (in_box(&[0.0; 3], &[1.0; 3]), "do not fit"),
    ] {
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_verdict_cannot_be_forged_by_deserialising() {
    let finding = Analysis::new(&diamond(), &Extent::Space).unwrap().circuit(Form::Minimal).unwrap();
    let mut text = serde_json::to_value(&finding).unwrap();
    assert_eq!(text["verdict"], "verified");
    text["circuit"]["nodes"][0]["atom"]["bias"] = 9.0.into();
    let forged: Finding = serde_json::from_value(text).unwrap();
    assert_ne!(forged.circuit(), finding.circuit());
    assert_eq!(forged.verdict(), Verdict::Unchecked);
}

#[test]
fn a_circuit_that_is_read_back_has_its_gates_in_order() {
    for nodes in ["[]", r#"[{"gate": ["and", [0]]}]"#] {
        let error = serde_json::from_str::<Circuit>(&format!(r#"{{"nodes": {nodes}}}"#)).unwrap_err();
        assert!(error.to_string().contains("malformed"), "{error}");
    }
}

#[test]
fn analyze_gives_the_commands_report() {
    let report: serde_json::Value =
        serde_json::from_str(&sigma_zero::analyze(include_str!("cases/diamond.json")).unwrap()).unwrap();
    let minimal = &report["circuits"]["minimal"];
    assert_eq!([&minimal["verdict"], &minimal["scope"], &minimal["gates"][0]["op"]], ["verified", "box", "and"]);
}

#[test]
fn a_file_may_rank_the_outputs_of_a_softmax_and_not_ask_for_their_values() {
    let read = |condition: &str| {
        let names = ["X_0", "X_1", "Y_0", "Y_1"].map(|name| format!("(declare-const {name} Real)")).concat();
        let spec = format!("{names}(assert (and (>= X_0 0) (<= X_0 1) (>= X_1 0) (<= X_1 1) {condition}))");
        let model = include_bytes!("imports/models/torch_xor_softmax.onnx");
        Classifier::read_with_question("xor.onnx", model, spec.as_bytes())
    };
    assert!(read("(>= Y_1 0.9)").unwrap_err().to_string().contains("softmax"));
    let (classifier, question) = read("(>= Y_1 Y_0)").unwrap();
    assert_eq!(classifier.ask(&question, AskOptions::default()).unwrap().possible(), Some(true));
}
