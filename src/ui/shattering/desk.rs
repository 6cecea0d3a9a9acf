//! The signals that hold the view's sheet.

use leptos::prelude::*;

use crate::shatter::{Labelling, Sheet, Spot, Trace};
use crate::ui::widgets::Shared;

const MAX_UNDOS: usize = 100;

#[derive(Clone, Copy)]
pub struct Desk {
    pub sheet: RwSignal<Sheet>,
    pub table: Memo<Labelling>,
    pub picked: Memo<Spot>,
    pub trace: Memo<Shared<Trace>>,
    earlier: RwSignal<Vec<Labelling>>,
}

impl Desk {
    pub fn provide() -> Self {
        let sheet = RwSignal::new(Sheet::default());
        let (table, picked) = (Memo::new(move |_| sheet.read().table.clone()), Memo::new(move |_| sheet.read().picked));
        let trace = Memo::new(move |_| Shared::new(Trace::new(&table.get(), picked.get())));
        let desk = Self { sheet, table, picked, trace, earlier: RwSignal::default() };
        provide_context(desk);
        desk
    }

    /// Changes the sheet, and keeps its table for Undo if that changed.
    pub fn edit(self, change: impl FnOnce(&mut Sheet)) {
        let before = self.table.get_untracked();
        self.sheet.update(change);
        if before != self.table.get_untracked() {
            let mut earlier = self.earlier.write();
            earlier.push(before);
            if earlier.len() > MAX_UNDOS {
                earlier.remove(0);
            }
        }
    }

    pub fn pick(self, spot: Spot) {
        self.sheet.update(|sheet| sheet.picked = spot.within(sheet.table.order()));
    }

    pub fn flip(self) {
        self.edit(|sheet| sheet.table.flip(sheet.picked));
    }

    pub fn can_undo(self) -> bool {
        !self.earlier.read().is_empty()
    }

    pub fn undo(self) {
        let table = self.earlier.write().pop();
        if let Some(table) = table {
            self.sheet.write().set_table(table);
        }
    }
}
