//! Carries out the scheduler's decisions, and puts the results into the run.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::Engine;
use crate::base::text::{grouped, sentence};
use crate::circuit::NodeId;
use crate::page::lab::frame::{Frame, FrameRequest, FrameResponse};
use crate::page::lab::request::{FullFrameRequest, ReplayPartRequest, TrainRequest, TrainResponse};
use crate::page::lab::scheduler::{LabPhase, LabSituation, NextAction, SLOW_ANALYSIS};
use crate::page::lab::{RepairRequest, StepMetrics};
use crate::page::widgets::Shared;
use crate::page::workers::client::PendingResponse;
use crate::train::{Checkpoint, Recipe};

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
            NextAction::DropJob => self.job.cancel(),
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
        self.follow(self.refined.worker.read_value().ask(&request), move |outcome| match outcome {
            Ok(repaired) => {
                self.lab.change().edit_circuit(Some(repaired.circuit.clone()));
                self.lab.notices.report(repaired.summary());
            }
            Err(error) => self.lab.notices.warn(sentence(error)),
        });
    }

    pub(super) fn drop_job(self) {
        self.job.cancel();
        self.scheduler.write().drop_job();
    }

    pub(super) fn report_crash(self, cause: &str) {
        self.lab.notices.warn(format!("The background worker stopped ({cause}). Your run is safe."));
    }

    /// Awaits the response to the scheduler's job.
    fn follow<T: DeserializeOwned + 'static>(self, pending: PendingResponse<T>, take: impl FnOnce(T) + 'static) {
        self.job.run(async move {
            match pending.await {
                Ok(response) => {
                    self.scheduler.write().finish_job(js_sys::Date::now());
                    take(response);
                }
                // The Lab's own worker has an observer, which has dropped the job by now. So this is the other one.
                Err(error) => {
                    self.cancel();
                    self.report_crash(&error.cause);
                }
            }
            Ok(())
        });
    }

    fn replay_part(self) {
        let (link, so_far) = self.replay.get_untracked();
        self.follow(
            self.worker.read_value().ask(&ReplayPartRequest { replay: link.replay, so_far }),
            move |timeline| {
                if self.phase.get_untracked() == LabPhase::Opening {
                    self.take_replayed(timeline);
                }
            },
        );
    }

    fn train(self, steps: u32, milliseconds: f64, rest: Option<f64>) {
        if let Some(rest) = rest {
            set_timeout(
                move || _ = self.scheduler.try_update(|scheduler| scheduler.is_resting = false),
                duration(rest),
            );
        }
        let history = self.lab.history.read_untracked();
        let run = history.run();
        let (from, recipe) = (run.timeline.current().checkpoint.clone(), run.setup.recipe);
        let replays = run.painting().is_empty().then_some(recipe);
        let request =
            TrainRequest { from, data: run.data().clone(), recipe, seed: run.setup.seed, steps, milliseconds };
        let pending = self.worker.read_value().ask(&request);
        self.follow(pending, move |trained| self.take_steps(&request.from, replays, trained));
    }

    /// Adds the steps that were trained `from` a checkpoint.
    fn take_steps(self, from: &Arc<Checkpoint>, replays: Option<Recipe>, trained: TrainResponse) {
        let mut history = self.lab.history.write();
        // The user may have scrubbed, edited or restarted in the meantime.
        if !Arc::ptr_eq(from, &history.run().timeline.current().checkpoint) {
            return;
        }
        if let Some(checkpoint) = trained.checkpoint {
            if !history.run().timeline.is_at_end() {
                let last = grouped(history.run().timeline.last_step());
                self.lab.offer_undo(format!("Training goes on from here. The run up to step {last} was put aside."));
            }
            history.extend(checkpoint, replays);
        }
        if let Some(halt) = trained.halt {
            self.lab.playing.set(false);
            self.scheduler.write().steps_wanted = 0;
            self.lab
                .notices
                .warn(sentence(format!("at step {}, {halt}", grouped(history.run().timeline.current().step()))));
        }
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

    /// Shows a frame, and notes its numbers on the timeline.
    fn show(self, frame: Frame) {
        self.lab.history.maybe_update(|history| {
            // Earlier metrics are a record of the run, but the last follow the points and the scope.
            let is_last = history.run().timeline.is_at_end();
            let step = history.timeline_mut().current_mut();
            let is_new = (is_last || step.marks.is_none()) && step.checkpoint.network == frame.question.network;
            if is_new {
                step.marks = Some(StepMetrics::of(&frame.answer));
            }
            is_new
        });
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
