//! A few points in the plane, and the labellings of them that a line can fit.
//!
//! A line fits unless the hulls of the True and the False points meet. If they do not, their shortest link joins two
//! corners, or a corner and an edge, so a few directions are enough to try. Coordinates are whole, so the test is exact.

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, Line, Point};

/// Coordinates run from 0 to this, rightwards and downwards.
pub const SIDE: i32 = 100;
/// Keeps a dot's mark inside the picture.
const MARGIN: i32 = 6;
const START: [Dot; 5] = [[24, 68], [34, 24], [78, 36], [68, 78], [50, 52]];

type Dot = [i32; 2];

/// Three to five points. A labelling of them is a number whose bit i is the label of point i.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Dot>")]
pub struct Dots(Vec<Dot>);

impl Dots {
    pub const COUNTS: [usize; 3] = [3, 4, 5];
    pub const BOUNDS: Bounds = Bounds { min: [0.0; 2], max: [SIDE as f64; 2] };

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn place(&self, index: usize) -> Point {
        self.0[index].map(f64::from)
    }

    pub fn resize(&mut self, count: usize) {
        self.0 = (0..count).map(|index| *self.0.get(index).unwrap_or(&START[index])).collect();
    }

    pub fn put(&mut self, index: usize, place: Point) {
        if let Some(dot) = self.0.get_mut(index) {
            *dot = place.map(|coordinate| (coordinate.round() as i32).clamp(MARGIN, SIDE - MARGIN));
        }
    }

    pub fn labellings(&self) -> std::ops::Range<usize> {
        0..1 << self.count()
    }

    fn class(&self, labels: usize, label: bool) -> Vec<Dot> {
        (0..self.count()).filter(|index| (labels >> index & 1 == 1) == label).map(|index| self.0[index]).collect()
    }

    /// The line with the widest margin that fits a labelling, if any line does.
    pub fn line(&self, labels: usize) -> Option<Line> {
        let [trues, falses] = [true, false].map(|label| self.class(labels, label));
        if trues.is_empty() || falses.is_empty() {
            return Some(Line { a: 0.0, b: 0.0, c: if falses.is_empty() { 1.0 } else { -1.0 } });
        }
        let links = self.0.iter().flat_map(|from| self.0.iter().map(|to| [to[0] - from[0], to[1] - from[1]]));
        let fits = links.flat_map(|[x, y]| [[x, y], [-y, x]]).filter_map(|[a, b]| {
            let along = |dot: &Dot| a * dot[0] + b * dot[1];
            let low = falses.iter().map(along).max()?;
            let high = trues.iter().map(along).min()?;
            let line = Line { a: a.into(), b: b.into(), c: -f64::from(low + high) / 2.0 };
            (low < high).then(|| (f64::from(high - low) / libm::hypot(line.a, line.b), line))
        });
        fits.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, line)| line)
    }

    /// The corners of the convex hull of the points with one label.
    pub fn hull(&self, labels: usize, label: bool) -> Vec<Point> {
        let mut dots = self.class(labels, label);
        dots.sort_unstable();
        let turns_left = |a: Dot, b: Dot, c: Dot| (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
        let mut corners = Vec::new();
        for _ in ["lower chain", "upper chain"] {
            let start = corners.len();
            for &dot in &dots {
                while matches!(corners[start..], [.., a, b] if !turns_left(a, b, dot)) {
                    corners.pop();
                }
                corners.push(dot);
            }
            dots.reverse();
        }
        corners.into_iter().map(|corner| corner.map(f64::from)).collect()
    }
}

impl Default for Dots {
    fn default() -> Self {
        Self(START[..3].to_vec())
    }
}

impl TryFrom<Vec<Dot>> for Dots {
    type Error = &'static str;

    fn try_from(dots: Vec<Dot>) -> Result<Self, Self::Error> {
        let is_sound =
            Self::COUNTS.contains(&dots.len()) && dots.as_flattened().iter().all(|at| (0..=SIDE).contains(at));
        if is_sound { Ok(Self(dots)) } else { Err("it needs 3 to 5 dots, with coordinates from 0 to 100") }
    }
}
