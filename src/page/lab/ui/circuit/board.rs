//! The interactive drawing: pan, zoom, fold, point, and wires lit by the probe.

use leptos::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::picture::{LaidOutCircuit, TileShapes, tile_style};
use crate::base::geometry::Point;
use crate::base::text::grouped;
use crate::draw::layout::{MAX_SLOTS, NodeSlot, TILE};
use crate::draw::paths;
use crate::page::lab::ui::context::LabContext;
use crate::page::lab::ui::focus::Focus;
use crate::page::lab::ui::state::LabState;
use crate::page::lab::{Camera, Subject};
use crate::page::widgets::{Gesture, Motion, Shared, focus_on, index_at, type_scale, watch_size, wheel_zoom};

/// A small circuit is not blown up past this, so that sizes stay steady as it grows.
const LARGEST_FIT: f64 = 1.9;

/// Makes path data for the slots that carry a value.
type PathMaker = fn(&LaidOutCircuit, bool, &dyn Fn(&NodeSlot) -> bool) -> String;

#[derive(Clone, Copy)]
struct CircuitViewer {
    scene: Memo<Option<Shared<LaidOutCircuit>>>,
    camera: Memo<Camera>,
    room: Memo<Point>,
    lab: LabState,
    focus: Focus,
}

#[component]
pub fn Board(
    /// Each factor that is put in it zooms the drawing.
    zoom: RwSignal<f64>,
) -> impl IntoView {
    let LabContext { lab, engine, focus } = expect_context();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let room = Memo::new(move |_| size.get().map(|side| side.max(1.0)));
    let folding = lab.watch(|view| view.folding.clone());
    let chosen_camera = move || lab.view.read().camera;
    let frame = engine.staggered(3);
    let scene = Memo::new(move |_| {
        LaidOutCircuit::of(frame.get()?, &folding.read(), room.get().map(|side| side / type_scale()))
    });
    let camera = Memo::new(move |_| {
        let fitted = |scene: Shared<LaidOutCircuit>| Camera {
            centre: scene.layout.size.map(|side| side / 2.0),
            scale: scene.layout.scale_in(room.get()).clamp(Camera::SCALES[0], LARGEST_FIT * type_scale()),
        };
        chosen_camera().or_else(|| scene.get().map(fitted)).unwrap_or(Camera { centre: [0.0; 2], scale: 1.0 })
    });
    let viewer = CircuitViewer { scene, camera, room, lab, focus };
    let zoom_by = move |&factor: &f64, _: Option<&_>, _| viewer.move_camera(Motion::zooming(factor, room.get()));
    Effect::watch(move || zoom.get(), zoom_by, false);
    let gesture = Gesture::default();
    let transform = move || {
        // First: a memo that is brought up to date by way of another does not run this again.
        let room = room.get();
        let Camera { centre, scale } = camera.get();
        format!("translate({} {}) scale({scale})", room[0] / 2.0 - scale * centre[0], room[1] / 2.0 - scale * centre[1])
    };
    let is_cut_short = move || scene.get().is_some_and(|scene| scene.layout.is_cut_short);
    let style = Memo::new(move |_| scene.get().map(|scene| tile_style(&scene.frame)));
    view! {
        <div class="stage board" style=style node_ref=stage class:zoomed=move || chosen_camera().is_some()>
            <svg
                role="tree"
                aria-orientation="horizontal"
                aria-label="The circuit. Down goes to a gate's inputs, Left and Right along them, and Up back. Enter selects, and Space opens or closes a gate."
                on:pointerdown=move |event| gesture.press(&event)
                on:pointermove=move |event| match gesture.follow(&event) {
                    Some(motion) => viewer.move_camera(motion),
                    None => focus.hover(viewer.subject_of(&event)),
                }
                on:pointerup=move |event| gesture.release(&event)
                on:pointercancel=move |event| gesture.release(&event)
                on:pointerleave=move |_| focus.hover(None)
                on:focusin=move |event| focus.hover(viewer.subject_of(&event))
                on:focusout=move |_| focus.hover(None)
                on:click=move |event| match index_at(&event, "data-fold") {
                    _ if !gesture.was_click() => {}
                    Some(index) => viewer.toggle(index),
                    None => focus.toggle(viewer.subject_of(&event)),
                }
                on:keydown=move |event| viewer.on_key(&event)
                on:wheel=move |event| wheel_zoom(&event).into_iter().for_each(|motion| viewer.move_camera(motion))
            >
                <TileShapes />
                <g class="camera" transform=transform>
                    <Signals scene>{move || scene.get().map(|scene| scene.tiles(true))}</Signals>
                </g>
            </svg>
            <p class="scope-warning" hidden=move || !is_cut_short()>
                "At most " {grouped(MAX_SLOTS)} " nodes are drawn, so some gates stay closed. Close others to open them."
            </p>
        </div>
    }
}

/// The wires under the nodes and the marks over them. Each kind is one path, so moving the probe changes only a
/// few attributes however large the circuit is.
#[component]
fn Signals(scene: Memo<Option<Shared<LaidOutCircuit>>>, children: Children) -> impl IntoView {
    let LabContext { focus, .. } = expect_context();
    let point = Memo::new(move |_| focus.lit.read().point.unwrap_or_else(|| focus.probe.get()));
    let values =
        Memo::new(move |_| scene.get().map(|scene| scene.circuits().0.values(&point.get())).unwrap_or_default());
    let carrying = move |value: bool, draw: PathMaker| {
        move || {
            let (scene, values) = (scene.get()?, values.read());
            Some(draw(&scene, value, &|slot| values[slot.node.index()] == value))
        }
    };
    let wires = move |value| carrying(value, |scene, _, include| paths::wires(&scene.layout, include));
    let discs = move |value| carrying(value, |scene, _, include| paths::discs(&scene.layout, include));
    let signs = move |value| carrying(value, |scene, value, include| paths::signs(&scene.layout, value, include));
    let lit_nodes = Memo::new(move |_| focus.lit.read().nodes.clone());
    let frames = move || {
        let scene = scene.get()?;
        let lit = lit_nodes.read();
        // A closed gate stands in for whatever is lit inside it.
        let holds_lit = scene.circuits().1.above(&lit);
        Some(paths::frames(&scene.layout, |slot| {
            if slot.open { lit.contains(&slot.node) } else { holds_lit[slot.node.index()] }
        }))
    };
    view! {
        <path class="wires false" d=wires(false) />
        <path class="wires true" d=wires(true) />
        <path class="frames" d=frames />
        <g class="nodes">{children()}</g>
        <path class="discs false" d=discs(false) />
        <path class="discs true" d=discs(true) />
        <path class="signs" d=signs(false) />
        <path class="signs" d=signs(true) />
    }
}

impl CircuitViewer {
    fn slot(self, index: usize) -> Option<NodeSlot> {
        self.scene.get()?.layout.slots.get(index).cloned()
    }

    fn subject_of(self, event: &Event) -> Option<Subject> {
        Some(Subject::Node(self.slot(index_at(event, "data-slot")?)?.node))
    }

    fn toggle(self, index: usize) {
        if let Some(slot) = self.slot(index) {
            self.lab.view.write().folding.choose(slot.path, !slot.open);
        }
    }

    fn move_camera(self, motion: Motion) {
        let camera = motion.applied_to(self.camera.get(), self.room.get());
        self.lab.view.write().camera = Some(camera);
    }

    fn on_key(self, event: &KeyboardEvent) {
        let Some((scene, index)) = self.scene.get().zip(index_at(event, "data-slot")) else { return };
        let slots = &scene.layout.slots;
        let Some(slot) = slots.get(index) else { return };
        let is_sibling = |&other: &usize| slots[other].parent == slot.parent;
        match event.key().as_str() {
            "Enter" => self.focus.toggle(Some(Subject::Node(slot.node))),
            "ArrowDown" if slot.open => self.move_focus(Some(index + 1)),
            "ArrowDown" | " " => self.toggle(index),
            "ArrowUp" => self.move_focus(slot.parent),
            "ArrowLeft" => self.move_focus((0..index).rfind(is_sibling)),
            "ArrowRight" => self.move_focus((index + 1..slots.len()).find(is_sibling)),
            "End" => self.move_focus(Some(slots.len() - 1)),
            "Home" => self.move_focus(Some(0)),
            _ => return,
        }
        event.prevent_default();
    }

    fn move_focus(self, index: Option<usize>) {
        let Some((index, NodeSlot { at, .. })) = index.and_then(|index| Some((index, self.slot(index)?))) else {
            return;
        };
        let (camera, room) = (self.camera.get(), self.room.get());
        let is_out_of_view = (0..2).any(|i| (at[i] - camera.centre[i]).abs() + TILE > room[i] / 2.0 / camera.scale);
        if is_out_of_view && self.lab.view.read().camera.is_some() {
            self.lab.view.write().camera = Some(Camera { centre: at, ..camera });
        }
        focus_on(&format!(".board [data-slot=\"{index}\"]"));
    }
}
