//! A step's words, as the bar and the article show them.

use leptos::prelude::*;

use super::stage::Staging;
use crate::base::text::sentence;
use crate::page::lessons::{LessonPosition, prose};

/// The prose, after a challenge's task, and then any question with its hidden answer.
pub fn step_words(position: &LessonPosition) -> impl IntoView + use<> {
    let step = position.step();
    let task = position.challenge().map(|challenge| view! { <p><strong>{challenge.task()}</strong></p> });
    let question = (!step.question.is_empty())
        .then(|| view! { <div class="question" inner_html=prose::html(&step.question)></div> });
    let answer = (!step.answer.is_empty()).then(|| {
        view! {
            <details class="answer">
                <summary>"Show the answer"</summary>
                <div inner_html=prose::html(&step.answer)></div>
            </details>
        }
    });
    view! { {task} " " <div class="prose" inner_html=prose::html(&step.prose)></div> {question} {answer} }
}

/// Why the step's scene could not be set up, if it could not.
#[component]
pub fn SceneFailure() -> impl IntoView {
    let staging = expect_context::<Staging>();
    move || {
        let error = staging.task.error.get()?;
        let retry =
            error.is_transient.then(|| view! { <button on:click=move |_| staging.retry.notify()>"Try again"</button> });
        Some(view! { <p class="error" role="alert">{sentence(error.cause)} " " {retry}</p> })
    }
}
