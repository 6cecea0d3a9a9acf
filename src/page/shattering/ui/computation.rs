//! A request that the user starts, and whose response belongs to the settings on show.

use leptos::prelude::*;

use crate::base::protocol::Request;
use crate::base::text::{counted, grouped, sentence};
use crate::page::shattering::{CheckMaassRequest, MaassCheck};
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::Task;

/// A request that signals can hold, as they can its response.
pub trait SignalRequest: Request<Response: Send + Sync> + Clone + PartialEq + Send + Sync {}

impl<R: Request<Response: Send + Sync> + Clone + PartialEq + Send + Sync> SignalRequest for R {}

/// A request that follows the settings, and its response once it has been run.
pub struct Computation<R: SignalRequest> {
    pub task: Task,
    pub response: RwSignal<Option<R::Response>>,
    request: Memo<Option<R>>,
}

impl<R: SignalRequest> Clone for Computation<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: SignalRequest> Copy for Computation<R> {}

impl<R: SignalRequest> Computation<R> {
    /// A response is dropped when the request changes, so none is ever shown beside other settings than its own.
    pub fn new(request: impl Fn() -> Option<R> + Send + Sync + 'static) -> Self {
        let request = Memo::new(move |_| request());
        let computation = Self { task: Task::default(), response: RwSignal::new(None), request };
        Effect::watch(move || request.get(), move |_, _, _| computation.reset(), false);
        computation
    }

    fn reset(self) {
        self.task.cancel();
        self.response.maybe_update(|response| response.take().is_some());
    }

    /// Runs the request in a worker of its own, which ends with it.
    pub fn start(self) {
        let Some(request) = self.request.get_untracked() else { return };
        self.reset();
        self.task.run(async move {
            self.response.set(Some(WorkerClient::default().ask(&request).await?));
            Ok(())
        });
    }
}

/// Starts a computation or cancels it, and says so if its worker fails.
#[component]
pub fn StartButton<R: SignalRequest>(
    /// What the button starts.
    computation: Computation<R>,
    /// The button's label while nothing runs.
    verb: &'static str,
) -> impl IntoView {
    let task = computation.task;
    let failure = move || task.cause().map(|cause| format!("{} Press {verb} to try again.", sentence(cause)));
    view! {
        <button
            class="primary"
            disabled=move || computation.request.read().is_none()
            on:click=move |_| if task.is_busy.get() { task.cancel() } else { computation.start() }
        >
            {move || if task.is_busy.get() { "Cancel" } else { verb }}
        </button>
        <span class="error" role="alert" hidden=move || failure().is_none()>
            {failure}
        </span>
    }
}

/// What a check of Maass's network found, with its scope.
#[component]
pub fn CheckBadge(
    /// The check to report on.
    check: Computation<CheckMaassRequest>,
) -> impl IntoView {
    let badge = Memo::new(move |_| match check.response.get() {
        Some(MaassCheck { labellings: 1, runs, wrong: 0 }) => {
            ("badge verified", format!("✓ right on all {}, for this labelling", counted(runs, "point")))
        }
        Some(MaassCheck { labellings, runs, wrong: 0 }) => {
            ("badge verified", format!("✓ right on all {} points, for all {labellings} labellings", runs / labellings))
        }
        Some(MaassCheck { runs, wrong, .. }) => {
            ("badge differs", format!("≠ wrong in {} of {}", grouped(wrong), counted(runs, "run")))
        }
        None if check.task.is_busy.get() => ("badge", "running the weights…".to_owned()),
        None => ("badge", "not checked yet".to_owned()),
    });
    view! {
        <span role="status" class=move || badge.read().0>
            {move || badge.get().1}
        </span>
    }
}
