//! The three layers of the input space's picture: the network, what is lit, and the points.

use crate::base::geometry::{PlaneDomain, PolygonCutter, Polygons, Scope, Side, Vertex, distance};
use crate::data::{Sample, Units};
use crate::draw::marks::mark;
use crate::draw::palette::{Colour, TERRITORY_STRENGTH, hexadecimal};
use crate::page::lab::explain::Counterparts;
use crate::page::lab::frame::{BrokenLine, Frame, NetworkGraph};
use crate::page::lab::{Subject, ViewSettings};
use crate::page::widgets::{Painter, colour, layer_style};

/// What the user has switched on or off.
#[derive(Clone, Copy, PartialEq)]
pub struct Overlays {
    pub layers: usize,
    pub boundary_regions: bool,
    pub missed: bool,
}

impl Overlays {
    pub fn of(view: &ViewSettings) -> Self {
        Self {
            layers: view.layers.unwrap_or(usize::MAX),
            boundary_regions: !view.hide_boundary_regions,
            missed: !view.hide_missed,
        }
    }
}

/// The colour of a class's marks.
pub fn class_ink(units: &Units, class: usize) -> String {
    units.colours.get(class).map_or_else(|| colour(Colour::of_class(class).variable), |&own| hexadecimal(own))
}

/// The colours of a circuit's tiles, where a node is False and where it is True.
pub fn tile_colours(units: &Units, class: usize) -> [String; 2] {
    match units.colours.get(class) {
        // A picture's colour may be any, so the rest takes whichever end of the greys is farther from it.
        Some(own) => [
            if own.iter().map(|&channel| u32::from(channel)).sum::<u32>() > 570 { "#8b919c" } else { "#f3f3f1" }
                .to_owned(),
            hexadecimal(*own),
        ],
        None if units.has_several_classes() => [colour("--wash"), class_ink(units, class)],
        None => [colour("--false-fill"), colour("--true-tile")],
    }
}

/// Fills the area in which a class wins.
pub fn territory(painter: &Painter, units: &Units, class: usize, area: &Polygons) {
    painter.polygons(area.iter());
    if !units.has_several_classes() && units.colours.is_empty() {
        return painter.fill(&colour(["--false-fill", "--true-fill"][class]));
    }
    // Areas may overlap, and a faded one would let the one below show.
    painter.context.set_fill_style_str(&colour("--paper"));
    painter.context.fill();
    painter.context.set_global_alpha(if units.colours.is_empty() { TERRITORY_STRENGTH } else { 0.9 });
    painter.fill(&class_ink(units, class));
    painter.context.set_global_alpha(1.0);
}

/// Paints a frame's network, with the chosen overlays.
pub fn network(painter: &Painter, frame: &Frame, overlays: Overlays) {
    let (domain, units) = (&frame.question.domain(), &frame.question.units);
    let is_boxed = domain.scope == Scope::Box || frame.structure().is_none() || frame.redrawing().is_some();
    if is_boxed && !domain.bounds.holds(&painter.window) {
        painter.rectangle(&painter.window).hatch(&colour("--rule"), 9.0);
    }
    let ground = if is_boxed { domain.bounds } else { painter.window }.corners().map(Vertex::at);
    for (class, area) in frame.areas(&Polygons::from_iter([&ground[..]])) {
        territory(painter, units, class, &area);
    }
    let Some(structure) = frame.structure() else { return };
    let regions = &structure.regions;
    if frame.redrawing().is_some() {
        return painter.segments(structure.all_borders()).stroke(&colour("--quiet"), 0.8, &[2.0, 3.0]);
    }
    if overlays.boundary_regions {
        painter.polygons(structure.whole_regions(&regions.on_boundary).iter()).fill(&colour("--boundary-region"));
    }

    // Many lines would bury the picture, so they fade as they multiply.
    let drawn = regions.folds.iter().filter(|fold| fold.neuron.layer() < overlays.layers).count();
    painter.context.set_global_alpha((11.0 / (drawn as f64).sqrt()).clamp(0.22, 0.85));
    for layer in (0..regions.states.layout().depth().min(overlays.layers)).rev() {
        let (ink, dashes) = layer_style(layer);
        let folds = regions.folds.iter().filter(|fold| fold.neuron.layer() == layer);
        painter.segments(folds.map(|fold| fold.ends)).stroke(&ink, if drawn < 300 { 1.3 } else { 0.9 }, dashes);
    }
    painter.context.set_global_alpha(1.0);

    if painter.window != domain.bounds {
        painter.rectangle(&domain.bounds).stroke(&colour("--quiet"), 1.0, &[4.0, 3.0]);
    }
    if structure.territories.is_some() || units.has_one_input {
        painter.segments(structure.all_borders()).stroke(&colour("--ink"), 1.0, &[]);
    }
    match frame.graph(&painter.window) {
        Some(found) => graph(painter, &found),
        None => painter.segments(structure.boundary.pieces.iter().map(|piece| piece.ends)).stroke(
            &colour("--ink"),
            2.2,
            &[],
        ),
    }
    if overlays.missed {
        for &region in structure.missed() {
            painter.ring(structure.boundary.point_in(regions, region), [4.5; 2]);
        }
        painter.stroke(&colour("--wrong"), 1.3, &[]);
    }
}

fn graph(painter: &Painter, graph: &NetworkGraph) {
    painter.rectangle(&graph.strip).fill(&colour("--veil"));
    let axis = [graph.strip.min[0], graph.strip.max[0]].map(|x| Vertex::at([x, 0.0]));
    painter.segments([axis]).stroke(&colour("--quiet"), 1.0, &[]);
    for (neuron, ramp) in &graph.ramps {
        broken_line(painter, ramp, &layer_style(neuron.layer()).0, if graph.ramps.len() > 20 { 0.8 } else { 1.6 });
    }
    broken_line(painter, &graph.output, &colour("--ink"), 2.6);
}

fn broken_line(painter: &Painter, line: &BrokenLine, ink: &str, width: f64) {
    painter.context.set_line_join("round");
    painter.polyline(line.points.iter().map(|&point| painter.pixel(point))).stroke(ink, width, &[]);
    let radius = if line.kinks.len() > 30 { width } else { width + 1.6 };
    line.kinks.iter().for_each(|&kink| _ = painter.ring(kink, [radius; 2]));
    painter.fill(ink);
}

/// Where the circuit on show differs from the network.
pub fn errors(painter: &Painter, frame: &Frame) {
    let Some(shown) = frame.shown().ok().filter(|shown| shown.finding.differs() && shown.redrawing.is_none()) else {
        return;
    };
    let is_fault = !shown.is_approximate();
    hatched(painter, &shown.mislabelled, shown.finding.mislabelled_share(), is_fault);
    for &index in &shown.changed_points {
        let [x, y] = painter.pixel(frame.training_point(index as usize).0);
        painter.polyline([[x - 7.0, y], [x, y - 7.0], [x + 7.0, y], [x, y + 7.0], [x - 7.0, y]]);
    }
    painter.stroke(&ink_of_difference(is_fault), 1.3, &[]);
}

/// Red is for what went wrong, and an approximation has not.
fn ink_of_difference(is_fault: bool) -> String {
    colour(if is_fault { "--wrong" } else { "--active" })
}

/// Cells on which two things differ, which are this share of the box.
pub fn hatched(painter: &Painter, cells: &Polygons, share: Option<f64>, is_fault: bool) {
    let ink = ink_of_difference(is_fault);
    painter.polygons(cells.iter()).fill(&colour(if is_fault { "--wrong-fill" } else { "--boundary-region" }));
    painter.polygons(cells.iter()).hatch(&ink, 5.0);
    // A cell can be far thinner than a pixel.
    if share.is_none_or(|share| share < if is_fault { 0.02 } else { 0.002 }) {
        painter.polygons(cells.iter()).stroke(&ink, 3.0, &[]);
    }
}

/// Paints what lights up with the chosen subject.
pub fn lit(painter: &Painter, frame: &Frame, chosen: Option<Subject>, lit: &Counterparts) {
    let Some(structure) = frame.structure() else { return };
    let accent = colour("--lit");
    let pieces = &structure.boundary.pieces;
    if let Some(area) = &lit.area {
        if matches!(chosen, Some(Subject::Region(_) | Subject::Piece(_))) {
            painter.polygons(area.iter()).outline(&accent, 1.5, &[]).fill(&colour("--lit-fill"));
        } else if matches!(chosen, Some(Subject::Neuron(neuron)) if neuron.layer() < frame.question.network.hidden().len())
        {
            // Where a hidden neuron is on says nothing of the labels, so their colours show through.
            painter.context.set_global_alpha(0.7);
            painter.polygons(area.iter()).fill(&colour("--lit-fill"));
            painter.context.set_global_alpha(1.0);
        } else {
            painter.rectangle(&painter.window).fill(&colour("--veil"));
            painter.polygons(area.iter()).fill(&colour("--true-shade"));
            painter.segments(pieces.iter().map(|piece| piece.ends)).stroke(&colour("--ink"), 1.3, &[]);
        }
    }

    if let Some(Subject::Neuron(neuron)) = chosen {
        let ramps = frame.graph(&painter.window).into_iter().flat_map(|graph| graph.ramps);
        ramps.filter(|(other, _)| *other == neuron).for_each(|(_, ramp)| broken_line(painter, &ramp, &accent, 2.6));
    }

    let mut cutter = PolygonCutter::new(&PlaneDomain::boxed(painter.window));
    // The probe is always there, so its lines are drawn unasked only if they are few.
    for &line in lit.lines.iter().filter(|_| chosen.is_some() || lit.lines.len() <= 2) {
        let whole = cutter.start(&painter.window.corners().map(Vertex::at));
        if cutter.side(line, whole) == Side::Both {
            let chord = cutter.cut(line, whole).chord;
            painter.polyline(cutter.vertices(chord).iter().map(|end| painter.pixel(end.point())));
        }
    }
    painter.stroke(&accent, 1.3, &[6.0, 4.0]);
    painter.segments(lit.segments.iter().copied()).stroke(&accent, 2.0, &[]);
    let lit_pieces = pieces.iter().filter(|piece| lit.pieces.contains(&piece.region));
    painter.segments(lit_pieces.map(|piece| piece.ends)).stroke(&accent, 4.5, &[]);

    if let (Some(point), Some(nearest)) = (lit.point, lit.nearest) {
        painter.segments([[point, nearest].map(Vertex::at)]).stroke(&accent, 1.5, &[]);
        painter.ring(nearest, [3.5; 2]).fill(&accent);
        // The axes differ in scale, so only this shows that nothing is nearer.
        if chosen.is_some() && !frame.question.units.has_one_input {
            let radii = [0, 1].map(|axis| distance(point, nearest) / painter.window.size()[axis] * painter.size[axis]);
            painter.ring(point, radii).stroke(&accent, 0.8, &[2.0, 3.0]);
        }
    }
    if let (Some(point), Some(Subject::Point(_))) = (lit.point, chosen) {
        painter.ring(point, [8.0; 2]).stroke(&accent, 2.0, &[]);
    }
}

/// Each class has its own mark, such as + for True and − for False. `arm` is half a mark's width in pixels.
pub fn points(painter: &Painter, units: &Units, sample: &Sample, arm: f64) {
    for class in 0..units.classes.len() {
        let marks = sample.marks().filter(|&(point, given)| given == class && painter.window.contains(point));
        marks.flat_map(|(point, _)| mark(class, painter.pixel(point), arm)).for_each(|line| _ = painter.polyline(line));
        painter.stroke(&class_ink(units, class), (arm / 2.0).clamp(1.0, if class < 3 { 1.9 } else { 1.5 }), &[]);
    }
}

/// A mark's arm that suits a picture's size and the number of points in it.
pub fn arm_for(painter: &Painter, sample: &Sample) -> f64 {
    (painter.size[0].min(painter.size[1]) / (sample.len() as f64).sqrt() / 5.5).clamp(1.5, 4.5)
}
