//! Reads other tools' model files as classifiers, and slices them.
//!
//! Formats are told apart by content. Nothing in a file is ever run. See docs/imports.md.

mod chain;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod error;
mod format;
mod json;
mod layer_order;
mod nnet;
pub mod onnx;
mod slice;
mod state_dict;
pub mod steps;
mod tensor;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

use crate::base::text::number_to;
use crate::classifier::{Classifier, Ties};
use crate::io::names::WrittenNames;
use crate::network::{Cuboid, MAX_WEIGHTS, Network};
pub use error::{ModelError, ModelQuestion};
pub use format::ModelFormat;
pub use slice::{InputSlice, SliceAxis};

/// For one table, or for a model with its weights.
pub const MAX_FILE_BYTES: usize = 100_000_000;
const TOO_MANY_WEIGHTS: ModelError = ModelError::Limit("25 million weights");

#[derive(Clone, Copy)]
pub struct ModelFile<'a> {
    /// Without its folder.
    pub name: &'a str,
    pub bytes: &'a [u8],
}

/// What a file says of where one input's values lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelInput {
    pub range: Option<[f64; 2]>,
    /// The value on which the file centres it.
    pub centre: Option<f64>,
}

/// A classifier, with what else its file says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportedModel {
    pub format: ModelFormat,
    pub classifier: Classifier,
    pub inputs: Vec<ModelInput>,
    /// Sentences to show: what the file does not record, and what was rewritten.
    pub assumptions: Vec<String>,
    /// Whether it gives one bare number, which may be an amount as well as a logit.
    pub may_be_regressor: bool,
    #[serde(default)]
    pub output_scale: OutputScale,
}

/// How a network's outputs stand to those of its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputScale {
    /// They are the same.
    #[default]
    Same,
    /// They are in the same order, as before a softmax.
    Ranked,
    /// They only give the same class.
    Rewritten,
}

/// The user's answers to what a model's file leaves open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelAnswers {
    /// The names of a safetensors file's layers, in the order in which they run.
    pub layers: Vec<String>,
    /// The name of the ONNX output that gives the class.
    pub output: Option<String>,
    /// The amount from which a regressor's output counts as True.
    pub threshold: Option<f64>,
}

impl ImportedModel {
    /// A bare network, with numbered inputs and classes.
    pub fn new(format: ModelFormat, network: Network, assumptions: Vec<String>) -> Self {
        let inputs = vec![ModelInput::default(); network.inputs()];
        let may_be_regressor = network.outputs() == 1;
        Self {
            format,
            inputs,
            classifier: Classifier::of_network(network),
            assumptions,
            may_be_regressor,
            output_scale: OutputScale::Same,
        }
    }

    /// With the names that one of our own files records.
    fn named(mut self, names: WrittenNames) -> Self {
        self.may_be_regressor &= names.classes.is_empty();
        Self { classifier: names.onto(self.classifier), ..self }
    }

    /// Takes the box only if it has the right number of sides.
    fn boxed(mut self, bounds: Option<Cuboid>) -> Self {
        let ranges = bounds.filter(|bounds| bounds.inputs() == self.inputs.len()).map(|bounds| bounds.ranges());
        self.inputs.iter_mut().zip(ranges.unwrap_or_default()).for_each(|(input, range)| input.range = Some(range));
        self
    }

    /// The classifier that is True where the model's one output is at least a threshold.
    pub fn cut_at(mut self, threshold: f64) -> Result<Self, ModelError> {
        if !self.may_be_regressor {
            return Err(ModelError::Choice("only a model that gives one bare number takes a threshold"));
        }
        let mut layers = self.classifier.network.layers().to_vec();
        layers.last_mut().into_iter().for_each(|last| last.bias[0] -= threshold);
        self.classifier.network = Network::from_layers(layers)?;
        self.classifier.ties = Ties::Last;
        let amount = number_to(threshold, 12);
        self.classifier.schema.classes = vec![format!("under {amount}"), format!("at least {amount}")];
        Ok(Self { may_be_regressor: false, ..self })
    }

    /// Its box, if every input has a range.
    pub fn bounds(&self) -> Result<Option<Cuboid>, crate::base::geometry::BoundsError> {
        let corners: Option<_> = self.inputs.iter().map(|input| input.range.map(<(f64, f64)>::from)).collect();
        corners.map(|(min, max)| Cuboid::new(min, max)).transpose()
    }
}

/// Reads the one model among `files`. The others hold its external weights.
pub fn read(files: &[ModelFile], answers: &ModelAnswers) -> Result<ImportedModel, ModelError> {
    if files.iter().map(|file| file.bytes.len() as u64).sum::<u64>() > MAX_FILE_BYTES as u64 {
        return Err(ModelError::TooLarge);
    }
    let file = main_file(files)?;
    let format = ModelFormat::of(file)?;
    if format != ModelFormat::Safetensors && !answers.layers.is_empty() {
        return Err(ModelError::Choice("only a safetensors file needs the order of its layers"));
    }
    if format != ModelFormat::Onnx && answers.output.is_some() {
        return Err(ModelError::Choice("only an ONNX file has outputs to choose among"));
    }
    let model = match format {
        ModelFormat::Safetensors => state_dict::read(file.bytes, &answers.layers),
        ModelFormat::Onnx => onnx::read(file.bytes, files, answers),
        ModelFormat::Nnet => nnet::read(file.bytes),
        ModelFormat::Json => json::read(file.bytes),
    }?;
    answers.threshold.into_iter().try_fold(model, ImportedModel::cut_at)
}

fn main_file<'a>(files: &[ModelFile<'a>]) -> Result<ModelFile<'a>, ModelError> {
    if let [file] = files {
        return Ok(*file);
    }
    let weights: Vec<String> = files.iter().flat_map(|file| onnx::weight_files(file.bytes)).collect();
    let is_weights = |file: &ModelFile| file.name.ends_with(".data") || weights.iter().any(|name| name == file.name);
    match files.iter().filter(|file| !is_weights(file)).collect::<Vec<_>>()[..] {
        [file] => Ok(*file),
        _ => Err(ModelError::NotOneModel),
    }
}
