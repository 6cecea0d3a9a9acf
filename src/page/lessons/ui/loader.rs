//! Trains the runs that scenes ask for, on a worker of the lessons' own, and keeps the latest.

use std::collections::VecDeque;

use futures::FutureExt;
use futures::future::Shared;
use leptos::prelude::*;

use crate::base::protocol::LabWorker;
use crate::page::lab::frame::{Frame, FrameRequest};
use crate::page::lab::{Replay, Run, Timeline};
use crate::page::lessons::LessonScene;
use crate::page::workers::client::{PendingResponse, StoredClient, WorkerClient};
use crate::page::workers::task::TaskError;

const KEPT_RUNS: usize = 8;

type PendingRun = Shared<PendingResponse<Timeline>>;

#[derive(Clone, Copy)]
pub struct SceneLoader {
    /// The latest first.
    runs: StoredValue<VecDeque<(Replay, PendingRun)>, LocalStorage>,
    worker: StoredClient<LabWorker>,
}

impl SceneLoader {
    pub fn new() -> Self {
        Self { runs: StoredValue::new_local(VecDeque::new()), worker: WorkerClient::stored() }
    }

    /// Starts on a scene's run before it is needed.
    pub fn prepare(self, scene: &LessonScene) {
        scene.source.replay().map(|replay| self.pending(replay));
    }

    /// There is none for a scene in another view than the Lab.
    pub async fn run_of(self, scene: &LessonScene) -> Result<Option<Run>, TaskError> {
        let mut replayed = None;
        if let Some(replay) = scene.source.replay() {
            // A failure is not kept, so that another try asks again.
            replayed = Some(self.pending(replay).await.inspect_err(|_| self.runs.write_value().clear())?);
        }
        scene.run(replayed).transpose().map_err(TaskError::permanent)
    }

    /// For a request without extras.
    pub async fn frame(self, question: FrameRequest) -> Result<Frame, TaskError> {
        Ok(Frame { answer: self.worker.get_value().ask(&question).await?, question })
    }

    fn pending(self, replay: &Replay) -> PendingRun {
        let mut runs = self.runs.write_value();
        let kept = runs.iter().position(|(asked, _)| asked == replay).and_then(|index| runs.remove(index));
        let (replay, pending) = kept.unwrap_or_else(|| (replay.clone(), self.worker.get_value().ask(replay).shared()));
        runs.truncate(KEPT_RUNS - 1);
        runs.push_front((replay, pending.clone()));
        pending
    }
}
