//! The plane, on which lines are drawn and dragged, and shapes are traced.

use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use super::state::BuildState;
use crate::base::geometry::{Point, distance};
use crate::draw::svg::disc;
use crate::draw::viewport::Viewport;
use crate::page::build::{HandLine, HandWiring};
use crate::page::widgets::{Gesture, index_at, keys, place_in, type_scale, watch_size};

/// In pixels: the least length of a new line, and how near its first corner a click closes a shape.
const REACH: f64 = 16.0;
const KEY_STRIDE: f64 = 0.02;

/// What a press took hold of.
#[derive(Clone, Copy)]
enum Grip {
    /// The plane, at this pixel.
    Ground(Point),
    Line(usize),
    Handle(usize, usize),
}

/// The point at a pixel, rounded to a thousandth of the box, which keeps links short.
fn point_at(port: Viewport, pixel: Point) -> Point {
    let [width, height] = port.bounds.size();
    let scale = libm::exp10(3.0 - libm::log10(width.min(height)).floor());
    port.point(pixel).map(|value| (value * scale).round() / scale)
}

/// The way that an arrow key points, with y upwards.
pub fn arrow(event: &KeyboardEvent) -> Option<Point> {
    let [across, down] = keys::arrow(event)?;
    Some([across as f64, -down as f64])
}

#[component]
pub fn Board() -> impl IntoView {
    let state = expect_context::<BuildState>();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let port =
        Memo::new(move |_| Viewport { bounds: state.points.read().bounds, size: size.get().map(|side| side.max(1.0)) });
    let gesture = Gesture::default();
    let grip = StoredValue::new(Grip::Ground([0.0; 2]));
    let has_changed = StoredValue::new(false);
    let pen = RwSignal::new(None::<Point>);

    let press = move |event: PointerEvent| {
        gesture.press(&event);
        has_changed.set_value(false);
        grip.set_value(match (index_at(&event, "data-line"), index_at(&event, "data-handle")) {
            (Some(line), Some(handle)) => Grip::Handle(line, handle),
            (Some(line), None) => Grip::Line(line),
            _ => Grip::Ground(place_in(&event)),
        });
    };
    let drag = move |event: PointerEvent| {
        let (port, pixel) = (port.get(), place_in(&event));
        pen.set(Some(point_at(port, pixel)));
        let motion = gesture.follow(&event).filter(|_| !gesture.was_pinch() && state.outline.read().is_none())?;
        let (line, moved) = match grip.get_value() {
            Grip::Ground(from) => {
                let drawn = HandLine([from, pixel].map(|end| point_at(port, end)));
                if distance(from, pixel) > REACH && state.add_line(drawn) {
                    grip.set_value(Grip::Handle(state.work.read().circuit.lines.len() - 1, 1));
                    has_changed.set_value(true);
                }
                return None;
            }
            Grip::Line(line) => {
                let per_pixel = [0, 1].map(|axis| port.bounds.size()[axis] / port.size[axis]);
                let by = [motion.pan[0] * per_pixel[0], -motion.pan[1] * per_pixel[1]];
                (line, line_at(state, line)?.moved(by))
            }
            Grip::Handle(line, handle) => {
                let mut moved = line_at(state, line)?;
                moved.0[handle] = point_at(port, pixel);
                (line, Some(moved).filter(HandLine::is_sound)?)
            }
        };
        if state.change(has_changed.get_value(), |work| work.circuit.lines[line] = moved) {
            has_changed.set_value(true);
        }
        Some(())
    };
    let add_corner = move |corner: Point| {
        let corners = state.outline.get().unwrap_or_default();
        let is_near = |other: &Point| distance(port.get().pixel(*other), port.get().pixel(corner)) < REACH;
        if corners.len() > 2 && (is_near(&corners[0]) || corners.last() == Some(&corner)) {
            return state.close_outline();
        }
        state.outline.set(Some([corners, vec![corner]].concat()));
    };
    let click = move |event: web_sys::MouseEvent| match grip.get_value() {
        _ if state.outline.read().is_some() => add_corner(point_at(port.get(), place_in(&event))),
        _ if !gesture.was_click() => {}
        Grip::Ground(_) => state.chosen.set(Vec::new()),
        Grip::Line(line) | Grip::Handle(line, _) => {
            let wiring = state.work.get().circuit.wiring;
            if !event.shift_key() {
                state.chosen.set(Vec::new());
            }
            let uses = wiring.parts().into_iter().filter(|(_, part)| **part == HandWiring::Line(line));
            uses.for_each(|(path, _)| state.toggle(&path));
        }
    };
    let key = move |event: KeyboardEvent| {
        let bounds = state.outline.get().map(|_| port.get().bounds)?;
        let here = pen.get().unwrap_or(bounds.centre());
        if keys::is_press(&event) {
            add_corner(here);
        }
        let way = arrow(&event)?;
        let shares = [0, 1].map(|axis| (bounds.shares(here)[axis] + KEY_STRIDE * way[axis]).clamp(0.0, 1.0));
        pen.set(Some(bounds.at(shares)));
        Some(())
    };
    let hint = move || match state.outline.read().is_some() {
        true => "Click each corner, and then the first again. Arrow keys and Enter work too.",
        false => "Drag to draw a line, move one, or turn it by a handle. Circled points are wrong.",
    };
    view! {
        <section class="panel sketch" aria-label="Plane">
            <div class="panel-head"><h2>"Your lines"</h2></div>
            <div
                class="stage"
                class:tracing=move || state.outline.read().is_some()
                node_ref=stage
                role="application"
                prop:tabIndex=0
                aria-label="The points, and where the circuit is True"
                on:pointerdown=press
                on:pointermove=move |event| drag(event).unwrap_or_default()
                on:pointerup=move |event| gesture.release(&event)
                on:pointercancel=move |event| gesture.release(&event)
                on:click=click
                on:keydown=move |event| key(event).unwrap_or_default()
            >
                <Drawing port pen />
            </div>
            <p class="caption">{hint}</p>
        </section>
    }
}

#[component]
fn Drawing(port: Memo<Viewport>, pen: RwSignal<Option<Point>>) -> impl IntoView {
    let state = expect_context::<BuildState>();
    let arm = move || (port.get().size[0] / (state.points.read().train.len() as f64).sqrt() / 6.0).clamp(1.5, 4.5);
    let marks = move |label: bool| port.get().signs(&state.points.read().train, label, arm());
    let rings = move |points: &[Point], radius: f64| -> String {
        points.iter().map(|&point| disc(port.get().pixel(point), radius)).collect()
    };
    let count = Memo::new(move |_| state.work.read().circuit.lines.len());
    let lit = Memo::new(move |_| state.work.read().circuit.lines_under(&state.chosen.read()));
    let outline = move || {
        let corners: Vec<Point> = state.outline.get()?.into_iter().chain(pen.get()).collect();
        Some(rings(&corners, 5.0) + &port.get().line(corners))
    };
    view! {
        <svg aria-hidden="true">
            <path class="true-side" d=move || state.wired.with(|(circuit, _)| port.get().true_set(circuit, circuit.root())) />
            <path class="missed" d=move || rings(&state.missed.read(), (arm() + 2.5).round()) />
            <path class="minus" d=move || marks(false) />
            <path class="plus" d=move || marks(true) />
            <For each=move || 0..count.get() key=|&line| line children=move |line| view! { <Rule line port lit /> } />
            <For each=move || 0..count.get() key=|&line| line children=move |line| view! { <Handles line port lit /> } />
            <path class="outline" d=outline />
        </svg>
    }
}

fn line_at(state: BuildState, line: usize) -> Option<HandLine> {
    state.work.read().circuit.lines.get(line).copied()
}

/// One line, with a comb on its True side.
#[component]
fn Rule(line: usize, port: Memo<Viewport>, lit: Memo<Vec<usize>>) -> impl IntoView {
    let state = expect_context::<BuildState>();
    let chord = move || line_at(state, line)?.chord(&port.get().bounds);
    let comb = move || {
        let [from, to] = chord()?.map(|end| port.get().pixel(end));
        let [x, y] = [to[1] - from[1], from[0] - to[0]].map(|part| 4.0 * part / distance(from, to).max(1.0));
        Some(format!("translate({x:.1} {y:.1})"))
    };
    let path = move || Some(port.get().line(chord()?));
    view! {
        <g class="rule" class:lit=move || lit.read().contains(&line) data-line=line>
            <path class="comb" d=path transform=comb />
            <path class="ink" d=path />
            <path class="reach" d=path />
        </g>
    }
}

/// Among many lines, only the chosen ones show their handles.
#[component]
fn Handles(line: usize, port: Memo<Viewport>, lit: Memo<Vec<usize>>) -> impl IntoView {
    const FEW: usize = 6;
    let state = expect_context::<BuildState>();
    let handle = move |handle: usize| {
        let place = move || {
            let [x, y] = port.get().pixel(line_at(state, line)?.0[handle]);
            Some(format!("translate({x:.1} {y:.1}) scale({})", type_scale()))
        };
        view! {
            <g data-handle=handle transform=place>
                <circle class="reach" r="20" />
                <circle r="10" />
                <text dy="4.5">{line + 1}</text>
            </g>
        }
    };
    let is_lit = move || lit.read().contains(&line);
    view! {
        <g class="handles" class:lit=is_lit class:idle={move || !is_lit() && state.work.read().circuit.lines.len() > FEW} data-line=line>
            {[0, 1].map(handle)}
        </g>
    }
}
