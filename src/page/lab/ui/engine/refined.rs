//! The analysed frame, with what the proof corrected and with any short circuit in front.

use leptos::prelude::*;

use crate::analysis::Claim;
use crate::base::protocol::ViewsWorker;
use crate::page::lab::Subject;
use crate::page::lab::frame::{Frame, ShownCircuit};
use crate::page::lab::refine::{LabProof, ProofRequest, ShortsRequest};
use crate::page::lab::ui::state::LabState;
use crate::page::widgets::Shared;
use crate::page::workers::background::Background;
use crate::page::workers::client::{StoredClient, WorkerClient};

type FrameMemo = Memo<Option<Shared<Frame>>>;

#[derive(Clone, Copy)]
pub struct Refined {
    /// It is not loaded until training first rests.
    pub worker: StoredClient<ViewsWorker>,
    pub proof: Background<LabProof>,
    pub shorts: Background<Vec<ShownCircuit>>,
    /// With no short circuit in front.
    exact: FrameMemo,
    pub frame: FrameMemo,
    lab: LabState,
}

impl Refined {
    pub fn of(analysed: RwSignal<Option<Shared<Frame>>>, lab: LabState) -> Self {
        let worker = WorkerClient::stored();
        let shorts = Background::new(worker, move || ShortsRequest::of(analysed.read().as_ref()?));
        let proof = Background::new(worker, move || ProofRequest::of(analysed.read().as_ref()?));
        // A proof that only confirms the frame leaves it as it is, so that nothing is drawn again.
        let exact: FrameMemo = Memo::new(move |_| {
            let frame = analysed.get()?;
            let correction = proof.answer().filter(|proof| proof.corrects(&frame));
            Some(correction.map_or_else(|| frame.clone(), |proof| Shared::new(frame.corrected(&proof))))
        });
        let choice = lab.watch(|view| view.short);
        let frame: FrameMemo = Memo::new(move |before: Option<&Option<Shared<Frame>>>| {
            let frame = exact.get()?;
            if !choice.get().applies_to(&frame) {
                return Some(frame);
            }
            let Some(found) = shorts.answer() else {
                // A link's selection is a node of the short circuit, and must not be taken for one of the exact one.
                let has_node = matches!(lab.view.read_untracked().selected, Some(Subject::Node(_)));
                let is_coming = shorts.task.error.read().is_none() && ShortsRequest::of(&frame).is_some();
                return (!(has_node && is_coming && before.is_none_or(Option::is_none))).then_some(frame);
            };
            Some(choice.get().pick(&found).map_or_else(|| frame.clone(), |short| Shared::new(frame.showing(short))))
        });
        Effect::new(move |before: Option<Option<Shared<Frame>>>| {
            let now = frame.get();
            let selected = lab.view.read_untracked().selected;
            if let (Some(before), Some(now), Some(subject)) = (before.flatten(), &now, selected)
                && !before.shares(subject, now)
            {
                lab.view.write().selected = None;
            }
            now
        });
        Self { worker, proof, shorts, exact, frame, lab }
    }

    /// Whether a short circuit is on show in the place of the exact one.
    pub fn is_short(self) -> bool {
        self.frame.get() != self.exact.get() && self.frame.read().is_some()
    }

    /// Whether one is about to be.
    pub fn awaits_short(self) -> bool {
        let is_wanted =
            |frame: Shared<Frame>| self.lab.view.read().short.applies_to(&frame) && ShortsRequest::of(&frame).is_some();
        self.exact.get().is_some_and(is_wanted)
            && self.shorts.answer().is_none()
            && self.shorts.task.error.read().is_none()
    }

    /// Whether the network at rest turns out to have no short circuit.
    pub fn has_no_short(self) -> bool {
        let is_hopeless = |frame: Shared<Frame>| !frame.question.live && ShortsRequest::of(&frame).is_none();
        self.exact.get().is_some_and(is_hopeless) || self.shorts.answer().is_some_and(|shorts| shorts.is_empty())
    }

    /// What is said of the network's size, and of its exact circuit.
    pub fn headline(self) -> Option<(String, Claim)> {
        let exact = self.exact.get()?;
        Some((exact.size_note(), exact.claim_with(self.proof.answer().as_deref())))
    }
}
