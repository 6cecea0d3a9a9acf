//! A short circuit, drawn whole as in the paper's Figure 3: the answer on the left, and the atoms on the right.

use leptos::prelude::*;

use super::examples::{examples, shares};
use super::parts::value_mark;
use super::pictures::{array, weights};
use super::state::DigitsState;
use crate::circuit::{Node, NodeId};
use crate::page::digits::{GateStatistics, ShortDigitCircuit};
use crate::page::widgets::{Icon, Shared, type_scale, watch_size};

/// The least room for one level, in pixels. With less, the levels are indented and not side by side.
const LEVEL_WIDTH: f64 = 245.0;

/// What every node of one diagram needs.
#[derive(Clone)]
struct DiagramParts {
    study: Shared<GateStatistics>,
    short: Shared<ShortDigitCircuit>,
    chosen: RwSignal<Option<NodeId>>,
    /// Every node's value on the digit that is followed, while a node is chosen.
    values: Memo<Option<Vec<bool>>>,
}

/// The diagram of a short circuit of the study's network, and below it the node that has been pressed.
#[component]
pub fn Diagram(study: Shared<GateStatistics>, short: Shared<ShortDigitCircuit>) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let chosen = RwSignal::new(None);
    let parts = StoredValue::new((study.clone(), short.clone()));
    let values = Memo::new(move |_| {
        let ((study, short), image) = (parts.get_value(), chosen.get().and(state.followed.get())?);
        Some(short.circuit.values(&image.through(&study.model.network.layers()[0])))
    });
    let frame = NodeRef::new();
    let size = watch_size(frame);
    let levels = short.levels();
    let is_indented = move || (1.0..LEVEL_WIDTH * levels as f64).contains(&(size.get()[0] / type_scale()));
    let style = format!("--levels:{levels};--atoms:{}", short.atoms().max(1));
    let parts = DiagramParts { study, short, chosen, values };
    let tree = parts.branch(parts.short.circuit.root());
    view! {
        <div class="diagram" class:indented=is_indented node_ref=frame>
            <ul style=style aria-label="Short circuit">{tree}</ul>
        </div>
        {move || chosen.get().map(|node| parts.detail(node))}
    }
}

impl DiagramParts {
    fn branch(&self, node: NodeId) -> AnyView {
        let Self { study, short, chosen, values } = self.clone();
        let is_chosen = move || chosen.get() == Some(node);
        let toggle = move |_| chosen.set((!is_chosen()).then_some(node));
        let (picture, gate) = match short.circuit.node(node) {
            Node::Atom(atom) => (Some(weights(&study, atom)), None),
            Node::Gate(op, inputs) => (None, Some((op, inputs)).filter(|_| !inputs.is_empty())),
        };
        let is_atom = picture.is_some();
        let inputs = gate.map(|(op, inputs)| {
            let branches = inputs.iter().map(|&input| self.branch(input)).collect_view();
            view! { <span class="op">{op.name()}</span> <ul>{branches}</ul> }
        });
        view! {
            <li class:atom=is_atom>
                <button class="classifier" aria-expanded=move || is_chosen().to_string() on:click=toggle>
                    {array(&short.accepted[node.index()], short.describe(node), None)}
                    {picture}
                    {value_mark(values, node)}
                </button>
                {inputs}
            </li>
        }
        .into_any()
    }

    fn detail(&self, node: NodeId) -> AnyView {
        let chosen = self.chosen;
        let trues = &self.short.trues[node.index()];
        view! {
            <section class="detail" aria-label="The chosen classifier">
                <p class="prose">{self.short.describe(node)} ". " <span class="quiet">"Press an image to follow it."</span></p>
                <button class="plain" aria-label="Close the examples" on:click=move |_| chosen.set(None)>
                    <Icon path="M4 4l8 8m0-8l-8 8" />
                </button>
                {examples(&self.short.accepted[node.index()], &trues.validation)}
                {shares(trues, None)}
            </section>
        }
        .into_any()
    }
}
