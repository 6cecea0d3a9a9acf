//! Work that starts by itself once its question has stood for a moment, and that never holds the page up.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::client::StoredClient;
use super::task::{Task, TaskError};
use crate::base::job::Limit;
use crate::base::protocol::Request;
use crate::page::widgets::Shared;

/// So that scrubbing or typing does not start work that is dropped at once.
const REST: Duration = Duration::from_millis(400);

/// The answer to whichever request is wanted now.
pub struct Background<T: Send + Sync + 'static> {
    /// It has an error if the work met a limit or was cancelled.
    pub task: Task,
    answer: Signal<Option<Shared<T>>>,
}

impl<T: Send + Sync> Clone for Background<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Background<T> {}

impl<T: DeserializeOwned + Send + Sync> Background<T> {
    /// Follows `wanted`. The work starts again only when that gives another request.
    pub fn new<R>(worker: StoredClient<R::Worker>, wanted: impl Fn() -> Option<R> + Send + Sync + 'static) -> Self
    where
        R: Request<Response = Result<T, Limit>> + PartialEq + Send + Sync,
    {
        let task = Task::default();
        let wanted = Memo::new(move |_| wanted().map(Arc::new));
        let answered = RwSignal::new(None);
        Effect::new(move || {
            let Some(request) = wanted.get() else { return task.cancel() };
            task.run(async move {
                wait(REST).await;
                let answer = worker.get_value().ask(&*request).await?.map_err(TaskError::permanent)?;
                answered.set(Some((request, Shared::new(answer))));
                Ok(())
            });
        });
        // An answer is never seen beside another request, not even until the effect runs.
        let answer = Signal::derive(move || {
            let (wanted, (request, answer)) = wanted.get().zip(answered.get())?;
            (Arc::ptr_eq(&wanted, &request) || wanted == request).then_some(answer)
        });
        Self { task, answer }
    }

    /// The running effect runs again when this changes.
    pub fn answer(self) -> Option<Shared<T>> {
        self.answer.get()
    }
}

/// Lets some time pass.
pub async fn wait(time: Duration) {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, time.as_millis() as i32);
    });
    let _ = timer.await;
}
