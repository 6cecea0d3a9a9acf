//! Regions and circuits as polytopes, in any arithmetic: what the `space` and `exact` engines share.
//!
//! The scope is cut into polytopes (`cutter`, `regions`), or only as far as `bounds` leave the label open (`search`). Then a circuit is built (`paper`, `minimal`), compared with
//! them (`verify`) and trimmed (`prune`). See docs/method.md.

mod arithmetic;
mod atoms;
mod bounds;
mod cutter;
pub mod minimal;
pub mod paper;
mod prune;
mod regions;
mod search;
mod verify;
mod wiring;
mod witnesses;
mod work;

use super::{Origin, Region};
use crate::base::job::{Budget, Limit};
use crate::base::progress::Progress;

pub use arithmetic::{AffineMap, PolytopeVertex, ReducedNetwork, centre};
pub use atoms::DistinctAtoms;
pub use bounds::{Bounder, NeuronRanges, RoughCell};
pub use cutter::{PolytopeCutter, PolytopeRef};
pub use paper::BuiltCircuit;
pub use regions::{CountShare, LabelledCell, MOST_WALLS, RegionCell, SpaceRegions};
pub use search::{CellDivision, ClosedCell, PrunableNetwork, PrunedSearch, SearchCell};
pub use verify::SpaceCheck;
pub use wiring::Wiring;
pub use work::{WorkBudget, charge};

/// The most dimensions in which polytopes are cut.
pub const MAX_RANK: usize = 6;

/// A network's regions in its reduced space, found once for any number of circuits.
pub struct PolytopeAnalysis<N: ReducedNetwork> {
    pub network: N,
    pub regions: SpaceRegions<N::Plane>,
    /// Kept, as the minimal circuit starts from it.
    paper: Option<Result<BuiltCircuit<N::Plane>, Limit>>,
}

impl<N: ReducedNetwork> PolytopeAnalysis<N> {
    pub async fn new(network: N, budget: &Budget) -> Result<Self, Limit> {
        let regions = SpaceRegions::find(&network, network.first_cells(), budget, &mut |_| ()).await?;
        Ok(Self { network, regions, paper: None })
    }

    /// With only the regions that the pruned search meets. The network is the margin of the bounder's conditions.
    pub async fn pruned(network: N, bounder: &Bounder, budget: &Budget, progress: &Progress) -> Result<Self, Limit>
    where
        N: PrunableNetwork,
    {
        let regions = SpaceRegions::near_boundary(&network, bounder, budget, progress).await?;
        Ok(Self { network, regions, paper: None })
    }

    pub async fn paper(&mut self, budget: &Budget) -> Result<BuiltCircuit<N::Plane>, Limit> {
        let paper = match self.paper.take() {
            Some(known) => known,
            None => paper::repaired(&self.network, &self.regions, budget).await,
        };
        self.paper.insert(paper).clone()
    }

    pub async fn minimal(&mut self, budget: &Budget) -> Result<BuiltCircuit<N::Plane>, Limit> {
        let paper = self.paper(budget).await.ok();
        let guide = paper.as_ref().map(|paper| paper.check.circuit());
        let check = minimal::circuit(&self.regions, guide, budget).await?;
        Ok(BuiltCircuit { check, origin: Origin::Minimal, tree_states: None })
    }

    /// Walks the regions again, since neighbours of one label are not kept apart.
    pub async fn list_regions(&self, budget: &Budget) -> Result<Vec<Region>, Limit> {
        let network = &self.network;
        let mut list: Vec<Region> = Vec::new();
        let mut add = |cell: RegionCell<N::Plane>| match list.first_mut() {
            // Without a hidden layer, the first cells are all one region.
            Some(only) if network.layout().depth() == 0 => only.is_on_boundary |= cell.is_on_boundary,
            _ => {
                let corners = cell.vertices.iter().filter_map(|vertex| network.input_at(&vertex.point)).collect();
                let map = network.map_on_inputs(cell.map);
                list.push(Region::new(network.layout(), cell.state, map, cell.is_on_boundary, corners));
            }
        };
        SpaceRegions::find(network, network.first_cells(), budget, &mut add).await?;
        Ok(list)
    }
}
