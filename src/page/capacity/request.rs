//! What the Capacity view asks of its workers.

use std::sync::Arc;

use super::{SweepTrial, TrialResult};
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{JobContext, Request, ViewsWorker, requests};
use crate::capacity::{CircuitMeasures, NetworkMeasures, NoGuarantee};
use crate::data::Data;
use crate::network::Network;
use crate::page::lab::Run;

requests! {
    ViewsWorker;

    /// Measures a network's capacity on its data.
    pub struct MeasureRequest(pub Network, pub Arc<Data>);
    async fn serve(self, _) -> NetworkMeasures {
        NetworkMeasures::of(&self.0, &self.1, &Budget::PAGE).await
    }

    /// Finds what can be promised of a run's network and of its short circuit.
    #[derive(Debug)]
    pub struct GuaranteeRequest(Network, Arc<Data>);
    async fn serve(self, _) -> Result<CircuitMeasures, Limit> {
        CircuitMeasures::of(&self.0, &self.1, Ok(())).await
    }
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
        Ok(Self(run.network().clone(), data))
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
