//! Saves the Lab's run, or the circuit that was found here, in every format.

use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::image::{address, png};
use super::parts::{Menu, scroll_to};
use super::state::FilesState;
use super::status::{Status, task_error};
use crate::base::text::{grouped, sentence};
use crate::io::export::sql::SqlDialect;
use crate::page::files::{ExportError, ExportKind, ExportRequest, ExportSource, ExportedFile};
use crate::page::lab::ui::SaveAnimation;
use crate::page::lab::{Run, Workspace};
use crate::page::widgets::{Choice, download_from};
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

/// What is exported.
#[derive(Clone, Copy, PartialEq)]
enum ExportSubject {
    Rule,
    Exact,
    Answer,
    Lab,
}

const SUBJECTS: [(&str, ExportSubject); 4] = [
    ("The rule", ExportSubject::Rule),
    ("The exact circuit", ExportSubject::Exact),
    ("The answer's circuit", ExportSubject::Answer),
    ("The Lab's run", ExportSubject::Lab),
];
const PICTURES: [(ExportKind, &str); 2] = [(ExportKind::Circuit, "Circuit"), (ExportKind::InputSpace, "Input space")];
const DATABASES: [(&str, SqlDialect); 5] = [
    ("Standard SQL", SqlDialect::Standard),
    ("SQLite", SqlDialect::Sqlite),
    ("PostgreSQL", SqlDialect::Postgres),
    ("MySQL or MariaDB", SqlDialect::Mysql),
    ("DuckDB", SqlDialect::Duckdb),
];
/// Each with its button and what it is for.
const FILES: [(ExportKind, &str, &str); 11] = [
    (ExportKind::Workspace, "Workspace", "All of this work, in one file. Drop it here to go on."),
    (ExportKind::Python, "Python", "The circuit as a function with no dependencies."),
    (ExportKind::Sql, "SQL", "The circuit as a CASE expression."),
    (ExportKind::Latex, "LaTeX", "The circuit as formulas, in a document."),
    (ExportKind::Dot, "DOT", "The circuit as a graph for Graphviz."),
    (ExportKind::Report, "Report", "The circuit and all that is known of it, as JSON."),
    (ExportKind::Proof, "Proof", "The network and its exact circuit, in whole numbers."),
    (ExportKind::Checker, "Checker", "A Python program that checks a proof, and trusts nothing of ours."),
    (ExportKind::Onnx, "ONNX", "The network, for onnxruntime and other tools."),
    (ExportKind::Network, "Network", "Its weights as JSON, for the command line."),
    (ExportKind::Data, "Data", "The training and test points as CSV."),
];

/// The section that saves files, of the Lab's `run` or of the circuit above.
#[component]
pub fn Exports(
    /// The Lab's run, set anew whenever the view is shown or its address changes.
    run: ReadSignal<Run>,
) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let saver = Task::default();
    let worker = WorkerClient::stored();
    let wanted = RwSignal::new(ExportSubject::Rule);
    let database = RwSignal::new(0);
    let has_exact = Memo::new(move |_| state.study.read().is_some() && state.settings.read().exact.is_some());
    let is_offered = move |subject: ExportSubject| match subject {
        ExportSubject::Rule => state.has_rule(),
        ExportSubject::Exact => has_exact.get(),
        ExportSubject::Answer => state.asking.read().is_some() && state.answer_export.read().is_some(),
        ExportSubject::Lab => true,
    };
    let subject = Memo::new(move |_| {
        let mut choices = [wanted.get(), ExportSubject::Rule, ExportSubject::Answer].into_iter();
        choices.find(|&subject| is_offered(subject)).unwrap_or(ExportSubject::Lab)
    });
    let source = Memo::new_with_compare(
        move |_| match subject.get() {
            ExportSubject::Rule => state.rule_export.get(),
            ExportSubject::Exact => state.exact_export.get(),
            ExportSubject::Answer => state.answer_export.get(),
            ExportSubject::Lab => {
                Some(ExportSource::Lab(Arc::new(Workspace::of(&run.read(), &state.lab.run_and_view().1))))
            }
        },
        |_, _| true,
    );
    Effect::watch(
        move || (state.study.track(), state.has_file()),
        move |_, _, _| wanted.set(ExportSubject::Rule),
        false,
    );
    // Under a file that was just opened, another run's exports would pass for its own.
    let is_hidden =
        move || state.has_file() && subject.get() == ExportSubject::Lab && wanted.get() != ExportSubject::Lab;
    Effect::new(move || {
        run.track();
        if state.controller.route.read_untracked().place == "files.export" {
            wanted.set(ExportSubject::Lab);
            scroll_to("export");
        }
    });
    let offers = move |kind: ExportKind| source.read().as_ref().is_some_and(|source| source.offers(kind));
    let save = move |kind: ExportKind, as_png: bool| {
        // An exact circuit is only a part of the work under this view.
        let is_whole = kind == ExportKind::Workspace && subject.get() == ExportSubject::Exact;
        let Some(source) = state.rule_export.get().filter(|_| is_whole).or(source.get()) else { return };
        let table = state.table.get().filter(|_| kind == ExportKind::Data);
        let table = table.map(|table| (table.upload.clone(), state.dialect.get()));
        let request = ExportRequest { source, kind, dialect: DATABASES[database.get()].1, table };
        saver.run(async move {
            let file = worker.get_value().ask(&request).await?.map_err(TaskError::permanent)?;
            // Apart from the task, so that asking for the next file does not cancel this one.
            leptos::task::spawn_local(async move {
                if hand_over(&file, kind, as_png).await.is_err() {
                    let cause = "the browser could not make this file: a large picture may still work as SVG";
                    saver.error.set(Some(TaskError::permanent(cause)));
                }
            });
            Ok(())
        });
    };
    let picture = move |(kind, title): (ExportKind, &'static str)| {
        let button = move |format: &'static str| {
            view! {
                <button aria-label=format!("{title} as {format}") on:click=move |_| save(kind, format == "PNG")>
                    {format}
                </button>
            }
        };
        view! {
            <figure hidden=move || !offers(kind)>
                <figcaption class="row">
                    <h3>{title}</h3>
                    {["SVG", "PNG"].map(button)}
                </figcaption>
                <Picture source kind title />
            </figure>
        }
    };
    let file = move |(kind, name, purpose): (ExportKind, &'static str, &'static str)| {
        let more = match kind {
            ExportKind::Sql => {
                let options = DATABASES.map(|(name, _)| name.to_owned()).into();
                let chosen = Signal::derive(move || Some(database.get()));
                view! { <Menu label="Database" options chosen choose=move |place| database.set(place) /> }.into_any()
            }
            ExportKind::Checker => (move || source.read().as_ref().and_then(ExportSource::checking_time)).into_any(),
            _ => ().into_any(),
        };
        view! {
            <li hidden=move || !offers(kind)>
                <button on:click=move |_| save(kind, false)>{name}</button>
                <span>{purpose} " " {more}</span>
            </li>
        }
    };
    let lab_run = move || {
        let step = grouped(run.read().timeline.current().step());
        (subject.get() == ExportSubject::Lab)
            .then(|| format!("The Lab's run on {}, at step {step}", run.read().data_name()))
    };
    let choice = move |(name, value)| {
        view! {
            <Show when=move || is_offered(value)>
                <Choice chosen=Signal::derive(move || subject.get() == value) choose=move || wanted.set(value)>
                    {name}
                </Choice>
            </Show>
        }
    };
    view! {
        <section id="export" aria-label="Export" hidden=is_hidden>
            <div class="row title">
                <h2>"Export"</h2>
                <div
                    class="choices"
                    role="group"
                    aria-label="What to export"
                    hidden=move || !state.has_rule()
                >
                    {SUBJECTS.map(choice)}
                </div>
                <span class="quiet">{lab_run}</span>
                <Status task=saver doing="Writing…" />
            </div>
            <p class="quiet" hidden=move || source.read().is_some()>
                "There is no circuit above yet."
            </p>
            <div class="goods">
                {PICTURES.map(picture)}
                <ul class="formats">
                    <li hidden=move || subject.get() != ExportSubject::Lab>
                        <SaveAnimation run view=move || state.lab.run_and_view().1 />
                    </li>
                    {FILES.map(file)}
                </ul>
            </div>
        </section>
    }
}

async fn hand_over(file: &ExportedFile, kind: ExportKind, as_png: bool) -> Result<(), JsValue> {
    let address = address(kind, file)?;
    if as_png {
        download_from(&file.name.replace(".svg", ".png"), png(address).await?)
    } else {
        download_from(&file.name, address)
    }
}

/// The very file that would be saved.
#[component]
fn Picture(source: Memo<Option<ExportSource>>, kind: ExportKind, title: &'static str) -> impl IntoView {
    let task = Task::default();
    let worker = WorkerClient::stored();
    let shown = RwSignal::new(None::<Result<String, ExportError>>);
    Effect::new(move || {
        if let Some(Ok(old)) = shown.write().take() {
            let _ = Url::revoke_object_url(&old);
        }
        let Some(source) = source.get().filter(|source| source.offers(kind)) else { return task.cancel() };
        task.run(async move {
            let request = ExportRequest { source, kind, dialect: SqlDialect::default(), table: None };
            let file = worker.get_value().ask(&request).await?;
            shown.set(Some(file.map(|file| address(kind, &file).unwrap_or_default())));
            Ok(())
        });
    });
    let content = move || match shown.get() {
        Some(Ok(address)) => view! { <img src=address alt=format!("{title}, as it will be saved") /> }.into_any(),
        Some(Err(cause)) => view! { <p class="quiet">{sentence(cause)}</p> }.into_any(),
        None => view! {
            <p class="quiet" hidden=move || !task.is_busy.get()>
                "Drawing…"
            </p>
        }
        .into_any(),
    };
    view! { <div class="preview">{content} {task_error(task)}</div> }
}
