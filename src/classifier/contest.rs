//! One output from many: the margin by which a class beats its rivals.
//!
//! Against the rest it is the least of the margins over each, found in rounds by min(a, b) = a − relu(a − b). To carry
//! `a` through a ReLU layer, its positive and negative terms get a neuron each. Their inputs are ReLU outputs, so both
//! are always on, and the only new edges between regions are where two rivals tie.

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::{Classifier, Schema, Ties};
use crate::network::{Activation, Layer, Network, NetworkError};

/// How far below 0 a lost tie is put, as a share of its margin's largest term. It is far under what 32-bit models tell
/// apart, and well over the rounding of the rounds above.
const TIE_GAP: f64 = 1.0 / (1_u64 << 44) as f64;
/// A weight with no more significant bits than this was most likely set by hand.
const HAND_SET_BITS: u32 = 12;

/// One class against the others, as places among a classifier's classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest {
    /// The class that is True.
    pub class: usize,
    /// Its one rival, or `None` for all the rest.
    pub against: Option<usize>,
}

/// Why a contest cannot be held.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ContestError {
    /// A class is not the classifier's, or is its own rival.
    #[error("choose two different classes of the model")]
    Classes,
    /// The margin's network passes a limit.
    #[error(transparent)]
    Network(#[from] NetworkError),
}

/// A neuron's weights, then its bias.
type NeuronRow = Vec<f64>;

impl Contest {
    /// One class against all the rest.
    pub fn of(class: usize) -> Self {
        Self { class, against: None }
    }

    /// The side that a class is on: 1 for True, 0 for False, or `None` if it takes no part.
    pub fn side(self, class: usize) -> Option<usize> {
        (class == self.class || self.against.is_none_or(|rival| rival == class)).then_some((class == self.class).into())
    }
}

impl Classifier {
    /// The classifier of two classes that a contest makes. Its one output is ≥ 0 where the class wins.
    ///
    /// # Errors
    ///
    /// If the classes are not two different ones of this classifier.
    pub fn contest(&self, contest: Contest) -> Result<Self, ContestError> {
        let Contest { class, against } = contest;
        let classes = &self.schema.classes;
        if class >= classes.len() || against.is_some_and(|rival| rival >= classes.len() || rival == class) {
            return Err(ContestError::Classes);
        }
        let rivals: Vec<usize> = (0..classes.len()).filter(|&other| contest.side(other) == Some(0)).collect();
        let rest = if let [rival] = rivals[..] { classes[rival].clone() } else { format!("not {}", classes[class]) };
        let schema = Schema { classes: vec![rest, classes[class].clone()], ..self.schema.clone() };
        Ok(Self::new(schema, self.margin(class, &rivals)?))
    }

    /// A network that gives the same classes with the usual ties, which is how the engines read one.
    pub(crate) fn network_with_usual_ties(&self) -> Result<Network, NetworkError> {
        match self.network.outputs() {
            _ if self.ties == Ties::usual(&self.network) => Ok(self.network.clone()),
            1 => self.margin(1, &[0]),
            _ => {
                let mut layers = self.network.layers().to_vec();
                let last = layers.last_mut().expect("a network has a layer");
                let gap = tie_gap(last.weights.iter().chain(&last.bias));
                last.bias.iter_mut().enumerate().for_each(|(class, bias)| *bias += class as f64 * gap);
                Network::from_layers(layers)
            }
        }
    }

    fn margin(&self, class: usize, rivals: &[usize]) -> Result<Network, NetworkError> {
        let follows_relu = |layers: &[Layer]| layers.last().is_some_and(|last| last.activation == Activation::Relu);
        let mut layers = self.network.layers().to_vec();
        if rivals.len() > 1 && !follows_relu(self.network.hidden()) {
            layers = self.network.folded()?.layers().to_vec();
        }
        let last = layers.pop().expect("a network has a layer");
        let score = |class: usize| match class.checked_sub(self.network.classes() - last.width()) {
            Some(output) => [last.row(output), &[last.bias[output]]].concat(),
            None => vec![0.0; last.inputs() + 1],
        };
        let margin = |&rival: &usize| {
            let mut margin = difference(&score(class), &score(rival));
            if (rival < class) == (self.ties == Ties::First) && may_tie(&margin) {
                margin[last.inputs()] -= tie_gap(&margin);
            }
            margin
        };
        let mut margins: Vec<NeuronRow> = rivals.iter().map(margin).collect();
        while margins.len() > 1 {
            let neurons;
            (neurons, margins) = round(&margins, follows_relu(&layers));
            layers.push(layer(&neurons, Activation::Relu));
        }
        layers.push(layer(&margins, Activation::Linear));
        Network::from_layers(layers)
    }
}

/// Whether a margin may be 0 on a whole region. That takes a bias of 0, or terms that cancel, which trained weights do
/// not. Any other margin is left to the last bit as the model has it.
fn may_tie(margin: &[f64]) -> bool {
    let mut sizes: Vec<f64> = margin.iter().map(|term| term.abs()).filter(|&size| size > 0.0).collect();
    sizes.sort_by(f64::total_cmp);
    let is_short = |size: &f64| size.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - HAND_SET_BITS;
    margin.last() == Some(&0.0) || sizes.iter().any(is_short) || sizes.windows(2).any(|pair| pair[0] == pair[1])
}

/// A power of two, so that it adds few bits to a proof.
fn tie_gap<'a>(terms: impl IntoIterator<Item = &'a f64>) -> f64 {
    let largest = terms.into_iter().fold(0.0, |largest, term| term.abs().max(largest));
    libm::scalbn(TIE_GAP, libm::frexp(largest).1)
}

/// A ReLU layer's neurons, and the lesser of each pair of margins in terms of them.
fn round(margins: &[NeuronRow], follows_relu: bool) -> (Vec<NeuronRow>, Vec<NeuronRow>) {
    let width = margins.len() + margins.len().div_ceil(2);
    let mut neurons = Vec::new();
    let mut least = Vec::new();
    for pair in margins.chunks(2) {
        let mut row = vec![0.0; width + 1];
        row[neurons.len()..][..=pair.len()].copy_from_slice(&[1.0, -1.0, -1.0][..=pair.len()]);
        least.push(row);
        neurons.extend([1.0, -1.0].map(|sign| part(&pair[0], sign, follows_relu)));
        neurons.extend(pair.get(1).map(|second| difference(&pair[0], second)));
    }
    (neurons, least)
}

/// One of two neurons whose outputs differ by `row`.
fn part(row: &NeuronRow, sign: f64, follows_relu: bool) -> NeuronRow {
    if !follows_relu {
        return row.iter().map(|term| sign * term).collect();
    }
    let mut part: NeuronRow = row.iter().map(|term| (sign * term).max(0.0)).collect();
    // The same lift in both keeps them clear of 0, at the scale of the row.
    part[row.len() - 1] += row.iter().fold(0.0, |largest: f64, term| largest.max(term.abs()));
    part
}

fn difference(left: &NeuronRow, right: &NeuronRow) -> NeuronRow {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

fn layer(rows: &[NeuronRow], activation: Activation) -> Layer {
    let inputs = rows[0].len() - 1;
    let weights = Array2::from_shape_fn((rows.len(), inputs), |(neuron, input)| rows[neuron][input]);
    Layer { weights, bias: Array1::from_shape_fn(rows.len(), |neuron| rows[neuron][inputs]), activation }
}
