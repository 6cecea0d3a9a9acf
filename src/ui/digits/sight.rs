//! One study as it is looked at. It lives no longer than that study, so its nodes are always the study's own.

use leptos::prelude::*;

use super::desk::{Desk, Tab};
use crate::circuit::NodeId;
use crate::digits::Study;
use crate::ui::widgets::Shared;

#[derive(Clone, Copy)]
pub struct Sight {
    study: StoredValue<Shared<Study>>,
    /// From the output to the chosen node.
    pub path: RwSignal<Vec<NodeId>>,
    pub chosen: Memo<NodeId>,
    /// Every node's value on the digit that is followed.
    pub values: Memo<Option<Vec<bool>>>,
}

impl Sight {
    pub fn new(study: Shared<Study>, desk: Desk) -> Self {
        let (path, root) = (RwSignal::new(study.first_path()), study.circuit().root());
        let chosen = Memo::new(move |_| path.read().last().copied().unwrap_or(root));
        let own = study.clone();
        let values = Memo::new(move |_| {
            let image = desk.followed.get().filter(|_| desk.tab.get() == Tab::Follow)?;
            Some(own.model.values(own.circuit(), &image))
        });
        Self { study: StoredValue::new(study), path, chosen, values }
    }

    pub fn study(self) -> Shared<Study> {
        self.study.get_value()
    }

    pub fn choose(self, node: NodeId) {
        self.path.set(self.study().path_to(node));
    }
}
