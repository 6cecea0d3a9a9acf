//! A statement as Python that imports nothing.
//!
//! `rule(row)` reads cells as the classifier's own reader does, and adds each atom's terms in the same order.

use std::collections::BTreeSet;

use serde_json::json;
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

use super::{comments, live_nodes, signed_terms, wires};
use crate::circuit::{Atom, Circuit, Node, Op};
use crate::classifier::{AtomReading, Column, Encoding, Inequality, MISSING_WORDS, Statement, formula};

const KEYWORDS: &str = "and as assert async await break class continue def del elif else except finally for from \
    global if import in is lambda nonlocal not or pass raise return try while with yield";
/// What `rule` calls or takes.
const RULE_NAMES: [&str; 5] = ["row", "cell", "number", "category", "circuit"];
/// Python's compiler recurses on a sum, so a longer one is split.
const LONGEST_SUM: usize = 100;

const CELL: &str = r#"def cell(row, *names):
    """The value under the first of a column's names that the row has."""
    return row[next((name for name in names if name in row), names[0])]"#;

const NUMBER: &str = r#"def number(value, fill=None, marks=()):
    """A cell as a number, or None if it is not one."""
    word = str(value).strip().lower()
    if word in MISSING:
        return fill
    if isinstance(value, str):
        for mark, plain in marks:
            value = value.replace(mark, plain)
    try:
        value = float({"true": 1, "false": 0}.get(word, value))
    except (TypeError, ValueError):
        return None
    return value if value - value == 0 else None"#;

const CATEGORY: &str = r#"def category(value, spellings, other=None):
    """The category that a cell spells, or else the one for any other value."""
    if not isinstance(value, str):
        value = "" if str(value).lower() in MISSING else str(value)
    return spellings.get(value, spellings.get(value.strip(" "), other))"#;

pub fn write(statement: &Statement) -> String {
    // Python takes "coding: x" in a comment on the first two lines as an order.
    let title = "\"\"\"AND/OR circuits of linear classifiers, written by Sigma Zero.\"\"\"\n".to_owned();
    let mut head = [vec![title], comments(statement, "#")].concat();
    let mut functions = Vec::new();
    if let Some(comparison) = statement.comparison() {
        head.push(format!("\nINPUTS = {}", literal(&statement.schema.input_names())));
        head.push(format!("CLASSES = {}  # False, then True", literal(&statement.schema.classes)));
        head.push(format!("VERDICT = {}", literal(&comparison.badge)));
        head.push(format!("BOX = {}", comparison.bounds.as_ref().map_or_else(|| "None".to_owned(), literal)));
        let arguments = identifiers(&statement.schema.input_names(), &[]);
        let cases = statement.circuit.cases.iter().enumerate();
        functions.extend(cases.map(|(place, case)| circuit(&circuit_name(place), &case.circuit, &arguments)));
    }
    functions.push(rule(statement));
    let calls = |name: &str| functions[functions.len() - 1].contains(&format!("= {name}(cell("));
    let readers =
        [(CELL, calls("number") || calls("category")), (NUMBER, calls("number")), (CATEGORY, calls("category"))];
    head.extend(readers[0].1.then(|| format!("\nMISSING = {}", literal(&MISSING_WORDS))));
    functions.extend(readers.iter().filter(|(_, is_called)| *is_called).map(|(code, _)| (*code).to_owned()));
    format!("{}\n\n\n{}\n", head.join("\n"), functions.join("\n\n\n"))
}

/// JSON's strings, numbers, lists and objects are also Python's.
fn literal(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the value is plain data")
}

fn circuit_name(case: usize) -> String {
    if case == 0 { "circuit".to_owned() } else { format!("circuit__{case}") }
}

/// The terms of an inequality, and what follows them.
fn comparison(sum: &Inequality, input: &dyn Fn(usize) -> String) -> (Vec<String>, String) {
    let term = |weight: f64, at: usize| if weight == 1.0 { input(at) } else { format!("{weight:?} * {}", input(at)) };
    (signed_terms(sum, term), format!("{} {:?}", if sum.is_at_least { ">=" } else { "<=" }, sum.threshold))
}

/// A function of the network's inputs, with a line for each node.
fn circuit(name: &str, circuit: &Circuit, arguments: &[String]) -> String {
    let wires = wires(circuit);
    let mut lines = vec![format!("def {name}({}):", arguments.join(", "))];
    for (id, node) in live_nodes(circuit) {
        let wire = &wires[id.index()];
        match node {
            Node::Atom(atom) => {
                let (terms, test) = comparison(&Inequality::of(atom), &|input| arguments[input].clone());
                for (place, part) in terms.chunks(LONGEST_SUM).enumerate() {
                    let so_far = if place == 0 { String::new() } else { format!("{wire} ") };
                    lines.push(format!("    {wire} = {so_far}{}", part.join(" ")));
                }
                lines.last_mut().into_iter().for_each(|last| *last += &format!(" {test}"));
            }
            Node::Gate(_, inputs) if inputs.is_empty() => {}
            Node::Gate(op, inputs) => {
                let inputs: Vec<&str> = inputs.iter().map(|input| wires[input.index()].as_str()).collect();
                lines.push(format!("    {wire} = {}", inputs.join(if *op == Op::And { " and " } else { " or " })));
            }
        }
    }
    lines.push(format!("    return {}", wires[circuit.root().index()]));
    lines.join("\n")
}

/// A function of a row, which maps the names of columns to their values. It gives None where the row has no class.
fn rule(statement: &Statement) -> String {
    let schema = statement.needed_schema();
    let names: Vec<String> = schema.columns.iter().map(|column| column.name.clone()).collect();
    let variables = identifiers(&names, &RULE_NAMES);
    let mut lines = vec!["def rule(row):".to_owned()];
    let mut inputs = Vec::new();
    let mut read = Vec::new();
    for (column, variable) in schema.columns.iter().zip(&variables) {
        lines.extend(reading(column).map(|code| format!("    {variable} = {code}")));
        read.extend(column.is_read().then_some(variable.as_str()));
        match &column.encoding {
            Encoding::Numbers(_) => inputs.push(variable.clone()),
            Encoding::Categories(all) => {
                inputs.extend(all.values.iter().map(|value| format!("({variable} == {})", literal(value))))
            }
            Encoding::Unread(count) => inputs.extend(vec!["0.0".to_owned(); *count]),
        }
    }
    if !read.is_empty() {
        lines.push(format!("    if None in [{}]:\n        return None", read.join(", ")));
    }
    let condition = |atom: &Atom| match statement.reading(atom) {
        AtomReading::Sum(sum) => {
            let (terms, test) = comparison(&sum, &|input| inputs[input].clone());
            format!("{} {test}", terms.join(" "))
        }
        AtomReading::Values { column, values, is_in } => {
            let place =
                statement.schema.columns.iter().position(|other| std::ptr::eq(other, column)).unwrap_or_default();
            let values: Vec<_> = values.iter().filter_map(|&at| Some(&column.categories()?.values[at])).collect();
            format!("{} {} {}", variables[place], if is_in { "in" } else { "not in" }, literal(&values))
        }
    };
    for (place, case) in statement.circuit.cases.iter().enumerate() {
        let test = match statement.is_rule() {
            true => formula(&case.circuit, ["and", "or"], &condition),
            false => format!("{}({})", circuit_name(place), inputs.join(", ")),
        };
        lines.push(format!("    if {test}:\n        return {}", literal(&schema.classes[case.class])));
    }
    lines.push(format!("    return {}", literal(&schema.classes[statement.circuit.otherwise])));
    lines.join("\n")
}

/// The call that reads a column's cell, unless it is not read.
fn reading(column: &Column) -> Option<String> {
    let names: Vec<String> = column.headers.iter().chain([&column.name]).map(literal).collect();
    let cell = format!("cell(row, {})", names.join(", "));
    match &column.encoding {
        Encoding::Numbers(numbers) => {
            let fill = numbers.fill.map(|fill| format!(", fill={fill:?}")).unwrap_or_default();
            let marks: Vec<_> = numbers.replacements().collect();
            let marks = if marks.is_empty() { String::new() } else { format!(", marks={}", json!(marks)) };
            Some(format!("number({cell}{fill}{marks})"))
        }
        Encoding::Categories(categories) => {
            let table = categories.table();
            let entry = |(text, &place): (&String, &usize)| {
                format!("{}: {}", literal(text), literal(&categories.values[place]))
            };
            let spellings: Vec<String> = table.places.iter().map(entry).collect();
            let other = if categories.takes_unknown { ", other=False" } else { "" };
            Some(format!("category({cell}, {{{}}}{other})", spellings.join(", ")))
        }
        Encoding::Unread(_) => None,
    }
}

/// Each name in snake case, or "x3" and so on where that is no identifier or is taken.
fn identifiers(names: &[String], reserved: &[&str]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let identifier = |name: &String| {
        // Python compares identifiers in this normal form.
        let plain: String = name.nfkc().flat_map(char::to_lowercase).nfkc().collect();
        let is_gap = |letter: char| {
            letter == '_' || !is_xid_continue(letter) || matches!(letter, '\u{200c}' | '\u{200d}' | '・')
        };
        let mut words = plain.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        let is_wire = words.strip_prefix(['a', 'g']).is_some_and(|rest| rest.parse::<u64>().is_ok());
        if is_wire || KEYWORDS.split_whitespace().chain(reserved.iter().copied()).any(|keyword| keyword == words) {
            words.push('_');
        }
        (words.starts_with(is_xid_start) && words.chars().count() <= 60 && taken.insert(words.clone())).then_some(words)
    };
    let named: Vec<Option<String>> = names.iter().map(identifier).collect();
    let numbered = |place: usize| format!("x{place}{}", if taken.contains(&format!("x{place}")) { "_" } else { "" });
    named.into_iter().enumerate().map(|(place, name)| name.unwrap_or_else(|| numbered(place))).collect()
}
