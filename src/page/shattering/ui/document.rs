//! The labelled points as a document, which is their link.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::state::ShatteringState;
use crate::io::link::LinkError;
use crate::page::browser::find;
use crate::page::documents::{Document, Snapshot};
use crate::page::route::Route;
use crate::page::sharing::Link;
use crate::page::shattering::ShatteringSettings;

impl Document<JsValue> for ShatteringState {
    fn watch(&self) {
        self.settings.track();
    }

    fn link(&self) -> Option<Link> {
        let holds = "every label of the table, the picked point, the points above and the shape below";
        Some(Link::to(self.settings.read().link(), holds))
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let title = if *self.settings.read() == ShatteringSettings::default() { "" } else { "Labelled points" };
        Snapshot { title: title.to_owned(), link: self.fingerprint(), ..Snapshot::default() }
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        let Some(linked) = ShatteringSettings::from_link(&route.place).transpose()? else { return Ok(()) };
        self.edit(|settings| *settings = linked);
        if !leads_with_table(route) {
            // The labelling is what a link is sent for.
            request_animation_frame(|| find("#maass").iter().for_each(|section| section.scroll_into_view()));
        }
        Ok(())
    }

    fn restore(&self, link: Option<String>, _: JsValue) -> bool {
        let kept = link.and_then(|link| ShatteringSettings::from_link(&link)?.ok());
        kept.map(|kept| self.edit(|settings| *settings = kept)).is_some()
    }
}

/// Whether a link's labelling comes first. Scrolling to it would hide a teacher's words, or move the page that embeds it.
pub fn leads_with_table(route: &Route) -> bool {
    let teacher = &route.teacher;
    route.is_link() && (teacher.embed || !teacher.title.is_empty() || !teacher.note.is_empty())
}
