//! Training a run again from its seed, which gives the same bits everywhere.

use serde::{Deserialize, Serialize};

use super::frame::{Territories, lead_of, region_counts};
use super::{KeptStep, Run, RunSetup, StepMetrics, Timeline};
use crate::analysis::plane::PlaneAnalysis;
use crate::base::geometry::PlaneDomain;
use crate::base::job::Budget;
use crate::data::{Data, Units};
use crate::network::Network;
use crate::train::{Score, Trainer, train_to};

/// Steps × points in a batch × parameters: about a minute's work for a laptop.
const MAX_WORK: f64 = 6e10;
const MAX_STEPS: u32 = 1_000_000;
const KEPT_MOMENTS: u32 = 25;

/// Why training again would not end on a run's current step.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum NoReplay {
    #[error("the run has points, a picture or a model of your own")]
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
        self.steps <= MAX_STEPS && self.work() <= MAX_WORK
    }

    /// Whether it takes about a second at most.
    pub fn is_quick(&self) -> bool {
        self.work() <= MAX_WORK / 60.0
    }

    fn work(&self) -> f64 {
        let RunSetup { data, recipe, .. } = &self.setup;
        let plan = self.setup.plan(&Units::of_set(data.set));
        let mut inputs = plan.inputs;
        let mut parameters = 0;
        for (width, _) in plan.layers {
            (inputs, parameters) = (width, parameters + (inputs + 1) * width);
        }
        // A small batch costs as much as a block of the kernel, and Adam's update more.
        let batch = recipe.batch.unwrap_or(data.size).min(data.size).max(32);
        f64::from(self.steps) * f64::from(batch) * parameters as f64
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
    let domain = PlaneDomain::boxed(data.bounds);
    let class = usize::from(network.outputs() == 1);
    let analysis = PlaneAnalysis::new(&lead_of(network, class), domain, &Budget::PAGE).await.ok()?;
    let atoms = match network.outputs() {
        1 => analysis.minimal().await.ok()?.circuit().size().atoms,
        _ => Territories::of(network, domain, &Budget::PAGE).await.ok()?.lines,
    };
    let [regions, boundary_states] = region_counts(&analysis.regions, network.hidden().len()).map(Some);
    let [train, test] = [&data.train, &data.test].map(|sample| Score::of(network, sample));
    Some(StepMetrics { train, test, regions, boundary_states, atoms: Some(atoms) })
}
