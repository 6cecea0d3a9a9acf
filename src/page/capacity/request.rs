//! What the Capacity view asks of its workers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{SweepTrial, TrialResult};
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{JobContext, Request, ViewsWorker};
use crate::capacity::{CircuitMeasures, NetworkMeasures, NoGuarantee};
use crate::data::Data;
use crate::network::Network;
use crate::page::lab::Run;

/// Measures a network's capacity on its data.
#[derive(Serialize, Deserialize)]
pub struct MeasureRequest {
    pub network: Network,
    pub data: Arc<Data>,
}

impl Request for MeasureRequest {
    type Response = NetworkMeasures;
    type Worker = ViewsWorker;
    const NAME: &str = "Measure";

    async fn serve(self, _: JobContext) -> NetworkMeasures {
        NetworkMeasures::of(&self.network, &self.data, &Budget::PAGE).await
    }
}

/// Finds what can be promised of a run's network and of its short circuit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GuaranteeRequest {
    network: Network,
    data: Arc<Data>,
}

impl GuaranteeRequest {
    pub fn of(run: &Run) -> Result<Self, NoGuarantee> {
        run.draws()?;
        let mut data = run.data().clone();
        // A table was split class by class, so only all its rows together are independent draws.
        if run.painting().user_data().is_some() {
            let Data { train, test, .. } = Arc::make_mut(&mut data);
            test.iter().for_each(|(point, label)| train.push(point, label));
        }
        Ok(Self { network: run.network().clone(), data })
    }
}

impl Request for GuaranteeRequest {
    type Response = Result<CircuitMeasures, Limit>;
    type Worker = ViewsWorker;
    const NAME: &str = "Guarantee";

    async fn serve(self, _: JobContext) -> Self::Response {
        CircuitMeasures::of(&self.network, &self.data, Ok(())).await
    }
}

impl Request for SweepTrial {
    type Response = TrialResult;
    type Worker = ViewsWorker;
    const NAME: &str = "SweepTrial";

    async fn serve(self, _: JobContext) -> TrialResult {
        self.run().await
    }
}
