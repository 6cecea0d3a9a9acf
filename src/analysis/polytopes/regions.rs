//! Σ and Σ₀: the extent is cut by each neuron's plane, layer by layer and depth first, and at last by N's own.

use super::arithmetic::{AffineMap, PolytopeVertex, ReducedNetwork, centre};
use super::bounds::Bounder;
use super::cutter::{PolytopeCutter, PolytopeRef};
use super::search::{ClosedCell, PrunableNetwork, PrunedSearch};
use super::work::WorkBudget;
use crate::analysis::{Doubt, RegionCounts};
use crate::base::bits::on_bits;
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit};
use crate::base::progress::Progress;
use crate::base::tolerances::REGION_TOLERANCE;
use crate::network::{NeuronId, StateLayout, States};

/// Vertices that may be kept, for each region of the budget and at most. Each takes 80 bytes.
const VERTICES_PER_REGION: usize = 20;
const VERTICES: std::ops::RangeInclusive<usize> = 100_000..=6_000_000;
/// No circuit is built of more walls, whose tables take a bit for each pair of them.
pub const MOST_WALLS: usize = 40_000;
/// A count is shared out by the cells that so many cuts leave.
const SHARED_CUTS: usize = 14;

/// A convex set on which the network has one label.
pub struct LabelledCell {
    pub vertices: PolytopeRef,
    pub label: bool,
}

/// A flat part of the decision boundary.
pub struct Wall<P: AffineMap> {
    pub plane: P,
    /// The place in Σ₀ of the state in which it is N's map.
    pub state: usize,
    /// Points just beside it, with their labels. There is only a False one if N is not seen to cross 0 here.
    pub beside: Vec<(P::Point, bool)>,
    /// The corners of its part of the boundary.
    pub corners: Vec<P::Point>,
}

/// One of several walks that count a network's regions between them, and keep no polytope.
#[derive(Clone, Copy)]
pub struct CountShare {
    pub own: usize,
    pub shares: usize,
}

/// A cell of one state.
pub struct RegionCell<'a, P: AffineMap> {
    pub state: &'a [u64],
    /// N there.
    pub map: &'a P,
    pub vertices: &'a [PolytopeVertex<P>],
    pub is_on_boundary: bool,
}

/// Is shown each cell that a walk finds.
pub type CellVisitor<'a, P> = dyn FnMut(RegionCell<P>) + 'a;

/// What a network's labels do to some polytopes.
pub struct SpaceRegions<P: AffineMap> {
    pub counts: RegionCounts,
    pub dimensions: usize,
    /// They tile the scope. A cell whose regions all have one label is kept whole.
    pub pieces: Vec<LabelledCell>,
    pub vertices: Vec<PolytopeVertex<P>>,
    pub walls: Vec<Wall<P>>,
    pub doubt: Doubt,
}

impl<P: AffineMap> SpaceRegions<P> {
    /// Cuts up `cells`. The counts are right only if none of them shares a region with another.
    pub async fn find<N: ReducedNetwork<Plane = P>>(
        network: &N,
        cells: impl IntoIterator<Item = impl AsRef<[PolytopeVertex<P>]>>,
        budget: &Budget,
        visit: &mut CellVisitor<'_, P>,
    ) -> Result<Self, Limit> {
        Self::walk(network, cells, budget, visit, None).await
    }

    /// Only the counts and the doubt of one share of the scope.
    pub async fn count<N: ReducedNetwork<Plane = P>>(
        network: &N,
        share: CountShare,
        budget: &Budget,
    ) -> Result<(RegionCounts, Doubt), Limit> {
        let found = Self::walk(network, network.first_cells(), budget, &mut |_| (), Some(share)).await?;
        Ok((found.counts, found.doubt))
    }

    /// The same for a box, but its count is only of the regions that the pruned search meets.
    pub async fn near_boundary<N: PrunableNetwork<Plane = P>>(
        network: &N,
        bounder: &Bounder,
        budget: &Budget,
        progress: &Progress,
    ) -> Result<Self, Limit> {
        let visit = &mut |_: RegionCell<P>| ();
        let mut walk = SpaceWalk::new(network, budget, visit, None);
        let mut search = PrunedSearch::new(network, bounder);
        let most_states = budget.regions.min(MOST_WALLS);
        while let Some(closed) = search.round(&mut walk.work).await? {
            closed.into_iter().try_for_each(|cell| walk.take_in(cell))?;
            if walk.regions.counts.boundary.len() > most_states {
                return Err(Limit::Boundary(most_states));
            }
            walk.regions.check_size(budget).map_err(|_| Limit::Search)?;
            progress.set(search.closed_share());
        }
        Ok(walk.regions)
    }

    async fn walk<N: ReducedNetwork<Plane = P>>(
        network: &N,
        cells: impl IntoIterator<Item = impl AsRef<[PolytopeVertex<P>]>>,
        budget: &Budget,
        visit: &mut CellVisitor<'_, P>,
        share: Option<CountShare>,
    ) -> Result<Self, Limit> {
        let mut walk = SpaceWalk::new(network, budget, visit, share);
        walk.maps[0] = network.first_layer();
        // The orthants have been cut already.
        let cuts = if network.scope() == Scope::Space { network.dimensions() } else { 0 };
        for vertices in cells {
            let cell = walk.cutter.start(vertices.as_ref());
            walk.tasks.push(CellTask::Divide { cell, decided: None, cuts });
            while let Some(task) = walk.tasks.pop() {
                walk.carry_out(task)?;
                walk.work.tick().await.map_err(|_| Limit::Intricate)?;
                if walk.regions.counts.regions > budget.regions {
                    return Err(Limit::Regions(budget.regions));
                }
                walk.regions.check_size(budget)?;
            }
        }
        Ok(walk.regions)
    }

    fn check_size(&self, budget: &Budget) -> Result<(), Limit> {
        let most = budget.regions.saturating_mul(VERTICES_PER_REGION).clamp(*VERTICES.start(), *VERTICES.end());
        if self.vertices.len() * P::VERTEX_WEIGHT > most { Err(Limit::Intricate) } else { Ok(()) }
    }

    pub fn corners(&self, piece: &LabelledCell) -> &[PolytopeVertex<P>] {
        &self.vertices[piece.vertices.clone()]
    }

    fn keep(&mut self, vertices: &[PolytopeVertex<P>], label: bool) {
        let start = self.vertices.len();
        self.vertices.extend_from_slice(vertices);
        self.pieces.push(LabelledCell { vertices: start..self.vertices.len(), label });
    }
}

enum CellTask {
    /// Go on with a cell, after the neuron that cut it off, which is on there or not.
    Divide { cell: PolytopeRef, decided: Option<(NeuronId, bool)>, cuts: usize },
    /// Both parts of a cell are done, and gave the pieces from `first` on.
    Join { cell: PolytopeRef, first: usize },
}

struct SpaceWalk<'a, 'v, N: ReducedNetwork> {
    network: &'a N,
    layout: &'a StateLayout,
    regions: SpaceRegions<N::Plane>,
    cutter: PolytopeCutter<N::Plane>,
    work: WorkBudget,
    /// Each layer's maps on the current cell. Deeper cells overwrite only deeper layers.
    maps: Vec<Vec<N::Map>>,
    state: Vec<u64>,
    tasks: Vec<CellTask>,
    visit: &'a mut CellVisitor<'v, N::Plane>,
    share: Option<CountShare>,
    /// The cells that have been shared out so far.
    turns: usize,
}

impl<'a, 'v, P: AffineMap, N: ReducedNetwork<Plane = P>> SpaceWalk<'a, 'v, N> {
    fn new(network: &'a N, budget: &Budget, visit: &'a mut CellVisitor<'v, P>, share: Option<CountShare>) -> Self {
        let layout = network.layout();
        let counts = RegionCounts { regions: 0, boundary: States::new(layout.clone()) };
        let dimensions = network.dimensions();
        let (pieces, vertices, walls, doubt) = Default::default();
        Self {
            network,
            layout,
            regions: SpaceRegions { counts, dimensions, pieces, vertices, walls, doubt },
            cutter: PolytopeCutter::new(dimensions, REGION_TOLERANCE),
            work: WorkBudget::new(budget.checks),
            maps: vec![Vec::new(); layout.depth() + 1],
            state: vec![0; layout.words()],
            tasks: Vec::new(),
            visit,
            share,
            turns: 0,
        }
    }

    /// Keeps a cell that the pruned search closed.
    fn take_in(&mut self, closed: ClosedCell<N>) -> Result<(), Limit> {
        self.regions.doubt = self.regions.doubt.max(closed.cell().doubt);
        match closed {
            ClosedCell::Constant(cell, label) => {
                self.regions.keep(&cell.vertices, label);
                Ok(())
            }
            ClosedCell::Region(cell, map) => {
                let whole = self.cutter.start(&cell.vertices);
                self.state = cell.state;
                self.maps[self.layout.depth()] = vec![map];
                self.finish(&whole)
            }
        }
    }

    fn carry_out(&mut self, task: CellTask) -> Result<(), Limit> {
        match task {
            CellTask::Divide { cuts: SHARED_CUTS, .. } if !self.has_turn() => Ok(()),
            CellTask::Divide { cell, decided, cuts } => self.divide(cell, decided, cuts),
            CellTask::Join { cell, first } => {
                if let [one, other] = &self.regions.pieces[first..]
                    && one.label == other.label
                {
                    let label = one.label;
                    self.regions.vertices.truncate(one.vertices.start);
                    self.regions.pieces.truncate(first);
                    self.regions.keep(self.cutter.vertices(&cell), label);
                }
                Ok(())
            }
        }
    }

    fn has_turn(&mut self) -> bool {
        self.turns += 1;
        self.share.is_none_or(|CountShare { own, shares }| self.turns % shares == own)
    }

    /// Takes a cell through the neurons up to the next that cuts it.
    fn divide(&mut self, cell: PolytopeRef, decided: Option<(NeuronId, bool)>, cuts: usize) -> Result<(), Limit> {
        self.cutter.return_to(&cell);
        let (first_layer, mut start) = decided.map_or((0, 0), |(neuron, _)| (neuron.layer(), neuron.index() + 1));
        if let Some((neuron, is_on)) = decided {
            self.layout.set(&mut self.state, neuron, is_on);
        }
        for layer in first_layer..self.layout.depth() {
            for index in std::mem::take(&mut start)..self.layout.widths()[layer] {
                let neuron = NeuronId::new(layer, index);
                let [below, above] = self.reach(neuron, &cell);
                self.work.spent += cell.len() as u64;
                if below > 0.0 && above > 0.0 {
                    let [off, on] = self.cutter.cut(self.maps[layer][index].as_ref(), &cell, false, &mut self.work)?;
                    self.tasks.push(CellTask::Join { cell, first: self.regions.pieces.len() });
                    self.tasks.push(CellTask::Divide { cell: off, decided: Some((neuron, false)), cuts: cuts + 1 });
                    self.tasks.push(CellTask::Divide { cell: on, decided: Some((neuron, true)), cuts: cuts + 1 });
                    return Ok(());
                }
                self.layout.set(&mut self.state, neuron, below == 0.0);
            }
            self.compose(layer + 1);
        }
        if cuts >= SHARED_CUTS || self.has_turn() { self.finish(&cell) } else { Ok(()) }
    }

    /// How far a cell reaches below a neuron's plane and above it. Any doubt about that is noted.
    fn reach(&mut self, neuron: NeuronId, cell: &PolytopeRef) -> [f64; 2] {
        let map = &self.maps[neuron.layer()][neuron.index()];
        let [below, above, nearest] = self.cutter.reach(map.as_ref(), cell);
        let doubt = N::doubt(map, self.cutter.vertices(cell), nearest, neuron.layer() == self.layout.depth());
        self.regions.doubt = self.regions.doubt.max(doubt);
        [below, above]
    }

    fn compose(&mut self, layer: usize) {
        let on: Vec<usize> = on_bits(&self.state[self.layout.words_of(layer - 1)]).collect();
        let (earlier, later) = self.maps.split_at_mut(layer);
        later[0].clear();
        self.network.compose(layer, &on, &earlier[layer - 1], &mut later[0]);
        self.work.spent += (later[0].len() * (on.len() + 2)) as u64;
    }

    fn finish(&mut self, cell: &PolytopeRef) -> Result<(), Limit> {
        let [below, above] = self.reach(NeuronId::new(self.layout.depth(), 0), cell);
        let plane = self.maps[self.layout.depth()][0].as_ref().clone();
        let mut is_on_boundary = below > 0.0 && above > 0.0;
        let mut beside = Vec::new();
        let mut corners = Vec::new();
        if self.share.is_some() {
            is_on_boundary = is_on_boundary || below > 0.0 && self.touches(&plane, cell, &mut Vec::new(), &mut corners);
        } else if is_on_boundary {
            let parts = self.cutter.cut(&plane, cell, false, &mut self.work)?;
            let middle = centre(self.cutter.section());
            corners.extend(self.cutter.section().iter().map(|vertex| vertex.point.clone()));
            for (part, label) in parts.iter().zip([false, true]) {
                self.regions.keep(self.cutter.vertices(part), label);
                beside.push((P::step_towards(&middle, &centre(self.cutter.vertices(part))), label));
            }
        } else {
            self.regions.keep(self.cutter.vertices(cell), below == 0.0);
            is_on_boundary = below > 0.0 && self.touches(&plane, cell, &mut beside, &mut corners);
        }
        (self.visit)(RegionCell {
            state: &self.state,
            map: &plane,
            vertices: self.cutter.vertices(cell),
            is_on_boundary,
        });
        // Without a hidden layer, the first cells are all one region.
        let counts = &mut self.regions.counts;
        let is_one = self.layout.depth() == 0;
        counts.regions = if is_one { 1 } else { counts.regions + 1 };
        if is_on_boundary && (counts.boundary.is_empty() || !is_one) {
            counts.boundary.push(&self.state);
        }
        if !beside.is_empty() {
            self.regions.walls.push(Wall { plane, state: counts.boundary.len() - 1, beside, corners });
        }
        Ok(())
    }

    /// Whether N, negative inside a cell, is 0 somewhere on it. If that is a whole facet, it adds a point `beside` it, and
    /// its `corners`.
    fn touches(
        &self,
        plane: &P,
        cell: &PolytopeRef,
        beside: &mut Vec<(P::Point, bool)>,
        corners: &mut Vec<P::Point>,
    ) -> bool {
        let vertices = self.cutter.vertices(cell);
        let zeros = vertices.iter().zip(self.cutter.values(plane, cell)).filter(|(_, value)| *value == 0.0);
        let face: Vec<&PolytopeVertex<P>> = zeros.map(|(vertex, _)| vertex).collect();
        if !face.iter().any(|vertex| P::is_finite(&vertex.point)) {
            return false;
        }
        let shared = face.iter().fold(u128::MAX, |shared, vertex| shared & vertex.facets);
        if vertices.iter().filter(|vertex| vertex.facets & shared != 0).count() == face.len() {
            let middle = P::mean(face.iter().map(|vertex| &vertex.point));
            beside.push((P::step_towards(&middle, &centre(vertices)), false));
            corners.extend(face.iter().map(|vertex| vertex.point.clone()));
        }
        true
    }
}
