//! Rows as CSV: the classifier's columns, the label, and the sample that each row was in.

use std::collections::BTreeMap;

use crate::classifier::{Cell, Schema, tidied};
use crate::data::{ClassRow, ClassRows};
use crate::io::table::{PairedRow, Pairing};

fn sample_of(row: ClassRow) -> &'static str {
    if row.is_test { "test" } else { "train" }
}

/// The rows that were in use, for want of their table.
pub fn of_rows(schema: &Schema, rows: &ClassRows) -> String {
    // The Lab calls a class "bought = yes" where the value alone says little.
    let split: Option<Vec<(&str, &str)>> = schema.classes.iter().map(|class| class.split_once(" = ")).collect();
    let (label, classes): (&str, Vec<&str>) = match split.filter(|_| schema.label.is_empty()).as_deref() {
        Some(&[(name, no), (same, yes)]) if name == same => (name, vec![no, yes]),
        _ => (&schema.label, schema.classes.iter().map(String::as_str).collect()),
    };
    let lines = rows.iter().map(|row| {
        let spans = schema.spans();
        let cells =
            spans.map(|(column, at)| if column.is_read() { column.cell(&row.values[at]) } else { Cell::Missing });
        line(cells, row.class.map(|class| classes[class]), sample_of(row))
    });
    with_header(schema, label, lines)
}

/// Every row of a table, of which `used` are those that were trained or tested on.
pub fn of_table(pairing: &Pairing, used: &ClassRows) -> String {
    let samples: BTreeMap<u32, &str> = used.iter().map(|row| (row.line, sample_of(row))).collect();
    let schema = &pairing.schema;
    let lines = pairing.rows().map(|PairedRow { line: number, cells, label, class, .. }| {
        let label = class.map(|class| schema.classes[class].as_str()).or(label);
        line(cells.into_iter(), label, samples.get(&number).unwrap_or(&"unused"))
    });
    with_header(schema, &schema.label, lines)
}

fn line<'a>(cells: impl Iterator<Item = Cell<'a>>, label: Option<&str>, sample: &str) -> String {
    let written = |value: Cell| match value {
        Cell::Number(number) => format!("{number:?},"),
        Cell::Text(text) if !tidied(text).is_empty() => cell(tidied(text)) + ",",
        _ => ",".to_owned(),
    };
    format!("{}{},{sample}\n", cells.map(written).collect::<String>(), label.map(cell).unwrap_or_default())
}

fn with_header(schema: &Schema, label: &str, lines: impl Iterator<Item = String>) -> String {
    let mut names: Vec<String> = schema.columns.iter().map(|column| column.name.clone()).collect();
    for added in [if label.is_empty() { "label" } else { label }, "sample"] {
        let mut name = added.to_owned();
        while names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    let mut text = names.iter().map(|name| cell(name)).collect::<Vec<_>>().join(",") + "\n";
    text.extend(lines);
    for_spreadsheets(text)
}

/// Excel reads UTF-8 only after a byte order mark.
pub fn for_spreadsheets(text: String) -> String {
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// Quoted, with an apostrophe wherever a spreadsheet would see a formula start. One that expects another separator
/// starts a cell at a semicolon, a tab or a line break, quoted or not.
pub fn cell(name: &str) -> String {
    let is_number = name.parse::<f64>().is_ok_and(f64::is_finite);
    let guarded = |part: &str| {
        let start =
            part.trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control() || letter == '"');
        let is_formula = !is_number && start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{}", if is_formula { "'" } else { "" }, part.replace('"', "\"\""))
    };
    format!("\"{}\"", name.split_inclusive([';', '\t', '\n', '\r']).map(guarded).collect::<String>())
}
