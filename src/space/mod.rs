//! Exact regions and verified circuits for any number of inputs.
//!
//! A network sees its input only through its first ReLU layer, so the geometry is done in a space of that layer's
//! rank (`chart`). There the extent is cut into polytopes (`knife`, `regions`), and a circuit is built (`paper`,
//! `minimal`), compared with them (`verify`) and trimmed (`prune`). Where that is out of reach, a circuit is grown on
//! the data points alone (`pointwise`). See docs/method.md.

mod chart;
mod claim;
mod grid;
mod knife;
mod minimal;
mod paper;
mod plane;
mod points;
mod pointwise;
mod prune;
mod regions;
mod verdict;
mod verify;
mod wiring;
mod witnesses;

use serde::{Deserialize, Serialize};

use crate::circuit::Circuit;
use crate::job::{Budget, Limit};
use crate::network::{Cuboid, Network, States};
use chart::Chart;
use regions::Regions;
use verdict::Judged;
use verify::Checked;

pub use claim::Claim;
pub use points::Points;
pub use verdict::{Scope, Verdict};

/// The most dimensions in which polytopes are cut.
pub const MAX_RANK: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Extent {
    #[default]
    Space,
    Box(Cuboid),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    #[default]
    Paper,
    Minimal,
    /// Algorithm 2 over the Σ₀ of a grid with this many points a side, in the reduced space. It is not repaired.
    Grid(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub extent: Extent,
    pub form: Form,
}

/// |Σ| and Σ₀, before any repair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Census {
    pub regions: usize,
    pub boundary: States,
}

/// How a circuit was made, which after a fallback is not the form that was asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Paper {
        /// Algorithm 2's leaves, before any repair or simplification.
        raw_leaves: usize,
        /// States that had to be added to Σ₀.
        repairs: usize,
    },
    Minimal,
    Grid {
        side: usize,
        raw_leaves: usize,
        /// What the grid saw.
        seen: Census,
        /// States of the exact Σ₀ that it did not.
        missed: usize,
        /// Data points on which its circuit differs from the network.
        changed_points: usize,
    },
    /// Grown on the data points.
    Points,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// n₀, for capacity.
    pub inputs: usize,
    pub parameters: usize,
    pub extent: Extent,
    /// Of the first ReLU layer, unless it is above [`MAX_RANK`].
    pub rank: Option<usize>,
    /// Exact, unless the regions were out of reach.
    pub census: Option<Census>,
    pub origin: Origin,
    /// Why this is not the circuit that was asked for.
    pub fallback: Option<Limit>,
    judged: Judged,
}

impl Finding {
    /// Its atoms take the network's inputs.
    pub fn circuit(&self) -> &Circuit {
        self.judged.circuit()
    }

    pub fn scope(&self) -> Scope {
        self.judged.scope()
    }

    pub fn verdict(&self) -> Verdict {
        self.judged.verdict()
    }

    pub fn is_exact(&self) -> bool {
        self.verdict() == Verdict::Verified
    }
}

/// A network's circuit. If the form asked for is out of reach it tries the other exact one, and then `points`, which
/// may be empty. Points play no part in an exact circuit. They also place the grid when the extent is the whole space.
pub async fn explain(
    network: &Network,
    points: &dyn Points,
    request: &Request,
    budget: &Budget,
) -> Result<Finding, Limit> {
    let mut survey = Survey::new(network, &request.extent, budget).await?;
    let limit = match survey.circuit(request.form, points).await {
        Ok(finding) => return Ok(finding),
        Err(limit) => limit,
    };
    let other = match request.form {
        Form::Paper => Form::Minimal,
        Form::Minimal => Form::Paper,
        Form::Grid(_) => return Err(limit),
    };
    let finding = match survey.circuit(other, points).await {
        Ok(finding) => finding,
        Err(_) if points.count() == 0 => return Err(limit),
        Err(_) => survey.on_points(points).await?,
    };
    Ok(Finding { fallback: Some(limit), ..finding })
}

/// A network's regions, found once for any number of circuits.
pub struct Survey<'a> {
    network: &'a Network,
    extent: &'a Extent,
    /// For each stage still to come.
    pub budget: Budget,
    rank: Option<usize>,
    cut: Result<(Chart, Regions), Limit>,
    /// Kept, as the minimal circuit starts from it.
    paper: Option<Result<(Origin, Checked), Limit>>,
}

impl<'a> Survey<'a> {
    pub async fn new(network: &'a Network, extent: &'a Extent, budget: &Budget) -> Result<Self, Limit> {
        if network.outputs() != 1 {
            return Err(Limit::Outputs(network.outputs()));
        }
        if matches!(extent, Extent::Box(cuboid) if cuboid.inputs() != network.inputs()) {
            return Err(Limit::Mismatch);
        }
        let (rank, cut) = match Chart::new(network, extent) {
            Ok(chart) => (Some(chart.rank), Regions::find(&chart, budget).await.map(|regions| (chart, regions))),
            Err(Limit::Rank) => (None, Err(Limit::Rank)),
            Err(limit) => return Err(limit),
        };
        Ok(Self { network, extent, budget: *budget, rank, cut, paper: None })
    }

    /// The circuit of this very form, with no fallback.
    pub async fn circuit(&mut self, form: Form, points: &dyn Points) -> Result<Finding, Limit> {
        if points.count() > 0 && points.inputs() != self.network.inputs() {
            return Err(Limit::Mismatch);
        }
        let (chart, regions) = self.cut.as_ref().map_err(Limit::clone)?;
        let budget = &self.budget;
        if self.paper.is_none() && !matches!(form, Form::Grid(_)) {
            self.paper = Some(paper::from_exact(chart, regions, budget).await);
        }
        let paper = self.paper.as_ref().map_or(Err(&Limit::Unverifiable), Result::as_ref);
        let (origin, checked) = match form {
            Form::Paper => paper.cloned().map_err(Limit::clone)?,
            Form::Minimal => {
                let guide = paper.ok().map(|(_, checked)| checked.circuit());
                (Origin::Minimal, minimal::circuit(regions, guide, budget).await?)
            }
            Form::Grid(side) => grid::circuit(chart, regions, points, side, budget).await?,
        };
        Ok(self.finding(origin, Judged::on_extent(&checked, chart)))
    }

    /// A circuit that holds on the points alone. It is often far smaller than any exact one.
    pub async fn on_points(&self, points: &dyn Points) -> Result<Finding, Limit> {
        Ok(self.finding(Origin::Points, pointwise::circuit(self.network, points, &self.budget).await?))
    }

    fn finding(&self, origin: Origin, judged: Judged) -> Finding {
        Finding {
            inputs: self.network.inputs(),
            parameters: self.network.parameter_count(),
            extent: self.extent.clone(),
            rank: self.rank,
            census: self.cut.as_ref().ok().map(|(_, regions)| regions.census.clone()),
            origin,
            fallback: None,
            judged,
        }
    }
}

#[cfg(test)]
mod tests;
