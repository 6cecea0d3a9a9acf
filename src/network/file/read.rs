//! Reading a network file.

use ndarray::{Array1, Array2};
use serde::Deserialize;

use super::{FORMAT, LayerEntry, NetworkBody, NetworkFile, VERSION};
use crate::base::geometry::BoundsError;
use crate::network::{Activation, Cuboid, Layer, MAX_WEIGHTS, Network, NetworkError};

#[derive(Debug, thiserror::Error)]
pub enum NetworkFileError {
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
    #[error("the network is beyond the limit of 25 million weights")]
    TooManyWeights,
    #[error(transparent)]
    Bounds(#[from] BoundsError),
    #[error(transparent)]
    Network(#[from] NetworkError),
}

/// The part that is read first, since a later version may lay out the rest differently.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"layers\"")]
struct NetworkFileHeader {
    format: Option<String>,
    version: Option<u32>,
}

impl NetworkFile {
    #[cfg(test)]
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, NetworkFileError> {
        Self::from_text(&encoding_rs::UTF_8.decode(bytes).0)
    }

    /// It takes text, which leaves the tables of other encodings out of the page.
    pub(crate) fn from_text(text: &str) -> Result<Self, NetworkFileError> {
        if text.trim().is_empty() {
            return Err(NetworkFileError::Empty);
        }
        match serde_json::from_str(text)? {
            NetworkFileHeader { format: Some(format), .. } if format != FORMAT => {
                return Err(NetworkFileError::Format(format));
            }
            NetworkFileHeader { version: Some(version), .. } if version > VERSION => {
                return Err(NetworkFileError::Version(version));
            }
            _ => {}
        }
        let body: NetworkBody = serde_json::from_str(text)?;
        if body.layers.iter().flat_map(|layer| &layer.weights).map(Vec::len).sum::<usize>() > MAX_WEIGHTS {
            return Err(NetworkFileError::TooManyWeights);
        }
        let count = body.layers.len();
        let layers = (1..).zip(body.layers).map(|(number, entry)| entry.into_layer(number, number == count));
        let network = Network::from_layers(layers.collect::<Result<_, _>>()?)?;
        let bounds = match body.domain {
            Some(Cuboid { min, max }) if min.len() != network.inputs() || max.len() != network.inputs() => {
                return Err(NetworkFileError::DomainSize(network.inputs()));
            }
            Some(Cuboid { min, max }) => Some(Cuboid::new(min, max)?),
            None => None,
        };
        Ok(Self { network, bounds })
    }
}

impl LayerEntry {
    fn into_layer(self, number: usize, is_last: bool) -> Result<Layer, NetworkFileError> {
        let inputs = self.weights.first().map_or(0, Vec::len);
        if self.weights.iter().any(|row| row.len() != inputs) {
            return Err(NetworkFileError::Ragged(number));
        }
        Ok(Layer {
            weights: Array2::from_shape_fn((self.weights.len(), inputs), |(row, column)| self.weights[row][column]),
            bias: Array1::from(self.bias),
            activation: self.activation.unwrap_or(if is_last { Activation::Linear } else { Activation::Relu }),
        })
    }
}
