//! Results as tables: the medians of each condition, and every run.

use std::sync::Arc;

use leptos::prelude::*;

use super::opener::RunOpener;
use super::parts::{headings, spread_cell};
use crate::base::text::{counted, sentence};
use crate::capacity::Quantity;
use crate::page::capacity::{ConditionRuns, SweepCondition, SweepResults, TrialResult, shape_title};
use crate::train::TrainingHalt;

const SHOWN: [Quantity; 6] = [
    Quantity::Regions,
    Quantity::BoundaryStates,
    Quantity::VcBool,
    Quantity::GammaBool,
    Quantity::Frobenius,
    Quantity::Gap,
];

const SHOWN_WITH_GUARANTEES: [Quantity; 6] = [
    Quantity::Atoms,
    Quantity::TestError,
    Quantity::Guarantee,
    Quantity::ShortAtoms,
    Quantity::ShortTestError,
    Quantity::ShortGuarantee,
];

fn shown(results: Signal<SweepResults>) -> [Quantity; 6] {
    if results.read_untracked().sweep.guarantees { SHOWN_WITH_GUARANTEES } else { SHOWN }
}

fn title(group: &ConditionRuns) -> String {
    let SweepCondition { set, label_noise, shape, size, decay } = &group.condition;
    let parts = [
        (*label_noise > 0.0).then(|| format!(", label noise {label_noise}")),
        size.filter(|_| group.counts_all).map(|size| format!(", {}", counted(size as usize, "point"))),
        (*decay != [0.0; 2]).then(|| format!(", {}", group.condition.decay_name())),
    ];
    format!("{}, {}{}", set.name(), shape_title(shape), parts.into_iter().flatten().collect::<String>())
}

/// A row for each condition of a sweep.
#[component]
pub fn Summary(
    /// The runs that have finished.
    results: Signal<SweepResults>,
) -> impl IntoView {
    let row = move |group: &ConditionRuns| {
        view! {
            <tr>
                <th scope="row">{title(group)}</th>
                <td>{group.failed()} " of " {group.runs.len()}</td>
                {shown(results).map(|quantity| spread_cell(group, quantity)).collect_view()}
            </tr>
        }
    };
    view! {
        <small class="sideways">"Scroll the table sideways for more columns →"</small>
        <div class="scroller" prop:tabIndex=0>
            <table aria-label="Medians and ranges">
                {headings(["Median and range", "did not fit"].into_iter().chain(shown(results).map(Quantity::name)))}
                <tbody>{move || results.read().groups().iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

/// A row for each run of a sweep.
#[component]
pub fn Runs(
    /// The runs that have finished.
    results: Signal<SweepResults>,
) -> impl IntoView {
    // A table of thousands of rows is built only for those who open it.
    let is_open = RwSignal::new(false);
    let rows = move || {
        let groups = if is_open.get() { results.read().groups() } else { Vec::new() };
        groups
            .iter()
            .flat_map(|group| group.runs.iter().map(|run| run_row(group, run.clone(), shown(results))))
            .collect_view()
    };
    view! {
        <details on:toggle=move |event| is_open.set(event_target::<web_sys::HtmlDetailsElement>(&event).open())>
            <summary>"Every run, and the command that repeats them"</summary>
            <code>{move || results.read().sweep.command()}</code>
            <div class="scroller" prop:tabIndex=0>
                <table aria-label="Runs">
                    {headings(["Run", "fit"].into_iter().chain(shown(results).map(Quantity::name)).chain([""]))}
                    <tbody>{rows}</tbody>
                </table>
            </div>
        </details>
    }
}

fn run_row(group: &ConditionRuns, run: Arc<TrialResult>, shown: [Quantity; 6]) -> impl IntoView + use<> {
    let opener = expect_context::<RunOpener>();
    let measures = &run.last().measures;
    let fit = match run.halt {
        Some(TrainingHalt::Diverged) => "diverged".to_owned(),
        Some(_) => "stalled".to_owned(),
        None if run.is_fitted() => "fitted".to_owned(),
        None => format!("{} wrong", Quantity::TrainError.text_of(measures)),
    };
    let cell = |quantity: Quantity| {
        let reason = quantity.of(measures).is_none().then(|| sentence(quantity.why_undefined(measures)));
        view! { <td title=reason>{quantity.text_of(measures)}</td> }
    };
    let cells = shown.map(cell).collect_view();
    let name = format!("{}, seed {}", title(group), run.setup.seed);
    view! {
        <tr>
            <th scope="row">{name}</th>
            <td>{fit}</td>
            {cells}
            <td>
                <button on:click=move |_| opener.open(&run)>"Open in the Lab"</button>
            </td>
        </tr>
    }
}
