//! Training on the cross-entropy, in f32. A run depends on its seed alone: not on the platform, and not on where it
//! was paused.

mod kernel;
mod preset;
mod recipe;
mod run;
mod softmax;
mod sparse;
mod tree;

use serde::{Deserialize, Serialize};

use crate::base::random::{Random, Stream};
use crate::data::Sample;
use crate::network::{Network, NetworkPlan};
use kernel::{Kernel, SampleBlocks};

pub use preset::RecipePreset;
pub use recipe::{Optimizer, Recipe, RecipeError, WeightInit};
pub use run::train_to;
pub use softmax::{SoftmaxError, SoftmaxTraining};
pub use sparse::{SparseCheckpoint, SparseInput, SparseSample, SparseTrainer};
pub use tree::{DecisionTree, TreeRows};

/// A loss or a weight beyond this is taken as divergence.
const DIVERGED: f32 = 1e6;
/// Adam's averages are set to 0 below this, before they decay into slow subnormal numbers.
const NEGLIGIBLE: f32 = 1e-30;
/// A decayed weight is set to 0 below this, so that products of many stay clear of subnormal numbers too.
const VANISHED: f32 = 1e-12;

/// Why training cannot go on. The trainer still holds its last good weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum TrainingHalt {
    #[error("training diverged, so the last good weights were kept: lower the learning rate")]
    Diverged,
    #[error(
        "training stalled: the neurons that lead to the output are off at every point, so no gradient reaches the \
         weights. Try a new seed or a lower learning rate"
    )]
    Dead,
    #[error("there are no training points: add some, or choose a data set")]
    NoPoints,
}

/// Adam's running averages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Momentum {
    #[serde(with = "crate::base::bulk")]
    pub mean: Vec<f32>,
    #[serde(with = "crate::base::bulk")]
    pub square: Vec<f32>,
    /// β₁ and β₂ to the power of the steps taken.
    pub decay: [f64; 2],
}

/// All that a run needs to go on exactly as if it had never stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub step: u32,
    pub network: Network,
    /// Without it, Adam starts afresh.
    pub momentum: Option<Momentum>,
}

impl Checkpoint {
    pub fn fresh(step: u32, network: Network) -> Self {
        Self { step, network, momentum: None }
    }

    /// Whether one read from outside can be trained on.
    pub fn is_whole(&self) -> bool {
        let count = self.network.parameter_count();
        self.step < u32::MAX / 2
            && self
                .momentum
                .as_ref()
                .is_none_or(|momentum| momentum.mean.len() == count && momentum.square.len() == count)
    }
}

/// The mean cross-entropy and the share of right labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub loss: f64,
    pub accuracy: f64,
}

impl Score {
    /// Computed in f32, as in training. An empty sample scores 0 on both.
    pub fn of(network: &Network, sample: &Sample) -> Self {
        let mut loss = 0.0;
        let mut right = 0.0;
        Kernel::new(&network.plan()).scores(&narrowed(network), &SampleBlocks::of(sample), &mut |scores, class| {
            loss += cross_entropy(scores, class);
            right += f64::from(winner(scores) == class);
        });
        let count = sample.len().max(1) as f64;
        Self { loss: loss / count, accuracy: right / count }
    }
}

/// The class with the first highest score. A single score is True from 0 up.
fn winner(scores: &[f32]) -> usize {
    match scores {
        &[score] => usize::from(score >= 0.0),
        _ => (0..scores.len()).fold(0, |best, class| if scores[class] > scores[best] { class } else { best }),
    }
}

fn cross_entropy(scores: &[f32], class: usize) -> f64 {
    if let &[score] = scores {
        let margin = f64::from(if class == 1 { score } else { -score });
        return (-margin).max(0.0) + libm::log1p(libm::exp(-margin.abs()));
    }
    let lag = |score: f32| f64::from(scores[winner(scores)] - score);
    lag(scores[class]) + libm::log(scores.iter().map(|&score| libm::exp(-lag(score))).sum())
}

/// The label at each point of a sample, in f32.
pub fn labels(network: &Network, sample: &Sample) -> Vec<bool> {
    let mut labels = Vec::new();
    Kernel::new(&network.plan())
        .outputs(&narrowed(network), &SampleBlocks::of(sample), |output, _| labels.push(output >= 0.0));
    labels
}

/// Each neuron's pre-activation at each point of a sample, in f32.
pub fn pre_activations(network: &Network, sample: &Sample) -> Vec<Vec<f32>> {
    Kernel::new(&network.plan()).pre_activations(&narrowed(network), &SampleBlocks::of(sample))
}

fn narrowed(network: &Network) -> Vec<f32> {
    network.parameters().into_iter().map(|value| value as f32).collect()
}

#[derive(Clone)]
struct OptimizerState {
    parameters: Vec<f32>,
    momentum: Momentum,
}

impl OptimizerState {
    fn at_rest(parameters: Vec<f32>) -> Self {
        let zeros = vec![0.0; parameters.len()];
        Self { parameters, momentum: Momentum { mean: zeros.clone(), square: zeros, decay: [1.0; 2] } }
    }

    /// Adds the slopes of weight decay, of strengths λ₂ and λ₁, to a gradient.
    fn add_decay(&mut self, plan: &NetworkPlan, [l2, l1]: [f32; 2], gradient: &mut [f32]) {
        let mut inputs = plan.inputs;
        let mut pairs = gradient.iter_mut().zip(&mut self.parameters);
        for &(width, _) in &plan.layers {
            for _ in 0..width {
                for (place, (slope, weight)) in pairs.by_ref().take(inputs + 1).enumerate() {
                    if weight.abs() < VANISHED {
                        *weight = 0.0;
                    } else if place < inputs {
                        *slope += l2 * *weight + l1.copysign(*weight);
                    }
                }
            }
            inputs = width;
        }
    }

    /// Writes one step of Adam from here to `new`.
    fn adam(&self, gradient: &[f32], rate: f64, new: &mut Self) {
        let old = self;
        let decay = [old.momentum.decay[0] * 0.9, old.momentum.decay[1] * 0.999];
        new.momentum.decay = decay.map(|power| if power < 1e-30 { 0.0 } else { power });
        let rate = (rate * (1.0 - decay[1]).sqrt() / (1.0 - decay[0])) as f32;
        let flushed = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };

        let count = gradient.len();
        let parameters = &old.parameters[..count];
        let means = &old.momentum.mean[..count];
        let squares = &old.momentum.square[..count];
        let new_parameters = &mut new.parameters[..count];
        let new_means = &mut new.momentum.mean[..count];
        let new_squares = &mut new.momentum.square[..count];
        for (index, &slope) in gradient.iter().enumerate() {
            let mean = flushed(0.9 * means[index] + 0.1 * slope);
            let square = flushed(0.999 * squares[index] + 0.001 * (slope * slope));
            new_parameters[index] = parameters[index] - rate * mean / (square.sqrt() + 1e-8);
            (new_means[index], new_squares[index]) = (mean, square);
        }
    }
}

pub struct Trainer<'a> {
    sample: &'a Sample,
    recipe: Recipe,
    seed: u32,
    plan: NetworkPlan,
    kernel: Kernel,
    batch: SampleBlocks,
    /// The epoch whose shuffle `order` holds.
    epoch: Option<u32>,
    order: Vec<usize>,
    step: u32,
    current: OptimizerState,
    /// Where the next step is tried, so that a bad one can be dropped.
    trial: OptimizerState,
    /// At `current`, for the next step.
    gradient: Vec<f32>,
    halt: Option<TrainingHalt>,
}

impl<'a> Trainer<'a> {
    pub fn new(from: &Checkpoint, sample: &'a Sample, recipe: Recipe, seed: u32) -> Self {
        let plan = from.network.plan();
        let mut current = OptimizerState::at_rest(narrowed(&from.network));
        if let (Some(momentum), Optimizer::Adam) = (&from.momentum, recipe.optimizer) {
            current.momentum = momentum.clone();
        }
        let mut trainer = Self {
            sample,
            recipe,
            seed,
            kernel: Kernel::new(&plan),
            plan,
            batch: SampleBlocks::of(sample),
            epoch: None,
            order: Vec::new(),
            step: from.step,
            trial: current.clone(),
            gradient: vec![0.0; current.parameters.len()],
            current,
            halt: None,
        };
        trainer.halt =
            if sample.is_empty() { Some(TrainingHalt::NoPoints) } else { trainer.assess_trial(from.step).err() };
        trainer
    }

    pub fn steps_taken(&self) -> u32 {
        self.step
    }

    /// The weights after the last good step. Call it only once a step has been taken: before that, the caller's
    /// checkpoint may hold numbers that f32 cannot.
    pub fn checkpoint(&self) -> Checkpoint {
        let parameters: Vec<f64> = self.current.parameters.iter().map(|&value| value.into()).collect();
        Checkpoint {
            step: self.step,
            network: Network::from_parameters(&self.plan, &parameters).expect("good weights are finite"),
            momentum: (self.recipe.optimizer == Optimizer::Adam).then(|| self.current.momentum.clone()),
        }
    }

    pub fn step(&mut self) -> Result<(), TrainingHalt> {
        if self.halt.is_none() {
            self.halt = self.try_step().err();
        }
        self.halt.map_or(Ok(()), Err)
    }

    fn try_step(&mut self) -> Result<(), TrainingHalt> {
        if self.is_dead() {
            return Err(TrainingHalt::Dead);
        }
        if self.recipe.decay != [0.0; 2] {
            self.current.add_decay(&self.plan, self.recipe.decay.map(|strength| strength as f32), &mut self.gradient);
        }
        match self.recipe.optimizer {
            Optimizer::Adam => self.current.adam(&self.gradient, self.recipe.rate, &mut self.trial),
            Optimizer::Descent => self.descend(),
        }
        let step = self.step.saturating_add(1);
        self.assess_trial(step)?;
        std::mem::swap(&mut self.current, &mut self.trial);
        self.step = step;
        Ok(())
    }

    /// Finds the gradient at the trial weights on the batch that follows `step`, and whether they are good.
    fn assess_trial(&mut self, step: u32) -> Result<(), TrainingHalt> {
        self.choose_batch(step);
        let shortfall = self.kernel.gradient(&self.trial.parameters, &self.batch, &mut self.gradient);
        // Not `all`, whose early exit would stop the loop from being vectorised.
        let within =
            |values: &[f32], limit: f32| values.iter().fold(0, |n, v| n + usize::from(v.abs() < limit)) == values.len();
        let good = shortfall < DIVERGED && within(&self.trial.parameters, DIVERGED) && within(&self.gradient, 1e18);
        if good { Ok(()) } else { Err(TrainingHalt::Diverged) }
    }

    fn choose_batch(&mut self, step: u32) {
        let Some(size) = self.recipe.batch.map(|size| size as usize).filter(|&size| size < self.sample.len()) else {
            return;
        };
        let per_epoch = self.sample.len().div_ceil(size) as u32;
        if self.epoch.replace(step / per_epoch) != Some(step / per_epoch) {
            self.order.clear();
            self.order.extend(0..self.sample.len());
            Random::new(self.seed, Stream::Batches, step / per_epoch).shuffle(&mut self.order);
        }
        let chosen = &self.order[(step % per_epoch) as usize * size..];
        self.batch.fill(self.sample, chosen.iter().copied().take(size));
    }

    /// Whether the first layer has no gradient because the output is the same at every point, and wrong at some.
    fn is_dead(&mut self) -> bool {
        let first_layer = self.plan.layers[0].0 * (self.plan.inputs + 1);
        // A small batch often has no gradient, and a look at the whole sample on each such step would be slow.
        if !self.step.is_multiple_of(50) || self.gradient[..first_layer].iter().any(|&slope| slope != 0.0) {
            return false;
        }
        let mut first = None;
        let mut varies = false;
        let mut errs = false;
        self.kernel.scores(&self.current.parameters, &SampleBlocks::of(self.sample), &mut |scores, class| {
            varies |= first.get_or_insert_with(|| scores.to_vec()) != scores;
            errs |= winner(scores) != class;
        });
        !varies && errs
    }

    fn descend(&mut self) {
        let rate = self.recipe.rate as f32;
        for ((new, old), slope) in self.trial.parameters.iter_mut().zip(&self.current.parameters).zip(&self.gradient) {
            *new = old - rate * slope;
        }
    }
}

#[cfg(test)]
mod tests;
