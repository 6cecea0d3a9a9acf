//! Work in several stages, which says what it is doing and can be tried again.

use std::rc::Rc;

use leptos::prelude::*;

use crate::base::text::sentence;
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

impl Activity {
    /// Whether there is work in hand.
    pub fn is_busy(self) -> bool {
        self.task.is_busy.get()
    }

    /// Begins a stage of the work.
    pub fn say(self, caption: &'static str) {
        self.caption.set(caption);
        self.share.set(None);
    }

    /// Starts some work in the place of any in hand. `work` is called again for each further try.
    pub fn run<F: Future<Output = Result<(), TaskError>> + 'static>(self, work: impl Fn() -> F + 'static) {
        self.restart.set_value(Some(Rc::new(move || self.task.run(work()))));
        self.start();
    }

    fn start(self) {
        self.say("Starting");
        if let Some(restart) = self.restart.get_value() {
            restart();
        }
    }
}

/// What an activity is doing, or why it stopped.
#[component]
pub fn ActivityStatus(
    /// The activity to report on.
    activity: Activity,
    /// Whether to offer Cancel.
    #[prop(optional)]
    cancels: bool,
) -> impl IntoView {
    let Activity { task, share, caption, .. } = activity;
    let can_retry = move || task.error.read().as_ref().is_some_and(|error| error.is_transient);
    let bar = move || share.get().map(|share| view! { <progress aria-label="Progress" value=share></progress> });
    view! {
        <span class="activity" hidden=move || !activity.is_busy()>
            <span role="status">{move || activity.is_busy().then(|| format!("{}…", caption.get()))}</span>
            {bar}
            <button hidden=!cancels on:click=move |_| task.cancel()>
                "Cancel"
            </button>
        </span>
        <span class="activity error" role="alert" hidden=move || task.error.read().is_none()>
            {move || task.cause().map(sentence)}
            <button hidden=move || !can_retry() on:click=move |_| activity.start()>
                "Try again"
            </button>
        </span>
    }
}
