//! Training the Lab's architecture on one labelling of the dots. A success shows that the labelling can be fitted; a
//! failure shows nothing about the architecture.

use serde::{Deserialize, Serialize};

use super::dots::Dots;
use super::pictures::{ClassifierPicture, polygon};
use crate::analysis::plane::PlaneAnalysis;
use crate::base::geometry::{Bounds, PlaneDomain, Vertex};
use crate::base::job::Budget;
use crate::data::Sample;
use crate::network::Network;
use crate::page::lab::RunSetup;
use crate::train::{Checkpoint, Score, Trainer, train_to};

/// The budget for one labelling: this many fresh starts, of this many steps each.
pub const SEEDS: u32 = 3;
pub const STEPS: u32 = 1000;
const STRIDE: u32 = 20;
/// Training goes on to this loss if it can, so that the boundary keeps clear of the dots.
const CLEAR_LOSS: f64 = 0.05;
/// The dots' box as the network sees it, at the scale of the Lab's data.
const INPUTS: Bounds = Bounds { min: [-3.0; 2], max: [3.0; 2] };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FitAttempt {
    /// The picture is missing if the network has too many regions to draw.
    Fitted {
        steps: u32,
        picture: Option<ClassifierPicture>,
    },
    Failed,
}

pub async fn attempt(dots: &Dots, labels: usize, setup: &RunSetup) -> FitAttempt {
    let mut sample = Sample::new(2);
    for index in 0..dots.count() {
        sample.push(&INPUTS.at(Dots::BOUNDS.shares(dots.place(index))), labels >> index & 1 == 1);
    }
    for seed in (0..SEEDS).map(|round| setup.seed.wrapping_add(round)) {
        if let Some(Checkpoint { step, network, .. }) = fit(&sample, setup, seed).await {
            return FitAttempt::Fitted { steps: step, picture: picture(&network).await };
        }
    }
    FitAttempt::Failed
}

/// The last weights seen that gave every point its label.
async fn fit(sample: &Sample, setup: &RunSetup, seed: u32) -> Option<Checkpoint> {
    let start = Checkpoint::fresh(0, setup.recipe.start.network(&setup.shape.plan(2), sample, seed));
    let mut trainer = Trainer::new(&start, sample, setup.recipe, seed);
    let mut fitting = None;
    for stop in (STRIDE..=STEPS).step_by(STRIDE as usize) {
        if train_to(&mut trainer, stop, |_| false).await.is_err() {
            break;
        }
        let checkpoint = trainer.checkpoint();
        if sample.iter().all(|(input, label)| checkpoint.network.label(input) == label) {
            if Score::of(&checkpoint.network, sample).loss < CLEAR_LOSS {
                return Some(checkpoint);
            }
            fitting = Some(checkpoint);
        }
    }
    fitting
}

async fn picture(network: &Network) -> Option<ClassifierPicture> {
    let PlaneAnalysis { regions, boundary, .. } =
        PlaneAnalysis::new(network, PlaneDomain::boxed(INPUTS), &Budget::PAGE).await.ok()?;
    let path =
        |corners: &[Vertex]| polygon(corners.iter().map(|corner| Dots::BOUNDS.at(INPUTS.shares(corner.point()))));
    Some(ClassifierPicture {
        true_area: regions.true_set().iter().map(path).collect(),
        boundary: boundary.pieces.iter().map(|piece| path(&piece.ends)).collect(),
    })
}
