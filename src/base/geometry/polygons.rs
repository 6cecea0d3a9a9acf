//! Many convex polygons in two flat arrays.

use serde::{Deserialize, Serialize};

use super::{BoxClipper, PlaneDomain, Vertex};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Polygons {
    #[serde(with = "crate::base::bulk")]
    vertices: Vec<Vertex>,
    #[serde(with = "crate::base::bulk")]
    ends: Vec<u32>,
}

impl Polygons {
    /// The regions of lines in general position have four corners on average.
    pub fn with_capacity(count: usize) -> Self {
        Self { vertices: Vec::with_capacity(4 * count), ends: Vec::with_capacity(count) }
    }

    #[inline(always)]
    pub fn push(&mut self, polygon: &[Vertex]) {
        // In wasm, copying a short slice at once is a slow call.
        polygon.iter().for_each(|&vertex| self.vertices.push(vertex));
        self.ends.push(self.vertices.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn get(&self, index: usize) -> &[Vertex] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.vertices[start as usize..self.ends[index] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Vertex]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The share of the domain's box that the polygons cover, if they do not overlap.
    pub fn share_of(&self, domain: &PlaneDomain) -> f64 {
        let mut clipper = BoxClipper::new(domain.bounds);
        let areas = self.iter().map(|polygon| clipper.clip(polygon).map_or(0.0, area));
        areas.fold(0.0, |sum, area| sum + area) / domain.bounds.area()
    }
}

impl<'a> FromIterator<&'a [Vertex]> for Polygons {
    fn from_iter<I: IntoIterator<Item = &'a [Vertex]>>(polygons: I) -> Self {
        let mut all = Self::default();
        polygons.into_iter().for_each(|polygon| all.push(polygon));
        all
    }
}

fn area(polygon: &[Vertex]) -> f64 {
    let [x, y] = polygon[0].point();
    let fan = polygon[1..].windows(2).map(|edge| {
        let u = edge[0].point();
        let v = edge[1].point();
        (u[0] - x) * (v[1] - y) - (u[1] - y) * (v[0] - x)
    });
    fan.sum::<f64>() / 2.0
}
