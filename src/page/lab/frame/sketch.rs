//! A picture of the labels from pixel centres, for a network whose regions are too many to find.

use crate::base::geometry::{Bounds, Polygons, Vertex};
use crate::base::job::pause;
use crate::data::Sample;
use crate::network::Network;
use crate::train::labels;

const SIDE: usize = 128;

/// The True pixels of the box, as one rectangle for each run in a row.
pub async fn sketch(network: &Network, bounds: &Bounds) -> Polygons {
    let mut rectangles = Polygons::default();
    let corner = |column: usize, row: usize| bounds.at([column as f64 / SIDE as f64, 1.0 - row as f64 / SIDE as f64]);
    for (row, points) in bounds.picture_points(SIDE).chunks(SIDE).enumerate() {
        let mut start = 0;
        for run in labels(network, &Sample::unlabelled(points)).chunk_by(|a, b| a == b) {
            let rectangle = Bounds { min: corner(start, row + 1), max: corner(start + run.len(), row) };
            if run[0] {
                rectangles.push(&rectangle.corners().map(Vertex::at));
            }
            start += run.len();
        }
        pause().await;
    }
    rectangles
}
