//! The drawing of M_n: pan, zoom, point, and wires lit by the picked point.

use leptos::prelude::*;

use super::gallery::disc;
use super::state::ShatteringState;
use crate::base::geometry::Point;
use crate::page::lab::Camera;
use crate::page::shattering::{DiagramNode, GateRole, MaassDiagram, TablePoint};
use crate::page::widgets::keys::{arrow, is_press};
use crate::page::widgets::{
    Gesture, Key, Motion, Shared, Term, ZoomButtons, focus_on, index_at, watch_size, wheel_zoom,
};

/// A board narrower than this many pixels is drawn sideways.
const NARROW: f64 = 560.0;

#[derive(Clone, Copy)]
struct MaassViewer {
    diagram: Memo<Shared<MaassDiagram>>,
    room: Memo<Point>,
    /// `None` fits the whole drawing.
    camera: RwSignal<Option<Camera>>,
    /// The node that is described, by its index.
    chosen: RwSignal<Option<usize>>,
    state: ShatteringState,
}

#[component]
pub fn Board() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let stage = NodeRef::new();
    let gesture = Gesture::default();
    let size = watch_size(stage);
    let room = Memo::new(move |_| size.get().map(|side| side.max(1.0)));
    let is_sideways = Memo::new(move |_| room.get()[0] < NARROW);
    let diagram = Memo::new(move |_| Shared::new(MaassDiagram::of(&state.trace.get(), is_sideways.get())));
    let viewer = MaassViewer { diagram, room, camera: RwSignal::new(None), chosen: RwSignal::new(None), state };
    let arrangement = Memo::new(move |_| (diagram.get().nodes.len(), is_sideways.get()));
    Effect::watch(move || arrangement.get(), move |_, _, _| viewer.reset(), false);
    let transform = move || {
        let (Camera { centre: [x, y], scale }, [width, height]) = (viewer.camera(), room.get());
        format!("translate({} {}) scale({scale}) translate({} {})", width / 2.0, height / 2.0, -x, -y)
    };
    let point_at = move |event: &web_sys::Event| {
        let index = index_at(event, "data-node");
        if index.is_some() && index != viewer.chosen.get() {
            viewer.chosen.set(index);
        }
    };
    let zoom = move |zoom| viewer.shift(Motion::zooming(zoom, room.get()));
    let shape = move || format!("{} / {}", diagram.get().size[0], diagram.get().size[1]);
    view! {
        <div class="panel drawing">
            <div class="stage board" node_ref=stage style:aspect-ratio=shape class:zoomed=move || viewer.camera.get().is_some()>
                <svg
                    role="group"
                    aria-label="The network. Arrow keys move between gates, and Enter on an input picks it."
                    on:pointerdown=move |event| gesture.press(&event)
                    on:pointermove=move |event| match gesture.follow(&event) {
                        Some(motion) => viewer.shift(motion),
                        None => point_at(&event),
                    }
                    on:pointerup=move |event| gesture.release(&event)
                    on:pointercancel=move |event| gesture.release(&event)
                    on:focusin=move |event| point_at(&event)
                    on:click=move |event| _ = gesture.was_click().then(|| viewer.choose(index_at(&event, "data-node")))
                    on:keydown=move |event| viewer.on_key(&event)
                    on:wheel=move |event| wheel_zoom(&event).into_iter().for_each(|motion| viewer.shift(motion))
                >
                    <g class="camera" transform=transform><Scene viewer /></g>
                </svg>
                <ZoomButtons subject="the network" zoom fit=move || viewer.reset() />
            </div>
            <Caption viewer />
        </div>
    }
}

#[component]
fn Scene(viewer: MaassViewer) -> impl IntoView {
    let diagram = viewer.diagram;
    let caption = |([x, y], text): (Point, String)| view! { <text class="caption" x=x y=y>{text}</text> };
    // The nodes outlive a change of labels, so that the keyboard's focus does.
    let count = Memo::new(move |_| diagram.get().nodes.len());
    view! {
        <path class="wires false" d=move || diagram.get().wires(false) />
        <path class="wires true" d=move || diagram.get().wires(true) />
        <path class="wires deciding" d=move || diagram.get().deciding_wires() />
        <path class="wires changing" d=move || diagram.get().changing_wires(&viewer.state.trace.get()) />
        <path class="wires chosen" d=move || viewer.chosen.get().map(|node| diagram.get().wires_into(node)) />
        <g aria-hidden="true">{move || diagram.get().captions.iter().cloned().map(caption).collect_view()}</g>
        <g>{move || (0..count.get()).map(|index| view! { <Unit viewer index /> }).collect_view()}</g>
    }
}

#[component]
fn Unit(viewer: MaassViewer, index: usize) -> impl IntoView {
    // A node that is about to be removed may be drawn once more.
    let node = Memo::new(move |_| viewer.node(index).unwrap_or_else(|| viewer.diagram.get().nodes[0].clone()));
    let half = move |axis: usize| -node.read().size[axis] / 2.0;
    let side = move |axis: usize| node.read().size[axis];
    let outlet = move || if viewer.diagram.get().is_sideways { [2.0 - half(0), 0.0] } else { [0.0, half(1)] };
    view! {
        <g
            class="unit"
            class:fires=move || node.read().fires
            class:output=move || node.read().role == GateRole::Output
            class:group=move || { node.read().members.len() > 1 }
            class:chosen=move || viewer.chosen.get() == Some(index)
            data-node=index
            role="button"
            prop:tabIndex=move || if viewer.chosen.get().unwrap_or(0) == index { 0 } else { -1 }
            aria-label=move || node.with(|node| format!("{} {}", node.text, node.description))
            transform=move || node.with(|node| format!("translate({} {})", node.centre[0], node.centre[1]))
        >
            <rect x=move || half(0) y=move || half(1) width=move || side(0) height=move || side(1) rx="3" />
            <text y="5">{move || node.get().text}</text>
            <g transform=move || format!("translate({} {}) scale(0.9)", outlet()[0], outlet()[1])>{disc(move || node.read().fires)}</g>
        </g>
    }
}

#[component]
fn Caption(viewer: MaassViewer) -> impl IntoView {
    let description = move || viewer.chosen.get().and_then(|index| viewer.node(index)).map(|node| node.description);
    let is_grouped = move || viewer.diagram.get().nodes.iter().any(|node| node.members.len() > 1);
    let group_key = move || is_grouped().then(|| view! { <Key class="group">"group"</Key> });
    view! {
        <div class="legend">
            <Key class="true" sign="+">"fires"</Key>
            <Key class="false" sign="−">"does not"</Key>
            <Key class="wire">"makes a C or the OR fire"</Key>
            <Key class="live">"carries a 1"</Key>
            <Key class="idle">"a 0"</Key>
            <Key class="changing">"changes with a flip"</Key>
            <Key class="boundary">"into the chosen gate"</Key>
            {group_key}
            <Term meaning="The inputs are three blocks with a single 1 in each: x at the point's row, y at its column and u at its slice.">
                "x, y, u"
            </Term>
            <Term meaning="A pair of gates compares p with a row that a weight stores. Both fire only when p is that row.">
                "≥ ≤"
            </Term>
            <Term meaning="The four C gates of a bit test the four ways in which it can be 1: in either half of the column, either permutation has it and the other does not.">
                "C"
            </Term>
        </div>
        <p class="gate-note" class:quiet=move || description().is_none()>
            {move || description().unwrap_or_else(|| "Point at a gate to see its sum and its threshold.".to_owned())}
        </p>
    }
}

impl MaassViewer {
    fn node(self, index: usize) -> Option<DiagramNode> {
        self.diagram.get().nodes.get(index).cloned()
    }

    fn reset(self) {
        self.camera.set(None);
        self.chosen.set(None);
    }

    fn camera(self) -> Camera {
        let size = self.diagram.get().size;
        let room = self.room.get();
        let fitted = Camera { centre: size.map(|side| side / 2.0), scale: (room[0] / size[0]).min(room[1] / size[1]) };
        self.camera.get().unwrap_or(fitted)
    }

    fn shift(self, motion: Motion) {
        self.camera.set(Some(motion.applied_to(self.camera(), self.room.get())));
    }

    /// Choosing an input also moves the picked point there.
    fn choose(self, index: Option<usize>) {
        self.chosen.set(index);
        let spot = self.state.picked.get();
        match index.and_then(|index| self.node(index)).map(|node| node.role) {
            Some(GateRole::Row(p)) => self.state.pick(TablePoint { p, ..spot }),
            Some(GateRole::Column(q)) => self.state.pick(TablePoint { q, ..spot }),
            Some(GateRole::Slice(m)) => self.state.pick(TablePoint { m, ..spot }),
            _ => {}
        }
    }

    fn on_key(self, event: &web_sys::KeyboardEvent) {
        let Some(index) = index_at(event, "data-node") else { return };
        if is_press(event) {
            self.choose(Some(index));
        } else if let Some(next) = arrow(event).and_then(|step| self.diagram.get().neighbour(index, step)) {
            let centre = self.diagram.get().nodes[next].centre;
            self.camera.update(|camera| camera.iter_mut().for_each(|camera| camera.centre = centre));
            focus_on(&format!(".shattering [data-node=\"{next}\"]"));
        }
    }
}
