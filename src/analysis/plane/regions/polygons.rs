//! The exact method: cut the domain by each neuron's line, layer by layer.

use wide::f64x2;

use super::NeuronEdge;
use super::maps::QuadMaps;
use super::walk::{CellSplitter, CellValue, clear_signs, walk};
use crate::analysis::Doubt;
use crate::analysis::plane::{PlanarNetwork, PlaneRegions, RegionId};
use crate::base::geometry::{Line, PlaneDomain, PolygonCutter, PolygonRef, Polygons, Side, Vertex};
use crate::base::job::Limit;
use crate::base::tolerances::{NEURON_DOUBT, OUTPUT_DOUBT, SLIVER, TERMS_DOUBT};
use crate::network::{NeuronId, States};

/// Room to start with. On a small network, growing the lists from nothing is a good part of the work.
const USUAL_REGIONS: usize = 256;

impl PlaneRegions {
    pub async fn find(network: &PlanarNetwork, domain: PlaneDomain, limit: usize) -> Result<Self, Limit> {
        let layout = network.layout();
        let regions = Self {
            domain,
            states: States::new(layout.clone()),
            polygons: Polygons::with_capacity(USUAL_REGIONS),
            maps: Vec::with_capacity(USUAL_REGIONS),
            on_boundary: Vec::new(),
            folds: Vec::with_capacity(USUAL_REGIONS),
            doubt: Doubt::None,
        };
        let mut splitter = RegionSplitter { cutter: PolygonCutter::new(&domain), regions, limit };
        let whole = splitter.cutter.start(&domain.outline());
        walk(network.network(), &layout, &mut splitter, whole).await?;
        Ok(splitter.regions)
    }
}

struct RegionSplitter {
    cutter: PolygonCutter,
    regions: PlaneRegions,
    limit: usize,
}

impl RegionSplitter {
    /// Measures a value at the corners, and gives its side if rounding plays no part. Otherwise it records the doubt.
    #[inline(always)]
    fn clear_side(&mut self, cell: PolygonRef, value: CellValue<impl FnOnce() -> f64>, share: f64) -> Option<Side> {
        let margin = share * self.cutter.tolerance.size(value.line) + TERMS_DOUBT * value.most_terms;
        let side = self.cutter.measure(value.line, cell, margin);
        if side.is_none() {
            self.note_doubt(cell, value.line, (value.terms)(), share);
        }
        side
    }

    /// Records whether a line passes too near a corner. `terms` bounds the sizes of the terms of its value.
    #[cold]
    fn note_doubt(&mut self, cell: PolygonRef, line: Line, terms: f64, share: f64) {
        let margin = share * self.cutter.tolerance.size(line) + TERMS_DOUBT * terms;
        let [width, height] = self.regions.domain.bounds.size();
        let is_thin = margin < SLIVER * (line.a.abs() * width + line.b.abs() * height);
        let worst = if is_thin { Doubt::Thin } else { Doubt::Near };
        let mut has_finite_corner = false;
        for &vertex in self.cutter.vertices(cell) {
            has_finite_corner |= vertex.is_finite();
            if line.at(vertex).abs() < margin {
                self.regions.doubt = self.regions.doubt.max(Doubt::at_vertex(vertex.is_finite()).min(worst));
            }
        }
        // The uncut plane has no corner to show the sign of a constant.
        if !has_finite_corner && self.cutter.tolerance.size(line) < margin {
            self.regions.doubt = Doubt::Near;
        }
    }

    /// The side of a neuron's line that may touch a corner. Records where it runs along an edge that another made.
    #[cold]
    fn near_side(&mut self, cell: PolygonRef, line: Line, neuron: NeuronId) -> Side {
        let tolerance = self.cutter.tolerance;
        let side = self.cutter.side(line, cell);
        if side == Side::Above && tolerance.slack(line) > 0.0 {
            let edges = tolerance.edges_on(line, self.cutter.vertices(cell));
            self.regions.folds.extend(edges.map(|ends| NeuronEdge { ends, neuron }));
        }
        side
    }

    /// Whether N, which may be 0 at a corner, has both labels on a cell.
    #[cold]
    fn touches_boundary(&self, cell: PolygonRef, map: Line) -> bool {
        let is_zero = |&vertex: &Vertex| vertex.is_finite() && self.cutter.tolerance.is_on(map, vertex);
        match self.cutter.side(map, cell) {
            Side::Both => true,
            Side::Below => self.cutter.vertices(cell).iter().any(is_zero),
            Side::Above => false,
        }
    }
}

impl CellSplitter for RegionSplitter {
    type Cell = PolygonRef;

    fn reach(&self) -> [f64; 2] {
        self.cutter.tolerance.reach
    }

    fn return_to(&mut self, cell: PolygonRef) {
        self.cutter.return_to(cell);
    }

    #[inline(always)]
    fn glance(&self, cell: PolygonRef, &QuadMaps { a, b, c, most_terms, .. }: &QuadMaps) -> (u32, u32) {
        let [reach_x, reach_y] = self.cutter.tolerance.reach;
        let slack = |pair: usize| {
            let size = a[pair].abs() * reach_x + b[pair].abs() * reach_y + c[pair].abs();
            size * NEURON_DOUBT + most_terms[pair] * TERMS_DOUBT
        };
        let values = self.cutter.vertices(cell).iter().map(|vertex| {
            let x = f64x2::splat(vertex.x);
            let y = f64x2::splat(vertex.y);
            let w = f64x2::splat(vertex.w);
            [a[0] * x + b[0] * y + c[0] * w, a[1] * x + b[1] * y + c[1] * w]
        });
        clear_signs([slack(0), slack(1)], values)
    }

    #[inline(always)]
    fn divide(
        &mut self,
        cell: PolygonRef,
        neuron: NeuronId,
        value: CellValue<impl FnOnce() -> f64>,
    ) -> [Option<PolygonRef>; 2] {
        let line = value.line;
        match self.clear_side(cell, value, NEURON_DOUBT).unwrap_or_else(|| self.near_side(cell, line, neuron)) {
            Side::Below => [Some(cell), None],
            Side::Above => [None, Some(cell)],
            Side::Both => {
                let cut = self.cutter.cut_measured(line, cell);
                for ends in self.cutter.vertices(cut.chord).windows(2) {
                    self.regions.folds.push(NeuronEdge { ends: [ends[0], ends[1]], neuron });
                }
                [Some(cut.below), Some(cut.above)]
            }
        }
    }

    #[inline(always)]
    fn finish(
        &mut self,
        cell: PolygonRef,
        state: &[u64],
        output: CellValue<impl FnOnce() -> f64>,
    ) -> Result<(), Limit> {
        if self.regions.len() == self.limit {
            return Err(Limit::Regions(self.limit));
        }
        let map = output.line;
        let side = self.clear_side(cell, output, OUTPUT_DOUBT);
        if side.map_or_else(|| self.touches_boundary(cell, map), |side| side == Side::Both) {
            self.regions.on_boundary.push(RegionId::new(self.regions.len()));
        }
        let (regions, polygon) = (&mut self.regions, self.cutter.vertices(cell));
        regions.states.push(state);
        regions.polygons.push(polygon);
        regions.maps.push(map);
        Ok(())
    }
}
