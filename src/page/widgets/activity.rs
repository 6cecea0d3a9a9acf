//! Work that says what it is doing, and that can be cancelled and tried again.

use std::rc::Rc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use crate::base::protocol::Request;
use crate::base::text::sentence;
use crate::page::workers::client::{PendingResponse, WorkerClient};
use crate::page::workers::task::{Task, TaskError};

/// A task with a caption and a progress bar.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    pub task: Task,
    /// How much of the current stage is done, if that is known.
    pub share: RwSignal<Option<f64>>,
    caption: RwSignal<&'static str>,
    /// Starts the last work from its beginning.
    restart: StoredValue<Option<Rc<dyn Fn()>>, LocalStorage>,
}

/// When a request is sent.
#[derive(Clone, Copy, PartialEq)]
pub enum Sending {
    AtOnce,
    OnStart,
}

impl Activity {
    pub fn is_busy(self) -> bool {
        self.task.is_busy.get()
    }

    /// Whether the last work failed, and another try could end differently.
    pub fn can_retry(self) -> bool {
        self.task.error.read().as_ref().is_some_and(|error| error.is_transient)
    }

    /// Begins a stage of the work, unless that is the stage in hand.
    pub fn say(self, caption: &'static str) {
        if self.caption.get_untracked() != caption {
            self.caption.set(caption);
            self.share.set(None);
        }
    }

    /// Awaits a worker as a stage of the work. Its refusal is final.
    pub async fn stage<T: DeserializeOwned, E: DeserializeOwned + ToString>(
        self,
        caption: &'static str,
        pending: PendingResponse<Result<T, E>>,
    ) -> Result<T, TaskError> {
        self.say(caption);
        pending.on_progress(move |share| self.share.set(Some(share))).await?.map_err(TaskError::permanent)
    }

    /// Starts some work in the place of any in hand. `work` is called again for each further try.
    pub fn run(self, work: impl AsyncFn() -> Result<(), TaskError> + 'static) {
        self.plan(work);
        self.start();
    }

    /// The response to the request that is `wanted`, from a worker that ends with it. It is dropped when the request
    /// changes, so none is ever shown beside other settings than those that gave it.
    pub fn answer<R: Request<Response: Send + Sync> + Clone + PartialEq + Send + Sync>(
        self,
        caption: &'static str,
        sending: Sending,
        wanted: impl Fn() -> Option<R> + Send + Sync + 'static,
    ) -> RwSignal<Option<R::Response>> {
        let request = Memo::new(move |_| wanted());
        let response = RwSignal::new(None);
        let forget = move || response.maybe_update(|response| response.take().is_some());
        self.plan(async move || {
            let Some(request) = request.get_untracked() else { return Ok(()) };
            forget();
            self.say(caption);
            response.set(Some(WorkerClient::default().ask(&request).await?));
            Ok(())
        });
        let is_eager = sending == Sending::AtOnce;
        let follow = move || if is_eager { self.start() } else { self.task.cancel() };
        Effect::watch(move || request.get(), move |_, _, _| (forget(), follow()), is_eager);
        response
    }

    /// Starts the last work again.
    pub fn start(self) {
        self.say("Starting");
        self.restart.get_value().iter().for_each(|restart| restart());
    }

    /// Stops the work in hand, and says why.
    pub fn refuse(self, cause: impl ToString) {
        self.task.cancel();
        self.task.error.set(Some(TaskError::permanent(cause)));
    }

    /// What it is doing, or why it stopped.
    pub fn status(self, offers_cancel: bool) -> AnyView {
        let bar =
            move || self.share.get().map(|share| view! { <progress aria-label="Progress" value=share></progress> });
        view! {
            <span class="activity" hidden=move || !self.is_busy()>
                <span role="status">{move || self.is_busy().then(|| format!("{}…", self.caption.get()))}</span>
                {bar}
                <button hidden=!offers_cancel on:click=move |_| self.task.cancel()>"Cancel"</button>
            </span>
            {self.failure()}
        }
        .into_any()
    }

    /// Why it stopped.
    pub fn failure(self) -> impl IntoView {
        view! {
            <span class="activity error" role="alert" hidden=move || self.task.error.read().is_none()>
                {move || self.task.cause().map(sentence)}
                <button hidden=move || !self.can_retry() on:click=move |_| self.start()>"Try again"</button>
            </span>
        }
    }

    fn plan(self, work: impl AsyncFn() -> Result<(), TaskError> + 'static) {
        let work = Rc::new(work);
        self.restart.set_value(Some(Rc::new(move || {
            let work = work.clone();
            self.task.run(async move { work().await });
        })));
    }
}
