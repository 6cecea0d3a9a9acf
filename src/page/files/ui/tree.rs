//! A circuit as an indented tree of inequalities, each with the rows that it accepts.

use leptos::prelude::*;

use crate::base::text::{counted, grouped, truth};
use crate::circuit::{Node, Op};
use crate::classifier::{Digits, Statement};
use crate::draw::layout::{CircuitLayout, NodeSlot};
use crate::io::export::picture::folding_for;

/// The tree of a `statement` that is one circuit, with each node's value on the `followed` row.
#[component]
pub fn Tree(
    statement: Statement,
    followed: Signal<Vec<f64>>,
    /// For each node, the False and the True rows on which it is True.
    #[prop(optional)]
    accepted: Vec<[usize; 2]>,
    /// The numbers of False and of True rows.
    #[prop(optional)]
    sides: [usize; 2],
    /// A circuit with more starts folded.
    #[prop(default = 24)]
    open_atoms: usize,
) -> impl IntoView {
    let circuit = StoredValue::new(statement.circuit.cases[0].circuit.clone());
    let folding = RwSignal::new(folding_for(&circuit.read_value(), open_atoms));
    let has_rows = !accepted.is_empty();
    let [no, yes] = [0, 1].map(|class| statement.schema.classes[class].clone());
    let (statement, accepted) = (StoredValue::new(statement), StoredValue::new(accepted));
    let layout = Memo::new(move |_| CircuitLayout::of(&circuit.read_value(), &folding.read(), [0.0; 2]));
    let values = Memo::new(move |_| circuit.read_value().values(&followed.read()));
    let line = move |NodeSlot { node, path, depth, .. }| {
        let circuit = circuit.read_value();
        let is_open = Memo::new(move |_| layout.read().slots.iter().any(|slot| slot.path == path && slot.open));
        let words = match circuit.node(node) {
            Node::Atom(atom) => {
                view! { <span class="atom">{statement.read_value().condition(atom, Digits::Few)}</span> }.into_any()
            }
            Node::Gate(op, inputs) if inputs.is_empty() => format!("Always {}", truth(op.neutral())).into_any(),
            &Node::Gate(op, _) => {
                let atoms = counted(circuit.atoms_under(node).count(), "atom");
                let meaning = move || match (is_open.get(), op) {
                    (false, _) => format!("of {atoms}"),
                    (true, Op::And) => "all of these".to_owned(),
                    (true, Op::Or) => "any of these".to_owned(),
                };
                let toggle = move |_| folding.write().choose(path, !is_open.get_untracked());
                view! {
                    <button class="plain gate" aria-expanded=move || is_open.get().to_string() on:click=toggle>
                        <b>{op.name()}</b>
                        " "
                        <span class="quiet">{meaning}</span>
                    </button>
                }
                .into_any()
            }
        };
        let value = move || values.read().get(node.index()).copied();
        let mark = move || {
            value().map(|value| {
                view! {
                    <i class=truth(value).to_lowercase() role="img" aria-label=truth(value)>
                        {if value { "+" } else { "−" }}
                    </i>
                }
            })
        };
        let bar = |(side, class): (usize, &'static str)| {
            let count = accepted.read_value().get(node.index())?[side];
            let width = format!("{:.1}%", 100.0 * count as f64 / sides[side].max(1) as f64);
            Some(view! {
                <td class=class>
                    <span>{grouped(count)}</span>
                    <span class="bar">
                        <i style:width=width></i>
                    </span>
                </td>
            })
        };
        view! {
            <tr>
                <th scope="row">
                    <div class="node" style=format!("--depth: {}", depth.min(16))>
                        {mark}
                        {words}
                    </div>
                </th>
                {[(1, "true"), (0, "false")].map(bar)}
            </tr>
        }
    };
    view! {
        <table class="tree" aria-label="The circuit's nodes">
            <thead hidden=!has_rows>
                <tr>
                    <th scope="col">
                        "+ and − show each node on the followed row. Bars count the rows that it accepts."
                    </th>
                    <th scope="col" class="true">
                        {yes}
                        <small>"of " {grouped(sides[1])}</small>
                    </th>
                    <th scope="col" class="false">
                        {no}
                        <small>"of " {grouped(sides[0])}</small>
                    </th>
                </tr>
            </thead>
            <tbody>
                <For each=move || layout.get().slots key=|slot| (slot.path, slot.node) children=line />
            </tbody>
        </table>
        <p class="quiet">
            "Numbers are rounded. Every export but the picture keeps all their digits."
            {move || {
                layout.read().is_cut_short.then_some(" Only 2,000 nodes fit here: fold some gates to open others.")
            }}
        </p>
    }
}
