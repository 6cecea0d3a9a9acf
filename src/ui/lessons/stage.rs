//! The Lab as the lessons use it.

use leptos::prelude::*;

use crate::lab::{Replay, Run, View, Workspace};
use crate::lessons::Spot;
use crate::ui::{guest, shell};

#[derive(Clone, Copy)]
pub struct Stage {
    /// The last spot that put something in the Lab.
    pub set_by: StoredValue<Option<Spot>>,
    /// The user's own work from before that. Undo would reach it too, but only through every step since.
    pub put_aside: RwSignal<Option<Workspace>>,
}

impl Stage {
    pub fn new() -> Self {
        Self { set_by: StoredValue::new(None), put_aside: RwSignal::new(None) }
    }

    pub fn run(self) -> Option<Run> {
        Some(guest::workspace().open().ok()?.0)
    }

    pub fn set(self, spot: Spot, run: &Run, view: &View) {
        let is_example = |run: Run| {
            Replay::of(&run)
                .is_ok_and(|own| own.setup == Replay::opening().setup && own.steps == Replay::opening().steps)
        };
        if self.set_by.get_value().is_none() && !self.run().is_some_and(is_example) {
            self.put_aside.set(Some(guest::workspace()));
        }
        self.set_by.set_value(Some(spot));
        shell::open_in_lab(&shell::packed(&Workspace::of(run, view)), true);
    }

    pub fn bring_back(self) {
        self.set_by.set_value(None);
        self.put_aside.write().take().iter().for_each(guest::open_workspace);
    }
}
