//! One run of a sweep.

use serde::{Deserialize, Serialize};

use crate::base::job::Budget;
use crate::capacity::{CircuitMeasures, NetworkMeasures};
use crate::draw::viewport::{PlanePicture, Viewport, WHOLE_WIDTH};
use crate::network::Network;
use crate::page::lab::{KeptStep, Painting, Run, RunSetup, Timeline};
use crate::train::{Checkpoint, Trainer, TrainingHalt, train_to};

/// The early picture is taken after one part in this many of the steps.
const EARLY_PARTS: u32 = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepTrial {
    pub setup: RunSetup,
    /// At least one step at which to measure, in rising order.
    pub stops: Vec<u32>,
    pub is_pictured: bool,
    pub is_shortened: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialSnapshot {
    pub step: u32,
    pub measures: NetworkMeasures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialResult {
    pub setup: RunSetup,
    /// One for each stop. A run that halts ends with one for its last good step.
    pub snapshots: Vec<TrialSnapshot>,
    pub halt: Option<TrainingHalt>,
    /// Shipped results leave it out.
    pub(super) network: Option<Network>,
    /// The input space as SVG, near the start of training and at its end.
    pub early_picture: Option<String>,
    pub picture: Option<String>,
}

impl SweepTrial {
    /// The budget is the page's on the command line too, or the two could give different tables.
    pub async fn run(self) -> TrialResult {
        let Self { setup, stops, is_pictured, is_shortened } = self;
        let run = Run::new(setup.clone(), Painting::default());
        let data = run.data();
        let start = &run.timeline.current().checkpoint;
        let mut trainer = Trainer::new(start, &data.train, setup.recipe, setup.seed);
        let early_step = stops.last().filter(|_| is_pictured).map(|last| last.div_ceil(EARLY_PARTS));
        let port = Viewport { bounds: data.bounds, size: [WHOLE_WIDTH; 2] };
        let draw =
            async |network: &Network, points| Some(PlanePicture::of(network, port).await.ok()?.svg(port, points));
        let mut snapshots = Vec::new();
        let mut halt = None;
        let mut early_picture = None;
        for stop in stops {
            while halt.is_none() && trainer.steps_taken() < stop {
                halt = train_to(&mut trainer, stop, |step| Some(step) == early_step).await.err();
                if Some(trainer.steps_taken()) == early_step {
                    early_picture = draw(&trainer.checkpoint().network, None).await;
                }
            }
            let Checkpoint { step, network, .. } = trainer.checkpoint();
            if snapshots.last().is_none_or(|last: &TrialSnapshot| last.step < step) {
                snapshots
                    .push(TrialSnapshot { step, measures: NetworkMeasures::of(&network, data, &Budget::PAGE).await });
            }
        }
        let network = trainer.checkpoint().network;
        if let Some(last) = snapshots.last_mut().filter(|_| is_shortened) {
            last.measures.circuits = CircuitMeasures::of(&network, data, run.draws()).await.ok();
        }
        let picture = if is_pictured { draw(&network, Some(&data.train)).await } else { None };
        TrialResult { setup, snapshots, halt, network: Some(network), early_picture, picture }
    }
}

impl TrialResult {
    pub fn last(&self) -> &TrialSnapshot {
        self.snapshots.last().expect("a trial has a stop")
    }

    /// Whether training ran to its end and left no training point mislabelled.
    pub fn is_fitted(&self) -> bool {
        self.halt.is_none() && self.last().measures.train_error == Some(0.0)
    }

    /// The last step, as the Lab holds it. Without the network, [`Self::to_trial`] must be run first.
    pub fn to_run(&self) -> Option<Run> {
        let moment = KeptStep::new(Checkpoint::fresh(self.last().step, self.network.clone()?));
        Some(Run::resumed(self.setup.clone(), Painting::default(), Timeline::new(moment)))
    }

    /// The least work that gives the same network again.
    pub fn to_trial(&self) -> SweepTrial {
        SweepTrial { setup: self.setup.clone(), stops: vec![self.last().step], is_pictured: false, is_shortened: false }
    }
}
