//! The list of lessons and challenges.

use leptos::prelude::*;

use super::picture::Picture;
use crate::base::text::counted;
use crate::page::lessons::{CHALLENGES, HandChallenge, LESSONS, LessonPosition};

/// A link to each lesson and challenge.
#[component]
pub fn Catalogue() -> impl IntoView {
    let entry = |position: LessonPosition, mark: String, title: &'static str, summary: String, size: String| {
        view! {
            <li>
                <a href=position.link()>
                    <Picture position />
                    <b aria-hidden="true">{mark}</b>
                    <h3>{title}</h3>
                    <p>{summary} " " <span class="quiet">{size}</span></p>
                </a>
            </li>
        }
    };
    let lessons = LESSONS.iter().enumerate().map(|(index, lesson)| {
        let (position, size) = (LessonPosition::Step { lesson: index, step: 0 }, counted(lesson.steps.len(), "step"));
        entry(position, (index + 1).to_string(), lesson.title, lesson.summary.to_owned(), size)
    });
    let in_lab = (0..)
        .map(LessonPosition::Challenge)
        .zip(&CHALLENGES)
        .map(|(at, challenge)| (at, challenge.title, challenge.task()));
    let by_hand = (LessonPosition::HandChallenge, HandChallenge::TITLE, HandChallenge::TASK.to_owned());
    let challenges = in_lab
        .chain([by_hand])
        .zip('A'..)
        .map(|((position, title, task), letter)| entry(position, letter.to_string(), title, task, String::new()));
    view! {
        <article class="catalogue">
            <h2>"Lessons"</h2>
            <p>
                "Each takes a few minutes and drives the real views, so you can stop at any step and try things. "
                "Go on with the arrow keys or a clicker. The address of every step is a link to it. "
                "Your own run waits under Lab."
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
