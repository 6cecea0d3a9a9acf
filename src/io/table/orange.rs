//! Orange's headers, which give each column a type and a role: on two more lines, or as in "cD#iris".

use super::MAX_COLUMNS;
use super::cell::TableCell;
use super::layout::{DeclaredRoles, TableLayout};
use super::records::LineReader;

const TYPES: [&str; 9] = ["c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"];
const LABELS: [&str; 2] = ["c", "class"];
const IGNORED: [&str; 6] = ["i", "ignore", "m", "meta", "w", "weight"];

impl DeclaredRoles {
    fn declare(&mut self, column: usize, role: &str) {
        if LABELS.contains(&role) {
            self.label.get_or_insert(column);
        }
        self.ignored.extend(IGNORED.contains(&role).then_some(column));
    }
}

/// The layout of a table whose first three lines are names, types and roles.
pub fn layout(text: &str, separator: u8) -> Option<TableLayout> {
    let mut records = LineReader::new(text, separator);
    let mut next = || {
        let cells = |records: &LineReader| records.cells().take(MAX_COLUMNS + 1).map(str::to_owned).collect::<Vec<_>>();
        records.advance().then(|| (records.line, cells(&records)))
    };
    let (_, mut names) = next()?;
    let (types_line, types) = next()?;
    let (third_line, third) = next()?;
    while names.pop_if(|name| name.is_empty()).is_some() {}
    let is_keyword = |cell: &String| TYPES.contains(&cell.as_str());
    // A type may also be a list of the column's values.
    let is_type = |cell: &String| is_keyword(cell) || cell.is_empty() || cell.contains(' ');
    let is_role = |word: &str| LABELS.contains(&word) || IGNORED.contains(&word) || word.contains('=');
    let has_roles = third_line == types_line + 1;
    let is_orange = (2..=MAX_COLUMNS).contains(&names.len())
        && !names.iter().all(|name| TableCell::of(name).is_number() || is_keyword(name))
        && types.iter().all(is_type)
        && (types.iter().any(is_keyword) || has_roles && third.iter().any(|cell| cell == "class"))
        && (!has_roles || third.iter().all(|cell| cell.split_whitespace().all(is_role) || cell.contains('=')));
    let mut roles = DeclaredRoles::default();
    for (column, cell) in third.iter().enumerate().take(names.len()).filter(|_| has_roles) {
        cell.split_whitespace().for_each(|role| roles.declare(column, role));
    }
    let width = names.len();
    let first_line = types_line + 2;
    is_orange.then_some(TableLayout {
        width,
        header: Some(names),
        written: Vec::new(),
        first_line,
        passed_over: 0,
        roles,
    })
}

/// Takes the types and roles off the names of a header of one line.
pub fn read_prefixes(layout: &mut TableLayout) {
    fn split(name: &str) -> Option<(&str, &str)> {
        let (prefix, name) = name.split_once('#').filter(|(prefix, name)| !prefix.is_empty() && !name.is_empty())?;
        let role = prefix.strip_suffix(['C', 'D', 'S', 'T']).unwrap_or(prefix);
        ["", "c", "i", "m"].contains(&role).then_some((role, name))
    }
    let Some(names) = &mut layout.header else { return };
    // One name such as "C#1" is only a name.
    if names.iter().filter_map(|name| split(name)).map(|(role, _)| 1 + role.len()).sum::<usize>() < 2 {
        return;
    }
    for (column, name) in names.iter_mut().enumerate() {
        if let Some((role, bare)) = split(name) {
            layout.roles.declare(column, role);
            *name = bare.to_owned();
        }
    }
}
