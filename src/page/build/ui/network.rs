//! The network that the circuit turns into, with the neurons of the chosen parts lit. The inputs are at the bottom, as
//! a circuit's atoms are.

use leptos::prelude::*;

use super::state::BuildState;
use crate::base::text::counted;
use crate::circuit::{CompiledNetwork, NeuronDuty};
use crate::draw::svg::polyline;
use crate::page::widgets::{Shared, index_at, type_scale, watch_size};

const LARGEST_RADIUS: f64 = 18.0;

#[component]
pub fn CompiledPanel() -> impl IntoView {
    let state = expect_context::<BuildState>();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let compiled = Memo::new(move |_| {
        state.wired.with(|(circuit, _)| circuit.compiled(2).ok().filter(|_| circuit.size().atoms > 0).map(Shared::new))
    });
    let is_lit = move |duty: NeuronDuty| {
        let nodes = &state.wired.read().1;
        state.chosen.read().iter().any(|path| duty.node.is_some_and(|node| nodes.get(path) == Some(&node)))
    };
    let picture = move || {
        let CompiledNetwork { network, duties } = &*compiled.get()?;
        let [width, height] = size.get();
        let plain = |node| NeuronDuty { node, chooses: None };
        let rows = [&[vec![plain(None); 2]], &duties[..], &[vec![plain(Some(state.wired.read().0.root()))]]].concat();
        let cell = |row: usize| [width / rows[row].len() as f64, height / rows.len() as f64];
        let place = |row, index| [(index as f64 + 0.5) * cell(row)[0], height - (row as f64 + 0.5) * cell(row)[1]];
        let neuron = |(row, index): (usize, usize)| {
            let (duty, [x, y]) = (rows[row][index], place(row, index));
            let name = match row {
                0 => ["x", "y"][index],
                _ if row + 1 == rows.len() => "N",
                _ => duty.chooses.map_or("", |op| op.name()),
            };
            let weights = row.checked_sub(1).map_or(&[][..], |layer| network.layers()[layer].row(index));
            let wires = |sign: f64| {
                let sources = (0..weights.len()).filter(|&source| sign * weights[source] > 0.0);
                sources.map(|source| polyline([place(row - 1, source), [x, y]])).collect::<String>()
            };
            let scale = (0.46 * cell(row)[0].min(cell(row)[1]) / LARGEST_RADIUS).min(type_scale());
            view! {
                <g class="neuron" class:chooses=duty.chooses.is_some() class:lit=is_lit(duty) data-node=duty.node.map(|node| node.index())>
                    <path class="plus" d=wires(1.0) />
                    <path class="minus" d=wires(-1.0) />
                    <g transform=format!("translate({x:.1} {y:.1}) scale({scale:.3})")>
                        <circle r=if name.is_empty() { LARGEST_RADIUS / 2.0 } else { LARGEST_RADIUS } />
                        <text dy="4.5">{name}</text>
                    </g>
                </g>
            }
        };
        // Wires run down from each neuron, so lower rows are drawn over them.
        let neurons = (0..rows.len()).rev().flat_map(|row| (0..rows[row].len()).map(move |index| (row, index)));
        Some(neurons.map(neuron).collect_view())
    };
    let choose = move |event: web_sys::MouseEvent| {
        let pressed = index_at(&event, "data-node");
        let parts = state.wired.get().1.into_iter().filter(|(_, node)| Some(node.index()) == pressed);
        state.chosen.set(parts.map(|(path, _)| path).collect());
    };
    let note = move || {
        let hidden = &compiled.get()?.duties;
        let size = counted(hidden.iter().map(Vec::len).sum(), "neuron");
        Some(match hidden.iter().flatten().filter(|&&duty| is_lit(duty)).count() {
            0 => format!("{size} in {}. Choose a gate to see its own.", counted(hidden.len(), "layer")),
            lit => format!("{lit} of the {size} make this. The dark ones choose, and the others carry."),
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
