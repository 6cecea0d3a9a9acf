//! A network's input space as a small SVG picture, as in the paper's Figure 5. The style sheet gives its colours.

use std::fmt::Write;

use crate::analysis::plane::PlaneAnalysis;
use crate::base::geometry::{Bounds, PlaneDomain, Point, Vertex};
use crate::base::job::{Budget, Limit};
use crate::data::Data;
use crate::network::Network;

/// Coordinates are whole numbers up to this, which keeps paths short.
const SIDE: f64 = 1000.0;

pub async fn svg(network: &Network, data: &Data, with_points: bool) -> Result<String, Limit> {
    let bounds = &data.bounds;
    let PlaneAnalysis { regions, boundary, .. } =
        PlaneAnalysis::new(network, PlaneDomain::boxed(*bounds), &Budget::PAGE).await?;
    let folds = path(bounds, regions.folds.iter().map(|fold| &fold.ends[..]));
    let boundary = path(bounds, boundary.pieces.iter().map(|piece| &piece.ends[..]));
    let true_set = path(bounds, regions.true_set().iter());
    // Many lines would bury the picture, so they fade as they multiply.
    let strength = (20.0 / (regions.folds.len() as f64).sqrt()).clamp(0.5, 1.0);
    let mut svg = format!(
        r#"<svg viewBox="0 0 {SIDE} {SIDE}" aria-hidden="true"><path class="true-set" d="{true_set}"/><path class="folds" opacity="{strength:.2}" d="{folds}"/>"#
    );
    if with_points {
        svg += &points(data);
    }
    Ok(format!(r#"{svg}<path class="edge" d="{boundary}"/></svg>"#))
}

fn points(data: &Data) -> String {
    let arm = (170.0 / (data.train.len() as f64).sqrt()).clamp(8.0, 20.0) as i32;
    let mut pluses = String::new();
    let mut minuses = String::new();
    let span = 2 * arm;
    for (point, label) in data.train.points() {
        let [x, y] = place(&data.bounds, point);
        let _ = if label {
            write!(pluses, "M{} {y}h{span}m-{arm}-{arm}v{span}", x - arm)
        } else {
            write!(minuses, "M{} {y}h{span}", x - arm)
        };
    }
    format!(r#"<path class="minuses" d="{minuses}"/><path class="pluses" d="{pluses}"/>"#)
}

fn place(bounds: &Bounds, point: Point) -> [i32; 2] {
    let [across, up] = bounds.shares(point);
    [across, 1.0 - up].map(|share| (share * SIDE).round() as i32)
}

fn path<'a>(bounds: &Bounds, lines: impl Iterator<Item = &'a [Vertex]>) -> String {
    let mut path = String::new();
    for line in lines {
        for (index, vertex) in line.iter().enumerate() {
            let [x, y] = place(bounds, vertex.point());
            let _ = write!(path, "{}{x} {y}", if index == 0 { 'M' } else { 'L' });
        }
    }
    path
}
