//! Work that starts by itself once its question has stood for a moment, and that never holds the page up.
//!
//! The signals hold no request's or answer's own type, since each type of signal adds to the first screen.

use std::any::Any;
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::Arc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::client::StoredClient;
use super::task::{Task, TaskError};
use crate::base::job::Limit;
use crate::base::protocol::Request;
use crate::page::widgets::Shared;

/// So that scrubbing or typing does not start work that is dropped at once.
const REST_MILLISECONDS: i32 = 400;

type AnyAnswer = Arc<dyn Any + Send + Sync>;
type AnyPending = Pin<Box<dyn Future<Output = Result<AnyAnswer, TaskError>>>>;

trait AnyQuestion: Any + Send + Sync {
    fn is(&self, other: &dyn Any) -> bool;
    fn ask(&self) -> AnyPending;
}

struct TypedQuestion<R: Request>(R, StoredClient<R::Worker>);

impl<T, R> AnyQuestion for TypedQuestion<R>
where
    T: DeserializeOwned + Send + Sync + 'static,
    R: Request<Response = Result<T, Limit>> + PartialEq + Send + Sync,
{
    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.0 == self.0)
    }

    fn ask(&self) -> AnyPending {
        let pending = self.1.read_value().ask(&self.0);
        Box::pin(async move { Ok(Arc::new(pending.await?.map_err(TaskError::permanent)?) as AnyAnswer) })
    }
}

#[derive(Clone)]
struct WantedWork(Arc<dyn AnyQuestion>);

impl PartialEq for WantedWork {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.is(&*other.0)
    }
}

#[derive(Clone, Copy)]
struct WorkSignals {
    wanted: Memo<Option<WantedWork>>,
    answered: RwSignal<Option<(WantedWork, AnyAnswer)>>,
}

impl WorkSignals {
    #[inline(never)]
    fn new(task: Task, wanted: Box<dyn Fn() -> Option<WantedWork> + Send + Sync>) -> Self {
        let Self { wanted, answered } = Self { wanted: Memo::new(move |_| wanted()), answered: RwSignal::new(None) };
        Effect::new(move || {
            let Some(work) = wanted.get() else { return task.cancel() };
            task.run(async move {
                rest().await;
                let answer = work.0.ask().await?;
                answered.set(Some((work, answer)));
                Ok(())
            });
        });
        Self { wanted, answered }
    }

    /// An answer is never seen beside another question, not even until the effect runs.
    #[inline(never)]
    fn answer(self) -> Option<AnyAnswer> {
        let (wanted, (work, answer)) = self.wanted.get().zip(self.answered.get())?;
        (wanted == work).then_some(answer)
    }
}

/// The answer to whichever request is wanted now.
pub struct Background<T> {
    /// It has an error if the work met a limit or was cancelled.
    pub task: Task,
    signals: WorkSignals,
    answer_type: PhantomData<fn() -> T>,
}

impl<T> Clone for Background<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Background<T> {}

impl<T: DeserializeOwned + Send + Sync + 'static> Background<T> {
    /// Follows `wanted`. The work starts again only when that gives another request.
    pub fn new<R>(worker: StoredClient<R::Worker>, wanted: impl Fn() -> Option<R> + Send + Sync + 'static) -> Self
    where
        R: Request<Response = Result<T, Limit>> + PartialEq + Send + Sync,
    {
        let task = Task::default();
        let wanted = move || Some(WantedWork(Arc::new(TypedQuestion(wanted()?, worker))));
        Self { task, signals: WorkSignals::new(task, Box::new(wanted)), answer_type: PhantomData }
    }

    /// The running effect runs again when this changes.
    pub fn answer(self) -> Option<Shared<T>> {
        self.signals.answer()?.downcast().ok().map(Shared::from)
    }
}

async fn rest() {
    let timer = js_sys::Promise::new(&mut |resolve, _| {
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, REST_MILLISECONDS);
    });
    let _ = timer.await;
}
