//! A model means the same from its file to an export, and nothing is lost or leaked on the way.
//!
//! `scripts/compare_meaning.py` does the same for random pipelines, in Python and on real databases.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sigma_zero::classifier::Statement;

/// It is class 1 where u > v, and has no names.
const LINE: &str = r#"{"layers": [{"weights": [[1, -1]], "bias": [0]}]}"#;

/// A folder for one test's files.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("meaning").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.join(name), content).unwrap();
        self
    }

    /// What a command prints, or else its refusal. Each @ stands for the folder.
    fn run(&self, command: &str) -> Result<(String, String), String> {
        let words: Vec<String> =
            command.split(' ').map(|word| word.replace('@', &format!("{}/", self.0.display()))).collect();
        let output = support::run(&words.iter().map(String::as_str).collect::<Vec<_>>(), b"");
        let [printed, notes] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        if output.status.success() { Ok((printed, notes)) } else { Err(notes) }
    }

    fn text(&self, command: &str) -> String {
        self.run(command).unwrap().0
    }

    fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.text(command)).unwrap()
    }

    fn saving(self, name: &str, command: &str) -> Self {
        let printed = self.text(command);
        self.with(name, printed)
    }
}

/// Rows of two numbers that are never equal, each followed by what `rest` makes of them.
fn table(header: &str, rows: u32, rest: impl Fn(f64, f64) -> String) -> String {
    let line = |row: u32| {
        let [u, v] = [f64::from(row * 37 % 1009) + 0.5, f64::from(row % 997 * 61 % 997)];
        format!("{u},{v},{}\n", rest(u, v))
    };
    format!("{header}\n{}", (0..rows).map(line).collect::<String>())
}

fn diagnosis(u: f64, v: f64) -> String {
    if u > v { "benign" } else { "malignant" }.to_owned()
}

#[test]
fn every_model_gives_its_own_classes_on_its_table_and_a_rule_answers_every_row() {
    let folders = fs::read_dir("tests/pairs").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    for folder in folders.map(Folder) {
        let expected: Value = serde_json::from_slice(&fs::read(folder.0.join("expected.json")).unwrap()).unwrap();
        let why = &expected["why"];
        assert_eq!(folder.json("eval @model.onnx --data @table.csv")["classes"], expected["says"], "{why}");
        let rule = folder.text("shorten @model.onnx --data @table.csv --atoms 2");
        let table = folder.0.join("table.csv");
        assert_eq!(
            support::json(&["eval", "-", "--data", table.to_str().unwrap()], rule.as_bytes())["skipped"],
            0,
            "{why}"
        );
    }
}

#[test]
fn numbered_classes_are_matched_by_the_rows_or_else_asked_about() {
    let noise = |u: f64, _| if (u as u32).is_multiple_of(2) { "benign" } else { "malignant" }.to_owned();
    let folder = Folder::new("classes")
        .with("model.json", LINE)
        .with("clear.csv", table("u,v,label", 200, diagnosis))
        .with("noise.csv", table("u,v,label", 200, noise));
    let (printed, notes) = folder.run("eval @model.json --data @clear.csv").unwrap();
    assert!(printed.contains("\"accuracy\":1.0") && notes.contains("0 is \"malignant\", 1 is \"benign\""), "{notes}");
    assert!(folder.run("eval @model.json --data @noise.csv").unwrap_err().contains("--classes"));
    assert_eq!(folder.json("eval @model.json --data @clear.csv --classes benign,malignant")["accuracy"], 0.0);
}

#[test]
fn a_proof_keeps_its_classes_and_finds_its_columns_in_any_order() {
    let folder = Folder::new("proof")
        .with("model.json", LINE)
        .with("table.csv", table("u,v,label", 100, diagnosis))
        .with("turned.csv", table("v,u,label", 100, |v, u| diagnosis(u, v)))
        .saving("proof.json", "prove @model.json --data @table.csv --class malignant --domain space");
    assert_eq!(folder.json("eval @proof.json --data @turned.csv")["accuracy"], 1.0);
    assert!(folder.text("export @proof.json --format python").contains("return \"malignant\""));
}

#[test]
fn a_row_without_an_answer_is_named_with_its_column_and_value() {
    let model = r#"{"layers": [{"weights": [[1, 5, -5]], "bias": [0]}], "input_names": ["age", "plan=a", "plan=b"]}"#;
    let folder = Folder::new("gaps").with("model.json", model).with("t.csv", "plan,age\na,1\nz,2\nb,\nb,3\n");
    let found = folder.json("eval @model.json --data @t.csv");
    assert_eq!([&found["lines"], &found["classes"]], [&json!([2, 5]), &json!(["1", "0"])]);
    let reason = |place: usize| found["skipped_rows"][place]["reason"].as_str().unwrap();
    assert!(reason(0).contains("\"plan\"") && reason(0).contains("\"z\"") && reason(1).contains("\"age\""), "{found}");
}

#[test]
fn a_bare_output_that_predicts_an_amount_needs_a_threshold() {
    let folder = Folder::new("amount")
        .with("model.json", LINE)
        .with("t.csv", table("u,v,gain", 99, |u, v| format!("{}", u - v)));
    for flag in ["--label gain", "--features u,v"] {
        assert!(folder.run(&format!("shorten @model.json --data @t.csv {flag}")).unwrap_err().contains("--threshold"));
    }
    let classes = &folder.json("eval @model.json --data @t.csv --label gain --threshold -20")["classes"];
    assert_eq!([&classes[0], &classes[1]], ["at least −20", "under −20"]);
}

#[test]
fn equal_rows_stay_on_one_side_of_the_split() {
    let rows = table("u,v,label", 50, diagnosis);
    let repeated = rows.clone() + &rows.split_once('\n').unwrap().1.repeat(7);
    let folder = Folder::new("twins").with("model.json", LINE).with("t.csv", repeated);
    let data = folder.text("export @model.json --data @t.csv --format data");
    let lines: std::collections::BTreeSet<&str> = data.lines().skip(1).collect();
    assert_eq!((lines.len(), data.matches(",test\n").count()), (50, 80));
}

#[test]
fn a_large_table_is_saved_whole_and_its_sampling_is_said() {
    let folder = Folder::new("large").with("model.json", LINE).with("t.csv", table("u,v,label", 120_000, diagnosis));
    let (data, notes) = folder.run("export @model.json --data @t.csv --format data").unwrap();
    assert_eq!((data.lines().count(), data.matches(",unused\n").count()), (120_001, 20_000));
    assert!(notes.contains("A random 100,000 of the table's 120,000"), "{notes}");
}

#[test]
fn an_input_is_never_written_over_and_a_failure_keeps_the_old_file() {
    let rows = table("u,v,label", 50, diagnosis);
    let folder = Folder::new("output").with("model.json", LINE).with("t.csv", &rows).with("old.py", "kept");
    for input in ["@t.csv", "@./model.json"] {
        let refusal = folder.run(&format!("export @model.json --data @t.csv --format data --output {input}"));
        assert!(refusal.unwrap_err().contains("one of the command's inputs"));
    }
    assert!(folder.run("export @model.json --class 7 --format python --output @old.py").is_err());
    assert_eq!(
        ["t.csv", "model.json", "old.py"].map(|name| fs::read_to_string(folder.0.join(name)).unwrap()),
        [&rows, LINE, "kept"]
    );
    folder.text("export @model.json --format python --output @old.py");
    assert!(fs::read_to_string(folder.0.join("old.py")).unwrap().contains("def rule(row)"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_link_holds_no_rows_unasked_and_a_rules_holds_only_what_it_reads() {
    let model = r#"{"layers": [{"weights": [[1, -1, 0.001, 0]], "bias": [0]}], "input_names": ["u", "v", "ward=North", "ward=South"]}"#;
    let ward = |u: f64, v| format!("{},{}", if u < 500.0 { "North" } else { "South" }, diagnosis(u, v));
    let folder = Folder::new("link").with("model.json", model).with("t.csv", table("u,v,ward,label", 200, ward));
    let held =
        |flags: &str| support::held_by(&folder.text(&format!("link @model.json --data @t.csv{flags}"))).to_string();
    assert!(held(" --rows").contains("[37.5,61.0,") && !held("").contains("[37.5,61.0,"));
    assert!(held("").contains("North") && !held(" --rule").contains("North") && !held(" --rule").contains("ward"));

    let folder = folder.saving("rule.json", "shorten @model.json --data @t.csv");
    let address = folder.text("link @rule.json");
    let rule = Statement::read_link(&address).unwrap();
    assert_eq!(folder.json("shorten @model.json --data @t.csv")["words"], json!(rule.sentences()));
}

#[test]
fn a_link_that_browsers_would_not_open_is_refused() {
    let model = r#"{"layers": [{"weights": [[1, -1, 1]], "bias": [0]}]}"#;
    let rows = table("u,v,w,label", 90_000, |u, v| format!("{},{}", libm::sin(u * v + u), diagnosis(u, v)));
    let folder = Folder::new("long").with("model.json", model).with("t.csv", rows);
    assert!(folder.run("link @model.json --data @t.csv --rows").unwrap_err().contains("--format workspace"));
    assert!(folder.text("link @model.json --data @t.csv").len() < 2000);
}

#[test]
fn grades_are_text_and_a_table_of_words_alone_is_trained_on_at_any_usual_width() {
    let line = |row: usize| {
        let [doors, boot] = [["2", "4", "more"][row % 3], ["small", "big"][row % 2]];
        format!("{doors},{boot},{}\n", if doors == "more" && boot == "big" { "good" } else { "bad" })
    };
    let folder =
        Folder::new("grades").with("t.csv", format!("doors,boot,class\n{}", (0..60).map(line).collect::<String>()));
    let read = folder.json("data @t.csv");
    assert_eq!([&read["rows"], &read["text_columns"]], [&json!(60), &json!(["doors", "boot"])]);
    assert_eq!(
        folder.json("train --data @t.csv --arch 100 --steps 5")["layers"][0]["bias"].as_array().unwrap().len(),
        100
    );
}

#[test]
fn the_rows_settle_what_names_and_order_leave_open() {
    let named = |names: &str| {
        LINE.replace("]}]", &format!("]}}], \"classes\": [\"malignant\", \"benign\"], \"input_names\": {names}"))
    };
    let ward = |u: f64| 1 + u as u32 % 2;
    let grouped = r#"{"layers": [{"weights": [[1, -1, 0.1, 0]], "bias": [0]}], "input_names": ["n[0]", "n[1]", "t[0]=1", "t[0]=2"]}"#;
    let ward_first = |rows: String| {
        let turned = |line: &str| {
            line.split_once(',')
                .map(|(u, _)| format!("{},{line}\n", u.parse().map_or("ward".to_owned(), |u| ward(u).to_string())))
        };
        rows.lines().filter_map(turned).collect::<String>()
    };
    for (case, model, rows) in [
        ("twins", named(r#"["p____", "p____1"]"#), table("p (%),p ($),label", 200, |v, u| diagnosis(u, v))),
        ("hash", named(r#"["_", "v"]"#), table("#,v,label", 200, diagnosis)),
        ("truths", LINE.to_owned(), table("u,v,label", 200, |u, v| if u > v { "False" } else { "True" }.to_owned())),
        ("class", LINE.to_owned(), table("u,class,label", 200, diagnosis)),
        ("numbered", grouped.to_owned(), ward_first(table("u,v,label", 200, diagnosis))),
    ] {
        let folder = Folder::new(case).with("model.json", model).with("t.csv", rows);
        assert_eq!(folder.json("eval @model.json --data @t.csv")["accuracy"], 1.0, "{case}");
    }
}

#[test]
fn a_last_column_like_the_label_is_never_fed_in_unasked() {
    let model = r#"{"layers": [{"weights": [[1, -1, 1, 1]], "bias": [0]}]}"#;
    let rows = table("u,v,flag,died", 200, |u, v| format!("{},{}", u as u32 % 2, u8::from(u > v)));
    let folder = Folder::new("fed").with("model.json", model).with("t.csv", rows);
    assert!(folder.run("eval @model.json --data @t.csv").unwrap_err().contains("--features"));
}

#[test]
fn sql_takes_yes_and_no_as_booleans_and_refuses_names_that_differ_in_case_alone() {
    let model =
        |names: &str| format!(r#"{{"layers": [{{"weights": [[1, 5, -5]], "bias": [0]}}], "input_names": {names}}}"#);
    let folder = Folder::new("sql")
        .with("a.json", model(r#"["u", "paid=no", "paid=Yes"]"#))
        .with("b.json", model(r#"["u", "T", "t"]"#));
    assert!(folder.text("export @a.json --format sql").contains("IN ('Yes', 'true')"));
    assert!(folder.run("export @b.json --format sql").unwrap_err().contains("but for case"));
    assert!(folder.text("export @b.json --format sql --dialect postgres").contains("\"T\""));
}

#[test]
fn a_line_of_empty_cells_that_the_model_would_answer_is_counted() {
    let column = |name: &str| json!({"name": name, "encoding": {"numbers": {"fill": 1}}});
    let model = json!({"layers": [{"weights": [[1, -1]], "bias": [0]}], "input_names": ["u", "v"], "columns": [column("u"), column("v")]});
    let folder =
        Folder::new("empty").with("model.json", model.to_string()).with("t.csv", "u,v\n1.5,2\n,\n,0.5\n4,2.5\n,\n");
    let found = folder.json("eval @model.json --data @t.csv");
    assert_eq!(
        [&found["lines"], &found["skipped"], &found["skipped_rows"][0]["line"]],
        [&json!([2, 4, 5]), &json!(1), &json!(3)]
    );
}
