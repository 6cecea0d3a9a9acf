//! The buttons that run an experiment, and the line that says where its results come from.

use leptos::prelude::*;

use super::state::ExperimentState;
use crate::base::text::{counted, grouped};
use crate::page::capacity::{Sweep, SweepResults};
use crate::page::widgets::error_line;
use crate::train::RecipePreset;

/// Run and Cancel, with the progress or the origin of the results.
#[component]
pub fn Launch(state: ExperimentState) -> impl IntoView {
    let ExperimentState { task, loading, shipped, computed, next, results, .. } = state;
    let is_stale = Memo::new(move |_| state.is_stale());
    let is_shipped = move || computed.read().is_none() && shipped.read().is_some();
    let in_hand = move || task.is_busy.get().then(|| next.get().unwrap_or_else(|| results.get()));
    let status = move || match (in_hand(), computed.get(), shipped.get()) {
        (Some(work), _, _) => {
            let done = (work.finished() > 0).then(|| format!(" {} done.", grouped(work.finished())));
            Some(format!("Training {}…{}", scope(&work, "network"), done.unwrap_or_default()))
        }
        (None, Some(computed), shipped) => Some(outcome(&computed, shipped.as_ref())),
        (None, None, Some(shipped)) => {
            Some(format!("Shipped with the page: {}; {} did not fit.", scope(&shipped, "run"), shipped.failed()))
        }
        (None, None, None) => None,
    };
    let status = Memo::new(move |_| status());
    let warning = move || (is_stale.get() && !task.is_busy.get()).then_some("Settings changed: press Run. ");
    view! {
        <button class="primary" disabled=task.is_busy on:click=move |_| state.start()>
            {move || if is_shipped() && !is_stale.get() { "Rerun here" } else { "Run" }}
        </button>
        <button hidden=move || !task.is_busy.get() on:click=move |_| task.cancel()>"Cancel"</button>
        <button hidden=move || task.is_busy.get() || computed.read().is_none() || shipped.read().is_none() on:click=move |_| state.show_shipped()>
            "Back to shipped"
        </button>
        <progress
            aria-label="Runs finished"
            hidden=move || !task.is_busy.get()
            max=move || in_hand().map(|work| work.planned())
            value=move || in_hand().map(|work| work.finished()).filter(|&finished| finished > 0)
        ></progress>
        <span role="status" hidden=move || status.read().is_none()><b>{warning}</b> {status}</span>
        {loading.failure()}
        {error_line(Signal::derive(move || state.draft.read().check().err().map(|error| error.to_string()).or(task.cause())))}
    }
}

/// "9 runs, with the quick recipe and 3 seeds"
fn scope(results: &SweepResults, noun: &str) -> String {
    let Sweep { preset, seeds, .. } = results.sweep;
    let recipe = match preset {
        RecipePreset::Paper => "the paper's recipe",
        RecipePreset::Quick => "the quick recipe",
    };
    format!("{}, with {recipe} and {}", counted(results.planned(), noun), counted(seeds as usize, "seed"))
}

fn outcome(computed: &SweepResults, shipped: Option<&SweepResults>) -> String {
    let is_whole = computed.finished() == computed.planned();
    let comparison = match shipped.filter(|shipped| is_whole && shipped.sweep == computed.sweep) {
        Some(shipped) if shipped.csv() == computed.csv() => " They match the shipped results to the last digit.",
        Some(_) => " They differ from the shipped results.",
        None => "",
    };
    let stage = if is_whole { "Finished" } else { "Stopped after" };
    format!(
        "{stage} {} of {}; {} did not fit.{comparison}",
        grouped(computed.finished()),
        scope(computed, "run"),
        computed.failed()
    )
}
