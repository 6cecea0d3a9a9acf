//! The plane, on which lines are drawn and dragged, and shapes are traced.

use std::fmt::Write;

use leptos::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use super::state::BuildState;
use crate::analysis::plane::CircuitSplitter;
use crate::base::geometry::{Bounds, Point, distance};
use crate::circuit::{Circuit, NodeId};
use crate::page::build::{HandLine, HandWiring};
use crate::page::widgets::keys;
use crate::page::widgets::{Gesture, index_at, place_in, type_scale, watch_size};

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

/// A box as a picture of some size.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport {
    pub bounds: Bounds,
    pub size: Point,
}

impl Viewport {
    fn pixel(self, point: Point) -> Point {
        let [across, up] = self.bounds.shares(point);
        [across * self.size[0], (1.0 - up) * self.size[1]]
    }

    /// Rounded to a thousandth of the box, which keeps links short.
    fn point(self, [x, y]: Point) -> Point {
        let point = self.bounds.at([x / self.size[0], 1.0 - y / self.size[1]].map(|share| share.clamp(0.0, 1.0)));
        let scale = libm::exp10(3.0 - libm::log10(self.bounds.size()[0].min(self.bounds.size()[1])).floor());
        point.map(|value| (value * scale).round() / scale)
    }

    fn path(self, points: impl IntoIterator<Item = Point>) -> String {
        self.marks(points, "").replace('M', "L").replacen('L', "M", 1)
    }

    fn marks(self, points: impl IntoIterator<Item = Point>, mark: &str) -> String {
        points.into_iter().map(|point| self.pixel(point)).fold(String::new(), |mut path, [x, y]| {
            let _ = write!(path, "M{x:.1} {y:.1}{mark}");
            path
        })
    }

    /// Where a node is True.
    pub fn true_set(self, circuit: &Circuit, node: NodeId) -> String {
        let polygons =
            CircuitSplitter::for_pictures(circuit, self.bounds, 2.0 * self.size[0]).picture(node, &self.bounds);
        polygons.iter().map(|polygon| self.path(polygon.iter().map(|corner| corner.point())) + "Z").collect()
    }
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
        pen.set(Some(port.point(pixel)));
        let motion = gesture.follow(&event).filter(|_| !gesture.was_pinch() && state.outline.read().is_none())?;
        let (line, moved) = match grip.get_value() {
            Grip::Ground(from) => {
                if distance(from, pixel) > REACH && state.add_line(HandLine([from, pixel].map(|end| port.point(end)))) {
                    grip.set_value(Grip::Handle(state.work.read().circuit.lines.len() - 1, 1));
                    has_changed.set_value(true);
                }
                return None;
            }
            Grip::Line(line) => {
                let per_pixel = [0, 1].map(|axis| port.bounds.size()[axis] / port.size[axis]);
                let by = [motion.pan[0] * per_pixel[0], -motion.pan[1] * per_pixel[1]];
                (line, state.work.read().circuit.lines.get(line)?.moved(by))
            }
            Grip::Handle(line, handle) => {
                let mut moved = *state.work.read().circuit.lines.get(line)?;
                moved.0[handle] = port.point(pixel);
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
        _ if state.outline.read().is_some() => add_corner(port.get().point(place_in(&event))),
        _ if !gesture.was_click() => {}
        Grip::Ground(_) => state.chosen.set(Vec::new()),
        Grip::Line(line) | Grip::Handle(line, _) => {
            let wiring = state.work.get().circuit.wiring;
            if !event.shift_key() {
                state.chosen.set(Vec::new());
            }
            wiring
                .parts()
                .iter()
                .filter(|(_, part)| **part == HandWiring::Line(line))
                .for_each(|(path, _)| state.toggle(path));
        }
    };
    let key = move |event: KeyboardEvent| {
        let bounds = state.outline.get().map(|_| port.get().bounds)?;
        let here = pen.get().unwrap_or(bounds.centre());
        if keys::is_press(&event) {
            add_corner(here);
        }
        let way = arrow(&event)?;
        pen.set(Some(
            bounds.at([0, 1].map(|axis| (bounds.shares(here)[axis] + KEY_STRIDE * way[axis]).clamp(0.0, 1.0))),
        ));
        Some(())
    };
    let hint = move || match state.outline.read().is_some() {
        true => "Click each corner, and then the first again. Arrow keys and Enter work too.",
        false => "Drag to draw a line. Drag a line to move it, or a handle to turn it.",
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
    let marks = move |label: bool| {
        let (arm, span) = (arm(), 2.0 * arm());
        let upright = if label { format!("m-{arm:.1}-{arm:.1}v{span:.1}") } else { String::new() };
        let points = state.points.get();
        let own = points.train.points().filter(|(_, own)| *own == label).map(|(point, _)| point);
        port.get().marks(own, &format!("m-{arm:.1} 0h{span:.1}{upright}"))
    };
    let rings = move || {
        let radius = (arm() + 2.5).round();
        port.get().marks(state.missed.get(), &format!("m0-{radius}a{radius} {radius} 0 1 0 .1 0"))
    };
    let count = Memo::new(move |_| state.work.read().circuit.lines.len());
    let lit = Memo::new(move |_| state.work.read().circuit.lines_under(&state.chosen.read()));
    let outline = move || {
        let corners = state.outline.get()?;
        let all = || corners.iter().copied().chain(pen.get());
        Some(port.get().path(all()) + &port.get().marks(all(), "m0-5a5 5 0 1 0 .1 0"))
    };
    view! {
        <svg aria-hidden="true">
            <path class="true-side" d=move || state.wired.with(|(circuit, _)| port.get().true_set(circuit, circuit.root())) />
            <path class="missed" d=rings />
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
    let path = move || Some(port.get().path(chord()?));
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
