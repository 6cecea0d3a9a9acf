//! A line that is held by two handles.

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, Line, Point, Vertex, distance};

/// Coefficients are whole multiples of 1 over this. Then the compiled network's weights are exact, even in f32.
const GRID: f64 = 16_384.0;
const FARTHEST: f64 = 1e8;

/// It is True on the left, seen from the first handle towards the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandLine(pub [Point; 2]);

impl HandLine {
    /// With its handles on the part of a line that is nearest to the middle of a box.
    pub fn along(line: Line, bounds: &Bounds) -> Option<Self> {
        let unit = line.unit()?;
        let reach = bounds.size()[0].min(bounds.size()[1]) / 5.0;
        let [x, y] = bounds.centre();
        let near = Self([-reach, reach].map(|way| [x + way * unit.b, y - way * unit.a])).moved_onto(unit)?;
        let inside = |ends: [Point; 2]| Self([0.3, 0.7].map(|share| between(ends, share)));
        Some(near.chord(bounds).map(inside).filter(Self::is_sound).unwrap_or(near))
    }

    /// Each handle goes to the nearest point of another line, which also gives the True side.
    pub fn moved_onto(self, line: Line) -> Option<Self> {
        let unit = line.unit()?;
        let nearest = |handle: Point| {
            let gap = unit.at(Vertex::at(handle));
            [handle[0] - gap * unit.a, handle[1] - gap * unit.b]
        };
        let moved = Some(Self(self.0.map(nearest))).filter(Self::is_sound)?;
        Some(if moved.line().a * unit.a + moved.line().b * unit.b < 0.0 { moved.flipped() } else { moved })
    }

    pub fn is_sound(&self) -> bool {
        self.0.as_flattened().iter().all(|value| value.abs() < FARTHEST) && distance(self.0[0], self.0[1]) > 1e-6
    }

    /// The half-plane, with a normal of about length 1.
    pub fn line(&self) -> Line {
        let [from, to] = self.0;
        let length = distance(from, to);
        let on_grid = |value: f64| (value * GRID).round() / GRID + 0.0;
        let [a, b] = [(from[1] - to[1]) / length, (to[0] - from[0]) / length].map(on_grid);
        let [x, y] = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        Line { a, b, c: on_grid(-(a * x + b * y)) }
    }

    pub fn flipped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn moved(self, by: Point) -> Self {
        Self(self.0.map(|[x, y]| [x + by[0], y + by[1]]))
    }

    /// Counter-clockwise, about the point between its handles.
    pub fn turned(self, radians: f64) -> Self {
        let [x, y] = between(self.0, 0.5);
        let (sin, cos) = libm::sincos(radians);
        Self(self.0.map(|[u, v]| [x + cos * (u - x) - sin * (v - y), y + sin * (u - x) + cos * (v - y)]))
    }

    /// Its part inside a box, in the direction of its handles.
    pub fn chord(&self, bounds: &Bounds) -> Option<[Point; 2]> {
        let beyond = distance(self.0[0], bounds.centre()) + distance(bounds.min, bounds.max);
        let share = beyond / distance(self.0[0], self.0[1]);
        bounds.clip_segment([-share, share].map(|share| Vertex::at(between(self.0, share))))
    }
}

fn between([from, to]: [Point; 2], share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}
