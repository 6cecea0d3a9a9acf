//! What the user is pointing at, and what lights up with it.

use leptos::prelude::*;

use super::engine::Engine;
use super::state::LabState;
use crate::base::geometry::{Bounds, Point};
use crate::network::NeuronId;
use crate::page::lab::Subject;
use crate::page::lab::explain::Counterparts;
use crate::page::lab::frame::Frame;
use crate::page::widgets::Shared;

#[derive(Clone, Copy)]
pub struct Focus {
    hovered: RwSignal<Option<Subject>>,
    /// What is hovered, or else selected. It is always in the frame.
    pub chosen: Memo<Option<Subject>>,
    /// The counterparts of the chosen subject, or else of the probe.
    pub lit: Memo<Counterparts>,
    pub probe: Memo<Point>,
    /// The part of the input space in view.
    pub window: Memo<Bounds>,
    lab: LabState,
}

impl Focus {
    pub fn new(lab: LabState, engine: Engine) -> Self {
        let run_box = lab.watch_run(|run| (run.data().bounds, run.network().inputs() == 1));
        let of_frame = |frame: &Shared<Frame>| (frame.question.data.bounds, frame.question.network.inputs() == 1);
        let data_box = Memo::new(move |_| engine.frame.read().as_ref().map_or_else(|| run_box.get(), of_frame));
        let probe = Memo::new(move |_| {
            let (bounds, is_graph) = data_box.get();
            let [x, y] = lab.view.read().probe_in(&bounds);
            [x, if is_graph { 0.0 } else { y }]
        });
        let window =
            Memo::new(move |_| data_box.with(|(bounds, is_graph)| lab.view.read().window_in(bounds, *is_graph)));
        let hovered = RwSignal::new(None);
        let selected = lab.watch(|view| view.selected);
        let chosen = Memo::new(move |_| {
            let frame = engine.frame.get()?;
            [hovered.get(), selected.get()].into_iter().flatten().find(|&subject| frame.has(subject))
        });
        let lit = Memo::new(move |_| {
            let (frame, subject) = (engine.frame.get(), chosen.get().unwrap_or(Subject::Probe));
            frame.map(|frame| Counterparts::of(&frame, subject, probe.get(), &window.get())).unwrap_or_default()
        });
        Self { hovered, chosen, lit, probe, window, lab }
    }

    /// What is chosen, if that is a neuron.
    pub fn neuron(self) -> Option<NeuronId> {
        if let Subject::Neuron(neuron) = self.chosen.get()? { Some(neuron) } else { None }
    }

    pub fn hover(self, subject: Option<Subject>) {
        if self.hovered.get_untracked() != subject {
            self.hovered.set(subject);
        }
    }

    /// A click on what is already selected clears the selection.
    pub fn toggle(self, subject: Option<Subject>) {
        let selected = self.lab.view.read_untracked().selected;
        self.select(subject.filter(|&subject| Some(subject) != selected));
    }

    pub fn select(self, subject: Option<Subject>) {
        self.hover(None);
        self.lab.view.write().selected = subject;
    }
}
