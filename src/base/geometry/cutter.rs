//! Cuts convex polygons by lines, on a stack of vertices, so that a depth-first search hardly allocates.

use wide::f64x2;

use super::{Line, PlaneDomain, Point, Scope, Vertex};
use crate::base::tolerances::{BOX_TOLERANCE, PLANE_TOLERANCE, RESOLUTION};

/// Where a polygon lies with respect to a line. Vertices on the line count for neither side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// No vertex is negative. A function that is 0 all over is here too, as 0 is True.
    Above,
    Below,
    Both,
}

/// The scale of a domain. Vertices are kept at max(|x|/reach, |y|/reach, w) = 1, so a line has one slack everywhere.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub reach: Point,
    pub tolerance: f64,
    scope: Scope,
}

impl Tolerance {
    pub fn new(domain: &PlaneDomain) -> Self {
        let tolerance = if domain.scope == Scope::Box { BOX_TOLERANCE } else { PLANE_TOLERANCE };
        Self { reach: domain.bounds.reach(), tolerance, scope: domain.scope }
    }

    pub fn slack(&self, line: Line) -> f64 {
        self.tolerance * self.size(line)
    }

    /// A bound on a line's value at any vertex.
    pub fn size(&self, line: Line) -> f64 {
        line.a.abs() * self.reach[0] + line.b.abs() * self.reach[1] + line.c.abs()
    }

    pub fn is_on(&self, line: Line, vertex: Vertex) -> bool {
        line.at(vertex).abs() <= self.slack(line)
    }

    /// The edges of a polygon that lie on a line, other than those at infinity.
    pub fn edges_on(self, line: Line, polygon: &[Vertex]) -> impl Iterator<Item = [Vertex; 2]> {
        edges(polygon)
            .filter(move |ends| ends.iter().all(|&end| self.is_on(line, end)) && ends.iter().any(|end| end.is_finite()))
    }

    pub fn side(&self, line: Line, polygon: &[Vertex]) -> Side {
        let slack = self.slack(line);
        let mut above = false;
        let mut below = false;
        for &vertex in polygon {
            let value = line.at(vertex);
            above |= value > slack;
            below |= value < -slack;
        }
        match (above, below) {
            (true, true) => Side::Both,
            (false, true) => Side::Below,
            // The uncut plane has no finite vertex to show the sign of a constant.
            (false, false) if line.c < 0.0 && !polygon.iter().any(|vertex| vertex.is_finite()) => Side::Below,
            _ => Side::Above,
        }
    }

    /// A vertex in units of the box's reach.
    pub fn scaled(&self, vertex: Vertex) -> [f64; 3] {
        [vertex.x / self.reach[0], vertex.y / self.reach[1], vertex.w]
    }

    pub fn gap(&self, first: Vertex, second: Vertex) -> f64 {
        let first = self.scaled(first);
        let second = self.scaled(second);
        (0..3).map(|axis| (first[axis] - second[axis]).abs()).fold(0.0, f64::max)
    }

    /// Roughly the width of a polygon where it is thinnest, as a share of the box.
    pub fn thickness(&self, polygon: &[Vertex]) -> f64 {
        // A fan from a vertex at infinity would give a half-plane no area.
        let Some(&corner) = polygon.iter().max_by(|a, b| a.w.total_cmp(&b.w)).filter(|vertex| vertex.is_finite())
        else {
            return 1.0;
        };
        let apex = self.scaled(corner);
        let from_apex = |vertex| [0, 1, 2].map(|axis| self.scaled(vertex)[axis] - apex[axis]);
        let fan = edges(polygon).map(|edge| {
            let u = from_apex(edge[0]);
            let v = from_apex(edge[1]);
            apex[0] * (u[1] * v[2] - u[2] * v[1]) - apex[1] * (u[0] * v[2] - u[2] * v[0])
                + apex[2] * (u[0] * v[1] - u[1] * v[0])
        });
        let length = polygon.iter().map(|&vertex| self.gap(corner, vertex)).fold(f64::MIN_POSITIVE, f64::max);
        fan.sum::<f64>().abs() / length
    }

    pub fn is_sliver(&self, polygon: &[Vertex]) -> bool {
        self.thickness(polygon) < RESOLUTION
    }

    #[inline(always)]
    fn normalised(&self, vertex: Vertex) -> Vertex {
        if self.scope == Scope::Box {
            return Vertex { w: 1.0, ..vertex };
        }
        let size = self.scaled(vertex).iter().fold(0.0, |size: f64, value| size.max(value.abs()));
        Vertex { x: vertex.x / size, y: vertex.y / size, w: vertex.w / size }
    }

    /// A vertex between two far ends of a chord. Without it, an edge between opposite directions would not say
    /// which of many parallel lines it lies on.
    #[inline(always)]
    fn midway(&self, line: Line, ends: [Vertex; 2]) -> Option<Vertex> {
        if self.scope == Scope::Box {
            return None;
        }
        let [first, second] = ends.map(|end| self.scaled(end));
        if first[0] * second[0] + first[1] * second[1] >= 0.0 || first[2].max(second[2]) > 0.25 {
            return None;
        }
        let unit = Line { a: line.a * self.reach[0], b: line.b * self.reach[1], c: line.c }.unit()?;
        let foot = Vertex::at([-unit.a * unit.c * self.reach[0], -unit.b * unit.c * self.reach[1]]);
        Some(self.normalised(foot))
    }
}

fn edges(polygon: &[Vertex]) -> impl Iterator<Item = [Vertex; 2]> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Where a segment meets a line that has these values, of opposite signs, at its ends.
#[inline(always)]
pub(super) fn crossing([from, to]: [Vertex; 2], [at_from, at_to]: [f64; 2]) -> Vertex {
    let values = f64x2::from([at_to, at_from]);
    let [back, forth] = (values / (values - f64x2::from([at_from, at_to]))).to_array();
    let (start, end) = (f64x2::from([from.x, from.y]), f64x2::from([to.x, to.y]));
    let [x, y] = start.simd_eq(end).select(start, start * back + end * forth).to_array();
    Vertex { x, y, w: if from.w == to.w { from.w } else { back * from.w + forth * to.w } }
}

/// A polygon on a [`PolygonCutter`]'s stack.
#[derive(Clone, Copy, Debug)]
pub struct PolygonRef {
    start: usize,
    end: usize,
}

/// The two parts of a cell. `above` is higher on the stack, so a search must finish with it first.
pub struct PolygonCut {
    pub below: PolygonRef,
    pub above: PolygonRef,
    /// The new edge, directed so that `above` is on its left. It has three vertices if it had to be divided.
    pub chord: PolygonRef,
}

pub struct PolygonCutter {
    pub tolerance: Tolerance,
    /// Only the vertices below `top` are in use.
    stack: Vec<Vertex>,
    top: usize,
    values: Vec<f64>,
}

impl PolygonCutter {
    pub fn new(domain: &PlaneDomain) -> Self {
        Self { tolerance: Tolerance::new(domain), stack: Vec::with_capacity(256), top: 0, values: vec![0.0; 16] }
    }

    /// Empties the stack and puts one polygon on it.
    pub fn start(&mut self, polygon: &[Vertex]) -> PolygonRef {
        self.stack.clear();
        self.stack.extend_from_slice(polygon);
        self.top = polygon.len();
        PolygonRef { start: 0, end: polygon.len() }
    }

    /// Frees everything that was pushed after `cell`.
    pub fn return_to(&mut self, cell: PolygonRef) {
        self.top = cell.end;
    }

    #[inline(always)]
    pub fn vertices(&self, cell: PolygonRef) -> &[Vertex] {
        &self.stack[cell.start..cell.end]
    }

    pub fn side(&self, line: Line, cell: PolygonRef) -> Side {
        self.tolerance.side(line, self.vertices(cell))
    }

    /// Finds a line's value at each vertex of a cell, and the cell's side unless one of them is within `margin` of 0.
    #[inline(always)]
    pub fn measure(&mut self, line: Line, cell: PolygonRef, margin: f64) -> Option<Side> {
        let vertices = &self.stack[cell.start..cell.end];
        if self.values.len() < vertices.len() {
            self.values.resize(2 * vertices.len(), 0.0);
        }
        let (mut below, mut above) = (0, 0);
        for (value, &vertex) in self.values.iter_mut().zip(vertices) {
            *value = line.at(vertex);
            below += usize::from(*value < -margin);
            above += usize::from(*value > margin);
        }
        (below + above == vertices.len()).then_some(match (below, above) {
            (0, _) => Side::Above,
            (_, 0) => Side::Below,
            _ => Side::Both,
        })
    }

    /// Cuts a cell that lies on [`Side::Both`] sides of a line.
    pub fn cut(&mut self, line: Line, cell: PolygonRef) -> PolygonCut {
        self.measure(line, cell, 0.0);
        self.cut_measured(line, cell)
    }

    /// The same for the line and the cell that were last measured.
    #[inline(always)]
    pub fn cut_measured(&mut self, line: Line, cell: PolygonRef) -> PolygonCut {
        let slack = self.tolerance.slack(line);
        if self.stack.len() < self.top + cell.end - cell.start + 6 {
            self.stack.resize(2 * self.top + 6, Vertex::at([0.0; 2]));
        }
        let (used, free) = self.stack.split_at_mut(self.top);
        let vertices = &used[cell.start..cell.end];
        let values = &self.values[..vertices.len()];
        let count = vertices.len();
        let next = |index: usize| if index + 1 == count { 0 } else { index + 1 };
        let previous = |index: usize| if index == 0 { count - 1 } else { index - 1 };

        // The negative vertices of a convex polygon are one run, around the lowest.
        let lowest = (1..count).fold(0, |lowest, index| if values[index] < values[lowest] { index } else { lowest });
        let mut first = lowest;
        let mut last = lowest;
        while values[previous(first)] < -slack {
            first = previous(first);
        }
        while values[next(last)] < -slack {
            last = next(last);
        }
        let before = previous(first);
        let after = next(last);
        let meet = |outer: usize, inner: usize| {
            let ends = [vertices[outer], vertices[inner]];
            if values[outer] <= slack {
                ends[0]
            } else {
                self.tolerance.normalised(crossing(ends, [values[outer], values[inner]]))
            }
        };
        let leaves = meet(before, first);
        let returns = meet(after, last);
        let midway = self.tolerance.midway(line, [leaves, returns]);

        let mut written = 0;
        let mut push = |vertex: Vertex| {
            free[written] = vertex;
            written += 1;
            self.top + written
        };
        push(returns);
        midway.map(&mut push);
        let mut above_start = push(leaves);
        let mut index = first;
        while index != after {
            above_start = push(vertices[index]);
            index = next(index);
        }
        push(leaves);
        midway.map(&mut push);
        let chord = PolygonRef { start: above_start, end: push(returns) };
        while index != first {
            if values[index] > slack || (index != after && index != before) {
                push(vertices[index]);
            }
            index = next(index);
        }
        let below = PolygonRef { start: self.top, end: above_start };
        self.top += written;
        PolygonCut { below, above: PolygonRef { start: above_start, end: self.top }, chord }
    }

    /// The part of a cell on one side of a line, if it has area.
    pub fn part(&mut self, line: Line, cell: PolygonRef, above: bool) -> Option<PolygonRef> {
        match self.side(line, cell) {
            Side::Both => Some(self.cut(line, cell)).map(|cut| if above { cut.above } else { cut.below }),
            side => ((side == Side::Above) == above).then_some(cell),
        }
    }
}
