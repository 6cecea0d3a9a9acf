//! The table of labels: one slice to paint, and the others beside it.

use leptos::prelude::*;
use web_sys::PointerEvent;

use super::desk::Desk;
use super::{Key, arrow, is_press};
use crate::shatter::{Spot, slice_picture};
use crate::ui::widgets::{Choice, Gesture, place_in, watch_size};

#[component]
pub fn Table() -> impl IntoView {
    let (desk, paints) = (expect_context::<Desk>(), RwSignal::new(true));
    let bits = Memo::new(move |_| desk.table.read().order().bits());
    let slice_choice = move |m: usize| {
        view! {
            <Choice
                chosen=Signal::derive(move || desk.picked.get().m == m)
                choose=move || desk.pick(Spot { m, ..desk.picked.get() })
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
    let (desk, stage) = (expect_context::<Desk>(), NodeRef::new());
    let (size, gesture) = (watch_size(stage), Gesture::new());
    let n = move || desk.table.read().order().n();
    let pick_at = move |event: &PointerEvent| {
        let [q, p] = place_in(event).map(|pixel| (pixel / size.get()[0] * n() as f64) as usize);
        desk.pick(Spot { p, q, ..desk.picked.get() });
    };

    let press = move |event: PointerEvent| {
        gesture.press(&event);
        if event.button() == 0 {
            pick_at(&event);
            paints.get().then(|| desk.flip());
        }
    };
    // Only the press is kept for Undo, so a stroke is undone as one.
    let drag = move |event: PointerEvent| {
        if gesture.follow(&event).is_some() {
            let from = desk.picked.get();
            pick_at(&event);
            if paints.get() {
                desk.sheet.update(|sheet| sheet.table.spread(from, sheet.picked));
            }
        }
    };
    let on_key = move |event| {
        let Spot { p, q, m } = desk.picked.get();
        match arrow(&event) {
            Some([right, down]) => {
                desk.pick(Spot { p: p.saturating_add_signed(down), q: q.saturating_add_signed(right), m })
            }
            None if is_press(&event) => desk.flip(),
            None => {}
        }
    };
    let frame = move || {
        let (Spot { p, q, .. }, cell) = (desk.picked.get(), 100.0 / n() as f64);
        format!("left: {}%; top: {}%; width: {cell}%; height: {cell}%", q as f64 * cell, p as f64 * cell)
    };
    view! {
        <div
            class="cells"
            class:paints=paints
            node_ref=stage
            role="application"
            tabindex="0"
            aria-label="The table of labels. Arrow keys pick a point, and Enter flips its label."
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=move |event| gesture.release(&event)
            on:pointercancel=move |event| gesture.release(&event)
            on:keydown=on_key
        >
            <Slice m=Memo::new(move |_| desk.picked.get().m) />
            <i class="pick-frame" style=frame></i>
        </div>
    }
}

#[component]
fn Slice(#[prop(into)] m: Signal<usize>) -> impl IntoView {
    let table = expect_context::<Desk>().table;
    let (paths, n) = (Memo::new(move |_| slice_picture(&table.get(), m.get())), move || table.read().order().n());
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
