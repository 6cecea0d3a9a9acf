//! Trains one network for all of a table's classes, on standardised features.

use serde::{Deserialize, Serialize};

use super::kernel::{Kernel, SampleBlocks};
use super::{DIVERGED, OptimizerState, Recipe, narrowed};
use crate::base::job::pause;
use crate::base::progress::Progress;
use crate::base::random::{Random, Stream};
use crate::data::Sample;
use crate::network::{Activation, Network, NetworkPlan};

/// More rows than this are taken in batches.
const BATCH: usize = 256;
/// A little weight decay keeps the network from bending round single rows, which no short rule could follow.
const DECAY: f32 = 3e-4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum SoftmaxError {
    #[error("a feature is too large or too small for 64-bit numbers: rescale it")]
    Overflow,
    #[error("training diverged: try another seed")]
    Diverged,
}

pub struct SoftmaxTraining<'a> {
    /// With none, it is a logistic regression.
    pub hidden: &'a [usize],
    /// Two classes get one output.
    pub classes: usize,
    pub seed: u32,
    pub steps: u32,
}

impl SoftmaxTraining<'_> {
    /// The network takes the rows' own units. There must be a row.
    pub async fn run(&self, rows: &[(&[f64], usize)], progress: &Progress) -> Result<Network, SoftmaxError> {
        let scaling = FeatureScaling::of(rows).ok_or(SoftmaxError::Overflow)?;
        let inputs = scaling.0.len();
        let mut sample = Sample::new(inputs);
        rows.iter().for_each(|(row, class)| sample.push_class(&scaling.applied(row), *class));
        let output = (if self.classes == 2 { 1 } else { self.classes }, Activation::Linear);
        let layers = self.hidden.iter().map(|&width| (width, Activation::Relu)).chain([output]).collect();
        let plan = NetworkPlan { inputs, layers };
        let parameters = narrowed(&Recipe::QUICK.start.network(&plan, &sample, self.seed));
        let mut gradient = vec![0.0; parameters.len()];
        let mut state = OptimizerState::at_rest(parameters);
        let mut kernel = Kernel::new(&plan);
        let mut batch = SampleBlocks::default();
        let mut next = state.clone();
        let mut random = Random::new(self.seed, Stream::Batches, 0);
        for step in 0..self.steps {
            let picks: Vec<usize> = match rows.len() {
                count @ ..=BATCH => (0..count).collect(),
                count => (0..BATCH).map(|_| random.below(count)).collect(),
            };
            batch.fill(&sample, picks.into_iter());
            kernel.gradient(&state.parameters, &batch, &mut gradient);
            state.add_decay(&plan, [DECAY, 0.0], &mut gradient);
            // The rate falls to 0 over the last part, so that the end does not depend on one batch.
            let left = 1.0 - f64::from(step) / f64::from(self.steps);
            let rate = 2.0 * Recipe::QUICK.rate * (3.0 * left).min(1.0);
            state.adam(&gradient, rate, &mut next);
            std::mem::swap(&mut state, &mut next);
            progress.set(1.0 - left);
            pause().await;
        }
        if !state.parameters.iter().all(|parameter| parameter.abs() < DIVERGED) {
            return Err(SoftmaxError::Diverged);
        }
        let parameters: Vec<f64> = state.parameters.into_iter().map(f64::from).collect();
        let network = Network::from_parameters(&plan, &parameters).ok();
        network.and_then(|network| scaling.folded_into(&network)).ok_or(SoftmaxError::Overflow)
    }
}

/// For each feature, its mean and the factor that gives it deviation 1. That is 0 for a constant feature, which so
/// stays out of the circuit.
struct FeatureScaling(Vec<(f64, f64)>);

impl FeatureScaling {
    fn of(rows: &[(&[f64], usize)]) -> Option<Self> {
        let scaled = |input: usize| {
            let values = || rows.iter().map(|(row, _)| row[input]);
            let mean = values().sum::<f64>() / rows.len() as f64;
            let deviation =
                (values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / rows.len() as f64).sqrt();
            deviation.is_finite().then_some((mean, if deviation > 1e-10 * mean.abs() { 1.0 / deviation } else { 0.0 }))
        };
        (0..rows[0].0.len()).map(scaled).collect::<Option<_>>().map(Self)
    }

    fn applied(&self, row: &[f64]) -> Vec<f64> {
        row.iter().zip(&self.0).map(|(value, (mean, factor))| (value - mean) * factor).collect()
    }

    fn folded_into(&self, network: &Network) -> Option<Network> {
        let mut layers = network.layers().to_vec();
        let first = &mut layers[0];
        for ((neuron, input), weight) in first.weights.indexed_iter_mut() {
            let (mean, factor) = self.0[input];
            *weight *= factor;
            first.bias[neuron] -= *weight * mean;
        }
        Network::from_layers(layers).ok()
    }
}
