//! The best circuit that is in reach: the one that was asked for, or else the other exact one, or else one that holds
//! on the data points alone.

use serde::{Deserialize, Serialize};

use super::ask::folded_circuit;
use super::{Analysis, DataPoints, Extent, Finding, Form, Overview, Rigour, space};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit};
use crate::network::{Conditions, Network};

/// Which circuit is wanted, and where it is to hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CircuitRequest {
    pub extent: Extent,
    pub form: Form,
    /// For [`Form::Grid`], if not the usual one.
    pub grid_side: Option<usize>,
    pub rigour: Rigour,
}

impl CircuitRequest {
    pub fn new(extent: Extent, form: Form) -> Self {
        Self { extent, form, grid_side: None, rigour: Rigour::Quick }
    }
}

/// A circuit, with what is known of its network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub overview: Overview,
    pub finding: Finding,
    /// Why this is not the circuit that was asked for.
    pub fallback: Option<Limit>,
}

impl Explanation {
    /// `points` may be empty, and play no part in an exact circuit.
    pub async fn of(
        network: &Network,
        points: &dyn DataPoints,
        request: &CircuitRequest,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        if points.count() > 0 && points.inputs() != network.inputs() {
            return Err(Limit::Mismatch);
        }
        let analysis = match Analysis::in_space(network, &request.extent, request.rigour, budget).await {
            Err(limit) if request.form != Form::Grid => {
                Analysis::past(limit, network, &request.extent, request.rigour, budget).await
            }
            found => found,
        };
        let (overview, limit) = match analysis {
            Ok(mut analysis) => match analysis.find_either(request, points).await {
                Ok((finding, fallback)) => return Ok(Self { overview: analysis.overview, finding, fallback }),
                Err(limit) => (analysis.overview, limit),
            },
            Err(limit @ (Limit::Outputs(_) | Limit::Mismatch | Limit::Overflow)) => return Err(limit),
            Err(limit) => {
                (Overview { rank: space::rank(network), ..Overview::without_regions(network, &request.extent) }, limit)
            }
        };
        if request.form == Form::Grid || request.rigour == Rigour::Proof {
            return Err(limit);
        }
        if limit == Limit::Rank
            && let Ok(folded) = Self::folded(network, &request.extent, budget).await
        {
            return Ok(Self { fallback: (request.form == Form::Paper).then_some(limit), ..folded });
        }
        if points.count() == 0 {
            return Err(limit);
        }
        let finding = space::on_points(network, points, budget).await?;
        Ok(Self { overview: Overview { scope: Scope::Points, ..overview }, finding, fallback: Some(limit) })
    }

    /// The minimal circuit of a network whose rank is out of reach, in a box where few of its neurons switch.
    pub async fn folded(network: &Network, extent: &Extent, budget: &Budget) -> Result<Self, Limit> {
        let Extent::Box(cuboid) = extent else { return Err(Limit::Rank) };
        let finding = folded_circuit(&Conditions::of_label(network), cuboid, budget).await;
        let finding = finding.map_err(|limit| if limit == Limit::Switching { Limit::Rank } else { limit })?;
        let overview = Overview { scope: finding.scope(), ..Overview::without_regions(network, extent) };
        Ok(Self { overview, finding, fallback: None })
    }
}

impl Analysis {
    /// The circuit that was asked for, or else the other exact one, with the reason.
    async fn find_either(
        &mut self,
        request: &CircuitRequest,
        points: &dyn DataPoints,
    ) -> Result<(Finding, Option<Limit>), Limit> {
        let other = match request.form {
            Form::Grid => return Ok((self.find_with(Form::Grid, request.grid_side, points).await?, None)),
            Form::Paper => Form::Minimal,
            Form::Minimal => Form::Paper,
        };
        match self.find(request.form).await {
            Ok(finding) => Ok((finding, None)),
            Err(limit) => match self.find(other).await {
                Ok(finding) => Ok((finding, Some(limit))),
                Err(_) => Err(limit),
            },
        }
    }
}
