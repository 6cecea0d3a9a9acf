//! What is under the pointer in the input space. `size` is the window's size in pixels, in which nearness is measured.

use crate::base::geometry::{Bounds, Point, Vertex, distance, nearest_on};
use crate::page::lab::Subject;
use crate::page::lab::frame::Frame;

impl Frame {
    /// The training point or piece of the boundary within reach.
    pub fn mark_near(&self, point: Point, window: &Bounds, size: Point) -> Option<Subject> {
        let here = window.pixel(point, size);
        let points = self.question.data.train.marks().enumerate();
        let points = points.map(|(index, (at, _))| (distance(window.pixel(at, size), here), Subject::Point(index)));
        let pieces = self.structure().into_iter().flat_map(|structure| &structure.boundary.pieces);
        let pieces = pieces.map(|piece| (gap(point, piece.ends, window, size), Subject::Piece(piece.region)));
        closest(points.chain(pieces), 6.0)
    }

    /// The same, or else a neuron's line among the first `layers` layers, or else the region there.
    pub fn subject_at(&self, point: Point, window: &Bounds, size: Point, layers: usize) -> Option<Subject> {
        let folds = self.structure().into_iter().flat_map(|structure| &structure.regions.folds);
        let drawn = folds.filter(|fold| fold.neuron.layer() < layers);
        let lines = drawn.map(|fold| (gap(point, fold.ends, window, size), Subject::Neuron(fold.neuron)));
        self.mark_near(point, window, size)
            .or_else(|| closest(lines, 1.5))
            .or_else(|| self.region_at(point).map(Subject::Region))
    }
}

/// From a point to the visible part of a segment.
fn gap(point: Point, segment: [Vertex; 2], window: &Bounds, size: Point) -> f64 {
    let here = window.pixel(point, size);
    let visible = window.clip_segment(segment).map(|ends| ends.map(|end| Vertex::at(window.pixel(end, size))));
    visible.map_or(f64::INFINITY, |ends| distance(nearest_on(ends, here), here))
}

fn closest(candidates: impl Iterator<Item = (f64, Subject)>, reach: f64) -> Option<Subject> {
    candidates.filter(|(gap, _)| *gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, subject)| subject)
}
