//! The signals that hold a hand-built circuit, with its undo history.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;

use super::focus_soon;
use crate::base::geometry::Point;
use crate::circuit::{Circuit, NodeId};
use crate::data::Data;
use crate::page::build::{
    BuildError, FitLinesRequest, HandCircuit, HandExample, HandLine, HandWork, PartPath, ShownCircuitRequest,
};
use crate::page::documents::Controller;
use crate::page::lab::ui::LabDocument;
use crate::page::undo::Undo;
use crate::page::views::ViewName;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

const NO_GAIN: &str = "no better places were found: add a line, flip one, or change a gate";

thread_local!(static WORK: ArcRwSignal<HandWork> = ArcRwSignal::new(HandExample::OpenFence.work()));

/// The work in the view, for the challenge's bar.
pub fn current_work() -> HandWork {
    WORK.with(Get::get)
}

/// The signals that the view's components share.
#[derive(Clone, Copy)]
pub struct BuildState {
    pub work: RwSignal<HandWork>,
    pub points: Memo<Arc<Data>>,
    /// The circuit, and the node of each part.
    pub wired: Memo<(Circuit, BTreeMap<PartPath, NodeId>)>,
    /// The training points that it gets wrong.
    pub missed: Memo<Vec<Point>>,
    pub chosen: RwSignal<Vec<PartPath>>,
    /// The corners so far, while a shape is traced.
    pub outline: RwSignal<Option<Vec<Point>>>,
    /// Its error is also why the last change was refused.
    pub task: Task,
    pub changes: RwSignal<Undo<HandWork>>,
    pub controller: Controller,
    pub lab: LabDocument,
}

impl BuildState {
    /// Makes the state, and offers it to the view as a context.
    pub fn provide() -> Self {
        let work = RwSignal::from(WORK.with(Clone::clone));
        let source = Memo::new(move |_| work.with(|work| (work.data, work.painting.clone())));
        let points = Memo::new(move |_| source.with(|(data, painting)| Arc::new(painting.over(data))));
        let wired = Memo::new(move |_| work.read().circuit.circuit());
        let missed = Memo::new(move |_| {
            let (places, labels): (Vec<Point>, Vec<bool>) = points.read().train.points().unzip();
            let given = wired.read().0.labels(&places);
            (0..places.len()).filter(|&index| given[index] != labels[index]).map(|index| places[index]).collect()
        });
        let (chosen, outline, task, changes) = Default::default();
        let (controller, lab) = (expect_context(), expect_context());
        let state = Self { work, points, wired, missed, chosen, outline, task, changes, controller, lab };
        provide_context(state);
        state
    }

    /// Shows another document.
    pub fn show(self, work: HandWork) {
        self.let_go();
        self.changes.write().clear();
        self.work.set(work);
    }

    /// Drops the selection, an unfinished outline, and work in hand.
    pub fn let_go(self) {
        self.task.cancel();
        self.chosen.set(Vec::new());
        self.outline.set(None);
    }

    pub fn refuse(self, cause: impl ToString) {
        self.task.error.set(Some(TaskError::permanent(cause)));
    }

    /// Makes a change that can be undone, and tells whether it was made. One that `continues` is undone with the last.
    pub fn change(self, continues: bool, change: impl FnOnce(&mut HandWork)) -> bool {
        let before = self.work.get_untracked();
        let mut work = before.clone();
        change(&mut work);
        self.task.cancel();
        if work.circuit.check().map_err(|error| self.refuse(error)).is_err() || work == before {
            return false;
        }
        if !continues {
            self.changes.write().record(before);
        }
        self.work.set(work);
        true
    }

    /// Changes the gates around the chosen parts, whose paths then mean nothing.
    pub fn rewire(self, change: impl FnOnce(&mut HandCircuit, &[PartPath])) {
        if self.change(false, |work| change(&mut work.circuit, &self.chosen.read_untracked())) {
            self.chosen.set(Vec::new());
            // The button that was pressed is disabled now.
            focus_soon(".build .part");
        }
    }

    /// Adds a line beside the selection, and selects it.
    pub fn add_line(self, line: HandLine) -> bool {
        let beside = self.chosen.read_untracked().first().cloned().unwrap_or_default();
        let mut path = Vec::new();
        let is_added = self.change(false, |work| path = work.circuit.add_line(line, &beside));
        if is_added {
            self.chosen.set(vec![path]);
        }
        is_added
    }

    pub fn toggle(self, path: &PartPath) {
        let mut chosen = self.chosen.write();
        match chosen.iter().position(|known| known == path) {
            Some(place) => drop(chosen.remove(place)),
            None => chosen.push(path.clone()),
        }
    }

    /// Adds the traced shape to the circuit.
    pub fn close_outline(self) {
        let shape = HandCircuit::of_polygon(&self.outline.get_untracked().unwrap_or_default());
        self.outline.set(None);
        match shape {
            Ok(shape) => self.rewire(|circuit, _| circuit.add_or(&shape)),
            Err(error) => self.refuse(error),
        }
    }

    pub fn undo(self) {
        // While a shape is traced, it is the last corner that goes.
        if self.outline.write().as_mut().and_then(Vec::pop).is_none() {
            self.changes.write().undo(|work| self.swap(work));
        }
    }

    pub fn redo(self) {
        self.changes.write().redo(|work| self.swap(work));
    }

    fn swap(self, work: HandWork) -> HandWork {
        self.let_go();
        std::mem::replace(&mut self.work.write(), work)
    }

    pub fn fit(self) {
        let request = FitLinesRequest(self.work.get_untracked().circuit, self.points.get_untracked());
        self.task.run(async move {
            let fitted = WorkerClient::default().ask(&request).await?;
            if fitted == request.0 && !self.missed.read_untracked().is_empty() {
                return Err(TaskError::permanent(NO_GAIN));
            }
            self.change(false, |work| work.circuit = fitted);
            Ok(())
        });
    }

    /// Shows the Lab's points, and then its circuit if that can be edited.
    pub fn open_from_lab(self) {
        let run = self.lab.run();
        let blank = HandWork::on_points_of(&run, HandCircuit::default());
        self.show(if run.units().is_plain() { blank } else { HandExample::OpenFence.work() });
        self.start_from_lab();
    }

    /// Takes over the circuit that the Lab shows, with its points. The work so far is put aside.
    pub fn start_from_lab(self) {
        let (run, view) = self.lab.run_and_view();
        if !run.units().is_plain() {
            return self.refuse(BuildError::Data);
        }
        self.let_go();
        self.task.run(async move {
            let shown = WorkerClient::default().ask(&ShownCircuitRequest::of(&run, &view)).await?;
            let circuit = HandCircuit::of(&shown.map_err(TaskError::permanent)?, &run.data().bounds);
            let circuit = circuit.map_err(TaskError::permanent)?;
            self.controller.put_aside(ViewName::Build);
            self.change(false, |work| *work = HandWork::on_points_of(&run, circuit));
            Ok(())
        });
    }
}
