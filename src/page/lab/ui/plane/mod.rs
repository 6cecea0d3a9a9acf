//! The input space: points, labels, neuron lines, the boundary and the probe.

pub mod legend;
pub mod paint;
mod sheet;
mod tools;

use leptos::html;
use leptos::prelude::*;

use super::context::LabContext;
use crate::base::geometry::{Point, Scope};
use crate::base::text::truth;
use crate::data::Units;
use crate::draw::scale::Scale;
use crate::page::lab::{Run, Subject};
use crate::page::widgets::{
    Choice, Gesture, Icon, Key, Painter, ZoomButtons, choices, hinted_choices, index_at, keys, place_in, watch_size,
    wheel_zoom,
};
use paint::Overlays;
use tools::{Tool, ToolState};

/// What fits along the shortest axis.
const AXIS_LETTERS: usize = 32;
const PICTURES: [(bool, &str); 2] = [(false, "Plane"), (true, "Surface")];
const SCOPES: [(Scope, &str, &str); 2] = [
    (Scope::Box, "Box", "Analyse and verify within the data's box"),
    (Scope::Plane, "Whole plane", "Analyse and verify on the whole plane"),
];

#[component]
pub fn InputSpace() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let hand = ToolState::new(size);
    let tool = move |tool: Tool, name: &'static str, path: &'static str| {
        view! {
            <Choice title=name chosen=Signal::derive(move || hand.tool.get() == tool) choose=move || hand.choose(tool, false)>
                <span><Icon path /></span>
                <span class="unseen">{name}</span>
            </Choice>
        }
    };
    let units = lab.watch_run(Run::units);
    let brush = move |class: usize| {
        let name = units.with(|units| {
            if units.has_several_classes() { units.class_name(class) } else { truth(class == 1).to_owned() }
        });
        let name = format!("Paint {name} points");
        let (title, is_chosen) = (name.clone(), move || hand.tool.get() == Tool::Paint(class));
        view! {
            <Choice attr:title=title chosen=Signal::derive(is_chosen) choose=move || hand.choose(Tool::Paint(class), false)>
                <legend::ClassMark class />
                <span class="unseen">{name}</span>
            </Choice>
        }
    };
    let brushes = move || match units.read().classes.len() {
        2 => [1, 0].map(brush).into_iter().collect_view(),
        count => (0..count).map(brush).collect_view(),
    };
    // Other data may lack the brush's class.
    Effect::watch(
        move || units.read().classes.len(),
        move |count, before, _| (before != Some(count)).then(|| hand.tool.set(Tool::Inspect)),
        false,
    );
    let wants_surface = lab.watch(|view| view.surface);
    let is_folded = Memo::new(move |_| wants_surface.get() && !units.read().has_one_input);
    view! {
        <section class="panel plane" class:folded=is_folded data-sign="=" aria-labelledby="plane-title">
            <div class="panel-head">
                <h2 id="plane-title">"What it learned"</h2>
                <ZoomButtons
                    subject="the input space"
                    zoom=move |zoom| hand.zoom(zoom)
                    fit=move || lab.view.write().window = None
                />
                {choices("Picture", PICTURES, move || is_folded.get(), move |is_folded| hand.choose(Tool::Inspect, is_folded))}
            </div>
            <div class="pictures">
                <div class="plot">
                    <Axis axis=1 />
                    <div class="stage" node_ref=stage>
                        <Surface hand size />
                        <ScopeWarning />
                        <HatchingKey />
                    </div>
                    <Axis axis=0 />
                </div>
                <div id="sheet-view"><Show when=move || is_folded.get()><sheet::Sheet /></Show></div>
            </div>
            <p class="caption" id="regions-note">{move || engine.frame.get().map(|frame| frame.regions_note())}</p>
            <div class="tools">
                <div class="choices" role="group" aria-label="Tool">
                    {tool(Tool::Inspect, "Inspect", "m4 2.5 8.5 6-4 .7-2.2 3.8z")}
                    {brushes}
                    {tool(Tool::Erase, "Erase points", "M6 13h7.5M6 13 2.5 9.5l7-7 4.5 4.5-6 6M5.5 6.5 10 11")}
                </div>
                {hinted_choices("Scope", SCOPES, move || lab.view.read().scope, move |scope| lab.view.write().scope = scope)}
                <legend::Labels />
            </div>
        </section>
    }
}

/// The canvases and the probe, with their pointer events.
#[component]
fn Surface(hand: ToolState, size: ReadSignal<Point>) -> impl IntoView {
    let LabContext { lab, focus, .. } = expect_context();
    let gesture = Gesture::default();
    let holds_probe = StoredValue::new(false);
    let is_inspecting = move || hand.tool.get() == Tool::Inspect;
    let is_zoomed = lab.watch(|view| view.window.is_some());
    let nudge = move |event: web_sys::KeyboardEvent| {
        let [x, y] = hand.probe_pixel();
        let stride = if event.shift_key() { 1.0 } else { 8.0 };
        if let Some([across, down]) = keys::arrow(&event) {
            hand.move_probe([x + stride * across as f64, y + stride * down as f64]);
        } else if keys::is_press(&event) {
            hand.begin_stroke();
            hand.click([x, y]);
        }
    };
    view! {
        <div
            class="surface"
            class:painting=move || !is_inspecting()
            class:zoomed=is_zoomed
            on:pointerdown=move |event| {
                gesture.press(&event);
                holds_probe.set_value(is_inspecting() && index_at(&event, "data-probe").is_some());
                hand.begin_stroke();
                hand.grip(place_in(&event));
                // A finger may be the first of a pinch.
                if event.button() == 0 && event.pointer_type() != "touch" {
                    hand.dab(place_in(&event));
                }
            }
            on:pointermove=move |event| match gesture.follow(&event) {
                None if index_at(&event, "data-probe").is_some() => focus.hover(Some(Subject::Probe)),
                None => hand.hover(place_in(&event)),
                Some(_) if holds_probe.get_value() => hand.move_probe(place_in(&event)),
                Some(_) if is_inspecting() && !gesture.was_pinch() && hand.pull(place_in(&event)) => {}
                Some(motion) if is_inspecting() || gesture.was_pinch() => hand.move_view(motion),
                Some(_) => hand.dab(place_in(&event)),
            }
            on:pointerup=move |event| gesture.release(&event)
            on:pointercancel=move |event| gesture.release(&event)
            on:pointerleave=move |_| focus.hover(None)
            on:click=move |event| {
                if gesture.was_click() && !gesture.was_pinch() && !holds_probe.get_value() && event.detail() > 0 {
                    hand.click(place_in(&event));
                }
            }
            on:wheel=move |event| wheel_zoom(&event).into_iter().for_each(|motion| hand.move_view(motion))
        >
            <Canvases size />
            <button
                class="probe"
                data-probe="0"
                aria-label="Probe. Arrow keys move it, and Enter uses the chosen tool there."
                title="Drag the probe"
                style:left=move || format!("{}px", hand.probe_pixel()[0].clamp(-99.0, 9999.0))
                style:top=move || format!("{}px", hand.probe_pixel()[1].clamp(-99.0, 9999.0))
                on:focus=move |_| hand.find_probe()
                on:keydown=nudge
            ></button>
        </div>
    }
}

#[component]
fn Canvases(size: ReadSignal<Point>) -> impl IntoView {
    let LabContext { lab, engine, focus } = expect_context();
    let [base, lit, marks] = [(); 3].map(|()| NodeRef::<html::Canvas>::new());
    let painter = move |canvas: NodeRef<html::Canvas>| Painter::new(&canvas.get()?, size.get(), focus.window.get());
    let overlays = lab.watch(Overlays::of);
    let data = lab.watch_run(|run| (run.data().clone(), run.units()));
    let shows_test = lab.watch(|view| view.show_test);

    Effect::new(move || {
        let side = (size.get()[0].max(size.get()[1]) * window().device_pixel_ratio()).round() as usize;
        if side > 0 {
            engine.canvas_side.set(side);
        }
    });
    let frame = engine.staggered(2);
    Effect::new(move || {
        if let Some((painter, frame)) = painter(base).zip(frame.get()) {
            paint::network(&painter, &frame, overlays.get());
        }
    });
    Effect::new(move || {
        if let Some((painter, frame)) = painter(lit).zip(engine.frame.get()) {
            paint::lit(&painter, &frame, focus.chosen.get(), &focus.lit.read());
            paint::errors(&painter, &frame);
        }
    });
    Effect::new(move || {
        let (Some(painter), (data, units)) = (painter(marks), data.get()) else { return };
        let arm = paint::arm_for(&painter, &data.train);
        if shows_test.get() {
            painter.context.set_global_alpha(0.4);
            paint::points(&painter, &units, &data.test, 0.7 * arm);
            painter.context.set_global_alpha(1.0);
        }
        paint::points(&painter, &units, &data.train, arm);
    });
    view! {
        <canvas class="network" node_ref=base role="img" aria-label="The network's labels, neuron lines and decision boundary"></canvas>
        <canvas class="lit" node_ref=lit></canvas>
        <canvas class="points" node_ref=marks></canvas>
    }
}

#[component]
fn Axis(axis: usize) -> impl IntoView {
    let LabContext { lab, engine, focus } = expect_context();
    let units = lab.watch_run(Run::units);
    let shows_output = move || axis == 1 && units.read().has_one_input;
    let labels = move || {
        let window = focus.window.get();
        let units = units.read();
        let [low, high] = [window.min, window.max].map(|corner| units.outer(corner)[axis]);
        let mut scale = Scale::linear([low, high], [0.0, 100.0]);
        if shows_output() {
            let height = engine.frame.get().and_then(|frame| frame.graph(&window)).map_or(1.0, |graph| graph.height);
            scale = Scale::linear([-height, height], [-1.0, 1.0].map(|level| 100.0 * window.shares([0.0, level])[1]));
        }
        let ticks = scale.ticks();
        let class = if ticks.iter().any(|(_, text)| text.chars().count() > 4) { "long" } else { "" };
        // Long numbers would run into each other.
        let stride = 1 + ticks.iter().map(|(_, text)| text.chars().count()).sum::<usize>() / AXIS_LETTERS;
        let label = |(value, text): (f64, String)| {
            view! { <span class=class style=format!("{}: {}%", ["left", "bottom"][axis], scale.place(value))>{text}</span> }
        };
        ticks.into_iter().filter(|(value, _)| scale.place(*value) < 90.0).step_by(stride).map(label).collect_view()
    };
    view! {
        <div class=["axis x", "axis y"][axis] class:named=move || units.read().axes != Units::default().axes aria-hidden="true">
            {labels}
            <i>{move || if shows_output() { "N".to_owned() } else { units.read().names()[axis].to_owned() }}</i>
        </div>
    }
}

#[component]
fn ScopeWarning() -> impl IntoView {
    let LabContext { lab, engine, focus } = expect_context();
    let is_outside = move || {
        let domain = engine.frame.get().map(|frame| frame.question.domain());
        domain.is_some_and(|domain| domain.scope == Scope::Box && !domain.bounds.holds(&focus.window.get()))
    };
    view! {
        <p class="scope-warning" hidden=move || !is_outside()>
            "The view leaves the verified box. "
            <button on:click=move |_| lab.view.write().scope = Scope::Plane>"Verify the whole plane"</button>
        </p>
    }
}

/// Says what the hatching is, while there is any.
#[component]
fn HatchingKey() -> impl IntoView {
    let LabContext { engine, .. } = expect_context();
    move || {
        let frame = engine.frame.get()?;
        let shown = frame.shown().ok().filter(|shown| shown.finding.differs() && shown.redrawing.is_none())?;
        let class = if shown.is_approximate() { "differs" } else { "differs wrong" };
        let points = (!shown.changed_points.is_empty()).then_some(", ◇ on a point");
        Some(view! { <p class="legend hatching"><Key class>"the circuit differs" {points}</Key></p> })
    }
}
