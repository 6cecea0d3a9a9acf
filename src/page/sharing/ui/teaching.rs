//! A teacher's additions to a link.

use leptos::prelude::*;

use crate::page::route::{Route, TeacherOptions};
use crate::page::sharing::{self, HIDEABLE};
use crate::page::views::ViewName;
use crate::page::widgets::Check;

/// The fields for a teacher's parameters. `link` is the whole link to the `route`, with those parameters.
#[component]
pub fn Options(teaching: RwSignal<TeacherOptions>, link: Memo<String>, route: Route) -> impl IntoView {
    // A lesson's steps choose the Lab's parts themselves.
    let has_parts = route.view() == ViewName::Lab && route.lesson.as_deref() == route.challenge();
    let offered = HIDEABLE.into_iter().filter(|&(part, _)| has_parts || part == "menu");
    let (needed, offered): (Vec<_>, Vec<_>) = offered.partition(|(part, _)| route.needs(part));
    let needed: Vec<String> = needed.into_iter().map(|(_, name)| format!("“{name}”")).collect();
    let why_not = (!needed.is_empty()).then(|| format!("The challenge needs {}.", needed.join(" and ")));
    let hide = move |(part, name): (&'static str, &'static str)| {
        let set = move |is_hidden: bool| {
            teaching.write().hide.retain(|hidden| hidden != part);
            teaching.write().hide.extend(is_hidden.then(|| part.to_owned()));
        };
        view! { <Check checked=Signal::derive(move || teaching.read().hide.iter().any(|hidden| hidden == part)) set>{name}</Check> }
    };
    view! {
        <details class="teaching">
            <summary>"For a class: a title, a note, fewer controls"</summary>
            <label>
                "Title"
                <input type="text" maxlength="200" on:input=move |event| teaching.write().title = event_target_value(&event) />
            </label>
            <label>
                "Note"
                <textarea rows="2" maxlength="2000" on:input=move |event| teaching.write().note = event_target_value(&event)></textarea>
            </label>
            <fieldset>
                <legend>"Hide"</legend>
                {offered.into_iter().map(hide).collect_view()}
                <span class="quiet">{why_not}</span>
            </fieldset>
            <Check checked=Signal::derive(move || teaching.read().embed) set=move |on| teaching.write().embed = on>
                "Embed in another page"
            </Check>
            <label hidden=move || {
                !teaching.read().embed
            }>"HTML" <textarea rows="2" readonly prop:value=move || sharing::iframe(&link.read())></textarea></label>
        </details>
    }
}
