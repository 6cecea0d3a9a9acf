//! The Lab's work as a document: a run with its undo history, its view and any pinned run.

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::context::LabContext;
use super::drawers::Drawers;
use super::engine::Engine;
use super::focus::Focus;
use super::picture::PictureOpener;
use super::state::{LabState, PinnedRun};
use crate::analysis::Form;
use crate::io::link::{LinkError, crc32};
use crate::page::browser::{from_js, to_js};
use crate::page::documents::{Controller, Document, Snapshot};
use crate::page::lab::frame::Frame;
use crate::page::lab::link::ShortLink;
use crate::page::lab::scheduler::LabPhase;
use crate::page::lab::{History, Replay, Run, Subject, ViewSettings, Workspace, link};
use crate::page::route::Route;
use crate::page::sharing::Link;
use crate::page::views::ViewName;

const LINK_IS_OPEN: &str = "The link is open. Your run was put aside.";

/// The Lab, as the frame and the other views reach it.
#[derive(Clone, Copy)]
pub struct LabDocument {
    lab: LabState,
    engine: Engine,
    controller: Controller,
    /// This document's run as it last stood.
    last_run: StoredValue<Option<Run>>,
    /// The run as a lesson last set it, which is not the user's work.
    given: StoredValue<Option<Run>>,
    /// The name in Recent work that the present series of going back and training on shares, after its first time.
    series: StoredValue<Option<String>>,
    /// The parts of the last snapshot, each with its version. One that has not changed is not made or stored again.
    parts: StoredValue<[(PartVersion, JsValue); 3], LocalStorage>,
}

/// A revision and a last step.
type PartVersion = [u32; 2];

impl LabDocument {
    /// Makes all of the Lab's state, and offers it to every component as contexts.
    pub fn provide(controller: Controller) -> Self {
        let lab = LabState::new(controller.notices);
        let engine = Engine::new(lab, Drawers::provide(controller.route.read_untracked().teacher.embed));
        provide_context(LabContext { lab, engine, focus: Focus::new(lab, engine) });
        PictureOpener::provide(lab);
        let (last_run, given, series) = Default::default();
        let document = Self {
            lab,
            engine,
            controller,
            last_run,
            given,
            series,
            parts: StoredValue::new_local(Default::default()),
        };
        provide_context(document);
        Effect::new(move || {
            engine.replayed.track();
            let replayed = engine.replayed.write_untracked().take();
            match replayed {
                Some(Ok((run, view))) => untrack(|| document.show_new(run, view, LINK_IS_OPEN)),
                Some(Err(error)) => controller.refuse(error),
                None => {}
            }
        });
        controller.attach(ViewName::Lab, document);
        Effect::new(move || document.keep_replaced_run());
        Effect::new(move || {
            if controller.view() != ViewName::Lab || controller.sharing.read().is_some() {
                lab.playing.set(false);
            }
        });
        document
    }

    pub fn run(self) -> Run {
        self.lab.run()
    }

    /// The run with its view, untracked.
    pub fn run_and_view(self) -> (Run, ViewSettings) {
        untrack(|| (self.run(), self.lab.view.get()))
    }

    /// Whether the Lab has its run.
    pub fn is_open(self) -> bool {
        self.engine.phase.get() == LabPhase::Open
    }

    /// Whether it has come to rest on that run.
    pub fn is_settled(self) -> bool {
        !self.lab.playing.get() && self.engine.is_settled()
    }

    /// Whether it has drawn a picture, or has said why it cannot.
    pub fn has_picture(self) -> bool {
        self.engine.frame.read().is_some() || self.engine.failure.read().is_some()
    }

    /// Whether a short link would show just what is on show, with no wait to speak of.
    pub fn replays_at_once(self) -> bool {
        let (run, view) = self.run_and_view();
        let is_unmoved = view.window.is_none() && view.camera.is_none() && view.folding == Default::default();
        is_unmoved && Replay::of(&run).is_ok_and(|replay| replay.is_quick())
    }

    /// Selects something in the frame on show. It tells whether there is a frame yet.
    pub fn select(self, find: impl FnOnce(&Frame) -> Option<Subject>) -> bool {
        let frame = self.engine.frame.get_untracked().filter(|_| untrack(|| self.is_settled()));
        frame.map(|frame| self.lab.view.write().selected = find(&frame)).is_some()
    }

    /// Goes to the Lab with a run, as a new document.
    pub fn go_with(self, run: Run, view: ViewSettings) {
        self.controller.go(Route::at(ViewName::Lab.name()));
        untrack(|| self.show_new(run, view, "Your earlier run was put aside."));
    }

    /// Shows a lesson's run, once the Lab [is open](Self::is_open). Undo does not lead back to another step's, and
    /// whatever the user made of that stays in Recent work. A challenge's run is only for an attempt that has not begun.
    pub fn show_for_lesson(self, run: Run, view: ViewSettings) {
        if !self.lab.history.read_untracked().is_blank() {
            if self.controller.route.read_untracked().challenge().is_some() {
                return;
            } else if !untrack(|| self.is_as_given()) {
                self.controller.put_aside(ViewName::Lab);
            }
        }
        self.show(History::new(run.clone()), view);
        self.given.set_value(Some(run));
    }

    /// Whether the Lab has just the example or a lesson's run, with nothing of the user's.
    fn is_as_given(self) -> bool {
        let history = self.lab.history.read();
        let is_given = history.run().is_example() || self.is_lessons(history.run());
        is_given && !history.has_changes() && self.lab.pinned.read().is_none()
    }

    fn is_lessons(self, run: &Run) -> bool {
        self.given.read_value().as_ref().is_some_and(|given| given.is_same_work(run))
    }

    fn show(self, history: History, view: ViewSettings) {
        self.last_run.set_value(None);
        self.lab.pinned.set(None);
        self.engine.open(history, view);
    }

    /// The `notice` says where the document before went.
    fn show_new(self, run: Run, view: ViewSettings, notice: &str) {
        let controller = self.controller;
        controller.put_aside(ViewName::Lab);
        self.show(History::new(run), view);
        if let Some(id) = controller.keeper().last_in_lab() {
            controller.notices.offer_way_back(notice, move || controller.reopen(id.clone(), false));
        }
    }

    /// Undo forgets in time, so a run that another replaces also goes to Recent work.
    fn keep_replaced_run(self) {
        let run = self.run();
        let before = self.last_run.write_value().replace(run.clone());
        // Going back and training on is done again and again, so only the first and the latest time are listed.
        let is_again = before.is_some() && self.lab.history.read().resumes_in_a_row() > 1;
        if !is_again {
            self.series.set_value(None);
        }
        if let Some(mut before) = before.filter(|before| before.is_lost_in(&run) && !self.is_lessons(before)) {
            // It is named after its last step, since runs that part later are alike at an earlier one.
            before.timeline.go_to(usize::MAX);
            let link = link::encode(&before, &ViewSettings::fresh());
            let edits = before.timeline.moments().iter().filter(|moment| moment.edited.is_some()).count();
            let name = self.series.get_value().unwrap_or_else(|| format!("{}-{edits}", crc32(link.as_bytes())));
            self.series.set_value(is_again.then(|| name.clone()));
            let content = Array::of1(&to_js(&Workspace::of(&before, &ViewSettings::fresh()))).into();
            let (title, has_rows) = (before.title_with_step(), before.has_rows());
            let snapshot = Snapshot { title, link: Some(link), content, has_rows };
            self.controller.keeper().keep_part(ViewName::Lab, &name, snapshot);
        }
    }

    /// Those of the run, the undo history and the pinned run. The link has the view and the step on show.
    fn versions(self) -> [PartVersion; 3] {
        let history = self.lab.history.read();
        let pinned = self.lab.pinned.get().map_or(0, |pinned| pinned.revision);
        [[history.revision, history.run().timeline.last_step()], [history.revision, 0], [pinned, 0]]
    }
}

impl Document<JsValue> for LabDocument {
    fn watch(&self) {
        self.lab.history.track();
        self.lab.view.track();
        self.lab.pinned.track();
        self.engine.phase.track();
    }

    fn link(&self) -> Option<Link> {
        let (run, mut view) = self.is_open().then(|| self.run_and_view())?;
        // A circuit from the grid depends on the grid, and another screen has another canvas.
        if view.form == Form::Grid {
            view.grid = view.question(&run, self.engine.canvas_side.get(), false).grid_side;
        }
        let holds = "the exact weights of this step, the data, the settings and the view";
        Some(Link {
            with_rows: run.has_rows().then(|| link::encode(&run, &view)),
            short: Some(ShortLink::encode(&run, &view)),
            ..Link::to(link::encode(&run.without_rows(), &view), holds)
        })
    }

    fn fingerprint(&self) -> Option<String> {
        let step = self.is_open().then(|| self.lab.history.read().run().timeline.current().step())?;
        let view = serde_json::to_string(&*self.lab.view.read()).expect("a view is plain data");
        Some(format!("{:?} {step} {view}", self.versions()))
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let (history, view, pinned) = (self.lab.history.read(), self.lab.view.read(), self.lab.pinned.get());
        let run = history.run();
        let makers: [&dyn Fn() -> JsValue; 3] =
            [&|| to_js(&Workspace::of(run, &view)), &|| to_js(&history.saved()), &|| {
                to_js(&pinned.as_ref().map(|pinned| Workspace::of(&pinned.run, &pinned.view)))
            }];
        let mut parts = self.parts.write_value();
        for ((part, version), make) in parts.iter_mut().zip(self.versions()).zip(makers) {
            if part.0 != version {
                *part = (version, make());
            }
        }
        Snapshot {
            title: if self.is_as_given() { String::new() } else { run.title_with_step() },
            link: Some(link::encode(run, &view)),
            content: parts.iter().map(|part| &part.1).collect::<Array>().into(),
            has_rows: history.has_rows() || pinned.is_some_and(|pinned| pinned.run.has_rows()),
        }
    }

    fn close(&self) {
        if !self.engine.is_opening_example() {
            self.engine.enter(LabPhase::Restoring);
        }
        self.lab.pinned.set(None);
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        if route.is_link() {
            self.engine.enter(LabPhase::Restoring);
            match ShortLink::decode(&route.place) {
                Some(short) => self.engine.replay(short?),
                None => link::decode(&route.place).map(|(run, view)| self.show_new(run, view, LINK_IS_OPEN))?,
            }
        } else if route.lesson.is_some() {
            self.show(History::blank(), ViewSettings::default());
        } else if !self.engine.is_opening_example() {
            self.show(History::blank(), ViewSettings::fresh());
            self.engine.replay(ShortLink::opening());
        }
        Ok(())
    }

    fn restore(&self, link: Option<String>, content: JsValue) -> bool {
        let parts = content.dyn_into::<Array>().unwrap_or_default();
        let run_at = |index| from_js::<Workspace>(parts.get(index))?.open().ok();
        let stored =
            run_at(0).map(|(run, view)| (History::restored(run, from_js(parts.get(1)).unwrap_or_default()), view));
        let (history, view) = match (stored, link.and_then(|link| link::decode(&link).ok())) {
            (Some((mut history, _)), Some((run, view))) => {
                history.catch_up(run);
                (history, view)
            }
            (Some(stored), None) => stored,
            (None, Some((run, view))) => (History::new(run), view),
            (None, None) => return false,
        };
        self.show(history, view);
        self.lab.pinned.set(run_at(2).map(|(run, view)| PinnedRun::of(run, view)));
        true
    }
}
