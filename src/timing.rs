//! Times one stage of an analysis inside the worker that ships, for `./dev bench`.

use serde::{Deserialize, Serialize};

use crate::circuit::minimal;
use crate::geometry::{Bounds, Domain};
use crate::job::{Budget, Limit};
use crate::layout::{Folding, Layout};
use crate::network::Network;
use crate::regions::{Boundary, GridStates, Planar, Regions};

/// The size of the circuit's panel in a window of 1366×768.
const ROOM: [f64; 2] = [590.0, 460.0];

/// Each stage starts from the weights.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Stage {
    Regions,
    Grid(usize),
    /// The regions, the minimal circuit, its verification and its layout.
    Circuit,
}

#[derive(Serialize, Deserialize)]
pub struct Trial {
    network: Network,
    bounds: Bounds,
    stage: Stage,
    repeats: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Timing {
    /// For one repeat.
    milliseconds: f64,
    regions: usize,
    boundary_states: usize,
    /// Nodes laid out.
    slots: usize,
}

impl Trial {
    pub async fn run(&self, now: impl Fn() -> f64) -> Result<Timing, Limit> {
        let (start, mut found) = (now(), Timing::default());
        for _ in 0..self.repeats {
            found = self.once().await?;
        }
        Ok(Timing { milliseconds: (now() - start) / f64::from(self.repeats), ..found })
    }

    async fn once(&self) -> Result<Timing, Limit> {
        let (domain, budget) = (Domain::boxed(self.bounds), Budget::PAGE);
        let network = Planar::new(&self.network, &domain)?;
        if let Stage::Grid(side) = self.stage {
            let grid = GridStates::find(&network, &self.bounds, side, budget.regions).await?;
            return Ok(Timing { regions: grid.regions, boundary_states: grid.boundary.len(), ..Timing::default() });
        }
        let regions = Regions::find(&network, domain, budget.regions).await?;
        let mut found =
            Timing { regions: regions.len(), boundary_states: regions.on_boundary.len(), ..Timing::default() };
        if let Stage::Circuit = self.stage {
            let checked = minimal(&network, &regions, &Boundary::of(&regions), &budget).await?;
            found.slots = Layout::of(checked.circuit(), &Folding::default(), ROOM).slots.len();
        }
        Ok(found)
    }
}
