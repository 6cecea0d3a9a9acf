//! Cuts polygons down to a box.

use super::{Bounds, Domain, Knife, Scope, Vertex};

pub struct Clipper {
    bounds: Bounds,
    knife: Knife,
}

impl Clipper {
    pub fn new(bounds: Bounds) -> Self {
        // Only a knife for the plane takes polygons that reach far out or to infinity.
        Self { bounds, knife: Knife::new(&Domain { bounds, scope: Scope::Plane }) }
    }

    /// The part of a polygon of any domain that is inside the box. Its vertices are all finite.
    pub fn clip<'a>(&'a mut self, polygon: &'a [Vertex]) -> Option<&'a [Vertex]> {
        if polygon.iter().all(|vertex| vertex.is_finite() && self.bounds.contains(vertex.point())) {
            return Some(polygon);
        }
        let (knife, walls) = (&mut self.knife, self.bounds.walls());
        let whole = knife.start(polygon);
        let inside = walls.into_iter().try_fold(whole, |cell, wall| knife.part(wall, cell, true))?;
        Some(knife.vertices(inside)).filter(|vertices| vertices.iter().all(|vertex| vertex.is_finite()))
    }
}
