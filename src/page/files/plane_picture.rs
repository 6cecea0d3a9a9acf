//! The Lab's input space, with the window and the layers that the user has chosen.

use crate::base::geometry::{Bounds, BoxClipper, Point, Polygons, Scope, Vertex};
use crate::base::text::truth;
use crate::data::{Sample, Units};
use crate::draw::marks::mark;
use crate::draw::palette::{Colour, TERRITORY_STRENGTH, hexadecimal};
use crate::draw::scale::Scale;
use crate::draw::svg::{Paint, polyline, rectangle, shortened, upright};
use crate::io::export::picture::{SQUARE, SvgDocument, body_text};
use crate::page::lab::ViewSettings;
use crate::page::lab::frame::{BrokenLine, Frame, NetworkGraph, PlaneStructure, ShownCircuit};

const SIDE: f64 = 600.0;
/// Room for the upright axis.
const LEFT: f64 = 80.0;
const DASH: &str = "M0 7h14";

struct PlanePlot {
    document: SvgDocument,
    window: Bounds,
    top: f64,
    keys: Vec<(String, Paint, String)>,
}

pub fn plane(caption: &[String], frame: &Frame, view: &ViewSettings) -> String {
    let data = &frame.question.data;
    let units = &frame.question.units;
    let document = SvgDocument::new(LEFT + SIDE + 10.0, caption);
    let mut plot = PlanePlot {
        top: document.bottom,
        document,
        window: view.window_in(&data.bounds, units.has_one_input),
        keys: Vec::new(),
    };
    let is_everywhere = frame.question.scope == Scope::Plane && frame.structure().is_some();
    let ground = if is_everywhere { plot.window } else { data.bounds }.corners().map(Vertex::at);
    plot.territories(frame, &ground);
    if let Some(structure) = frame.structure() {
        plot.structure(structure, view);
    }
    let graph = frame.graph(&plot.window);
    graph.iter().for_each(|graph| plot.graph(graph));
    plot.points(units, &data.train, "training", 1.0);
    if view.show_test {
        plot.points(units, &data.test, "test", 0.4);
    }
    plot.axes(units, graph.map(|graph| graph.height));
    plot.document.bottom += SIDE + 54.0;
    let keys: Vec<_> =
        plot.keys.iter().map(|(key, paint, meaning)| (key.as_str(), paint.clone(), meaning.clone())).collect();
    plot.document.legend(&keys);
    plot.document.finish()
}

impl PlanePlot {
    fn pixel(&self, point: Point) -> Point {
        let [across, up] = self.window.shares(point);
        [LEFT + SIDE * across, self.top + SIDE * (1.0 - up)]
    }

    /// What is not in the picture stays out of the legend.
    fn add(&mut self, shape: &str, key: &str, paint: Paint, meaning: String) {
        self.document.svg.path(shape, &paint);
        self.keys.extend((!shape.is_empty()).then_some((key.to_owned(), paint, meaning)));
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

    /// Each class's area, with the `ground` of the analysis under them.
    fn territories(&mut self, frame: &Frame, ground: &[Vertex]) {
        let units = &frame.question.units;
        let fill = |class: usize| match (units.colours.get(class), units.has_several_classes()) {
            (Some(&colour), _) => Paint::default().with("fill", hexadecimal(colour)),
            (None, true) => Paint::fill(Colour::of_class(class)).faded(TERRITORY_STRENGTH),
            (None, false) => Paint::fill([Colour::FALSE_FILL, Colour::TRUE_FILL][class]),
        };
        let subject = if frame.redrawing().is_some() { "the short circuits say" } else { "network says" };
        for (class, area) in frame.areas(&Polygons::from_iter([ground])) {
            // Areas may overlap, and a faded one would let the one below show.
            self.area(area.iter(), Paint::fill(Colour::PAPER), String::new());
            self.keys.pop_if(|(.., meaning)| meaning.is_empty());
            self.area(area.iter(), fill(class), format!("{subject} {}", units.class_name(class)));
        }
    }

    fn graph(&mut self, graph: &NetworkGraph) {
        self.area(
            [&graph.strip.corners().map(Vertex::at)[..]].into_iter(),
            Paint::fill(Colour::PAPER).faded(0.85),
            String::new(),
        );
        self.keys.pop_if(|(.., meaning)| meaning.is_empty());
        let pieces = |line: &BrokenLine| {
            line.points.windows(2).map(|ends| [ends[0], ends[1]].map(Vertex::at)).collect::<Vec<_>>()
        };
        self.lines(
            graph.ramps.iter().flat_map(|(_, ramp)| pieces(ramp)),
            Paint::line(Colour::NAVY, 1.3),
            "a neuron's output",
        );
        self.lines(
            pieces(&graph.output).into_iter(),
            Paint::line(Colour::LIT, 2.6).with("stroke-linecap", "round"),
            "N",
        );
    }

    fn structure(&mut self, structure: &PlaneStructure, view: &ViewSettings) {
        let regions = &structure.regions;
        if !view.hide_boundary_regions {
            self.area(
                structure.whole_regions(&regions.on_boundary).iter(),
                Paint::fill(Colour::NAVY).faded(0.12),
                "regions on the boundary (Σ₀)".to_owned(),
            );
        }
        let folds = regions.folds.iter().filter(|fold| view.layers.is_none_or(|layers| fold.neuron.layer() < layers));
        let opacity = (11.0 / (folds.clone().count() as f64).sqrt()).clamp(0.25, 0.8);
        let faint = Paint::line(Colour::QUIET, 0.8).faded(opacity);
        self.lines(folds.map(|fold| fold.ends), faint, "a neuron switches");
        let bold = Paint::line(Colour::INK, 2.2).with("stroke-linecap", "round");
        self.lines(structure.all_borders(), bold, "decision boundary");
        if let Ok(shown @ ShownCircuit { redrawing: None, .. }) = &structure.shown {
            self.area(
                shown.mislabelled.iter(),
                Paint::fill(Colour::WRONG).faded(0.45),
                "the circuit differs".to_owned(),
            );
        }
    }

    fn points(&mut self, units: &Units, sample: &Sample, role: &str, opacity: f64) {
        let arm = (110.0 / (sample.len() as f64).sqrt()).clamp(1.5, 4.5);
        for class in 0..units.classes.len() {
            let seen = sample.marks().filter(|&(point, found)| found == class && self.window.contains(point));
            let shape: String = seen.flat_map(|(point, _)| mark(class, self.pixel(point), arm)).map(polyline).collect();
            let name = if units.has_several_classes() { &units.classes[class] } else { truth(class == 1) };
            let mut paint = Paint::line(Colour::of_class(class), if arm < 3.0 { 1.0 } else { 1.8 }).faded(opacity);
            if !units.colours.is_empty() {
                paint = Paint::line(Colour::QUIET, 0.6).faded(0.6 * opacity);
            }
            self.add(
                &shape,
                &mark(class, [7.0; 2], 5.0).map(polyline).collect::<String>(),
                paint,
                format!("{name} {role} point"),
            );
        }
    }

    /// A graph has a `height`, which is the value of N at 1.
    fn axes(&mut self, units: &Units, height: Option<f64>) {
        let Bounds { min, max } = units.outer_box(self.window);
        let bottom = self.top + SIDE;
        let across = Scale::linear([min[0], max[0]], [LEFT, LEFT + SIDE]);
        let up = match height {
            Some(height) => Scale::linear([-height, height], [-1.0, 1.0].map(|level| self.pixel([0.0, level])[1])),
            None => Scale::linear([min[1], max[1]], [bottom, self.top]),
        };
        let svg = &mut self.document.svg;
        svg.axes(across, up, |_, _, label| Some(label));
        let mut frame = rectangle([LEFT, self.top], [SIDE; 2]);
        frame.extend(across.ticks().iter().map(|(value, _)| format!("M{:.1} {bottom}v3", across.place(*value))));
        frame.extend(up.ticks().iter().map(|(value, _)| format!("M{LEFT} {:.1}h-3", up.place(*value))));
        svg.path(&frame, &Paint::line(Colour::QUIET, 1.0));
        let names = units.names().map(|name| shortened(name, 80));
        svg.text([across.middle(), bottom + 37.0], &body_text(Colour::INK).centred(), &names[0]);
        let (place, paint) = upright(up.middle(), body_text(Colour::INK));
        svg.text(place, &paint, if units.has_one_input { "N" } else { &names[1] });
    }
}
