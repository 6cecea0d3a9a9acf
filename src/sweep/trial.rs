//! One run of a sweep.

use serde::{Deserialize, Serialize};

use super::picture;
use crate::capacity::Measures;
use crate::job::{Budget, pause};
use crate::lab::{Moment, Painting, Run, Setup, Timeline};
use crate::network::Network;
use crate::train::{Checkpoint, Halt, Trainer};

/// The early picture is taken after one part in this many of the steps.
const EARLY_PARTS: u32 = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub setup: Setup,
    /// At least one step at which to measure, in rising order.
    pub stops: Vec<u32>,
    pub is_pictured: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub step: u32,
    pub measures: Measures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub setup: Setup,
    /// One for each stop. A run that halts ends with one for its last good step.
    pub snapshots: Vec<Snapshot>,
    pub halt: Option<Halt>,
    network: Network,
    /// The input space as SVG, near the start of training and at its end.
    pub early_picture: Option<String>,
    pub picture: Option<String>,
}

impl Trial {
    /// The budget is the page's on the command line too, or the two could give different tables.
    pub async fn run(self) -> Outcome {
        let Self { setup, stops, is_pictured } = self;
        let run = Run::new(setup.clone(), Painting::default());
        let (data, start) = (run.data(), &run.timeline.current().checkpoint);
        let mut trainer = Trainer::new(start, &data.train, setup.recipe, setup.seed);
        let early_step = stops.last().filter(|_| is_pictured).map(|last| last.div_ceil(EARLY_PARTS));
        let (mut snapshots, mut halt, mut early_picture) = (Vec::new(), None, None);
        for stop in stops {
            while halt.is_none() && trainer.steps_taken() < stop {
                halt = trainer.step().err();
                if Some(trainer.steps_taken()) == early_step {
                    early_picture = picture::svg(&trainer.checkpoint().network, data, false).await.ok();
                }
                pause().await;
            }
            let Checkpoint { step, network, .. } = trainer.checkpoint();
            if snapshots.last().is_none_or(|last: &Snapshot| last.step < step) {
                snapshots.push(Snapshot { step, measures: Measures::of(&network, data, &Budget::PAGE).await });
            }
        }
        let network = trainer.checkpoint().network;
        let picture = if is_pictured { picture::svg(&network, data, true).await.ok() } else { None };
        Outcome { setup, snapshots, halt, network, early_picture, picture }
    }
}

impl Outcome {
    pub fn last(&self) -> &Snapshot {
        self.snapshots.last().expect("a trial has a stop")
    }

    /// Whether training ran to its end and left no training point mislabelled.
    pub fn is_fitted(&self) -> bool {
        self.halt.is_none() && self.last().measures.train_error == Some(0.0)
    }

    /// The last step, as the Lab holds it.
    pub fn to_run(&self) -> Run {
        let moment = Moment::new(Checkpoint::fresh(self.last().step, self.network.clone()));
        Run::resumed(self.setup.clone(), Painting::default(), Timeline::new(moment))
    }
}
