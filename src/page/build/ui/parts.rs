//! The circuit as boxes within boxes, and the buttons that group, flip and delete the chosen parts.

use leptos::prelude::*;

use super::board::arrow;
use super::state::BuildState;
use crate::circuit::Op;
use crate::draw::viewport::Viewport;
use crate::page::build::{HandLine, HandWiring, PartPath};

const TILE_SIDE: f64 = 100.0;
/// What an arrow key does: a share of the box, or with Shift an angle in radians.
const KEY_STRIDE: f64 = 0.01;
const KEY_TURN: f64 = std::f64::consts::PI / 60.0;

#[component]
pub fn Parts() -> impl IntoView {
    let state = expect_context::<BuildState>();
    let wiring = Memo::new(move |_| state.work.read().circuit.wiring.clone());
    let is_idle = move || state.chosen.read().is_empty();
    let gate = move || match &state.chosen.read()[..] {
        [only] => wiring.read().at(only).filter(|part| !part.inputs().is_empty()).map(|_| only.clone()),
        _ => None,
    };
    let group = move |op: Op| {
        let is_off = move || state.chosen.read().len() < 2 && gate().is_none();
        view! {
            <button disabled=is_off on:click=move |_| state.rewire(|circuit, chosen| circuit.group(op, chosen))>
                {op.name()}
            </button>
        }
    };
    let flip = move |_| _ = state.change(false, |work| work.circuit.flip(&state.chosen.read()));
    let note = move || match is_idle() {
        true if wiring.read().inputs().is_empty() => "Each line is True on its blue side.".to_owned(),
        true => format!("{}. Choose parts to group them.", wiring.read().formula()),
        false if state.chosen.read().len() == 1 => "Choose more parts to group them.".to_owned(),
        false => "AND or OR groups the chosen parts.".to_owned(),
    };
    // The style sheet fits the tiles to the panel.
    let size =
        move || format!("--leaves:{};--levels:{}", wiring.read().lines().len().max(1), wiring.read().depth() + 1);
    view! {
        <section class="panel parts" data-sign="=" aria-label="Circuit">
            <div class="panel-head">
                <h2>"Circuit"</h2>
                <div class="choices" role="group" aria-label="Group the chosen parts">{[Op::And, Op::Or].map(group)}</div>
                <button
                    hidden=move || gate().is_none_or(|path| path.is_empty())
                    on:click=move |_| state.rewire(|circuit, chosen| circuit.ungroup(&chosen[0]))
                >
                    "Ungroup"
                </button>
                <button disabled=is_idle on:click=flip>"Flip"</button>
                <button disabled=is_idle on:click=move |_| state.rewire(|circuit, chosen| circuit.delete(chosen))>"Delete"</button>
            </div>
            <div class="nest" style=size>
                {move || (wiring.get() != HandWiring::NOTHING).then(|| part(state, &wiring.get(), Vec::new()))}
            </div>
            <p class="caption">{note} <span class="by-keys" hidden=is_idle>" Arrow keys move a chosen part, and with Shift turn it."</span></p>
        </section>
    }
}

fn part(state: BuildState, wiring: &HandWiring, path: PartPath) -> AnyView {
    let below = |(place, input)| part(state, input, [&path[..], &[place]].concat());
    let inputs = wiring.inputs().iter().enumerate().map(below).collect_view();
    let (text, name) = match wiring {
        HandWiring::Line(_) => (wiring.formula(), format!("Line {}", wiring.formula())),
        HandWiring::Gate(op, _) => (op.name().to_owned(), format!("Gate {}", wiring.formula())),
    };
    let path = StoredValue::new(path);
    let picture = move || {
        let port = Viewport { bounds: state.points.read().bounds, size: [TILE_SIDE; 2] };
        state.wired.with(|(circuit, nodes)| Some(port.true_set(circuit, *nodes.get(&*path.try_read_value()?)?)))
    };
    let is_chosen = move || path.try_read_value().is_some_and(|path| state.chosen.read().contains(&path));
    let tile = view! {
        <button
            class="part"
            aria-label=name
            aria-pressed=move || is_chosen().to_string()
            on:click=move |_| state.toggle(&path.get_value())
            on:keydown=move |event| is_chosen().then(|| nudge(state, &event)).flatten().unwrap_or_default()
        >
            <svg viewBox=format!("0 0 {TILE_SIDE} {TILE_SIDE}") aria-hidden="true"><path d=picture /></svg>
            {text}
        </button>
    };
    match wiring {
        HandWiring::Line(_) => tile.into_any(),
        HandWiring::Gate(..) => view! { <div class="group">{tile} <div>{inputs}</div></div> }.into_any(),
    }
}

fn nudge(state: BuildState, event: &web_sys::KeyboardEvent) -> Option<()> {
    let way = arrow(event)?;
    let size = state.points.read().bounds.size();
    let change = |line: HandLine| match event.shift_key() {
        true => line.turned((way[1] - way[0]) * KEY_TURN),
        false => line.moved([0, 1].map(|axis| way[axis] * KEY_STRIDE * size[axis])),
    };
    state.change(event.repeat(), |work| {
        for line in work.circuit.lines_under(&state.chosen.read()) {
            work.circuit.lines[line] = change(work.circuit.lines[line]);
        }
    });
    Some(())
}
