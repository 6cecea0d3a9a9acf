//! What is under the pointer in the input space.

use crate::base::geometry::{Bounds, Point, Vertex, distance, nearest_on};
use crate::page::lab::Subject;
use crate::page::lab::frame::Frame;

impl Frame {
    /// The training point or piece of the boundary within reach. `size` is the window's size in pixels.
    pub fn mark_near(&self, point: Point, window: &Bounds, size: Point) -> Option<Subject> {
        let pointer = PointerPosition { point, window, size };
        let points = self.question.data.train.points().enumerate();
        let pieces = self.structure().into_iter().flat_map(|structure| &structure.boundary.pieces);
        let points = points.map(|(index, (at, _))| (pointer.gap_to_point(at), Subject::Point(index)));
        closest(
            points.chain(pieces.map(|piece| (pointer.gap_to_segment(piece.ends), Subject::Piece(piece.region)))),
            6.0,
        )
    }

    /// The same, or else a neuron's line among the first `layers` layers, or else the region there.
    pub fn subject_at(&self, point: Point, window: &Bounds, size: Point, layers: usize) -> Option<Subject> {
        let pointer = PointerPosition { point, window, size };
        let folds = self.structure().into_iter().flat_map(|structure| &structure.regions.folds);
        let drawn = folds.filter(|fold| fold.neuron.layer() < layers);
        self.mark_near(point, window, size)
            .or_else(|| {
                closest(drawn.map(|fold| (pointer.gap_to_segment(fold.ends), Subject::Neuron(fold.neuron))), 1.5)
            })
            .or_else(|| self.region_at(point).map(Subject::Region))
    }
}

struct PointerPosition<'a> {
    point: Point,
    window: &'a Bounds,
    size: Point,
}

impl PointerPosition<'_> {
    fn in_pixels(&self, point: Point) -> Point {
        let shares = self.window.shares(point);
        [shares[0] * self.size[0], shares[1] * self.size[1]]
    }

    fn gap_to_point(&self, point: Point) -> f64 {
        distance(self.in_pixels(point), self.in_pixels(self.point))
    }

    fn gap_to_segment(&self, ends: [Vertex; 2]) -> f64 {
        let here = self.in_pixels(self.point);
        let visible = self.window.clip_segment(ends).map(|ends| ends.map(|end| Vertex::at(self.in_pixels(end))));
        visible.map_or(f64::INFINITY, |ends| distance(nearest_on(ends, here), here))
    }
}

fn closest(candidates: impl Iterator<Item = (f64, Subject)>, reach: f64) -> Option<Subject> {
    candidates.filter(|(gap, _)| *gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, subject)| subject)
}
