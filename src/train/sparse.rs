//! Adam for a network that starts with a narrow linear layer on a wide, mostly blank input, such as an image.

use serde::{Deserialize, Serialize};

use super::kernel::{BottleneckKernel, SparseExample};
use super::{DIVERGED, Momentum, OptimizerState, TrainingHalt, narrowed};
use crate::base::random::{Random, Stream};
use crate::network::{Network, NetworkPlan};

/// An input that is not 0. Its value is `shade` / 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SparseInput {
    pub place: u16,
    pub shade: u8,
}

pub type SparseSample<'a> = Vec<SparseExample<'a>>;

/// All that a sparse trainer needs to go on exactly as if it had never stopped.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SparseCheckpoint {
    pub step: u32,
    #[serde(with = "crate::base::bulk")]
    order: Vec<u32>,
    #[serde(with = "crate::base::bulk")]
    parameters: Vec<f32>,
    momentum: Momentum,
}

pub struct SparseTrainer<'a> {
    sample: SparseSample<'a>,
    /// The examples of the current epoch.
    order: Vec<u32>,
    batch: usize,
    rate: f64,
    seed: u32,
    plan: NetworkPlan,
    kernel: BottleneckKernel,
    step: u32,
    current: OptimizerState,
    next: OptimizerState,
    gradient: Vec<f32>,
}

impl<'a> SparseTrainer<'a> {
    /// The first layer of `start` must be linear, with at most 8 neurons.
    pub fn new(start: &Network, sample: SparseSample<'a>, batch: usize, rate: f64, seed: u32) -> Self {
        let plan = start.plan();
        let given = narrowed(start);
        let width = plan.layers[0].0;
        let kernel =
            BottleneckKernel::new(plan.inputs, &NetworkPlan { inputs: width, layers: plan.layers[1..].to_vec() });
        let (first, later) = given.split_at(width * (plan.inputs + 1));
        let mut parameters = vec![0.0; kernel.own_parameters()];
        for (index, &value) in first.iter().enumerate() {
            parameters[index % (plan.inputs + 1) * kernel.lanes() + index / (plan.inputs + 1)] = value;
        }
        parameters.extend(later);
        let gradient = vec![0.0; parameters.len()];
        let current = OptimizerState::at_rest(parameters);
        let batch = batch.min(sample.len());
        let order = (0..sample.len() as u32).collect();
        Self { sample, order, batch, rate, seed, plan, kernel, step: 0, next: current.clone(), current, gradient }
    }

    pub fn checkpoint(&self) -> SparseCheckpoint {
        let OptimizerState { parameters, momentum } = self.current.clone();
        SparseCheckpoint { step: self.step, order: self.order.clone(), parameters, momentum }
    }

    /// Goes on from a checkpoint. One of another shape is ignored, as starting again leads to the same weights.
    pub fn resume(&mut self, SparseCheckpoint { step, order, parameters, momentum }: SparseCheckpoint) {
        if (order.len(), parameters.len()) == (self.order.len(), self.gradient.len()) {
            (self.step, self.order, self.current) = (step, order, OptimizerState { parameters, momentum });
        }
    }

    pub fn steps_taken(&self) -> u32 {
        self.step
    }

    pub fn network(&self) -> Result<Network, TrainingHalt> {
        let (first, later) = self.current.parameters.split_at(self.kernel.own_parameters());
        let rows = (0..self.plan.layers[0].0).flat_map(|neuron| first.iter().skip(neuron).step_by(self.kernel.lanes()));
        let parameters: Vec<f64> = rows.chain(later).map(|&value| value.into()).collect();
        Network::from_parameters(&self.plan, &parameters).map_err(|_| TrainingHalt::Diverged)
    }

    pub fn step(&mut self) -> Result<(), TrainingHalt> {
        if self.batch == 0 {
            return Err(TrainingHalt::NoPoints);
        }
        // The few examples that would make a short last batch sit out that epoch.
        let per_epoch = (self.sample.len() / self.batch) as u32;
        if self.batch < self.sample.len() && self.step.is_multiple_of(per_epoch) {
            Random::new(self.seed, Stream::Batches, self.step / per_epoch).shuffle(&mut self.order);
        }
        let chosen = &self.order[(self.step % per_epoch) as usize * self.batch..][..self.batch];
        let batch: SparseSample = chosen.iter().map(|&example| self.sample[example as usize]).collect();
        let shortfall = self.kernel.gradient(&self.current.parameters, &batch, &mut self.gradient);
        if shortfall >= DIVERGED || shortfall.is_nan() {
            return Err(TrainingHalt::Diverged);
        }
        self.current.adam(&self.gradient, self.rate, &mut self.next);
        std::mem::swap(&mut self.current, &mut self.next);
        self.step += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Sample;
    use crate::network::{Activation, HiddenWidths};
    use crate::train::{Checkpoint, Recipe, Trainer, WeightInit};

    #[test]
    fn it_takes_the_steps_of_the_dense_trainer() {
        const INPUTS: usize = 30;
        let mut random = Random::new(1, Stream::TrainPoints, 0);
        let mut draw =
            |place| Some(SparseInput { place, shade: random.below(256) as u8 }).filter(|_| random.below(3) == 0);
        let images: Vec<Vec<SparseInput>> =
            (0..37).map(|_| (0..INPUTS as u16).filter_map(&mut draw).collect()).collect();
        let sparse: SparseSample = images.iter().map(|ink| (&ink[..], ink.len() % 2 == 0)).collect();
        let mut dense = Sample::new(INPUTS);
        for (ink, label) in &sparse {
            let mut input = [0.0; INPUTS];
            ink.iter().for_each(|ink| input[usize::from(ink.place)] = f64::from(ink.shade) / 255.0);
            dense.push(&input, *label);
        }
        for width in 2..=6 {
            let mut plan = HiddenWidths::paper(3).plan(INPUTS);
            plan.layers.insert(0, (width, Activation::Linear));
            let start = WeightInit::Scaled.network(&plan, &dense, width as u32);
            let mut ours = SparseTrainer::new(&start, sparse.clone(), usize::MAX, Recipe::QUICK.rate, 1);
            let mut plain = Trainer::new(&Checkpoint::fresh(0, start.clone()), &dense, Recipe::QUICK, 1);
            (0..20).try_for_each(|_| ours.step().and(plain.step())).unwrap();
            let gap = |a: &Network, b: &Network| {
                a.parameters().iter().zip(b.parameters()).map(|(a, b)| (a - b).abs()).sum::<f64>()
            };
            let expected = plain.checkpoint().network;
            assert!(gap(&ours.network().unwrap(), &expected) < 1e-3 * gap(&start, &expected), "width {width}");
        }
    }
}
