//! What a step does in the page, once its scene is there.

use super::commands::ViewCommand;
use crate::base::geometry::Point;
use crate::data::Units;
use crate::network::NeuronId;
use crate::page::lab::Subject;
use crate::page::lab::frame::Frame;
use crate::page::views::ViewName;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cue {
    /// What the view is to do first, in order.
    pub commands: Vec<ViewCommand>,
    /// All that is on show of the Lab.
    pub parts: Vec<LabPart>,
    pub selection: Option<CuedSubject>,
    /// The selector of what is outlined and scrolled to.
    pub outline: Option<&'static str>,
    /// Those of what is hidden, as it would answer the step's question.
    pub covered: Vec<&'static str>,
}

/// A part of the Lab that a step can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabPart {
    Headline,
    Play,
    Network,
    Plane,
    Surface,
    /// The line under the plane that counts Σ and Σ₀.
    Regions,
    Circuit,
    Inspector,
    /// The slider that reveals each layer's lines.
    Lines,
    Counts,
    Curves,
    Trees,
}

impl LabPart {
    pub const ALL: [Self; 12] = {
        use LabPart::*;
        [Headline, Play, Network, Plane, Surface, Regions, Circuit, Inspector, Lines, Counts, Curves, Trees]
    };
    pub const USUAL: [Self; 4] = [Self::Headline, Self::Network, Self::Plane, Self::Circuit];

    /// Those that the Lab has for a kind of data.
    pub fn all_for(units: &Units) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|part| match part {
            Self::Surface => !units.has_one_input,
            Self::Trees => !units.has_several_classes(),
            _ => true,
        })
    }

    /// Its name in a lesson's file and in the style sheet.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// Something to select in the Lab, named so that a person can write it down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CuedSubject {
    Neuron(NeuronId),
    /// The circuit's output.
    Output,
    RegionAt(Point),
}

impl CuedSubject {
    pub fn in_frame(self, frame: &Frame) -> Option<Subject> {
        match self {
            Self::Neuron(neuron) => Some(Subject::Neuron(neuron)).filter(|&subject| frame.has(subject)),
            Self::Output => Some(Subject::Node(frame.circuit()?.root())),
            Self::RegionAt(point) => frame.region_at(point).map(Subject::Region),
        }
    }
}

/// What a step can point at or cover in a view: its name in a lesson's file, and its selector.
pub fn places_in(view: ViewName) -> &'static [(&'static str, &'static str)] {
    match view {
        ViewName::Lab => &[
            ("answers", ".lab > .headline, .lab .circuit, .lab .counts, #regions-note, .lab .chart:last-child"),
            ("headline", ".lab > .headline"),
            ("badge", ".lab .headline .badge"),
            ("play", ".lab .play"),
            ("network", ".lab .neurons"),
            ("plane", ".lab .plot .stage > *"),
            ("regions", "#regions-note"),
            ("circuit", ".lab .circuit"),
            ("circuit's note", "#circuit-note"),
            ("lines", ".lab .regions .slider"),
            ("counts", "#grid-counts"),
            ("curves", ".lab .timeline"),
            ("trees", ".trees .figures"),
        ],
        ViewName::Build => {
            &[("plane", ".build .sketch .stage"), ("network", ".build .compiled .stage"), ("button", ".build .compile")]
        }
        ViewName::Digits => {
            &[("headline", ".digits p.headline"), ("gate", ".digits .card.chosen"), ("change", ".digits .change")]
        }
        ViewName::Shattering => &[
            ("labellings", ".shattering .gallery"),
            ("table", "#maass .labels"),
            ("growth", ".shattering .growth figure"),
        ],
        _ => &[],
    }
}
