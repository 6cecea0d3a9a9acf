//! Keeps the frame on show up to date. The [`Scheduler`] decides on each job, and a worker does it.

mod jobs;
mod opening;
mod refined;

use std::sync::Arc;

use leptos::prelude::*;

use super::drawers::Drawers;
use super::state::LabState;
use crate::base::protocol::LabWorker;
use crate::circuit::EditedCircuit;
use crate::io::link::LinkError;
use crate::page::lab::frame::{Frame, FrameRequest};
use crate::page::lab::link::ShortLink;
use crate::page::lab::scheduler::{LabPhase, Scheduler};
use crate::page::lab::{Run, Timeline, ViewSettings};
use crate::page::widgets::Shared;
use crate::page::workers::client::{StoredClient, WorkerClient, WorkerEvent};
use crate::page::workers::task::Task;
use refined::Refined;

const GRID_DRAWER: &str = "regions";

/// The analysis on show, and the work towards the next.
#[derive(Clone, Copy)]
pub struct Engine {
    pub phase: RwSignal<LabPhase>,
    /// What every panel draws from.
    pub frame: Memo<Option<Shared<Frame>>>,
    pub refined: Refined,
    /// As the Lab's own worker found it.
    analysed: RwSignal<Option<Shared<Frame>>>,
    /// The side of the input space's canvas in device pixels, which is the grid's unless the user picks one.
    pub canvas_side: RwSignal<usize>,
    /// Why the worker is not running, if it could not be started.
    pub failure: RwSignal<Option<String>>,
    /// A short link's run once it has been replayed, or why there is none.
    pub replayed: RwSignal<Option<Result<(Run, ViewSettings), LinkError>>>,
    /// What is replayed in the opening phase, and its steps so far.
    replay: RwSignal<(ShortLink, Option<Timeline>)>,
    /// The analysis of the run and the view as they now stand.
    wanted: Memo<Arc<FrameRequest>>,
    scheduler: RwSignal<Scheduler>,
    worker: StoredClient<LabWorker>,
    is_ready: RwSignal<bool>,
    /// The scheduler's job.
    job: Task,
    lab: LabState,
}

impl Engine {
    /// Starts the worker.
    pub fn new(lab: LabState, drawers: Drawers) -> Self {
        let canvas_side = RwSignal::new(256);
        let wanted = Memo::new(move |_| {
            let view = lab.view.read();
            let question = view.question(lab.history.read().run(), canvas_side.get(), lab.playing.get());
            let shows_grid = drawers.is_open(GRID_DRAWER) || view.grid.is_some();
            Arc::new(if shows_grid { question } else { question.without_grid() })
        });
        let analysed = RwSignal::new(None);
        let refined = Refined::of(analysed, lab);
        let engine = Self {
            phase: RwSignal::new(LabPhase::Restoring),
            frame: refined.frame,
            refined,
            analysed,
            canvas_side,
            failure: RwSignal::new(None),
            replayed: RwSignal::new(None),
            replay: RwSignal::new((ShortLink::opening(), None)),
            wanted,
            scheduler: RwSignal::default(),
            worker: WorkerClient::stored(),
            is_ready: RwSignal::new(false),
            job: Task::default(),
            lab,
        };
        engine.worker.read_value().observe(move |event| engine.follow_worker(event));
        engine.worker.read_value().start();
        Effect::new(move || engine.do_next());
        engine
    }

    /// Whether nothing on show is about to change.
    pub fn is_settled(self) -> bool {
        self.phase.get() == LabPhase::Open
            && self.is_current()
            && self.scheduler.read().is_idle()
            && !self.refined.awaits_short()
    }

    /// Whether the frame is of the run as it now stands.
    fn is_current(self) -> bool {
        self.analysed.read().as_ref().is_some_and(|frame| frame.question == **self.wanted.read())
    }

    /// Whether the user is kept waiting.
    pub fn is_working(self) -> bool {
        self.scheduler.read().is_slow() && !self.lab.playing.get()
    }

    /// Whether the user is kept waiting with a frame that is out of date.
    pub fn is_stale(self) -> bool {
        self.is_working() && !self.is_current()
    }

    /// Whether the analysis of the run as it now stands was cancelled.
    pub fn is_abandoned(self) -> bool {
        self.scheduler.read().abandoned == Some(self.wanted.get())
    }

    /// Whether a prosthetic is being trained.
    pub fn is_repairing(self) -> bool {
        self.scheduler.read().is_repairing()
    }

    /// The frame for a panel that is costly to draw. During training it comes `delay` screen refreshes late, so that
    /// no one refresh has to draw every panel.
    pub fn staggered(self, delay: u8) -> ReadSignal<Option<Shared<Frame>>> {
        let (late, set_late) = signal(None);
        Effect::new(move || {
            let is_live = self.frame.read().as_ref().is_some_and(|frame| frame.question.live);
            self.pass_on(set_late, if is_live { delay } else { 0 });
        });
        late
    }

    fn pass_on(self, to: WriteSignal<Option<Shared<Frame>>>, delay: u8) {
        match delay.checked_sub(1) {
            Some(rest) => request_animation_frame(move || self.pass_on(to, rest)),
            // The program may have ended meanwhile.
            None => _ = self.frame.try_get_untracked().map(|frame| to.set(frame)),
        }
    }

    /// Pauses, and trains for one step.
    pub fn step(self) {
        self.lab.playing.set(false);
        self.scheduler.write().steps_wanted += 1;
    }

    /// Stops the work in hand. Unless that is a repair, the frame goes too, as it would be of another network than
    /// the settings say.
    pub fn cancel(self) {
        let was_repairing = self.is_repairing();
        self.drop_job();
        if !was_repairing {
            self.lab.playing.set(false);
            self.scheduler.write().abandon(self.wanted.get_untracked());
            self.analysed.set(None);
        }
    }

    /// Tries a cancelled analysis again, or a worker that could not be started.
    pub fn retry(self) {
        self.scheduler.write().abandoned = None;
        if self.failure.write().take().is_some() {
            self.worker.read_value().start();
        }
    }

    /// Pauses at the step on show, and gives its circuit with any edits so far.
    pub fn editable_circuit(self) -> Option<EditedCircuit> {
        self.lab.playing.set(false);
        let frame = self.frame.get()?;
        let base = frame.drawn()?.clone();
        // During training, the step on show can be one behind the run.
        let mut history = self.lab.history.write();
        history.timeline_mut().go_to_step(frame.question.step.into());
        let known = history.run().timeline.current().edited.as_deref().filter(|edited| edited.base == base).cloned();
        Some(known.unwrap_or(EditedCircuit { base, changes: Vec::new() }))
    }

    fn follow_worker(self, event: WorkerEvent) {
        let was_at_work = self.is_ready.get_untracked() && self.phase.get_untracked() == LabPhase::Open;
        self.is_ready.set(matches!(event, WorkerEvent::Ready));
        match event {
            WorkerEvent::Ready => {}
            WorkerEvent::Failed(error) if was_at_work => {
                self.cancel();
                self.report_crash(&error.cause);
                self.worker.read_value().start();
            }
            WorkerEvent::Failed(error) => {
                self.drop_job();
                self.failure.set(Some(error.cause));
            }
        }
    }
}
