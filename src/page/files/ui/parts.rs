//! Small parts that this view's panels share.

use leptos::prelude::*;

use crate::page::widgets::{Field, parse_number};

/// Selects the panels whose fields decide what a button starts.
pub const FORM: &str = ".files > section:not(#rule, #ask)";

/// One of some names, by its place. No place shows an invitation to choose.
#[component]
pub fn Menu(
    #[prop(into)] label: String,
    options: Vec<String>,
    #[prop(into)] chosen: Signal<Option<usize>>,
    #[prop(into)] choose: Callback<(usize,)>,
) -> impl IntoView {
    let option = move |(place, name): (usize, String)| {
        view! {
            <option value=place prop:selected=move || chosen.get() == Some(place)>
                {name}
            </option>
        }
    };
    let on_change = move |event| event_target_value(&event).parse().into_iter().for_each(|place| choose.run((place,)));
    view! {
        <label class="menu">
            <span>{label.clone()}</span>
            <select aria-label=label on:change=on_change>
                {move || {
                    chosen
                        .get()
                        .is_none()
                        .then(|| {
                            view! {
                                <option value="" disabled selected>
                                    "Choose…"
                                </option>
                            }
                        })
                }}
                {options.into_iter().enumerate().map(option).collect_view()}
            </select>
        </label>
    }
}

#[component]
pub fn NumberField(
    label: String,
    #[prop(into)] value: Signal<f64>,
    #[prop(into)] set: Callback<(f64,)>,
) -> impl IntoView {
    let commit = move |text: String| parse_number(&text).map(|number| set.run((number,))).map_err(Into::into);
    view! { <Field label text=Signal::derive(move || value.get().to_string()) commit /> }
}

/// Sentences in a list, if there are any.
pub fn notes(sentences: Vec<String>) -> impl IntoView {
    let items = |sentences: Vec<String>| sentences.into_iter().map(|note| view! { <li>{note}</li> }).collect_view();
    (!sentences.is_empty()).then(|| view! { <ul class="notes">{items(sentences)}</ul> })
}

/// Once the page has drawn it.
pub fn scroll_to(id: &'static str) {
    request_animation_frame(move || document().get_element_by_id(id).iter().for_each(|part| part.scroll_into_view()));
}
