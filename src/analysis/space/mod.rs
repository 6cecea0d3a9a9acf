//! The engine for any number of inputs, in 64-bit numbers.
//!
//! A network sees its input only through its first ReLU layer, so the polytopes are cut in a space of that layer's
//! rank (`reduced`). Where that is out of reach, a circuit is grown on the data points alone (`pointwise`).

mod basis;
mod clauses;
mod grid;
mod hyperplane;
mod pointwise;
mod reduced;
#[cfg(test)]
mod tests;

use super::polytopes::{BuiltCircuit, CountShare, PolytopeAnalysis, ReducedNetwork, SpaceRegions};
use super::sources::{AtomSources, SourcedCircuit};
use super::{DataPoints, Doubt, Extent, Finding, Origin, Overview, RegionCounts};
use crate::base::job::{Budget, Limit, finish};
use crate::base::parallel;
use crate::network::{Network, States};

pub use basis::NeuronBasis;
pub use hyperplane::Hyperplane;
pub use pointwise::{map_at, on_points};
pub use reduced::{ReducedSpace, substitute};

const COUNT_SHARES: usize = 32;
const SHARES_PER_ROUND: usize = 16;

/// Polytopes in 64-bit numbers.
pub type SpaceAnalysis = PolytopeAnalysis<ReducedSpace>;

/// One of its circuits, in the reduced space.
pub type SpaceCircuit = BuiltCircuit<Hyperplane>;

/// The rank of a network's first ReLU layer, unless it is above 6.
pub fn rank(network: &Network) -> Option<usize> {
    ReducedSpace::new(network, &Extent::Space).ok().map(|reduced| reduced.pivots.len())
}

/// The counts alone, for regions that are too many to keep, and whether rounding may have decided them.
pub fn count(network: &Network, extent: &Extent, budget: &Budget) -> Result<(Overview, Doubt), Limit> {
    extent.fits(network)?;
    let reduced = ReducedSpace::new(network, extent)?;
    let shares: Vec<CountShare> = (0..COUNT_SHARES).map(|own| CountShare { own, shares: COUNT_SHARES }).collect();
    let mut all = RegionCounts { regions: 0, boundary: States::new(reduced.layout().clone()) };
    let mut doubt = reduced.doubt_of_rank().max(Doubt::of_folding(network));
    for round in shares.chunks(SHARES_PER_ROUND) {
        for found in parallel::map(round, |&share| finish(SpaceRegions::count(&reduced, share, budget))) {
            let (counts, own_doubt) = found?;
            all.regions += counts.regions;
            counts.boundary.iter().for_each(|state| all.boundary.push(state));
            doubt = doubt.max(own_doubt);
        }
        if all.regions > budget.regions {
            return Err(Limit::Regions(budget.regions));
        }
    }
    let (scope, rank) = (reduced.scope(), Some(reduced.pivots.len()));
    Ok((Overview { scope, rank, counts: Some(all), ..Overview::without_regions(network, extent) }, doubt))
}

impl SpaceAnalysis {
    pub async fn of(network: &Network, extent: &Extent, budget: &Budget) -> Result<Self, Limit> {
        extent.fits(network)?;
        Self::new(ReducedSpace::new(network, extent)?, budget).await
    }

    /// The minimal circuit. Algorithm 2's circuit guides it to a short wiring, if that is allowed and in reach.
    pub async fn minimal_by_any_way(&mut self, budget: &Budget) -> Result<SpaceCircuit, Limit> {
        if budget.leaves > 0
            && let Ok(guided) = self.minimal(budget).await
        {
            return Ok(guided);
        }
        let check = clauses::circuit(&self.regions, budget).await?;
        Ok(BuiltCircuit { check, origin: Origin::Minimal, tree_states: None })
    }

    pub fn doubt(&self) -> Doubt {
        self.regions.doubt.max(self.network.doubt_of_rank())
    }

    pub async fn on_grid(&self, side: usize, points: &dyn DataPoints, budget: &Budget) -> Result<SpaceCircuit, Limit> {
        grid::circuit(&self.network, &self.regions, points, side, budget).await
    }

    pub fn finding(&self, built: &SpaceCircuit) -> Finding {
        let circuit = self.network.lift(built.check.circuit());
        Finding::new(circuit, built.origin.clone(), self.network.scope(), built.check.is_exact())
    }

    /// The states that a circuit's atoms came from.
    pub async fn sources(&self, built: &SpaceCircuit) -> Result<SourcedCircuit, Limit> {
        let coefficients = |plane: &Hyperplane| plane.0;
        let mut sources = AtomSources::default();
        match &built.tree_states {
            Some(states) => sources = AtomSources::of_tree(&self.network, states, coefficients).await?,
            None => {
                for wall in &self.regions.walls {
                    sources.add(wall.plane.0, self.regions.counts.boundary.get(wall.state));
                }
            }
        }
        Ok(sources.trace(built.check.circuit(), coefficients))
    }
}
