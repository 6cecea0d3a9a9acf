//! The list of lessons and challenges.

use leptos::prelude::*;

use super::stage::Stage;
use crate::lessons::{CHALLENGES, LESSONS, Spot};
use crate::text::counted;
use crate::ui::guest::open_workspace;

#[component]
pub fn Catalogue(stage: Stage) -> impl IntoView {
    let entry = |spot: Spot, mark: String, title: &'static str, summary: String, size: String| {
        view! {
            <li>
                <a href=spot.link()>
                    <b aria-hidden="true">{mark}</b>
                    <h3>{title}</h3>
                    <p>{summary} " " <span class="quiet">{size}</span></p>
                </a>
            </li>
        }
    };
    let lessons = LESSONS.iter().enumerate().map(|(lesson, own)| {
        let (spot, size) = (Spot::Step { lesson, step: 0 }, counted(own.steps.len(), "step"));
        entry(spot, (lesson + 1).to_string(), own.title, own.summary.to_owned(), size)
    });
    let challenges = CHALLENGES.iter().zip('A'..).enumerate().map(|(index, (own, letter))| {
        entry(Spot::Challenge(index), letter.to_string(), own.title, own.task(), String::new())
    });
    view! {
        <article class="catalogue">
            <h2>"Lessons"</h2>
            <p>
                "Each takes a few minutes and drives the real views, so you can stop at any step and try things. "
                "Go on with the arrow keys or a clicker. The address of every step is a link to it."
            </p>
            <p hidden=move || {
                stage.own.workspace.read().is_none()
            }>
                "Your own run was put aside when the lessons began. "
                <button on:click=move |_| {
                    stage.own.workspace.get().iter().for_each(open_workspace)
                }>"Bring it back"</button>
            </p>
            <ol>{lessons.collect_view()}</ol>
            <h2>"Challenges"</h2>
            <p>
                "The page checks your answer, and gives you a link to hand in. Whoever opens it sees it checked again."
            </p>
            <ol>{challenges.collect_view()}</ol>
        </article>
    }
}
