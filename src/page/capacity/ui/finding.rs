//! The opening picture: one column of Table 1, in which depth multiplies the regions and not the boundary's pieces.

use leptos::prelude::*;

use super::launch::Launch;
use super::pictures::Picture;
use super::state::ExperimentState;
use crate::base::text::counted;
use crate::capacity::Quantity;
use crate::data::DataSet;
use crate::page::capacity::{ConditionRuns, PAPER_SETS};
use crate::page::widgets::hinted_choices;

/// The claim, over three depths on one data set. The `state` is that of Table 1.
#[component]
pub fn DepthFinding(state: ExperimentState) -> impl IntoView {
    let set = RwSignal::new(DataSet::DataIi);
    let figures = move || {
        let mut groups = state.results.read().groups();
        groups.retain(|group| group.condition.set == set.get());
        let medians = groups.iter().filter_map(|group| group.spread(Quantity::Regions)).map(|spread| spread.median);
        let most = medians.fold(1.0, f64::max);
        groups.iter().map(|group| figure(group, most)).collect_view()
    };
    let sets = PAPER_SETS.into_iter().zip(["Easy data", "Medium", "Hard"]).map(|(set, name)| (set, name, set.name()));
    view! {
        <section class="depth-finding" aria-label="The finding" aria-busy=move || state.loading.is_busy().to_string()>
            <h2 class="claim">
                "A deeper network learns a more complicated function, "
                <strong>"but not a more complicated classifier."</strong>
            </h2>
            <div class="depths">{figures}</div>
            <p class="prose">
                "So Snyder and Vishwanath claim, though it does not hold in every run. Grey lines cut a network into regions, "
                "and only those on the bold boundary shape its answer. The figures are medians, with their ranges."
            </p>
            <div class="launch">
                {hinted_choices("Data", sets, move || set.get(), move |chosen| set.set(chosen))}
                <Launch state />
            </div>
        </section>
    }
}

/// The bars share one scale, on which `most` is the full width.
fn figure(group: &ConditionRuns, most: f64) -> AnyView {
    let title = counted(group.condition.shape.widths().len(), "layer");
    let count = |quantity: Quantity, class: &'static str, noun: &'static str| {
        let spread = group.spread(quantity)?;
        Some(view! {
            <p class=class>
                <i style=format!("width:{:.1}%", 100.0 * spread.median / most)></i>
                <b>{quantity.text(spread.median)}</b> " " {noun} " " <small>{spread.range_text(quantity)}</small>
            </p>
        })
    };
    view! {
        <figure aria-label=title.clone()>
            <h3>{title.clone()}</h3>
            <Picture run=group.typical().cloned() />
            <figcaption>
                {count(Quantity::Regions, "all-regions", "regions")}
                {count(Quantity::BoundaryStates, "on-boundary", "on the boundary")}
            </figcaption>
        </figure>
    }
    .into_any()
}
