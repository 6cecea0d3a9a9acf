//! What `export` and `link` start from: a model with its table, if it has one, or else a saved rule or circuit.

use std::path::Path;
use std::sync::Arc;

use super::model::{ModelOptions, SourceFile};
use super::scope::ScopeOptions;
use super::shorten::RuleFlags;
use super::tabled::{TableOptions, TabledModel};
use super::{CommandError, note};
use crate::analysis::{CircuitRequest, Extent, Form, Rigour};
use crate::base::geometry::Scope;
use crate::base::job::finish;
use crate::base::text::grouped;
use crate::classifier::{Contest, ExactCircuit, Statement, Study};
use crate::data::{DataSpec, PointClass};
use crate::io::export::rows;
use crate::io::model::InputSlice;
use crate::io::table::{Table, spaced};
use crate::page::files::{ExportKind, ExportSource, RuleWorkspace, likely_ranges, slice_run};
use crate::page::lab::{Painting, Run, UserData, ViewSettings};

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.help("A model, or what shorten, prove or analyze printed, or - for standard input")))]
pub struct SubjectOptions {
    #[command(flatten)]
    source: ModelOptions,
    #[command(flatten)]
    scope: ScopeOptions,
    /// Take a short rule, as `shorten` finds it, in place of the exact circuit
    #[arg(long, conflicts_with = "domain")]
    pub rule: bool,
    #[command(flatten)]
    fitting: RuleFlags,
    #[command(flatten)]
    table: TableOptions,
}

pub enum LoadedSubject<'a> {
    /// It is taken as it is, and nothing is fitted or found again.
    Saved(Box<Statement>),
    Model(Box<ModelSubject<'a>>),
}

pub struct ModelSubject<'a> {
    options: &'a SubjectOptions,
    tabled: TabledModel<'a>,
    study: Study,
    is_box: bool,
}

impl SubjectOptions {
    /// The files that the command reads.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        [self.source.model.as_path()].into_iter().chain(self.table.data.as_deref())
    }

    pub fn blame(&self, cause: impl std::fmt::Display) -> CommandError {
        self.source.blame(cause)
    }

    /// Reads the files. `table` is where the table is kept. A proof counts as its model if `needs_model`.
    pub fn load<'a>(
        &'a self,
        table: &'a mut Option<Table>,
        needs_model: bool,
    ) -> Result<LoadedSubject<'a>, CommandError> {
        if !self.rule && self.fitting.is_given() {
            return Err("--atoms, --terms, --aim, --without and --seed go with --rule".into());
        }
        let SourceFile { statement, model } = self.source.open()?;
        let statement = statement.filter(|_| model.is_err() || !needs_model && !self.rule);
        if let Some(statement) = statement {
            *table = self.table.read()?;
            return self.saved(statement, table.as_ref());
        }
        let model = model?;
        *table = self.table.read()?;
        let mut tabled = self.table.join(table.as_ref(), model, &self.source, &self.scope)?;
        let is_box = self.scope.is_box(tabled.bounds(&self.source)?.as_ref(), &self.source)?;
        let study = tabled.study(&self.source)?;
        Ok(LoadedSubject::Model(Box::new(ModelSubject { options: self, tabled, study, is_box })))
    }

    /// A table gives the spellings of its names and values.
    fn saved<'a>(&self, mut statement: Statement, table: Option<&Table>) -> Result<LoadedSubject<'a>, CommandError> {
        let is_changed = self.fitting.is_given() || self.source.is_narrowing() || self.scope != ScopeOptions::default();
        if is_changed || self.rule && !statement.is_rule() {
            return Err(self.blame("a saved rule or circuit is taken as it is: to find another, give its model"));
        }
        if let Some(table) = table {
            statement.schema = self.table.for_statement(table, &statement)?.schema;
        }
        Ok(LoadedSubject::Saved(Box::new(statement)))
    }
}

impl ModelSubject<'_> {
    fn blame(&self, cause: impl std::fmt::Display) -> CommandError {
        self.options.blame(cause)
    }

    /// Whether the Lab could show it.
    pub fn is_planar(&self) -> bool {
        self.study.classifier.network.inputs() == 2
    }

    pub fn has_one_output(&self) -> bool {
        self.study.classifier.network.outputs() == 1
    }

    fn two_sided(&self) -> Result<Study, CommandError> {
        self.options.source.two_sided(&self.study.classifier)?;
        self.study.contest(Contest::of(1)).map_err(|cause| self.blame(cause))
    }

    /// Every row of the table.
    pub fn data(&self) -> Result<String, CommandError> {
        let pairing =
            self.tabled.pairing.as_ref().ok_or_else(|| self.blame("it has no rows: give a table with --data"))?;
        Ok(rows::of_table(pairing, &self.study.rows))
    }

    /// A file of a kind that needs no circuit.
    pub fn without_circuit(&self, kind: ExportKind) -> Result<Vec<u8>, CommandError> {
        let Study { classifier, bounds, .. } = self.two_sided()?;
        // A guess is no box to record.
        kind.of_classifier(&classifier, bounds.filter(|_| self.is_box)).map_err(|cause| self.blame(cause))
    }

    /// With its exact circuit.
    pub fn explained(&self, form: Form) -> Result<ExportSource, CommandError> {
        let study = self.two_sided()?;
        let extent = study.bounds.clone().filter(|_| self.is_box).map_or(Extent::Space, Extent::Box);
        let request = CircuitRequest { rigour: Rigour::Careful, ..CircuitRequest::new(extent, form) };
        let exact = finish(ExactCircuit::of(&study, &request))
            .map_err(|limit| self.blame(format!("{limit}, or give --rule")))?;
        exact.explanation.fallback.iter().for_each(|limit| note(&format!("Another circuit is given, as {limit}.")));
        Ok(ExportSource::Exact(Arc::new(study), Arc::new(exact)))
    }

    /// As a run of the Lab, with the table's points if `with_rows`.
    pub fn in_lab(&self, form: Form, with_rows: bool) -> Result<(Run, ViewSettings), CommandError> {
        let study = self.two_sided()?;
        let ranges = likely_ranges(&self.tabled.model);
        self.tabled.check_ranges(&ranges, &self.options.source)?;
        let mut slice = InputSlice::new(&self.tabled.model.inputs, [0, 1]);
        slice.axes.iter_mut().zip(ranges).for_each(|(axis, range)| axis.range = Some(range));
        let run = slice_run(&study.source, &study.classifier, &slice).map_err(|cause| self.blame(cause))?;
        let own = run.painting().user_data().ok_or("the Lab has lost the model's box")?;
        // Nothing says which rows the model was trained on, so none is called a test point.
        let rows = study.rows.iter().filter(|_| with_rows);
        let points = rows.filter_map(|row| Some(([row.values[0], row.values[1]], PointClass(row.class?))));
        let inside: Vec<_> = points.filter(|(point, _)| own.bounds.contains(own.units.inner(*point))).collect();
        let kept = inside.len().min(DataSpec::MAX_SIZE as usize);
        if kept < inside.len() {
            note(&format!("The Lab takes {} points, which are spread evenly over the rows.", grouped(kept)));
        }
        let train = inside.iter().zip(spaced(kept, inside.len())).filter(|(_, is_kept)| *is_kept).map(|pair| *pair.0);
        let painting = Painting::on(Arc::new(UserData { train: train.collect(), ..UserData::clone(own) }));
        let scope = if self.is_box { Scope::Box } else { Scope::Plane };
        Ok((
            Run::resumed(run.setup.clone(), painting, run.timeline.clone()),
            ViewSettings { scope, form, ..ViewSettings::default() },
        ))
    }

    /// As the work under Your files.
    pub fn workspace(&self) -> Result<RuleWorkspace, CommandError> {
        self.tabled.check_ranges(&self.study.ranges, &self.options.source)?;
        self.study.check().map_err(|cause| self.blame(cause))?;
        let mut workspace = RuleWorkspace::new(self.study.clone());
        workspace.settings.options = self.options.fitting.options();
        Ok(workspace)
    }

    /// With its short rule.
    pub fn shortened(&self) -> Result<ExportSource, CommandError> {
        let mut workspace = self.workspace()?;
        let fitted = self.options.fitting.fitted(&self.study).map_err(|cause| self.blame(cause))?;
        workspace.rules = Some(Arc::new(fitted.path()));
        let rule = fitted.rule(&self.study, fitted.usual);
        Ok(ExportSource::Statement(Arc::new(rule), Some((workspace, Arc::new(fitted)))))
    }
}
