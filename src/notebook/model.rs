//! A model from a file or from a list of steps.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use crate::classifier::{Classifier, Study, Ties};
use crate::io::model::steps::{self, ModelStep};
use crate::io::model::{self, ImportedModel, ModelAnswers, ModelFile, ModelFormat, OutputScale, disk};
use crate::io::table::TableError;
use crate::library::{Error, error};

/// A classifier with what is known of its inputs, and with its rows once it has been given some.
#[derive(Clone, Debug)]
pub struct NotebookModel {
    pub(super) name: String,
    pub(super) imported: ImportedModel,
    /// Whether the user named its classes, so that no labels may rename them.
    pub(super) has_own_classes: bool,
    pub(super) study: Option<Study>,
}

/// What a model makes of the values at the end of its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ListedEnding {
    /// It gives them as they are, so a single one may be an amount.
    Bare,
    /// It gives them in the same order, as a softmax does.
    Ranked,
    /// It gives the first of the highest classes. A single value is the second class's lead.
    Class,
}

impl NotebookModel {
    pub(super) fn new(name: &str, imported: ImportedModel) -> Self {
        let assumed = if imported.format == ModelFormat::Safetensors { " (ReLU assumed)" } else { "" };
        Self { name: format!("{name}{assumed}"), imported, has_own_classes: false, study: None }
    }

    /// Reads a model in JSON, ONNX, safetensors or NNet.
    ///
    /// # Errors
    ///
    /// If the bytes are not a fully connected ReLU network, or leave open what `answers` do not settle.
    pub fn read(name: &str, bytes: &[u8], answers: &ModelAnswers) -> Result<Self, Error> {
        Ok(Self::new(name, model::read(&[ModelFile { name, bytes }], answers).map_err(error)?))
    }

    /// The same from a file, which may keep its weights in others beside it.
    ///
    /// # Errors
    ///
    /// As for [`Self::read`], or if a file cannot be read.
    pub fn open(path: &Path, answers: &ModelAnswers) -> Result<Self, Error> {
        let read = || disk::read_at(path, &disk::read_limited(File::open(path)?)?, answers);
        let imported = read().map_err(|cause| error(format!("{}: {cause}", path.display())))?;
        Ok(Self::new(&path.file_name().unwrap_or_default().to_string_lossy(), imported))
    }

    /// The model that takes some columns through some steps.
    ///
    /// # Errors
    ///
    /// If the steps do not fit each other, or pass the limits of a network.
    pub fn of_steps(name: &str, columns: &[String], steps: &[ModelStep], ending: ListedEnding) -> Result<Self, Error> {
        let mut imported = steps::read(columns, steps).map_err(error)?;
        if ending != ListedEnding::Bare {
            imported.may_be_regressor = false;
            imported.output_scale = OutputScale::Ranked;
        }
        if ending == ListedEnding::Class {
            imported.classifier.ties = Ties::First;
        }
        Ok(Self::new(name, imported))
    }

    /// The same model, which is True where its one output is at least a threshold.
    ///
    /// # Errors
    ///
    /// Unless it gives one bare number.
    pub fn cut_at(self, threshold: f64) -> Result<Self, Error> {
        Ok(Self { imported: self.imported.cut_at(threshold).map_err(error)?, study: None, ..self })
    }

    /// The same model, in which the lowest output wins.
    #[must_use]
    pub fn with_lowest_winning(mut self) -> Self {
        self.imported.classifier.network = self.imported.classifier.network.negated();
        Self { study: None, ..self }
    }

    /// The same model, with a name for each of its classes.
    ///
    /// # Errors
    ///
    /// Unless they are as many as its classes, and all different.
    pub fn with_classes(mut self, names: Vec<String>) -> Result<Self, Error> {
        let classes = &mut self.imported.classifier.schema.classes;
        if [names.len(), names.iter().collect::<BTreeSet<_>>().len()] != [classes.len(); 2] {
            return Err(error(TableError::ClassCount(classes.len())));
        }
        *classes = names;
        self.imported.may_be_regressor = false;
        Ok(Self { has_own_classes: true, study: None, ..self })
    }

    /// All that decides a row's class.
    pub fn classifier(&self) -> &Classifier {
        &self.imported.classifier
    }

    /// Sentences on what was assumed of the model and of its rows.
    pub fn notes(&self) -> &[String] {
        &self.imported.assumptions
    }
}
