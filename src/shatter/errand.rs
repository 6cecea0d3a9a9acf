//! The work that the Shattering view gives to its worker.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, attempt};
use super::construction::build;
use super::dots::Dots;
use super::embedding::Widths;
use super::gates::{Evaluator, Gates};
use super::labelling::{Labelling, Order};
use crate::job::pause;
use crate::lab::Setup;
use crate::protocol::Service;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// Runs M_n on all its points, inside a larger shape if one is given. For n = 2, does so for every labelling.
    Check(Labelling, Option<Widths>),
    /// Trains the Lab's architecture on every labelling of some dots.
    Train(Dots, Setup),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Checked { labellings: usize, runs: usize, wrong: usize },
    Trained(Vec<Attempt>),
}

impl Service for Errand {
    type Reply = Outcome;

    const WORKER: &str = "shattering_worker";

    async fn serve(self, _: impl Fn() -> f64) -> Outcome {
        match self {
            Self::Check(labelling, host) => check(labelling, host).await,
            Self::Train(dots, setup) => {
                let mut attempts = Vec::new();
                for labels in dots.labellings() {
                    attempts.push(attempt(&dots, labels, &setup).await);
                }
                Outcome::Trained(attempts)
            }
        }
    }
}

async fn check(labelling: Labelling, host: Option<Widths>) -> Outcome {
    let all = if labelling.order() == Order::SMALLEST { Labelling::all_smallest().collect() } else { vec![labelling] };
    let mut verdicts = Vec::new();
    for labelling in &all {
        let gates = match &host {
            Some(host) => host.embed(build(labelling)),
            None => build(labelling),
        };
        verdicts.extend(agreement(&gates, labelling).await);
    }
    let wrong = verdicts.iter().filter(|&&agrees| !agrees).count();
    Outcome::Checked { labellings: all.len(), runs: verdicts.len(), wrong }
}

/// For each point, whether the network's output is its label.
pub async fn agreement(gates: &Gates, labelling: &Labelling) -> Vec<bool> {
    let (evaluator, order) = (Evaluator::new(gates), labelling.order());
    let mut verdicts = Vec::new();
    for spot in order.spots() {
        verdicts.push(evaluator.run(&spot.hot_inputs(order), |_| ()) == labelling.label(spot));
        if verdicts.len() % 64 == 0 {
            pause().await;
        }
    }
    verdicts
}
