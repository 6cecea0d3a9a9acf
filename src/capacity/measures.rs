//! Everything that is measured on one network and its data.

use serde::{Deserialize, Serialize};

use super::norms::NormBounds;
use super::{Description, vc_no_data};
use crate::circuit::minimal;
use crate::data::{Data, Sample};
use crate::geometry::Domain;
use crate::job::{Budget, Limit, pause};
use crate::network::Network;
use crate::regions::{Boundary, Planar, Regions};

const POINTS_BETWEEN_PAUSES: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    pub inputs: usize,
    pub parameters: usize,
    /// m, the number of training points.
    pub points: usize,
    pub train_error: Option<f64>,
    pub test_error: Option<f64>,
    /// γ, the least signed output on the training points.
    pub margin: Option<f64>,
    pub norms: Option<NormBounds>,
    pub vc_no_data: Option<f64>,
    /// The counts are exact, and those of the data's box.
    pub regions: Option<usize>,
    pub boundary_states: Option<usize>,
    pub description: Option<Description>,
    /// Of the minimal circuit, once it is verified in that box.
    pub atoms: Option<usize>,
    /// Why some counts are missing.
    pub limit: Option<Limit>,
}

impl Measures {
    pub async fn of(network: &Network, data: &Data, budget: &Budget) -> Self {
        let (train_error, margin) = error_and_margin(network, &data.train).await.unzip();
        let (test_error, _) = error_and_margin(network, &data.test).await.unzip();
        let mut measures = Self {
            inputs: network.inputs(),
            parameters: network.parameter_count(),
            points: data.train.len(),
            train_error,
            test_error,
            margin,
            norms: margin.and_then(|margin| NormBounds::of(network, margin, data.train.len())),
            vc_no_data: vc_no_data(network),
            regions: None,
            boundary_states: None,
            description: None,
            atoms: None,
            limit: None,
        };
        measures.limit = measures.count(network, Domain::boxed(data.bounds), budget).await.err();
        measures
    }

    async fn count(&mut self, network: &Network, domain: Domain, budget: &Budget) -> Result<(), Limit> {
        let planar = Planar::new(network, &domain)?;
        let regions = Regions::find(&planar, domain, budget.regions).await?;
        self.regions = Some(regions.len());
        self.boundary_states = Some(regions.on_boundary.len());
        self.description = Description::of(network.inputs(), &regions.boundary_states());
        self.atoms = Some(minimal(&planar, &regions, &Boundary::of(&regions), budget).await?.circuit().size().atoms);
        Ok(())
    }
}

/// `None` for an empty sample.
async fn error_and_margin(network: &Network, sample: &Sample) -> Option<(f64, f64)> {
    let (mut wrong, mut margin) = (0.0, f64::INFINITY);
    for (index, (input, label)) in sample.iter().enumerate() {
        let output = network.output(input);
        wrong += f64::from((output >= 0.0) != label);
        margin = margin.min(if label { output } else { -output });
        if index.is_multiple_of(POINTS_BETWEEN_PAUSES) {
            pause().await;
        }
    }
    (!sample.is_empty()).then(|| (wrong / sample.len() as f64, margin))
}
