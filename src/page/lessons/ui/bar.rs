//! The bar that shows the step or the challenge that the address names.

use leptos::prelude::*;
use leptos::{ev, html};

use super::stage::Staging;
use super::verdict::Verdict;
use super::words::{SceneFailure, step_words};
use crate::base::text::sentence;
use crate::page::browser::{listen, target_in};
use crate::page::documents::Controller;
use crate::page::lessons::{LessonPosition, PositionError};
use crate::page::route::{EDITOR_PLACE, Route, WALL_PLACE};
use crate::page::sharing::Link;
use crate::page::views::ViewName;
use crate::page::widgets::Icon;

pub const CATALOGUE: &str = "#lessons";

/// The words of a step or a challenge, with the way on and back. `is_whole` shows all of the Lab.
#[component]
pub fn Bar(found: Memo<Option<Result<LessonPosition, PositionError>>>, is_whole: RwSignal<bool>) -> impl IntoView {
    let (controller, staging) = (expect_context::<Controller>(), expect_context::<Staging>());
    let position = staging.position;
    let neighbour = move |by: isize| Memo::new(move |_| Some(position.get()?.moved(by)?.scene_route().to_string()));
    let [previous, next] = [-1, 1].map(neighbour);
    let share = move |_| {
        let holds = |position: &LessonPosition| {
            if position.lesson_number().is_some() { "this place in the lessons" } else { "the whole lesson" }
        };
        controller.sharing.set(position.get().map(|position| Link::new(position.route(), holds(&position))));
    };
    let content = move || {
        match found.get()? {
        Ok(position) => Some(view! { <Telling position /> }.into_any()),
        Err(PositionError::Answer) => Some(view! {
            <p class="words">{sentence(PositionError::Answer)} " " <a href=format!("#{WALL_PLACE}")>"Paste its link there."</a></p>
        }.into_any()),
        Err(error) => Some(view! { <p class="words">{sentence(error)}</p> }.into_any()),
    }
    };
    let has = move |holds: fn(&LessonPosition) -> bool| position.read().as_ref().is_some_and(holds);
    let is_in_lab = move || has(|at| at.step().goals.is_none() && at.step().scene.source.view_name() == ViewName::Lab);
    let has_next = move || next.read().is_some() || has(|at| at.step().goals.is_none());
    view! {
        <section class="lesson" aria-label="Lesson" hidden=move || found.read().is_none()>
            <div class="telling" aria-live="polite">{content} <SceneFailure /></div>
            <nav aria-label="Steps">
                <a class="button" aria-label="Previous step" title="← or Page Up" href=move || previous.get() hidden=move || previous.read().is_none()>
                    <Icon path="M10 3 5 8l5 5" />
                </a>
                <a class="button next" title="→ or Page Down" href=move || next.get().unwrap_or_else(|| CATALOGUE.to_owned()) hidden=move || !has_next()>
                    {move || if next.read().is_some() { "Next" } else { "Finish" }}
                    <Icon path="m6 3 5 5-5 5" />
                </a>
                <div class="more">
                    <Ways />
                    <button class="plain" hidden=move || !is_in_lab() on:click=move |_| is_whole.set(!is_whole.get())>
                        {move || if is_whole.get() { "Less" } else { "Whole Lab" }}
                    </button>
                    <button class="plain" hidden=move || position.read().is_none() on:click=share>"Link"</button>
                </div>
            </nav>
        </section>
    }
}

#[component]
fn Telling(position: LessonPosition) -> impl IntoView {
    let (controller, staging) = (expect_context::<Controller>(), expect_context::<Staging>());
    let (lesson, challenge) = (position.lesson.clone(), position.challenge());
    let title = Some(position.step().heading.clone()).filter(|heading| !heading.is_empty());
    let series = match position.lesson_number() {
        _ if title.is_none() => String::new(),
        Some(number) => format!("Lesson {number}, "),
        None => format!("{}, ", lesson.shown_title()),
    };
    let mut place = format!("{series}step {} of {}", position.index + 1, lesson.steps.len());
    if let Some(challenge) = &challenge {
        let when = if challenge.is_by_hand { "as you go" } else { "whenever you pause" };
        place = if lesson.is_lone_challenge() {
            format!("A challenge. It is checked {when}.")
        } else {
            format!("A challenge: {place}")
        };
    }
    let author = move || Some(controller.route.read().by.clone()).filter(|name| !name.is_empty());
    let name = position.name();
    view! {
        <h2>
            {title.unwrap_or_else(|| lesson.shown_title().to_owned())}
            <small>{move || author().map_or_else(|| place.clone(), |name| format!("Opened from the answer of {name}"))}</small>
        </h2>
        <div class="words" aria-busy=move || (!staging.is_done()).to_string()>{step_words(&position)}</div>
        {challenge.map(|challenge| view! { <Verdict challenge name /> })}
    }
}

/// The other things that can be done with the lesson.
#[component]
fn Ways() -> impl IntoView {
    let (controller, position) = (expect_context::<Controller>(), expect_context::<Staging>().position);
    let menu = NodeRef::<html::Details>::new();
    let close = move || menu.get_untracked().iter().for_each(|menu| menu.set_open(false));
    listen(ev::click, move |event| target_in(&event, ".ways summary").map_or_else(close, drop));
    let of_lesson = move || {
        let position = position.get()?;
        let draft = controller.keeper().document(ViewName::Lessons).and_then(|desk| untrack(|| desk.link()));
        let (editor, verb) = match draft.is_some_and(|draft| draft.route.text == position.route().text) {
            true => (Route::at(EDITOR_PLACE), "Go on writing it"),
            false => (position.copy_route(), "Copy and change it"),
        };
        let article = Route { read: "1".to_owned(), ..position.scene_route() };
        Some(view! {
            <a href=article.to_string() hidden=position.lesson.is_lone_challenge()>"Read it as an article"</a>
            <a class="leaves" href=editor.to_string()>{verb}</a>
        })
    };
    view! {
        <details class="ways" node_ref=menu>
            <summary>"More"</summary>
            <div>{of_lesson} <a href=CATALOGUE>"All lessons"</a></div>
        </details>
    }
}
