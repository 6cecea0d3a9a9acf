//! Results as tables: the medians of each condition, and every run.

use std::sync::Arc;

use leptos::prelude::*;

use super::articles::Article;
use super::opener::RunOpener;
use super::parts::spread_cell;
use crate::base::text::{counted, sentence};
use crate::capacity::Quantity::{self, *};
use crate::page::capacity::{ConditionRuns, Experiment, SweepCondition, SweepResults, TrialResult, shape_title};
use crate::page::widgets::{download, headings, row};
use crate::train::TrainingHalt;

const SHOWN: [Quantity; 6] = [Regions, BoundaryStates, VcBool, GammaBool, Frobenius, Gap];
const SHOWN_WITH_GUARANTEES: [Quantity; 6] = [Atoms, TestError, Guarantee, ShortAtoms, ShortTestError, ShortGuarantee];

fn title(group: &ConditionRuns) -> String {
    let SweepCondition { set, label_noise, shape, size, decay } = &group.condition;
    let parts = [
        (*label_noise > 0.0).then(|| format!(", label noise {label_noise}")),
        size.filter(|_| group.counts_all).map(|size| format!(", {}", counted(size as usize, "point"))),
        (*decay != [0.0; 2]).then(|| format!(", {}", group.condition.decay_name())),
    ];
    format!("{}, {}{}", set.name(), shape_title(shape), parts.into_iter().flatten().collect::<String>())
}

/// A table with a row for each condition of a sweep, and one with a row for each run.
#[component]
pub fn Records(article: &'static Article, results: Signal<SweepResults>) -> impl IntoView {
    let (shown, scope) = match article.experiment.sweep().guarantees {
        true => (SHOWN_WITH_GUARANTEES, "all runs, on independent points"),
        false => (SHOWN, "the runs that fitted, which means that they ended with no training error"),
    };
    let names = shown.map(Quantity::name);
    let medians = move |group: &ConditionRuns| {
        let cells = shown.map(|quantity| spread_cell(group, quantity));
        row(title(group), view! { <td>{group.failed()} " of " {group.runs.len()}</td> {cells} })
    };
    // A table of thousands of rows is built only for those who open it.
    let is_open = RwSignal::new(false);
    let runs = move || {
        let groups = if is_open.get() { results.read().groups() } else { Vec::new() };
        groups.iter().flat_map(|group| group.runs.iter().map(|run| run_row(group, run.clone(), shown))).collect_view()
    };
    let export = move |_| drop(download(&format!("{}.csv", article.id()), "text/csv", &results.read().csv()));
    view! {
        <div class="records">
            <details open=article.experiment == Experiment::Custom>
                <summary>"Medians and ranges"</summary>
                <small class="sideways">"Scroll the table sideways for more columns →"</small>
                <div class="scroller" prop:tabIndex=0>
                    <table aria-label="Medians and ranges">
                        {headings(["Median and range", "did not fit"].into_iter().chain(names))}
                        <tbody>{move || results.read().groups().iter().map(medians).collect_view()}</tbody>
                    </table>
                </div>
                <p class="quiet method">"These are over " {scope} ". Counts are exact, in the data's box."</p>
            </details>
            <details on:toggle=move |event| is_open.set(event_target::<web_sys::HtmlDetailsElement>(&event).open())>
                <summary>"Every run, and the command that repeats them"</summary>
                <code>{move || results.read().sweep.command()}</code>
                <div class="scroller" prop:tabIndex=0>
                    <table aria-label="Runs">
                        {headings(["Run", "fit"].into_iter().chain(names).chain([""]))}
                        <tbody>{runs}</tbody>
                    </table>
                </div>
            </details>
            <button on:click=export>"Export CSV"</button>
        </div>
    }
}

fn run_row(group: &ConditionRuns, run: Arc<TrialResult>, shown: [Quantity; 6]) -> AnyView {
    let opener = expect_context::<RunOpener>();
    let measures = &run.last().measures;
    let fit = match run.halt {
        Some(TrainingHalt::Diverged) => "diverged".to_owned(),
        Some(_) => "stalled".to_owned(),
        None if run.is_fitted() => "fitted".to_owned(),
        None => format!("{} wrong", TrainError.text_of(measures)),
    };
    let cell = |quantity: Quantity| {
        let reason = quantity.of(measures).is_none().then(|| sentence(quantity.why_undefined(measures)));
        view! { <td title=reason>{quantity.text_of(measures)}</td> }
    };
    let cells = shown.map(cell).collect_view();
    let name = format!("{}, seed {}", title(group), run.setup.seed);
    row(
        name,
        view! { <td>{fit}</td> {cells} <td><button on:click=move |_| opener.open(&run)>"Open in the Lab"</button></td> },
    )
}
