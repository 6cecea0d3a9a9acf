//! One experiment: its settings, its progress and its results.

use leptos::prelude::*;

use super::articles::Article;
use super::chart::Charts;
use super::launch::Launch;
use super::pictures::{Gallery, PaperTable};
use super::settings::Settings;
use super::state::ExperimentState;
use super::tables::Records;
use crate::page::capacity::Experiment;
use crate::page::widgets::raised;

/// An experiment's section of the page.
#[component]
pub fn Section(article: &'static Article, state: ExperimentState) -> impl IntoView {
    let ExperimentState { experiment, task, loading, draft, results, .. } = state;
    let has_gallery = matches!(experiment, Experiment::NoisyPoints | Experiment::LabelNoise);
    view! {
        <section id=article.id() aria-label=article.name aria-busy=move || (task.is_busy.get() || loading.is_busy()).to_string()>
            <h2>{article.title} " " <span class="quiet">{article.name}</span></h2>
            <p class="prose">{raised(article.text)}</p>
            <div class="launch"><Settings experiment draft /> <Launch state /></div>
            <div class="results" class:stale=move || state.is_stale()>
                {(experiment == Experiment::Table).then(|| view! { <PaperTable results /> })}
                <Show when=move || state.has_results()>
                    {has_gallery.then(|| view! { <Gallery experiment results /> })}
                    <Charts experiment results />
                    <Records article results />
                </Show>
            </div>
        </section>
    }
}
