//! A network of two inputs as the formulas that a guarantee can rest on: its exact circuit, and a short one.

use serde::{Deserialize, Serialize};

use super::{FormulaSize, Guarantee, NoGuarantee};
use crate::analysis::short::refit_smaller;
use crate::analysis::{Analysis, Finding, Form, Rigour};
use crate::base::geometry::{PlaneDomain, Scope};
use crate::base::job::{Budget, Limit};
use crate::circuit::Circuit;
use crate::data::{Data, Sample};
use crate::network::Network;

/// The most uses of atoms in an exact circuit that is refitted.
pub const MOST_REFITTED_USES: usize = 500;

/// What a network's circuits on the whole plane give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CircuitMeasures {
    pub guarantee: Result<Guarantee, NoGuarantee>,
    pub short: Option<ShortMeasures>,
}

/// The smallest circuit found that keeps the network's label on every training point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShortMeasures {
    pub atoms: usize,
    /// Of the network that it compiles to.
    pub test_error: Option<f64>,
    pub guarantee: Result<Guarantee, NoGuarantee>,
}

impl Guarantee {
    /// For a network, through a circuit that was found for it. A row counts as an error if either is wrong there.
    pub fn of_network<'a>(
        network: &Network,
        finding: &Finding,
        rows: impl Iterator<Item = (&'a [f64], bool)>,
    ) -> Result<Self, NoGuarantee> {
        if !finding.is_exact() || !matches!(finding.scope(), Scope::Plane | Scope::Space) {
            return Err(NoGuarantee::NotEverywhere);
        }
        let circuit = finding.circuit();
        let misses = rows.map(|(row, label)| network.label(row) != label || circuit.label(row) != label);
        Self::of_misses(FormulaSize { uses: circuit.size().uses, inputs: network.inputs() }, misses)
    }

    /// `misses` tells of each row whether it gets a wrong label.
    pub fn of_misses(size: FormulaSize, misses: impl Iterator<Item = bool>) -> Result<Self, NoGuarantee> {
        let (rows, errors) = misses.fold((0, 0), |(rows, errors), is_miss| (rows + 1, errors + usize::from(is_miss)));
        Self::of(size, rows, errors)
    }
}

impl CircuitMeasures {
    /// `draws` says whether the training points are independent.
    pub async fn of(network: &Network, data: &Data, draws: Result<(), NoGuarantee>) -> Result<Self, Limit> {
        let domain = PlaneDomain { bounds: data.bounds, scope: Scope::Plane };
        let finding =
            Analysis::in_plane(network, domain, Rigour::Careful, &Budget::PAGE).await?.find(Form::Minimal).await?;
        let guarantee = draws.and_then(|()| Guarantee::of_network(network, &finding, data.train.iter()));
        if data.train.is_empty() || finding.circuit().size().uses > MOST_REFITTED_USES {
            return Ok(Self { guarantee, short: None });
        }
        let points: Vec<_> = data.train.points().map(|(point, _)| point).collect();
        let path = refit_smaller(finding.circuit(), &points).await;
        Ok(Self { guarantee, short: Some(ShortMeasures::of(path.first().unwrap_or(finding.circuit()), data, draws)) })
    }
}

impl ShortMeasures {
    fn of(circuit: &Circuit, data: &Data, draws: Result<(), NoGuarantee>) -> Self {
        let size = FormulaSize { uses: circuit.size().uses, inputs: 2 };
        let misses = data.train.iter().map(|(point, label)| circuit.label(point) != label);
        Self {
            atoms: circuit.size().atoms,
            test_error: circuit.compiled(2).ok().and_then(|compiled| error_on(&data.test, &compiled.network)),
            guarantee: draws.and_then(|()| Guarantee::of_misses(size, misses)),
        }
    }
}

fn error_on(sample: &Sample, network: &Network) -> Option<f64> {
    let errors = sample.iter().filter(|(point, label)| network.label(point) != *label).count();
    (!sample.is_empty()).then(|| errors as f64 / sample.len() as f64)
}
