//! A box of the plane as SVG path data, and a network's regions in one.

use serde::{Deserialize, Serialize};

use super::palette::Palette;
use super::svg::{Paint, Svg};
use crate::analysis::plane::{CircuitSplitter, PlaneAnalysis};
use crate::base::geometry::{Bounds, PlaneDomain, Point, Vertex};
use crate::base::job::{Budget, Limit};
use crate::circuit::{Circuit, NodeId};
use crate::data::Sample;
use crate::network::Network;

/// A picture this wide is written in whole numbers, which keeps its paths short. A narrower one takes tenths.
pub const WHOLE_WIDTH: f64 = 1000.0;

/// A box as a picture of some size.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport {
    pub bounds: Bounds,
    pub size: Point,
}

impl Viewport {
    pub fn pixel(self, point: Point) -> Point {
        self.bounds.pixel(point, self.size)
    }

    /// The point of the box that is nearest to a pixel.
    pub fn point(self, [x, y]: Point) -> Point {
        self.bounds.at([x / self.size[0], 1.0 - y / self.size[1]].map(|share| share.clamp(0.0, 1.0)))
    }

    fn rounded_pixel(self, point: Point) -> Point {
        let parts = if self.size[0] < WHOLE_WIDTH { 10.0 } else { 1.0 };
        self.pixel(point).map(|value| (value * parts).round() / parts + 0.0)
    }

    /// The line through some points.
    pub fn line(self, points: impl IntoIterator<Item = Point>) -> String {
        let pixels = points.into_iter().map(|point| self.rounded_pixel(point)).enumerate();
        pixels.map(|(place, [x, y])| format!("{}{x} {y}", if place == 0 { 'M' } else { 'L' })).collect()
    }

    fn outline(self, corners: &[Vertex]) -> String {
        self.line(corners.iter().map(|corner| corner.point()))
    }

    /// A + at each True point of a sample, or a − at each False one.
    pub fn signs(self, sample: &Sample, label: bool, arm: f64) -> String {
        let span = 2.0 * arm;
        let upright = if label { format!("m-{arm}-{arm}v{span}") } else { String::new() };
        let pixels = sample.points().filter(|(_, given)| *given == label).map(|(point, _)| self.rounded_pixel(point));
        pixels.map(|[x, y]| format!("M{} {y}h{span}{upright}", x - arm)).collect()
    }

    /// Where a node is True.
    pub fn true_set(self, circuit: &Circuit, node: NodeId) -> String {
        let mut splitter = CircuitSplitter::for_pictures(circuit, self.bounds, 2.0 * self.size[0]);
        splitter.picture(node, &self.bounds).iter().map(|polygon| self.outline(polygon) + "Z").collect()
    }
}

/// A classifier of two inputs, as in the paper's Figure 5.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlanePicture {
    pub true_set: String,
    pub boundary: String,
    /// Where a neuron switches.
    pub folds: Vec<String>,
    /// How many regions there are, and how many of them meet the boundary.
    pub counts: [usize; 2],
}

impl PlanePicture {
    pub async fn of(network: &Network, port: Viewport) -> Result<Self, Limit> {
        let PlaneAnalysis { regions, boundary, .. } =
            PlaneAnalysis::new(network, PlaneDomain::boxed(port.bounds), &Budget::PAGE).await?;
        Ok(Self {
            true_set: regions.true_set().iter().map(|polygon| port.outline(polygon)).collect(),
            boundary: boundary.pieces.iter().map(|piece| port.outline(&piece.ends)).collect(),
            folds: regions.folds.iter().map(|fold| port.outline(&fold.ends)).collect(),
            counts: [regions.len(), regions.on_boundary.len()],
        })
    }

    /// An element, with some points under the boundary. It has classes and no colours, as such pictures are stored.
    pub fn svg(&self, port: Viewport, points: Option<&Sample>) -> String {
        let mut svg = Svg::new(Palette::File);
        svg.path(&self.true_set, &Paint::class("true-set"));
        // Many lines would bury the picture, so they fade as they multiply.
        let strength = (20.0 / (self.folds.len() as f64).sqrt()).clamp(0.5, 1.0);
        svg.path(&self.folds.concat(), &Paint::class("folds").faded(strength));
        if let Some(sample) = points {
            let arm = (170.0 / (sample.len() as f64).sqrt()).clamp(8.0, 20.0).floor();
            svg.path(&port.signs(sample, false, arm), &Paint::class("minuses"));
            svg.path(&port.signs(sample, true, arm), &Paint::class("pluses"));
        }
        svg.path(&self.boundary, &Paint::class("edge"));
        svg.inline(port.size, &[("aria-hidden", "true")])
    }
}
