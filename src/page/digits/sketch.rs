//! A drawing as an MNIST image. Like the data, it is scaled to fit 20 pixels and put with its centre of mass in the
//! middle, since these networks know nothing of position.

use super::image::{ImagePixels, SIDE};
use crate::base::geometry::{Bounds, Point, Vertex, distance, nearest_on};

/// In pixels: half the pen's width, and the room for the pen's centre.
const PEN: f64 = 1.25;
const ROOM: f64 = 20.0 - 2.0 * PEN;

/// Strokes are at any scale, with y downwards.
pub fn rasterise(strokes: &[Vec<Point>]) -> ImagePixels {
    let around = strokes.iter().flatten().fold(Bounds::NOTHING, |around, &point| around.including(point));
    let centre = around.centre();
    let size = around.size();
    let scale = ROOM / size[0].max(size[1]).max(1e-9);
    let draw = |middle: Point| -> ImagePixels {
        let place = |point: Point| Vertex::at([0, 1].map(|axis| middle[axis] + scale * (point[axis] - centre[axis])));
        let ends = strokes.iter().flat_map(|stroke| stroke.iter().zip(stroke.iter().skip(1).chain(stroke.last())));
        let segments: Vec<[Vertex; 2]> = ends.map(|(&from, &to)| [place(from), place(to)]).collect();
        std::array::from_fn(|pixel| {
            let here = centre_of(pixel);
            let gap = segments.iter().map(|&ends| distance(here, nearest_on(ends, here))).fold(f64::MAX, f64::min);
            (255.0 * (PEN + 0.5 - gap).clamp(0.0, 1.0)) as u8
        })
    };
    let middle = SIDE as f64 / 2.0;
    let mass = centre_of_mass(&draw([middle; 2]));
    // MNIST's centre of mass is the centre of pixel (14, 14).
    draw(mass.map(|mass| 2.0 * middle + 0.5 - mass))
}

fn centre_of(pixel: usize) -> Point {
    [pixel % SIDE, pixel / SIDE].map(|place| place as f64 + 0.5)
}

pub fn centre_of_mass(pixels: &ImagePixels) -> Point {
    let total: f64 = pixels.iter().map(|&shade| f64::from(shade)).sum();
    let moment =
        |axis: usize| pixels.iter().enumerate().map(move |(pixel, &shade)| f64::from(shade) * centre_of(pixel)[axis]);
    [0, 1].map(|axis| moment(axis).sum::<f64>() / total.max(1.0))
}
