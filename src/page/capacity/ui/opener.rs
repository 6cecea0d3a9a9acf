//! Opens a run in the Lab. A shipped run has no weights, so it is trained again first.

use leptos::prelude::*;

use crate::base::text::sentence;
use crate::page::capacity::TrialResult;
use crate::page::documents::Controller;
use crate::page::lab::ViewSettings;
use crate::page::lab::ui::LabDocument;
use crate::page::views::ViewName;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::Task;

#[derive(Clone, Copy)]
pub struct RunOpener {
    task: Task,
    lab: LabDocument,
    controller: Controller,
}

impl RunOpener {
    /// Makes one, and offers it to the view as a context.
    pub fn provide() -> Self {
        let opener = Self { task: Task::default(), lab: expect_context(), controller: expect_context() };
        provide_context(opener);
        opener
    }

    pub fn open(self, result: &TrialResult) {
        if let Some(run) = result.to_run() {
            self.task.cancel();
            return self.lab.go_with(run, ViewSettings::fresh());
        }
        let trial = result.to_trial();
        self.task.run(async move {
            let again = WorkerClient::default().ask(&trial).await?;
            // Someone who has gone to another view is left there.
            if let Some(run) = again.to_run().filter(|_| self.controller.view() == ViewName::Capacity) {
                self.lab.go_with(run, ViewSettings::fresh());
            }
            Ok(())
        });
    }

    /// A line that stays in sight while a run is trained, or if that has failed.
    pub fn status(self) -> impl IntoView {
        let task = self.task;
        let text = move || {
            let waiting = task.is_busy.get().then(|| "Training this run again, to open it in the Lab…".to_owned());
            waiting.or_else(|| task.cause().map(sentence))
        };
        view! {
            <p class="opening-run" hidden=move || text().is_none()>
                <span role="status">{text}</span>
                <button on:click=move |_| task.cancel()>
                    {move || if task.is_busy.get() { "Cancel" } else { "Close" }}
                </button>
            </p>
        }
    }
}
