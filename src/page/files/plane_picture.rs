//! The Lab's input space, with the window and the layers that the user has chosen.

use std::fmt::Write;

use crate::base::geometry::{Bounds, BoxClipper, Point, Scope, Vertex};
use crate::base::text::ticks;
use crate::data::{Sample, Units};
use crate::draw::paths::{INK, QUIET};
use crate::io::export::picture::{FALSE, FALSE_FILL, SQUARE, SvgDocument, TRUE, TRUE_FILL, fill, shortened, stroke};
use crate::page::lab::ViewSettings;
use crate::page::lab::frame::{Frame, PlaneStructure};

const SIDE: f64 = 600.0;
/// Room for the upright axis.
const LEFT: f64 = 80.0;
const BOUNDARY_REGION: &str = r##"fill="#2d2d4b" fill-opacity="0.12""##;
const MISLABELLED: &str = r##"fill="#c4175c" fill-opacity="0.45""##;
const DASH: &str = "M0 7h14";

struct PlanePlot {
    document: SvgDocument,
    window: Bounds,
    top: f64,
    keys: Vec<(&'static str, String, String)>,
}

pub fn plane(caption: &[String], frame: &Frame, view: &ViewSettings) -> String {
    let data = &frame.question.data;
    let units = &frame.question.units;
    let document = SvgDocument::new(LEFT + SIDE + 10.0, caption);
    let mut plot =
        PlanePlot { top: document.bottom, document, window: view.window.unwrap_or(data.bounds), keys: Vec::new() };
    let is_everywhere = frame.question.scope == Scope::Plane && frame.structure().is_some();
    let ground = if is_everywhere { plot.window } else { data.bounds }.corners().map(Vertex::at);
    plot.area([&ground[..]].into_iter(), fill(FALSE_FILL), format!("network says {}", units.label(false)));
    let true_set = frame.structure().map_or(&frame.answer.sketch, |structure| &structure.true_set);
    plot.area(true_set.iter(), fill(TRUE_FILL), format!("network says {}", units.label(true)));
    if let Some(structure) = frame.structure() {
        plot.structure(structure, view);
    }
    plot.points(&data.train, "training", "");
    if view.show_test {
        plot.points(&data.test, "test", r#" stroke-opacity="0.4""#);
    }
    plot.axes(units);
    plot.document.bottom += SIDE + 54.0;
    plot.document.legend(&plot.keys);
    plot.document.finish()
}

impl PlanePlot {
    fn pixel(&self, point: Point) -> Point {
        let [across, up] = self.window.shares(point);
        [LEFT + SIDE * across, self.top + SIDE * (1.0 - up)]
    }

    fn trace(&self, shape: &mut String, points: impl Iterator<Item = Point>) {
        for (place, [x, y]) in points.map(|point| self.pixel(point)).enumerate() {
            let _ = write!(shape, "{}{x:.1} {y:.1}", if place == 0 { 'M' } else { 'L' });
        }
    }

    /// What is not in the picture stays out of the legend.
    fn add(&mut self, shape: &str, key: &'static str, attributes: String, meaning: String) {
        self.document.path(shape, &attributes);
        self.keys.extend((!shape.is_empty()).then_some((key, attributes, meaning)));
    }

    fn area<'a>(&mut self, polygons: impl Iterator<Item = &'a [Vertex]>, attributes: String, meaning: String) {
        let mut clipper = BoxClipper::new(self.window);
        let mut shape = String::new();
        for polygon in polygons {
            if let Some(inside) = clipper.clip(polygon) {
                self.trace(&mut shape, inside.iter().map(|vertex| vertex.point()));
                shape.push('z');
            }
        }
        self.add(&shape, SQUARE, attributes, meaning);
    }

    fn lines(&mut self, segments: impl Iterator<Item = [Vertex; 2]>, attributes: String, meaning: &str) {
        let mut shape = String::new();
        for ends in segments.filter_map(|segment| self.window.clip_segment(segment)) {
            self.trace(&mut shape, ends.into_iter());
        }
        self.add(&shape, DASH, attributes, meaning.to_owned());
    }

    fn structure(&mut self, structure: &PlaneStructure, view: &ViewSettings) {
        let regions = &structure.regions;
        if !view.hide_boundary_regions {
            let polygons = regions.on_boundary.iter().map(|&region| regions.polygon(region));
            self.area(polygons, BOUNDARY_REGION.to_owned(), "regions on the boundary (Σ₀)".to_owned());
        }
        let folds = regions.folds.iter().filter(|fold| view.layers.is_none_or(|layers| fold.neuron.layer() < layers));
        let opacity = (11.0 / (folds.clone().count() as f64).sqrt()).clamp(0.25, 0.8);
        let faint = format!("{} stroke-opacity=\"{opacity:.2}\"", stroke(QUIET, 0.8));
        self.lines(folds.map(|fold| fold.ends), faint, "a neuron switches");
        let bold = stroke(INK, 2.2) + r#" stroke-linecap="round""#;
        self.lines(structure.boundary.pieces.iter().map(|piece| piece.ends), bold, "decision boundary");
        if let Ok(shown) = &structure.shown {
            self.area(shown.mislabelled.iter(), MISLABELLED.to_owned(), "the circuit differs".to_owned());
        }
    }

    fn points(&mut self, sample: &Sample, role: &str, attributes: &str) {
        let arm = (110.0 / (sample.len() as f64).sqrt()).clamp(1.5, 4.5);
        for (label, colour, key) in [(false, FALSE, "M2 7h10"), (true, TRUE, "M2 7h10M7 2v10")] {
            let upright = if label { format!("m-{arm:.1}-{arm:.1}v{:.1}", 2.0 * arm) } else { String::new() };
            let seen = sample.points().filter(|&(point, own)| own == label && self.window.contains(point));
            let mark = |[x, y]: Point| format!("M{:.1} {y:.1}h{:.1}{upright}", x - arm, 2.0 * arm);
            let shape: String = seen.map(|(point, _)| mark(self.pixel(point))).collect();
            let meaning = format!("{} {role} point", crate::base::text::truth(label));
            self.add(&shape, key, stroke(colour, if arm < 3.0 { 1.0 } else { 1.8 }) + attributes, meaning);
        }
    }

    fn axes(&mut self, units: &Units) {
        const MIDDLE: &str = r#"text-anchor="middle""#;
        let outer = units.outer_box(self.window);
        let bottom = self.top + SIDE;
        let mut shape = format!("M{LEFT} {}h{SIDE}v{SIDE}h-{SIDE}z", self.top);
        for (value, label) in ticks(outer.min[0], outer.max[0]) {
            let x = LEFT + SIDE * outer.shares([value; 2])[0];
            shape += &format!("M{x:.1} {bottom}v5");
            self.document.text([x, bottom + 19.0], MIDDLE, &label);
        }
        for (value, label) in ticks(outer.min[1], outer.max[1]) {
            let y = bottom - SIDE * outer.shares([value; 2])[1];
            shape += &format!("M{LEFT} {y:.1}h-5");
            self.document.text([LEFT - 8.0, y + 4.5], r#"text-anchor="end""#, &label);
        }
        self.document.path(&shape, &stroke(QUIET, 1.0));
        let [across, up] = units.names().map(|name| shortened(name, 80));
        self.document.text([LEFT + SIDE / 2.0, bottom + 39.0], MIDDLE, &across);
        self.document.text([-self.top.midpoint(bottom), 10.0], &format!("{MIDDLE} transform=\"rotate(-90)\""), &up);
    }
}
