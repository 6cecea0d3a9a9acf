//! The network that the circuit turns into, with the neurons of the chosen parts lit.

use leptos::prelude::*;

use super::state::BuildState;
use crate::base::geometry::Point;
use crate::base::text::counted;
use crate::page::build::{CompiledDiagram, DiagramNeuron};
use crate::page::widgets::{index_at, type_scale, watch_size};

const LARGEST_RADIUS: f64 = 18.0;

#[component]
pub fn CompiledPanel() -> impl IntoView {
    let state = expect_context::<BuildState>();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let diagram = Memo::new(move |_| {
        let circuit = &state.wired.read().0;
        Some(CompiledDiagram::of(&circuit.compiled(2).ok().filter(|_| circuit.size().atoms > 0)?, circuit.root()))
    });
    let is_lit = move |neuron: &DiagramNeuron| {
        let nodes = &state.wired.read().1;
        state.chosen.read().iter().any(|path| neuron.duty.node.is_some_and(|node| nodes.get(path) == Some(&node)))
    };
    let picture = move || {
        let layers = diagram.get()?.layers;
        let size = size.get();
        let last = layers.len() - 1;
        let row = |(row, neurons): (usize, &Vec<DiagramNeuron>)| {
            let room = (size[0] / neurons.len() as f64).min(size[1] / layers.len() as f64);
            let radius = (0.46 * room).min(LARGEST_RADIUS * type_scale());
            let one = |(index, own): (usize, &DiagramNeuron)| {
                let name = match own.duty.chooses {
                    _ if row == 0 => ["x", "y"][index],
                    _ if row == last => "N",
                    chooses => chooses.map_or("", |op| op.name()),
                };
                neuron(own, name, is_lit(own), size, radius)
            };
            neurons.iter().enumerate().map(one).collect_view()
        };
        // Wires run down from each neuron, so lower rows are drawn over them.
        Some(layers.iter().enumerate().rev().map(row).collect_view())
    };
    let choose = move |event: web_sys::MouseEvent| {
        let node = index_at(&event, "data-node");
        let nodes = state.wired.get().1;
        state
            .chosen
            .set(nodes.into_iter().filter(|(_, own)| Some(own.index()) == node).map(|(path, _)| path).collect());
    };
    let note = move || {
        let layers = diagram.get()?.layers;
        let hidden = &layers[1..layers.len() - 1];
        let lit = hidden.iter().flatten().filter(|neuron| is_lit(neuron)).count();
        let size = counted(hidden.iter().map(Vec::len).sum(), "neuron");
        Some(match lit {
            0 => format!("{size} in {}. Choose a gate to see its own.", counted(hidden.len(), "layer")),
            _ => format!("{lit} of the {size} make this. The dark ones choose, and the others carry."),
        })
    };
    view! {
        <section class="panel compiled" data-sign="=" aria-label="Network">
            <div class="panel-head"><h2>"Network"</h2></div>
            <div class="stage" node_ref=stage on:click=choose>
                <svg role="img" aria-label="The network's neurons and weights">{picture}</svg>
            </div>
            <p class="caption">{note}</p>
        </section>
    }
}

fn neuron(own: &DiagramNeuron, name: &'static str, is_lit: bool, size: Point, radius: f64) -> impl IntoView + use<> {
    let pixel = |[x, y]: Point| format!("{:.1} {:.1}", x * size[0], y * size[1]);
    let wires = |is_positive: bool| {
        let ends = own.wires.iter().filter(|(_, own)| *own == is_positive);
        ends.map(|(from, _)| format!("M{}L{}", pixel(*from), pixel(own.at))).collect::<String>()
    };
    view! {
        <g class="neuron" class:chooses=own.duty.chooses.is_some() class:lit=is_lit data-node=own.duty.node.map(|node| node.index())>
            <path class="plus" d=wires(true) />
            <path class="minus" d=wires(false) />
            <g transform=format!("translate({}) scale({:.3})", pixel(own.at), radius / LARGEST_RADIUS)>
                <circle r=if name.is_empty() { LARGEST_RADIUS / 2.0 } else { LARGEST_RADIUS } />
                <text dy="4.5">{name}</text>
            </g>
        </g>
    }
}
