//! One experiment: its settings, its progress and its results.

use leptos::prelude::*;

use super::articles::Article;
use super::chart::Charts;
use super::launch::Launch;
use super::parts::raised;
use super::pictures::{Gallery, PaperTable};
use super::settings::Settings;
use super::state::ExperimentState;
use super::tables::{Runs, Summary};
use crate::page::capacity::{Experiment, SweepResults};
use crate::page::widgets::download;

/// An experiment's section of the page.
#[component]
pub fn Section(
    /// What is said about it.
    article: &'static Article,
    /// Its settings and results.
    state: ExperimentState,
) -> impl IntoView {
    let ExperimentState { experiment, task, loading, draft, results, .. } = state;
    let is_busy = move || (task.is_busy.get() || loading.is_busy.get()).to_string();
    view! {
        <section id=article.id() aria-label=article.name aria-busy=is_busy>
            <h2>{article.title} " " <span class="quiet">{article.name}</span></h2>
            <p class="prose">{raised(article.text)}</p>
            <div class="launch">
                <Settings experiment draft />
                <Launch state />
            </div>
            <div class="results" class:stale=move || state.is_stale()>
                {(experiment == Experiment::Table).then(|| view! { <PaperTable results /> })}
                <Show when=move || state.has_results()>
                    <Findings article results />
                </Show>
            </div>
        </section>
    }
}

#[component]
fn Findings(article: &'static Article, results: Signal<SweepResults>) -> impl IntoView {
    let experiment = article.experiment;
    let export = move |_| drop(download(&format!("{}.csv", article.id()), "text/csv", &results.read().csv()));
    view! {
        {matches!(experiment, Experiment::NoisyPoints | Experiment::LabelNoise)
            .then(|| view! { <Gallery experiment results /> })}
        <Charts experiment results />
        <div class="records">
            <details open=experiment == Experiment::Custom>
                <summary>"Medians and ranges"</summary>
                <Summary results />
                <p class="quiet method">
                    {if experiment.sweep().guarantees {
                        "These are over all runs, on independent points. "
                    } else {
                        "These are over the runs that fitted, which means that they ended with no training error. "
                    }}
                    "Counts are exact, in the data's box."
                </p>
            </details>
            <Runs results />
            <button on:click=export>"Export CSV"</button>
        </div>
    }
}
