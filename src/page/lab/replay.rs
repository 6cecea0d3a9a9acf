//! Training a run again from its seed, which gives the same bits everywhere.

use serde::{Deserialize, Serialize};

use super::{KeptStep, Run, RunSetup, StepMetrics, Timeline};
use crate::analysis::plane::PlaneAnalysis;
use crate::base::geometry::PlaneDomain;
use crate::base::job::Budget;
use crate::data::Data;
use crate::network::Network;
use crate::train::{Score, Trainer, train_to};

/// Steps × points in a batch × parameters: about a minute's work for a laptop.
const MAX_WORK: f64 = 6e10;
const MAX_STEPS: u32 = 1_000_000;
const KEPT_MOMENTS: u32 = 25;

/// Why training again would not end on a run's current step.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NoReplay {
    #[error("the run has points or a model of your own")]
    UserData,
    #[error("the circuit was edited")]
    Edited,
    #[error("these weights were not trained from the seed in one go, with these settings")]
    OtherWeights,
    #[error("the run would take too long to replay")]
    TooLong,
}

/// A run to be trained from its seed, keeping a measured step every `stride` steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub setup: RunSetup,
    pub steps: u32,
    pub stride: u32,
}

impl Replay {
    pub fn new(setup: RunSetup, steps: u32) -> Self {
        Self { setup, steps, stride: steps.div_ceil(KEPT_MOMENTS).max(1) }
    }

    /// The network that the page opens on is trained there and then. Nothing about it is stored.
    pub fn opening() -> Self {
        Self::new(RunSetup::opening(), RunSetup::OPENING_STEPS)
    }

    /// The replay that ends on a run's current step, or why there is none.
    pub fn of(run: &Run) -> Result<Self, NoReplay> {
        let moment = run.timeline.current();
        let replay = Self::new(run.setup.clone(), moment.step());
        match moment.replays {
            _ if !run.painting().is_empty() => Err(NoReplay::UserData),
            _ if moment.edited.is_some() => Err(NoReplay::Edited),
            Some(recipe) if recipe == run.setup.recipe || moment.step() == 0 => {
                Some(replay).filter(Self::is_bounded).ok_or(NoReplay::TooLong)
            }
            _ => Err(NoReplay::OtherWeights),
        }
    }

    /// Whether a link may ask for this much work.
    pub fn is_bounded(&self) -> bool {
        let RunSetup { data, shape, recipe, .. } = &self.setup;
        let mut inputs = 2;
        let mut parameters = 0;
        for (width, _) in shape.plan(2).layers {
            (inputs, parameters) = (width, parameters + (inputs + 1) * width);
        }
        // A small batch costs as much as a block of the kernel, and Adam's update more.
        let batch = recipe.batch.unwrap_or(data.size).min(data.size).max(32);
        self.steps <= MAX_STEPS && f64::from(self.steps) * f64::from(batch) * parameters as f64 <= MAX_WORK
    }

    pub async fn run(self) -> Timeline {
        self.go_on(None, &|| false).await
    }

    /// Adds kept steps to those so far, until the end or until it `is_time` to report. If it adds none, training halted.
    pub async fn go_on(self, so_far: Option<Timeline>, is_time: &dyn Fn() -> bool) -> Timeline {
        let Run { setup, data, mut timeline, .. } = Run::untrained(self.setup);
        match so_far {
            Some(so_far) => timeline = so_far,
            None => timeline.current_mut().marks = measure(&timeline.current().checkpoint.network, &data).await,
        }
        let mut trainer = Trainer::new(&timeline.current().checkpoint, &data.train, setup.recipe, setup.seed);
        while trainer.steps_taken() < self.steps {
            let next = (trainer.steps_taken() + 1).next_multiple_of(self.stride).min(self.steps);
            if train_to(&mut trainer, next, |_| false).await.is_err() {
                break;
            }
            let checkpoint = trainer.checkpoint();
            let marks = measure(&checkpoint.network, &data).await;
            timeline.push(KeptStep { marks, replays: Some(setup.recipe), ..KeptStep::new(checkpoint) });
            if is_time() {
                break;
            }
        }
        timeline
    }
}

async fn measure(network: &Network, data: &Data) -> Option<StepMetrics> {
    let analysis = PlaneAnalysis::new(network, PlaneDomain::boxed(data.bounds), &Budget::PAGE).await.ok()?;
    let circuit = analysis.minimal().await.ok()?;
    Some(StepMetrics {
        train: Score::of(network, &data.train),
        test: Score::of(network, &data.test),
        regions: Some(analysis.regions.len()),
        boundary_states: Some(analysis.regions.on_boundary.len()),
        atoms: Some(circuit.circuit().size().atoms),
    })
}
