//! Fills the cache, from a worker of the lessons' own and one job at a time.

use leptos::prelude::*;

use crate::base::protocol::LabWorker;
use crate::page::lab::request::FullFrameRequest;
use crate::page::lessons::{AnalysisCache, MissingWork};
use crate::page::workers::client::{StoredClient, WorkerClient};
use crate::page::workers::task::{Task, TaskError};

/// The runs and analyses that the lessons speak of.
#[derive(Clone, Copy)]
pub struct LessonLoader {
    cache: RwSignal<AnalysisCache>,
    worker: StoredClient<LabWorker>,
    /// Nothing more is asked for while it has an error.
    pub task: Task,
}

impl LessonLoader {
    /// With an empty cache.
    pub fn new() -> Self {
        Self { cache: RwSignal::default(), worker: WorkerClient::stored(), task: Task::default() }
    }

    /// Gives None until all that the attempt needs is there. An effect that calls it runs again as that arrives.
    pub fn attempt<T>(self, attempt: impl FnOnce(&AnalysisCache) -> Result<T, MissingWork>) -> Option<T> {
        attempt(&self.cache.read()).map_err(|work| self.load(work)).ok()
    }

    fn load(self, work: MissingWork) {
        if self.task.error.read().is_some() || self.task.is_busy.get_untracked() {
            return;
        }
        let worker = self.worker.get_value();
        self.task.run(async move {
            match work {
                MissingWork::Run(replay) => {
                    let timeline = worker.ask(&replay).await?;
                    self.cache.write().keep_run(replay, timeline);
                }
                MissingWork::Guarantee(request) => {
                    let found = WorkerClient::default().ask(&request).await?.map_err(TaskError::permanent)?;
                    self.cache.write().keep_guarantees(request, found);
                }
                MissingWork::Frame(request) => {
                    let response = match request.has_extras() {
                        true => WorkerClient::default().ask(&FullFrameRequest(request.clone())).await?,
                        false => worker.ask(&*request).await?,
                    };
                    self.cache.write().keep_frame(request, response);
                }
            }
            Ok(())
        });
    }
}
