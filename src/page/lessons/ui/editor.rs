//! The page on which a lesson is written.

use leptos::prelude::*;

use super::desk::{Desk, FilePicker, KeptLessons};
use super::step_card::StepCard;
use crate::io::export::stem;
use crate::page::lessons::{Lesson, MAX_LESSON_BYTES};
use crate::page::route::{Route, WALL_PLACE};
use crate::page::sharing::Link;
use crate::page::widgets::download;
use crate::page::workers::task::TaskError;

#[component]
pub fn Editor() -> impl IntoView {
    let desk = expect_context::<Desk>();
    let is_empty = Memo::new(move |_| desk.draft.read().steps.is_empty());
    let is_new = Memo::new(move |_| desk.draft.with(|draft| draft.title.is_empty() && draft.steps.len() < 2));
    let with_start = move |act: fn(Desk, Route)| match desk.start() {
        Ok(start) => {
            desk.reader.cancel();
            act(desk, start.route())
        }
        Err(cause) => desk.reader.error.set(Some(TaskError::permanent(cause))),
    };
    let preview = move |_| with_start(|desk, route| desk.controller.go(route));
    let share =
        move |_| with_start(|desk, route| desk.controller.sharing.set(Some(Link::new(route, "the whole lesson"))));
    let save = move |_| {
        let draft = desk.draft.read();
        let _ = download(&format!("{}.md", stem(draft.shown_title())), "text/markdown", &draft.file());
    };
    let fields = move || {
        desk.rearranged.track();
        let draft = desk.draft.get_untracked();
        view! {
            <input
                class="lesson-title"
                type="text"
                aria-label="Title"
                placeholder="The lesson's title"
                maxlength="200"
                prop:value=draft.title
                on:input=move |event| desk.type_in(|lesson| lesson.title = event_target_value(&event))
            />
            <textarea
                rows="1"
                aria-label="Summary"
                placeholder="A sentence on what it shows"
                maxlength=MAX_LESSON_BYTES / 200
                prop:value=draft.summary
                on:input=move |event| desk.type_in(|lesson| lesson.summary = event_target_value(&event))
            ></textarea>
            <ol class="steps">
                {draft.steps.into_iter().enumerate().map(|(index, step)| view! { <StepCard index step /> }).collect_view()}
            </ol>
        }
    };
    view! {
        <article class="editor" aria-label="Your lesson" on:focusout=move |_| _ = desk.is_typing.try_set_value(false)>
            <div class="desk-bar">
                <button class="primary" disabled=is_empty on:click=share>"Share"</button>
                <button disabled=is_empty on:click=preview>"Preview"</button>
                <a class="button" href=format!("#{WALL_PLACE}")>"The wall"</a>
                <span class="apart">
                    <button class="plain" hidden=move || !desk.changes.read().can_undo() on:click=move |_| desk.travel(true)>"Undo"</button>
                    <button class="plain" hidden=move || !desk.changes.read().can_redo() on:click=move |_| desk.travel(false)>"Redo"</button>
                    <button disabled=is_empty on:click=save>"Save its file"</button>
                    <FilePicker words="Open a file" accept=".md,.markdown,.txt" />
                    <button disabled=is_empty on:click=move |_| desk.begin(Lesson::default(), Vec::new())>"New lesson"</button>
                </span>
            </div>
            <Show when=move || is_new.get()><KeptLessons is_other=true /></Show>
            {fields}
            <p class="adding">
                "To add a step, set up what the class should see in " <a href="#lab">"the Lab"</a>
                " or any other view. Then choose " <b>"Add this as a step"</b> " in the ⋯ menu."
            </p>
        </article>
    }
}
