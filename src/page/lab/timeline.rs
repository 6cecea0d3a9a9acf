//! The steps of a run that are kept, in bounded memory.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::{FrameResponse, PlaneStructure};
use crate::circuit::EditedCircuit;
use crate::network::{Activation, Network};
use crate::train::{Checkpoint, Recipe, Score};

const MAX_MOMENTS: usize = 200;
const MAX_BYTES: usize = 16_000_000;

/// What the curves plot for one step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepMetrics {
    pub train: Score,
    pub test: Score,
    pub regions: Option<usize>,
    pub boundary_states: Option<usize>,
    /// Of the minimal circuit, or the lines of all classes' together.
    pub atoms: Option<usize>,
}

impl StepMetrics {
    pub fn of(answer: &FrameResponse) -> Self {
        let structure = answer.structure.as_ref().ok();
        Self {
            train: answer.train,
            test: answer.test,
            regions: structure.map(|structure| structure.regions.len()),
            boundary_states: structure.map(|structure| structure.regions.on_boundary.len()),
            atoms: structure.and_then(PlaneStructure::lines),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptStep {
    pub checkpoint: Arc<Checkpoint>,
    pub marks: Option<StepMetrics>,
    /// The user's edits to this step's circuit. A step from the worker has none.
    #[serde(skip)]
    pub edited: Option<Arc<EditedCircuit>>,
    /// The recipe that leads here from the seed on the built-in data, if there is one.
    #[serde(default)]
    pub replays: Option<Recipe>,
}

impl KeptStep {
    pub fn new(checkpoint: Checkpoint) -> Self {
        Self { checkpoint: Arc::new(checkpoint), marks: None, edited: None, replays: None }
    }

    pub fn step(&self) -> u32 {
        self.checkpoint.step
    }

    /// The weights in f64, and Adam's two averages in f32.
    pub fn bytes(&self) -> usize {
        16 * self.checkpoint.network.parameter_count()
    }
}

/// At least one kept step, in order, and the one that is on show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    moments: Vec<KeptStep>,
    cursor: usize,
}

impl Timeline {
    pub fn new(first: KeptStep) -> Self {
        Self { moments: vec![first], cursor: 0 }
    }

    /// With just one step, whose network was not trained here.
    pub fn at(step: u32, network: Network) -> Self {
        Self::new(KeptStep::new(Checkpoint::fresh(step, network)))
    }

    /// Whether one read from outside holds rising steps of one network that the Lab can show.
    pub fn is_sound(&self) -> bool {
        let Some(network) = self.moments.get(self.cursor).map(|moment| &moment.checkpoint.network) else {
            return false;
        };
        let fits =
            |moment: &KeptStep| moment.checkpoint.is_whole() && moment.checkpoint.network.plan() == network.plan();
        network.hidden().iter().all(|layer| layer.activation == Activation::Relu)
            && self.moments.len() <= MAX_MOMENTS
            && self.moments.windows(2).all(|pair| pair[0].step() < pair[1].step())
            && self.moments.iter().all(fits)
    }

    pub fn moments(&self) -> &[KeptStep] {
        &self.moments
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn current(&self) -> &KeptStep {
        &self.moments[self.cursor]
    }

    pub fn current_mut(&mut self) -> &mut KeptStep {
        &mut self.moments[self.cursor]
    }

    pub fn at_step_mut(&mut self, step: u32) -> Option<&mut KeptStep> {
        self.moments.iter_mut().find(|moment| moment.step() == step)
    }

    /// The numbers to print beside the curves. An earlier step has the scores that its curve shows, which are those on
    /// the points that the run had then.
    pub fn reading(&self, step: u32, answer: &FrameResponse) -> StepMetrics {
        let fresh = StepMetrics::of(answer);
        let earlier = self.moments[..self.moments.len() - 1].iter().find(|moment| moment.step() == step);
        earlier.and_then(|moment| moment.marks).map_or(fresh, |then| StepMetrics {
            train: then.train,
            test: then.test,
            ..fresh
        })
    }

    pub fn last_step(&self) -> u32 {
        self.moments[self.moments.len() - 1].step()
    }

    pub fn is_at_end(&self) -> bool {
        self.cursor + 1 == self.moments.len()
    }

    pub fn go_to(&mut self, index: usize) {
        self.cursor = index.min(self.moments.len() - 1);
    }

    /// Goes to the kept step that is nearest to this one.
    pub fn go_to_step(&mut self, step: f64) {
        let gap = |&index: &usize| (f64::from(self.moments[index].step()) - step).abs();
        self.cursor = (0..self.moments.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
    }

    /// Goes on from the cursor, dropping what came after it. One of the same step replaces the current one.
    pub fn push(&mut self, moment: KeptStep) {
        let capacity = (MAX_BYTES / moment.bytes()).clamp(3, MAX_MOMENTS);
        self.moments.truncate(self.cursor + usize::from(moment.step() != self.current().step()));
        self.moments.push(moment);
        if self.moments.len() > capacity {
            self.moments.remove(self.least_missed());
        }
        self.cursor = self.moments.len() - 1;
    }

    /// Early steps change the most, so they are kept more densely. Moments with edits go last.
    fn least_missed(&self) -> usize {
        let loss = |&index: &usize| {
            let [before, moment, after] = [index - 1, index, index + 1].map(|index| &self.moments[index]);
            let gap = f64::from(after.step() - before.step()) / (f64::from(moment.step()) + 100.0).sqrt();
            if moment.edited.is_some() { f64::INFINITY } else { gap }
        };
        (1..self.moments.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b))).unwrap_or(1)
    }

    /// Whether the data is not fitted and the loss has hardly moved in the last thousand steps up to the cursor.
    pub fn is_on_plateau(&self) -> bool {
        let mut scores =
            self.moments[..=self.cursor].iter().rev().filter_map(|moment| Some((moment.step(), moment.marks?.train)));
        let Some((now, latest)) = scores.next() else { return false };
        let earlier = scores.find(|(step, _)| now - step >= 1000);
        latest.accuracy < 0.99 && earlier.is_some_and(|(_, then)| (then.loss - latest.loss).abs() < 0.005 * then.loss)
    }
}
