use super::*;
use crate::circuit::{Atom, CircuitBuilder, Op};
use crate::classifier::{Classifier, Comparison, Digits, Schema, Statement, Ties};
use crate::data::{ClassRow, ClassRows};
use crate::io::model;
use crate::io::model::{ModelAnswers, ModelFile};
use crate::io::names::WrittenNames;
use crate::testing::{WeightKind, random_network};

const HOSTILE: &str = "=\"<b>&\\%\n_{é✓";

fn schema(inputs: &[impl AsRef<str>]) -> Schema {
    Schema::of_numbers(inputs, &["-1", "@yes"])
}

/// (x₀/3 − 1e-7·x₁ ≥ 2) AND (x₁ ≤ 5)
fn statement(inputs: &[&str]) -> Statement {
    let mut builder = CircuitBuilder::default();
    let mut atom = |first: [f64; 2], bias| {
        builder.new_atom(Atom { weights: first.into_iter().chain(vec![0.0; inputs.len() - 2]).collect(), bias })
    };
    let atoms = [atom([0.0, -1.0], 5.0), atom([1.0 / 3.0, -1e-7], -2.0)];
    let root = builder.gate(Op::And, atoms);
    let [claim, badge, note] = ["A claim.", "verified in this box", "A note."].map(str::to_owned);
    let (source, ranges) = (format!("../{HOSTILE}.csv"), vec![[0.0, 1.0]; inputs.len()]);
    let comparison = Comparison { claim, badge, note, bounds: None };
    Statement::of_circuit(source, schema(inputs), ranges, builder.finish(root), comparison)
}

fn worded(names: &[impl AsRef<str>], ranges: &[[f64; 2]], atom: &Atom) -> String {
    Statement { schema: schema(names), ranges: ranges.to_vec(), ..statement(&["x", "y"]) }.condition(atom, Digits::Few)
}

fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part} in\n{text}"));
}

#[test]
fn python_arguments_are_never_keywords_or_wires_and_comments_never_end_early() {
    let python =
        python::write(&statement(&["Petal length (cm)", "class", "a0", "petal-length cm", "2nd", HOSTILE, "x0"]));
    assert_has(&python, &["def circuit(petal_length_cm, class_, a0_, x3, x4, b_é, x0):", "(verified in this box)"]);
    assert_has(&python, &["a0 = 0.3333333333333333 * petal_length_cm - 1e-7 * class_ >= 2.0", "g0 = a0 and a1"]);
    assert!(python.lines().all(|line| !line.starts_with('_')));
    assert_has(&python::write(&statement(&["x1", "2", "Größe", "身長"])), &["def circuit(x1, x1_, größe, 身長):"]);
}

#[test]
fn dot_latex_and_svg_escape_names_and_keep_the_scope() {
    let statement = statement(&[HOSTILE, "y"]);
    let scope = "(verified in this box)";
    assert_has(
        &dot::write(&statement),
        &[r#""0.3333333333333333·=\"<b>&amp;\\% _{é✓ − 1e−7·y ≥ 2\l""#, "a1 -> g0;", scope],
    );
    let latex = latex::write(&statement);
    assert_has(&latex, &[r#"="<{}b>{}\&\textbackslash{}\% \_\{é\unicode{2713}"#, r"- 1 \cdot 10^{-7}\,x_{1}", scope]);
    let svg = picture::outline(&statement, &[]);
    assert_has(&svg, &["=\"&lt;b&gt;&amp;\\% _{é✓ − 3.00e−7·y ≥ 6<", ">y ≤ 5<", scope]);
    assert!(!svg.contains("<b>"));
    assert_eq!(stem(&statement.source), "sigma-zero");
}

#[test]
fn a_long_atom_shows_the_terms_that_count_most() {
    let names: Vec<String> = (0..20).map(|input| format!("f{input}")).collect();
    let mut ranges = [[0.0, 1.0]; 20];
    ranges[3] = [0.0, 100.0];
    let atom = Atom { weights: (0..20).map(f64::from).collect(), bias: -6.0 };
    let text = worded(&names, &ranges, &atom);
    assert!(text.starts_with("f3 + 6.33·f19 + 6·f18") && text.ends_with("3·f9 + 7 smaller terms ≥ 2"), "{text}");
}

#[test]
fn an_atom_far_from_zero_gets_the_digits_that_it_needs() {
    let names = ["lat".to_owned(), "lon".to_owned()];
    let ranges = [[40.7, 40.9], [-74.1, -73.9]];
    let atom = Atom { weights: vec![-1.0, 0.123_456_78], bias: 49.935_802 };
    assert_eq!(worded(&names, &ranges, &atom), "lat − 0.123457·lon ≤ 49.9358");
    let names = ["year".to_owned(), "size".to_owned()];
    let ranges = [[2007.0, 2009.0], [0.0, 1.0]];
    let atom = |year| Atom { weights: vec![year, 0.123_456_78], bias: -2_008.123_456 };
    assert_eq!(worded(&names, &ranges, &atom(1.0)), "year + 0.123·size ≥ 2008.123");
    assert_eq!(worded(&names, &ranges, &atom(0.0)), "size ≥ 16266");
}

#[test]
fn no_name_becomes_a_spreadsheet_formula_and_numbers_keep_every_digit() {
    let mut sample = ClassRows::default();
    sample.push(ClassRow { values: &[0.1 + 0.2, -1e-9, 3.0, 4.0], line: 2, class: Some(1), is_test: false });
    sample.push(ClassRow { values: &[0.0; 4], line: 3, class: Some(0), is_test: true });
    let text = rows::of_rows(&schema(&["=1+1", " +x;-y", "a\n\"@b", "label"]), &sample);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let records: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(records[0], ["'=1+1", "' +x;'-y", "a\n'\"@b", "label", "label_", "sample"]);
    assert_eq!(records[1], ["0.30000000000000004", "-1e-9", "3.0", "4.0", "'@yes", "train"]);
    assert_eq!(records[2][4], "-1");
    let bought = Schema::of_numbers(&["a", "b", "c", "d"], &["bought = no", "bought = yes"]);
    assert_has(&rows::of_rows(&bought, &sample), &[r#""d","bought","sample""#, r#"4.0,"yes",train"#]);
}

#[test]
fn a_title_is_broken_where_a_wide_font_would_run_out_of_room() {
    for (title, lines) in [("12 and ".repeat(11), 2), ("身".repeat(50), 2), ("An OR of 12 lines".to_owned(), 1)] {
        assert_eq!(picture::SvgDocument::new(690.0, &[title]).finish().matches("<text").count(), lines);
    }
}

#[test]
fn an_exported_network_reads_back_bit_for_bit() {
    for (seed, weights) in (0..20).zip([WeightKind::Real, WeightKind::SmallIntegers].into_iter().cycle()) {
        let ties = [Ties::Last, Ties::Last, Ties::First][seed as usize % 3];
        let classifier =
            Classifier { schema: schema(&[HOSTILE, "y"]), network: random_network(seed, weights, 4, 7), ties };
        let read =
            |bytes: &[u8]| model::read(&[ModelFile { name: "exported", bytes }], &ModelAnswers::default()).unwrap();
        let bounds = crate::network::Cuboid::new(vec![0.1, -2.0], vec![0.3, 5.0]).ok();
        let file = crate::network::NetworkFile { network: classifier.network.clone(), bounds: bounds.clone() };
        let json = network::named_json(&file, &WrittenNames::of_classifier(&classifier));
        for model in [read(&network::onnx(&classifier, bounds.clone())), read(json.as_bytes())] {
            assert_eq!((model.bounds().unwrap(), model.classifier), (bounds.clone(), classifier.clone()));
        }
    }
}
