//! The bar that shows the step or the challenge that the address names.

use leptos::prelude::*;

use super::challenge::{ChallengeBar, HandChallengeBar};
use super::clicker::follow_clicker;
use super::cue;
use super::loader::LessonLoader;
use crate::base::text::sentence;
use crate::page::browser::mark_root;
use crate::page::documents::Controller;
use crate::page::lab::ui::LabDocument;
use crate::page::lessons::{Cue, LESSONS, LabPart, Lesson, LessonPosition};
use crate::page::sharing::Link;
use crate::page::widgets::Icon;

const CATALOGUE: &str = "#lessons";

/// The words of a step or a challenge, with the way on and back.
#[component]
pub fn Bar() -> impl IntoView {
    let loader = LessonLoader::new();
    let controller = expect_context::<Controller>();
    let address = Memo::new(move |_| controller.route.read().lesson.clone());
    let position = Memo::new(move |_| address.get().and_then(|name| LessonPosition::named(&name)));
    let neighbour = move |by: isize| position.get().and_then(|position| position.moved(by)).map(LessonPosition::link);
    follow_clicker(position);
    let next = move || neighbour(1).unwrap_or_else(|| CATALOGUE.to_owned());
    let share = move |_| {
        controller.sharing.set(position.get().map(|position| Link::new(position.route(), "this place in the lessons")));
    };
    // A challenge starts anew when a handed-in link gives way to the user's own attempt.
    let is_link = Memo::new(move |_| controller.route.read().place.contains("v1."));
    let parts = RwSignal::new(&[LabPart::Plane][..]);
    let content = move || match (position.get(), is_link.get()).0 {
        Some(LessonPosition::Step { lesson, step }) => view! { <Step loader lesson step parts /> }.into_any(),
        Some(LessonPosition::Challenge(index)) => view! { <ChallengeBar loader index /> }.into_any(),
        Some(LessonPosition::HandChallenge) => view! { <HandChallengeBar loader /> }.into_any(),
        None => view! { <p class="words">"This link names a lesson that does not exist."</p> }.into_any(),
    };
    let is_step = move || matches!(position.get(), Some(LessonPosition::Step { .. }));
    let is_in_lab =
        move || matches!(position.get(), Some(LessonPosition::Step { lesson, .. }) if LESSONS[lesson].place == "lab");
    let is_whole = RwSignal::new(false);
    Effect::new(move |_| show_only((is_in_lab() && !is_whole.get()).then(|| parts.get())));
    let failure = move |cause: String| {
        view! {
            <p class="error" role="alert">
                {format!("{} ", sentence(cause))}
                <button on:click=move |_| loader.task.error.set(None)>"Try again"</button>
            </p>
        }
    };
    view! {
        <section class="lesson" aria-label="Lesson" hidden=move || address.read().is_none()>
            <div class="telling" aria-live="polite">
                {content}
                {move || loader.task.cause().map(failure)}
            </div>
            <nav aria-label="Steps">
                <a class="button" aria-label="Previous step" title="← or Page Up" href=move || neighbour(-1) hidden=move || neighbour(-1).is_none()>
                    <Icon path="M10 3 5 8l5 5" />
                </a>
                <a class="button next" title="→ or Page Down" href=next hidden=move || !is_step()>
                    {move || if neighbour(1).is_some() { "Next" } else { "Finish" }}
                    <Icon path="m6 3 5 5-5 5" />
                </a>
                <div class="more">
                    <a href=CATALOGUE>"All lessons"</a>
                    <button class="plain" hidden=move || !is_in_lab() on:click=move |_| is_whole.set(!is_whole.get())>
                        {move || if is_whole.get() { "Less" } else { "Whole Lab" }}
                    </button>
                    <button class="plain" hidden=move || position.get().is_none() on:click=share>
                        "Link"
                    </button>
                </div>
            </nav>
        </section>
    }
}

/// Tells the style sheet which parts of the Lab to show, if not all.
fn show_only(parts: Option<&[LabPart]>) {
    let names = parts.map(|parts| parts.iter().map(|part| part.name()).collect::<Vec<_>>().join(" "));
    mark_root("data-shows", names.as_deref());
}

#[component]
fn Step(loader: LessonLoader, lesson: usize, step: usize, parts: RwSignal<&'static [LabPart]>) -> impl IntoView {
    let position = LessonPosition::Step { lesson, step };
    let Lesson { title, steps, .. } = &LESSONS[lesson];
    let told = RwSignal::new(None::<(String, Cue)>);
    let quote = RwSignal::new(None);
    let is_done = RwSignal::new(false);
    let lab = expect_context::<LabDocument>();
    Effect::new(move |_| {
        if told.read().is_none() {
            let scene = loader.attempt(steps[step]).filter(|_| lab.is_open())?;
            scene.lab.iter().for_each(|seen| lab.show_for_lesson(seen.run.clone(), seen.view.clone()));
            parts.set(scene.cue.parts);
            told.set(Some((scene.text, scene.cue)));
        }
        // The next step is worked out while this one is read.
        let LessonPosition::Step { lesson, step } = position.moved(1).filter(|_| is_done.get())? else { return None };
        loader.attempt(LESSONS[lesson].steps[step]).map(drop)
    });
    Effect::new(move || told.read().iter().for_each(|(_, cue)| cue::perform(*cue, quote, is_done)));
    let text = move || match &*told.read() {
        Some((text, _)) => text.replace("{quote}", quote.read().as_deref().unwrap_or("…")),
        None => "Setting up this step…".to_owned(),
    };
    let outline = move || {
        let selector = told.read().as_ref()?.1.outline?;
        Some(format!(
            "{selector} {{ outline: var(--cue); outline-offset: var(--cue-offset, 2px); border-radius: 4px; }}"
        ))
    };
    // Until the step is set up, the Lab has another's scene.
    let veiled = move || told.read().as_ref().map_or(Some(".lab .panel"), |(_, cue)| cue.veil);
    let veil = move || veiled().map(|selector| format!("{selector} {{ visibility: hidden; }}"));
    view! {
        <h2>{*title} <small>{format!("Lesson {}, step {} of {}", lesson + 1, step + 1, steps.len())}</small></h2>
        <p class="words" aria-busy=move || (!is_done.get()).to_string()>
            {text}
        </p>
        <style>{outline}</style>
        <style>{veil}</style>
    }
}
