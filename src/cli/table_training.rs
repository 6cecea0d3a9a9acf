//! `train` and `sweep` on a user's table, which is trained as under Your files.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::data::{ColumnOptions, in_file};
use super::{CommandError, note, print_json, print_line};
use crate::analysis::{Analysis, Extent, Rigour};
use crate::base::job::{Budget, finish};
use crate::base::progress::Progress;
use crate::base::text::{counted, grouped};
use crate::capacity::Capacity;
use crate::classifier::{Contest, Schema, Study};
use crate::data::ClassRows;
use crate::io::export::rows;
use crate::io::names::WrittenNames;
use crate::io::table::SplitOptions;
use crate::network::{NetworkFile, TableWidths};
use crate::page::files::TrainTableRequest;
use crate::train::{Score, SoftmaxTraining};

const MAX_RUNS: usize = 2000;
const MAX_STEPS: u32 = 1_000_000;
const SWEEP_COLUMNS: [&str; 16] = [
    "arch",
    "seed",
    "size",
    "parameters",
    "step",
    "train_error",
    "test_error",
    "class",
    "regions",
    "boundary_states",
    "k",
    "s",
    "d",
    "vc_bool",
    "scope",
    "limit",
];

/// A table's rows, of which a fifth are kept for testing.
pub struct TableTraining {
    source: String,
    rows: (Schema, ClassRows, usize),
    steps: u32,
}

impl TableTraining {
    pub fn new(path: &Path, columns: &ColumnOptions, steps: Option<u32>) -> Result<Self, CommandError> {
        let steps = steps.unwrap_or(TrainTableRequest::USUAL_STEPS);
        if !(1..=MAX_STEPS).contains(&steps) {
            return Err("the number of steps must be 1 to 1,000,000".into());
        }
        let table = columns.dialect.read(path)?;
        let read = || {
            let choices = columns.choices(&table)?;
            let selection = table.select(&choices)?;
            if selection.inputs > 4096 {
                return Err(
                    "its features make over 4,096 inputs, which is the limit: choose fewer with --features".into()
                );
            }
            let rows = table.class_rows(&choices, SplitOptions::for_fitting(selection.inputs))?;
            table.preview().notes.iter().chain(&selection.notes).for_each(|sentence| note(sentence));
            if selection.skipped > 0 {
                note(&format!("{} had to be skipped, which `data` lists.", counted(selection.skipped, "row")));
            }
            if rows.1.len() < selection.rows {
                note(&format!(
                    "A random {} of the {} usable rows are used.",
                    grouped(rows.1.len()),
                    grouped(selection.rows)
                ));
            }
            Ok(rows)
        };
        Ok(Self { source: path.display().to_string(), rows: read().map_err(|cause| in_file(path, &cause))?, steps })
    }

    fn trained(&self, shape: &TableWidths, seed: u32) -> Result<Study, CommandError> {
        let training =
            SoftmaxTraining { hidden: shape.widths(), classes: self.rows.0.classes.len(), seed, steps: self.steps };
        Ok(finish(Study::trained(self.source.clone(), self.rows.clone(), training, &Progress::default()))?)
    }

    pub fn print_network(&self, shape: &TableWidths, seed: u32) -> Result<(), CommandError> {
        #[derive(Serialize)]
        struct TableNetwork {
            #[serde(flatten)]
            file: NetworkFile,
            #[serde(flatten)]
            names: WrittenNames,
            training: Value,
        }
        let study = self.trained(shape, seed)?;
        let [train, test] = [false, true].map(|is_test| score(&study, is_test));
        print_json(&TableNetwork {
            names: WrittenNames::of_classifier(&study.classifier),
            file: NetworkFile { network: study.classifier.network, bounds: study.bounds },
            training: json!({"steps": self.steps, "train": train, "test": test, "halt": null}),
        })
    }

    pub fn print_sweep(
        &self,
        shapes: &[TableWidths],
        first_seed: u32,
        seeds: u32,
        as_csv: bool,
    ) -> Result<(), CommandError> {
        let last_seed = seeds.checked_sub(1).and_then(|later| first_seed.checked_add(later));
        let last_seed = last_seed.filter(|_| shapes.len().saturating_mul(seeds as usize) <= MAX_RUNS);
        let last_seed = last_seed.ok_or("a sweep has 1 to 2,000 runs, and no seed above 4,294,967,295")?;
        let trials = shapes.iter().flat_map(|shape| (first_seed..=last_seed).map(move |seed| (shape, seed)));
        let runs: Vec<_> = trials.map(|(shape, seed)| self.measured(shape, seed)).collect::<Result<_, _>>()?;
        if as_csv {
            let cell = |value: &Value| match value {
                Value::Null => String::new(),
                Value::String(text) => rows::cell(text),
                number => number.to_string(),
            };
            let lines: String = runs.iter().map(|run| format!("\n{}", run.each_ref().map(cell).join(","))).collect();
            return print_line(&(SWEEP_COLUMNS.join(",") + &lines));
        }
        let record = |run: [Value; 16]| Value::Object(SWEEP_COLUMNS.map(str::to_owned).into_iter().zip(run).collect());
        let runs: Vec<Value> = runs.into_iter().map(record).collect();
        print_json(&json!({"format": "sigma-zero-table-sweep", "version": 1, "runs": runs}))
    }

    /// The counts are those of the last class against the rest, in the table's box.
    fn measured(&self, shape: &TableWidths, seed: u32) -> Result<[Value; 16], CommandError> {
        let study = self.trained(shape, seed)?;
        let classifier = &study.classifier;
        let class = classifier.schema.classes.len() - 1;
        let network = classifier.contest(Contest::of(class))?.network;
        let extent = study.bounds.clone().map_or(Extent::Space, Extent::Box);
        let analysis = finish(Analysis::start(&network, &extent, Rigour::Quick, &Budget::PAGE));
        let overview = analysis.as_ref().ok().map(Analysis::overview);
        let counts = overview.and_then(|overview| overview.counts.as_ref());
        let capacity = json!(counts.and_then(|counts| Capacity::of(network.inputs(), &counts.boundary)));
        let error = |is_test: bool| score(&study, is_test).map(|score| 1.0 - score.accuracy);
        Ok([
            shape.to_string().replace(',', "").into(),
            seed.into(),
            study.rows.iter().filter(|row| !row.is_test).count().into(),
            classifier.network.parameter_count().into(),
            self.steps.into(),
            error(false).into(),
            error(true).into(),
            classifier.schema.classes[class].clone().into(),
            counts.map(|counts| counts.regions).into(),
            counts.map(|counts| counts.boundary.len()).into(),
            capacity["k"].clone(),
            capacity["s"].clone(),
            capacity["d"].clone(),
            capacity["vc_bool"].clone(),
            json!(overview.map(|overview| overview.scope)),
            analysis.as_ref().err().map(ToString::to_string).into(),
        ])
    }
}

/// On the training rows or the test rows, if there are any.
fn score(study: &Study, is_test: bool) -> Option<Score> {
    let mut total = Score::default();
    let mut rows = 0.0;
    for row in study.rows.iter().filter(|row| row.is_test == is_test) {
        let mut logits = study.classifier.network.evaluate(row.values).ok()?;
        if logits.len() == 1 {
            logits.insert(0, 0.0);
        }
        let wanted = logits[row.class?];
        let highest = logits.iter().copied().fold(wanted, f64::max);
        total.loss += highest - wanted + libm::log(logits.iter().map(|logit| libm::exp(logit - highest)).sum());
        total.accuracy += f64::from(row.class == Some(study.classifier.class(row.values)));
        rows += 1.0;
    }
    (rows > 0.0).then(|| Score { loss: total.loss / rows, accuracy: total.accuracy / rows })
}
