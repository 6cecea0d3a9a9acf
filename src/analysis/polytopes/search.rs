//! The pruned search: it cuts a box as the walk of `regions` does, but leaves a cell whole as soon as bounds show that
//! its label is constant. So it meets every region of Σ₀, and few others.

use std::sync::Arc;

use super::arithmetic::{PolytopeVertex, ReducedNetwork};
use super::bounds::{Bounder, NeuronRanges, RoughCell, RoughVector};
use super::cutter::PolytopeCutter;
use super::work::WorkBudget;
use crate::analysis::Doubt;
use crate::base::bits::on_bits;
use crate::base::job::Limit;
use crate::base::random::{Random, Stream};
use crate::base::tolerances::REGION_TOLERANCE;
use crate::network::NeuronId;

/// The cells of one round are divided side by side. Their number is fixed, so that threads never change a result.
const CELLS_PER_ROUND: usize = 64;
/// The random points by which the settled share of the box is told.
const PROBES: usize = 1000;

/// A network whose cells can be bounded.
pub trait PrunableNetwork: ReducedNetwork + Sized {
    /// A cell of a box, and a layer's maps on it.
    fn rough(&self, vertices: &[PolytopeVertex<Self::Plane>], maps: &[Self::Map]) -> RoughCell;

    /// Divides each cell, on as many cores as its numbers allow.
    fn divide_each(&self, cells: &[SearchCell<Self>], bounder: &Bounder) -> Vec<CellDivision<Self>> {
        cells.iter().map(|cell| cell.divide(self, bounder)).collect()
    }
}

/// A polytope on which the sums of one layer are affine.
pub struct SearchCell<N: ReducedNetwork> {
    pub vertices: Vec<PolytopeVertex<N::Plane>>,
    /// Of the neurons that were decided so far.
    pub state: Vec<u64>,
    /// About the signs that made it.
    pub doubt: Doubt,
    layer: usize,
    maps: Arc<[N::Map]>,
    /// That layer's neurons that may cross it.
    undecided: Vec<usize>,
    ranges: NeuronRanges,
    probes: Vec<RoughVector>,
}

/// A cell that is not cut again.
pub enum ClosedCell<N: ReducedNetwork> {
    /// It has this label all over, and may hold any number of regions.
    Constant(SearchCell<N>, bool),
    /// It is a region, with N's map.
    Region(SearchCell<N>, N::Map),
}

impl<N: ReducedNetwork> ClosedCell<N> {
    pub fn cell(&self) -> &SearchCell<N> {
        let (Self::Constant(cell, _) | Self::Region(cell, _)) = self;
        cell
    }
}

enum CellFate<N: ReducedNetwork> {
    Closed(ClosedCell<N>),
    Cut([SearchCell<N>; 2]),
}

/// What became of a cell, and the steps that this took.
pub struct CellDivision<N: ReducedNetwork>(Result<CellFate<N>, Limit>, u64);

/// A search of a network's box, depth first.
pub struct PrunedSearch<'a, N: PrunableNetwork> {
    network: &'a N,
    bounder: &'a Bounder,
    open: Vec<SearchCell<N>>,
    closed_probes: usize,
}

impl<'a, N: PrunableNetwork> PrunedSearch<'a, N> {
    /// The network is the margin of the bounder's conditions.
    pub fn new(network: &'a N, bounder: &'a Bounder) -> Self {
        let maps: Arc<[N::Map]> = network.first_layer().into();
        let first = |vertices: Vec<PolytopeVertex<N::Plane>>| SearchCell {
            probes: probes(&network.rough(&vertices, &[]).corners),
            vertices,
            state: vec![0; network.layout().words()],
            doubt: Doubt::None,
            layer: 0,
            maps: maps.clone(),
            undecided: (0..maps.len()).collect(),
            ranges: bounder.unbounded(),
        };
        Self { network, bounder, open: network.first_cells().into_iter().map(first).collect(), closed_probes: 0 }
    }

    /// Divides some cells, and gives those that were closed. There are no more rounds once all are.
    pub async fn round(&mut self, work: &mut WorkBudget) -> Result<Option<Vec<ClosedCell<N>>>, Limit> {
        if self.open.is_empty() {
            return Ok(None);
        }
        work.tick().await.map_err(|_| Limit::Search)?;
        let cells = self.open.split_off(self.open.len().saturating_sub(CELLS_PER_ROUND));
        let mut closed = Vec::new();
        for CellDivision(fate, steps) in self.network.divide_each(&cells, self.bounder) {
            work.spent += steps;
            match fate? {
                CellFate::Cut(parts) => self.open.extend(parts),
                CellFate::Closed(cell) => {
                    self.closed_probes += cell.cell().probes.len();
                    closed.push(cell);
                }
            }
        }
        Ok(Some(closed))
    }

    /// An estimate of the share of the box that is closed, which never reaches 1.
    pub fn closed_share(&self) -> f64 {
        self.closed_probes as f64 / (PROBES + 1) as f64
    }
}

/// Random points of a box, whose first corner is its least and whose last is its greatest.
fn probes(corners: &[RoughVector]) -> Vec<RoughVector> {
    let mut random = Random::new(0, Stream::TestPoints, 0);
    let (low, high) = (corners[0], corners[corners.len() - 1]);
    (0..PROBES).map(|_| std::array::from_fn(|place| random.between(low[place], high[place]))).collect()
}

impl<N: PrunableNetwork> SearchCell<N> {
    pub fn divide(&self, network: &N, bounder: &Bounder) -> CellDivision<N> {
        let mut work = WorkBudget::new(u64::MAX);
        let fate = self.part(&self.vertices, self.probes.clone()).meet_fate(network, bounder, &mut work);
        CellDivision(fate, work.total())
    }

    /// A part of this cell, of which all is known that is known of the whole.
    fn part(&self, vertices: &[PolytopeVertex<N::Plane>], probes: Vec<RoughVector>) -> Self {
        Self {
            vertices: vertices.to_vec(),
            state: self.state.clone(),
            maps: self.maps.clone(),
            undecided: self.undecided.clone(),
            ranges: self.ranges.clone(),
            probes,
            ..*self
        }
    }

    fn meet_fate(mut self, network: &N, bounder: &Bounder, work: &mut WorkBudget) -> Result<CellFate<N>, Limit> {
        let mut cutter = PolytopeCutter::new(network.dimensions(), REGION_TOLERANCE);
        let whole = cutter.start(&self.vertices);
        let Some(neuron) = self.advance(network, &cutter, work) else {
            let map = self.maps[0].clone();
            return Ok(CellFate::Closed(ClosedCell::Region(self, map)));
        };
        let rough = network.rough(&self.vertices, &self.maps);
        // The layers that compare the conditions come after those that are bounded.
        if self.layer < self.ranges.len() {
            let bounded = bounder.on_cell(self.layer, &rough, &mut self.ranges);
            work.spent += bounded.steps;
            if let Some(label) = bounded.label {
                return Ok(CellFate::Closed(ClosedCell::Constant(self, label)));
            }
        }
        let parts = cutter.cut(self.maps[neuron].as_ref(), &whole, false, work)?;
        self.undecided.retain(|&other| other != neuron);
        let is_above =
            |probe: &RoughVector| probe.iter().zip(rough.maps[neuron].0).map(|(x, w)| x * w).sum::<f64>() > 0.0;
        Ok(CellFate::Cut([false, true].map(|is_on| {
            let probes = self.probes.iter().copied().filter(|probe| is_above(probe) == is_on).collect();
            let mut part = self.part(cutter.vertices(&parts[usize::from(is_on)]), probes);
            part.decide(network, neuron, is_on);
            part
        })))
    }

    /// Goes on to the first layer that has neurons which cross the cell, and gives the one that the lines around its
    /// ReLU fit worst. If there is none, the cell is a region.
    fn advance(&mut self, network: &N, cutter: &PolytopeCutter<N::Plane>, work: &mut WorkBudget) -> Option<usize> {
        let layout = network.layout();
        while self.layer < layout.depth() {
            let mut worst: Option<(f64, usize)> = None;
            for neuron in std::mem::take(&mut self.undecided) {
                let [below, above] = self.reach(neuron, cutter, work);
                if below > 0.0 && above > 0.0 {
                    let gap = below * above / (below + above);
                    worst = worst.filter(|&(widest, _)| widest >= gap).or(Some((gap, neuron)));
                    self.undecided.push(neuron);
                } else {
                    self.decide(network, neuron, below == 0.0);
                }
            }
            if let Some((_, neuron)) = worst {
                return Some(neuron);
            }
            let on: Vec<usize> = on_bits(&self.state[layout.words_of(self.layer)]).collect();
            let mut maps = Vec::new();
            self.layer += 1;
            network.compose(self.layer, &on, &self.maps, &mut maps);
            work.spent += (4 * maps.len() * (on.len() + 2)) as u64;
            (self.undecided, self.maps) = ((0..maps.len()).collect(), maps.into());
        }
        None
    }

    /// How far the cell reaches below a neuron's plane and above it. Any doubt about that is noted.
    fn reach(&mut self, neuron: usize, cutter: &PolytopeCutter<N::Plane>, work: &mut WorkBudget) -> [f64; 2] {
        match self.ranges.get(self.layer).map(|ranges| ranges[neuron]) {
            Some([low, high]) if low > 0.0 => [0.0, high],
            Some([low, high]) if high < 0.0 => [-low, 0.0],
            _ => {
                let map = &self.maps[neuron];
                let [below, above, nearest] = cutter.reach(map.as_ref(), &(0..self.vertices.len()));
                self.doubt = self.doubt.max(N::doubt(map, &self.vertices, nearest, false));
                work.spent += 2 * self.vertices.len() as u64;
                [below, above]
            }
        }
    }

    fn decide(&mut self, network: &N, neuron: usize, is_on: bool) {
        network.layout().set(&mut self.state, NeuronId::new(self.layer, neuron), is_on);
        if let Some(ranges) = self.ranges.get_mut(self.layer) {
            ranges[neuron][usize::from(!is_on)] = 0.0;
        }
    }
}
