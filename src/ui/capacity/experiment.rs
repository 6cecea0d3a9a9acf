//! One experiment: its settings, its progress and its results.

use leptos::prelude::*;

use super::articles::Article;
use super::chart::Charts;
use super::parts::{Failure, raised};
use super::pictures::{Gallery, PaperTable};
use super::pool::Pool;
use super::settings::{Draft, Settings};
use super::tables::{Runs, Summary};
use crate::sweep::{Experiment, Reply, Request, Results, Trial};
use crate::text::{counted, grouped};
use crate::ui::widgets::download;

#[component]
pub fn Section(article: &'static Article) -> impl IntoView {
    let (experiment, pool) = (article.experiment, Pool::new());
    let (draft, results) = (Draft::new(experiment.sweep()), RwSignal::new(Results::new(experiment.sweep())));
    let has_started = RwSignal::new(false);
    let start = move |_| {
        let sweep = match draft.checked() {
            Ok(sweep) => sweep,
            Err(cause) => return pool.failure.set(Some(cause)),
        };
        let request = |trial| Request::Run(Trial { is_pictured: experiment.is_pictured(), ..trial });
        let requests = sweep.trials().into_iter().map(request).collect();
        results.set(Results::new(sweep));
        has_started.set(true);
        pool.start(requests, move |index, reply| {
            if let Reply::Ran(outcome) = reply {
                results.write().record(index, outcome);
            }
        });
    };
    view! {
        <section id=article.id() aria-label=article.name aria-busy=move || pool.is_busy.get().to_string()>
            <h2>{article.title} " " <span class="quiet">{article.name}</span></h2>
            <p class="prose">{raised(article.text)}</p>
            <div class="launch">
                <Settings experiment draft />
                <button class="primary" disabled=pool.is_busy on:click=start>
                    "Run"
                </button>
                <button hidden=move || !pool.is_busy.get() on:click=move |_| pool.cancel()>
                    "Cancel"
                </button>
                <Show when=move || has_started.get()>
                    <Progress results is_busy=pool.is_busy />
                </Show>
            </div>
            <Failure cause=pool.failure />
            {(experiment == Experiment::Table).then(|| view! { <PaperTable results /> })}
            <Show when=move || has_started.get()>
                <Findings article results />
            </Show>
        </section>
    }
}

#[component]
fn Progress(results: RwSignal<Results>, is_busy: RwSignal<bool>) -> impl IntoView {
    let status = move || {
        let results = results.read();
        let (finished, planned) = (results.finished(), results.planned());
        let stage = if is_busy.get() || finished == planned { "Finished" } else { "Stopped after" };
        format!("{stage} {} of {}; {} did not fit.", grouped(finished), counted(planned, "run"), results.failed())
    };
    view! {
        <progress
            aria-label="Runs finished"
            hidden=move || !is_busy.get()
            max=move || results.read().planned()
            value=move || Some(results.read().finished()).filter(|&finished| finished > 0)
        ></progress>
        <span role="status">{status}</span>
    }
}

#[component]
fn Findings(article: &'static Article, results: RwSignal<Results>) -> impl IntoView {
    let experiment = article.experiment;
    let export = move |_| drop(download(&format!("{}.csv", article.id()), "text/csv", &results.read().csv()));
    view! {
        {matches!(experiment, Experiment::NoisyPoints | Experiment::LabelNoise)
            .then(|| view! { <Gallery experiment results /> })}
        <Charts experiment results />
        {(experiment != Experiment::Table).then(|| view! { <Summary results /> })}
        <p class="quiet method">
            "Medians and ranges are over the runs that fitted, which means that they ended with no training error. "
            "Counts are exact, in the data's box."
        </p>
        <div class="records">
            <Runs results />
            <button disabled=move || results.read().finished() == 0 on:click=export>
                "Export CSV"
            </button>
        </div>
    }
}
