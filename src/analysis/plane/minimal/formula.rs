//! A formula that uses each piece of the boundary once.
//!
//! For one curve this is the construction of Dobkin, Guibas, Hershberger and Snoeyink (1988): at a corner on the
//! curve's convex hull, both edges can be drawn on for ever without meeting it again. That makes two shorter curves,
//! and the True side is the AND of theirs at a left turn, and the OR at a right turn.

use super::curves::{BoundaryCurve, curves};
use crate::analysis::plane::PlaneBuilder;
use crate::analysis::plane::{Boundary, PlaneRegions};
use crate::base::geometry::{Bounds, Line, PlaneDomain, Point, Scope, Tolerance, Vertex};
use crate::base::order::sort_by_number;
use crate::circuit::{Circuit, NodeId, Op};

/// An edge, in units of the box's reach.
#[derive(Clone, Copy)]
struct ScaledEdge {
    atom: NodeId,
    /// Meaningless for the first leg of a path, which comes from infinity.
    start: Point,
    heading: Point,
}

/// A curve's formula, and a point on the curve.
struct CurveFormula {
    formula: NodeId,
    marker: Point,
}

/// `None` if the boundary is not a set of separate curves.
pub fn from_curves(regions: &PlaneRegions, boundary: &Boundary) -> Option<Circuit> {
    if !boundary.is_generic() {
        return None;
    }
    let tolerance = Tolerance::new(&regions.domain);
    let mut builder = PlaneBuilder::new(&regions.domain);
    let curves = curves(regions, boundary)?;
    let lines = curves.iter().flat_map(|curve| &curve.edges).map(|edge| edge.line);
    if !curves.is_empty() && lines.clone().all(|line| line.b == 0.0) {
        let root = intervals(lines.collect(), &mut builder);
        return Some(builder.finish(root));
    }
    let mut sides = Vec::new();
    for curve in curves {
        let longest =
            curve.edges.iter().max_by(|a, b| tolerance.gap(a.from, a.to).total_cmp(&tolerance.gap(b.from, b.to)))?;
        let formula = true_side(&curve, &tolerance, &mut builder)?;
        sides.push(CurveFormula { formula, marker: Vertex::inside(&[longest.from, longest.to]) });
    }
    let root = nest(sides, regions.first_label(), &mut builder);
    Some(builder.finish(root))
}

/// The inside of a polygon that does not cross itself. Each edge is its first corner, and a line with the inside on its
/// True side. They go counter-clockwise, and each atom is one of their lines.
pub fn polygon_circuit(edges: &[(Point, Line)]) -> Option<Circuit> {
    let bounds = Bounds::around(edges.iter().map(|(corner, _)| *corner));
    let mut builder = PlaneBuilder::new(&PlaneDomain { bounds, scope: Scope::Plane });
    let leg =
        |&(start, line): &(Point, Line)| ScaledEdge { atom: builder.atom(line), start, heading: [line.b, -line.a] };
    let root = around_loop(&mut edges.iter().map(leg).collect::<Vec<_>>(), &mut builder)?;
    Some(builder.finish(root))
}

/// Thresholds on the first input alone make an OR of intervals, each the AND of its ends.
fn intervals(mut thresholds: Vec<Line>, builder: &mut PlaneBuilder) -> NodeId {
    sort_by_number(&mut thresholds, |line| -line.c / line.a);
    let mut interval = |ends: &[Line]| {
        let atoms: Vec<NodeId> = ends.iter().map(|&line| builder.atom(line)).collect();
        builder.gate(Op::And, atoms)
    };
    let intervals: Vec<NodeId> =
        thresholds.chunk_by(|left, right| left.a > 0.0 || right.a < 0.0).map(&mut interval).collect();
    builder.gate(Op::Or, intervals)
}

/// Curves never cross, so each of the others lies wholly on one side of the first. Those on its True side cut holes
/// in it, and those on its False side add islands.
fn nest(mut sides: Vec<CurveFormula>, label_if_none: bool, builder: &mut PlaneBuilder) -> NodeId {
    let Some(first) = sides.pop() else { return builder.constant(label_if_none) };
    let (inside, outside) = sides.into_iter().partition(|side| builder.nodes.holds(first.formula, &side.marker));
    let holes = nest(inside, true, builder);
    let islands = nest(outside, false, builder);
    let land = builder.gate(Op::And, [first.formula, holes]);
    builder.gate(Op::Or, [land, islands])
}

fn true_side(curve: &BoundaryCurve, tolerance: &Tolerance, builder: &mut PlaneBuilder) -> Option<NodeId> {
    let scaled = |vertex: Vertex| {
        let [x, y, w] = tolerance.scaled(vertex);
        [x / w, y / w]
    };
    let mut legs = Vec::new();
    for edge in &curve.edges {
        // The line gives the heading more precisely than the ends of a short edge do.
        let normal =
            Line { a: edge.line.a * tolerance.reach[0], b: edge.line.b * tolerance.reach[1], c: 0.0 }.unit()?;
        legs.push(ScaledEdge {
            atom: builder.atom(edge.line),
            start: scaled(edge.from),
            heading: [normal.b, -normal.a],
        });
    }
    legs.dedup_by_key(|leg| leg.atom);
    if curve.is_loop {
        if legs.len() > 1 && legs[0].atom == legs[legs.len() - 1].atom {
            legs.remove(0);
        }
        return around_loop(&mut legs, builder);
    }
    let first = curve.edges.first()?;
    let last = curve.edges.last()?;
    if legs.len() > 2 && first.from.is_finite() && last.to.is_finite() {
        // Drawn on beyond the box, the two ends may cross. Then the path is part of a loop.
        let entry = legs[0];
        let exit = legs[legs.len() - 1];
        let gap = minus(scaled(last.to), entry.start);
        let turn = cross(entry.heading, exit.heading);
        let before_entry = -cross(gap, exit.heading) / turn;
        let past_exit = cross(gap, entry.heading) / turn;
        if turn != 0.0 && before_entry >= 0.0 && past_exit >= 0.0 {
            legs[0].start = [0, 1].map(|axis| entry.start[axis] - before_entry * entry.heading[axis]);
            return around_loop(&mut legs, builder);
        }
    }
    Some(along_path(&legs, builder))
}

/// A loop is two paths between opposite corners of its hull.
fn around_loop(legs: &mut [ScaledEdge], builder: &mut PlaneBuilder) -> Option<NodeId> {
    // A direction that no hand-made network's edge is square to.
    let height = |leg: &ScaledEdge| dot(leg.start, [0.948_161_4, 0.317_789_2]);
    let top = (0..legs.len()).max_by(|&a, &b| height(&legs[a]).total_cmp(&height(&legs[b])))?;
    legs.rotate_left(top);
    let bottom = (1..legs.len()).min_by(|&a, &b| height(&legs[a]).total_cmp(&height(&legs[b])))?;
    let halves = [along_path(&legs[..bottom], builder), along_path(&legs[bottom..], builder)];
    Some(builder.gate(turn(legs[legs.len() - 1], legs[0]), halves))
}

/// The True side of a path whose first and last legs go on for ever.
fn along_path(legs: &[ScaledEdge], builder: &mut PlaneBuilder) -> NodeId {
    let first = legs[0];
    let last = legs[legs.len() - 1];
    if legs.len() == 1 {
        return first.atom;
    }
    // A direction in which both ends fall away. Of two formulas for it, take the one that does not cancel.
    let up = if dot(first.heading, last.heading) < 0.0 {
        minus(first.heading, last.heading)
    } else {
        let sign = if turn(first, last) == Op::And { 1.0 } else { -1.0 };
        [sign * (first.heading[1] + last.heading[1]), -sign * (first.heading[0] + last.heading[0])]
    };
    let rises = |leg: usize| leg == 0 || (leg + 1 < legs.len() && dot(legs[leg].heading, up) > 0.0);
    let peaks = (1..legs.len()).filter(|&corner| rises(corner - 1) && !rises(corner));
    let corner = peaks.max_by(|&a, &b| dot(minus(legs[a].start, legs[b].start), up).total_cmp(&0.0)).unwrap_or(1);
    let halves = [along_path(&legs[..corner], builder), along_path(&legs[corner..], builder)];
    builder.gate(turn(legs[corner - 1], legs[corner]), halves)
}

fn turn(before: ScaledEdge, after: ScaledEdge) -> Op {
    if cross(before.heading, after.heading) > 0.0 { Op::And } else { Op::Or }
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}
