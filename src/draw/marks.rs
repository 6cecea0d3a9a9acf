//! The mark of each class, so that colour is never its only sign.

use crate::base::geometry::Point;
use crate::data::MAX_LAB_CLASSES;

const ACROSS: &[Point] = &[[-1.0, 0.0], [1.0, 0.0]];

/// Each mark's lines, within 1 of its middle.
const STROKES: [&[&[Point]]; MAX_LAB_CLASSES] = [
    &[ACROSS],
    &[ACROSS, &[[0.0, -1.0], [0.0, 1.0]]],
    &[&[[-0.8, -0.8], [0.8, 0.8]], &[[-0.8, 0.8], [0.8, -0.8]]],
    &[&[
        [0.9, 0.0],
        [0.64, 0.64],
        [0.0, 0.9],
        [-0.64, 0.64],
        [-0.9, 0.0],
        [-0.64, -0.64],
        [0.0, -0.9],
        [0.64, -0.64],
        [0.9, 0.0],
    ]],
    &[&[[0.0, 0.7], [-0.95, 0.7], [0.0, -0.95], [0.95, 0.7], [0.0, 0.7]]],
    &[&[[0.0, 0.75], [-0.75, 0.75], [-0.75, -0.75], [0.75, -0.75], [0.75, 0.75], [0.0, 0.75]]],
];

/// The lines of a class's mark at a pixel. `arm` is half its width.
pub fn mark(class: usize, [x, y]: Point, arm: f64) -> impl Iterator<Item = impl Iterator<Item = Point>> {
    STROKES[class].iter().map(move |stroke| stroke.iter().map(move |[across, down]| [x + arm * across, y + arm * down]))
}
