//! Trains one network on all of a table's classes.

use leptos::prelude::*;

use super::open_table::OpenTable;
use super::parts::FORM;
use super::state::FilesState;
use super::status::Status;
use crate::base::text::grouped;
use crate::network::TableWidths;
use crate::page::files::TrainTableRequest;
use crate::page::widgets::{Field, has_refused_entry, parse_whole};
use crate::page::workers::task::{Task, TaskError};

/// The button that trains on a `table`, and the settings for that.
#[component]
pub fn Training(table: OpenTable, is_first_choice: Signal<bool>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let shape = state.choice("shape", TrainTableRequest::usual_shape());
    let seed = state.choice("seed", 1);
    let steps = state.choice("steps", TrainTableRequest::USUAL_STEPS);
    let share = RwSignal::new(0.0);
    let task = Task::default();
    // A rule is never shown beside other settings than its own.
    let start_over = move || {
        task.cancel();
        state.set_study(None);
        share.set(0.0);
    };
    Effect::watch(move || table.options.track(), move |_, _, _| task.cancel(), false);
    let train = move || async move {
        let request = TrainTableRequest {
            table: table.chosen()?,
            shape: shape.get_untracked(),
            seed: seed.get_untracked(),
            steps: steps.get_untracked(),
        };
        let pending = table.worker.get_value().ask(&request).on_progress(move |done| share.set(done));
        state.set_study(Some(pending.await?.map_err(TaskError::permanent)?));
        Ok(())
    };
    let start = move |_| {
        if has_refused_entry(FORM) {
            return;
        }
        start_over();
        task.run(train());
    };
    let whole = move |label: &'static str, value: RwSignal<u32>| {
        let commit = move |text: String| {
            value.set(parse_whole(&text)?);
            start_over();
            Ok(())
        };
        view! { <Field label text=Signal::derive(move || grouped(value.get())) commit /> }
    };
    let commit_shape = move |text: String| {
        shape.set(text.parse::<TableWidths>()?);
        start_over();
        Ok(())
    };
    view! {
        <div class="row">
            <button class:primary=is_first_choice disabled=table.task.is_busy on:click=start>
                "Train and explain"
            </button>
            <progress aria-label="Training" hidden=move || !task.is_busy.get() value=share />
            <Status task doing="Training…" />
        </div>
        <details>
            <summary>"The network"</summary>
            <div class="row">
                <div class="widths">
                    <Field label="Hidden layers" text=Signal::derive(move || shape.read().to_string()) commit=commit_shape />
                </div>
                {whole("Seed", seed)}
                {whole("Steps", steps)}
            </div>
        </details>
    }
}
