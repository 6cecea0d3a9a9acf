//! The exact circuit in three columns: the way from the output, the inputs of its last gate, and those of the one that is open.

use leptos::prelude::*;

use super::parts::{ArrayLegend, bring_into_sight, value_mark};
use super::pictures::{array, weights_of};
use super::selection::GateSelection;
use crate::base::text::{counted, grouped, sentence};
use crate::circuit::{NodeId, Op};
use crate::page::browser::find;

/// Bunches in a column, until more are asked for.
const SHOWN: usize = 4;
const MORE: usize = 12;
/// The columns of inputs. Gates nearer the output than theirs are stacked under it, so that it is always in sight.
const COLUMNS: usize = 2;

#[component]
pub fn Tree(selection: GateSelection) -> impl IntoView {
    let root = selection.study().circuit().root();
    // The gates of the path, each with its depth.
    let gates = Memo::new(move |_| {
        let path = selection.path.get().into_iter().enumerate();
        path.filter(|&(_, node)| selection.study().op(node).is_some()).collect::<Vec<_>>()
    });
    let folded = move || gates.read().len().saturating_sub(COLUMNS);
    let stacked = move || gates.get().into_iter().skip(1).take(folded());
    let opened = move || gates.get().into_iter().skip(folded());
    view! {
        <div class="wiring">
            <div class="tree" role="group" aria-label="Circuit">
                <div class="column first">
                    {card(selection, 0, root, 0)}
                    <For each=stacked key=|&gate| gate children=move |(depth, gate)| card(selection, depth, gate, 0) />
                </div>
                <For each=opened key=|&gate| gate children=move |(depth, gate)| column(selection, depth + 1, gate) />
            </div>
            <ArrayLegend />
        </div>
    }
}

/// The inputs of one gate.
fn column(selection: GateSelection, depth: usize, gate: NodeId) -> impl IntoView {
    let study = selection.study();
    // The gate that the headline names must be in sight.
    let mut bunches = study.bunches(gate);
    let first = study.first_path();
    bunches.sort_by_key(|bunch| !bunch.iter().any(|node| first.contains(node)));
    let bunches = StoredValue::new(bunches);
    let limit = RwSignal::new(SHOWN);
    let is_loose = RwSignal::new(false);
    let is_bunched = bunches.read_value().len() < study.inputs(gate).len();
    // Each card's node, and how many others it stands for. The open node is always there, and stands for its bunch.
    let cards = Memo::new(move |_| {
        let open = selection.path.read().get(depth).copied();
        let mut bunches = bunches.get_value();
        if is_loose.get() {
            bunches = bunches.into_iter().flatten().map(|node| vec![node]).collect();
        }
        let is_open = |bunch: &Vec<NodeId>| open.filter(|open| bunch.contains(open));
        let shown =
            bunches.iter().enumerate().filter(|(place, bunch)| *place < limit.get() || is_open(bunch).is_some());
        let shown: Vec<_> = shown.map(|(_, bunch)| (is_open(bunch).unwrap_or(bunch[0]), bunch.len() - 1)).collect();
        (bunches.len() - shown.len(), shown)
    });
    let op = study.op(gate).unwrap_or(Op::Or);
    let count = study.inputs(gate).len();
    let heading = format!("{} is the {} of {}", study.name(gate), op.name(), counted(count, "input"));
    view! {
        <div class="column" role="group" aria-label=heading.clone()>
            <h3 class="unseen">{heading.clone()}</h3>
            <For each=move || cards.get().1 key=|&card| card children=move |(node, others)| card(selection, depth, node, others) />
            <div class="row">
                <button hidden=move || cards.read().0 == 0 on:click=move |_| *limit.write() += MORE>
                    {move || format!("{} more", grouped(cards.read().0))}
                </button>
                <button hidden=!is_bunched on:click=move |_| is_loose.set(!is_loose.get())>
                    {move || if is_loose.get() { "Group" } else { "Ungroup" }}
                </button>
            </div>
        </div>
    }
}

fn card(selection: GateSelection, depth: usize, node: NodeId, others: usize) -> AnyView {
    let study = selection.study();
    let is_open = move || selection.path.read().get(depth) == Some(&node);
    let is_chosen = move || is_open() && selection.path.read().len() == depth + 1;
    let open = move |_| {
        selection.path.set(selection.path.get().into_iter().take(depth).chain([node]).collect());
        selection.is_pinned.set(true);
        request_animation_frame(|| find(".digits .card.chosen").iter().for_each(bring_into_sight));
    };
    let (is_gate, is_prosthetic) = (study.op(node).is_some(), study.facts(node).splice.is_some());
    let culprit = study.culprit().filter(|culprit| culprit.node == node && study.model.surgery.is_none());
    view! {
        <div class="card" class:open=is_open class:chosen=is_chosen class:gate=is_gate class:prosthetic=is_prosthetic>
            <div class="title">
                <button aria-current=move || is_chosen().then_some("true") on:click=open>{study.name(node)}</button>
                {study.op(node).map(|op| view! { <span class="op">{op.name()}</span> })}
                {culprit.map(|_| view! { <span class="flag">"memorised"</span> })}
                {(others > 0).then(|| view! { <span class="quiet">{format!("+{} alike", grouped(others))}</span> })}
                {value_mark(selection.values, node)}
            </div>
            <div class="says">
                {array(&study.facts(node).accepted, sentence(study.describe(node)), culprit.map(|culprit| culprit.digit))}
                {weights_of(&study, node)}
            </div>
        </div>
    }
    .into_any()
}
