//! The signals that hold the view's settings.

use leptos::prelude::*;

use crate::page::shattering::{Labelling, PointTrace, ShatteringSettings, TablePoint};
use crate::page::undo::Undo;
use crate::page::widgets::Shared;

/// The signals that the view's components share.
#[derive(Clone, Copy)]
pub struct ShatteringState {
    pub settings: RwSignal<ShatteringSettings>,
    pub table: Memo<Labelling>,
    pub picked: Memo<TablePoint>,
    pub trace: Memo<Shared<PointTrace>>,
    pub changes: RwSignal<Undo<Labelling>>,
}

impl ShatteringState {
    /// Makes the state, and offers it to the view as a context.
    pub fn provide() -> Self {
        let settings = RwSignal::new(ShatteringSettings::default());
        let table = Memo::new(move |_| settings.read().table.clone());
        let picked = Memo::new(move |_| settings.read().picked);
        let trace = Memo::new(move |_| Shared::new(PointTrace::new(&table.get(), picked.get())));
        let state = Self { settings, table, picked, trace, changes: RwSignal::default() };
        provide_context(state);
        state
    }

    /// Changes the settings, and keeps its table for Undo if that changed.
    pub fn edit(self, change: impl FnOnce(&mut ShatteringSettings)) {
        let before = self.table.get_untracked();
        self.settings.update(change);
        if before != self.table.get_untracked() {
            self.changes.write().record(before);
        }
    }

    /// Picks a point of the table.
    pub fn pick(self, spot: TablePoint) {
        self.settings.update(|settings| settings.picked = spot.within(settings.table.order()));
    }

    /// Gives the picked point the other label.
    pub fn flip(self) {
        self.edit(|settings| settings.table.flip(settings.picked));
    }

    /// Goes back to the table before.
    pub fn undo(self) {
        let table = self.changes.write().earlier.pop();
        if let Some(table) = table {
            self.settings.write().set_table(table);
        }
    }
}
