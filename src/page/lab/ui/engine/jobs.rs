//! Carries out the scheduler's decisions.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

use serde::de::DeserializeOwned;

use super::Engine;
use crate::base::protocol::{LabWorker, Request};
use crate::circuit::NodeId;
use crate::page::lab::RepairRequest;
use crate::page::lab::frame::{Frame, FrameRequest, FrameResponse};
use crate::page::lab::request::{FullFrameRequest, ReplayPartRequest, TrainRequest};
use crate::page::lab::scheduler::{LabPhase, LabSituation, NextAction, SLOW_ANALYSIS, Scheduler};
use crate::page::widgets::Shared;
use crate::page::workers::client::PendingResponse;
use crate::page::workers::task::Spawned;

impl Engine {
    /// Runs in an effect, and so again whenever the Lab or the scheduler changes.
    pub(super) fn do_next(self) {
        if !self.is_ready.get() {
            return;
        }
        let situation = LabSituation {
            phase: self.phase.get(),
            wanted: self.wanted.get(),
            is_current: self.is_current(),
            is_playing: self.lab.playing.get(),
            speed: self.lab.view.read_untracked().speed,
            now: js_sys::Date::now(),
        };
        self.scheduler.track();
        let action = self.scheduler.write_untracked().next(&situation);
        match action {
            NextAction::Wait => return,
            NextAction::DropJob => self.job.set_value(None),
            NextAction::Open => self.replay_part(),
            NextAction::Train { steps, milliseconds, rest } => self.train(steps, milliseconds, rest),
            NextAction::Analyse => self.analyse(),
        }
        self.scheduler.notify();
    }

    /// Trains a prosthetic that is True for the label `accepted`, and puts it in the place of a gate.
    pub fn repair(self, gate: NodeId, accepted: bool, everywhere: bool) {
        let Some(circuit) = self.editable_circuit() else { return };
        let frame = self.wanted.get();
        let request =
            RepairRequest { circuit, gate, data: frame.data.clone(), domain: frame.domain(), accepted, everywhere };
        self.scheduler.write().begin_repair(frame);
        self.follow(self.refined.worker.read_value().ask(&request), move |outcome| self.lab.take_repair(outcome));
    }

    pub(super) fn drop_job(self) {
        self.job.set_value(None);
        self.scheduler.write().drop_job();
    }

    /// Sends the request of the scheduler's job.
    fn begin<R: Request<Worker = LabWorker>>(self, request: &R, take: impl FnOnce(R::Response) + 'static) {
        self.follow(self.worker.read_value().ask(request), take);
    }

    fn follow<T: DeserializeOwned + 'static>(self, pending: PendingResponse<T>, take: impl FnOnce(T) + 'static) {
        self.job.set_value(Some(Spawned::new(async move {
            match pending.await {
                Ok(response) => {
                    self.scheduler.write().finish_job(js_sys::Date::now());
                    take(response);
                }
                Err(error) => self.give_up(&error.cause),
            }
        })));
    }

    /// The Lab's own worker has an observer, which has dropped the job by now. So this is the other one's failure.
    fn give_up(self, cause: &str) {
        self.cancel();
        self.lab.notices.warn(format!("The background worker stopped ({cause}). Your run is safe."));
    }

    fn replay_part(self) {
        let (link, so_far) = self.replay.get_untracked();
        self.begin(&ReplayPartRequest { replay: link.replay, so_far }, move |timeline| {
            if self.phase.get_untracked() == LabPhase::Opening {
                self.take_replayed(timeline);
            }
        });
    }

    fn train(self, steps: u32, milliseconds: f64, rest: Option<f64>) {
        if let Some(rest) = rest {
            set_timeout(move || _ = self.scheduler.try_update(Scheduler::end_rest), duration(rest));
        }
        let history = self.lab.history.read_untracked();
        let run = history.run();
        let from = run.timeline.current().checkpoint.clone();
        let recipe = run.setup.recipe;
        let replays = run.painting().is_empty().then_some(recipe);
        let request = TrainRequest {
            from: from.clone(),
            data: run.data().clone(),
            recipe,
            seed: run.setup.seed,
            steps,
            milliseconds,
        };
        self.begin(&request, move |response| {
            if self.lab.take_steps(&from, replays, response).is_break() {
                self.scheduler.write().clear_steps();
            }
        });
    }

    fn analyse(self) {
        let request = self.wanted.get();
        let timer =
            Timer(set_timeout_with_handle(move || self.scheduler.write().mark_slow(), duration(SLOW_ANALYSIS)).ok());
        self.follow(self.ask_for_frame(&request), move |answer| {
            drop(timer);
            self.show(Frame { question: Arc::unwrap_or_clone(request), answer });
        });
    }

    /// Sends an analysis to the worker that can do it.
    pub fn ask_for_frame(self, request: &Arc<FrameRequest>) -> PendingResponse<FrameResponse> {
        match request.has_extras() {
            true => self.refined.worker.read_value().ask(&FullFrameRequest(request.clone())),
            false => self.worker.read_value().ask(&**request),
        }
    }

    fn show(self, frame: Frame) {
        self.lab.record_metrics(&frame);
        self.analysed.set(Some(Shared::new(frame)));
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_millis(milliseconds as u64)
}

/// A timeout that is cleared when this is dropped, so that it ends with its job.
struct Timer(Option<TimeoutHandle>);

impl Drop for Timer {
    fn drop(&mut self) {
        self.0.iter().for_each(TimeoutHandle::clear);
    }
}
