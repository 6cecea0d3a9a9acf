//! Opens a run in the Lab. A shipped run has no weights, so it is trained again first.

use leptos::prelude::*;

use crate::page::capacity::TrialResult;
use crate::page::documents::Controller;
use crate::page::lab::ViewSettings;
use crate::page::lab::ui::LabDocument;
use crate::page::views::ViewName;
use crate::page::widgets::Activity;
use crate::page::workers::client::WorkerClient;

#[derive(Clone, Copy)]
pub struct RunOpener {
    activity: Activity,
    lab: LabDocument,
    controller: Controller,
}

impl RunOpener {
    /// Makes one, and offers it to the view as a context.
    pub fn provide() -> Self {
        let opener = Self { activity: Activity::default(), lab: expect_context(), controller: expect_context() };
        provide_context(opener);
        opener
    }

    pub fn open(self, result: &TrialResult) {
        if let Some(run) = result.to_run() {
            self.activity.task.cancel();
            return self.lab.go_with(run, ViewSettings::fresh());
        }
        let trial = result.to_trial();
        self.activity.run(async move || {
            self.activity.say("Training this run again, to open it in the Lab");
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
        let task = self.activity.task;
        view! {
            <p class="opening-run" hidden=move || !task.is_busy.get() && task.error.read().is_none()>
                {self.activity.status(true)}
                <button hidden=task.is_busy on:click=move |_| task.cancel()>"Close"</button>
            </p>
        }
    }
}
