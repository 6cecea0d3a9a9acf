//! Puts the worker's results into the run, and tells the user what came of them.

use std::ops::ControlFlow;
use std::sync::Arc;

use leptos::prelude::*;

use super::state::LabState;
use crate::base::text::{grouped, sentence};
use crate::page::lab::frame::Frame;
use crate::page::lab::request::TrainResponse;
use crate::page::lab::{RepairError, RepairResult, StepMetrics};
use crate::train::{Checkpoint, Recipe};

impl LabState {
    /// Adds the steps that were trained `from` a checkpoint. It breaks if training cannot go on.
    pub fn take_steps(
        self,
        from: &Arc<Checkpoint>,
        replays: Option<Recipe>,
        trained: TrainResponse,
    ) -> ControlFlow<()> {
        let mut history = self.history.write();
        // The user may have scrubbed, edited or restarted in the meantime.
        if !Arc::ptr_eq(from, &history.run().timeline.current().checkpoint) {
            return ControlFlow::Continue(());
        }
        if let Some(checkpoint) = trained.checkpoint {
            if !history.run().timeline.is_at_end() {
                let last = grouped(history.run().timeline.last_step() as usize);
                self.offer_undo(format!("Training goes on from here. The run up to step {last} was put aside."));
            }
            history.extend(checkpoint, replays);
        }
        let Some(halt) = trained.halt else { return ControlFlow::Continue(()) };
        self.playing.set(false);
        let step = grouped(history.run().timeline.current().step() as usize);
        self.notices.warn(sentence(format!("at step {step}, {halt}")));
        ControlFlow::Break(())
    }

    /// Notes a frame's numbers on the timeline.
    pub fn record_metrics(self, frame: &Frame) {
        self.history.maybe_update(|history| {
            // Earlier metrics are a record of the run, but the last follow the points and the scope.
            let is_last = history.run().timeline.is_at_end();
            let step = history.timeline_mut().current_mut();
            let is_new = (is_last || step.marks.is_none()) && step.checkpoint.network == frame.question.network;
            if is_new {
                step.marks = Some(StepMetrics::of(&frame.answer));
            }
            is_new
        });
    }

    /// Shows the repaired circuit, or why there is none.
    pub fn take_repair(self, outcome: Result<RepairResult, RepairError>) {
        match outcome {
            Ok(repaired) => {
                let summary = repaired.summary();
                self.change().edit_circuit(Some(repaired.circuit));
                self.notices.report(summary);
            }
            Err(error) => self.notices.warn(sentence(error)),
        }
    }

    /// Says that the worker had to be replaced.
    pub fn report_crash(self, cause: &str) {
        self.notices.warn(format!("The background worker stopped ({cause}). It was restarted, and your run is safe."));
    }
}
