//! A teacher's work as a document: the lesson that is being written, and the answers on the wall.

use js_sys::Uint8Array;
use js_sys::futures::spawn_local;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::File;

use super::loader::SceneLoader;
use crate::base::text::{counted, grouped};
use crate::io::link::LinkError;
use crate::page::browser::{files_of, from_js, is_lesson_file, take_dropped, to_js};
use crate::page::documents::{Controller, Document, Listing, Snapshot};
use crate::page::files::too_large;
use crate::page::lessons::{
    AnswerWall, HandIn, Lesson, LessonError, LessonPosition, LessonScene, LessonStep, ReadTextRequest, built_in,
};
use crate::page::route::{ADD_PLACE, COPY_PLACE, EDITOR_PLACE, Route, Slot, WALL_PLACE};
use crate::page::sharing::Link;
use crate::page::undo::Undo;
use crate::page::views::ViewName;
use crate::page::widgets::focus_on;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

/// Recent work has the rest.
const MOST_LISTED: usize = 6;

#[derive(Clone, Copy)]
pub struct Desk {
    pub draft: RwSignal<Lesson>,
    pub hand_ins: RwSignal<Vec<HandIn>>,
    pub changes: RwSignal<Undo<Lesson>>,
    /// Tells the editor to draw its fields anew, which it does not do while they are typed in.
    pub rearranged: Trigger,
    /// The opening of files, and why the last was refused.
    pub reader: Task,
    pub loader: SceneLoader,
    pub controller: Controller,
    is_open: RwSignal<bool>,
    /// Whether the last change that Undo knows of is typing that goes on.
    pub is_typing: StoredValue<bool>,
}

impl Desk {
    /// Makes the state, and offers it to the view as a context.
    pub fn provide() -> Self {
        let (draft, hand_ins, changes, rearranged, reader, is_open, is_typing) = Default::default();
        let controller = expect_context::<Controller>();
        let desk = Self {
            draft,
            hand_ins,
            changes,
            rearranged,
            reader,
            loader: SceneLoader::new(),
            controller,
            is_open,
            is_typing,
        };
        provide_context(desk);
        controller.attach(ViewName::Lessons, desk);
        Effect::new(move || {
            let route = controller.route.get();
            if route.view() == ViewName::Lessons && desk.is_open.get() {
                untrack(|| desk.take_arrivals(&route));
            }
        });
        desk
    }

    /// A step that another view sent, and files that were dropped.
    fn take_arrivals(self, route: &Route) {
        if let Some(place) = route.place.strip_prefix(ADD_PLACE) {
            self.controller.rename_place(EDITOR_PLACE.to_owned());
            self.reader.error.set(self.add_step(place).err());
        }
        let files: Vec<File> = take_dropped();
        if !files.is_empty() {
            self.open_files(files);
        }
    }

    fn add_step(self, place: &str) -> Result<(), TaskError> {
        let mut lesson = self.draft.get();
        lesson.steps.push(LessonStep::showing(LessonScene::of_place(place).map_err(TaskError::permanent)?));
        Lesson::read_draft(&lesson.file()).map_err(TaskError::permanent)?;
        self.rearrange(|draft| *draft = lesson);
        request_animation_frame(|| focus_on(".steps > li:last-child input"));
        Ok(())
    }

    /// Makes a change in a field. Undo takes back all that was typed there in one go.
    pub fn type_in(self, change: impl FnOnce(&mut Lesson)) {
        if !std::mem::replace(&mut *self.is_typing.write_value(), true) {
            self.changes.write().record(self.draft.get_untracked());
        }
        self.draft.update(change);
    }

    /// Makes a change after which the fields are drawn anew.
    pub fn rearrange(self, change: impl FnOnce(&mut Lesson)) {
        self.is_typing.set_value(false);
        self.type_in(change);
        self.is_typing.set_value(false);
        self.rearranged.notify();
    }

    /// Goes back or forth through the changes.
    pub fn travel(self, is_back: bool) {
        self.is_typing.set_value(false);
        let swap = |other| std::mem::replace(&mut *self.draft.write(), other);
        if is_back {
            self.changes.write().undo(swap)
        } else {
            self.changes.write().redo(swap)
        }
        self.rearranged.notify();
    }

    /// Shows other work as a new document. The one before stays in Recent work.
    pub fn begin(self, lesson: Lesson, hand_ins: Vec<HandIn>) {
        self.controller.put_aside(ViewName::Lessons);
        self.show(lesson, hand_ins);
    }

    fn show(self, lesson: Lesson, hand_ins: Vec<HandIn>) {
        self.draft.set(lesson);
        self.hand_ins.set(hand_ins);
        self.changes.write().clear();
        self.is_typing.set_value(false);
        self.rearranged.notify();
        self.is_open.set(true);
    }

    /// Lessons, and on the wall any text that holds links.
    pub fn open_files(self, files: Vec<File>) {
        self.reader.run(async move {
            too_large(files.iter().map(|file| file.size()).sum())
                .map_or(Ok(()), |refusal| Err(TaskError::permanent(refusal.cause)))?;
            let (worker, is_wall) =
                (WorkerClient::default(), self.controller.route.read_untracked().place == WALL_PLACE);
            let mut logs = Vec::new();
            for file in files {
                let refusal = |cause: &dyn std::fmt::Display| {
                    TaskError::permanent(format!("“{}” was not opened: {cause}", file.name()))
                };
                let content = file.array_buffer().await.map_err(|_| refusal(&"the browser could not read it"))?;
                let text = worker.ask(&ReadTextRequest(Uint8Array::new(&content).to_vec())).await?;
                // A chat may be saved as Markdown too.
                if is_wall
                    && !(is_lesson_file(&file) && HandIn::all_in(&text).iter().all(|found| found.challenge.is_none()))
                {
                    logs.push(text);
                } else {
                    let lesson = Lesson::read(&text).map_err(|error| refusal(&error))?;
                    untrack(|| self.begin(lesson, if is_wall { self.hand_ins.get() } else { Vec::new() }));
                }
            }
            if logs.is_empty() { Ok(()) } else { untrack(|| self.gather(&logs.join("\n"))) }
        });
    }

    /// Puts the hand-ins of a text on the wall. Nothing else of the text is kept.
    pub fn gather(self, text: &str) -> Result<(), TaskError> {
        let found = HandIn::all_in(text);
        if found.is_empty() {
            return Err(TaskError::permanent(
                "no link from Hand in was found in this. A spreadsheet must be saved as CSV",
            ));
        }
        let too_many =
            || TaskError::permanent(format!("a wall holds up to {} hand-ins", grouped(AnswerWall::MOST_HAND_INS)));
        AnswerWall::gather(&mut self.hand_ins.write(), found).map(drop).ok_or_else(too_many)
    }

    /// The lesson's start as the class will get it, or what must be mended first.
    pub fn start(self) -> Result<LessonPosition, String> {
        let draft = self.draft.read_untracked();
        draft.check().map_err(|(index, error)| format!("step {}: {error}", index + 1))?;
        LessonPosition::start_of(&draft).map_err(|error: LessonError| error.to_string())
    }
}

impl Document<JsValue> for Desk {
    fn watch(&self) {
        self.draft.track();
        self.hand_ins.track();
    }

    fn link(&self) -> Option<Link> {
        Some(Link::new(self.start().ok()?.route(), "the whole lesson"))
    }

    fn fingerprint(&self) -> Option<String> {
        self.is_open.get().then(|| format!("{} {}", self.hand_ins.read().len(), self.draft.read().file()))
    }

    fn snapshot(&self) -> Snapshot<JsValue> {
        let (draft, hand_ins) = (self.draft.read(), self.hand_ins.read());
        let title = match (*draft == Lesson::default(), hand_ins.len()) {
            (true, 0) => String::new(),
            (true, count) => format!("A wall of {}", counted(count, "hand-in")),
            (false, 0) => draft.shown_title().to_owned(),
            (false, count) => format!("{}, with {}", draft.shown_title(), counted(count, "hand-in")),
        };
        let has_rows = draft.steps.iter().any(|step| step.scene.source.has_rows());
        Snapshot { title, link: Some(draft.sealed()), content: to_js(&*hand_ins), has_rows }
    }

    fn close(&self) {
        self.reader.cancel();
        self.is_open.set(false);
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        let copied = route.place.strip_prefix(COPY_PLACE).map(|name| match built_in(name) {
            Some(lesson) => Ok(Lesson::clone(lesson)),
            None => Lesson::unsealed(name),
        });
        self.show(copied.transpose()?.unwrap_or_default(), Vec::new());
        Ok(())
    }

    fn restore(&self, sealed: Option<String>, content: JsValue) -> bool {
        let lesson = sealed.and_then(|sealed| Lesson::unsealed(&sealed).ok());
        lesson.map(|lesson| self.show(lesson, from_js(content).unwrap_or_default())).is_some()
    }
}

/// The latest lessons and walls that this browser keeps, apart from the one on the desk if it `is_other`.
#[component]
pub fn KeptLessons(#[prop(optional)] is_other: bool) -> impl IntoView {
    let controller = expect_context::<Desk>().controller;
    let all = RwSignal::new(Vec::<Listing>::new());
    let listing = controller.list();
    spawn_local(async move {
        let kept = listing.await;
        let Some(held) =
            (!all.is_disposed()).then(|| controller.keeper().held_id(ViewName::Lessons).filter(|_| is_other))
        else {
            return;
        };
        let is_listed = |listing: &Listing| {
            listing.slot == Slot::of(ViewName::Lessons).0
                && !listing.title.is_empty()
                && Some(&listing.id) != held.as_ref()
        };
        all.set(kept.into_iter().filter(is_listed).take(MOST_LISTED).collect());
    });
    let button = move |Listing { id, title, .. }| view! { <button on:click=move |_| controller.reopen(id.clone(), false)>{title}</button> };
    view! {
        <p class="own-lessons" hidden=move || all.read().is_empty()>
            {if is_other { "Or go on with: " } else { "Yours: " }}
            {move || all.get().into_iter().map(button).collect_view()}
        </p>
    }
}

/// A button that picks files for the desk.
#[component]
pub fn FilePicker(words: &'static str, #[prop(optional)] accept: &'static str) -> impl IntoView {
    let desk = expect_context::<Desk>();
    let picker = NodeRef::<leptos::html::Input>::new();
    let on_picked = move |_| {
        let Some(picker) = picker.get() else { return };
        desk.open_files(files_of(picker.files()));
        // So that the same file can be picked again after it is mended.
        picker.set_value("");
    };
    view! {
        <button on:click=move |_| picker.get().iter().for_each(|picker| picker.click())>{words}</button>
        <input type="file" hidden multiple=accept.is_empty() accept=accept node_ref=picker on:change=on_picked />
    }
}
