//! The command line's results and refusals.

mod support;

use support::{json, run};

const LINE: &str = r#"{"layers": [{"weights": [[1, -2]], "bias": [0.5]}]}"#;

fn assert_refused(arguments: &str, input: &str, cause: &str) {
    let output = run(&arguments.split(' ').collect::<Vec<_>>(), input.as_bytes());
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{arguments} {input}");
    assert!(message.lines().count() == 1 && message.contains(cause), "{arguments} {input}: {message}");
}

#[test]
fn a_trained_network_is_a_file_that_analyze_reads() {
    let arguments = ["train", "--data", "moons", "--arch", "8,4", "--steps", "2500", "--batch", "50", "--seed", "3"];
    let trained = json(&arguments, b"");
    assert_eq!((&trained["format"], &trained["version"]), (&"sigma-zero-network".into(), &1.into()));
    assert_eq!((&trained["training"]["steps"], &trained["training"]["train"]["accuracy"]), (&2500.into(), &1.0.into()));
    assert_eq!(json(&arguments, b""), trained);
    let report = json(&["analyze", "-"], trained.to_string().as_bytes());
    assert_eq!((&report["format"], &report["parameters"]), (&"sigma-zero-report".into(), &65.into()));
    assert_eq!(
        (&report["domain"], &report["circuits"]["minimal"]["verdict"]),
        (&trained["domain"], &"verified".into())
    );
}

#[test]
fn a_diverged_run_is_explained_and_still_printed() {
    let output =
        run(&["train", "--data", "data-iii", "--arch", "arch-i", "--optimizer", "descent", "--rate", "50"], b"");
    assert!(String::from_utf8(output.stderr).unwrap().contains("lower the learning rate"));
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["training"]["halt"], "diverged");
    assert!(json(&["analyze", "-"], &output.stdout)["regions"].is_number());
}

#[test]
fn a_file_without_a_box_is_analysed_on_the_plane_in_any_usual_encoding() {
    let report = json(&["analyze", "-"], LINE.as_bytes());
    assert_eq!((&report["scope"], &report["circuits"]["minimal"]["output"]), (&"plane".into(), &"a0".into()));
    let marked = format!("\u{feff}{LINE}\r\n");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!([json(&["analyze", "-"], marked.as_bytes()), json(&["analyze", "-"], &utf16)], [report.clone(), report]);
}

#[test]
fn bad_networks_are_refused_by_cause() {
    for (from, to, cause) in [
        (LINE, "", "empty"),
        (LINE, &LINE[..26], "EOF"),
        (LINE, r#"{"layers": []}"#, "no layers"),
        (LINE, r#"{"format": "sigma-zero-report"}"#, "sigma-zero-report"),
        (LINE, r#"{"version": 2, "layers": 7}"#, "update"),
        ("-2", "NaN", "line 1 column"),
        ("-2", "1e308", "overflow"),
        ("-2]", "-2], [1]", "differ in length"),
        ("0.5", "0.5, 1", "1 rows of weights but 2 biases"),
        ("]], \"bias\": [", "], [1, 1]], \"bias\": [1, ", "one output"),
        ("]}]", "], \"activation\": \"tanh\"}]", "tanh"),
        ("]}]", "], \"activaton\": \"linear\"}]", "activaton"),
        ("]}]", "], \"activation\": \"relu\"}]", "must be linear"),
        ("]}]", "]}, {\"weights\": [[1, 1]], \"bias\": [0]}]", "layer 2's rows have 2 weights"),
        ("]}]", "]}], \"domain\": {\"min\": [0], \"max\": [1]}", "one number for each"),
        ("]}]", "]}], \"domain\": {\"min\": [0, 1], \"max\": [1, 1]}", "below its max"),
        ("]}]", "]}], \"domain\": {\"min\": [0, 1e12], \"max\": [1, 1000000000001]}", "too thin"),
    ] {
        assert_refused("analyze -", &LINE.replace(from, to), cause);
    }
}

#[test]
fn bad_arguments_are_refused_by_cause() {
    for (arguments, cause) in [
        ("analyze no-such-file.json", "no-such-file.json"),
        ("analyze", "<MODEL>"),
        ("analyze - --grid 64", "no box"),
        ("analyze - --domain sphere", "box, plane"),
        ("analyze tests/cases/xor.json --grid 0", "2 to 4096"),
        ("analyze tests/cases/xor.json --max-regions 3", "more than 3 linear regions"),
        ("train --arch 8,65", "1 to 64 neurons"),
        ("train --arch 1,1,1,1,1,1,1,1,1,1,1,1,1", "1 to 12 hidden layers"),
        ("train --rate -1", "learning rate"),
        ("train --noise nan", "noise"),
        ("train --size 3", "number of points"),
        ("train --batch 0", "batch"),
        ("analyze - --box 0..1,0..1,0..1", "2 inputs, and --box has 3"),
        ("analyze - --box 1..0", "the lower end first"),
        ("analyze - --box 1", "LOW..HIGH"),
        ("analyze - --layers a,b", "only a safetensors file"),
        ("train --data rigns", "moons"),
        ("train --data table.csv --rate 1", "--rate goes with a built-in"),
        ("train --label kind", "go with a table"),
        ("dance", "dance"),
    ] {
        assert_refused(arguments, LINE, cause);
    }
}

#[test]
fn a_box_is_cut_into_the_regions_that_are_listed() {
    let ramp = br#"{"layers": [{"weights": [[1, 0]], "bias": [0]}, {"weights": [[2]], "bias": [-1]}]}"#;
    let report = json(&["analyze", "-", "--box", "-5..7,-3..9", "--regions"], ramp);
    assert_eq!(report["domain"], serde_json::json!({"min": [-5.0, -3.0], "max": [7.0, 9.0]}));
    let regions = report["region_list"].as_array().unwrap();
    let on = regions.iter().find(|region| region["state"][0][0] == true).unwrap();
    assert_eq!((regions.len(), &on["weights"][0], &on["bias"]), (2, &2.0.into(), &(-1.0).into()));
    assert_eq!(on["vertices"], serde_json::json!([[0.0, -3.0], [7.0, -3.0], [7.0, 9.0], [0.0, 9.0]]));
    assert_eq!(json(&["analyze", "-", "--box", "1..2"], ramp)["regions"], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_changes_no_outcome() {
    for (model, code) in [("tests/imports/models/st_f64.safetensors", 0), ("no-such-file", 1)] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sigma-zero"));
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(command.args(["analyze", model]).stderr(full).output().unwrap().status.code(), Some(code));
    }
}

#[test]
fn the_wider_data_sets_are_trained_and_analysed_by_name() {
    for (set, inputs, outputs) in [("steps", 1, 1), ("blobs", 2, 6), ("pinwheel", 2, 4), ("rings", 2, 3)] {
        let trained = json(&["train", "--data", set, "--arch", "arch-i", "--steps", "1500"], b"");
        let size = |part: &serde_json::Value| part.as_array().unwrap().len();
        assert_eq!((size(&trained["layers"][0]["weights"][0]), size(&trained["layers"][3]["bias"])), (inputs, outputs));
        assert_eq!(trained["training"]["train"]["accuracy"], 1.0, "{set}");
        let class: &[&str] = if outputs > 1 { &["--class", "B"] } else { &[] };
        let report = json(&[&["analyze", "-", "--data", set], class].concat(), trained.to_string().as_bytes());
        assert_eq!(report["circuits"]["minimal"]["verdict"], "verified", "{set}");
        assert_eq!(json(&["eval", "-", "--data", set], trained.to_string().as_bytes())["accuracy"], 1.0, "{set}");
    }
}

#[test]
fn hand_ins_are_marked_against_the_lesson_that_is_given() {
    let place = std::fs::read_to_string("tests/links/challenge-ring.txt").unwrap();
    let log =
        format!("a: https://example.org/#{}\nb: #{}", place.replace("&lesson", "&by=%40Zo%C3%AB&lesson"), &place[..99]);
    let marks = json(&["mark", "assets/lessons/ring.md", "-"], log.as_bytes());
    let fields =
        |row: usize| ["name", "challenge", "solved", "atoms"].map(|field| marks["hand_ins"][row][field].to_string());
    assert_eq!(fields(0), ["\"@Zoë\"", "\"Fence in the ring\"", "true", "4"]);
    assert!(marks["hand_ins"][0].get("reason").is_none() && marks["hand_ins"][1]["damaged"] == true);
    assert_eq!(json(&["mark", "xor", "-"], log.as_bytes())["hand_ins"][0]["solved"], false);
    let table = String::from_utf8(run(&["mark", "ring", "-", "--csv"], log.as_bytes()).stdout).unwrap();
    assert!(table.starts_with("\u{feff}name,challenge,solved,") && table.contains("\n\"'@Zoë\","), "{table}");

    assert_refused("mark ring -", "nothing here", "no link from Hand in");
    assert_refused("mark assets/lessons/bend.md -", &log, "has no challenge");
    assert_refused("mark - tests/links/challenge-ring.txt", "# T\n## S\n```scene\nseed: x\n```", "-: line 4: ");
    assert_refused("mark nothing.md -", "", "nothing.md");
}
