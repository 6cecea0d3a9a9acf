//! How a run is being looked at. All of it travels in a link.

use serde::{Deserialize, Serialize};

use super::Run;
use super::frame::{FrameRequest, TreeStates};
use super::refine::ShortChoice;
use crate::analysis::Form;
use crate::analysis::plane::RegionId;
use crate::base::geometry::{Bounds, Point, Scope};
use crate::circuit::NodeId;
use crate::data::MAX_LAB_CLASSES;
use crate::draw::layout::Folding;
use crate::network::NeuronId;

/// Something that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Probe,
    /// A training point.
    Point(usize),
    Neuron(NeuronId),
    Region(RegionId),
    /// The piece of the boundary in a region.
    Piece(RegionId),
    Node(NodeId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Full,
}

impl Speed {
    pub fn steps_per_second(self) -> f64 {
        match self {
            Self::Slow => 10.0,
            Self::Normal => 100.0,
            Self::Fast => 1000.0,
            Self::Full => f64::INFINITY,
        }
    }
}

/// The part of the circuit's drawing that is in view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub centre: Point,
    pub scale: f64,
}

impl Camera {
    pub const SCALES: [f64; 2] = [0.01, 6.0];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewSettings {
    pub scope: Scope,
    pub form: Form,
    /// The grid's side, if not the canvas's own resolution.
    pub grid: Option<usize>,
    pub simplify: usize,
    #[serde(skip_serializing_if = "ShortChoice::is_never")]
    pub short: ShortChoice,
    pub trees: Option<TreeStates>,
    /// The part of the input space in view, if not the data's box.
    pub window: Option<Bounds>,
    pub probe: Option<Point>,
    /// How many layers' lines are drawn, if not all.
    pub layers: Option<usize>,
    pub hide_boundary_regions: bool,
    pub hide_missed: bool,
    pub show_test: bool,
    pub folding: Folding,
    /// If not given, the drawing fits its panel.
    pub camera: Option<Camera>,
    pub wide_circuit: bool,
    /// Whether the folded sheet is shown in the place of the plane.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub surface: bool,
    /// Of several classes, the one whose circuit is on show.
    #[serde(skip_serializing_if = "is_first")]
    pub class: usize,
    pub selected: Option<Subject>,
    pub speed: Speed,
}

fn is_first(class: &usize) -> bool {
    *class == 0
}

impl ViewSettings {
    pub const GRID_SIDES: [usize; 2] = [8, 1024];

    /// The view of a new run. The default is that of a link which says nothing of short circuits.
    pub fn fresh() -> Self {
        Self { short: ShortChoice::IfLarge, ..Self::default() }
    }

    /// The view of a picture, with no lines over it but the boundary.
    pub fn of_picture() -> Self {
        Self { layers: Some(0), hide_boundary_regions: true, class: 1, speed: Speed::Fast, ..Self::default() }
    }

    /// Whether a view read from a link is one that the page could have made.
    pub fn is_sound(&self) -> bool {
        let is_near = |point: &Point| point.iter().all(|coordinate| coordinate.abs() < 1e12);
        matches!(self.scope, Scope::Box | Scope::Plane)
            && self.grid.is_none_or(|side| (Self::GRID_SIDES[0]..=Self::GRID_SIDES[1]).contains(&side))
            && self.window.is_none_or(|window| Self::can_show(&window))
            && self.class < MAX_LAB_CLASSES
            && self.folding.chosen.len() <= 10_000
            && self.probe.as_ref().is_none_or(is_near)
            && self.camera.is_none_or(|camera| {
                is_near(&camera.centre) && (Camera::SCALES[0]..=Camera::SCALES[1]).contains(&camera.scale)
            })
    }

    /// Whether a part of the input space is neither too far out nor too close in to be drawn.
    pub fn can_show(window: &Bounds) -> bool {
        Bounds::new(window.min, window.max).is_ok()
            && (0..2).all(|i| window.reach()[i] < 1e7 && window.size()[i] > 1e-6)
    }

    /// The part of the input space in view. A graph has all the height, however it is zoomed.
    pub fn window_in(&self, bounds: &Bounds, is_graph: bool) -> Bounds {
        let Bounds { min, max } = self.window.unwrap_or(*bounds);
        if is_graph {
            Bounds { min: [min[0], bounds.min[1]], max: [max[0], bounds.max[1]] }
        } else {
            Bounds { min, max }
        }
    }

    pub fn probe_in(&self, bounds: &Bounds) -> Point {
        self.probe.unwrap_or_else(|| bounds.at([0.72, 0.62]))
    }

    pub fn question(&self, run: &Run, canvas_side: usize, live: bool) -> FrameRequest {
        let question = FrameRequest {
            step: run.timeline.current().step(),
            network: run.network().clone(),
            data: run.data().clone(),
            units: run.units(),
            scope: self.scope,
            form: self.form,
            grid_side: Some(self.grid.unwrap_or(canvas_side).clamp(Self::GRID_SIDES[0], Self::GRID_SIDES[1])),
            simplify: self.simplify,
            edited: run.timeline.current().edited.clone(),
            trees: self.trees,
            class: 1,
            live,
        };
        match run.network().outputs() {
            1 => question,
            classes => question.for_class(self.class.min(classes - 1)),
        }
    }
}
