//! How a network is trained, and how its weights start.

use serde::{Deserialize, Serialize};

use crate::base::random::{Random, Stream};
use crate::data::Sample;
use crate::network::{Network, NetworkPlan};

/// The scaled start's variance, times the number of inputs. He's value of 2 fits as well, with far more boundary
/// pieces.
const VARIANCE: f64 = 0.4;
/// How many deviations above 0 a neuron's mean pre-activation starts.
const LIFT: f64 = 0.75;

/// How far a first neuron of one input rises across the data. The kink of a flatter one drifts off as it trains.
const RAMP_RISE: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Optimizer {
    /// Adam, with β = 0.9 and 0.999 and ε = 1e-8
    Adam,
    /// Plain gradient descent
    Descent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum WeightInit {
    /// Weights scaled to each layer's inputs, with no neuron dead on the data
    Scaled,
    /// The paper's: weights of deviation 0.05, and zero biases
    Small,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RecipeError {
    #[error("the learning rate must be above 0 and at most 1,000")]
    Rate,
    #[error("a batch needs at least one point")]
    Batch,
    #[error("weight decay must be 0 to 1")]
    Decay,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub optimizer: Optimizer,
    pub rate: f64,
    /// Points in each step, or all of them.
    pub batch: Option<u32>,
    pub start: WeightInit,
    /// λ₂ and λ₁. The loss gains λ₂·w²/2 + λ₁·|w| for each weight, but not for a bias.
    #[serde(default, skip_serializing_if = "is_off")]
    pub decay: [f64; 2],
}

fn is_off(decay: &[f64; 2]) -> bool {
    *decay == [0.0; 2]
}

impl Recipe {
    pub const QUICK: Self =
        Self { optimizer: Optimizer::Adam, rate: 0.005, batch: None, start: WeightInit::Scaled, decay: [0.0; 2] };
    pub const PAPER: Self = Self { rate: 0.0005, start: WeightInit::Small, ..Self::QUICK };

    pub fn check(&self) -> Result<(), RecipeError> {
        if !(self.rate > 0.0 && self.rate <= 1000.0) {
            Err(RecipeError::Rate)
        } else if self.batch == Some(0) {
            Err(RecipeError::Batch)
        } else if !self.decay.iter().all(|strength| (0.0..=1.0).contains(strength)) {
            Err(RecipeError::Decay)
        } else {
            Ok(())
        }
    }
}

impl WeightInit {
    /// The untrained network of a seed. Its numbers are exact in f32.
    pub fn network(self, plan: &NetworkPlan, sample: &Sample, seed: u32) -> Network {
        let mut random = Random::new(seed, Stream::Weights, 0);
        let mut parameters = Vec::new();
        let mut inputs = plan.inputs;
        let mut values: Vec<Vec<f64>> = spread(sample).map(<[f64]>::to_vec).collect();
        for &(width, _) in &plan.layers {
            let rows: Vec<Vec<f64>> = (0..width)
                .map(|_| {
                    let weights: Vec<f64> = (0..inputs).map(|_| random.truncated_normal()).collect();
                    match self {
                        Self::Small => weights.iter().map(|weight| 0.05 * weight).chain([0.0]).collect(),
                        Self::Scaled => scaled_row(weights, &values),
                    }
                })
                .collect();
            for point in &mut values {
                *point = rows.iter().map(|row| (dot(row, point) + row[inputs]).max(0.0)).collect();
            }
            parameters.extend(rows.iter().flatten().map(|&value| f64::from(value as f32)));
            inputs = width;
        }
        Network::from_parameters(plan, &parameters).expect("the parameters were made for this plan")
    }

    /// The same, as the Lab starts it. With one input every first neuron would bend at the same place, from which few
    /// find their way out, so their kinks are spread over the data.
    pub fn lab_network(self, plan: &NetworkPlan, sample: &Sample, seed: u32) -> Network {
        let network = self.network(plan, sample, seed);
        if plan.inputs != 1 || self != Self::Scaled || sample.is_empty() {
            return network;
        }
        let widen = |[low, high]: [f64; 2], (input, _): (&[f64], bool)| [low.min(input[0]), high.max(input[0])];
        let [low, high] = sample.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen);
        let (mut parameters, width) = (network.parameters(), plan.layers[0].0);
        for (neuron, row) in parameters.chunks_mut(2).take(width).enumerate() {
            let kink = low + (high - low) * (neuron + 1) as f64 / (width + 1) as f64;
            let slope = (RAMP_RISE / (high - low).max(1.0)).copysign(row[0]);
            row.copy_from_slice(&[slope, -slope * kink].map(|value| f64::from(value as f32)));
        }
        Network::from_parameters(plan, &parameters).unwrap_or(network)
    }
}

/// Up to 256 points from all over a sample.
fn spread(sample: &Sample) -> impl Iterator<Item = &[f64]> {
    sample.iter().step_by(sample.len().div_ceil(256).max(1)).map(|(input, _)| input)
}

fn dot(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

/// A neuron's weights and bias. Layers as narrow as the paper's die easily, so the bias puts the neuron's line
/// through the data.
fn scaled_row(weights: Vec<f64>, values: &[Vec<f64>]) -> Vec<f64> {
    let gain = (VARIANCE / weights.len() as f64).sqrt();
    let weights: Vec<f64> = weights.iter().map(|weight| gain * weight).collect();
    let count = values.len().max(1) as f64;
    let mean = values.iter().map(|point| dot(&weights, point)).sum::<f64>() / count;
    let squares = values.iter().map(|point| dot(&weights, point) - mean).map(|gap| gap * gap);
    let deviation = (squares.sum::<f64>() / count).sqrt();
    weights.into_iter().chain([LIFT * deviation - mean]).collect()
}
