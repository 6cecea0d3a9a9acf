//! The choice of points, and the buttons that add lines, fit them and undo.

use leptos::prelude::*;

use super::focus_soon;
use super::state::BuildState;
use crate::data::{DataSet, DataSpec};
use crate::page::build::HandLine;
use crate::page::lab::Painting;
use crate::page::widgets::Choice;

/// Each added line is turned by this from the last, so that none hides another.
const GOLDEN_ANGLE: f64 = 2.399_963;

#[component]
pub fn Toolbar() -> impl IntoView {
    let state = expect_context::<BuildState>();
    let table_name = move || state.work.read().painting.source_name().map(str::to_owned);
    let option = move |set: DataSet| {
        view! { <option prop:selected=move || state.work.read().data.set == set && table_name().is_none()>{set.name()}</option> }
    };
    let choose = move |event| {
        let set = DataSet::PLAIN.into_iter().find(|set| set.name() == event_target_value(&event));
        let Some(set) = set else { return };
        state.change(false, |work| (work.data, work.painting) = (DataSpec::new(set, 1), Painting::default()));
    };
    let add = move |_| {
        let bounds = state.points.read().bounds;
        let (sin, cos) = libm::sincos(GOLDEN_ANGLE * state.work.read().circuit.lines.len() as f64);
        let handle = |way: f64| bounds.at([0.5 + 0.25 * sin + way * cos, 0.5 - 0.25 * cos + way * sin]);
        state.outline.set(None);
        state.add_line(HandLine([-0.2, 0.2].map(handle)));
        focus_soon(".build .part[aria-pressed=true]");
    };
    let is_tracing = Signal::derive(move || state.outline.read().is_some());
    let trace = move || match state.outline.get() {
        Some(corners) if corners.len() > 2 => state.close_outline(),
        outline => {
            state.let_go();
            state.outline.set(outline.xor(Some(Vec::new())));
            focus_soon(".build .stage.tracing");
        }
    };
    let cannot_fit = move || state.work.read().circuit.lines.is_empty() || state.points.read().train.is_empty();
    view! {
        <div class="bar">
            <select aria-label="Points" on:change=choose>
                {move || table_name().map(|name| view! { <option selected disabled>{name}</option> })}
                {DataSet::PLAIN.map(option)}
            </select>
            <button on:click=add>"Add a line"</button>
            <Choice toggles=true chosen=is_tracing choose=trace>"Trace a shape"</Choice>
            <button title="Move the lines to the points" disabled=cannot_fit on:click=move |_| state.fit()>"Fit"</button>
            <button class="plain" disabled=move || !state.changes.read().can_undo() && !is_tracing.get() on:click=move |_| state.undo()>
                "Undo"
            </button>
            <button class="plain" disabled=move || !state.changes.read().can_redo() on:click=move |_| state.redo()>"Redo"</button>
            <button class="plain from-lab" on:click=move |_| state.start_from_lab()>"Start from the Lab's circuit"</button>
        </div>
    }
}
