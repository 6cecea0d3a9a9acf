//! A teacher's additions to a link.

use leptos::prelude::*;

use crate::page::route::TeacherOptions;
use crate::page::sharing::{self, HIDEABLE};
use crate::page::widgets::Check;

/// The fields for a teacher's parameters, which the `link` already holds.
#[component]
pub fn Options(teaching: RwSignal<TeacherOptions>, link: Memo<String>, is_lab: Signal<bool>) -> impl IntoView {
    let hide = move |(index, &(part, name)): (usize, &(&'static str, &'static str))| {
        let set = move |is_hidden: bool| {
            teaching.write().hide.retain(|hidden| hidden != part);
            teaching.write().hide.extend(is_hidden.then(|| part.to_owned()));
        };
        view! {
            <span hidden=move || !is_lab.get() && index + 1 != HIDEABLE.len()>
                <Check checked=Signal::derive(move || teaching.read().hide.iter().any(|hidden| hidden == part)) set>
                    {name}
                </Check>
            </span>
        }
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
                {HIDEABLE.iter().enumerate().map(hide).collect_view()}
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
