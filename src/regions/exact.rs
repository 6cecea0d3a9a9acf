//! The exact method: cut the domain by each neuron's line, layer by layer.

use wide::f64x2;

use super::walk::{Carver, Maps, clear_signs, walk};
use super::{Fold, Planar, RegionId, Regions};
use crate::geometry::{Cell, Domain, Knife, Line, Polygons, Side};
use crate::job::Limit;
use crate::network::{NeuronId, States};

/// Room to start with. On a small network, growing the lists from nothing is a good part of the work.
const USUAL_REGIONS: usize = 256;

impl Regions {
    pub async fn find(network: &Planar, domain: Domain, limit: usize) -> Result<Self, Limit> {
        let layout = network.layout();
        let regions = Self {
            domain,
            states: States::new(layout.clone()),
            polygons: Polygons::with_capacity(USUAL_REGIONS),
            maps: Vec::with_capacity(USUAL_REGIONS),
            on_boundary: Vec::new(),
            folds: Vec::with_capacity(USUAL_REGIONS),
        };
        let mut cutter = Cutter { knife: Knife::new(&domain), regions, limit };
        let whole = cutter.knife.start(&domain.outline());
        walk(network.network(), &layout, &mut cutter, whole).await?;
        Ok(cutter.regions)
    }
}

struct Cutter {
    knife: Knife,
    regions: Regions,
    limit: usize,
}

impl Cutter {
    /// Records a neuron's line where it runs along an edge that another neuron made.
    fn note_shared_edges(&mut self, cell: Cell, line: Line, neuron: NeuronId) {
        let (ruler, vertices) = (self.knife.ruler, self.knife.vertices(cell));
        if ruler.slack(line) > 0.0 {
            let edges = ruler.edges_on(line, vertices);
            self.regions.folds.extend(edges.map(|ends| Fold { ends, neuron }));
        }
    }
}

impl Carver for Cutter {
    type Cell = Cell;

    fn reach(&self) -> Option<[f64; 2]> {
        None
    }

    fn return_to(&mut self, cell: Cell) {
        self.knife.return_to(cell);
    }

    #[inline(always)]
    fn glance(&self, cell: Cell, maps: &Maps, quad: usize) -> (u32, u32) {
        let (a, b, c) = (maps.a[quad], maps.b[quad], maps.c[quad]);
        let ([reach_x, reach_y], tolerance) = (self.knife.ruler.reach, self.knife.ruler.tolerance);
        let slack = |pair: usize| (a[pair].abs() * reach_x + b[pair].abs() * reach_y + c[pair].abs()) * tolerance;
        let values = self.knife.vertices(cell).iter().map(|vertex| {
            let (x, y, w) = (f64x2::splat(vertex.x), f64x2::splat(vertex.y), f64x2::splat(vertex.w));
            [a[0] * x + b[0] * y + c[0] * w, a[1] * x + b[1] * y + c[1] * w]
        });
        clear_signs([slack(0), slack(1)], values)
    }

    fn divide(&mut self, cell: Cell, maps: &Maps, neuron: NeuronId) -> [Option<Cell>; 2] {
        let line = maps.line(neuron.index());
        match self.knife.side(line, cell) {
            Side::Below => [Some(cell), None],
            Side::Above => {
                self.note_shared_edges(cell, line, neuron);
                [None, Some(cell)]
            }
            Side::Both => {
                let cut = self.knife.cut(line, cell);
                let chord = self.knife.vertices(cut.chord).windows(2);
                self.regions.folds.extend(chord.map(|ends| Fold { ends: [ends[0], ends[1]], neuron }));
                [Some(cut.below), Some(cut.above)]
            }
        }
    }

    fn finish(&mut self, cell: Cell, state: &[u64], output: &Maps) -> Result<(), Limit> {
        let (map, polygon, regions) = (output.line(0), self.knife.vertices(cell), &mut self.regions);
        if regions.len() == self.limit {
            return Err(Limit::Regions(self.limit));
        }
        let on_boundary = match self.knife.side(map, cell) {
            Side::Both => true,
            Side::Below => polygon.iter().any(|&vertex| vertex.is_finite() && self.knife.ruler.is_on(map, vertex)),
            Side::Above => false,
        };
        if on_boundary {
            regions.on_boundary.push(RegionId(regions.len() as u32));
        }
        regions.states.push(state);
        regions.polygons.push(polygon);
        regions.maps.push(map);
        Ok(())
    }
}
