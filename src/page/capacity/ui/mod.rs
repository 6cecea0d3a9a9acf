//! The Capacity view: the paper's experiments, shipped and run again, and the Lab's network measured.

mod articles;
mod chart;
mod current;
mod description;
mod experiment;
mod finding;
mod guarantee;
mod launch;
mod opener;
mod parts;
mod pictures;
mod settings;
mod state;
mod tables;

use leptos::prelude::*;

use crate::page::capacity::Experiment;
use crate::page::lab::Run;
use articles::{ARTICLES, Article};
use state::ExperimentStates;

pub fn mount(run: ReadSignal<Run>) -> AnyView {
    let states = ExperimentStates::kept();
    let opener = opener::RunOpener::provide();
    let section =
        |article: &'static Article| view! { <experiment::Section article state=states.of(article.experiment) /> };
    // The Lab's network explains the bounds that the later experiments plot.
    let [table, later @ ..] = &ARTICLES;
    view! {
        <article class="capacity">
            <finding::DepthFinding state=states.of(Experiment::Table) />
            <articles::Contents />
            {section(table)}
            <current::Current run />
            {later.iter().map(section).collect_view()}
            {opener.status()}
        </article>
    }
    .into_any()
}
