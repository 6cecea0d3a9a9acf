//! The messages between the Capacity view and its workers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Outcome, Trial};
use crate::capacity::Measures;
use crate::data::Data;
use crate::job::Budget;
use crate::network::Network;
use crate::protocol::Service;

#[derive(Serialize, Deserialize)]
pub enum Request {
    Measure(Network, Arc<Data>),
    Run(Trial),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Measured(Measures),
    Ran(Outcome),
}

impl Service for Request {
    type Reply = Reply;

    const WORKER: &str = "capacity_worker";

    async fn serve(self, _: impl Fn() -> f64) -> Reply {
        match self {
            Self::Measure(network, data) => Reply::Measured(Measures::of(&network, &data, &Budget::PAGE).await),
            Self::Run(trial) => Reply::Ran(trial.run().await),
        }
    }
}
