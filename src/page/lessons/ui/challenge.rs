//! A challenge in the bar: its task, the verdict on the Lab's run, and the link to hand in.

use leptos::prelude::*;

use super::cue;
use super::loader::LessonLoader;
use crate::base::text::grouped;
use crate::page::build::ui::current_work;
use crate::page::documents::Controller;
use crate::page::lab::ViewSettings;
use crate::page::lab::ui::LabDocument;
use crate::page::lessons::challenge::ChallengeCondition;
use crate::page::lessons::{CHALLENGES, ChallengeResult, Cue, HandChallenge};
use crate::page::sharing::Link;

#[component]
pub fn ChallengeBar(loader: LessonLoader, index: usize) -> impl IntoView {
    let challenge = &CHALLENGES[index];
    let lab = expect_context::<LabDocument>();
    // A link that was handed in brings its own run.
    let is_attempt = !expect_context::<Controller>().route.read_untracked().is_link();
    Effect::new(move |has_begun: Option<bool>| {
        let is_open = lab.is_open();
        if is_open && is_attempt && has_begun != Some(true) {
            lab.show_for_lesson(challenge.start(), ViewSettings::default());
        }
        is_open || has_begun == Some(true)
    });
    let run = Memo::new(move |_| lab.is_settled().then(|| lab.run()));
    let judged = RwSignal::new(None::<(u32, ChallengeResult)>);
    let is_current = RwSignal::new(false);
    Effect::new(move || {
        let fresh = run.read().as_ref().and_then(|run| {
            Some((run.timeline.current().step(), loader.attempt(|cache| challenge.judge(cache, run))?))
        });
        is_current.set(fresh.is_some());
        if fresh.is_some() {
            judged.set(fresh);
        }
    });
    let verdict = move |(step, result)| verdict(result, format!(" at step {}", grouped(step)), is_current.into());
    view! {
        <h2>{challenge.title} <small>"A challenge. It is checked whenever you pause."</small></h2>
        <p class="words">
            <strong>{challenge.task()}</strong>
            " "
            {challenge.hint}
        </p>
        <div class="verdict" aria-busy=move || (!is_current.get()).to_string()>
            {move || judged.get().map(verdict)}
        </div>
    }
}

#[component]
pub fn HandChallengeBar(loader: LessonLoader) -> impl IntoView {
    let is_ready = RwSignal::new(false);
    cue::perform(Cue { outline: Some(".build .top"), ..Cue::default() }, RwSignal::default(), is_ready);
    let refusal = expect_context::<Controller>().refusal;
    let is_damaged = Memo::new(move |_| refusal.read().is_some());
    let judged = RwSignal::new(None);
    Effect::new(move || {
        let work = (is_ready.get() && !is_damaged.get()).then(current_work);
        judged.set(work.and_then(|work| loader.attempt(|cache| HandChallenge::judge(cache, &work))));
    });
    view! {
        <h2>{HandChallenge::TITLE} <small>"A challenge. It is checked as you go."</small></h2>
        <p class="words"><strong>{HandChallenge::TASK}</strong> " " {HandChallenge::HINT}</p>
        <div class="verdict" aria-busy=move || (judged.read().is_none() && !is_damaged.get()).to_string()>
            {move || judged.get().map(|result| verdict(result, String::new(), true.into()))}
        </div>
    }
}

/// `when` follows "Solved".
fn verdict(result: ChallengeResult, when: String, is_current: Signal<bool>) -> impl IntoView {
    let item = |ChallengeCondition { wanted, found, is_met }: &ChallengeCondition| {
        let (label, sign) = if *is_met { ("Met:", "✓") } else { ("Not met:", "✕") };
        view! { <li class:met=*is_met><b role="img" aria-label=label>{sign}</b> {format!(" {wanted}: {found}")}</li> }
    };
    let conditions = result.conditions.iter().map(item).collect_view();
    let is_solved = result.is_solved();
    let sharing = expect_context::<Controller>().sharing;
    let holds = "your answer. Send it to your teacher, whose page checks it again";
    let hand_in = move |_| sharing.set(Some(Link::new(result.hand_in.clone(), holds)));
    view! {
        <span class="badge" class:verified=move || is_solved && is_current.get()>
            {move || match (is_current.get(), is_solved) {
                (false, _) => "Not checked yet".to_owned(),
                (_, true) => format!("Solved{when}"),
                (_, false) => format!("Not solved{when}"),
            }}
        </span>
        <ul>{conditions}</ul>
        <button class="primary" hidden=!is_solved on:click=hand_in>
            "Hand in"
        </button>
    }
}
