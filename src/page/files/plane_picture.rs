//! The Lab's input space, with the window and the layers that the user has chosen.

use crate::base::geometry::{Bounds, BoxClipper, Point, Scope, Vertex};
use crate::data::{Sample, Units};
use crate::draw::palette::Colour;
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, polyline, rectangle, shortened, upright};
use crate::io::export::picture::{SQUARE, SvgDocument, body_text};
use crate::page::lab::ViewSettings;
use crate::page::lab::frame::{Frame, PlaneStructure};

const SIDE: f64 = 600.0;
/// Room for the upright axis.
const LEFT: f64 = 80.0;
const DASH: &str = "M0 7h14";

struct PlanePlot {
    document: SvgDocument,
    window: Bounds,
    top: f64,
    keys: Vec<(&'static str, Paint, String)>,
}

pub fn plane(caption: &[String], frame: &Frame, view: &ViewSettings) -> String {
    let data = &frame.question.data;
    let units = &frame.question.units;
    let document = SvgDocument::new(LEFT + SIDE + 10.0, caption);
    let mut plot =
        PlanePlot { top: document.bottom, document, window: view.window.unwrap_or(data.bounds), keys: Vec::new() };
    let is_everywhere = frame.question.scope == Scope::Plane && frame.structure().is_some();
    let ground = if is_everywhere { plot.window } else { data.bounds }.corners().map(Vertex::at);
    plot.area(
        [&ground[..]].into_iter(),
        Paint::fill(Colour::FALSE_FILL),
        format!("network says {}", units.label(false)),
    );
    let true_set = frame.structure().map_or(&frame.answer.sketch, |structure| &structure.true_set);
    plot.area(true_set.iter(), Paint::fill(Colour::TRUE_FILL), format!("network says {}", units.label(true)));
    if let Some(structure) = frame.structure() {
        plot.structure(structure, view);
    }
    plot.points(&data.train, "training", 1.0);
    if view.show_test {
        plot.points(&data.test, "test", 0.4);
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

    /// What is not in the picture stays out of the legend.
    fn add(&mut self, shape: &str, key: &'static str, paint: Paint, meaning: String) {
        self.document.svg.path(shape, &paint);
        self.keys.extend((!shape.is_empty()).then_some((key, paint, meaning)));
    }

    fn area<'a>(&mut self, polygons: impl Iterator<Item = &'a [Vertex]>, paint: Paint, meaning: String) {
        let mut clipper = BoxClipper::new(self.window);
        let mut shape = String::new();
        for polygon in polygons {
            if let Some(inside) = clipper.clip(polygon) {
                shape += &polyline(inside.iter().map(|vertex| self.pixel(vertex.point())));
                shape.push('z');
            }
        }
        self.add(&shape, SQUARE, paint, meaning);
    }

    fn lines(&mut self, segments: impl Iterator<Item = [Vertex; 2]>, paint: Paint, meaning: &str) {
        let mut shape = String::new();
        for ends in segments.filter_map(|segment| self.window.clip_segment(segment)) {
            shape += &polyline(ends.map(|end| self.pixel(end)));
        }
        self.add(&shape, DASH, paint, meaning.to_owned());
    }

    fn structure(&mut self, structure: &PlaneStructure, view: &ViewSettings) {
        let regions = &structure.regions;
        if !view.hide_boundary_regions {
            let polygons = regions.on_boundary.iter().map(|&region| regions.polygon(region));
            self.area(polygons, Paint::fill(Colour::NAVY).faded(0.12), "regions on the boundary (Σ₀)".to_owned());
        }
        let folds = regions.folds.iter().filter(|fold| view.layers.is_none_or(|layers| fold.neuron.layer() < layers));
        let opacity = (11.0 / (folds.clone().count() as f64).sqrt()).clamp(0.25, 0.8);
        let faint = Paint::line(Colour::QUIET, 0.8).faded(opacity);
        self.lines(folds.map(|fold| fold.ends), faint, "a neuron switches");
        let bold = Paint::line(Colour::INK, 2.2).with("stroke-linecap", "round");
        self.lines(structure.boundary.pieces.iter().map(|piece| piece.ends), bold, "decision boundary");
        if let Ok(shown) = &structure.shown {
            self.area(
                shown.mislabelled.iter(),
                Paint::fill(Colour::WRONG).faded(0.45),
                "the circuit differs".to_owned(),
            );
        }
    }

    fn points(&mut self, sample: &Sample, role: &str, opacity: f64) {
        let arm = (110.0 / (sample.len() as f64).sqrt()).clamp(1.5, 4.5);
        for (label, colour, key) in [(false, Colour::FALSE, "M2 7h10"), (true, Colour::TRUE, "M2 7h10M7 2v10")] {
            let upright = if label { format!("m-{arm:.1}-{arm:.1}v{:.1}", 2.0 * arm) } else { String::new() };
            let seen = sample.points().filter(|&(point, found)| found == label && self.window.contains(point));
            let mark = |[x, y]: Point| format!("M{:.1} {y:.1}h{:.1}{upright}", x - arm, 2.0 * arm);
            let shape: String = seen.map(|(point, _)| mark(self.pixel(point))).collect();
            let meaning = format!("{} {role} point", crate::base::text::truth(label));
            self.add(&shape, key, Paint::line(colour, if arm < 3.0 { 1.0 } else { 1.8 }).faded(opacity), meaning);
        }
    }

    fn axes(&mut self, units: &Units) {
        let Bounds { min, max } = units.outer_box(self.window);
        let bottom = self.top + SIDE;
        let across = Scale::linear([min[0], max[0]], [LEFT, LEFT + SIDE]);
        let up = Scale::linear([min[1], max[1]], [bottom, self.top]);
        let svg = &mut self.document.svg;
        svg.axes(across, up, |_, _, label| Some(label));
        let mut frame = rectangle([LEFT, self.top], [SIDE; 2]);
        frame.extend(across.ticks().iter().map(|(value, _)| format!("M{:.1} {bottom}v3", across.place(*value))));
        frame.extend(up.ticks().iter().map(|(value, _)| format!("M{LEFT} {:.1}h-3", up.place(*value))));
        svg.path(&frame, &Paint::line(Colour::QUIET, 1.0));
        let names = units.names().map(|name| shortened(name, 80));
        svg.text([across.middle(), bottom + 37.0], &body_text(Colour::INK).centred(), &names[0]);
        let (place, paint) = upright(up.middle(), body_text(Colour::INK));
        svg.text(place, &paint, &names[1]);
    }
}
