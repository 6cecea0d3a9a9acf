//! An errand that runs in a worker of its own, which ends with it.

use leptos::prelude::*;

use crate::protocol::ToWorker;
use crate::shatter::{Errand, Outcome};
use crate::text::{counted, grouped};
use crate::ui::remote::{News, Remote};

#[derive(Clone, PartialEq)]
pub enum Progress {
    Idle,
    Running,
    Done(Outcome),
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Task {
    pub progress: RwSignal<Progress>,
    errand: Memo<Option<Errand>>,
    remote: StoredValue<Option<Remote<Errand>>, LocalStorage>,
}

impl Task {
    /// An outcome is dropped when the errand changes, so none is ever shown beside other settings than its own.
    pub fn new(errand: impl Fn() -> Option<Errand> + Send + Sync + 'static) -> Self {
        let errand = Memo::new(move |_| errand());
        let task = Self { progress: RwSignal::new(Progress::Idle), errand, remote: StoredValue::new_local(None) };
        Effect::watch(move || errand.get(), move |_, _, _| task.cancel(), false);
        task
    }

    pub fn cancel(self) {
        self.end(Progress::Idle);
    }

    fn end(self, progress: Progress) {
        self.remote.set_value(None);
        if *self.progress.read_untracked() != progress {
            self.progress.set(progress);
        }
    }

    pub fn start(self) {
        let Some(errand) = self.errand.get_untracked() else { return };
        let hear = move |news| match news {
            News::Ready => self.remote.read_value().iter().for_each(|to| to.send(&ToWorker::Start(0, errand.clone()))),
            News::Done(_, outcome) => self.end(Progress::Done(outcome)),
            News::Failed(cause) => self.end(Progress::Failed(cause)),
        };
        self.progress.set(Progress::Running);
        match Remote::start(hear) {
            Ok(remote) => self.remote.set_value(Some(remote)),
            Err(_) => self.end(Progress::Failed("the browser refused to start it".to_owned())),
        }
    }
}

/// Starts a task or cancels it, and says so if its worker fails.
#[component]
pub fn TaskButton(task: Task, verb: &'static str) -> impl IntoView {
    let is_running = move || *task.progress.read() == Progress::Running;
    let failure = move || match &*task.progress.read() {
        Progress::Failed(cause) => Some(format!("The background worker stopped: {cause}. Press {verb} to try again.")),
        _ => None,
    };
    view! {
        <button
            class="primary"
            disabled=move || task.errand.read().is_none()
            on:click=move |_| if is_running() { task.cancel() } else { task.start() }
        >
            {move || if is_running() { "Cancel" } else { verb }}
        </button>
        <span class="error" role="alert" hidden=move || failure().is_none()>
            {failure}
        </span>
    }
}

/// What a check found, with its scope.
#[component]
pub fn Verdict(task: Task) -> impl IntoView {
    let verdict = Memo::new(move |_| match *task.progress.read() {
        Progress::Done(Outcome::Checked { labellings: 1, runs, wrong: 0 }) => {
            ("badge verified", format!("✓ right on all {}, for this labelling", counted(runs, "point")))
        }
        Progress::Done(Outcome::Checked { labellings, runs, wrong: 0 }) => {
            ("badge verified", format!("✓ right on all {} points, for all {labellings} labellings", runs / labellings))
        }
        Progress::Done(Outcome::Checked { runs, wrong, .. }) => {
            ("badge differs", format!("≠ wrong in {} of {}", grouped(wrong), counted(runs, "run")))
        }
        Progress::Running => ("badge", "running the weights…".to_owned()),
        _ => ("badge", "not checked yet".to_owned()),
    });
    view! {
        <span role="status" class=move || verdict.read().0>
            {move || verdict.get().1}
        </span>
    }
}
