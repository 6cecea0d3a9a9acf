//! `sigma-zero digits`, and the scenes that it makes.

mod support;

use support::{json, run};

#[test]
fn the_scenes_are_what_the_command_trains() {
    for scene in ["memorised", "readable", "roundabout"] {
        let kept = std::fs::read(format!("assets/digits/{scene}.json")).unwrap();
        assert!(run(&["digits", "train", "--scene", scene], b"").stdout == kept, "{scene}");
    }
}

#[test]
fn arch_i_is_accurate_and_its_verified_circuit_gives_its_label_on_every_test_image() {
    let report = json(&["digits", "study", "assets/digits/readable.json"], b"");
    assert!(report["network"]["test"].as_f64().unwrap() >= 0.93);
    assert_eq!(report["verdict"], "verified on the whole space");
    assert_eq!(report["test_labels_equal"], 10_000);
}

#[test]
fn a_short_circuit_of_at_most_12_atoms_gives_the_networks_label_on_most_test_images() {
    let printed = run(&["digits", "shorten", "assets/digits/readable.json"], b"").stdout;
    // A link holds only a short circuit's size, so the circuits must not change.
    assert_eq!(crc32fast::hash(&printed), 2_403_165_366);
    let usual = &serde_json::from_slice::<serde_json::Value>(&printed).unwrap()["usual"];
    assert!(usual["atoms"].as_u64().unwrap() <= 12);
    assert!((0.97..1.0).contains(&usual["agreement"]["test"].as_f64().unwrap()));
}

#[test]
fn a_repair_is_saved_with_no_verdict_and_does_better_on_the_test_set() {
    let path = format!("{}/spliced.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, json(&["digits", "repair", "assets/digits/memorised.json"], b"").to_string()).unwrap();
    let report = json(&["digits", "study", &path], b"");
    assert!(report["verdict"].is_null());
    assert!(report["circuit"]["test"].as_f64().unwrap() > report["network"]["test"].as_f64().unwrap() + 0.02);
}

#[test]
fn refusals_name_their_cause() {
    for (arguments, cause) in [
        (&["train", "--images", "249"][..], "250 to 50,000"),
        (&["train", "--bottleneck", "7"], "2 to 6"),
        (&["train", "--true-digits", "0123456789"], "one False"),
        (&["train", "--true-digits", "5-9"], "side by side"),
        (&["train", "--batch", "0"], "batch"),
        (&["train", "--rate", "1000"], "diverged"),
        (&["train", "--data", "docs"], "--data"),
        (&["study", "Cargo.toml"], "not JSON"),
        (&["study", "tests/fingerprints.json"], "not saved from Digits"),
        (&["pack", "docs"], "train-labels-idx1-ubyte"),
    ] {
        let output = run(&[&["digits"], arguments].concat(), b"");
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)) && message.contains(cause), "{arguments:?}: {message}");
    }
}
