//! The work in Build as a document, and what an address or a lesson's step opens.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::state::BuildState;
use crate::base::text::counted;
use crate::io::link::LinkError;
use crate::page::browser::{from_js, to_js};
use crate::page::build::{HandExample, HandWork};
use crate::page::documents::{Document, Snapshot};
use crate::page::lessons::{LessonPosition, ViewCommand};
use crate::page::route::Route;
use crate::page::sharing::Link;
use crate::page::views::ViewName;

/// Each is kept as a link, with its points.
const KEPT_UNDOS: usize = 20;

impl Document<JsValue> for BuildState {
    fn watch(&self) {
        self.work.track();
    }

    fn link(&self) -> Option<Link> {
        let work = self.work.get();
        let with_rows = work.painting.has_rows().then(|| work.link());
        let bare = HandWork { painting: work.painting.without_rows(), ..work };
        Some(Link { with_rows, ..Link::to(bare.link(), "your circuit and its points") })
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let (work, changes) = (self.work.read(), self.changes.read());
        let earlier = || changes.earlier.iter().rev().take(KEPT_UNDOS);
        Snapshot {
            title: title(&work),
            link: Some(work.link()),
            content: to_js(&earlier().map(HandWork::link).collect::<Vec<_>>()),
            has_rows: earlier().chain([&*work]).any(|work| work.painting.has_rows()),
        }
    }

    fn close(&self) {
        self.let_go();
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        match HandWork::from_link(&route.place) {
            Some(work) => self.show(work?),
            None if route.place == HandWork::FROM_LAB => self.open_from_lab(),
            None => {
                let position = route.challenge().and(LessonPosition::at(route)).and_then(Result::ok);
                let start = position.and_then(|position| position.step().scene.source.undrawn());
                self.show(start.unwrap_or_else(|| HandExample::OpenFence.work()));
            }
        }
        Ok(())
    }

    fn restore(&self, link: Option<String>, content: JsValue) -> bool {
        let read = |link: String| HandWork::from_link(&link)?.ok();
        let Some(work) = link.and_then(read) else { return false };
        self.show(work);
        let earlier: Vec<String> = from_js(content).unwrap_or_default();
        self.changes.write().earlier = earlier.into_iter().rev().filter_map(read).collect();
        true
    }
}

/// Work with nothing of the user's in it has none.
fn title(work: &HandWork) -> String {
    let lines = work.circuit.lines.len();
    if lines == 0 || HandExample::ALL.iter().any(|example| example.work() == *work) {
        return String::new();
    }
    let points = work.painting.source_name().unwrap_or(work.data.set.name());
    format!("{} on {points}", counted(lines, "line"))
}

/// Each step has a document of its own, so that Back and a reload find what was done there.
pub fn obey(state: BuildState, command: ViewCommand) -> bool {
    let ViewCommand::ShowHandCircuit { example, chooses_gate } = command else { return false };
    if state.controller.mark_opened() {
        state.controller.put_aside(ViewName::Build);
        state.show(example.work());
    }
    if state.work.get_untracked() == example.work() {
        state.chosen.set(chooses_gate.then(Vec::new).into_iter().collect());
    }
    true
}
