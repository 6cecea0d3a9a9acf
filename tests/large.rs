//! Large networks on the command line: one form, any number of threads, and always an answer.

mod support;

use sigma_zero::NetworkFile;
use sigma_zero::classifier::Statement;
use support::{json, run};

const NETWORK: &str = "tests/large/4-16-16.json";

#[test]
fn the_minimal_circuit_alone_gives_the_labels_and_is_the_same_on_any_number_of_threads() {
    let on = |threads| run(&["analyze", NETWORK, "--circuit", "minimal", "--threads", threads], b"").stdout;
    let printed = on("1");
    assert!(printed == on("3"));
    let report: serde_json::Value = serde_json::from_slice(&printed).unwrap();
    let minimal = &report["circuits"]["minimal"];
    assert!(report["circuits"]["paper"].is_null() && minimal["verdict"] == "verified");
    assert_eq!(report["boundary_states"], minimal["atoms"].as_array().unwrap().len());
    let network = NetworkFile::read(NETWORK, &std::fs::read(NETWORK).unwrap()).unwrap().network;
    let circuit = Statement::read("circuit.json", &printed).unwrap().circuit;
    for index in 1..3000 {
        let point = [2.0_f64, 3.0, 5.0, 7.0].map(|root| 6.0 * (f64::from(index) * root.sqrt()).fract() - 3.0);
        assert_eq!(circuit.class(&point), usize::from(network.evaluate(&point).unwrap()[0] >= 0.0));
    }
}

#[test]
fn a_limit_on_one_circuit_leaves_the_rest_of_the_report() {
    for network in [NETWORK, "tests/cases/arch-iii-data-iii.json"] {
        let report = json(&["analyze", network, "--max-leaves", "5"], b"");
        assert!(
            report["limit"].as_str().unwrap().contains("more than 5 leaves") && report["circuits"]["paper"].is_null()
        );
        assert!(report["circuits"]["minimal"]["verdict"] == "verified" && report["capacity"].is_object());
    }
}

#[test]
fn the_papers_circuit_gets_a_small_budget_unless_it_is_asked_for() {
    let output = run(&["analyze", "tests/large/5-16.json"], b"");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["circuits"]["paper"].is_null() && report["circuits"]["minimal"]["verdict"] == "verified");
    assert!(String::from_utf8_lossy(&output.stderr).contains("give --circuit paper"));
}

#[test]
fn a_time_limit_that_passes_before_any_count_is_a_refusal() {
    for command in ["analyze", "prove"] {
        for (limit, code, cause) in [("0.000001", 1, "raise --time-limit"), ("0", 2, "above 0")] {
            let output = run(&[command, "tests/large/6-32.json", "--time-limit", limit], b"");
            assert!(output.status.code() == Some(code) && String::from_utf8_lossy(&output.stderr).contains(cause));
            assert!(output.stdout.is_empty());
        }
    }
}

#[test]
fn a_large_proof_is_of_the_circuit_that_needs_no_tree() {
    let proof = json(&["prove", NETWORK], b"");
    let report = json(&["analyze", NETWORK, "--circuit", "minimal"], b"");
    assert_eq!([&proof["circuit"]["verdict"], &proof["circuit"]["proof"]], ["verified", "exact"]);
    assert!(proof["circuit"]["gates"] == report["circuits"]["minimal"]["gates"]);
}
