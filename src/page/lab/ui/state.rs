//! The signals that hold the Lab's model.

use leptos::prelude::*;

use crate::analysis::Form;
use crate::base::text::counted;
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{History, Run, RunSetup, ViewSettings};
use crate::page::notices::Notices;
use crate::page::widgets::Shared;

/// The run with its undo history, and how it is being looked at.
#[derive(Clone, Copy)]
pub struct LabState {
    pub history: RwSignal<History>,
    pub view: RwSignal<ViewSettings>,
    pub playing: RwSignal<bool>,
    /// The run that is kept for comparison, with the view that it had.
    pub pinned: RwSignal<Option<Shared<(Run, ViewSettings)>>>,
    pub notices: Notices,
}

/// A reader of one part of the view's settings.
#[derive(Clone, Copy)]
pub struct ViewPart<T> {
    view: RwSignal<ViewSettings>,
    read: fn(&ViewSettings) -> T,
}

impl<T> ViewPart<T> {
    /// Reads that part, and tracks the whole view.
    pub fn get(self) -> T {
        (self.read)(&self.view.read())
    }
}

impl LabState {
    /// Makes the state, and offers it to every component as a context.
    pub fn provide(notices: Notices) -> Self {
        let history = RwSignal::new(History::blank());
        let lab = Self {
            history,
            view: RwSignal::new(ViewSettings::fresh()),
            playing: RwSignal::new(false),
            pinned: RwSignal::new(None),
            notices,
        };
        provide_context(lab);
        lab
    }

    /// One part of the view, which changes only when that part does.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(self, part: fn(&ViewSettings) -> T) -> Memo<T> {
        Memo::new(move |_| self.view.with(part))
    }

    /// The same for a reader that is cheap to run again. Each type of memo adds to the first screen.
    pub fn part<T>(self, read: fn(&ViewSettings) -> T) -> ViewPart<T> {
        ViewPart { view: self.view, read }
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
        self.notices.clear();
        self.history.write()
    }

    /// Tells of a change, and offers to undo it.
    pub fn offer_undo(self, text: impl Into<String>) {
        self.notices.offer_way_back(text, move || self.undo());
    }

    /// Starts an untrained run. Painted points stay unless the data set changes.
    pub fn restart(self, action: &'static str, setup: RunSetup) {
        let is_other_data = self.setup().data != setup.data;
        self.start(action, setup, is_other_data);
    }

    /// Starts an untrained run, and says where the old one went.
    pub fn start(self, action: &'static str, setup: RunSetup, is_other_data: bool) {
        let old = self.history.read_untracked().run().clone();
        self.history.write().restart(action, setup, is_other_data);
        self.history.write().keep_view(self.view.get_untracked());
        self.view.update(|view| {
            (view.folding, view.camera, view.selected, view.layers, view.simplify) = Default::default();
            view.short = ShortChoice::IfLarge;
            if is_other_data {
                forget_places(view);
            }
        });
        match old.timeline.last_step() {
            0 if old.painting().own().is_some() && (is_other_data || old.data().train.is_empty()) => {
                self.offer_undo(format!("{} was put aside.", old.data_name()))
            }
            0 if is_other_data && !old.painting().is_empty() => self.offer_undo("Your painted points were put aside."),
            0 => self.notices.clear(),
            steps => self.offer_undo(format!(
                "A new run is ready. Your run of {} was put aside.",
                counted(steps as usize, "step")
            )),
        }
    }

    /// Shows another construction. Edits belong to the circuit that they were made on, so they are put aside.
    pub fn show(self, form: Form) {
        if self.history.read_untracked().run().timeline.current().edited.is_some() {
            self.history.write().edit_circuit(None);
            self.offer_undo("Your edited circuit was put aside.");
        }
        let mut view = self.view.write();
        view.form = form;
        view.simplify = 0;
        view.short = ShortChoice::Never;
        view.folding = Default::default();
        view.camera = None;
    }

    /// Pauses at a kept step.
    pub fn scrub(self, index: usize) {
        self.playing.set(false);
        self.history.write().timeline_mut().go_to(index);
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
        let run_of = move || self.history.read_untracked().run().clone();
        let before = run_of();
        go(&mut self.history.write(), &mut self.view.write());
        let after = run_of();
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

/// The window and the probe mean nothing in other data.
fn forget_places(view: &mut ViewSettings) {
    view.window = None;
    view.probe = None;
}
