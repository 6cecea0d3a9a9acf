//! Ask: a question as a sentence with blanks, and its answer as a share, an example, a picture and a circuit.

mod around;
mod example;
mod sentence;

use std::sync::Arc;

use leptos::prelude::*;

use super::parts::scroll_to;
use super::slice::tidy;
use super::state::FilesState;
use super::tree::Tree;
use crate::analysis::{Claim, Finding};
use crate::base::text::sentence;
use crate::classifier::{Answer, Study};
use crate::page::files::ExportSource;
use crate::page::files::asking::{ACAS_CREDIT, AnswerRequest, Asking, ProveAnswerRequest, answer_in_words};
use crate::page::sharing::Link;
use crate::page::widgets::{Activity, Badge};
use crate::page::workers::background::Background;
use crate::page::workers::client::WorkerClient;

pub use around::AroundTheRow;

/// The picture comes first, so a longer circuit starts folded.
const OPEN_ATOMS: usize = 6;

/// The section on the question that is being asked, or else the way to ask one of the study on show.
#[component]
pub fn AskSection() -> impl IntoView {
    let state = expect_context::<FilesState>();
    let subject = Memo::new(move |_| state.asking.read().as_ref().map(|asking| Arc::as_ptr(&asking.classifier).addr()));
    let invitation = move |study: Arc<Study>| {
        let ask = move |_| {
            let ranges: Vec<[f64; 2]> = study.ranges.iter().copied().map(tidy).collect();
            let class = usize::from(study.classifier.schema.classes.len() == 2);
            state.ask(Asking::in_ranges(study.source.clone(), study.classifier.clone(), class, &ranges));
        };
        view! {
            <section aria-label="Ask">
                <div class="row title">
                    <h2>"Can it ever say …?"</h2>
                    <button on:click=ask>"Ask a question"</button>
                </div>
            </section>
        }
    };
    move || match subject.get().and_then(|_| state.asking.get_untracked()) {
        Some(first) => view! { <AskPanel first /> }.into_any(),
        None => state.study.get().map(invitation).into_any(),
    }
}

impl FilesState {
    /// Shows a question beside whatever is open.
    pub fn ask(self, asking: Asking) {
        self.asking.set(Some(asking));
        scroll_to("ask");
    }
}

/// It lasts as long as its classifier is the one that is asked.
#[component]
fn AskPanel(first: Asking) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let Asking { source, is_sample, .. } = first.clone();
    let asking = RwSignal::new(first);
    Effect::watch(move || asking.get(), move |changed, _, _| state.asking.set(Some(changed.clone())), false);
    let activity = Activity::default();
    let worker = WorkerClient::stored();
    let answered = RwSignal::new(None::<(Asking, Answer)>);
    Effect::new(move || {
        let request = AnswerRequest(asking.get());
        answered.set(None);
        state.answer_export.set(None);
        activity.run(async move || {
            let answer = activity.stage("Searching", worker.get_value().ask(&request)).await?;
            answered.set(Some((request.0.clone(), answer)));
            Ok(())
        });
    });
    let share = move |_| {
        let holds = if is_sample { "the question" } else { "the question and the model, and none of the rows" };
        match asking.read().link() {
            Some(place) => state.controller.sharing.set(Some(Link::to(place, holds))),
            None => activity.refuse("the model is too large for a link: send its file"),
        }
    };
    let is_stopped = move || answered.read().is_none() && !activity.is_busy() && activity.task.error.read().is_none();
    view! {
        <section id="ask" aria-label="Ask" aria-busy=move || activity.is_busy().to_string()>
            <div class="row title">
                <h2>"Ask " {source}</h2>
                <button on:click=share>"Share the question"</button>
            </div>
            {is_sample.then(|| view! { <p class="quiet credit">{ACAS_CREDIT}</p> })}
            <sentence::AskedSentence asking />
            <div class="row">
                {activity.status(true)}
                <button class="primary" hidden=move || !is_stopped() on:click=move |_| activity.start()>"Ask again"</button>
            </div>
            <div aria-live="polite">
                {move || answered.get().map(|(asking, answer)| view! { <Answered asking answer /> })}
            </div>
        </section>
    }
}

#[component]
fn Answered(asking: Asking, answer: Answer) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let is_yes = answer.possible() == Some(true);
    let wanted = answer.circuit().filter(|finding| finding.awaits_proof()).map(|_| asking.clone());
    let proof = Background::new(WorkerClient::stored(), move || wanted.clone().map(ProveAnswerRequest));
    let quick = answer.circuit().cloned();
    let finding = Memo::new(move |_| proof.answer().map(|proven| Finding::clone(&proven)).or(quick.clone()));
    let circuit = Memo::new(move |_| finding.read().as_ref().map(|finding| finding.circuit().clone()));
    let asked = StoredValue::new(asking.clone());
    let statement = move || asked.read_value().statement(finding.read().as_ref()?).filter(|_| is_yes);
    Effect::new(move || {
        state.answer_export.set(statement().map(|found| ExportSource::Statement(Arc::new(found), None)))
    });
    let badge = move || {
        finding.read().as_ref().map(|finding| view! { <Badge claim=Claim::of_set(finding) proof=proof.task /> })
    };
    let point = RwSignal::new(answer.witness().unwrap_or_default().to_vec());
    // A proof that only confirms the circuit leaves its tree as the user has folded it.
    let tree = move || {
        circuit.track();
        untrack(statement).map(|statement| view! { <Tree statement followed=point.into() open_atoms=OPEN_ATOMS /> })
    };
    let limit = answer.limit().map(|limit| if is_yes { format!("there is no circuit, as {limit}") } else { limit });
    view! {
        <p class="claim answer"><b>{answer_in_words(&answer)}</b> " " {(!is_yes).then_some(badge)}</p>
        {limit.map(|limit| view! { <p class="prose">{sentence(limit)}</p> })}
        {is_yes.then(|| view! {
            <example::ExampleSlice asking answer point />
            <p class="prose set">{move || statement().and_then(|found| Some(found.comparison()?.claim.clone()))} " " {badge}</p>
            {tree}
        })}
    }
}
