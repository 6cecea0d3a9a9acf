//! Results as pictures of the input space: Table 1 with Figure 5, and the rows of Figure 1a.

use std::sync::Arc;

use leptos::prelude::*;

use super::opener::RunOpener;
use super::parts::spread_cell;
use crate::base::text::{grouped, percent};
use crate::capacity::Quantity;
use crate::page::capacity::{
    ConditionRuns, Experiment, PAPER_SETS, SweepResults, TrialResult, paper_entry, paper_shapes, shape_title,
};
use crate::page::widgets::{Key, LabelKeys, headings, raised, row};

/// Table 1, with the results beside the paper's numbers.
#[component]
pub fn PaperTable(results: Signal<SweepResults>) -> impl IntoView {
    let shapes = paper_shapes().len();
    // Conditions are listed by data set, and the table has a row for each architecture.
    let order = (0..shapes).flat_map(|row| (0..PAPER_SETS.len()).map(move |column| column * shapes + row));
    let cell = move |index: usize| {
        let group = Memo::new(move |_| results.read().groups().swap_remove(index));
        move || view! { <Cell group=group.get() /> }
    };
    view! {
        <div class="nine">{order.map(cell).collect_view()}</div>
        {legend("Each picture is the run with the median |Σ₀|, and the small one below it is that run early in training.")}
    }
}

#[component]
fn Cell(group: ConditionRuns) -> impl IntoView {
    let title = format!("{} on {}", shape_title(&group.condition.shape), group.condition.set.name());
    let quantities = [("VC^Bool", Quantity::VcBool), ("|Σ₀|", Quantity::BoundaryStates), ("|Σ|", Quantity::Regions)];
    let compare = |((name, quantity), printed): ((&str, Quantity), usize)| {
        row(raised(name), view! { {spread_cell(&group, quantity)} <td>{grouped(printed)}</td> })
    };
    let rows =
        quantities.into_iter().zip(paper_entry(&group.condition).into_iter().flatten()).map(compare).collect_view();
    let no_data =
        group.runs.first().map(|run| format!("VC^NoData {}", Quantity::VcNoData.text_of(&run.last().measures)));
    let inset = |svg: String| view! { <small class="early"><span class="inset" inner_html=svg></span> "after 2% of its steps"</small> };
    let early = group.typical().and_then(|run| run.early_picture.clone()).map(inset);
    view! {
        <figure aria-label=title.clone()>
            <div><Picture run=group.typical().cloned() /> {early}</div>
            <figcaption>
                <h3>{title.clone()}</h3>
                <table>{headings(["", "here", "paper"])} <tbody>{rows}</tbody></table>
                <small>{no_data.map(|text| raised(&text))}</small>
                <small>{(!group.runs.is_empty()).then(|| group.fit_text())}</small>
            </figcaption>
        </figure>
    }
}

/// Every run of Figure 1a, or the typical run at each label noise.
#[component]
pub fn Gallery(experiment: Experiment, results: Signal<SweepResults>) -> impl IntoView {
    let tile = |title: String, run: Option<Arc<TrialResult>>| {
        let count =
            run.as_ref().map(|run| format!("|Σ₀| = {}", Quantity::BoundaryStates.text_of(&run.last().measures)));
        view! { <figure><Picture run /> <figcaption>{title} " " <b>{count}</b></figcaption></figure> }
    };
    let strips = move || {
        let groups = results.read().groups();
        let sweep = results.read().sweep.clone();
        let of_seed = |group: &ConditionRuns, seed| {
            let run = group.runs.iter().find(|run| run.setup.seed == seed).cloned();
            tile(format!("{}, seed {seed}", group.condition.set.name()), run)
        };
        let typical = |group: &ConditionRuns| {
            tile(format!("{} flipped", percent(group.condition.label_noise)), group.typical().cloned())
        };
        let strips: Vec<Vec<_>> = if experiment == Experiment::LabelNoise {
            groups.chunks(sweep.label_noises.len()).map(|row| row.iter().map(typical).collect()).collect()
        } else {
            groups.iter().map(|group| (1..=sweep.seeds).map(|seed| of_seed(group, seed)).collect()).collect()
        };
        strips.into_iter().map(|tiles| view! { <div class="strip">{tiles}</div> }).collect_view()
    };
    (
        strips,
        legend(if experiment == Experiment::LabelNoise {
            "Each picture is the run with the median |Σ₀|."
        } else {
            ""
        }),
    )
}

/// A run's input space, which opens it in the Lab. Without a run, a blank.
#[component]
pub fn Picture(run: Option<Arc<TrialResult>>) -> impl IntoView {
    let opener = expect_context::<RunOpener>();
    let Some(run) = run else { return view! { <div class="picture empty"></div> }.into_any() };
    let svg = run.picture.clone();
    let is_fitted = run.is_fitted();
    let label = format!("Open seed {} in the Lab{}", run.setup.seed, if is_fitted { "" } else { ": it did not fit" });
    view! {
        <button class="picture" title=label.clone() aria-label=label on:click=move |_| opener.open(&run)>
            <span inner_html=svg.unwrap_or_default()></span>
            {(!is_fitted).then(|| view! { <span class="unfitted">"did not fit"</span> })}
        </button>
    }
    .into_any()
}

fn legend(note: &'static str) -> impl IntoView {
    view! {
        <p class="legend">
            <LabelKeys />
            <Key class="boundary">"boundary"</Key>
            <Key class="thin">"where a neuron switches"</Key>
            {note} " Click a picture to open it in the Lab."
        </p>
    }
}
