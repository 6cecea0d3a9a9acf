//! What the view "Your files" asks of its worker.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SampleTable;
use super::open::{FileRefusal, OpenedFile, Upload, open};
use super::reading::{ReadOptions, TableReading, split};
use super::saving::{ExportError, ExportKind, ExportSource, ExportedFile};
use crate::analysis::CircuitRequest;
use crate::analysis::short::rule::RulePath;
use crate::base::job::Limit;
use crate::base::protocol::{FilesWorker, JobContext, Request};
use crate::classifier::{Classifier, ExactCircuit, FittedRules, RuleOptions, Study, StudyError};
use crate::io::export::rows;
use crate::io::export::sql::SqlDialect;
use crate::io::model::{ImportedModel, ModelAnswers};
use crate::io::table::{
    ColumnChoices, Dialect, PairingChoices, SplitOptions, Table, TableError, TableQuestion, TrainTestSplit,
};
use crate::network::TableWidths;
use crate::train::SoftmaxTraining;

/// Opens a file of any kind, with those that belong to it.
#[derive(Serialize, Deserialize)]
pub struct OpenFilesRequest {
    pub uploads: Vec<Arc<Upload>>,
    pub answers: ModelAnswers,
}

/// Reads a table again, with other options.
#[derive(Serialize, Deserialize)]
pub struct ReadTableRequest {
    pub upload: Arc<Upload>,
    pub options: ReadOptions,
}

/// Divides a table's chosen columns into training rows and test rows.
#[derive(Serialize, Deserialize)]
pub struct SplitTableRequest {
    pub upload: Arc<Upload>,
    pub dialect: Dialect,
    pub choices: ColumnChoices,
}

/// Trains a network on a table's chosen columns, and reports its progress.
#[derive(Serialize, Deserialize)]
pub struct TrainTableRequest {
    pub table: SplitTableRequest,
    pub shape: TableWidths,
    pub seed: u32,
    pub steps: u32,
}

/// Why no network was trained on a table.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub enum TrainTableError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Study(#[from] StudyError),
}

impl TrainTableRequest {
    pub const USUAL_STEPS: u32 = 2000;

    /// A first layer of six neurons is the widest whose exact circuit can be in reach on any number of features.
    pub fn usual_shape() -> TableWidths {
        vec![6, 8].try_into().expect("these widths are allowed")
    }
}

/// Reads a table as a model's inputs.
#[derive(Clone, Serialize, Deserialize)]
pub struct PairRequest {
    pub model_name: String,
    pub model: Arc<ImportedModel>,
    pub upload: Arc<Upload>,
    pub dialect: Dialect,
    pub choices: PairingChoices,
    /// Where to cut a model that predicts an amount.
    pub threshold: Option<f64>,
}

impl PairRequest {
    /// With nothing chosen yet.
    pub fn new(model_name: String, model: Arc<ImportedModel>, upload: Arc<Upload>) -> Self {
        Self {
            model_name,
            model,
            upload,
            dialect: Dialect::default(),
            choices: PairingChoices::default(),
            threshold: None,
        }
    }
}

/// A model with its table.
#[derive(Serialize, Deserialize)]
pub struct PairedStudy {
    pub study: Study,
    /// The names of the table's columns.
    pub columns: Vec<String>,
    /// The table's column of classes, if it has one.
    pub label: Option<usize>,
    /// Sentences on what was assumed.
    pub notes: Vec<String>,
}

/// Why a model and a table do not fit each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairRefusal {
    pub cause: String,
    /// What would settle it, if anything.
    pub question: Option<TableQuestion>,
}

/// Fits a study's short rules, and reports its progress.
#[derive(Serialize, Deserialize)]
pub struct FitRulesRequest {
    pub study: Arc<Study>,
    pub options: RuleOptions,
    /// Rules that were fitted before, and need only their scores.
    pub saved: Option<Arc<RulePath>>,
}

/// Finds and verifies the circuit of a study of two classes.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct ExactCircuitRequest {
    pub study: Arc<Study>,
    pub circuit: CircuitRequest,
}

/// Writes one file to save.
#[derive(Serialize, Deserialize)]
pub struct ExportRequest {
    pub source: ExportSource,
    pub kind: ExportKind,
    pub dialect: SqlDialect,
    /// For the data of an exact circuit, the table that its rows are a part of.
    pub table: Option<(Arc<Upload>, Dialect)>,
}

impl Request for OpenFilesRequest {
    type Response = Result<OpenedFile, FileRefusal>;
    type Worker = FilesWorker;
    const NAME: &str = "OpenFiles";

    async fn serve(self, _: JobContext) -> Self::Response {
        open(&self.uploads, &self.answers)
    }
}

impl Request for ReadTableRequest {
    type Response = TableReading;
    type Worker = FilesWorker;
    const NAME: &str = "ReadTable";

    async fn serve(self, _: JobContext) -> TableReading {
        TableReading::of(&self.upload.bytes, &self.options)
    }
}

impl Request for SplitTableRequest {
    type Response = Result<TrainTestSplit, TableError>;
    type Worker = FilesWorker;
    const NAME: &str = "SplitTable";

    async fn serve(self, _: JobContext) -> Self::Response {
        split(&self.upload.bytes, self.dialect, &self.choices)
    }
}

impl Request for SampleTable {
    type Response = Upload;
    type Worker = FilesWorker;
    const NAME: &str = "SampleTable";

    async fn serve(self, _: JobContext) -> Upload {
        self.upload()
    }
}

impl Request for TrainTableRequest {
    type Response = Result<Study, TrainTableError>;
    type Worker = FilesWorker;
    const NAME: &str = "TrainTable";

    async fn serve(self, context: JobContext) -> Self::Response {
        let SplitTableRequest { upload, dialect, choices } = &self.table;
        let table = Table::read(&upload.bytes, *dialect)?;
        let rows = table.class_rows(choices, SplitOptions::for_fitting(table.inputs_of(choices)))?;
        let hidden = self.shape.widths();
        let training = SoftmaxTraining { hidden, classes: rows.0.classes.len(), seed: self.seed, steps: self.steps };
        Ok(Study::trained(upload.name.clone(), rows, training, &context.progress).await?)
    }
}

impl PairRefusal {
    fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), question: None }
    }
}

impl From<TableError> for PairRefusal {
    fn from(error: TableError) -> Self {
        let cause = error.to_string();
        Self { cause, question: if let TableError::Question(question) = error { Some(question) } else { None } }
    }
}

impl Request for PairRequest {
    type Response = Result<PairedStudy, PairRefusal>;
    type Worker = FilesWorker;
    const NAME: &str = "Pair";

    async fn serve(self, _: JobContext) -> Self::Response {
        let Self { model_name, model, upload, dialect, choices, threshold } = self;
        let model = threshold.into_iter().try_fold(Arc::unwrap_or_clone(model), ImportedModel::cut_at);
        let model = model.map_err(PairRefusal::new)?;
        let table = Table::read(&upload.bytes, dialect)?;
        let mut pairing = table.for_model(&model, &choices)?;
        let (schema, rows, usable) = pairing.sampled(SplitOptions::for_fitting(model.inputs.len()));
        let classifier = Classifier { schema, ..model.classifier.clone() };
        let study = Study::of_table(format!("{model_name} on {}", upload.name), classifier, rows, usable);
        study.check().map_err(PairRefusal::new)?;
        super::check_ranges(&model, study.ranges.iter().copied()).map_err(PairRefusal::new)?;
        Ok(PairedStudy {
            study,
            columns: table.preview().columns.iter().map(|column| column.name.clone()).collect(),
            label: pairing.label_column(),
            notes: pairing.all_notes(),
        })
    }
}

impl Request for FitRulesRequest {
    type Response = Result<FittedRules, StudyError>;
    type Worker = FilesWorker;
    const NAME: &str = "FitRules";

    async fn serve(self, context: JobContext) -> Self::Response {
        let saved = self.saved.map(Arc::unwrap_or_clone);
        FittedRules::of_saved(&self.study, &self.options, saved, &context.progress).await
    }
}

impl Request for ExactCircuitRequest {
    type Response = Result<ExactCircuit, Limit>;
    type Worker = FilesWorker;
    const NAME: &str = "ExactCircuit";

    async fn serve(self, _: JobContext) -> Self::Response {
        ExactCircuit::of(&self.study, &self.circuit).await
    }
}

impl Request for ExportRequest {
    type Response = Result<ExportedFile, ExportError>;
    type Worker = FilesWorker;
    const NAME: &str = "Export";

    async fn serve(self, _: JobContext) -> Self::Response {
        let (ExportSource::Exact(study, _), ExportKind::Data, Some((upload, dialect))) =
            (&self.source, self.kind, &self.table)
        else {
            return self.source.write(self.kind, self.dialect).await;
        };
        let table = Table::read(&upload.bytes, *dialect)?;
        let classifier = &study.classifier;
        let pairing =
            table.paired(classifier.schema.clone(), &|inputs| classifier.class(inputs), &PairingChoices::default());
        Ok(ExportedFile::new(&study.source, self.kind, rows::of_table(&pairing?, &study.rows).into()))
    }
}
