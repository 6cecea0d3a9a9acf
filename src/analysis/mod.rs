//! A network's regions and circuits: one [`Analysis`] and one [`Finding`], over three engines. See docs/method.md.
//!
//! `plane`, for two inputs, and `space`, for any number, work in 64-bit numbers. Where rounding may have decided a
//! sign, or a proof is wanted, `exact` checks what they found, and repairs it.
//!
//! Views of two inputs that draw the polygons use the plane engine directly, which also keeps the first screen small.

mod ask;
mod claim;
mod doubt;
mod exact;
mod explanation;
mod fast;
mod finding;
pub mod plane;
mod points;
mod polytopes;
mod region;
pub mod short;
mod sources;
mod space;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, PlaneDomain, Scope};
use crate::base::job::{Budget, Limit};
use crate::base::progress::Progress;
use crate::network::{Conditions, Cuboid, Network, States};
use exact::ExactAnalysis;
use fast::{FastEngine, Proposal};
use plane::PlaneAnalysis;
use polytopes::{Bounder, ReducedNetwork};
use space::{ReducedSpace, SpaceAnalysis};

pub use ask::{BoxedSet, NearestInput, Neighbourhood, TrueSet, find_witness};
pub use claim::{Claim, PlaneTerms, Strength};
pub use doubt::Doubt;
pub use exact::{Difference, DifferenceWitness, checker_seconds};
pub use explanation::{CircuitRequest, Explanation};
pub use finding::{Arithmetic, ExactAtom, Finding, Form, Origin, Overview, RegionCounts, Verdict};
pub use points::DataPoints;
pub use polytopes::MOST_WALLS;
pub use region::Region;
pub use space::count as count_regions;

/// About how many points a grid gets, unless its side is given.
const GRID_POINTS: usize = 250_000;

/// With more boundary states, Algorithm 2's tree costs far more than the minimal circuit that it would shorten.
pub const MOST_GUIDED_STATES: usize = 500;

/// The inputs to be analysed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Extent {
    /// All of them.
    #[default]
    Space,
    /// Those in a box.
    Box(Cuboid),
}

impl Extent {
    fn fits(&self, network: &Network) -> Result<(), Limit> {
        match self {
            _ if network.outputs() != 1 => Err(Limit::Outputs(network.outputs())),
            Self::Box(cuboid) if cuboid.inputs() != network.inputs() => Err(Limit::Mismatch),
            _ => Ok(()),
        }
    }
}

/// When the exact engine takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rigour {
    /// If rounding may have decided a sign at a point of the scope. It suits a first answer that a proof will follow.
    Quick,
    /// If it may have done so at infinity, too.
    Careful,
    /// Always. Without a proof there is no answer.
    Proof,
}

/// A network's regions, found once for any number of circuits.
pub struct Analysis {
    network: Network,
    extent: Extent,
    overview: Overview,
    rigour: Rigour,
    budget: Budget,
    fast: FastEngine,
    doubt: Doubt,
    /// If the search is pruned.
    bounder: Option<Bounder>,
    /// Once the exact engine was asked.
    exact: Option<Result<ExactAnalysis, Limit>>,
}

/// The side of a grid of a fair size in so many dimensions.
pub fn usual_grid_side(dimensions: usize) -> usize {
    (2..=512_usize).take_while(|side| side.pow(dimensions as u32) <= GRID_POINTS).last().unwrap_or(2)
}

impl Analysis {
    /// Finds the regions, with the engine that suits the network.
    pub(crate) async fn start(
        network: &Network,
        extent: &Extent,
        rigour: Rigour,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let domain = match extent {
            Extent::Box(cuboid) => cuboid.planar().map(PlaneDomain::boxed),
            Extent::Space => Some(PlaneDomain { bounds: Bounds::UNIT, scope: Scope::Plane }),
        };
        match domain.filter(|_| network.inputs() == 2) {
            Some(domain) => Self::in_plane(network, domain, rigour, budget).await,
            None => Self::in_space(network, extent, rigour, budget).await,
        }
    }

    pub(crate) async fn in_plane(
        network: &Network,
        domain: PlaneDomain,
        rigour: Rigour,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let plane = PlaneAnalysis::new(network, domain, budget).await?;
        let extent = if domain.scope == Scope::Box { Extent::Box(domain.bounds.into()) } else { Extent::Space };
        let overview = Overview {
            bounds: Some(domain.bounds.into()),
            scope: domain.scope,
            counts: Some(plane.counts()),
            ..Overview::without_regions(network, &extent)
        };
        Self::over(FastEngine::Plane(plane), network, extent, overview, budget).with_rigour(rigour).await
    }

    /// With the engine for any number of inputs, even if there are two.
    pub(crate) async fn in_space(
        network: &Network,
        extent: &Extent,
        rigour: Rigour,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let space = SpaceAnalysis::of(network, extent, budget).await?;
        let overview = Overview {
            scope: space.network.scope(),
            rank: Some(space.network.pivots.len()),
            counts: Some(space.regions.counts.clone()),
            ..Overview::without_regions(network, extent)
        };
        Self::over(FastEngine::Space(space), network, extent.clone(), overview, budget).with_rigour(rigour).await
    }

    /// Finds Σ₀ without Σ, for the margin of some conditions in a box.
    pub(crate) async fn pruned(
        conditions: &Conditions,
        cuboid: &Cuboid,
        rigour: Rigour,
        budget: &Budget,
        progress: &Progress,
    ) -> Result<Self, Limit> {
        let network = conditions.margin().map_err(|_| Limit::Overflow)?;
        let extent = Extent::Box(cuboid.clone());
        extent.fits(&network)?;
        let bounder = Bounder::new(conditions.clone());
        let space = SpaceAnalysis::pruned(ReducedSpace::new(&network, &extent)?, &bounder, budget, progress).await?;
        let overview = Overview {
            scope: space.network.scope(),
            rank: Some(space.network.pivots.len()),
            pruned_boundary: Some(space.regions.counts.boundary.clone()),
            ..Overview::without_regions(&network, &extent)
        };
        let analysis = Self::over(FastEngine::Space(space), &network, extent, overview, budget);
        Self { bounder: Some(bounder), ..analysis }.with_rigour(rigour).await
    }

    /// As [`Self::start`], or else with the pruned search.
    pub(crate) async fn within_reach(
        network: &Network,
        extent: &Extent,
        rigour: Rigour,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        match Self::start(network, extent, rigour, budget).await {
            Err(limit) => Self::past(limit, network, extent, rigour, budget).await,
            found => found,
        }
    }

    /// The pruned search of a box whose regions passed a `limit`. If that fails too, the limit stands.
    pub(crate) async fn past(
        limit: Limit,
        network: &Network,
        extent: &Extent,
        rigour: Rigour,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (Limit::Regions(_) | Limit::Intricate, Extent::Box(cuboid)) = (&limit, extent) else { return Err(limit) };
        let label = Conditions::of_label(network);
        Self::pruned(&label, cuboid, rigour, budget, &Progress::default()).await.map_err(|_| limit)
    }

    fn over(fast: FastEngine, network: &Network, extent: Extent, overview: Overview, budget: &Budget) -> Self {
        let doubt = match fast.doubt().max(Doubt::of_folding(network)) {
            // Only the Lab, where a proof follows, lets a sliver pass.
            Doubt::Thin => Doubt::Near,
            doubt => doubt,
        };
        let network = network.clone();
        Self {
            network,
            extent,
            overview,
            rigour: Rigour::Quick,
            budget: *budget,
            fast,
            doubt,
            bounder: None,
            exact: None,
        }
    }

    async fn with_rigour(mut self, rigour: Rigour) -> Result<Self, Limit> {
        self.rigour = rigour;
        let least_doubt = match rigour {
            Rigour::Quick => Doubt::Near,
            Rigour::Careful => Doubt::Far,
            Rigour::Proof => Doubt::None,
        };
        if self.doubt >= least_doubt {
            self.hand_over().await;
        }
        match &self.exact {
            Some(Err(limit)) if rigour == Rigour::Proof => Err(limit.clone()),
            _ => Ok(self),
        }
    }

    /// Finds the exact regions, once, and takes the counts from them.
    async fn hand_over(&mut self) {
        if self.exact.is_none() {
            let exact =
                ExactAnalysis::of(&self.network, &self.extent, self.fast.pivots(), self.bounder.as_ref(), &self.budget)
                    .await;
            if let Ok(exact) = &exact {
                match self.bounder {
                    Some(_) => self.overview.pruned_boundary = Some(exact.regions.counts.boundary.clone()),
                    None => self.overview.counts = Some(exact.regions.counts.clone()),
                }
                if matches!(self.overview.scope, Scope::Space | Scope::Cover) {
                    self.overview.rank = Some(exact.network.dimensions());
                }
            }
            self.exact = Some(exact);
        }
    }

    pub(crate) fn overview(&self) -> &Overview {
        &self.overview
    }

    /// The budget of each stage still to come.
    pub(crate) fn budget_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// The circuit of this very form, with no fallback.
    pub(crate) async fn find(&mut self, form: Form) -> Result<Finding, Limit> {
        self.find_with(form, None, &()).await
    }

    /// The same, with the side of a grid. Beyond two inputs, `points` place a grid if no box does.
    pub(crate) async fn find_with(
        &mut self,
        form: Form,
        side: Option<usize>,
        points: &dyn DataPoints,
    ) -> Result<Finding, Limit> {
        let proposal = match self.fast.propose(form, side, points, &self.budget).await {
            Ok(proposal) => Some(proposal),
            // Rounding got in the way, and the exact engine does without a proposal.
            Err(Limit::Unverifiable | Limit::DegenerateLines(_)) if form != Form::Grid => None,
            Err(limit) => return Err(limit),
        };
        if proposal.is_none() {
            self.hand_over().await;
        }
        match (self.settle(form, proposal.as_ref()).await, proposal) {
            (Ok(finding), _) => Ok(finding),
            (Err(_), Some(proposal)) if self.rigour != Rigour::Proof => {
                Ok(proposal.finding().clone().unless_in(self.doubt))
            }
            (Err(limit), _) => Err(limit),
        }
    }

    /// The minimal circuit after a pruned search, without Algorithm 2's tree, which would cost far more than that did.
    async fn find_near_boundary(&mut self) -> Result<Finding, Limit> {
        self.budget.leaves = 0;
        self.find(Form::Minimal).await
    }

    /// As [`Self::find`] with a proof, whatever the rigour so far.
    pub(crate) async fn find_proven(&mut self, form: Form) -> Result<Finding, Limit> {
        let before = std::mem::replace(&mut self.rigour, Rigour::Proof);
        self.hand_over().await;
        let whole = self.budget;
        let states = self.overview.boundary().map_or(0, States::len);
        // A page's budget keeps the tree small already, and its proof must be of the circuit that it shows.
        if form == Form::Minimal && states > MOST_GUIDED_STATES && whole.leaves > Budget::PAGE.leaves {
            self.budget.leaves = 0;
        }
        let finding = self.find(form).await;
        (self.rigour, self.budget) = (before, whole);
        finding
    }

    /// The exact engine's word: the proposal if it is proven, or else a circuit of its own. It fails if that engine
    /// was not asked.
    async fn settle(&mut self, form: Form, proposal: Option<&Proposal>) -> Result<Finding, Limit> {
        let exact = self.exact.as_mut().ok_or(Limit::Unverifiable)?.as_mut().map_err(|limit| limit.clone())?;
        // The paper's circuit is that of the true Σ₀.
        let is_usable = form != Form::Paper || self.fast.counts().boundary.is_same_set(&exact.regions.counts.boundary);
        let mut proven = None;
        if let Some(proposal) = proposal.filter(|_| is_usable) {
            let sources = self.fast.sources(proposal).await?;
            proven = exact.prove(proposal.finding(), &sources, &self.budget).await?;
        }
        let finding = match proven {
            Some(finding) => finding,
            None => exact.build(form, &self.budget).await?,
        };
        let share = proposal.and_then(|proposal| proposal.finding().mislabelled_share());
        Ok(match self.fast {
            FastEngine::Plane(_) => finding.into_planar(self.overview.scope, share.unwrap_or_default()),
            FastEngine::Space(_) => finding,
        })
    }

    pub(crate) async fn list_regions(&self) -> Result<Vec<Region>, Limit> {
        match &self.exact {
            Some(Ok(exact)) => exact.list_regions(&self.budget).await,
            _ => self.fast.list_regions(&self.budget).await,
        }
    }
}

impl Overview {
    fn without_regions(network: &Network, extent: &Extent) -> Self {
        Self {
            inputs: network.inputs(),
            parameters: network.parameter_count(),
            bounds: if let Extent::Box(cuboid) = extent { Some(cuboid.clone()) } else { None },
            scope: Scope::Points,
            rank: None,
            counts: None,
            pruned_boundary: None,
        }
    }
}
