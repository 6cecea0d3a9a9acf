//! The rows of a frame, as a model or a statement reads them.

use super::model::NotebookModel;
use crate::base::job::pause;
use crate::base::text::{counted, grouped};
use crate::classifier::{Classifier, Statement, Study};
use crate::io::table::{DataFrame, FrameColumn, PairingChoices, SplitOptions};
use crate::library::{Error, error};
use crate::network::Cuboid;
use crate::page::files::check_ranges;

/// What a model gives the rows of a frame.
#[derive(Clone, Debug, Default)]
pub struct FrameScores {
    /// The outputs of each row in turn. They are NaN for a row that has no answer.
    pub outputs: Vec<f64>,
    /// Each row's class, if it has one.
    pub classes: Vec<Option<usize>>,
}

/// What a statement gives the rows of a frame.
#[derive(Clone, Debug, Default)]
pub struct FramePrediction {
    /// Each row's class.
    pub classes: Vec<usize>,
    /// A sentence on the rows that lie outside the box in which it holds, if there are any.
    pub note: Option<String>,
}

impl DataFrame {
    /// A frame of some columns. Without names, a model takes them in order.
    ///
    /// # Errors
    ///
    /// If there is no column, they differ in length, or two have one name.
    pub fn new(names: Option<Vec<String>>, columns: Vec<FrameColumn>) -> Result<Self, Error> {
        Self::checked(names, columns).map_err(error)
    }
}

impl NotebookModel {
    /// The same model with a frame's rows and names. An input that has no range gets that of the rows.
    ///
    /// # Errors
    ///
    /// If the frame lacks a column or has no row with an answer, or the labels do not settle which class is which.
    pub fn on(mut self, frame: &DataFrame, labels: Option<&FrameColumn>) -> Result<Self, Error> {
        let schema = &self.classifier().schema;
        let choices = PairingChoices {
            label: labels.map(|_| frame.width()),
            features: frame.places_in_order(schema).map_err(error)?.unwrap_or_default(),
            classes: if self.has_own_classes { schema.classes.clone() } else { Vec::new() },
            ..PairingChoices::default()
        };
        let table = frame.table(schema, labels).map_err(error)?;
        let mut pairing = table.for_model(&self.imported, &choices).map_err(error)?;
        // A category that the rows lack is in the box all the same.
        for input in pairing.schema.groups().into_iter().flatten() {
            self.imported.inputs[input].range.get_or_insert(Cuboid::padded(&[0.0, 1.0]));
        }
        pairing.lend_names_and_box(&mut self.imported);
        let (schema, rows, usable) = pairing.sampled(SplitOptions::for_fitting(self.classifier().network.inputs()));
        let classifier = Classifier { schema, ..self.classifier().clone() };
        let study = Study::of_table(self.name.clone(), classifier, rows, usable);
        check_ranges(&self.imported, study.ranges.iter().copied()).map_err(error)?;
        let (count, skipped) = pairing.skipped();
        let skipped = skipped.first().map(|first| {
            format!("There is no answer for {}. In row {}, {}.", counted(count, "row"), first.line, first.reason)
        });
        self.imported.assumptions.extend(pairing.notes.into_iter().chain(skipped).chain(study.sampling_note()));
        Ok(Self { study: Some(study), ..self })
    }

    /// For each class, the place of a row that has it as its label.
    pub fn rows_of_classes(&self) -> Vec<Option<usize>> {
        let row_of = |class| self.study.as_ref()?.rows.iter().find(|row| row.class == Some(class));
        (0..self.classifier().schema.classes.len()).map(|class| row_of(class).map(|row| row.line as usize)).collect()
    }

    /// Runs it on every row.
    ///
    /// # Errors
    ///
    /// If the frame lacks a column.
    pub async fn scores(&self, frame: &DataFrame) -> Result<FrameScores, Error> {
        let classifier = self.classifier();
        let mut scores = FrameScores::default();
        for inputs in frame.inputs(&classifier.schema).map_err(error)? {
            scores.outputs.extend(match &inputs {
                Ok(inputs) => classifier.network.outputs_at(inputs),
                Err(_) => vec![f64::NAN; classifier.network.outputs()],
            });
            scores.classes.push(inputs.ok().map(|inputs| classifier.class(&inputs)));
            pause().await;
        }
        Ok(scores)
    }
}

impl Statement {
    /// Runs it on every row of a frame.
    ///
    /// # Errors
    ///
    /// If the frame lacks a column that it needs, or a row has no class.
    pub async fn predict(&self, frame: &DataFrame) -> Result<FramePrediction, Error> {
        let schema = self.needed_schema();
        let read = schema.spans().filter(|(column, _)| column.is_read()).flat_map(|(_, inputs)| inputs);
        let sides: Vec<_> = read.filter_map(|at| self.bounds().map(|all| (at, all.min[at]..=all.max[at]))).collect();
        let mut classes = Vec::new();
        let mut outside = 0;
        for (row, inputs) in frame.inputs(&schema).map_err(error)?.enumerate() {
            let inputs = inputs.map_err(|cause| error(format!("row {} has no class, as {cause}", grouped(row))))?;
            outside += usize::from(sides.iter().any(|(input, side)| !side.contains(&inputs[*input])));
            classes.push(self.circuit.class(&inputs));
            pause().await;
        }
        let note =
            format!("The circuit equals its network in a box only, and that leaves out {}.", counted(outside, "row"));
        Ok(FramePrediction { classes, note: (outside > 0).then_some(note) })
    }
}
