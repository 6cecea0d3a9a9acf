//! The engine for two inputs, in 64-bit numbers. It is the fastest, and keeps every polygon, for the Lab to draw.
//!
//! The domain is cut into polygons (`regions`), and a circuit is built (`minimal`, `paper`) and compared with them
//! (`verify`). See docs/method.md.

mod builder;
mod implied;
mod minimal;
mod paper;
mod reason;
mod regions;
mod splitter;
#[cfg(test)]
mod tests;
mod verify;

use super::sources::{AtomSources, SourcedCircuit};
use super::{Region, RegionCounts};
use crate::base::geometry::{Line, PlaneDomain, Scope};
use crate::base::job::{Budget, Limit};
use crate::network::Network;

pub use builder::PlaneBuilder;
pub use minimal::polygon_circuit;
pub use regions::{Boundary, GridStates, PlanarNetwork, PlaneRegions, RegionId};
pub use splitter::CircuitSplitter;
pub use verify::PlaneCheck;

/// A network's regions in the plane, found once for any number of circuits.
pub struct PlaneAnalysis {
    pub network: PlanarNetwork,
    pub regions: PlaneRegions,
    pub boundary: Boundary,
    /// For each stage still to come.
    pub budget: Budget,
}

impl PlaneAnalysis {
    pub async fn new(network: &Network, domain: PlaneDomain, budget: &Budget) -> Result<Self, Limit> {
        let network = PlanarNetwork::new(network, &domain)?;
        let regions = PlaneRegions::find(&network, domain, budget.regions).await?;
        Ok(Self { network, boundary: Boundary::of(&regions), regions, budget: *budget })
    }

    pub fn counts(&self) -> RegionCounts {
        RegionCounts { regions: self.regions.len(), boundary: self.regions.boundary_states() }
    }

    /// The states that the atoms of the minimal circuit or of Algorithm 2's came from.
    pub(super) async fn sources(&self, check: &PlaneCheck) -> Result<SourcedCircuit, Limit> {
        let coefficients = |line: &Line| [line.a, line.b, line.c];
        let mut sources = AtomSources::default();
        match &check.tree_states {
            Some(states) => sources = AtomSources::of_tree(&self.network, states, coefficients).await?,
            None => {
                for &region in &self.regions.on_boundary {
                    sources.add(coefficients(&self.regions.map(region)), self.regions.state(region));
                }
            }
        }
        Ok(sources.trace(check.circuit(), |atom| coefficients(&atom.line())))
    }

    pub(super) fn list_regions(&self) -> Vec<Region> {
        let regions = &self.regions;
        let region = |id| {
            let corners = regions.polygon(id).iter().filter(|_| regions.domain.scope == Scope::Box);
            let corners = corners.map(|corner| corner.point().to_vec()).collect();
            let map = regions.map(id).into();
            Region::new(regions.states.layout(), regions.state(id), map, regions.is_on_boundary(id), corners)
        };
        regions.ids().map(region).collect()
    }

    /// What Algorithm 1 sees on this many pixels a side.
    pub async fn grid(&self, side: usize) -> Result<GridStates, Limit> {
        GridStates::find(&self.network, &self.regions.domain.bounds, side, self.budget.regions).await
    }
}
