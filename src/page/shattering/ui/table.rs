//! The table of labels: one slice to paint, and the others beside it.

use leptos::prelude::*;
use web_sys::PointerEvent;

use super::state::ShatteringState;
use crate::base::geometry::Point;
use crate::page::shattering::TablePoint;
use crate::page::widgets::keys::{arrow, is_press};
use crate::page::widgets::{Choice, Gesture, Key, LabelKeys, hinted_choices, place_in, watch_size};

/// A table of more rows than this has no room for + and −.
const LARGEST_SIGNED: usize = 32;

/// The table of labels, to paint on.
#[component]
pub fn Table() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let paints = RwSignal::new(true);
    let bits = Memo::new(move |_| state.table.read().order().bits());
    let slice_choice = move |m: usize| {
        let chosen = Signal::derive(move || state.picked.get().m == m);
        view! {
            <Choice chosen choose=move || state.pick(TablePoint { m, ..state.picked.get() })>
                <Slice m />
                {format!("m = {}", m + 1)}
            </Choice>
        }
    };
    let tools = [
        (true, "Paint", "Click to flip a label, or drag to paint"),
        (false, "Pick", "Click to trace a point and leave its label"),
    ];
    view! {
        <div class="panel labels">
            <div class="panel-head">
                <h3>"Labels"</h3>
                {hinted_choices("Tool", tools, move || paints.get(), move |tool| paints.set(tool))}
            </div>
            <div class="table">
                <span class="columns">"column " <i>"q"</i> " →"</span>
                <span class="rows">"← row " <i>"p"</i></span>
                <Canvas paints />
                <div class="slices" role="group" aria-label="Slice">
                    {move || (0..bits.get()).map(slice_choice).collect_view()}
                </div>
            </div>
            <div class="legend"><LabelKeys /> <Key class="picked">"picked point"</Key></div>
        </div>
    }
}

#[component]
fn Canvas(paints: RwSignal<bool>) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let gesture = Gesture::default();
    let n = move || state.table.read().order().n();
    let pick_at = move |place: Point| {
        let [q, p] = place.map(|pixel| (pixel / size.get()[0] * n() as f64) as usize);
        state.pick(TablePoint { p, q, ..state.picked.get() });
    };
    // Where a finger came down. It may mean to scroll, so nothing is done until it lifts or moves sideways.
    let undecided = StoredValue::new(None::<Point>);
    let begin = move || {
        let place = undecided.write_value().take();
        if let Some(place) = place {
            pick_at(place);
            paints.get().then(|| state.flip());
        }
    };
    let press = move |event: PointerEvent| {
        gesture.press(&event);
        undecided.set_value((event.button() == 0 && event.is_primary()).then(|| place_in(&event)));
        (event.pointer_type() != "touch").then(begin);
    };
    // Only the first cell is kept for Undo, so a stroke is undone as one.
    let drag = move |event: PointerEvent| {
        let [x, y] = place_in(&event);
        let is_upright = undecided.get_value().is_some_and(|from| (y - from[1]).abs() >= (x - from[0]).abs());
        if gesture.follow(&event).is_some() && !is_upright && !gesture.was_pinch() {
            begin();
            let from = state.picked.get();
            pick_at([x, y]);
            if paints.get() {
                state.settings.update(|settings| settings.table.spread(from, settings.picked));
            }
        }
    };
    let lift = move |event: PointerEvent| {
        gesture.release(&event);
        gesture.was_click().then(begin);
    };
    let on_key = move |event| {
        let TablePoint { p, q, m } = state.picked.get();
        match arrow(&event) {
            Some([right, down]) => {
                state.pick(TablePoint { p: p.saturating_add_signed(down), q: q.saturating_add_signed(right), m })
            }
            None if is_press(&event) => state.flip(),
            None => {}
        }
    };
    let frame = move || {
        let TablePoint { p, q, .. } = state.picked.get();
        let cell = 100.0 / n() as f64;
        format!("left: {}%; top: {}%; width: {cell}%; height: {cell}%", q as f64 * cell, p as f64 * cell)
    };
    view! {
        <div
            class="cells"
            class:paints=paints
            node_ref=stage
            role="application"
            prop:tabIndex=0
            aria-label="The table of labels. Arrow keys pick a point, and Enter flips its label."
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=lift
            on:pointercancel=move |event| gesture.release(&event)
            on:keydown=on_key
        >
            <Slice m=Memo::new(move |_| state.picked.get().m) />
            <i class="pick-frame" style=frame></i>
        </div>
    }
}

/// One slice of the table, at one unit to a cell.
#[component]
fn Slice(#[prop(into)] m: Signal<usize>) -> impl IntoView {
    let table = expect_context::<ShatteringState>().table;
    let n = move || table.read().order().n();
    let marks = move |label: bool, mark: &str| -> String {
        let (table, m) = (table.read(), m.get());
        let spots = table.order().spots().filter(|&spot| spot.m == m && table.label(spot) == label);
        spots.map(|TablePoint { p, q, .. }| format!("M{q} {p}{mark}")).collect()
    };
    let grid = move || (1..n()).map(|line| format!("M{line} 0V{0}M0 {line}H{0}", n())).collect::<String>();
    view! {
        <svg class="slice" data-n=n viewBox=move || format!("0 0 {0} {0}", n()) aria-hidden="true">
            <path class="true-area" d=move || marks(true, "h1v1h-1z") />
            <Show when=move || { n() <= LARGEST_SIGNED }>
                <path class="grid" d=grid />
                <path class="marks true" d=move || marks(true, "m.3 .5h.4m-.2-.2v.4") />
                <path class="marks false" d=move || marks(false, "m.3 .5h.4") />
            </Show>
        </svg>
    }
}
