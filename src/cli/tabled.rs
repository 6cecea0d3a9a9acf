//! A model that takes its names, its box and its rows from a table. Every command loads a model this one way.

use std::path::PathBuf;

use super::data::{ColumnOptions, in_file};
use super::model::{ModelOptions, NarrowedModel};
use super::scope::ScopeOptions;
use super::{CommandError, note};
use crate::classifier::{Classifier, Statement, Study};
use crate::io::model::ImportedModel;
use crate::io::table::{Pairing, PairingChoices, SplitOptions, Table, TableError};
use crate::network::{Cuboid, NetworkFile};
use crate::page::files::{check_ranges, likely_ranges};

#[derive(Default, clap::Args)]
#[command(next_help_heading = "The table")]
pub struct TableOptions {
    /// Rows like those that the model is used on, or a built-in data set. Columns are matched to its inputs by name, or else in order
    #[arg(long, value_name = "TABLE")]
    pub data: Option<PathBuf>,
    /// The names of the model's classes, in its order [default: its own, or the label's, matched by the rows]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "data", allow_hyphen_values = true)]
    classes: Vec<String>,
    #[command(flatten)]
    columns: ColumnOptions,
}

pub struct TabledModel<'a> {
    /// After any choice of a class, a slice or a box.
    pub model: ImportedModel,
    /// The file's name, and what a slice holds still.
    name: String,
    pub pairing: Option<Pairing<'a>>,
}

impl TableOptions {
    pub fn read(&self) -> Result<Option<Table>, CommandError> {
        let Some(path) = &self.data else { return Ok(self.columns.refuse_without_table().map(|()| None)?) };
        self.columns.dialect.read(path).map(Some)
    }

    /// A refusal that names the table, and the flag that would settle it.
    pub fn blame(&self, cause: impl Into<CommandError>) -> CommandError {
        in_file(self.data.as_deref().unwrap_or("the table".as_ref()), &cause.into())
    }

    fn paired<'a>(
        &self,
        table: &'a Table,
        pair: impl FnOnce(&PairingChoices) -> Result<Pairing<'a>, TableError>,
    ) -> Result<Pairing<'a>, CommandError> {
        let choices = self.columns.for_model(table, &self.classes).map_err(|cause| self.blame(cause))?;
        pair(&choices).map_err(|cause| self.blame(cause))
    }

    /// What was assumed goes to standard error.
    pub fn for_statement<'a>(&self, table: &'a Table, statement: &Statement) -> Result<Pairing<'a>, CommandError> {
        let pairing = self.paired(table, |choices| table.for_statement(statement, choices))?;
        pairing.all_notes().iter().for_each(|sentence| note(sentence));
        Ok(pairing)
    }

    /// Pairs the whole model, so that its classes are matched on all its inputs, and then narrows both.
    pub fn join<'a>(
        &self,
        table: Option<&'a Table>,
        mut whole: ImportedModel,
        source: &ModelOptions,
        scope: &ScopeOptions,
    ) -> Result<TabledModel<'a>, CommandError> {
        let own_classes = whole.classifier.schema.classes.clone();
        let pair =
            |model: &ImportedModel| table.map(|table| self.paired(table, |choices| table.for_model(model, choices)));
        let (NarrowedModel { model, name, .. }, pairing) = match pair(&whole) {
            None => (source.narrow(whole, &own_classes)?, None),
            Some(Ok(pairing)) => {
                pairing.lend_names_and_box(&mut whole);
                let narrowed = source.narrow(whole, &own_classes)?;
                let side = |class: usize| narrowed.contest.map_or(Some(class), |contest| contest.side(class));
                let pairing = pairing.narrowed(narrowed.model.classifier.schema.clone(), side);
                (narrowed, Some(pairing))
            }
            // The table of a slice may have its two inputs alone.
            Some(Err(refusal)) if source.is_sliced() => {
                let mut narrowed = source.narrow(whole, &own_classes)?;
                let pairing = pair(&narrowed.model).and_then(Result::ok).ok_or(refusal)?;
                pairing.lend_names_and_box(&mut narrowed.model);
                (narrowed, Some(pairing))
            }
            Some(Err(refusal)) => return Err(refusal),
        };
        Ok(TabledModel { model: scope.boxed(model, source)?, name, pairing })
    }
}

impl TabledModel<'_> {
    /// A model without a table.
    pub fn alone(source: &ModelOptions, scope: &ScopeOptions) -> Result<Self, CommandError> {
        TableOptions::default().join(None, source.whole()?, source, scope)
    }

    /// Says on standard error what was assumed of the model and of its table.
    pub fn tell(&self) {
        let of_table = self.pairing.iter().flat_map(Pairing::all_notes);
        self.model.assumptions.iter().cloned().chain(of_table).for_each(|sentence| note(&sentence));
    }

    pub fn bounds(&self, source: &ModelOptions) -> Result<Option<Cuboid>, CommandError> {
        self.model.bounds().map_err(|cause| source.blame(cause))
    }

    /// The classifier of a model that has one output, and its network with its box. What was assumed is told.
    pub fn two_sided(&self, source: &ModelOptions) -> Result<(Classifier, NetworkFile), CommandError> {
        let classifier = source.two_sided(&self.model.classifier)?;
        let file = NetworkFile { network: classifier.network.clone(), bounds: self.bounds(source)? };
        self.tell();
        Ok((classifier, file))
    }

    /// On the table's rows, or else on drawn ones. What was assumed is told, and so is any sampling.
    pub fn study(&mut self, source: &ModelOptions) -> Result<Study, CommandError> {
        let classifier = self.model.classifier.clone();
        let study = match &mut self.pairing {
            Some(pairing) => {
                let (schema, rows, usable) = pairing.sampled(SplitOptions::for_fitting(classifier.network.inputs()));
                Study::of_table(self.name.clone(), Classifier { schema, ..classifier }, rows, usable)
            }
            None => Study::of_ranges(self.name.clone(), classifier, likely_ranges(&self.model)),
        };
        // A rule for a table needs no box, so a column that is too wide for one is no fault.
        let bounds = if self.pairing.is_some() { self.model.bounds().ok().flatten() } else { self.bounds(source)? };
        let bounds = bounds.or(study.bounds.clone());
        self.tell();
        study.sampling_note().iter().for_each(|sentence| note(sentence));
        Ok(Study { bounds, ..study })
    }

    /// For what shows some ranges of the inputs, or is fitted to them.
    pub fn check_ranges(&self, ranges: &[[f64; 2]], source: &ModelOptions) -> Result<(), CommandError> {
        if self.model.inputs.iter().any(|input| input.range.is_none()) {
            note("The ranges of the inputs are guessed from the weights, and may be far off: give --box or --data.");
        }
        check_ranges(&self.model, ranges.iter().copied()).map_err(|cause| source.blame(cause))
    }
}
