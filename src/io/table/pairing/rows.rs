//! The rows of a table whose columns have been matched to a classifier's.

use super::label::LabelMatch;
use crate::base::text::{counted, grouped};
use crate::classifier::{Cell, CellFault, Encoding, NoAnswer, RowReader, Schema, tidied};
use crate::data::{ClassRow, ClassRows};
use crate::io::model::ImportedModel;
use crate::io::table::column::CellGap;
use crate::io::table::split::picked;
use crate::io::table::{SkippedRows, SplitOptions, Table, TableError};
use crate::network::Cuboid;

/// A table as a classifier's rows.
pub struct Pairing<'a> {
    pub(super) table: &'a Table,
    /// The classifier's, with the table's names and spellings.
    pub schema: Schema,
    /// For each of its columns, the table's.
    places: Vec<Option<usize>>,
    /// Those of its columns that are filled with a median.
    medians: Vec<usize>,
    skips_not_finite: bool,
    pub(super) label: Option<LabelMatch<'a>>,
    /// Sentences on what was assumed.
    pub notes: Vec<String>,
}

/// One row of a table, whether or not it has an answer.
pub struct PairedRow<'a> {
    pub line: u32,
    /// One for each of the classifier's columns.
    pub cells: Vec<Cell<'a>>,
    pub inputs: Result<Vec<f64>, NoAnswer>,
    /// What the label's column holds, if anything.
    pub label: Option<&'a str>,
    /// The class that this is.
    pub class: Option<usize>,
}

impl<'a> Pairing<'a> {
    /// With `fills_missing`, a column with gaps and no filling gets its median.
    pub(in crate::io::table) fn new(
        table: &'a Table,
        mut schema: Schema,
        places: Vec<Option<usize>>,
        fills_missing: bool,
    ) -> Self {
        let mut medians = Vec::new();
        for (at, (column, &place)) in schema.columns.iter_mut().zip(&places).enumerate() {
            let Some(place) = place else { continue };
            let cells = &table.columns[place];
            *column = table.column(place, column.encoding.clone());
            match &mut column.encoding {
                Encoding::Categories(categories) => categories.learn(cells.spellings().map(|(written, _)| written)),
                Encoding::Numbers(numbers) => {
                    cells.spellings().for_each(|(written, number)| numbers.learn(written, number));
                    let has_gaps = cells.spellings().any(|(_, number)| number.is_none());
                    medians.extend((fills_missing && has_gaps && numbers.fill.is_none()).then_some(at));
                }
                Encoding::Unread(_) => {}
            }
        }
        let mut pairing =
            Self { table, schema, places, medians, skips_not_finite: false, label: None, notes: Vec::new() };
        pairing.fill_from(0..table.lines.len());
        pairing
    }

    pub(super) fn skipping_not_finite(self, skips_not_finite: bool) -> Self {
        Self { skips_not_finite, ..self }
    }

    pub(super) fn noting(mut self, note: String) -> Self {
        self.notes.push(note);
        self
    }

    pub(in crate::io::table) fn labelled_by(mut self, label: Option<LabelMatch<'a>>) -> Self {
        if let Some(label) = &label {
            self.schema.classes.clone_from(&label.classes);
            self.schema.label.clone_from(&self.table.preview.columns[label.column].header);
        }
        Self { label, ..self }
    }

    /// For a classifier that was made of this one, with some of its columns. `class` gives what became of each class.
    pub fn narrowed(mut self, schema: Schema, class: impl Fn(usize) -> Option<usize>) -> Self {
        let earlier = |name: &str| self.schema.columns.iter().position(|column| column.name == name);
        let earlier: Vec<Option<usize>> = schema.columns.iter().map(|column| earlier(&column.name)).collect();
        let medians =
            (0..earlier.len()).filter(|&at| earlier[at].is_some_and(|at| self.medians.contains(&at))).collect();
        let places = earlier.into_iter().map(|at| self.places[at?]).collect();
        self.label.iter_mut().flat_map(|label| &mut label.places).for_each(|place| *place = place.and_then(&class));
        Self { schema, places, medians, ..self }
    }

    /// The table's column of classes, if it has one.
    pub fn label_column(&self) -> Option<usize> {
        self.label.as_ref().map(|label| label.column)
    }

    /// Whether one of the table's columns is one of the classifier's.
    pub(super) fn reads(&self, column: usize) -> bool {
        self.places.iter().zip(&self.schema.columns).any(|(place, read)| *place == Some(column) && read.is_read())
    }

    fn fill_from(&mut self, rows: impl Iterator<Item = usize> + Clone) {
        for &at in &self.medians {
            if let (Encoding::Numbers(numbers), Some(place)) = (&mut self.schema.columns[at].encoding, self.places[at])
            {
                numbers.fill = Some(self.table.median(place, rows.clone()).unwrap_or_default());
            }
        }
    }

    fn cells(&self, row: usize) -> Vec<Cell<'a>> {
        let cell = |(column, place): (&crate::classifier::Column, &Option<usize>)| {
            let Some(cells) = place.map(|place| &self.table.columns[place]) else { return Cell::Missing };
            match cells.number(row) {
                Ok(number) if column.categories().is_none() => Cell::Number(number),
                _ => Cell::Text(cells.written(row)),
            }
        };
        self.schema.columns.iter().zip(&self.places).map(cell).collect()
    }

    pub(super) fn inputs(&self, reader: &RowReader, row: usize) -> Result<Vec<f64>, NoAnswer> {
        let numbers = self
            .schema
            .columns
            .iter()
            .zip(&self.places)
            .filter(|(column, _)| matches!(column.encoding, Encoding::Numbers(_)));
        for (column, place) in numbers.take_while(|_| self.skips_not_finite) {
            if let Some(cells) = place
                .map(|place| &self.table.columns[place])
                .filter(|cells| cells.number(row) == Err(CellGap::NotFinite))
            {
                let fault = CellFault::NotANumber(cells.written(row).to_owned());
                return Err(NoAnswer { column: column.name.clone(), fault });
            }
        }
        reader.read(&self.cells(row))
    }

    /// Every row, one at a time.
    pub fn rows(&self) -> impl Iterator<Item = PairedRow<'a>> {
        let reader = self.schema.reader();
        let label = |row: usize| {
            let label = self.label.as_ref().filter(|label| label.labels.class(row).is_ok())?;
            Some(tidied(self.table.columns[label.column].written(row)))
        };
        self.table.lines.iter().enumerate().map(move |(row, &line)| PairedRow {
            line,
            cells: self.cells(row),
            inputs: self.inputs(&reader, row),
            label: label(row),
            class: self.label.as_ref().and_then(|label| label.class(row)),
        })
    }

    fn unanswered(&self) -> impl Iterator<Item = SkippedRows> {
        // A line of empty cells is spacing, unless the classifier would have answered it.
        let takes_empty = self.schema.reader().read(&vec![Cell::Missing; self.places.len()]).is_ok();
        let empty = self.table.empty_lines.iter().filter(move |_| takes_empty && self.label.is_none());
        let empty = empty.map(|&line| SkippedRows { line, reason: "every cell is empty".to_owned() });
        let rows =
            self.rows().filter_map(|row| Some(SkippedRows { line: row.line, reason: row.inputs.err()?.to_string() }));
        rows.chain(empty)
    }

    pub(super) fn require_an_answer(&self) -> Result<(), TableError> {
        if self.rows().any(|row| row.inputs.is_ok()) {
            return Ok(());
        }
        let first = self.unanswered().next();
        first.map_or(Ok(()), |SkippedRows { line, reason }| Err(TableError::NoAnswers { line, reason }))
    }

    /// The number of lines that get no answer, and the first of them with their reasons.
    pub fn skipped(&self) -> (usize, Vec<SkippedRows>) {
        match self.unanswered().count() + self.table.misfits.len() {
            0 => (0, Vec::new()),
            count => (count, self.table.with_misfits(self.unanswered())),
        }
    }

    /// All that there is to say: what was passed over in the file, what was assumed, and which rows have no answer.
    pub fn all_notes(&self) -> Vec<String> {
        let (count, rows) = self.skipped();
        let skipped = rows.first().map(|SkippedRows { line, reason }| {
            format!("There is no answer for {}. On line {}, {reason}.", counted(count, "row"), grouped(line))
        });
        self.table.preview.notes.iter().chain(&self.notes).cloned().chain(skipped).collect()
    }

    /// Each input's least and greatest value, over all the rows that have an answer.
    pub fn extents(&self) -> Vec<[f64; 2]> {
        let mut extents = vec![[f64::INFINITY, f64::NEG_INFINITY]; self.schema.inputs()];
        for inputs in self.rows().filter_map(|row| row.inputs.ok()) {
            extents.iter_mut().zip(inputs).for_each(|(ends, value)| *ends = [ends[0].min(value), ends[1].max(value)]);
        }
        extents
    }

    /// Gives its model the table's names, and the table's range for each input that has none.
    pub fn lend_names_and_box(&self, model: &mut ImportedModel) {
        model.classifier.schema = self.schema.clone();
        for (input, extent) in model.inputs.iter_mut().zip(self.extents()) {
            input.range = input.range.or(Some(Cuboid::padded(&extent)));
        }
    }

    /// The schema, a sample of the rows that have an answer, and how many those are. Medians then come from the
    /// sample's training rows alone.
    pub fn sampled(&mut self, sampling: SplitOptions) -> (Schema, ClassRows, usize) {
        self.sampled_where(sampling, |_, _| true)
    }

    /// The same, among the rows for which `is_wanted` holds of their place and their class.
    pub(in crate::io::table) fn sampled_where(
        &mut self,
        sampling: SplitOptions,
        is_wanted: impl Fn(usize, Option<usize>) -> bool,
    ) -> (Schema, ClassRows, usize) {
        let usable = self.rows().enumerate().filter(|(place, row)| row.inputs.is_ok() && is_wanted(*place, row.class));
        let usable: Vec<_> = usable.map(|(place, row)| (place, row.class)).collect();
        let count = usable.len();
        let read: Vec<usize> =
            self.schema.spans().filter(|(column, _)| column.is_read()).flat_map(|(_, inputs)| inputs).collect();
        let reader = self.schema.reader();
        let bits = |inputs: Vec<f64>| read.iter().map(|&input| (inputs[input] + 0.0).to_bits()).collect();
        let picks = picked(usable, |row| self.inputs(&reader, row).map(bits).unwrap_or_default(), sampling);
        self.fill_from(picks.iter().filter(|pick| !pick.is_test).map(|pick| pick.row));
        let reader = self.schema.reader();
        let mut rows = ClassRows::default();
        for pick in picks {
            if let Ok(values) = self.inputs(&reader, pick.row) {
                let line = self.table.lines[pick.row];
                rows.push(ClassRow { values: &values, line, class: pick.class, is_test: pick.is_test });
            }
        }
        (self.schema.clone(), rows, count)
    }
}
