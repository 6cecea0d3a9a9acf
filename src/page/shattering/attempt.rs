//! Fitting one labelling of the dots, with a line or by training the Lab's architecture. A success in training shows
//! that the labelling can be fitted; a failure shows nothing about the architecture.

use serde::{Deserialize, Serialize};

use super::dots::{Dots, SIDE};
use crate::base::geometry::{Bounds, PlaneDomain, PolygonCutter, Side, Vertex};
use crate::data::Sample;
use crate::draw::svg::polyline;
use crate::draw::viewport::{PlanePicture, Viewport};
use crate::page::lab::RunSetup;
use crate::train::{Checkpoint, Score, Trainer, train_to};

/// The budget for one labelling: this many fresh starts, of this many steps each.
pub const SEEDS: u32 = 3;
pub const STEPS: u32 = 1000;
const STRIDE: u32 = 20;
/// Training goes on to this loss if it can, so that the boundary keeps clear of the dots.
const CLEAR_LOSS: f64 = 0.05;
/// The dots' box as the network sees it, at the scale of the Lab's data.
const INPUTS: Viewport = Viewport { bounds: Bounds { min: [-3.0; 2], max: [3.0; 2] }, size: [SIDE as f64; 2] };

/// How a classifier did on one labelling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FitAttempt {
    Line(PlanePicture),
    NoLine,
    Untrained,
    /// In so many steps. The picture is missing if the network has too many regions to draw.
    Trained(u32, Option<PlanePicture>),
    Failed,
}

impl FitAttempt {
    pub fn with_line(dots: &Dots, labels: usize) -> Self {
        let Some(line) = dots.line(labels) else { return Self::NoLine };
        let mut cutter = PolygonCutter::new(&PlaneDomain::boxed(Dots::BOUNDS));
        let whole = cutter.start(&Dots::BOUNDS.corners().map(Vertex::at));
        let cut = (cutter.side(line, whole) == Side::Both).then(|| cutter.cut(line, whole));
        let parts = cut.map_or([(labels > 0).then_some(whole), None], |cut| [Some(cut.above), Some(cut.chord)]);
        let path = |cell| polyline(cutter.vertices(cell).iter().map(|vertex| vertex.point()));
        let [true_set, boundary] = parts.map(|part| part.map(path).unwrap_or_default());
        Self::Line(PlanePicture { true_set, boundary, ..PlanePicture::default() })
    }

    /// Whether the labelling was tried and not fitted.
    pub fn fails(&self) -> bool {
        matches!(self, Self::NoLine | Self::Failed)
    }
}

pub async fn attempt(dots: &Dots, labels: usize, setup: &RunSetup) -> FitAttempt {
    let mut sample = Sample::new(2);
    for index in 0..dots.count() {
        sample.push(&INPUTS.point(dots.place(index)), labels >> index & 1 == 1);
    }
    for seed in (0..SEEDS).map(|round| setup.seed.wrapping_add(round)) {
        if let Some(Checkpoint { step, network, .. }) = fit(&sample, setup, seed).await {
            return FitAttempt::Trained(step, PlanePicture::of(&network, INPUTS).await.ok());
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
