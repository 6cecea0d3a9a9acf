//! A challenge in the bar: the verdict on the work on show, and the link to hand in.

use std::sync::Arc;

use leptos::prelude::*;

use super::stage::Staging;
use crate::base::text::grouped;
use crate::page::build::ui::current_work;
use crate::page::documents::Controller;
use crate::page::lab::link::{self, ShortLink};
use crate::page::lab::ui::LabDocument;
use crate::page::lessons::{Challenge, ChallengeCondition, Mark, MarkRequest};
use crate::page::route::Route;
use crate::page::sharing::Link;
use crate::page::widgets::error_line;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

/// The work on show, as it would be handed in.
#[derive(Clone, PartialEq)]
struct AnswerOnShow {
    place: String,
    short: Option<String>,
    /// Its step of training, if it is a network.
    step: Option<u32>,
    is_begun: bool,
}

/// `name` is the challenge's in links.
#[component]
pub fn Verdict(challenge: Challenge, name: String) -> impl IntoView {
    let (controller, staging) = (expect_context::<Controller>(), expect_context::<Staging>());
    let lab = expect_context::<LabDocument>();
    let challenge = Arc::new(challenge);
    let is_by_hand = challenge.is_by_hand;
    let is_damaged = Memo::new(move |_| controller.refusal.read().is_some());
    let run = Memo::new(move |_| (!is_by_hand && lab.is_settled()).then(|| lab.run()));
    let answer = Memo::new(move |_| {
        (staging.is_done() && !is_damaged.get()).then_some(())?;
        if is_by_hand {
            let work = current_work();
            return Some(AnswerOnShow {
                place: work.link(),
                short: None,
                step: None,
                is_begun: !work.circuit.lines.is_empty(),
            });
        }
        let (mut run, view) = (run.get()?, staging.position.get()?.step().scene.challenge_view());
        run.timeline.current_mut().edited = None;
        let (short, step) = (ShortLink::encode(&run, &view).ok(), run.timeline.current().step());
        Some(AnswerOnShow { place: link::encode(&run, &view), short, step: Some(step), is_begun: step > 0 })
    });

    let (task, worker) = (Task::default(), WorkerClient::stored());
    let marked = RwSignal::new(None::<(AnswerOnShow, Mark)>);
    Effect::new(move || {
        let Some(answer) = answer.get() else { return task.cancel() };
        let request = MarkRequest::new(challenge.clone(), answer.place.clone());
        task.run(async move {
            let mark =
                worker.get_value().ask(&request.map_err(TaskError::permanent)?).await?.map_err(TaskError::permanent)?;
            marked.set(Some((answer, mark)));
            Ok(())
        });
    });
    let is_current = Memo::new(move |_| {
        marked.read().as_ref().map(|(marked, _)| marked) == answer.read().as_ref() && answer.read().is_some()
    });
    let shown = move || {
        marked
            .get()
            .filter(|_| !is_damaged.get())
            .map(|(answer, mark)| verdict(answer, &mark, name.clone(), is_current))
    };
    view! {
        <div class="verdict" aria-busy=move || (!is_current.get() && !is_damaged.get()).to_string()>
            {shown}
        </div>
        {error_line(Signal::derive(move || task.cause()))}
    }
}

fn verdict(answer: AnswerOnShow, mark: &Mark, name: String, is_current: Memo<bool>) -> impl IntoView + use<> {
    let item = |ChallengeCondition { wanted, found, is_met }: &ChallengeCondition| {
        let (label, sign) = if *is_met { ("Met:", "✓") } else { ("Not met:", "✕") };
        view! { <li class:met=*is_met><b role="img" aria-label=label>{sign}</b> {format!(" {wanted}: {found}")}</li> }
    };
    let conditions = mark.conditions.iter().map(item).collect_view();
    let is_solved = mark.is_solved();
    let controller = expect_context::<Controller>();
    // Other data could be the student's own rows, which are not to be sent.
    let can_hand_in =
        (is_solved || answer.is_begun && mark.conditions[0].is_met) && controller.route.read_untracked().by.is_empty();
    let when = answer.step.map(|step| format!(" at step {}", grouped(step))).unwrap_or_default();
    let hand_in = move |_| {
        let link = Link::new(
            Route::in_lesson(answer.place.clone(), &name),
            "your name and your answer, for your teacher's page to check",
        );
        controller.sharing.set(Some(Link { short: answer.short.clone().map(Ok), is_hand_in: true, ..link }));
    };
    view! {
        <span class="badge" class:verified=move || is_solved && is_current.get()>
            {move || match (is_current.get(), is_solved) {
                (false, _) => "Not checked yet".to_owned(),
                (_, true) => format!("Solved{when}"),
                (_, false) => format!("Not solved{when}"),
            }}
        </span>
        <ul>{conditions}</ul>
        <button class:primary=is_solved hidden=!can_hand_in on:click=hand_in>
            {if is_solved { "Hand in" } else { "Send it unsolved" }}
        </button>
    }
}
