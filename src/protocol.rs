//! The messages between the page and its worker, and the work that each asks for.
//!
//! The worker keeps nothing between jobs, so the page loses nothing if it has to start a new one.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::analysis::{Answer, Question};
use crate::data::Data;
use crate::job::{Budget, pause};
use crate::lab::{Repair, RepairError, Repaired, Replay, Timeline};
use crate::train::{Checkpoint, Halt, Recipe, Trainer};

/// Tells a page and a worker of different builds apart, since a browser may cache one and not the other.
pub const BUILD: &str = match option_env!("SIGMA_ZERO_BUILD") {
    Some(build) => build,
    None => "unnamed",
};

const REPORT_MILLISECONDS: f64 = 250.0;

pub type JobId = u32;

/// The requests that one kind of worker takes.
pub trait Service: Serialize + DeserializeOwned + 'static {
    type Reply: Serialize + DeserializeOwned + 'static;

    /// The name of that worker's binary, and so of its files.
    const WORKER: &str;

    /// `now` reads a clock in milliseconds.
    fn serve(self, now: impl Fn() -> f64) -> impl Future<Output = Self::Reply>;
}

#[derive(Serialize, Deserialize)]
pub enum ToWorker<Request> {
    Start(JobId, Request),
    Cancel(JobId),
}

#[derive(Serialize, Deserialize)]
pub enum ToPage<Reply> {
    Ready { build: String },
    Done(JobId, Reply),
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Replay(Replay),
    /// The next part of a replay, so that the page can show progress.
    ReplayOn(Replay, Option<Timeline>),
    Train(Stint),
    Analyze(Arc<Question>),
    Repair(Repair),
    #[cfg(feature = "worker")]
    Time(crate::timing::Trial),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Replayed(Timeline),
    /// No checkpoint if not even one step could be taken.
    Trained(Option<Checkpoint>, Option<Halt>),
    Analyzed(Box<Answer>),
    Repaired(Result<Repaired, RepairError>),
    #[cfg(feature = "worker")]
    Timed(Result<crate::timing::Timing, crate::job::Limit>),
}

/// A stretch of training. It ends after `steps`, or with the first step that passes `milliseconds`.
#[derive(Serialize, Deserialize)]
pub struct Stint {
    pub from: Arc<Checkpoint>,
    pub data: Arc<Data>,
    pub recipe: Recipe,
    pub seed: u32,
    pub steps: u32,
    pub milliseconds: f64,
}

impl Service for Request {
    type Reply = Reply;

    const WORKER: &str = "worker";

    async fn serve(self, now: impl Fn() -> f64) -> Reply {
        match self {
            Self::Replay(replay) => Reply::Replayed(replay.run().await),
            Self::ReplayOn(replay, so_far) => {
                let deadline = now() + REPORT_MILLISECONDS;
                Reply::Replayed(replay.go_on(so_far, &|| now() >= deadline).await)
            }
            #[cfg(feature = "worker")]
            Self::Time(trial) => Reply::Timed(trial.run(now).await),
            Self::Repair(repair) => Reply::Repaired(repair.run().await),
            Self::Train(stint) => stint.train(now).await,
            Self::Analyze(question) => Reply::Analyzed(Box::new(Answer::to(&question, &Budget::PAGE).await)),
        }
    }
}

impl Stint {
    async fn train(&self, now: impl Fn() -> f64) -> Reply {
        let deadline = now() + self.milliseconds;
        let mut trainer = Trainer::new(&self.from, &self.data.train, self.recipe, self.seed);
        let mut halt = None;
        for _ in 0..self.steps {
            halt = trainer.step().err();
            if halt.is_some() || now() >= deadline {
                break;
            }
            pause().await;
        }
        Reply::Trained((trainer.steps_taken() > self.from.step).then(|| trainer.checkpoint()), halt)
    }
}
