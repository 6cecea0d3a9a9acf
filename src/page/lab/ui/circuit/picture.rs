//! A circuit's wires and nodes as SVG.

use leptos::prelude::*;

use crate::base::geometry::Point;
use crate::base::text::{counted, grouped};
use crate::circuit::{Circuit, Node, NodeChange};
use crate::draw::layout::{CircuitLayout, Folding, NodeSlot, TAG, TILE};
use crate::draw::paths::{self, THUMBNAIL_UNITS};
use crate::page::lab::explain::node_name;
use crate::page::lab::frame::Frame;
use crate::page::lab::ui::paint::tile_colours;
use crate::page::widgets::Shared;

/// A frame that has a circuit, and that circuit's layout.
pub struct LaidOutCircuit {
    pub frame: Shared<Frame>,
    pub layout: CircuitLayout,
}

impl LaidOutCircuit {
    pub fn of(frame: Shared<Frame>, folding: &Folding, room: Point) -> Option<Shared<Self>> {
        let layout = CircuitLayout::of(frame.drawn()?, folding, room);
        Some(Shared::new(Self { frame, layout }))
    }

    /// The circuit that gives labels, and the one that is drawn.
    pub fn circuits(&self) -> (&Circuit, &Circuit) {
        self.frame.circuit().zip(self.frame.drawn()).expect("a scene is made only of a frame with a circuit")
    }

    /// Each slot's place among its gate's inputs, from 1, and the number of inputs drawn under it.
    fn places_among_siblings(&self) -> (Vec<usize>, Vec<usize>) {
        let mut counts = vec![0; self.layout.slots.len()];
        let mut next_under = |parent: usize| {
            counts[parent] += 1;
            counts[parent]
        };
        (self.layout.slots.iter().map(|slot| slot.parent.map_or(1, &mut next_under)).collect(), counts)
    }

    /// The nodes. They hold no signals, so a thousand are cheap, and a new scene only changes their attributes.
    pub fn tiles(&self, is_interactive: bool) -> impl IntoView + use<> {
        let (circuit, drawn) = self.circuits();
        let thumbnails = paths::thumbnails(circuit, &self.layout, &self.frame.question.data.bounds);
        let uses = drawn.uses();
        let is_in_use = circuit.under(circuit.root());
        let (places, counts) = self.places_among_siblings();
        let tile = |(index, slot): (usize, &NodeSlot)| {
            let change = self.frame.question.edited.as_ref().and_then(|edited| edited.change_of(slot.node));
            let op = match drawn.node(slot.node) {
                Node::Gate(op, inputs) if !inputs.is_empty() => Some(op.name()),
                _ => None,
            };
            let tag = match (change, op) {
                (Some(NodeChange::Force(value)), _) => Some(if value { "TRUE" } else { "FALSE" }.to_owned()),
                (Some(NodeChange::Delete), _) => Some("deleted".to_owned()),
                (Some(NodeChange::Prosthetic), None) => Some("new".to_owned()),
                (_, Some(op)) if !slot.open => Some(format!("{op} {}", grouped(uses[slot.node.index()]))),
                (_, op) => op.map(str::to_owned),
            };
            let name = || {
                let name = node_name(&self.frame.question.units, drawn, slot.node);
                match (change, &tag) {
                    (Some(_), Some(tag)) => format!("{name}, edited: {tag}"),
                    _ if !is_in_use[slot.node.index()] => format!("{name}, unused"),
                    _ if op.is_some() => format!("{name}, with {} below", counted(uses[slot.node.index()], "atom")),
                    _ => name,
                }
            };
            let name = is_interactive.then(name);
            let class = [
                (true, if op.is_some() { "node gate" } else { "node atom" }),
                (op.is_some() && !slot.open, " closed"),
                (change.is_some(), " changed"),
                (!is_in_use[slot.node.index()], " unused"),
            ];
            let class: String = class.into_iter().filter_map(|(applies, name)| applies.then_some(name)).collect();
            let plate = |tag: String| {
                view! { <g class="tag" data-fold=op.map(|_| index)><use href="#tag" /><text x=TILE / 2.0 y=TILE + TAG - 3.2>{tag}</text></g> }
            };
            view! {
                <g
                    class=class
                    transform=format!("translate({} {})", (slot.at[0] - TILE / 2.0).round() as i32, slot.at[1] as i32)
                    data-slot=index
                    role=is_interactive.then_some("treeitem")
                    prop:tabIndex=if is_interactive && index == 0 { 0 } else { -1 }
                    aria-label=name
                    aria-level=is_interactive.then_some(slot.depth + 1)
                    aria-posinset=is_interactive.then_some(places[index])
                    aria-setsize=is_interactive.then(|| slot.parent.map_or(1, |parent| counts[parent]))
                    aria-expanded=op.filter(|_| is_interactive).map(|_| if slot.open { "true" } else { "false" })
                >
                    <use href=if op.is_some() && !slot.open { "#closed-tile" } else { "#tile" } />
                    <path class="where-true" d=thumbnails[index].clone() />
                    {tag.map(plate)}
                </g>
            }
        };
        self.layout.slots.iter().enumerate().map(tile).collect_view()
    }
}

/// The style that gives the tiles of a frame's circuit their class's colours.
pub fn tile_style(frame: &Frame) -> String {
    let [off, on] = tile_colours(&frame.question.units, frame.question.class);
    format!("--false-fill:{off};--true-tile:{on}")
}

/// The shapes that every node of every drawing refers to.
#[component]
pub fn TileShapes() -> impl IntoView {
    let side = TILE.to_string();
    let scale = TILE / THUMBNAIL_UNITS;
    view! {
        <defs>
            <style>{format!(".where-true {{ transform: scale({scale}) }}")}</style>
            <rect id="tile" width=side.clone() height=side.clone() />
            <path id="closed-tile" d=format!("M4-4h{side}v{side}h-2V-2H4zM0 0h{side}v{side}H0z") />
            <rect id="tag" x="-1" y=side width=TILE + 2.0 height=TAG rx="3" />
        </defs>
    }
}
