//! The network file: JSON with one row of weights per neuron. See docs/formats.md.

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::{Activation, Layer, Network, NetworkError};
use crate::geometry::{Bounds, BoundsError};

const FORMAT: &str = "sigma-zero-network";
const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("the file is empty")]
    Empty,
    #[error("not a network in JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the file's format is {0:?}, not \"{FORMAT}\"")]
    Format(String),
    #[error("the file has format version {0}, and this release reads up to {VERSION}: update Sigma Zero")]
    Version(u32),
    #[error("the domain's min and max need one number for each of the network's {0} inputs")]
    DomainSize(usize),
    #[error("layer {0}'s rows of weights differ in length")]
    Ragged(usize),
    #[error(transparent)]
    Bounds(#[from] BoundsError),
    #[error(transparent)]
    Network(#[from] NetworkError),
}

/// The part that is read first, since a later version may lay out the rest differently.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"layers\"")]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Body {
    layers: Vec<LayerEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    domain: Option<DomainEntry>,
}

// A misspelt "activation" would silently give another network.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LayerEntry {
    weights: Vec<Vec<f64>>,
    bias: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    activation: Option<Activation>,
}

#[derive(Serialize, Deserialize)]
struct DomainEntry {
    min: Vec<f64>,
    max: Vec<f64>,
}

/// A network with the box that its file gives, if it has two inputs and a box.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkFile {
    pub network: Network,
    pub bounds: Option<Bounds>,
}

impl NetworkFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        // PowerShell writes redirected output as UTF-16, with a byte order mark.
        let text = &encoding_rs::UTF_8.decode(bytes).0;
        if text.trim().is_empty() {
            return Err(FileError::Empty);
        }
        match serde_json::from_str(text)? {
            Header { format: Some(format), .. } if format != FORMAT => return Err(FileError::Format(format)),
            Header { version: Some(version), .. } if version > VERSION => return Err(FileError::Version(version)),
            _ => {}
        }
        let body: Body = serde_json::from_str(text)?;
        let count = body.layers.len();
        let layers = (1..).zip(body.layers).map(|(number, entry)| entry.into_layer(number, number == count));
        let network = Network::new(layers.collect::<Result<_, _>>()?)?;
        let bounds = match body.domain.as_ref().map(|domain| (&domain.min[..], &domain.max[..])) {
            Some((min, max)) if min.len() != network.inputs() || max.len() != network.inputs() => {
                return Err(FileError::DomainSize(network.inputs()));
            }
            Some((&[left, bottom], &[right, top])) => Some(Bounds::new([left, bottom], [right, top])?),
            _ => None,
        };
        Ok(Self { network, bounds })
    }
}

impl Serialize for NetworkFile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written {
            format: &'static str,
            version: u32,
            #[serde(flatten)]
            body: Body,
        }
        let hidden = self.network.hidden().len();
        let layers = self.network.layers().iter().enumerate().map(|(index, layer)| LayerEntry {
            weights: (0..layer.width()).map(|neuron| layer.row(neuron).to_vec()).collect(),
            bias: layer.bias.to_vec(),
            activation: (index < hidden && layer.activation == Activation::Linear).then_some(Activation::Linear),
        });
        let domain = self.bounds.map(|bounds| DomainEntry { min: bounds.min.to_vec(), max: bounds.max.to_vec() });
        Written { format: FORMAT, version: VERSION, body: Body { layers: layers.collect(), domain } }
            .serialize(serializer)
    }
}

impl LayerEntry {
    fn into_layer(self, number: usize, is_last: bool) -> Result<Layer, FileError> {
        let inputs = self.weights.first().map_or(0, Vec::len);
        if self.weights.iter().any(|row| row.len() != inputs) {
            return Err(FileError::Ragged(number));
        }
        Ok(Layer {
            weights: Array2::from_shape_fn((self.weights.len(), inputs), |(row, column)| self.weights[row][column]),
            bias: Array1::from(self.bias),
            activation: self.activation.unwrap_or(if is_last { Activation::Linear } else { Activation::Relu }),
        })
    }
}
