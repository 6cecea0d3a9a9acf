//! What a file leaves open, and the controls that settle it.

use std::error::Error;

use leptos::prelude::*;

use super::parts::Menu;
use super::state::FilesState;
use crate::base::text::sentence;
use crate::io::model::ModelQuestion;
use crate::io::table::{Dialect, TableQuestion};
use crate::page::widgets::{error_line, parse_number};

const MOST_BUTTONS: usize = 12;

/// A question or a refusal, above the controls that answer it.
pub fn doubt(is_question: bool, words: impl ToString, controls: AnyView) -> impl IntoView {
    view! {
        <div class=if is_question { "question" } else { "refusal" } role="alert">
            <p>{sentence(words).replace("?.", "?")}</p>
            <div class="row">{controls}</div>
        </div>
    }
}

/// A button for each answer.
pub fn buttons<T: Clone + 'static>(
    answers: impl IntoIterator<Item = (T, String)>,
    give: impl Fn(T) + Copy + 'static,
) -> AnyView {
    let button =
        |(answer, words): (T, String)| view! { <button on:click=move |_| give(answer.clone())>{words}</button> };
    answers.into_iter().take(MOST_BUTTONS).map(button).collect_view().into_any()
}

/// The answers to a question on how a table's text is read.
pub fn dialect_answers(question: &TableQuestion, now: Dialect, read_as: impl Fn(Dialect) + Copy + 'static) -> AnyView {
    let header = |(is, words): (bool, &str)| (Dialect { header: Some(is), ..now }, words.to_owned());
    match question {
        TableQuestion::Header { .. } => buttons([(true, "A header"), (false, "Data")].map(header), read_as),
        TableQuestion::Decimal { readings, .. } => {
            buttons(readings.map(|(mark, value)| (Dialect { decimal: Some(mark), ..now }, value.to_string())), read_as)
        }
        _ => ().into_any(),
    }
}

/// The answers to a question on the model that was refused.
pub fn model_answers(question: ModelQuestion) -> AnyView {
    let state = expect_context::<FilesState>();
    match question {
        ModelQuestion::LayerOrder(names) | ModelQuestion::WrongLayers(names) => {
            written("Layers, from first to last ", names.join(", "), "Open in this order", move |text| {
                state.open_answered(|answers| answers.layers = text.split(',').map(str::to_owned).collect());
                Ok(())
            })
        }
        ModelQuestion::Output(names) => buttons(names.into_iter().map(|name| (name.clone(), name)), move |name| {
            state.open_answered(|answers| answers.output = Some(name));
        }),
        ModelQuestion::Threshold => {
            threshold(move |amount| state.open_answered(|answers| answers.threshold = Some(amount)))
        }
    }
}

/// Asks for the amount at which to cut a regressor.
pub fn threshold(give: impl Fn(f64) + 'static) -> AnyView {
    written("True from ", String::new(), "Cut it there", move |text| Ok(parse_number(&text).map(&give)?))
}

fn written(
    label: &'static str,
    first: String,
    action: &'static str,
    give: impl Fn(String) -> Result<(), Box<dyn Error>> + 'static,
) -> AnyView {
    let size = first.len().clamp(8, 30);
    let text = RwSignal::new(first);
    let problem = RwSignal::new(None);
    view! {
        <label>
            {label}
            <input type="text" size=size spellcheck="false" value=text.get_untracked() on:input=move |event| text.set(event_target_value(&event)) />
        </label>
        <button class="primary" on:click=move |_| drop(problem.try_set(give(text.get()).err().map(|cause| cause.to_string())))>{action}</button>
        {error_line(problem)}
    }
    .into_any()
}

/// Asks which option each subject is. `give` gets their places, once all are chosen.
pub fn matching(subjects: Vec<String>, options: Vec<String>, give: impl Fn(Vec<usize>) + 'static) -> AnyView {
    let chosen = RwSignal::new(vec![None; subjects.len()]);
    let all = move || chosen.get().into_iter().collect::<Option<Vec<usize>>>();
    let menu = |(at, label): (usize, String)| {
        let choose = move |place| chosen.write()[at] = Some(place);
        view! { <Menu label options=options.clone() chosen=Signal::derive(move || chosen.read()[at]) choose /> }
    };
    view! {
        {subjects.into_iter().enumerate().map(menu).collect_view()}
        <button class="primary" disabled=move || all().is_none() on:click=move |_| all().into_iter().for_each(&give)>
            "Use these"
        </button>
    }
    .into_any()
}
