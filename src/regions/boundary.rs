//! The decision boundary as directed segments, and the set that N labels True.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::{RegionId, Regions};
use crate::geometry::{Knife, Point, Polygons, Side, Vertex, distance, nearest_on};

/// A straight piece of the boundary, with True on its left.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    pub ends: [Vertex; 2],
    pub region: RegionId,
    /// 1 if it runs along its region's edge, so that the True side is in another region or has no area.
    along_edge: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boundary {
    #[serde(with = "crate::bulk")]
    pub pieces: Vec<Piece>,
}

impl Boundary {
    pub fn of(regions: &Regions) -> Self {
        let mut knife = Knife::new(&regions.domain);
        let mut pieces = Vec::new();
        for &region in &regions.on_boundary {
            let (map, cell) = (regions.map(region), knife.start(regions.polygon(region)));
            if knife.side(map, cell) == Side::Both {
                let chord = knife.cut(map, cell).chord;
                let segments = knife.vertices(chord).windows(2);
                pieces.extend(segments.map(|ends| Piece { ends: [ends[0], ends[1]], region, along_edge: 0 }));
            } else {
                let edges = knife.ruler.edges_on(map, regions.polygon(region));
                pieces.extend(edges.map(|[from, to]| Piece { ends: [to, from], region, along_edge: 1 }));
            }
        }
        Self { pieces }
    }

    /// Whether N changes sign inside a region at every piece, as it does for all but special weights.
    pub fn is_generic(&self) -> bool {
        self.pieces.iter().all(|piece| piece.along_edge == 0)
    }

    /// A point at which a boundary region meets the boundary, if only with a corner.
    pub fn point_in(&self, regions: &Regions, region: RegionId) -> Point {
        if let Some(piece) = self.pieces.iter().find(|piece| piece.region == region) {
            return Vertex::inside(&piece.ends);
        }
        let (map, corners) = (regions.map(region), regions.polygon(region).iter().filter(|corner| corner.is_finite()));
        corners.max_by(|a, b| map.at(**a).total_cmp(&map.at(**b))).map_or([0.0; 2], |corner| corner.point())
    }

    /// The nearest point of the boundary, past which the label changes.
    pub fn nearest(&self, point: Point) -> Option<Point> {
        let candidates = self.pieces.iter().map(|piece| nearest_on(piece.ends, point));
        candidates.min_by(|a, b| distance(*a, point).total_cmp(&distance(*b, point)))
    }
}

impl Regions {
    /// The True part of every region.
    pub fn true_set(&self) -> Polygons {
        let mut knife = Knife::new(&self.domain);
        let mut polygons = Polygons::default();
        for region in self.ids() {
            let whole = knife.start(self.polygon(region));
            if let Some(part) = knife.part(self.map(region), whole, true) {
                polygons.push(knife.vertices(part));
            }
        }
        polygons
    }
}
