//! Each experiment's results: those that ship with the page, until the user runs it.

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};

use crate::base::text::counted;
use crate::io::link::LinkError;
use crate::page::browser::{file_address, from_js, to_js};
use crate::page::capacity::{Experiment, Sweep, SweepResults};
use crate::page::documents::{Controller, Document, Snapshot};
use crate::page::route::Route;
use crate::page::sharing::Link;
use crate::page::views::ViewName;
use crate::page::widgets::{Activity, has_refused_entry};
use crate::page::workers::pool::ask_all;
use crate::page::workers::task::{Task, TaskError};

/// The state of every experiment.
#[derive(Clone, Copy)]
pub struct ExperimentStates([ExperimentState; Experiment::ALL.len()]);

impl ExperimentStates {
    /// The user's own results are the view's document.
    pub fn kept() -> Self {
        let controller = expect_context::<Controller>();
        let states = Self(Experiment::ALL.map(|experiment| ExperimentState::new(experiment, controller)));
        controller.attach(ViewName::Capacity, states);
        states
    }

    pub fn of(self, experiment: Experiment) -> ExperimentState {
        self.0[experiment as usize]
    }
}

impl Document<JsValue> for ExperimentStates {
    fn watch(&self) {
        self.0.iter().for_each(|state| state.computed.track());
    }

    fn link(&self) -> Option<Link> {
        None
    }

    fn fingerprint(&self) -> Option<String> {
        Some(format!("{:?}", self.0.map(|state| state.computed.read().as_ref().map(SweepResults::finished))))
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let all =
            self.0.map(|state| state.computed.get().unwrap_or_else(|| SweepResults::new(state.experiment.sweep())));
        let finished: usize = all.iter().map(SweepResults::finished).sum();
        let title = if finished > 0 { format!("Results of {}", counted(finished, "run")) } else { String::new() };
        Snapshot { title, content: to_js(&all[..]), ..Snapshot::default() }
    }

    fn close(&self) {
        self.0.iter().for_each(|state| state.restore(None));
    }

    fn open(&self, _: &Route) -> Result<(), LinkError> {
        Ok(())
    }

    fn restore(&self, _: Option<String>, content: JsValue) -> bool {
        let Some(all) = from_js::<Vec<SweepResults>>(content) else { return false };
        self.0.iter().zip(all).for_each(|(state, results)| state.restore(Some(results)));
        true
    }
}

/// One experiment's settings, work and results.
#[derive(Clone, Copy)]
pub struct ExperimentState {
    pub experiment: Experiment,
    /// The settings as they are being edited.
    pub draft: RwSignal<Sweep>,
    /// The sweep in hand.
    pub task: Task,
    /// The fetching of the shipped results.
    pub loading: Activity,
    pub shipped: RwSignal<Option<SweepResults>>,
    /// What was computed on this device.
    pub computed: RwSignal<Option<SweepResults>>,
    /// A new sweep waits here for its first run, so that cancelling it at once loses nothing.
    pub next: RwSignal<Option<SweepResults>>,
    /// What is on show.
    pub results: Signal<SweepResults>,
    controller: Controller,
}

impl ExperimentState {
    fn new(experiment: Experiment, controller: Controller) -> Self {
        let [shipped, computed, next] = std::array::from_fn(|_| RwSignal::new(None::<SweepResults>));
        let results = Signal::derive(move || {
            computed.get().or_else(|| shipped.get()).unwrap_or_else(|| SweepResults::new(experiment.sweep()))
        });
        let (draft, task, loading) = (RwSignal::new(experiment.sweep()), Task::default(), Activity::default());
        if let Some(file) = experiment.shipped_file() {
            loading.run(async move || {
                let missing = TaskError::transient("the shipped results could not be loaded: check the connection");
                shipped.set(Some(fetch(&file).await.ok_or(missing)?));
                Ok(())
            });
        }
        Self { experiment, draft, task, loading, shipped, computed, next, results, controller }
    }

    /// Shows the shipped results. The user's own stay in Recent work.
    pub fn show_shipped(self) {
        self.controller.put_aside(ViewName::Capacity);
        self.restore(None);
    }

    /// Shows kept results, or else the shipped ones.
    fn restore(self, kept: Option<SweepResults>) {
        let kept = kept.filter(|results| results.finished() > 0);
        self.task.cancel();
        self.draft.set(kept.as_ref().map_or_else(|| self.experiment.sweep(), |results| results.sweep.clone()));
        self.computed.set(kept);
    }

    pub fn has_results(self) -> bool {
        self.computed.read().is_some() || self.shipped.read().is_some()
    }

    /// Whether the settings are no longer those that gave the results.
    pub fn is_stale(self) -> bool {
        self.has_results() && *self.draft.read() != self.results.read().sweep
    }

    /// Runs the sweep that the settings describe, unless they or one of their fields have been refused.
    pub fn start(self) {
        let sweep = self.draft.get();
        if self.experiment == Experiment::Custom && has_refused_entry(".capacity .form") || sweep.check().is_err() {
            return;
        }
        let requests = self.experiment.trials(&sweep);
        self.next.set(Some(SweepResults::new(sweep)));
        let record = move |index, outcome| {
            let fresh = self.next.write().take();
            if fresh.is_some() && self.computed.read_untracked().is_some() {
                self.controller.put_aside(ViewName::Capacity);
            }
            let mut results = self.computed.write();
            *results = fresh.or(results.take());
            if let Some(results) = &mut *results {
                results.record(index, outcome);
            }
        };
        self.task.run(async move { Ok(ask_all(&requests, record).await?) });
    }
}

async fn fetch(file: &str) -> Option<SweepResults> {
    let response = window().fetch_with_str(&file_address(file)).await.ok()?;
    let value = response.unchecked_into::<web_sys::Response>().json().ok()?.await.ok()?;
    from_js(value)
}
