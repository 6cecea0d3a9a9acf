//! Futures that a page starts and can cancel.

use futures::future::{AbortHandle, Abortable, LocalBoxFuture};
use leptos::prelude::*;

use super::client::WorkerError;

/// Work in hand. Dropping this drops the work too, with any request that it awaits.
struct RunningWork(AbortHandle);

impl Drop for RunningWork {
    fn drop(&mut self) {
        self.0.abort();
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
#[derive(Clone, Copy, Default)]
pub struct Task {
    /// Whether there is work in hand.
    pub is_busy: RwSignal<bool>,
    /// Why the last work failed.
    pub error: RwSignal<Option<TaskError>>,
    running: StoredValue<Option<RunningWork>>,
}

impl Task {
    /// Starts some work, in the place of any that is in hand.
    pub fn run(self, work: impl Future<Output = Result<(), TaskError>> + 'static) {
        self.run_boxed(Box::pin(work));
    }

    fn run_boxed(self, work: LocalBoxFuture<'static, Result<(), TaskError>>) {
        let (handle, registration) = AbortHandle::new_pair();
        self.cancel();
        self.is_busy.set(true);
        self.running.set_value(Some(RunningWork(handle.clone())));
        js_sys::futures::spawn_local(async move {
            // Work that has replaced itself must not report over its successor.
            if let (Ok(outcome), false) = (Abortable::new(work, registration).await, handle.is_aborted()) {
                self.is_busy.set(false);
                self.error.set(outcome.err());
            }
        });
    }

    /// Drops the work in hand, and forgets the last error.
    pub fn cancel(self) {
        self.running.set_value(None);
        self.is_busy.set(false);
        self.error.set(None);
    }

    /// The cause of the last error.
    pub fn cause(self) -> Option<String> {
        self.error.get().map(|error| error.cause)
    }
}
