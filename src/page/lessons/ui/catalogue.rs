//! The list of lessons and challenges, and the ways in for a teacher.

use leptos::prelude::*;

use super::article::WHOLE_COURSE;
use super::desk::KeptLessons;
use super::emblem::Emblem;
use crate::base::text::counted;
use crate::page::lessons::LessonPosition;
use crate::page::route::{EDITOR_PLACE, Route, WALL_PLACE};

/// A link to each lesson and challenge.
#[component]
pub fn Catalogue() -> impl IntoView {
    let entry = |(position, mark): (LessonPosition, String)| {
        let lesson = &position.lesson;
        let (summary, size) = match position.challenge() {
            Some(challenge) => (challenge.task(), String::new()),
            None => (lesson.summary.clone(), counted(lesson.steps.len(), "step")),
        };
        view! {
            <li>
                <a href=position.route().to_string()>
                    <Emblem name=position.name() />
                    <b aria-hidden="true">{mark}</b>
                    <h3>{lesson.title.clone()}</h3>
                    <p>{summary} " " <span class="quiet">{size}</span></p>
                </a>
            </li>
        }
    };
    let (challenges, lessons): (Vec<_>, Vec<_>) =
        LessonPosition::starts().partition(|start| start.lesson.is_lone_challenge());
    let article = Route { read: WHOLE_COURSE.to_owned(), ..lessons[0].route() };
    view! {
        <article class="catalogue">
            <h2>"Lessons"</h2>
            <p>
                "Each takes a few minutes and drives the real views, so you can stop at any step and try things. "
                "Go on with the arrow keys or a clicker, or " <a href=article.to_string()>"read them all as one article"</a> ". "
                "Teachers can " <a href=format!("#{EDITOR_PLACE}")>"write their own"</a> "."
            </p>
            <KeptLessons />
            <ol>{lessons.into_iter().zip((1..).map(|number: usize| number.to_string())).map(entry).collect_view()}</ol>
            <h2>"Challenges"</h2>
            <p>
                "The page checks your answer, and gives you a link to hand in. A teacher sees the whole class's on "
                <a href=format!("#{WALL_PLACE}")>"the wall"</a> "."
            </p>
            <ol>{challenges.into_iter().zip(('A'..).map(String::from)).map(entry).collect_view()}</ol>
        </article>
    }
}
