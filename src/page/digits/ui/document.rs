//! The network in Digits as a document, which is its link.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::state::DigitsState;
use crate::base::text::counted;
use crate::io::link::LinkError;
use crate::page::digits::{DigitCircuitChoice, DigitsScene, PREFIX};
use crate::page::documents::{Document, Snapshot};
use crate::page::route::Route;
use crate::page::sharing::Link;

impl Document<JsValue> for DigitsState {
    fn watch(&self) {
        self.study.track();
        self.choice.track();
    }

    fn link(&self) -> Option<Link> {
        let study = self.study.get()?;
        let link = self.scene.get().map_or_else(|| study.model.link(), |scene| format!("{PREFIX}{}", scene.name()));
        Some(Link::to(self.choice.get().in_link(&link), "this very network, with its settings and any prosthetics"))
    }

    /// While a link loads, the network on show is still the one from before.
    fn fingerprint(&self) -> Option<String> {
        Some(self.link().filter(|_| !self.is_opening.get_value())?.route.place)
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let title = self.study.get().filter(|_| self.scene.read().is_none()).map(|study| {
            let setup = &study.model.setup;
            let repairs = if study.model.surgery.is_some() { ", repaired" } else { "" };
            format!("A network trained on {}, seed {}{repairs}", counted(setup.images, "image"), setup.course.seed)
        });
        Snapshot { title: title.unwrap_or_default(), link: self.fingerprint(), ..Snapshot::default() }
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        self.is_opening.set_value(route.is_link());
        if let Some((choice, link)) = DigitCircuitChoice::split(&route.place) {
            self.choice.set(choice);
            self.open_link(&link, link.clone());
        } else if self.study.read().is_none() && route.lesson.is_some() {
            // The lesson is about the gate that memorised, and need not wait for another scene.
            self.choice.set(DigitCircuitChoice::Exact);
            self.open_scene(DigitsScene::Memorised);
        } else if self.study.read().is_none() {
            self.open_scene(DigitsScene::Readable);
        }
        Ok(())
    }

    fn restore(&self, link: Option<String>, _: JsValue) -> bool {
        link.as_deref()
            .and_then(DigitCircuitChoice::split)
            .map(|(choice, link)| self.restore_link(choice, link))
            .is_some()
    }
}
