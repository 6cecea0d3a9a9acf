//! Gives an article's steps still pictures, since paper cannot show the live figure.

use js_sys::Uint8Array;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlImageElement, Url};

use super::loader::SceneLoader;
use crate::base::protocol::FilesWorker;
use crate::io::export::sql::SqlDialect;
use crate::page::browser::listen;
use crate::page::files::{ExportKind, ExportRequest, ExportSource};
use crate::page::lab::Workspace;
use crate::page::lessons::{LabPart, LessonPosition, LessonStep};
use crate::page::views::ViewName;
use crate::page::widgets::{address_of, error_line};
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

#[derive(Clone, Copy)]
pub struct Printer {
    steps: StoredValue<Vec<LessonPosition>>,
    loader: SceneLoader,
    /// The addresses of the pictures of each step so far.
    pictures: RwSignal<Vec<Vec<String>>>,
    task: Task,
}

impl Printer {
    /// It also takes the browser's key for printing.
    pub fn new(steps: Vec<LessonPosition>, loader: SceneLoader) -> Self {
        let printer =
            Self { steps: StoredValue::new(steps), loader, pictures: RwSignal::default(), task: Task::default() };
        listen(ev::keydown, move |event| {
            if event.key() == "p" && (event.ctrl_key() || event.meta_key()) {
                event.prevent_default();
                printer.task.run(printer.print());
            }
        });
        on_cleanup(move || {
            let all = printer.pictures.try_get_untracked().into_iter().flatten().flatten();
            all.for_each(|address| _ = Url::revoke_object_url(&address));
        });
        printer
    }

    pub fn button(self) -> impl IntoView {
        let words = move || match self.task.is_busy.get() {
            true => format!("Drawing {} of {}…", self.pictures.read().len(), self.steps.read_value().len()),
            false => "Print".to_owned(),
        };
        let press = move |_| if self.task.is_busy.get() { self.task.cancel() } else { self.task.run(self.print()) };
        view! { <button class="plain" on:click=press>{words}</button> {error_line(Signal::derive(move || self.task.cause()))} }
    }

    /// What stands under a step on paper.
    pub fn figure(self, index: usize) -> impl IntoView {
        let addresses = Memo::new(move |_| self.pictures.read().get(index).cloned().unwrap_or_default());
        let view = self.steps.read_value()[index].step().scene.source.view_name();
        let note =
            (view != ViewName::Lab).then(|| format!("On the page, this step has a live figure in {}.", view.title()));
        let images =
            move || addresses.get().into_iter().map(|address| view! { <img src=address alt="" /> }).collect_view();
        view! { <figure class="printed">{images} <figcaption>{note}</figcaption></figure> }
    }

    async fn print(self) -> Result<(), TaskError> {
        let worker = WorkerClient::default();
        for position in self.steps.get_value().into_iter().skip(self.pictures.get_untracked().len()) {
            let addresses = self.draw(position.step(), &worker).await?;
            self.pictures.write().push(addresses);
        }
        leptos::task::tick().await;
        let images = document().query_selector_all(".printed img").map_err(|_| refused())?;
        for image in (0..images.length()).filter_map(|index| images.get(index)) {
            let _ = image.unchecked_into::<HtmlImageElement>().decode().await;
        }
        window().print().map_err(|_| refused())
    }

    /// A step that covers something asks for it, so it gets no picture.
    async fn draw(self, step: &LessonStep, worker: &WorkerClient<FilesWorker>) -> Result<Vec<String>, TaskError> {
        let scene = &step.scene;
        let run = if step.goals.is_some() { scene.source.untrained() } else { self.loader.run_of(scene).await? };
        let Some(run) = run.filter(|_| scene.cue.covered.is_empty()) else { return Ok(Vec::new()) };
        let source = ExportSource::Lab(Workspace::of(&run, &scene.view).into());
        let has_circuit = step.goals.is_none() && scene.cue.parts.contains(&LabPart::Circuit);
        let mut addresses = Vec::new();
        for kind in [ExportKind::InputSpace].into_iter().chain(has_circuit.then_some(ExportKind::Circuit)) {
            let request = ExportRequest { source: source.clone(), kind, dialect: SqlDialect::default(), table: None };
            // A circuit may be out of reach, and the rest is still worth printing.
            if let Ok(file) = worker.ask(&request).await? {
                addresses.push(address_of(kind.file().1, Uint8Array::from(&file.bytes[..])).map_err(|_| refused())?);
            }
        }
        Ok(addresses)
    }
}

fn refused() -> TaskError {
    TaskError::permanent("the browser refused to print")
}
