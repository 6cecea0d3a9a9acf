//! Reads a file's rows into columns.

use std::borrow::Cow;

use super::column::TableColumn;
use super::layout::TableLayout;
use super::records::LineReader;
use super::{
    ColumnHeading, ColumnKind, DecimalMark, Dialect, MAX_CELLS, MAX_ROWS, Table, TableError, TablePreview,
    TableQuestion, arff, index, layout, orange, quotes, records,
};
use crate::base::names::quoted;
use crate::base::text::counted;
use crate::classifier::tidied;
use crate::io::model::MAX_FILE_BYTES;

const PREVIEW_ROWS: usize = 8;
const TOTALS: [&str; 8] = ["total", "totals", "grand total", "sum", "summe", "gesamt", "mean", "average"];

/// Why a line is not a row.
#[derive(Clone, Copy)]
pub enum LineMisfit {
    Cells(usize),
    Total,
}

impl Table {
    pub fn read(bytes: &[u8], mut dialect: Dialect) -> Result<Self, TableError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(TableError::TooLarge);
        }
        let text = records::decode(bytes)?;
        let (text, separator, layout) = if arff::is_arff(&text) {
            dialect.decimal = Some(DecimalMark::Point);
            let arff::ArffTable { text, separator, layout } = arff::read(&text)?;
            (text.into(), separator, layout)
        } else {
            delimited(text, dialect)?
        };
        let rows = |marks: &[Option<DecimalMark>]| Self::rows(LineReader::new(&text, separator), &layout, marks);
        let mut table = rows(&vec![dialect.decimal; layout.width])?;
        let mut inferred = Vec::new();
        if dialect.decimal.is_none() {
            let marks = decimal_marks(&table.columns, separator)?;
            // Each doubtful mark was taken for a decimal one. Few files need a second reading.
            let was_wrong = |(column, mark): (&TableColumn, &Option<DecimalMark>)| {
                mark.is_some_and(|mark| column.doubts[mark.other() as usize].is_some())
            };
            if table.columns.iter().zip(&marks).any(was_wrong) {
                drop(table);
                table = rows(&marks)?;
            }
            inferred = marks;
        }
        table.describe(&layout);
        table.note_readings(&inferred);
        Ok(table)
    }

    fn rows(mut records: LineReader, layout: &TableLayout, marks: &[Option<DecimalMark>]) -> Result<Self, TableError> {
        let mut columns: Vec<TableColumn> = marks.iter().copied().map(TableColumn::new).collect();
        let mut lines = Vec::new();
        let mut misfits = Vec::new();
        let mut first_rows = Vec::new();
        while records.advance() {
            let line = records.line;
            if line < layout.first_line || records.is_comment() {
                continue;
            }
            if lines.len() + misfits.len() == MAX_ROWS {
                return Err(TableError::TooLong);
            }
            if (lines.len() + 1) * layout.width > MAX_CELLS {
                return Err(TableError::TooWide);
            }
            if records.has_open_quote() {
                return Err(TableError::OpenQuote(line));
            }
            let cells: Vec<&str> = records.cells().collect();
            let is_total = |cell: &&str| TOTALS.contains(&cell.trim_end_matches(':').to_lowercase().as_str());
            if records.is_last() && cells.iter().any(is_total) && !is_known(&columns, &cells, is_total) {
                misfits.push((line, LineMisfit::Total));
            } else if records.is_unfinished() && records.has_number() && is_cut(&columns, &cells) {
                return Err(TableError::Truncated(line));
            } else if cells.get(layout.width..).is_none_or(|extra| extra.iter().any(|cell| !cell.is_empty())) {
                misfits.push((line, LineMisfit::Cells(cells.len())));
            } else {
                columns.iter_mut().zip(records.written_cells()).for_each(|(column, cell)| column.push(cell, line));
                lines.push(line);
                if first_rows.len() < PREVIEW_ROWS {
                    first_rows.push(cells[..layout.width].iter().map(|&cell| cell.to_owned()).collect());
                }
            }
        }
        let preview =
            TablePreview { has_header: layout.header.is_some(), columns: Vec::new(), first_rows, notes: Vec::new() };
        let roles = layout.roles.clone();
        // A text in which a few lines happen to look alike is no table.
        if lines.is_empty() || misfits.len() > 2 * lines.len() {
            Err(TableError::NoRowsFound)
        } else {
            let first = if layout.passed_over == 0 { 1 } else { layout.first_line };
            let mut empty_lines = records.empty_lines;
            empty_lines.retain(|line| (first..lines[lines.len() - 1]).contains(line));
            Ok(Self { preview, columns, lines, misfits, empty_lines, roles, is_frame: false })
        }
    }

    /// Tells of numbers that could be read in another way.
    fn note_readings(&mut self, inferred: &[Option<DecimalMark>]) {
        for (place, (column, heading)) in self.columns.iter().zip(&self.preview.columns).enumerate() {
            let name = quoted(&heading.name);
            let notes = &mut self.preview.notes;
            let borrowed = inferred.get(place).copied().flatten().filter(|&mark| !column.proves[mark as usize]);
            if let Some(TableQuestion::Decimal { cell, readings: [_, (_, large)], .. }) =
                borrowed.and_then(|mark| column.doubts[mark.other() as usize].as_ref())
            {
                notes.push(format!("In {name}, {cell} is read as {large}, going by the other columns."));
            }
            if heading.kind == ColumnKind::Number && column.percents == [true; 2] {
                notes
                    .push(format!("In {name}, only some numbers have a percent sign. 45% is read as 45, not as 0.45."));
            }
        }
    }

    fn describe(&mut self, layout: &TableLayout) {
        let mut repeats = std::collections::BTreeMap::new();
        let mut written = layout.written.iter();
        for (place, column) in self.columns.iter().enumerate() {
            let header = layout.header.as_ref().map(|names| names[place].as_str());
            let kind = match column.is_numeric() {
                None => ColumnKind::Empty,
                Some(_) if layout.roles.ignored.contains(&place) => ColumnKind::Index,
                Some(true) if layout.roles.label == Some(place) => ColumnKind::Number,
                Some(_) if index::is_index(layout.header.as_deref(), place, column, self.lines.len()) => {
                    ColumnKind::Index
                }
                Some(true) => ColumnKind::Number,
                Some(false) => ColumnKind::Text,
            };
            let header = header.unwrap_or_default().to_owned();
            let is_own = |cell: &&String| tidied(cell).ends_with(&header);
            let spelt = if header.is_empty() { None } else { written.find(is_own) }.unwrap_or(&header);
            let repeat = *repeats.entry(header.clone()).and_modify(|count| *count += 1).or_insert(0);
            // These are the names that pandas makes up.
            let (name, mut headers) = match (header.as_str(), repeat) {
                ("", _) if layout.header.is_none() => (format!("column {place}"), Vec::new()),
                ("", _) => (format!("column {place}"), vec![format!("Unnamed: {place}"), String::new()]),
                (_, 0) => (header.clone(), vec![spelt.clone()]),
                _ => (format!("{header} (column {place})"), vec![format!("{spelt}.{repeat}")]),
            };
            headers.retain(|other| *other != name);
            let classes = column.labels().map(|labels| labels.names.len());
            self.preview.columns.push(ColumnHeading { header, name, headers, kind, classes });
        }
        if layout.passed_over > 0 {
            let lines = counted(layout.passed_over, "line");
            let first = layout.first_line;
            self.preview.notes.push(format!("Passed over {lines} of text before the first row, on line {first}."));
        }
    }
}

/// The text as the CSV reader needs it, its separator and its layout.
fn delimited(mut text: Cow<str>, dialect: Dialect) -> Result<(Cow<str>, u8, TableLayout), TableError> {
    let declared = |text: &str, separator| orange::layout(text, separator).filter(|_| dialect.header != Some(false));
    let separator = dialect.separator.or_else(|| declared(&text, b'\t').map(|_| b'\t'));
    let separator = separator.unwrap_or_else(|| layout::separator(&text));
    if separator == b' ' && text.contains('\t') {
        text = text.replace('\t', " ").into();
    }
    if text.contains('\'') {
        text = quotes::in_double_quotes(&text, separator, false).into();
    }
    let mut layout =
        declared(&text, separator).map_or_else(|| TableLayout::of(&text, separator, dialect.header), Ok)?;
    orange::read_prefixes(&mut layout);
    Ok((text, separator, layout))
}

/// Whether earlier rows have the same word in the same column, which makes it a class.
fn is_known(columns: &[TableColumn], cells: &[&str], is_word: impl Fn(&&str) -> bool) -> bool {
    let has =
        |column: &TableColumn, cell: &str| column.labels().is_some_and(|all| all.names.iter().any(|name| name == cell));
    columns.iter().zip(cells).any(|(column, cell)| is_word(cell) && has(column, cell))
}

/// Whether a last line lacks cells, or ends in the mere start of a word that its column has.
fn is_cut(columns: &[TableColumn], cells: &[&str]) -> bool {
    let (Some(column), Some(&cell)) = (columns.last(), cells.get(columns.len() - 1)) else { return true };
    let names = column.labels().map(|labels| labels.names).unwrap_or_default();
    cell.starts_with(char::is_alphabetic)
        && names.iter().all(|name| name != cell)
        && names.iter().any(|name| name.starts_with(cell))
}

/// Each column's decimal mark: the one that its own cells prove, or else the one that the other columns do.
fn decimal_marks(columns: &[TableColumn], separator: u8) -> Result<Vec<Option<DecimalMark>>, TableError> {
    let only = |proves: [bool; 2]| match proves {
        [true, false] => Some(DecimalMark::Point),
        [false, true] => Some(DecimalMark::Comma),
        _ => None,
    };
    let numeric: Vec<bool> = columns.iter().map(|column| column.is_numeric() == Some(true)).collect();
    let in_file = [0, 1].map(|mark| columns.iter().zip(&numeric).any(|(column, is)| *is && column.proves[mark]));
    let mark_of = |(column, &is_numeric): (&TableColumn, &bool)| {
        let [point, comma] = &column.doubts;
        // Money seldom has three decimals, whatever the other columns have.
        let is_money =
            matches!(point, Some(TableQuestion::Decimal { cell, .. }) if cell.contains(['$', '€', '£', '¥']));
        // Otherwise only spreadsheets set off thousands with points, and those write semicolons or tabs.
        let doubt = comma.as_ref().or(point.as_ref().filter(|_| is_money || b";\t".contains(&separator)));
        match (only(column.proves).or(only(in_file).filter(|&mark| !is_money || mark == DecimalMark::Comma)), doubt) {
            (None, Some(question)) if is_numeric => Err(question.clone().into()),
            (mark, _) => Ok(mark),
        }
    };
    columns.iter().zip(&numeric).map(mark_of).collect()
}
