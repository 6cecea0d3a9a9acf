//! The exact circuit of one class: its claim, its tree, and a way into the Lab.

use std::sync::Arc;

use leptos::prelude::*;

use super::guarantee::guarantee_line;
use super::parts::Menu;
use super::slice::{SlicePicker, tidy};
use super::state::FilesState;
use super::status::Status;
use super::tree::Tree;
use crate::analysis::{CircuitRequest, Claim, Extent, Form, Rigour};
use crate::base::text::{counted, percent, sentence};
use crate::classifier::{Contest, ExactCircuit, Study};
use crate::io::model::InputSlice;
use crate::page::files::{ExactChoice, ExactCircuitRequest, ExportSource, slice_run};
use crate::page::widgets::{Badge, Choice, Shared};
use crate::page::workers::background::Background;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

/// The section on a `study`'s exact circuits, which starts closed. The `followed` row is lit in them.
#[component]
pub fn ExactSection(study: Arc<Study>, followed: Signal<Vec<f64>>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let choice = Memo::new(move |_| state.settings.read().exact);
    let class = Memo::new(move |_| choice.get().map(|choice| choice.class));
    let change = move |change: &dyn Fn(&mut ExactChoice)| state.settings.write().exact.iter_mut().for_each(change);
    let first = ExactChoice {
        class: usize::from(study.classifier.schema.classes.len() == 2),
        form: Form::Minimal,
        is_boxed: true,
    };
    let toggle = move |_| state.settings.write().exact = choice.get().xor(Some(first));
    let form_choice = move |(name, form)| {
        let chosen = Signal::derive(move || choice.get().is_some_and(|choice| choice.form == form));
        view! { <Choice chosen choose=move || change(&|choice| choice.form = form)>{name}</Choice> }
    };
    let scope_choice = move |(name, is_boxed)| {
        let chosen = Signal::derive(move || choice.get().is_some_and(|choice| choice.is_boxed == is_boxed));
        view! { <Choice chosen choose=move || change(&|choice| choice.is_boxed = is_boxed)>{name}</Choice> }
    };
    let classes = study.classifier.schema.classes.clone();
    let circuit = move || {
        state.exact_export.set(None);
        Some(match study.contest(Contest::of(class.get()?)) {
            Ok(study) => view! { <ClassCircuit study=Arc::new(study) choice followed /> }.into_any(),
            Err(cause) => view! { <p class="error">{sentence(cause)}</p> }.into_any(),
        })
    };
    view! {
        <section id="study" aria-label="Circuit">
            <div class="row title">
                <h2>"The exact circuit"</h2>
                <button aria-expanded=move || class.get().is_some().to_string() on:click=toggle>
                    {move || if class.get().is_some() { "Hide it" } else { "Show it" }}
                </button>
                <div class="row" hidden=move || class.get().is_none()>
                    <Menu label="True class" options=classes chosen=class choose=move |class| change(&|choice| choice.class = class) />
                    <div class="choices" role="group" aria-label="Construction">
                        {[("Minimal", Form::Minimal), ("The paper's", Form::Paper)].map(form_choice)}
                    </div>
                    <div class="choices" role="group" aria-label="Scope">
                        {[("In the box", true), ("Whole space", false)].map(scope_choice)}
                    </div>
                </div>
            </div>
            {circuit}
        </section>
    }
}

#[component]
fn ClassCircuit(study: Arc<Study>, choice: Memo<Option<ExactChoice>>, followed: Signal<Vec<f64>>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let task = Task::default();
    let worker = WorkerClient::stored();
    let subject = StoredValue::new(study.clone());
    let request = move |rigour: Rigour| {
        let ExactChoice { form, is_boxed, .. } = choice.get()?;
        let study = subject.try_get_value()?;
        let extent = study.bounds.clone().filter(|_| is_boxed).map_or(Extent::Space, Extent::Box);
        Some(ExactCircuitRequest { study, circuit: CircuitRequest { rigour, ..CircuitRequest::new(extent, form) } })
    };
    let quick = RwSignal::new(None::<Shared<ExactCircuit>>);
    let explain = move || {
        quick.set(None);
        let Some(request) = request(Rigour::Quick) else { return };
        task.run(async move {
            quick.set(Some(Shared::new(worker.get_value().ask(&request).await?.map_err(TaskError::permanent)?)));
            Ok(())
        });
    };
    Effect::new(move |_| explain());
    let proof = Background::new(worker, move || {
        quick
            .get()
            .filter(|found| found.explanation.finding.awaits_proof())
            .and_then(|_| untrack(|| request(Rigour::Proof)))
    });
    let best = Memo::new(move |_| quick.get().map(|quick| proof.answer().unwrap_or(quick)));
    // A proof that only confirms the circuit leaves its tree as the user has folded it.
    let drawn = Memo::new(move |_| {
        let (quick, best) = quick.get().zip(best.get())?;
        Some(if quick.explanation.finding.circuit() == best.explanation.finding.circuit() { quick } else { best })
    });
    Effect::new(move || {
        state
            .exact_export
            .set(best.get().map(|best| ExportSource::Exact(subject.get_value(), Arc::new(ExactCircuit::clone(&best)))))
    });

    let held = RwSignal::new(followed.get_untracked());
    Effect::new(move || held.set(followed.get()));
    let run_of = move |slice: InputSlice| {
        subject
            .with_value(|study| slice_run(&study.source, &study.classifier, &slice).map_err(|cause| cause.to_string()))
    };
    let slicer = (study.ranges.len() >= 2).then(|| {
        view! {
            <details class="onward">
                <summary>"Look at a 2-D slice through the followed row"</summary>
                <SlicePicker
                    names=study.classifier.schema.input_names()
                    ranges=RwSignal::new(study.ranges.iter().copied().map(tidy).collect())
                    held
                    run_of
                />
            </details>
        }
    });
    let can_retry = move || {
        quick.read().is_none()
            && !task.is_busy.get()
            && task.error.read().as_ref().is_none_or(|error| error.is_transient)
    };
    view! {
        <div aria-busy=move || task.is_busy.get().to_string()>
            <Status task doing="Finding and verifying the circuit…" />
            <p hidden=move || task.error.read().as_ref().is_none_or(|error| error.is_transient)>
                "The short rule above has no such limit."
            </p>
            <button hidden=move || !can_retry() on:click=move |_| explain()>
                "Try again"
            </button>
            {move || best.get().map(|best| claim(&subject.read_value(), &best, proof.task))}
            {move || best.get().map(|best| guarantee_line(&best))}
            {move || drawn.get().map(|explained| view! { <Tree statement=explained.statement(&subject.read_value()) accepted=explained.accepted.clone() sides=explained.sides followed /> })}
        </div>
        {slicer}
    }
}

fn claim(study: &Study, exact: &ExactCircuit, proof: Task) -> impl IntoView + use<> {
    let statement = exact.statement(study);
    let words = statement.comparison().map(|comparison| (comparison.claim.clone(), comparison.note.clone()));
    let (claim, note) = words.unwrap_or_default();
    let [no, yes] = [0, 1].map(|class| statement.schema.classes[class].clone());
    let score = |right: usize, rows: usize, noun: &str| {
        format!("{} of {}", percent(right as f64 / rows as f64), counted(rows, noun))
    };
    let samples = exact.right.into_iter().zip(["training row", "test row"]).filter(|((_, rows), _)| *rows > 0);
    let scores: Vec<String> = samples.map(|((right, rows), noun)| score(right, rows, noun)).collect();
    let accuracy = (!scores.is_empty()).then(|| format!(" It is right on {}.", scores.join(" and ")));
    let bounds = statement.box_in_words();
    view! {
        <p class="claim">{claim} " " <Badge claim=Claim::of(&exact.explanation.finding) proof /></p>
        <p class="prose">
            "The network tells " <b class="true">{yes}</b> " (True) from "
            <b class="false">{no}</b> " (False)." {accuracy}
        </p>
        <p class="quiet">{note} " " {bounds}</p>
    }
}
