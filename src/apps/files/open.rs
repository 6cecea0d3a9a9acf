//! Decides what some files are, and reads them.

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{ReadOptions, RuleWorkspace, TableReading, workspace};
use crate::apps::lab::Workspace;
use crate::base::text::grouped;
use crate::io::model;
use crate::io::model::{ImportedModel, MAX_FILE_BYTES, ModelError, ModelFile, ModelFormat};
use crate::io::table::TableError;

const TABLE_ENDINGS: [&str; 9] = ["csv", "tsv", "tab", "arff", "xls", "xlsx", "ods", "parquet", "numbers"];
const MODEL_ENDINGS: [&str; 4] = ["onnx", "safetensors", "nnet", "json"];

#[derive(Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum OpenedFile {
    Table(Box<TableReading>),
    Model(ImportedModel),
    Workspace(Box<Workspace>),
    Study(RuleWorkspace),
    /// A fragment for the Digits view.
    Digits(String),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileRefusal {
    pub cause: String,
    /// The files that would make a model whole.
    pub missing: Vec<String>,
    /// The layers whose order must be given.
    pub layers: Vec<String>,
    /// A table that other choices may still make usable.
    pub table: Option<Box<TableReading>>,
}

impl FileRefusal {
    pub fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), ..Self::default() }
    }
}

/// The refusal of files of this size, to be asked before they are read.
pub fn too_large(bytes: f64) -> Option<FileRefusal> {
    let cause = || format!("it has {} MB, and the limit is 100 MB", grouped((bytes / 1e6).ceil()));
    (bytes > MAX_FILE_BYTES as f64).then(|| FileRefusal::new(cause()))
}

impl Upload {
    fn file(&self) -> ModelFile<'_> {
        ModelFile { name: &self.name, bytes: &self.bytes }
    }

    /// Whether its name is a table's.
    pub fn is_table(&self) -> bool {
        self.ends_in(&TABLE_ENDINGS)
    }

    fn ends_in(&self, endings: &[&str]) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending.to_lowercase().as_str()))
    }
}

pub fn open(uploads: &[Arc<Upload>]) -> Result<OpenedFile, FileRefusal> {
    if let [upload] = uploads {
        match ModelFormat::of(upload.file()) {
            Ok(ModelFormat::Json) if upload.bytes.trim_ascii_end().ends_with(b"}") || !upload.is_table() => {
                if let Some(opened) = own_file(&upload.bytes) {
                    return opened.map_err(FileRefusal::new);
                }
            }
            Ok(ModelFormat::Onnx | ModelFormat::Safetensors) => {}
            _ if upload.is_table() => return table(upload),
            Err(ModelError::Unknown) if !upload.ends_in(&MODEL_ENDINGS) => return table(upload),
            _ => {}
        }
    }
    open_model(uploads, &[])
}

/// `layers` is their order, or empty.
pub fn open_model(uploads: &[Arc<Upload>], layers: &[String]) -> Result<OpenedFile, FileRefusal> {
    let files: Vec<ModelFile> = uploads.iter().map(|upload| upload.file()).collect();
    model::read_in_order(&files, layers).map(OpenedFile::Model).map_err(|error| match &error {
        ModelError::MissingWeights(names) => FileRefusal { missing: names.clone(), ..FileRefusal::new(&error) },
        ModelError::LayerOrder(names) | ModelError::WrongLayers(names) => {
            FileRefusal { layers: names.clone(), ..FileRefusal::new(&error) }
        }
        ModelError::NotOneModel => {
            FileRefusal::new("open one model at a time, with its weights file and its table if it has them")
        }
        _ => FileRefusal::new(error),
    })
}

fn table(upload: &Upload) -> Result<OpenedFile, FileRefusal> {
    let reading = Box::new(TableReading::of(&upload.bytes, &ReadOptions::default()));
    match reading.selection.clone() {
        Ok(_) | Err(TableError::Question(_)) => Ok(OpenedFile::Table(reading)),
        Err(error) => {
            Err(FileRefusal { table: reading.preview.is_some().then_some(reading), ..FileRefusal::new(error) })
        }
    }
}

/// `None` for JSON that is to be read as a network.
fn own_file(bytes: &[u8]) -> Option<Result<OpenedFile, String>> {
    #[derive(Deserialize)]
    struct JsonKindHeader {
        format: Option<String>,
        setup: Option<IgnoredAny>,
        study: Option<IgnoredAny>,
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let head = serde_json::from_slice::<JsonKindHeader>(bytes);
    let is_workspace = match &head {
        Ok(head) => head.format.as_deref() == Some(workspace::FORMAT),
        Err(_) => String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).contains(workspace::FORMAT),
    };
    if is_workspace {
        return Some(workspace::read(bytes).map(|workspace| OpenedFile::Workspace(Box::new(workspace))));
    }
    let head = head.ok()?;
    if head.study.is_some() {
        return Some(RuleWorkspace::from_file(bytes).map(OpenedFile::Study));
    }
    head.setup?;
    Some(crate::apps::digits::DigitsModel::from_file(bytes).map(|model| OpenedFile::Digits(model.link())))
}
