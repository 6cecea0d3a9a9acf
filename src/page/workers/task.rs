//! Futures that a page starts and can cancel.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use leptos::prelude::*;

use super::client::WorkerError;

type BoxedFuture<T> = Pin<Box<dyn Future<Output = T>>>;

/// A future that runs by itself. Dropping this drops it at once, with any request that it awaits.
#[must_use = "dropping it cancels the future"]
pub struct Spawned(Rc<SpawnState>);

#[derive(Default)]
struct SpawnState {
    /// Empty while it is polled, so that a future may cancel itself.
    future: Cell<Option<BoxedFuture<()>>>,
    is_cancelled: Cell<bool>,
    waker: Cell<Option<Waker>>,
}

impl Spawned {
    /// Starts a future, once the code that is running has returned.
    pub fn new(future: impl Future<Output = ()> + 'static) -> Self {
        Self::from_boxed(Box::pin(future))
    }

    fn from_boxed(future: BoxedFuture<()>) -> Self {
        let state = Rc::new(SpawnState { future: Cell::new(Some(future)), ..SpawnState::default() });
        let polled = state.clone();
        js_sys::futures::spawn_local(std::future::poll_fn(move |context| polled.poll(context)));
        Self(state)
    }
}

impl SpawnState {
    fn poll(&self, context: &mut Context) -> Poll<()> {
        let Some(mut future) = self.future.take() else { return Poll::Ready(()) };
        if future.as_mut().poll(context).is_ready() || self.is_cancelled.get() {
            return Poll::Ready(());
        }
        self.future.set(Some(future));
        self.waker.set(Some(context.waker().clone()));
        Poll::Pending
    }
}

impl Drop for Spawned {
    fn drop(&mut self) {
        self.0.is_cancelled.set(true);
        self.0.future.set(None);
        // The executor frees its own part only after a last poll.
        if let Some(waker) = self.0.waker.take() {
            waker.wake();
        }
    }
}

/// Why a task came to nothing.
#[derive(Clone, PartialEq)]
pub struct TaskError {
    /// A clause for the user.
    pub cause: String,
    /// Whether another try could end differently.
    pub is_transient: bool,
}

impl TaskError {
    /// An error that another try may not meet, such as a lost connection.
    pub fn transient(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), is_transient: true }
    }

    /// An error that the same input will always give.
    pub fn permanent(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), is_transient: false }
    }
}

impl From<WorkerError> for TaskError {
    fn from(error: WorkerError) -> Self {
        Self::transient(error)
    }
}

/// One piece of work at a time, with signals for showing it. It ends with the component that made it.
#[derive(Clone, Copy)]
pub struct Task {
    /// Whether there is work in hand.
    pub is_busy: RwSignal<bool>,
    /// Why the last work failed.
    pub error: RwSignal<Option<TaskError>>,
    running: StoredValue<Option<Spawned>, LocalStorage>,
    /// Counts cancellations, so that work which replaces itself does not report over its successor.
    generation: StoredValue<u32>,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            is_busy: RwSignal::new(false),
            error: RwSignal::new(None),
            running: StoredValue::new_local(None),
            generation: StoredValue::new(0),
        }
    }
}

impl Task {
    /// Starts some work, in the place of any that is in hand.
    pub fn run(self, work: impl Future<Output = Result<(), TaskError>> + 'static) {
        self.run_boxed(Box::pin(work));
    }

    fn run_boxed(self, work: BoxedFuture<Result<(), TaskError>>) {
        self.cancel();
        self.is_busy.set(true);
        let generation = self.generation.get_value();
        self.running.set_value(Some(Spawned::new(async move {
            let outcome = work.await;
            if self.generation.try_get_value() == Some(generation) {
                self.is_busy.set(false);
                self.error.set(outcome.err());
            }
        })));
    }

    /// Drops the work in hand, and forgets the last error.
    pub fn cancel(self) {
        *self.generation.write_value() += 1;
        self.running.set_value(None);
        self.is_busy.set(false);
        self.error.set(None);
    }

    /// The cause of the last error.
    pub fn cause(self) -> Option<String> {
        self.error.get().map(|error| error.cause)
    }
}
