//! A run with undo and redo. Every change that could lose something goes through here.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};

use super::{KeptStep, Painting, Run, RunSetup, ViewSettings, Workspace};
use crate::circuit::EditedCircuit;
use crate::network::Network;
use crate::page::undo::Undo;
use crate::train::{Checkpoint, Recipe};

/// Scrubbing back and playing on is done again and again, and each time puts a whole timeline aside.
const MAX_RESUMES: usize = 3;
const RESUMING: &str = "training from an earlier step";
const MAX_BYTES: usize = 64_000_000;
/// Saved runs share no checkpoints.
const MAX_SAVED_BYTES: usize = 16_000_000;

/// A number above 0 that was not given before. It tells that work has changed, with no need to compare that work.
pub fn next_revision() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The part of a run that a change replaced. Undoing a stroke of paint must not undo the training since.
#[derive(Clone)]
enum ReplacedPart {
    Painting(Painting),
    Recipe(Recipe),
    /// The edits to one step's circuit.
    Circuit(u32, Option<Arc<EditedCircuit>>),
    Run(Box<Run>),
}

impl ReplacedPart {
    /// Puts this part in a run, and gives the one that was there.
    fn swapped_into(self, run: &mut Run) -> Self {
        match self {
            Self::Run(other) => Self::Run(Box::new(std::mem::replace(run, *other))),
            Self::Recipe(recipe) => Self::Recipe(std::mem::replace(&mut run.setup.recipe, recipe)),
            Self::Circuit(step, mut edited) => {
                if let Some(moment) = run.timeline.at_step_mut(step) {
                    std::mem::swap(&mut moment.edited, &mut edited);
                    // The change can be seen only at its own step.
                    run.timeline.go_to_step(step.into());
                }
                Self::Circuit(step, edited)
            }
            Self::Painting(painting) => {
                run.data = Arc::new(painting.over(&run.setup.data));
                Self::Painting(std::mem::replace(&mut run.painting, painting))
            }
        }
    }
}

#[derive(Clone)]
struct UndoEntry {
    /// What was done, to follow "Undo".
    action: String,
    part: ReplacedPart,
    /// How the replaced run was being looked at, if the change replaced that too.
    view: Option<ViewSettings>,
}

/// An entry as plain data: its action, whether it has a view, and one of the four parts. Names would add to the page.
type SavedEntry = (String, bool, Option<Workspace>, Option<Painting>, Option<Recipe>, u32, Option<Arc<EditedCircuit>>);

/// The changes that can be undone, and those that can be redone, each with the nearest first.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedHistory([Vec<SavedEntry>; 2]);

impl UndoEntry {
    fn reversed(self, run: &mut Run, shown: &mut ViewSettings) -> Self {
        let Self { action, part, view } = self;
        Self { action, part: part.swapped_into(run), view: view.map(|view| std::mem::replace(shown, view)) }
    }

    /// The steps that it keeps in memory.
    fn moments(&self) -> &[KeptStep] {
        if let ReplacedPart::Run(run) = &self.part { run.timeline.moments() } else { &[] }
    }

    fn saved(&self) -> SavedEntry {
        let mut saved = (self.action.clone(), self.view.is_some(), None, None, None, 0, None);
        match &self.part {
            ReplacedPart::Run(run) => saved.2 = Some(Workspace::of(run, &self.view.clone().unwrap_or_default())),
            ReplacedPart::Painting(painting) => saved.3 = Some(painting.clone()),
            ReplacedPart::Recipe(recipe) => saved.4 = Some(*recipe),
            ReplacedPart::Circuit(step, edited) => (saved.5, saved.6) = (*step, edited.clone()),
        }
        saved
    }

    fn restored((action, has_view, workspace, painting, recipe, step, edited): SavedEntry) -> Option<Self> {
        let (part, view) = match (workspace, painting, recipe) {
            (Some(workspace), ..) => {
                let (run, view) = workspace.open().ok()?;
                (ReplacedPart::Run(Box::new(run)), has_view.then_some(view))
            }
            (_, Some(painting), _) => (ReplacedPart::Painting(painting), None),
            (_, _, Some(recipe)) => (ReplacedPart::Recipe(recipe), None),
            _ => (ReplacedPart::Circuit(step, edited), None),
        };
        Some(Self { action, part, view })
    }
}

#[derive(Clone)]
pub struct History {
    run: Run,
    changes: Undo<UndoEntry>,
    /// It is new after every change but scrubbing, measuring, and training on from the last step.
    pub revision: u32,
}

impl History {
    pub fn new(run: Run) -> Self {
        Self { run, changes: Undo::default(), revision: next_revision() }
    }

    /// The example's network before it is trained.
    pub fn blank() -> Self {
        Self::new(Run::untrained(RunSetup::opening()))
    }

    pub fn is_blank(&self) -> bool {
        !self.has_changes() && self.run.is_example() && self.run.timeline.last_step() == 0
    }

    /// Whether there is anything to undo or redo.
    pub fn has_changes(&self) -> bool {
        self.changes.can_undo() || self.changes.can_redo()
    }

    /// How many of the latest changes were all to go back and train on.
    pub fn resumes_in_a_row(&self) -> usize {
        self.changes.earlier.iter().rev().take_while(|entry| entry.action == RESUMING).count()
    }

    /// Whether it holds rows of a user's table, be it only for Undo.
    pub fn has_rows(&self) -> bool {
        let has_rows = |entry: &UndoEntry| match &entry.part {
            ReplacedPart::Run(run) => run.painting.has_rows(),
            ReplacedPart::Painting(painting) => painting.has_rows(),
            _ => false,
        };
        self.run.painting.has_rows() || self.changes.earlier.iter().chain(&self.changes.later).any(has_rows)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// For scrubbing and for noting measurements, which lose nothing.
    pub fn timeline_mut(&mut self) -> &mut super::Timeline {
        &mut self.run.timeline
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.changes.earlier.last().map(|entry| &*entry.action)
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.changes.later.last().map(|entry| &*entry.action)
    }

    /// Takes the last change back. A run comes back with the `view` that it had.
    pub fn undo(&mut self, view: &mut ViewSettings) {
        self.revision = next_revision();
        self.changes.undo(|entry| entry.reversed(&mut self.run, view));
    }

    pub fn redo(&mut self, view: &mut ViewSettings) {
        self.revision = next_revision();
        self.changes.redo(|entry| entry.reversed(&mut self.run, view));
    }

    /// Notes how the run that was just put aside was being looked at.
    pub fn keep_view(&mut self, view: ViewSettings) {
        if let Some(entry) = self.changes.earlier.last_mut() {
            entry.view = Some(view);
        }
    }

    /// As many of the nearest changes as fit, and always the very nearest.
    pub fn saved(&self) -> SavedHistory {
        SavedHistory([&self.changes.earlier, &self.changes.later].map(|entries| {
            let mut saved = Vec::new();
            let mut bytes = 0;
            for entry in entries.iter().rev() {
                bytes += entry.moments().iter().map(KeptStep::bytes).sum::<usize>();
                if bytes > MAX_SAVED_BYTES && !saved.is_empty() {
                    break;
                }
                saved.push(entry.saved());
            }
            saved
        }))
    }

    /// A run with the changes that were saved beside it.
    pub fn restored(run: Run, saved: SavedHistory) -> Self {
        let mut history = Self::new(run);
        [history.changes.earlier, history.changes.later] =
            saved.0.map(|saved| saved.into_iter().rev().filter_map(UndoEntry::restored).collect());
        history
    }

    /// Takes in the one step of a link that may be newer than the history, and keeps the timeline if it belongs there.
    pub fn catch_up(&mut self, newer: Run) {
        let moment = newer.timeline.current();
        let is_same_run = self.run.setup == newer.setup
            && self.run.painting == newer.painting
            && self.run.network().plan() == newer.network().plan();
        let timeline = &mut self.run.timeline;
        let goes_on = is_same_run && moment.step() > timeline.last_step() && timeline.is_at_end();
        match timeline.at_step_mut(moment.step()).filter(|_| is_same_run) {
            Some(known) if known.checkpoint.network == moment.checkpoint.network => {
                known.edited = moment.edited.clone();
                timeline.go_to_step(moment.step().into());
            }
            None if goes_on => timeline.push(moment.clone()),
            _ => self.replace("the last changes", newer),
        }
    }

    pub fn replace(&mut self, action: &'static str, run: Run) {
        self.change(action, ReplacedPart::Run(Box::new(run)));
    }

    /// The run goes on with the new recipe.
    pub fn set_recipe(&mut self, recipe: Recipe) {
        self.change("the training settings", ReplacedPart::Recipe(recipe));
    }

    /// All the dabs of one stroke are undone together.
    pub fn paint(&mut self, painting: Painting, continues_stroke: bool) {
        let last = self.changes.earlier.last().map(|entry| &entry.part);
        let is_same_stroke = continues_stroke && matches!(last, Some(ReplacedPart::Painting(_)));
        self.change("the change to the points", ReplacedPart::Painting(painting));
        self.changes.earlier.pop_if(|_| is_same_stroke);
    }

    /// Puts an edited network at the current step. Adam starts afresh from it.
    pub fn edit_network(&mut self, action: &'static str, network: Network) {
        let mut run = self.run.clone();
        run.timeline.push(KeptStep::new(Checkpoint::fresh(run.timeline.current().step(), network)));
        self.replace(action, run);
    }

    /// The same. All the moves of one drag are undone together.
    pub fn drag_network(&mut self, network: Network, continues_drag: bool) {
        self.edit_network("moving a neuron's line", network);
        self.changes.earlier.pop_if(|_| continues_drag);
    }

    pub fn edit_circuit(&mut self, edited: Option<EditedCircuit>) {
        let edited = edited.filter(|edited| !edited.changes.is_empty()).map(Arc::new);
        self.change("the change to the circuit", ReplacedPart::Circuit(self.run.timeline.current().step(), edited));
    }

    /// Adds trained steps. Going on from an earlier step drops the later ones, which can be undone. `recipe` is the one
    /// that they were trained with, if that was on the built-in data alone.
    pub fn extend(&mut self, checkpoint: Checkpoint, recipe: Option<Recipe>) {
        let from = self.run.timeline.current();
        let replays = from.replays.and_then(|before| recipe.filter(|&recipe| recipe == before || from.step() == 0));
        if !self.run.timeline.is_at_end() {
            self.replace(RESUMING, self.run.clone());
            let in_a_row = self.resumes_in_a_row();
            if in_a_row > MAX_RESUMES {
                self.changes.earlier.remove(self.changes.earlier.len() - in_a_row);
            }
        }
        self.run.timeline.push(KeptStep { replays, ..KeptStep::new(checkpoint) });
    }

    fn change(&mut self, action: &'static str, part: ReplacedPart) {
        self.revision = next_revision();
        let part = part.swapped_into(&mut self.run);
        self.changes.record(UndoEntry { action: action.to_owned(), part, view: None });
        while self.bytes() > MAX_BYTES {
            self.changes.earlier.remove(0);
        }
    }

    /// Entries share most of their checkpoints, and each is counted once.
    pub(super) fn bytes(&self) -> usize {
        let mut sizes = BTreeMap::new();
        for moment in self.changes.earlier.iter().flat_map(UndoEntry::moments) {
            sizes.insert(Arc::as_ptr(&moment.checkpoint), moment.bytes());
        }
        sizes.values().sum()
    }
}
