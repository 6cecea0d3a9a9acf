//! One study as it is looked at. It lives no longer than that study, so its nodes are always the study's own.

use leptos::prelude::*;

use super::state::DigitsState;
use crate::circuit::NodeId;
use crate::page::digits::{GateStatistics, InspectorTab};
use crate::page::widgets::Shared;

/// A study with the node that is chosen in it.
#[derive(Clone, Copy)]
pub struct GateSelection {
    study: StoredValue<Shared<GateStatistics>>,
    /// From the output to the chosen node.
    pub path: RwSignal<Vec<NodeId>>,
    pub chosen: Memo<NodeId>,
    /// Whether the inspector stays in sight on a narrow screen, where its place is below the circuit.
    pub is_pinned: RwSignal<bool>,
    /// Every node's value on the digit that is followed.
    pub values: Memo<Option<Vec<bool>>>,
}

impl GateSelection {
    /// With the study's first path chosen.
    pub fn new(study: Shared<GateStatistics>, state: DigitsState) -> Self {
        let (root, first) = (study.circuit().root(), study.first_path());
        let (study, path) = (StoredValue::new(study), RwSignal::new(first.clone()));
        let chosen = Memo::new(move |_| path.read().last().copied().unwrap_or(root));
        Effect::watch(move || state.rechoose.track(), move |(), _, _| path.set(first.clone()), false);
        let values = Memo::new(move |_| {
            let image = state.followed.get().filter(|_| state.tab.get() == InspectorTab::Follow)?;
            Some(study.with_value(|study| study.model.values(study.circuit(), &image)))
        });
        Self { study, path, chosen, is_pinned: RwSignal::new(false), values }
    }

    /// The study that is looked at.
    pub fn study(self) -> Shared<GateStatistics> {
        self.study.get_value()
    }

    /// Chooses a node, and opens the path to it.
    pub fn choose(self, node: NodeId) {
        self.path.set(self.study().path_to(node));
    }
}
