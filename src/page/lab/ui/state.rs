//! The signals that hold the Lab's model.

use leptos::prelude::*;

use crate::analysis::Form;
use crate::base::text::counted;
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{History, Painting, Run, RunSetup, Timeline, ViewSettings, next_revision};
use crate::page::notices::Notices;
use crate::page::widgets::Shared;

/// The run with its undo history, and how it is being looked at.
#[derive(Clone, Copy)]
pub struct LabState {
    pub history: RwSignal<History>,
    pub view: RwSignal<ViewSettings>,
    pub playing: RwSignal<bool>,
    pub pinned: RwSignal<Option<Shared<PinnedRun>>>,
    pub notices: Notices,
}

/// A run that is kept for comparison, with the view that it had.
pub struct PinnedRun {
    pub run: Run,
    pub view: ViewSettings,
    pub revision: u32,
}

impl PinnedRun {
    pub fn of(run: Run, view: ViewSettings) -> Shared<Self> {
        Shared::new(Self { run, view, revision: next_revision() })
    }
}

impl LabState {
    pub fn new(notices: Notices) -> Self {
        let (history, view) = (RwSignal::new(History::blank()), RwSignal::new(ViewSettings::fresh()));
        Self { history, view, playing: RwSignal::new(false), pinned: RwSignal::new(None), notices }
    }

    /// A copy of the run, which shares its steps and its data.
    pub fn run(self) -> Run {
        self.history.read().run().clone()
    }

    /// One part of the view, which changes only when that part does.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(self, part: fn(&ViewSettings) -> T) -> Memo<T> {
        Memo::new(move |_| self.view.with(part))
    }

    /// One part of the run, which changes only when that part does.
    pub fn watch_run<T: PartialEq + Send + Sync + 'static>(self, part: fn(&Run) -> T) -> Memo<T> {
        Memo::new(move |_| part(self.history.read().run()))
    }

    /// The run's settings, untracked.
    pub fn setup(self) -> RunSetup {
        self.history.read_untracked().run().setup.clone()
    }

    /// The history, for a change that can be undone. A notice's offer to undo is of an earlier one, so it goes.
    pub fn change(&self) -> impl std::ops::DerefMut<Target = History> {
        self.notices.outdate();
        self.history.write()
    }

    /// Tells of a change, and offers to undo it.
    pub fn offer_undo(self, text: impl Into<String>) {
        self.notices.offer_way_back(text, move || self.undo());
    }

    /// Starts an untrained run. Painted points stay unless the data changes, and a picture stays even then.
    pub fn restart(self, action: &'static str, setup: RunSetup) {
        let painting = match untrack(|| self.run()).painting() {
            painting if self.setup().data == setup.data => painting.clone(),
            painting if painting.picture().is_some() => painting.without_strokes(),
            _ => Painting::default(),
        };
        self.start(action, Run::new(setup, painting));
    }

    /// Starts an untrained run, and says where the old one went.
    pub fn start(self, action: &'static str, run: Run) {
        let old = untrack(|| self.run());
        let is_other_data = old.setup.data != run.setup.data || old.painting() != run.painting();
        let [was_picture, is_picture] = [&old, &run].map(|run| run.painting().picture().is_some());
        self.history.write().replace(action, run);
        self.history.write().keep_view(self.view.get_untracked());
        self.view.update(|view| {
            if was_picture != is_picture {
                *view = if is_picture { ViewSettings::of_picture() } else { ViewSettings::fresh() };
            }
            (view.folding, view.camera, view.selected, view.simplify) = Default::default();
            view.layers = view.layers.filter(|_| is_picture);
            view.short = ShortChoice::IfLarge;
            if is_other_data {
                // They mean nothing in other data.
                (view.window, view.probe, view.class) = (None, None, is_picture.into());
            }
        });
        match old.timeline.last_step() {
            0 if old.painting().source_name().is_some() && (is_other_data || old.data().train.is_empty()) => {
                self.offer_undo(format!("{} was put aside.", old.data_name()))
            }
            0 if is_other_data && !old.painting().is_empty() => self.offer_undo("Your painted points were put aside."),
            0 => self.notices.clear(),
            steps => {
                let steps = counted(steps as usize, "step");
                self.offer_undo(format!("A new run is ready. Your run of {steps} was put aside."))
            }
        }
    }

    /// Shows another construction. Edits belong to the circuit that they were made on, so they are put aside.
    pub fn show(self, form: Form) {
        if self.history.read_untracked().run().timeline.current().edited.is_some() {
            self.history.write().edit_circuit(None);
            self.offer_undo("Your edited circuit was put aside.");
        }
        let mut view = self.view.write();
        (view.form, view.short) = (form, ShortChoice::Never);
        (view.simplify, view.folding, view.camera) = Default::default();
    }

    /// Shows the circuit of another of several classes.
    pub fn choose_class(self, class: usize) {
        let mut view = self.view.write();
        (view.class, view.folding, view.camera) = (class, Default::default(), None);
    }

    /// Pauses, and moves to another kept step.
    pub fn scrub(self, go: impl FnOnce(&mut Timeline)) {
        self.playing.set(false);
        go(self.history.write().timeline_mut());
    }

    /// Takes the last change back.
    pub fn undo(self) {
        self.travel(History::undo, "Redo");
    }

    /// Makes an undone change again.
    pub fn redo(self) {
        self.travel(History::redo, "Undo");
    }

    fn travel(self, go: fn(&mut History, &mut ViewSettings), way_back: &str) {
        let before = self.run();
        go(&mut self.history.write(), &mut self.view.write());
        let after = self.run();
        // Training on would bury the step that was just brought back.
        if before.timeline.current().step() != after.timeline.current().step() || before.network() != after.network() {
            self.playing.set(false);
        }
        self.notices.clear();
        let left = before.timeline.last_step();
        if left > after.timeline.last_step() {
            self.notices
                .warn(format!("This left a run of {}. {way_back} returns to it.", counted(left as usize, "step")));
        }
    }
}
