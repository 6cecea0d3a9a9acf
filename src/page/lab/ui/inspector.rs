//! The chosen thing as a formula and in words, with the edits that can be made to it.

use leptos::prelude::*;

use super::context::LabContext;
use crate::base::text::{grouped, number};
use crate::circuit::{Node, NodeChange, NodeId};
use crate::network::{Network, NeuronId};
use crate::page::lab::Subject;
use crate::page::lab::explain::SubjectDescription;
use crate::page::widgets::{Check, Choice, Field, choices, parse_number};

/// Training takes a larger weight for divergence.
const LARGEST_WEIGHT: f64 = 100_000.0;

#[component]
pub fn Inspector() -> impl IntoView {
    let LabContext { lab, engine, focus } = expect_context();
    let description = Memo::new(move |_| {
        let subject = focus.chosen.get().unwrap_or(Subject::Probe);
        engine.frame.get().map(|frame| SubjectDescription::of(&frame, subject, focus.probe.get())).unwrap_or_default()
    });
    let selected = lab.watch(|view| view.selected);
    let editable = Memo::new(move |_| focus.chosen.get().filter(|&subject| Some(subject) == selected.get()));
    let bits = move || {
        let layers = description.get().bits.into_iter().map(|layer| view! { <span>{layer}</span> " " });
        (layers.len() > 0).then(|| view! { <p class="bits">"State, by layer: " {layers.collect_view()}</p> })
    };
    let edits = move || {
        match editable.get() {
        Some(Subject::Node(_)) if lab.history.read_untracked().run().network().outputs() > 1 => {
            view! { <p class="quiet">"A gate of one class cannot be edited, as points would get two classes or none."</p> }.into_any()
        }
        Some(Subject::Node(node)) => view! { <NodeEdits node /> }.into_any(),
        Some(Subject::Neuron(neuron)) => view! { <NeuronEdits neuron /> }.into_any(),
        _ => ().into_any(),
    }
    };
    let clear = move |_| focus.select(None);
    view! {
        <div class="inspector" class:idle=move || focus.chosen.get().is_none() prop:tabIndex=0 role="region" aria-label="The selection">
            <h3>
                <span>{move || description.get().title}</span>
                <button class="plain" hidden=move || selected.get().is_none() aria-label="Clear the selection" on:click=clear>"×"</button>
            </h3>
            <p class="words">{move || description.get().words}</p>
            <p class="formula">{move || description.get().formula}</p>
            {bits}
            {edits}
            <p class="hint">"Drag it, or click any tile, neuron or region."</p>
        </div>
    }
}

#[component]
fn NodeEdits(node: NodeId) -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let current = move || engine.frame.get().and_then(|frame| frame.question.edited.as_ref()?.change_of(node));
    let apply = move |change: NodeChange| {
        let Some(mut edited) = engine.editable_circuit() else { return };
        edited.set(node, (edited.change_of(node) != Some(change)).then_some(change));
        lab.change().edit_circuit(Some(edited));
    };
    let choice = move |change: NodeChange, name: &'static str| {
        view! { <Choice toggles=true chosen=Signal::derive(move || current() == Some(change)) choose=move || apply(change)>{name}</Choice> }
    };
    let (accepted, only_decided) = (RwSignal::new(true), RwSignal::new(true));
    let jobs = [(true, "Accept +, reject −"), (false, "Accept −, reject +")];
    let is_input_atom = engine.frame.get_untracked().is_some_and(|frame| {
        frame.drawn().is_some_and(|drawn| node != drawn.root() && matches!(drawn.node(node), Node::Atom(_)))
    });
    view! {
        <div class="edits">
            "What if"
            <div class="choices">
                {choice(NodeChange::Force(true), "Force True")} {choice(NodeChange::Force(false), "Force False")}
                {is_input_atom.then(|| choice(NodeChange::Delete, "Delete atom"))}
            </div>
            <details class="prosthetic">
                <summary>"Replace with a prosthetic"</summary>
                <p>"A small network is trained for this node's job, and its circuit is spliced in."</p>
                {choices("Its job", jobs, move || accepted.get(), move |label| accepted.set(label))}
                <Check checked=only_decided set=move |only| only_decided.set(only)>"only the points that this node decides"</Check>
                <button on:click=move |_| engine.repair(node, accepted.get(), !only_decided.get())>"Train and splice"</button>
            </details>
        </div>
    }
}

#[component]
fn NeuronEdits(neuron: NeuronId) -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    // The run may already be of another shape than the frame in which this neuron was chosen.
    let parameters = Memo::new(move |_| lab.history.read().run().parameters_of(neuron));
    let edit = move |action: &'static str, network: Option<Network>| {
        let Some(network) = network else { return };
        let timeline = lab.history.read().run().timeline.clone();
        lab.change().edit_network(action, network);
        if !timeline.is_at_end() {
            lab.offer_undo(format!("The run up to step {} was put aside.", grouped(timeline.last_step())));
        } else if timeline.current().edited.is_some() {
            lab.offer_undo("Your edited circuit was put aside.");
        }
    };
    let count = parameters.get_untracked().map_or(0, |parameters| parameters.len());
    let field = move |place: usize| {
        let text =
            move || parameters.read().as_ref().and_then(|all| all.get(place).copied()).map(number).unwrap_or_default();
        let commit = move |text: String| {
            let value = parse_number(&text)?;
            if value.abs() > LARGEST_WEIGHT {
                return Err("a weight must be between −100,000 and 100,000".into());
            }
            let network = lab.history.read().run().with_parameter(neuron, place, value);
            edit("the change to a weight", network);
            Ok(())
        };
        let label = match neuron.layer() {
            _ if place + 1 == count => "bias".to_owned(),
            0 => lab.history.read_untracked().run().units().names()[place].to_owned(),
            _ => neuron.input_name(place),
        };
        view! { <Field label text=Signal::derive(text) commit /> }
    };
    let is_hidden = neuron.layer() < lab.history.read_untracked().run().network().hidden().len();
    let switch_off = move |_| {
        let network = parameters.get().map(|_| lab.history.read().run().network().with_neuron_off(neuron));
        edit("switching off a neuron", network);
    };
    view! {
        // A weight that is being typed must hold still.
        <div class="edits weights" on:focusin=move |_| lab.playing.set(false)>
            {is_hidden.then(|| view! { <button on:click=switch_off>"Switch off"</button> })}
            {(0..count).map(field).collect_view()}
        </div>
    }
}
