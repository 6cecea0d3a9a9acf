//! A model and a table that are open together.

use std::sync::Arc;

use leptos::prelude::*;

use super::parts::{Menu, notes};
use super::questions::{buttons, dialect_answers, doubt, matching, threshold};
use super::state::{FilesState, OpenedModel, OpenedTable};
use super::status::Status;
use crate::base::text::sentence;
use crate::io::table::{PairingChoices, TableQuestion};
use crate::page::files::{PairRefusal, PairRequest, PairedStudy};
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::Task;

/// The section that reads a `table` as the inputs of a `model`, or says why it cannot.
#[component]
pub fn PairPanel(model: Arc<OpenedModel>, table: Arc<OpenedTable>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let task = Task::default();
    let worker = WorkerClient::stored();
    let title = format!("{} with {}", model.name, table.upload.name);
    let credit = table.sample.map(|sample| sample.credit().to_owned());
    let headings = table.reading.preview.iter().flat_map(|preview| &preview.columns);
    let names = RwSignal::new(headings.map(|heading| heading.name.clone()).collect::<Vec<_>>());
    let request = PairRequest::new(model.name.clone(), model.model.clone(), table.upload.clone());
    let answered = state.choice("pairing", (PairingChoices::default(), None));
    let (choices, threshold) = answered.get_untracked();
    let request = RwSignal::new(PairRequest { dialect: state.dialect.get_untracked(), choices, threshold, ..request });
    let shown_label = RwSignal::new(None);
    let outcome = RwSignal::new(Ok(Vec::new()));
    Effect::new(move |before: Option<()>| {
        let request = request.get();
        // A document comes back with its study, and only the notes are wanted.
        let is_restored = before.is_none() && state.study.read_untracked().is_some();
        if before.is_some() {
            state.set_study(None);
            answered.set((request.choices.clone(), request.threshold));
        }
        state.dialect.set(request.dialect);
        shown_label.set(request.choices.label);
        task.run(async move {
            let paired = worker.get_value().ask(&request).await?;
            outcome.set(paired.map(|PairedStudy { study, columns, label, notes }| {
                names.set(columns);
                shown_label.set(label);
                if !is_restored {
                    state.set_study(Some(study));
                }
                notes
            }));
            Ok(())
        });
    });
    let report = move || match outcome.get() {
        Ok(assumed) => {
            notes(model.model.assumptions.iter().cloned().chain(assumed).chain(credit.clone()).collect()).into_any()
        }
        Err(PairRefusal { cause, question: Some(question) }) => {
            doubt(true, cause, answers(question, request, names.get_untracked())).into_any()
        }
        Err(PairRefusal { cause, .. }) => view! {
            <div class="refusal" role="alert">
                <p>
                    <strong>"They do not fit each other. "</strong>
                    {sentence(cause)}
                </p>
            </div>
        }
        .into_any(),
    };
    view! {
        <section aria-label="Model and table">
            <div class="row title">
                <h2>{title}</h2>
                <Status task doing="Matching columns…" />
            </div>
            {report}
            <div class="row">
                {move || view! { <Menu label="Label" options=names.get() chosen=shown_label choose=move |column| choose_label(request, column) /> }}
                <button on:click=move |_| (state.set_study(None), state.table.set(None)).1>"Use the model alone"</button>
                <button on:click=move |_| (state.set_study(None), state.model.set(None)).1>"Use the table alone"</button>
            </div>
        </section>
    }
}

/// The earlier answers were about another label.
fn choose_label(request: RwSignal<PairRequest>, column: usize) {
    request.write().choices = PairingChoices { label: Some(column), ..PairingChoices::default() };
}

fn answers(question: TableQuestion, request: RwSignal<PairRequest>, columns: Vec<String>) -> AnyView {
    match question {
        TableQuestion::Label { options } => buttons(options, move |column| choose_label(request, column)),
        TableQuestion::Classes { classes, words } => {
            let subjects = classes.iter().map(|class| format!("Class {class}")).collect();
            matching(subjects, words.clone(), move |places| {
                request.write().choices.classes = places.iter().map(|&place| words[place].clone()).collect();
            })
        }
        TableQuestion::Inputs(_) => {
            let inputs = request.read_untracked().model.classifier.schema.columns.len();
            let subjects = (1..=inputs).map(|input| format!("Input {input}")).collect();
            matching(subjects, columns, move |places| request.write().choices.features = places)
        }
        TableQuestion::Threshold(_) => threshold(move |amount| request.write().threshold = Some(amount)),
        TableQuestion::Header { .. } | TableQuestion::Decimal { .. } => {
            let now = request.read_untracked().dialect;
            dialect_answers(&question, now, move |dialect| request.write().dialect = dialect)
        }
    }
}
