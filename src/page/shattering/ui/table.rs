//! The table of labels: one slice to paint, and the others beside it.

use leptos::prelude::*;
use web_sys::PointerEvent;

use super::state::ShatteringState;
use super::{Key, arrow, is_press};
use crate::page::shattering::{TablePoint, slice_picture};
use crate::page::widgets::{Choice, Gesture, place_in, watch_size};

/// The table of labels, to paint on.
#[component]
pub fn Table() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let paints = RwSignal::new(true);
    let bits = Memo::new(move |_| state.table.read().order().bits());
    let slice_choice = move |m: usize| {
        view! {
            <Choice
                chosen=Signal::derive(move || state.picked.get().m == m)
                choose=move || state.pick(TablePoint { m, ..state.picked.get() })
            >
                <Slice m />
                {format!("m = {}", m + 1)}
            </Choice>
        }
    };
    view! {
        <div class="panel labels">
            <div class="panel-head">
                <h3>"Labels"</h3>
                <div class="choices" role="group" aria-label="Tool">
                    <Choice
                        title="Click to flip a label, or drag to paint"
                        chosen=paints
                        choose=move || paints.set(true)
                    >
                        "Paint"
                    </Choice>
                    <Choice
                        title="Click to trace a point and leave its label"
                        chosen=Signal::derive(move || !paints.get())
                        choose=move || paints.set(false)
                    >
                        "Pick"
                    </Choice>
                </div>
            </div>
            <div class="table">
                <span class="columns">"column " <i>"q"</i> " →"</span>
                <span class="rows">"← row " <i>"p"</i></span>
                <Canvas paints />
                <div class="slices" role="group" aria-label="Slice">
                    {move || (0..bits.get()).map(slice_choice).collect_view()}
                </div>
            </div>
            <div class="legend">
                <Key class="true" sign="+">
                    "True"
                </Key>
                <Key class="false" sign="−">
                    "False"
                </Key>
                <Key class="picked">"picked point"</Key>
            </div>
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
    let pick_at = move |event: &PointerEvent| {
        let [q, p] = place_in(event).map(|pixel| (pixel / size.get()[0] * n() as f64) as usize);
        state.pick(TablePoint { p, q, ..state.picked.get() });
    };

    let press = move |event: PointerEvent| {
        gesture.press(&event);
        if event.button() == 0 {
            pick_at(&event);
            paints.get().then(|| state.flip());
        }
    };
    // Only the press is kept for Undo, so a stroke is undone as one.
    let drag = move |event: PointerEvent| {
        if gesture.follow(&event).is_some() {
            let from = state.picked.get();
            pick_at(&event);
            if paints.get() {
                state.settings.update(|settings| settings.table.spread(from, settings.picked));
            }
        }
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
            on:pointerup=move |event| gesture.release(&event)
            on:pointercancel=move |event| gesture.release(&event)
            on:keydown=on_key
        >
            <Slice m=Memo::new(move |_| state.picked.get().m) />
            <i class="pick-frame" style=frame></i>
        </div>
    }
}

#[component]
fn Slice(#[prop(into)] m: Signal<usize>) -> impl IntoView {
    let table = expect_context::<ShatteringState>().table;
    let paths = Memo::new(move |_| slice_picture(&table.get(), m.get()));
    let n = move || table.read().order().n();
    let path = move |index: usize| move || paths.read()[index].clone();
    view! {
        <svg class="slice" data-n=n viewBox=move || format!("0 0 {0} {0}", n()) aria-hidden="true">
            <path class="true-area" d=path(0) />
            <path class="grid" d=path(3) />
            <path class="marks true" d=path(1) />
            <path class="marks false" d=path(2) />
        </svg>
    }
}
