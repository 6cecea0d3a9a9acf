//! Axis-aligned boxes.

use serde::{Deserialize, Serialize};

use super::{Line, Point, Vertex};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BoundsError {
    #[error("the domain's min must be below its max, and both between 1e-100 and 1e100 in size or 0")]
    Empty,
    #[error("the domain is under {0:e} as wide as it is far from 0, too thin to analyse: centre the inputs")]
    Thin(f64),
}

/// Refuses a side of a box that is empty, or under `thinnest` as wide as it is far from 0.
pub fn check_side(low: f64, high: f64, thinnest: f64) -> Result<(), BoundsError> {
    let reach = low.abs().max(high.abs());
    if !(high > low && (1e-100..=1e100).contains(&reach)) {
        return Err(BoundsError::Empty);
    }
    if high - low < thinnest * reach { Err(BoundsError::Thin(thinnest)) } else { Ok(()) }
}

/// A box of two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// What [`Self::including`] starts from.
    pub const NOTHING: Self = Self { min: [f64::INFINITY; 2], max: [f64::NEG_INFINITY; 2] };
    pub const UNIT: Self = Self { min: [-1.0; 2], max: [1.0; 2] };

    pub fn new(min: Point, max: Point) -> Result<Self, BoundsError> {
        (0..2).try_for_each(|axis| check_side(min[axis], max[axis], 1e-6))?;
        Ok(Self { min, max })
    }

    /// The points' extent plus 10% on each side.
    pub fn around(points: impl Iterator<Item = Point>) -> Self {
        let extent = points.fold(Self::NOTHING, Self::including);
        let padded = extent.scaled(1.2, extent.centre());
        Self::new(padded.min, padded.max).unwrap_or(Self::UNIT)
    }

    pub fn including(self, point: Point) -> Self {
        Self { min: [0, 1].map(|i| self.min[i].min(point[i])), max: [0, 1].map(|i| self.max[i].max(point[i])) }
    }

    /// Grown by `factor`, with `anchor` staying in place.
    pub fn scaled(self, factor: f64, anchor: Point) -> Self {
        let scale = |corner: Point| [0, 1].map(|axis| anchor[axis] + factor * (corner[axis] - anchor[axis]));
        Self { min: scale(self.min), max: scale(self.max) }
    }

    pub fn moved(self, by: Point) -> Self {
        Self { min: [0, 1].map(|i| self.min[i] + by[i]), max: [0, 1].map(|i| self.max[i] + by[i]) }
    }

    pub fn size(&self) -> Point {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub fn area(&self) -> f64 {
        self.size()[0] * self.size()[1]
    }

    pub fn centre(&self) -> Point {
        self.at([0.5, 0.5])
    }

    /// The point at the given shares of the width and the height.
    pub fn at(&self, shares: Point) -> Point {
        [0, 1].map(|axis| self.min[axis] + shares[axis] * self.size()[axis])
    }

    /// The inverse of [`Self::at`].
    pub fn shares(&self, point: Point) -> Point {
        [0, 1].map(|axis| (point[axis] - self.min[axis]) / self.size()[axis])
    }

    /// A point's place in a picture of the box that has this size, from its top left.
    pub fn pixel(&self, point: Point, size: Point) -> Point {
        let [across, up] = self.shares(point);
        [across * size[0], (1.0 - up) * size[1]]
    }

    /// The centres of `count` equal steps along an axis.
    pub fn pixel_centres(&self, axis: usize, count: usize) -> Vec<f64> {
        (0..count).map(|index| self.min[axis] + (index as f64 + 0.5) / count as f64 * self.size()[axis]).collect()
    }

    /// The centres of a square picture's pixels, row by row from the top.
    pub fn picture_points(&self, side: usize) -> Vec<Point> {
        let columns = self.pixel_centres(0, side);
        let rows = self.pixel_centres(1, side);
        rows.iter().rev().flat_map(|&y| columns.iter().map(move |&x| [x, y])).collect()
    }

    /// The largest size of each coordinate.
    pub fn reach(&self) -> Point {
        [0, 1].map(|axis| self.min[axis].abs().max(self.max[axis].abs()))
    }

    /// Counter-clockwise from the bottom left.
    pub fn corners(&self) -> [Point; 4] {
        [self.min, [self.max[0], self.min[1]], self.max, [self.min[0], self.max[1]]]
    }

    /// The four half-planes whose intersection is the box.
    pub fn walls(&self) -> [Line; 4] {
        [[1.0, 0.0, -self.min[0]], [-1.0, 0.0, self.max[0]], [0.0, 1.0, -self.min[1]], [0.0, -1.0, self.max[1]]]
            .map(|[a, b, c]| Line { a, b, c })
    }

    pub fn contains(&self, point: Point) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }

    pub fn holds(&self, other: &Bounds) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// The part of a segment inside the box. One end may be at infinity.
    pub fn clip_segment(&self, segment: [Vertex; 2]) -> Option<[Point; 2]> {
        let mut ends = segment;
        for wall in self.walls() {
            let [first, second] = ends.map(|end| wall.at(end));
            match (first < 0.0, second < 0.0) {
                (true, true) => return None,
                (false, false) => {}
                (first_is_out, _) => ends[usize::from(!first_is_out)] = super::cutter::crossing(ends, [first, second]),
            }
        }
        ends.iter().all(|end| end.is_finite()).then(|| ends.map(Vertex::point))
    }
}
