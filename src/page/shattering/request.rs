//! What the Shattering view asks of its workers.

use serde::{Deserialize, Serialize};

use super::attempt::{FitAttempt, attempt};
use super::construction::build;
use super::gates::{ThresholdEvaluator, ThresholdNetwork};
use super::{Dots, HostWidths, Labelling, MaassOrder};
use crate::base::job::pause;
use crate::base::protocol::{ViewsWorker, requests};
use crate::page::lab::RunSetup;

/// How many labellings and points were run, and how many of those runs gave the wrong label.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaassCheck {
    pub labellings: usize,
    pub runs: usize,
    pub wrong: usize,
}

requests! {
    ViewsWorker;

    /// Runs M_n on all its points. For n = 2, does so for every labelling.
    pub struct CheckMaassRequest {
        pub labelling: Labelling,
        /// A larger shape to build the network inside.
        pub host: Option<HostWidths>,
    }
    async fn serve(self, _) -> MaassCheck {
        let is_smallest = self.labelling.order() == MaassOrder::SMALLEST;
        let all = if is_smallest { Labelling::all_smallest().collect() } else { vec![self.labelling] };
        let mut verdicts = Vec::new();
        for labelling in &all {
            let gates = self.host.iter().fold(build(labelling), |guest, host| host.embed(guest));
            verdicts.extend(agreement(&gates, labelling).await);
        }
        let wrong = verdicts.iter().filter(|&&agrees| !agrees).count();
        MaassCheck { labellings: all.len(), runs: verdicts.len(), wrong }
    }

    /// Trains the Lab's architecture on each labelling of some dots.
    pub struct FitDotsRequest {
        pub dots: Dots,
        pub setup: RunSetup,
    }
    async fn serve(self, _) -> Vec<FitAttempt> {
        let mut attempts = Vec::new();
        for labels in self.dots.labellings() {
            attempts.push(attempt(&self.dots, labels, &self.setup).await);
        }
        attempts
    }
}

/// For each point, whether the network's output is its label.
pub async fn agreement(gates: &ThresholdNetwork, labelling: &Labelling) -> Vec<bool> {
    let evaluator = ThresholdEvaluator::new(gates);
    let order = labelling.order();
    let mut verdicts = Vec::new();
    for spot in order.spots() {
        verdicts.push(evaluator.run(&spot.hot_inputs(order), |_| ()) == labelling.label(spot));
        if verdicts.len() % 64 == 0 {
            pause().await;
        }
    }
    verdicts
}
