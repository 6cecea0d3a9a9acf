//! Safetensors: named tensors with no structure. The layers' order is inferred from their names and shapes.

use std::collections::BTreeMap;

use ndarray::Array2;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::chain::LayerChain;
use super::layer_order::{LayerEnds, name_key, order_of};
use super::tensor::{NumberFormat, Tensor};
use super::{ImportedModel, ModelError, ModelFormat};
use crate::base::names::{listed, quoted};

const MAX_HEADER_BYTES: u64 = 1_000_000;
const MAX_MODULES: usize = 512;
/// PyTorch's default.
const EPSILON: f64 = 1e-5;

/// The tensors whose names differ in their last part only.
struct TensorGroup<'a> {
    name: &'a str,
    parts: BTreeMap<&'a str, Tensor>,
}

struct DenseLayer<'a> {
    name: &'a str,
    rows: Array2<f64>,
    bias: Option<Tensor>,
    is_kernel: bool,
}

/// `order` names the layers, or is empty.
pub fn read(bytes: &[u8], order: &[String]) -> Result<ImportedModel, ModelError> {
    let header = bytes.first_chunk().map_or(0, |length| u64::from_le_bytes(*length));
    if (MAX_HEADER_BYTES..bytes.len() as u64).contains(&header) {
        return Err(ModelError::Limit("1 MB of tensor names"));
    }
    let file = SafeTensors::deserialize(bytes)
        .map_err(|error| ModelError::Damaged { format: "safetensors", cause: quoted(&error.to_string()) })?;
    let (norms, others): (Vec<_>, Vec<_>) =
        modules(&file)?.into_iter().partition(|module| module.parts.contains_key("running_mean"));
    let layers = in_order(others.into_iter().map(dense).collect::<Result<_, _>>()?, order)?;
    let places: Vec<_> =
        (0..norms.len()).map(|index| place_of_norm(index, &norms, &layers)).collect::<Result<_, _>>()?;

    let mut chain = LayerChain::new(layers[0].rows.ncols())?;
    if layers.len() > 1 {
        chain.assume("Safetensors does not record activations. ReLU is assumed after every layer but the last.");
        chain.assume(&format!("The layers are taken to run in the order {}.", listed(layers.iter().map(|l| l.name))));
    }
    let normalise_at = |chain: &mut LayerChain, here: NormPosition| {
        norms.iter().zip(&places).filter(|(_, place)| **place == here).try_for_each(|(norm, _)| normalise(chain, norm))
    };
    for (index, layer) in layers.iter().enumerate() {
        normalise_at(&mut chain, NormPosition::Before(index))?;
        chain.dense(&layer.rows)?;
        layer.bias.iter().try_for_each(|bias| chain.add(&bias.values))?;
        normalise_at(&mut chain, NormPosition::After(index))?;
        if index + 1 < layers.len() {
            chain.relu()?;
        }
    }
    for (norm, place) in norms.iter().zip(places) {
        let (side, layer) = match place {
            NormPosition::Before(layer) => ("before", layer),
            NormPosition::After(layer) => ("after", layer),
        };
        let norm = quoted(norm.name);
        let layer = quoted(layers[layer].name);
        chain.assume(&format!("Batch normalisation {norm} is taken to come right {side} {layer}, with ε = 0.00001."));
    }
    chain.finish(ModelFormat::Safetensors)
}

/// In the order of their names.
fn modules<'a>(file: &'a SafeTensors) -> Result<Vec<TensorGroup<'a>>, ModelError> {
    let mut tensors: Vec<_> = file.iter().filter(|(name, _)| !name.ends_with("num_batches_tracked")).collect();
    tensors.sort_by_key(|(name, _)| *name);
    let mut modules: BTreeMap<_, TensorGroup> = BTreeMap::new();
    for (full_name, view) in tensors {
        let (name, part) = full_name.rsplit_once(['.', '/']).unwrap_or(("", full_name));
        let module = modules.entry((name_key(name), name)).or_insert(TensorGroup { name, parts: BTreeMap::new() });
        module.parts.insert(part, tensor(full_name, &view)?);
    }
    if modules.len() > MAX_MODULES {
        return Err(ModelError::Limit("256 layers"));
    }
    Ok(modules.into_values().collect())
}

fn tensor(name: &str, view: &TensorView) -> Result<Tensor, ModelError> {
    let number = match view.dtype() {
        _ if view.shape().len() > 2 => return Err(ModelError::Unsupported(format!("a convolution, {}", quoted(name)))),
        Dtype::F16 => NumberFormat::F16,
        Dtype::BF16 => NumberFormat::Bf16,
        Dtype::F32 => NumberFormat::F32,
        Dtype::F64 => NumberFormat::F64,
        _ => return Err(ModelError::NumberType(name.to_owned())),
    };
    Tensor::new(name, view.shape().to_vec(), number.widen(view.data()))
}

fn dense(TensorGroup { name, mut parts }: TensorGroup) -> Result<DenseLayer, ModelError> {
    let bias = parts.remove("bias");
    match parts.pop_first() {
        // Keras and Flax store a "kernel", with one column per neuron.
        Some((part @ ("weight" | "kernel"), weights)) if parts.is_empty() && weights.is_matrix() => {
            Ok(DenseLayer { name, rows: weights.into_rows(part == "kernel")?, bias, is_kernel: part == "kernel" })
        }
        other => Err(ModelError::Unrecorded(format!(
            "tensor {} is not part of a fully connected layer or a batch normalisation",
            quoted([name, other.map_or("bias", |(part, _)| part)].join(".").trim_start_matches('.'))
        ))),
    }
}

fn in_order<'a>(layers: Vec<DenseLayer<'a>>, given: &[String]) -> Result<Vec<DenseLayer<'a>>, ModelError> {
    if layers.is_empty() {
        return Err(ModelError::unsupported("no fully connected layer"));
    }
    let ends = |layer: &DenseLayer<'a>| {
        let (outputs, inputs) = layer.rows.dim();
        LayerEnds { name: layer.name, inputs, outputs, is_from_keras: layer.is_kernel }
    };
    let order = order_of(&layers.iter().map(ends).collect::<Vec<_>>(), given)?;
    let mut layers: Vec<_> = layers.into_iter().map(Some).collect();
    Ok(order.into_iter().filter_map(|index| layers[index].take()).collect())
}

/// Next to a layer, with no activation between.
#[derive(Clone, Copy, PartialEq)]
enum NormPosition {
    Before(usize),
    After(usize),
}

fn place_of_norm(index: usize, norms: &[TensorGroup], layers: &[DenseLayer]) -> Result<NormPosition, ModelError> {
    /// The name of a Sequential, and a place in it.
    fn numbered(name: &str) -> Option<(&str, u64)> {
        let (parent, place) = name.rsplit_once('.').unwrap_or(("", name));
        Some((parent, place.parse::<u32>().ok()?.into()))
    }
    let norm_number = numbered(norms[index].name);
    let sibling = |is_wanted: fn(u64, u64) -> bool| {
        let (parent, norm_number) = norm_number?;
        layers
            .iter()
            .position(|layer| numbered(layer.name).is_some_and(|(p, at)| p == parent && is_wanted(at, norm_number)))
    };
    sibling(|layer, norm| layer + 1 == norm)
        .map(NormPosition::After)
        .or_else(|| sibling(|layer, norm| layer > norm).map(NormPosition::Before))
        .or_else(|| (norms.len() + 1 == layers.len()).then_some(NormPosition::After(index)))
        .ok_or_else(|| {
            ModelError::Unrecorded(format!("the place of batch normalisation {} is unclear", quoted(norms[index].name)))
        })
}

fn normalise(chain: &mut LayerChain, norm: &TensorGroup) -> Result<(), ModelError> {
    let part = |name| norm.parts.get(name).map(|tensor| &tensor.values[..]);
    chain.normalise(part("running_mean").unwrap_or_default(), part("running_var").unwrap_or_default(), EPSILON)?;
    chain.multiply(part("weight").unwrap_or(&[1.0]))?;
    chain.add(part("bias").unwrap_or(&[0.0]))
}
