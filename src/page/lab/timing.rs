//! Times one stage of an analysis inside a worker that ships, for `./dev bench`.

use serde::{Deserialize, Serialize};

use crate::analysis::plane::{GridStates, PlanarNetwork, PlaneAnalysis};
use crate::base::geometry::{Bounds, PlaneDomain};
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{JobContext, Request, ViewsWorker, requests};
use crate::data::{Data, DataSpec};
use crate::draw::layout::{CircuitLayout, Folding};
use crate::network::Network;

/// The size of the circuit's panel in a window of 1366×768.
const ROOM: [f64; 2] = [590.0, 460.0];

/// Each stage starts from the weights.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TimedStage {
    Regions,
    Grid(usize),
    /// The regions, the minimal circuit, its verification and its layout.
    Circuit,
}

requests! {
    // The Lab's worker would have to carry the layout too, on the first screen.
    ViewsWorker;

    /// Repeats one stage, and takes its time.
    pub struct TimingRequest {
        network: Network,
        bounds: Bounds,
        stage: TimedStage,
        repeats: u32,
    }
    async fn serve(self, context) -> Result<Timing, Limit> {
        let start = (context.clock)();
        let mut found = Timing::default();
        for _ in 0..self.repeats {
            found = self.once().await?;
        }
        Ok(Timing { milliseconds: ((context.clock)() - start) / f64::from(self.repeats), ..found })
    }
}

/// How long a stage took, and what it found.
#[derive(Default, Serialize, Deserialize)]
pub struct Timing {
    /// For one repeat.
    milliseconds: f64,
    regions: usize,
    boundary_states: usize,
    /// Nodes laid out.
    slots: usize,
}

impl TimingRequest {
    async fn once(&self) -> Result<Timing, Limit> {
        let domain = PlaneDomain::boxed(self.bounds);
        let budget = Budget::PAGE;
        if let TimedStage::Grid(side) = self.stage {
            let network = PlanarNetwork::new(&self.network, &domain)?;
            let grid = GridStates::find(&network, &self.bounds, side, budget.regions).await?;
            return Ok(Timing { regions: grid.regions, boundary_states: grid.boundary.len(), ..Timing::default() });
        }
        let analysis = PlaneAnalysis::new(&self.network, domain, &budget).await?;
        let regions = &analysis.regions;
        let mut found =
            Timing { regions: regions.len(), boundary_states: regions.on_boundary.len(), ..Timing::default() };
        if let TimedStage::Circuit = self.stage {
            let checked = analysis.minimal().await?;
            found.slots = CircuitLayout::of(checked.circuit(), &Folding::default(), ROOM).slots.len();
        }
        Ok(found)
    }
}

/// Gives the benchmark a built-in data set's points.
impl Request for DataSpec {
    type Response = Data;
    type Worker = ViewsWorker;
    const NAME: &str = "DrawData";

    async fn serve(self, _: JobContext) -> Data {
        self.generate()
    }
}
