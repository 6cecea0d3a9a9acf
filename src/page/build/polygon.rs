//! A traced outline as a formula that uses each edge once.

use super::{BuildError, HandCircuit, HandLine};
use crate::analysis::plane::polygon_circuit;
use crate::base::geometry::{Point, distance};
use crate::circuit::Atom;

/// Twice the area of a triangle, above 0 if it turns left.
fn turn(from: Point, by: Point, to: Point) -> f64 {
    (by[0] - from[0]) * (to[1] - from[1]) - (by[1] - from[1]) * (to[0] - from[0])
}

fn edges(corners: &[Point]) -> Vec<[Point; 2]> {
    (0..corners.len()).map(|place| [corners[place], corners[(place + 1) % corners.len()]]).collect()
}

fn meet(first: [Point; 2], second: [Point; 2]) -> bool {
    let straddles =
        |[from, to]: [Point; 2], [one, other]: [Point; 2]| turn(from, to, one) * turn(from, to, other) <= 0.0;
    let overlap = |axis: usize| {
        let reaches = |[a, b]: [Point; 2], [c, d]: [Point; 2]| a[axis].max(b[axis]) >= c[axis].min(d[axis]);
        reaches(first, second) && reaches(second, first)
    };
    straddles(first, second) && straddles(second, first) && overlap(0) && overlap(1)
}

impl HandCircuit {
    /// True inside the polygon with these corners, which may go round either way.
    pub fn of_polygon(corners: &[Point]) -> Result<Self, BuildError> {
        let mut corners = corners.to_vec();
        // A corner that is clicked twice, or that lies straight between its neighbours, is none.
        let is_idle = |corners: &[Point], place: usize| {
            let [from, by, to] = [0, 1, 2].map(|step| corners[(place + step) % corners.len()]);
            turn(from, by, to).abs() <= 1e-3 * distance(from, by) * distance(by, to)
        };
        while let Some(place) = (0..corners.len()).find(|&place| is_idle(&corners, place)) {
            corners.remove((place + 1) % corners.len());
        }
        if corners.len() < 3 {
            return Err(BuildError::FewCorners);
        }
        if edges(&corners).iter().map(|&[from, to]| turn(corners[0], from, to)).sum::<f64>() < 0.0 {
            corners.reverse();
        }
        let edges = edges(&corners);
        let apart_from = |place: usize| edges.iter().cycle().skip(place + 2).take(edges.len() - 3);
        if (0..edges.len()).any(|place| apart_from(place).any(|&other| meet(edges[place], other))) {
            return Err(BuildError::Crossing);
        }
        let lines: Vec<HandLine> = edges.into_iter().map(HandLine).collect();
        if !lines.iter().all(HandLine::is_sound) {
            return Err(BuildError::Line);
        }
        let circuit = polygon_circuit(&lines.iter().map(|edge| (edge.0[0], edge.line())).collect::<Vec<_>>());
        let line_of = |atom: &Atom| lines.iter().copied().find(|edge| edge.line() == atom.line());
        Self::with_lines(&circuit.ok_or(BuildError::FewCorners)?.with_atoms(line_of))
    }
}
