//! The three layers of the input space's picture: the network, what is lit, and the points.

use crate::base::geometry::{PlaneDomain, PolygonCutter, Polygons, Scope, Side, Vertex, distance};
use crate::data::Sample;
use crate::page::lab::Subject;
use crate::page::lab::explain::Counterparts;
use crate::page::lab::frame::Frame;
use crate::page::widgets::{Painter, colour, layer_style};

/// What the user has switched on or off.
#[derive(Clone, Copy, PartialEq)]
pub struct Overlays {
    pub layers: usize,
    pub boundary_regions: bool,
    pub missed: bool,
}

/// Paints a frame's network, with the chosen overlays.
pub fn network(painter: &Painter, frame: &Frame, overlays: Overlays) {
    let Some(structure) = frame.structure() else {
        painter.rectangle(&frame.question.data.bounds).fill(&colour("--false-fill"));
        return painter.polygons(frame.answer.sketch.iter()).fill(&colour("--true-fill"));
    };
    let regions = &structure.regions;
    let domain = &regions.domain;
    if domain.scope == Scope::Box && !domain.bounds.holds(&painter.window) {
        painter.rectangle(&painter.window).hatch(&colour("--rule"), 9.0);
    }
    painter
        .rectangle(if domain.scope == Scope::Box { &domain.bounds } else { &painter.window })
        .fill(&colour("--false-fill"));
    painter.polygons(structure.true_set.iter()).fill(&colour("--true-fill"));
    if overlays.boundary_regions {
        painter
            .polygons(regions.on_boundary.iter().map(|&region| regions.polygon(region)))
            .fill(&colour("--boundary-region"));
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
    painter.segments(structure.boundary.pieces.iter().map(|piece| piece.ends)).stroke(&colour("--ink"), 2.2, &[]);
    if overlays.missed {
        for &region in structure.missed() {
            painter.ring(structure.boundary.point_in(regions, region), [4.5; 2]);
        }
        painter.stroke(&colour("--wrong"), 1.3, &[]);
    }
}

/// Where the circuit on show differs from the network.
pub fn errors(painter: &Painter, frame: &Frame) {
    let Some(shown) = frame.shown().ok().filter(|shown| shown.finding.differs()) else { return };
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
        if chosen.is_some() {
            let radii = [0, 1].map(|axis| distance(point, nearest) / painter.window.size()[axis] * painter.size[axis]);
            painter.ring(point, radii).stroke(&accent, 0.8, &[2.0, 3.0]);
        }
    }
    if let (Some(point), Some(Subject::Point(_))) = (lit.point, chosen) {
        painter.ring(point, [8.0; 2]).stroke(&accent, 2.0, &[]);
    }
}

/// True points as +, and False points as −. `arm` is half a mark's width in pixels.
pub fn points(painter: &Painter, sample: &Sample, arm: f64) {
    for (label, ink) in [(false, "--false"), (true, "--true")] {
        let marks = sample.points().filter(|&(point, given)| given == label && painter.window.contains(point));
        for [x, y] in marks.map(|(point, _)| painter.pixel(point)) {
            painter.polyline([[x - arm, y], [x + arm, y]]);
            if label {
                painter.polyline([[x, y - arm], [x, y + arm]]);
            }
        }
        painter.stroke(&colour(ink), (arm / 2.0).clamp(1.0, 1.9), &[]);
    }
}

/// A mark's arm that suits a picture's size and the number of points in it.
pub fn arm_for(painter: &Painter, sample: &Sample) -> f64 {
    (painter.size[0].min(painter.size[1]) / (sample.len() as f64).sqrt() / 5.5).clamp(1.5, 4.5)
}
