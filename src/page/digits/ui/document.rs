//! The work in Digits as a document: a network's link, and any training that has not ended. Also a lesson's commands.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::state::{DigitsState, ModelSource};
use crate::base::text::counted;
use crate::io::link::LinkError;
use crate::page::browser::{from_js, to_js};
use crate::page::digits::{DigitCircuitChoice, DigitsModel, DigitsScene, DigitsSetup, PREFIX, TrainDigitsRequest};
use crate::page::documents::{Document, Snapshot};
use crate::page::lessons::ViewCommand;
use crate::page::route::Route;
use crate::page::sharing::Link;
use crate::page::views::ViewName;

impl Document<JsValue> for DigitsState {
    fn watch(&self) {
        self.study.track();
        self.choice.track();
        self.unfinished_training();
    }

    fn link(&self) -> Option<Link> {
        let model = &self.study.get()?.model;
        let link = DigitsScene::of(model).map_or_else(|| model.link(), |scene| format!("{PREFIX}{}", scene.name()));
        Some(Link::to(self.choice.get().in_link(&link), "this very network, with its settings and any prosthetics"))
    }

    /// While a link loads, the network on show is still the one from before.
    fn fingerprint(&self) -> Option<String> {
        let training = self.unfinished_training().map(|stint| (stint.setup, stint.from.map(|from| from.step)));
        let link = self.link().map(Link::whole_place);
        (!self.is_opening.get_value() && (link.is_some() || training.is_some()))
            .then(|| format!("{link:?} {training:?}"))
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let training = self.unfinished_training();
        let on = |setup: &DigitsSetup| format!("on {}, seed {}", counted(setup.images, "image"), setup.course.seed);
        let title = match (&training, self.study.get().filter(|study| DigitsScene::of(&study.model).is_none())) {
            (Some(stint), _) => format!("A network in training {}", on(&stint.setup)),
            (None, Some(study)) if study.model.surgery.is_some() => {
                format!("A network trained {}, repaired", on(&study.model.setup))
            }
            (None, Some(study)) => format!("A network trained {}", on(&study.model.setup)),
            (None, None) => String::new(),
        };
        Snapshot { title, link: self.link().map(Link::whole_place), content: to_js(&training), has_rows: false }
    }

    fn close(&self) {
        self.training.task.cancel();
        self.activity.task.cancel();
        self.is_opening.set_value(true);
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        match self.study.get() {
            _ if route.is_link() => self.open_link(&route.place),
            Some(_) => self.is_opening.set_value(false),
            // The lesson is about the gate that memorised, and need not wait for another scene.
            None if route.lesson.is_some() => self.open_link("digits.memorised"),
            None => self.open_link("digits.short.readable"),
        }
        Ok(())
    }

    fn restore(&self, link: Option<String>, content: JsValue) -> bool {
        let training = from_js::<TrainDigitsRequest>(content).filter(|stint| stint.setup.check().is_ok());
        if link.is_none() && training.is_none() {
            return false;
        }
        self.study.set(None);
        self.changes.write().clear();
        self.is_opening.set_value(link.is_some());
        link.iter().for_each(|link| self.open_link(link));
        training.into_iter().for_each(|stint| self.train(stint));
        true
    }
}

impl DigitsState {
    fn open_link(self, link: &str) {
        let Some((choice, link)) = DigitCircuitChoice::split(link) else { return };
        self.choice.set(choice);
        let rest = &link[PREFIX.len()..];
        match (DigitsScene::named(rest), DigitsModel::from_link(rest)) {
            (Some(scene), _) => self.open_scene(scene, ModelSource::Opened),
            (None, Ok(model)) => self.open_model(model, ModelSource::Opened, 0),
            (None, Err(error)) => self.activity.refuse(error),
        }
    }

    /// Starts a training of the user's. One in hand stays in Recent work, as does a document that has not opened.
    pub fn start_training(self, setup: DigitsSetup) {
        if self.is_opening.get_value() || self.unfinished_training().is_some_and(|stint| stint.from.is_some()) {
            self.controller.put_aside(ViewName::Digits);
        }
        self.activity.task.cancel();
        self.is_opening.set_value(false);
        self.train(TrainDigitsRequest { setup, from: None });
    }

    /// Carries out a lesson's command. It returns false for one that is another view's, or too early.
    pub fn obey(self, command: ViewCommand) -> bool {
        use ViewCommand::{RepairMemorisedGate, ShowMemorisedGate, ShowMemorisedOrRepairedGate, ShowTab};
        let is_ours =
            matches!(command, ShowMemorisedGate | ShowMemorisedOrRepairedGate | RepairMemorisedGate | ShowTab(_));
        let Some(study) = self.study.get().filter(|_| is_ours && !self.is_opening.get_value()) else { return false };
        self.choose(DigitCircuitChoice::Exact);
        match (command, study.repair_target()) {
            _ if study.is_preview() => return false,
            (ShowTab(tab), _) => self.tab.set(tab),
            (ShowMemorisedOrRepairedGate | RepairMemorisedGate, _) if study.model.surgery.is_some() => {}
            (RepairMemorisedGate, None) => return false,
            (RepairMemorisedGate, target) => self.repair(target),
            (_, None) => self.open_scene(DigitsScene::Memorised, ModelSource::Chosen),
            (_, Some(_)) => {}
        }
        self.rechoose.notify();
        true
    }
}
