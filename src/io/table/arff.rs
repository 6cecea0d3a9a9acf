//! Weka's ARFF, whose header declares each column on a line of its own.

use super::layout::{DeclaredRoles, TableLayout};
use super::quotes::{in_double_quotes, unquoted};
use super::{MAX_COLUMNS, TableError};
use crate::base::names::quoted;

/// So many lines of a title or a credit may come before the first declaration.
const TITLE_LINES: usize = 20;

/// The rows as CSV, on the lines that they had, with their separator and their layout.
pub struct ArffTable {
    pub text: String,
    pub separator: u8,
    pub layout: TableLayout,
}

fn is_filled(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('%')
}

/// A line's keyword in lower case, and the rest.
fn declaration(line: &str) -> (String, &str) {
    let (keyword, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (keyword.to_lowercase(), rest.trim_start())
}

pub fn is_arff(text: &str) -> bool {
    let mut keywords =
        text.lines().filter(|line| is_filled(line)).take(TITLE_LINES + 1).map(|line| declaration(line).0);
    keywords.any(|keyword| ["@relation", "@attribute"].contains(&keyword.as_str()))
}

/// An attribute's name, and its type.
fn attribute(text: &str) -> (String, &str) {
    let in_quotes = text.starts_with(['\'', '"']).then(|| unquoted(text)).flatten();
    let (name, kind) = in_quotes.unwrap_or_else(|| {
        let (name, kind) = text.split_at(text.find([' ', '\t', '{']).unwrap_or(text.len()));
        (name.to_owned(), kind)
    });
    (name, kind.trim_start())
}

/// Whether a row ends in a number in braces.
fn has_weight(row: &str) -> bool {
    let last = row.trim_end().strip_suffix('}').and_then(|row| row.rsplit_once('{'));
    last.is_some_and(|(_, weight)| weight.trim().parse::<f64>().is_ok())
}

pub fn read(text: &str) -> Result<ArffTable, TableError> {
    let mut names = Vec::new();
    let mut roles = DeclaredRoles::default();
    let mut rest = text;
    let mut lines = 0;
    loop {
        let (line, after) = rest.split_once('\n').ok_or(TableError::Arff("it has no rows after @data".to_owned()))?;
        rest = after;
        lines += 1;
        match declaration(line) {
            (keyword, _) if keyword == "@data" => break,
            (keyword, text) if keyword == "@attribute" => {
                let (name, kind) = attribute(text);
                if kind.to_lowercase().starts_with("relational") {
                    return Err(TableError::Arff(format!("its attribute {} holds tables of its own", quoted(&name))));
                }
                // Weka takes the last attribute for the class.
                roles.usual_label = kind.starts_with('{').then_some(names.len());
                names.push(name);
            }
            // KEEL adds these.
            (keyword, name) if keyword.starts_with("@output") => {
                roles.label = names.iter().position(|known| known == name)
            }
            _ if names.is_empty() => {}
            (keyword, _) if is_filled(line) && !keyword.starts_with('@') && !line.contains([',', '}']) => {
                return Err(TableError::Arff(format!("line {lines} is no declaration, and comes before @data")));
            }
            _ => {}
        }
        if names.len() > MAX_COLUMNS {
            return Err(TableError::TooWide);
        }
    }
    let first_row =
        rest.lines().find(|line| is_filled(line)).filter(|_| names.len() > 1).ok_or(TableError::NoRowsFound)?;
    if first_row.trim_start().starts_with('{') {
        return Err(TableError::Foreign("a sparse ARFF file, which is not read".to_owned()));
    }
    let separator = b",\t".iter().copied().find(|&mark| first_row.contains(char::from(mark))).unwrap_or(b' ');
    let text = "\n".repeat(lines) + &in_double_quotes(rest, separator, true);
    // Dropping the weights, or the rows that have them, would change what is learnt.
    if let Some(row) = text.lines().position(has_weight) {
        return Err(TableError::Arff(format!("line {} gives its row a weight, which is not read", row + 1)));
    }
    let first_line = lines as u32 + 1;
    let layout =
        TableLayout { width: names.len(), header: Some(names), written: Vec::new(), first_line, passed_over: 0, roles };
    Ok(ArffTable { text, separator, layout })
}
