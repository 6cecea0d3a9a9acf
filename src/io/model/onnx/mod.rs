//! ONNX. The graph is run on symbols, with true shapes, so that each tensor is an affine function of the last ReLU layer.

mod activations;
pub(super) mod affine;
mod array;
pub(super) mod columns;
mod constants;
mod einsum;
mod endings;
mod folding;
mod imputing;
mod inputs;
mod layout;
mod linear;
mod outputs;
mod pipeline;
pub mod proto;
mod refusals;
pub(super) mod step;
mod value;
mod walk;

use prost::Message;
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};

use super::{ImportedModel, ModelAnswers, ModelError, ModelFile, ModelQuestion};
use crate::io::names::WrittenNames;
use crate::network::Cuboid;
use proto::{GraphProto, ModelProto, StringStringEntryProto};

const MAX_PARTS: usize = 100_000;

pub(super) fn read(bytes: &[u8], files: &[ModelFile], answers: &ModelAnswers) -> Result<ImportedModel, ModelError> {
    let (mut graph, file) = decode(bytes)?;
    if let Some(wanted) = &answers.output {
        let names: Vec<String> = graph.output.iter().map(|output| output.name.clone()).collect();
        let place = crate::base::names::find(&names, wanted).ok_or(ModelQuestion::Output(names))?;
        graph.output = vec![graph.output.swap_remove(place)];
    }
    let mut missing = constants::locations(&graph);
    if let Some(name) = missing.iter().find(|name| !is_file_name(name)) {
        return Err(ModelError::WeightsElsewhere(name.clone()));
    }
    missing.retain(|name| files.iter().all(|file| file.name != name));
    if !missing.is_empty() {
        return Err(ModelError::MissingWeights(missing));
    }
    let standard = file.opset_import.iter().find(|set| matches!(set.domain.as_str(), "" | "ai.onnx"));
    let model = walk::read(&graph, standard.map_or(i64::MAX, |set| set.version), files)?;
    match (is_regressor(&graph, &file), model.classifier.network.outputs()) {
        (true, 1) if model.may_be_regressor && answers.threshold.is_none() => Err(ModelQuestion::Threshold.into()),
        (true, 2..) => Err(ModelError::Ending("it predicts several amounts, and not a class".to_owned())),
        _ => Ok(described(model, &file.metadata_props)),
    }
}

/// skl2onnx calls the output of every regressor "variable".
fn is_regressor(graph: &GraphProto, file: &ModelProto) -> bool {
    let is_last = |node: &proto::NodeProto| graph.output.iter().any(|output| node.output.contains(&output.name));
    file.producer_name == "skl2onnx" && graph.output.iter().all(|output| output.name == "variable")
        || graph.node.iter().any(|node| node.op_type == "LinearRegressor" && is_last(node))
}

/// With the names and the box that our own export records.
fn described(model: ImportedModel, metadata: &[StringStringEntryProto]) -> ImportedModel {
    let entry = |key: &str| metadata.iter().find(|entry| entry.key == key).map_or("", |entry| &entry.value);
    let field = |entry: &StringStringEntryProto| Some((entry.key.clone(), serde_json::from_str(&entry.value).ok()?));
    let names: WrittenNames =
        serde_json::from_value(metadata.iter().filter_map(field).collect::<serde_json::Map<_, _>>().into())
            .unwrap_or_default();
    let bounds = serde_json::from_str(entry("domain")).ok().and_then(|Cuboid { min, max }| Cuboid::new(min, max).ok());
    model.named(names).boxed(bounds)
}

/// The files in which this model keeps weights, if it is ONNX.
pub fn weight_files(bytes: &[u8]) -> Vec<String> {
    decode(bytes).map(|(graph, _)| constants::locations(&graph)).unwrap_or_default()
}

fn is_file_name(location: &str) -> bool {
    !matches!(location, "" | "." | "..") && !location.contains(['/', '\\', ':', '\0'])
}

fn damaged(cause: impl Into<String>) -> ModelError {
    ModelError::Damaged { format: "ONNX", cause: cause.into() }
}

fn decode(bytes: &[u8]) -> Result<(GraphProto, ModelProto), ModelError> {
    let mut parts = 0;
    count_parts(bytes, &mut Vec::new(), &mut parts);
    if parts > MAX_PARTS {
        return Err(ModelError::Limit("100,000 nodes, names and attributes"));
    }
    let mut model = ModelProto::decode(bytes).map_err(|_| damaged("it cannot be decoded"))?;
    Ok((model.graph.take().ok_or_else(|| damaged("it has no graph"))?, model))
}

/// Counts messages and strings before they are decoded, as two bytes of a file can take hundreds in memory.
/// `path` holds the tags that lead to `bytes`. Damage ends the count, and is left for the decoder to report.
fn count_parts(mut bytes: &[u8], path: &mut Vec<u32>, parts: &mut usize) -> Option<()> {
    while !bytes.is_empty() && *parts <= MAX_PARTS {
        let (tag, wire_type) = decode_key(&mut bytes).ok()?;
        if wire_type != WireType::LengthDelimited {
            skip_field(wire_type, tag, &mut bytes, DecodeContext::default()).ok()?;
            continue;
        }
        let length = usize::try_from(decode_varint(&mut bytes).ok()?).ok()?;
        let field = bytes.split_off(..length)?;
        *parts += 1;
        path.push(tag);
        // The graph; its nodes, tensors and values; a node's attributes and their tensors; a value's shape.
        if let [7]
        | [7, 1 | 5 | 11 | 12]
        | [7, 1, 5]
        | [7, 1, 5, 5]
        | [7, 11 | 12, 2]
        | [7, 11 | 12, 2, 1]
        | [7, 11 | 12, 2, 1, 2] = path[..]
        {
            count_parts(field, path, parts);
        }
        path.pop();
    }
    Some(())
}
