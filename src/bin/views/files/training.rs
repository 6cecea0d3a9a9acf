//! Trains one network on all of a table's classes.

use leptos::prelude::*;

use super::open_table::OpenTable;
use super::parts::FORM;
use super::state::FilesState;
use super::status::Status;
use sigma_zero::apps::files::TrainTableRequest;
use sigma_zero::base::text::grouped;
use sigma_zero::network::TableWidths;
use sigma_zero::web::task::{Task, TaskError};
use sigma_zero::web::widgets::{Field, has_refused_entry, parse_whole};

/// The button that trains on a `table`, and the settings for that.
#[component]
pub fn Training(table: OpenTable, is_first_choice: Signal<bool>) -> impl IntoView {
    let shape = RwSignal::new(TrainTableRequest::usual_shape());
    let seed = RwSignal::new(1);
    let steps = RwSignal::new(TrainTableRequest::USUAL_STEPS);
    let share = RwSignal::new(0.0);
    let state = expect_context::<FilesState>();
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
        let commit = move |text: String| parse_whole(&text).map(|number| (value.set(number), start_over()).1);
        view! { <Field label text=Signal::derive(move || grouped(value.get())) commit /> }
    };
    let commit_shape = move |text: String| {
        text.parse::<TableWidths>().map(|new| (shape.set(new), start_over()).1).map_err(|error| error.to_string())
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
