//! How a run gets into the Lab: ready made, or replayed from its seed.

use leptos::prelude::*;

use super::Engine;
use crate::page::lab::link::ShortLink;
use crate::page::lab::scheduler::LabPhase;
use crate::page::lab::{History, Run, Timeline, ViewSettings};

impl Engine {
    /// Stops all work on the run, and takes its frame off the screen.
    pub fn enter(self, phase: LabPhase) {
        self.lab.playing.set(false);
        // A late frame of the old run would end the new view's selection.
        self.drop_job();
        self.scheduler.write().steps_wanted = 0;
        self.analysed.set(None);
        self.phase.set(phase);
    }

    /// Shows another history in the place of the Lab's.
    pub fn open(self, history: History, view: ViewSettings) {
        self.enter(LabPhase::Open);
        self.lab.history.set(history);
        self.lab.view.set(view);
    }

    /// Shows another run, as a change that can be undone.
    pub fn replace_run(self, action: &'static str, run: Run, view: ViewSettings) {
        self.enter(LabPhase::Open);
        self.lab.notices.clear();
        let mut history = self.lab.history.write();
        history.replace(action, run);
        history.keep_view(std::mem::replace(&mut *self.lab.view.write(), view));
    }

    /// Trains a short link's run again, and then shows it.
    pub fn replay(self, short: ShortLink) {
        self.replay.set((short, None));
        self.enter(LabPhase::Opening);
    }

    /// Whether the example is being trained.
    pub fn is_opening_example(self) -> bool {
        self.phase.get() == LabPhase::Opening && self.replay.read().0.is_opening()
    }

    /// The step that a short link's replay has reached, and its last.
    pub fn replay_progress(self) -> Option<[u32; 2]> {
        let (short, so_far) = &*self.replay.read();
        let step = so_far.as_ref().map_or(0, Timeline::last_step);
        (self.phase.get() == LabPhase::Opening && !short.is_opening()).then_some([step, short.replay.steps])
    }

    pub(super) fn take_replayed(self, timeline: Timeline) {
        let (short, before) = self.replay.get_untracked();
        let has_halted = before.is_some_and(|before| before.last_step() == timeline.last_step());
        if timeline.last_step() < short.replay.steps && !has_halted {
            self.replay.write().1 = Some(timeline);
        } else if short.is_opening() {
            // A quick user may have started a run of their own already.
            if self.lab.history.read_untracked().next_undo().is_none() {
                *self.lab.history.write().timeline_mut() = timeline;
            }
            self.phase.set(LabPhase::Open);
        } else {
            self.replay.write().1 = None;
            self.phase.set(LabPhase::Restoring);
            self.replayed.set(Some(short.finish(timeline)));
        }
    }
}
