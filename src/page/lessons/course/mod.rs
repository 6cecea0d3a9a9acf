//! The lessons, in order. Each file takes its vocabulary from here, and ends with a test of what its steps claim.

mod bend;
mod boundary;
mod compile;
mod depth;
mod line;
mod logic;
mod noise;
mod promise;
mod repair;
mod same;
mod shatter;

use super::LabPart::*;
use super::ViewCommand::*;
use super::scene::AnalysedRun;
#[cfg(test)]
use super::tests::{seen, worked_out};
use super::{AnalysisCache, LabPart, LessonScene, MissingWork, ViewCommand};
use crate::base::geometry::{Bounds, Scope};
use crate::base::text::{counted, grouped, number, percent};
use crate::classifier::{Classifier, Schema};
use crate::data::{DataSet, DataSpec};
use crate::network::{self, HiddenWidths, NeuronId};
use crate::page::lab::frame::TreeStates;
use crate::page::lab::{Replay, Run, RunSetup, Subject, ViewSettings};
use crate::train::Recipe;

pub struct Lesson {
    /// It is in links, so it can never change.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// The view in which it takes place.
    pub place: &'static str,
    pub steps: &'static [fn(&AnalysisCache) -> StepResult],
}

type StepResult = Result<LessonScene, MissingWork>;

pub static LESSONS: [Lesson; 11] = [
    line::LESSON,
    bend::LESSON,
    logic::LESSON,
    boundary::LESSON,
    depth::LESSON,
    noise::LESSON,
    same::LESSON,
    repair::LESSON,
    shatter::LESSON,
    compile::LESSON,
    promise::LESSON,
];

const ANSWERS: &str = ".lab > .headline, .lab .circuit, .lab .counts, #regions-note, .lab .chart:last-child";
const CIRCUIT: &str = ".lab .circuit";
const COUNTS: &str = "#regions-note";
const TIMELINE: &str = ".lab .timeline";
const TREES: &str = ".trees .figures";

fn shape(widths: &[usize]) -> HiddenWidths {
    widths.to_vec().try_into().expect("a lesson's widths are in range")
}

pub(super) fn setup(set: DataSet, widths: &[usize], seed: u32) -> RunSetup {
    RunSetup { data: DataSpec::new(set, 1), shape: shape(widths), recipe: Recipe::QUICK, seed }
}

/// Without the marks that a lesson has yet to explain.
fn plain() -> ViewSettings {
    ViewSettings { hide_boundary_regions: true, ..shaded() }
}

/// With Σ₀'s regions.
fn shaded() -> ViewSettings {
    ViewSettings { hide_missed: true, ..ViewSettings::default() }
}

/// A network that is written down, in the box from −3 to 3. Each neuron has its weights and then its bias.
fn by_hand(name: &str, widths: &[usize], parameters: &[f64]) -> Run {
    let network =
        network::Network::from_parameters(&shape(widths).plan(2), parameters).expect("the parameters fit the widths");
    let classifier = Classifier::new(Schema::of_numbers(&["x", "y"], &["False", "True"]), network);
    let bounds = Bounds { min: [-3.0; 2], max: [3.0; 2] };
    Run::on_model(name, &classifier, bounds).expect("the network is small")
}
