//! Whether some conditions hold anywhere in a box.
//!
//! The pruned search decides it, and stops at the first witness. Where rounding may have decided a sign, the exact
//! engine searches again. A box of too many inputs for polytopes is halved until bounds settle each part.

use super::climb::Climber;
use super::held::FreeInputs;
use crate::analysis::exact::{CoordinateChoice, ExactNetwork};
use crate::analysis::polytopes::{
    Bounder, ClosedCell, MAX_RANK, PolytopeCutter, PrunableNetwork, PrunedSearch, SearchCell, WorkBudget, centre,
};
use crate::analysis::space::ReducedSpace;
use crate::analysis::{Doubt, Extent, Rigour};
use crate::base::job::{Budget, Limit};
use crate::base::progress::Progress;
use crate::network::{Conditions, Cuboid, Network};

/// The search's steps for each one of climbing.
const SEARCH_PER_CLIMB: u64 = 8;
const STEPS_PER_REDUCED_WEIGHT: u64 = 20;

/// An input of the box at which the conditions hold, unless there is none. `settled` follows the share of the box in
/// which they are known not to.
pub async fn find_witness(
    conditions: &Conditions,
    cuboid: &Cuboid,
    rigour: Rigour,
    budget: &Budget,
    settled: &Progress,
) -> Result<Option<Vec<f64>>, Limit> {
    let free = FreeInputs::of(cuboid);
    let conditions = free.conditions(conditions);
    let margin = conditions.margin().map_err(|_| Limit::Overflow)?;
    let mut seeker = WitnessSeeker {
        margin: &margin,
        bounder: &Bounder::new(conditions),
        climber: Climber::new(&margin),
        rigour,
        work: WorkBudget::new(budget.checks),
        next_climb: 0,
    };
    Ok(seeker.by_halving(free.bounds(), settled).await?.map(|witness| free.whole_input(&witness)))
}

/// How the search of one box ended.
enum SearchEnd {
    Never,
    Witness(Vec<f64>),
    /// Rounding may have decided a sign, or hides a witness.
    Doubtful,
    /// It has too many inputs to be cut, and a set around it may hold a witness.
    TooWide,
}

struct WitnessSeeker<'a> {
    margin: &'a Network,
    bounder: &'a Bounder,
    climber: Climber<'a>,
    rigour: Rigour,
    work: WorkBudget,
    /// The work at which it climbs again.
    next_climb: u64,
}

impl WitnessSeeker<'_> {
    async fn by_halving(&mut self, whole: Cuboid, settled: &Progress) -> Result<Option<Vec<f64>>, Limit> {
        let first = self.margin.folded().map_err(|_| Limit::Overflow)?.layers()[0].clone();
        let pulls: Vec<f64> = first.weights.columns().into_iter().map(|column| column.mapv(f64::abs).sum()).collect();
        let mut boxes = vec![(whole, self.bounder.unbounded(), settled.clone())];
        while let Some((cuboid, mut ranges, settled)) = boxes.pop() {
            let bounded = self.bounder.on_box(&cuboid, &mut ranges);
            self.work.spent += bounded.steps;
            match if bounded.label == Some(false) { SearchEnd::Never } else { self.in_box(&cuboid, &settled).await? } {
                SearchEnd::Never => settled.set(1.0),
                SearchEnd::Witness(witness) => return Ok(Some(witness)),
                SearchEnd::Doubtful => return Err(Limit::Borderline),
                SearchEnd::TooWide => {
                    settled.set(0.0);
                    self.work.tick().await.map_err(|_| Limit::Search)?;
                    let [lower, upper] = halves(cuboid, &pulls).ok_or(Limit::Borderline)?;
                    boxes.extend([(upper, ranges.clone(), settled.part(1, 2)), (lower, ranges, settled.part(0, 2))]);
                }
            }
        }
        Ok(None)
    }

    async fn in_box(&mut self, cuboid: &Cuboid, settled: &Progress) -> Result<SearchEnd, Limit> {
        if let Some(witness) = self.climb(cuboid) {
            return Ok(SearchEnd::Witness(witness));
        }
        let extent = Extent::Box(cuboid.clone());
        self.work.spent += STEPS_PER_REDUCED_WEIGHT * self.margin.parameter_count() as u64;
        let reduced = match ReducedSpace::new(self.margin, &extent) {
            Err(Limit::Rank) if cuboid.inputs() > MAX_RANK => return Ok(SearchEnd::TooWide),
            reduced => reduced?,
        };
        let doubt = reduced.doubt_of_rank().max(Doubt::of_folding(self.margin));
        if doubt == Doubt::None && self.rigour != Rigour::Proof {
            match self.in_cells(&reduced, cuboid, settled).await? {
                SearchEnd::Doubtful => {}
                end => return Ok(end),
            }
        }
        match ExactNetwork::new(self.margin, &extent, CoordinateChoice::Neurons(&reduced.pivots), &mut self.work).await
        {
            Ok(exact) => self.in_cells(&exact, cuboid, settled).await,
            Err(Limit::Rank) => Ok(SearchEnd::TooWide),
            Err(_) => Err(Limit::Search),
        }
    }

    async fn in_cells<N: PrunableNetwork>(
        &mut self,
        network: &N,
        cuboid: &Cuboid,
        settled: &Progress,
    ) -> Result<SearchEnd, Limit> {
        let mut search = PrunedSearch::new(network, self.bounder);
        let mut end = SearchEnd::Never;
        while let Some(closed) = search.round(&mut self.work).await? {
            for closed in &closed {
                let cell = closed.cell();
                let (may_hold, doubt) = match closed {
                    ClosedCell::Constant(_, label) => (*label, cell.doubt),
                    ClosedCell::Region(_, map) => reaches_zero(network, cell, map),
                };
                if may_hold {
                    self.work.spent += (cell.vertices.len() * self.margin.parameter_count()) as u64;
                    if let Some(witness) = self.climber.climb_from_best(inputs_in(network, cell, cuboid), cuboid) {
                        return Ok(SearchEnd::Witness(witness));
                    }
                    // The cell is then of a set around the box, and may lie outside it.
                    if cuboid.inputs() > MAX_RANK && doubt == Doubt::None {
                        return Ok(SearchEnd::TooWide);
                    }
                }
                if may_hold || doubt != Doubt::None {
                    end = SearchEnd::Doubtful;
                }
            }
            settled.set(search.closed_share());
            if let Some(witness) = self.climb(cuboid) {
                return Ok(SearchEnd::Witness(witness));
            }
        }
        Ok(end)
    }

    /// One attempt, if it is time for one.
    fn climb(&mut self, cuboid: &Cuboid) -> Option<Vec<f64>> {
        let before = Some(self.work.spent).filter(|&spent| spent >= self.next_climb)?;
        let witness = self.climber.attempt(cuboid, &mut self.work);
        self.next_climb = self.work.spent + SEARCH_PER_CLIMB * (self.work.spent - before);
        witness
    }
}

/// Whether N's map on a region is ≥ 0 at a corner, and any doubt about that or about the region.
fn reaches_zero<N: PrunableNetwork>(network: &N, cell: &SearchCell<N>, map: &N::Map) -> (bool, Doubt) {
    let mut cutter = PolytopeCutter::new(network.dimensions(), 0.0);
    let whole = cutter.start(&cell.vertices);
    let [_, above, nearest] = cutter.reach(map.as_ref(), &whole);
    (above > 0.0 || nearest == 0.0, cell.doubt.max(N::doubt(map, &cell.vertices, nearest, true)))
}

/// A cell's corners and its centre, if its coordinates are the inputs.
fn inputs_in<N: PrunableNetwork>(network: &N, cell: &SearchCell<N>, cuboid: &Cuboid) -> Vec<Vec<f64>> {
    let points = cell.vertices.iter().map(|vertex| vertex.point.clone()).chain([centre(&cell.vertices)]);
    points.filter_map(|point| Some(cuboid.nearest_to(&network.input_at(&point)?))).collect()
}

/// A box, halved along the side that moves the first layer most. `pulls` are the sizes of each input's weights there.
fn halves(cuboid: Cuboid, pulls: &[f64]) -> Option<[Cuboid; 2]> {
    let sway = |&input: &usize| pulls[input] * (cuboid.max[input] - cuboid.min[input]);
    let input = (0..pulls.len()).max_by(|left, right| sway(left).total_cmp(&sway(right)))?;
    let middle = cuboid.min[input].midpoint(cuboid.max[input]);
    let is_between = cuboid.min[input] < middle && middle < cuboid.max[input];
    let [mut lower, mut upper] = [cuboid.clone(), cuboid];
    (lower.max[input], upper.min[input]) = (middle, middle);
    is_between.then_some([lower, upper])
}
