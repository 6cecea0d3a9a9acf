//! Decides what some files are, and reads them.

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{ReadOptions, RuleWorkspace, TableReading, workspace};
use crate::base::text::grouped;
use crate::classifier::Statement;
use crate::io::model;
use crate::io::model::{
    ImportedModel, MAX_FILE_BYTES, ModelAnswers, ModelError, ModelFile, ModelFormat, ModelQuestion,
};
use crate::io::statement_file;
use crate::io::table::TableError;
use crate::page::lab::Workspace;

const TABLE_ENDINGS: [&str; 9] = ["csv", "tsv", "tab", "arff", "xls", "xlsx", "ods", "parquet", "numbers"];
const MODEL_ENDINGS: [&str; 4] = ["onnx", "safetensors", "nnet", "json"];
/// Our own exports and their like, whose lines of numbers could pass for a table's.
const OTHER_ENDINGS: [(&str, &[&str]); 3] = [
    ("a picture for the Lab", &["svg", "png", "jpg", "jpeg", "gif", "webp"]),
    ("a program", &["py", "sql", "js", "r", "m", "ipynb"]),
    ("a document", &["tex", "dot", "gv", "html", "htm", "pdf", "docx"]),
];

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
    /// A short rule, without its network or its rows.
    Rule(Box<Statement>),
    /// A fragment for the Digits view.
    Digits(String),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileRefusal {
    pub cause: String,
    /// The files that would make a model whole.
    pub missing: Vec<String>,
    /// What must be said of a model before it can be read.
    pub question: Option<ModelQuestion>,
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

    /// Whether its name is that of a question in VNN-LIB.
    pub fn is_question(&self) -> bool {
        self.ends_in(&["vnnlib"])
    }

    fn ends_in(&self, endings: &[&str]) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending.to_lowercase().as_str()))
    }
}

pub fn open(uploads: &[Arc<Upload>], answers: &ModelAnswers) -> Result<OpenedFile, FileRefusal> {
    if let [upload] = uploads {
        let other = OTHER_ENDINGS.iter().find(|(_, endings)| upload.ends_in(endings));
        if let Some((what, _)) = other {
            return Err(FileRefusal::new(format!("this is {what}, and not a table, a model or saved work")));
        }
        match ModelFormat::of(upload.file()) {
            Ok(ModelFormat::Json) if upload.bytes.trim_ascii_end().ends_with(b"}") || !upload.is_table() => {
                if let Some(opened) = own_file(upload) {
                    return opened;
                }
            }
            Ok(ModelFormat::Onnx | ModelFormat::Safetensors) => {}
            _ if upload.is_table() => return table(upload),
            Err(ModelError::Unknown) if !upload.ends_in(&MODEL_ENDINGS) => return table(upload),
            _ => {}
        }
    }
    let files: Vec<ModelFile> = uploads.iter().map(|upload| upload.file()).collect();
    model::read(&files, answers).map(OpenedFile::Model).map_err(|error| match &error {
        ModelError::MissingWeights(names) => FileRefusal { missing: names.clone(), ..FileRefusal::new(&error) },
        ModelError::Question(question) => FileRefusal { question: Some(question.clone()), ..FileRefusal::new(&error) },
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
fn own_file(upload: &Upload) -> Option<Result<OpenedFile, FileRefusal>> {
    #[derive(Deserialize)]
    struct JsonKindHeader {
        format: Option<String>,
        setup: Option<IgnoredAny>,
        study: Option<IgnoredAny>,
    }
    let bytes = upload.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&upload.bytes);
    let head = serde_json::from_slice::<JsonKindHeader>(bytes);
    let is_workspace = match &head {
        Ok(head) => head.format.as_deref() == Some(workspace::FORMAT),
        Err(_) => String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).contains(workspace::FORMAT),
    };
    if is_workspace {
        return Some(
            workspace::read(bytes)
                .map(|workspace| OpenedFile::Workspace(Box::new(workspace)))
                .map_err(FileRefusal::new),
        );
    }
    let head = head.ok()?;
    if head.study.is_some() {
        return Some(RuleWorkspace::from_file(bytes).map(OpenedFile::Study).map_err(FileRefusal::new));
    }
    if head.format.as_deref() == Some(statement_file::RULE_FORMAT) {
        return Some(match statement_file::read(&upload.name, bytes) {
            Ok(rule) if rule.is_rule() => Ok(OpenedFile::Rule(Box::new(rule))),
            Ok(_) => Err(FileRefusal::new("its rule is too large to show, or does not say how good it is")),
            Err(error) => Err(FileRefusal::new(error)),
        });
    }
    head.setup?;
    Some(
        crate::page::digits::DigitsModel::from_file(bytes)
            .map(|model| OpenedFile::Digits(model.link()))
            .map_err(FileRefusal::new),
    )
}
