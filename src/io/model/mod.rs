//! Reads other tools' model files as networks, and narrows them to one question about two inputs.
//!
//! Formats are told apart by content. Nothing in a file is ever run. See docs/imports.md.

mod chain;
mod error;
mod format;
mod json;
mod layer_order;
mod margin;
pub mod names;
mod nnet;
pub mod onnx;
mod slice;
mod state_dict;
mod tensor;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

use crate::network::{Cuboid, MAX_WEIGHTS, Network};
pub use error::ModelError;
pub use format::ModelFormat;
pub use margin::ClassMargin;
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelInput {
    /// The file's name for it, or else "x0", "x1" and so on.
    pub name: String,
    pub range: Option<[f64; 2]>,
    /// The value on which the file centres it.
    pub centre: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImportedModel {
    pub format: ModelFormat,
    /// With all outputs, before any final sigmoid or softmax.
    pub network: Network,
    pub inputs: Vec<ModelInput>,
    /// One for each output, or two for a single output, which is positive for the second. Numbers if the file has none.
    pub classes: Vec<String>,
    /// Sentences to show: what the file does not record, and what was rewritten.
    pub assumptions: Vec<String>,
}

impl ImportedModel {
    fn new(format: ModelFormat, network: Network, assumptions: Vec<String>) -> Self {
        let inputs =
            (0..network.inputs()).map(|index| ModelInput { name: format!("x{index}"), range: None, centre: None });
        let classes = (0..network.outputs().max(2)).map(|index| index.to_string()).collect();
        Self { format, inputs: inputs.collect(), classes, network, assumptions }
    }

    /// Takes each list only if it has the right length.
    fn named(mut self, inputs: Vec<String>, classes: Vec<String>) -> Self {
        if inputs.len() == self.inputs.len() {
            self.inputs.iter_mut().zip(inputs).for_each(|(input, name)| input.name = name);
        }
        if classes.len() == self.classes.len() {
            self.classes = classes;
        }
        self
    }

    /// Takes the box only if it has the right number of sides.
    fn boxed(mut self, bounds: Option<Cuboid>) -> Self {
        let fitting = bounds.filter(|bounds| bounds.inputs() == self.inputs.len());
        let ranges = fitting.into_iter().flat_map(|bounds| bounds.min.into_iter().zip(bounds.max));
        self.inputs.iter_mut().zip(ranges).for_each(|(input, range)| input.range = Some(range.into()));
        self
    }

    pub fn input_names(&self) -> Vec<String> {
        self.inputs.iter().map(|input| input.name.clone()).collect()
    }

    /// The network with its box, if every input has a range.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn file(&self) -> Result<crate::network::NetworkFile, crate::base::geometry::BoundsError> {
        use crate::network::NetworkFile;
        let corners: Option<_> = self.inputs.iter().map(|input| input.range.map(<(f64, f64)>::from)).collect();
        let bounds = corners.map(|(min, max)| Cuboid::new(min, max)).transpose()?;
        Ok(NetworkFile { network: self.network.clone(), bounds })
    }
}

/// Reads the one model among `files`. The others hold its external weights.
pub fn read(files: &[ModelFile]) -> Result<ImportedModel, ModelError> {
    read_in_order(files, &[])
}

/// The same, with the names of a safetensors file's layers in the order in which they run, or none.
pub fn read_in_order(files: &[ModelFile], layers: &[String]) -> Result<ImportedModel, ModelError> {
    if files.iter().map(|file| file.bytes.len() as u64).sum::<u64>() > MAX_FILE_BYTES as u64 {
        return Err(ModelError::TooLarge);
    }
    let file = main_file(files)?;
    match ModelFormat::of(file)? {
        ModelFormat::Safetensors => state_dict::read(file.bytes, layers),
        _ if !layers.is_empty() => Err(ModelError::Choice("only a safetensors file needs the order of its layers")),
        ModelFormat::Onnx => onnx::read(file.bytes, files),
        ModelFormat::Nnet => nnet::read(file.bytes),
        ModelFormat::Json => json::read(file.bytes),
    }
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
