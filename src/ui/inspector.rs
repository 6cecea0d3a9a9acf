//! The chosen thing as a formula and in words, with the edits that can be made to it.

use leptos::prelude::*;

use super::engine::Engine;
use super::focus::Focus;
use super::lab::Lab;
use super::notices::Notices;
use super::widgets::{Choice, Field, parse_number};
use crate::circuit::{Change, Edited, Node, NodeId};
use crate::explain::Description;
use crate::lab::Subject;
use crate::network::{Network, NeuronId};
use crate::text::{grouped, number};

/// Training takes a larger weight for divergence.
const LARGEST_WEIGHT: f64 = 100_000.0;

#[component]
pub fn Inspector() -> impl IntoView {
    let (lab, engine, focus) = (expect_context::<Lab>(), expect_context::<Engine>(), expect_context::<Focus>());
    let description = Memo::new(move |_| {
        let subject = focus.chosen.get().unwrap_or(Subject::Probe);
        engine.frame.get().map(|frame| Description::of(&frame, subject, focus.probe.get())).unwrap_or_default()
    });
    let selected = lab.watch(|view| view.selected);
    let editable = Memo::new(move |_| focus.chosen.get().filter(|&subject| Some(subject) == selected.get()));
    let bits = move || {
        let layers = description.get().bits.into_iter().map(|layer| {
            view! {
                <span>{layer}</span>
                " "
            }
        });
        (layers.len() > 0).then(|| view! { <p class="bits">"State, by layer: " {layers.collect_view()}</p> })
    };
    let edits = move || match editable.get() {
        Some(Subject::Node(node)) => view! { <NodeEdits node /> }.into_any(),
        Some(Subject::Neuron(neuron)) => view! { <NeuronEdits neuron /> }.into_any(),
        _ => ().into_any(),
    };
    view! {
        <div class="inspector" tabindex="0" role="region" aria-label="The selection">
            <h3>
                <span>{move || description.get().title}</span>
                <button
                    class="plain"
                    hidden=move || selected.get().is_none()
                    aria-label="Clear the selection"
                    on:click=move |_| focus.select(None)
                >
                    "×"
                </button>
            </h3>
            <p class="words">{move || description.get().words}</p>
            {edits}
            <p class="formula">{move || description.get().formula}</p>
            {bits}
            <p class="quiet" hidden=move || focus.chosen.get().is_some()>
                "Drag the probe, or click a gate, an atom, a neuron, a region or a point."
            </p>
        </div>
    }
}

#[component]
fn NodeEdits(node: NodeId) -> impl IntoView {
    let (lab, engine) = (expect_context::<Lab>(), expect_context::<Engine>());
    let current = move || engine.frame.get().and_then(|frame| frame.question.edited.as_ref()?.change_of(node));
    let apply = move |change: Change| {
        lab.playing.set(false);
        let Some(frame) = engine.frame.get() else { return };
        let Some(base) = frame.drawn().cloned() else { return };
        let mut history = lab.change();
        // During training, the step on show can be one behind the run.
        let timeline = history.timeline_mut();
        timeline.go_to_step(frame.question.step.into());
        let known = timeline.current().edited.as_deref().filter(|edited| edited.base == base).cloned();
        let mut edited = known.unwrap_or(Edited { base, changes: Vec::new() });
        edited.set(node, (edited.change_of(node) != Some(change)).then_some(change));
        history.edit_circuit(Some(edited));
    };
    let choice = move |change: Change, name: &'static str| {
        view! {
            <Choice toggles=true chosen=Signal::derive(move || current() == Some(change)) choose=move || apply(change)>
                {name}
            </Choice>
        }
    };
    let is_input_atom = engine.frame.get_untracked().is_some_and(|frame| {
        frame.drawn().is_some_and(|drawn| node != drawn.root() && matches!(drawn.node(node), Node::Atom(_)))
    });
    view! {
        <div class="edits">
            "What if"
            <div class="choices">
                {choice(Change::Force(true), "Force True")} {choice(Change::Force(false), "Force False")}
                {is_input_atom.then(|| choice(Change::Delete, "Delete atom"))}
            </div>
        </div>
    }
}

#[component]
fn NeuronEdits(neuron: NeuronId) -> impl IntoView {
    let (lab, notices) = (expect_context::<Lab>(), expect_context::<Notices>());
    // The run may already be of another shape than the frame in which this neuron was chosen.
    let with_neuron = move |read: &dyn Fn(&Network) -> Option<Network>| {
        let history = lab.history.read();
        Some(history.run().network()).filter(|network| network.has(neuron)).and_then(read)
    };
    let parameters = Memo::new(move |_| {
        let history = lab.history.read();
        let layer =
            history.run().network().layers().get(neuron.layer()).filter(|_| history.run().network().has(neuron))?;
        Some([layer.row(neuron.index()), &[layer.bias[neuron.index()]]].concat())
    });
    let edit = move |action: &'static str, network: Option<Network>| {
        let Some(network) = network else { return };
        let timeline = lab.history.read().run().timeline.clone();
        lab.change().edit_network(action, network);
        if !timeline.is_at_end() {
            notices.undoable(format!("The run up to step {} was put aside.", grouped(timeline.last_step() as usize)));
        } else if timeline.current().edited.is_some() {
            notices.undoable("Your edited circuit was put aside.");
        }
    };
    let count = parameters.get_untracked().map_or(0, |parameters| parameters.len());
    let field = move |place: usize| {
        let text =
            move || parameters.read().as_ref().and_then(|all| all.get(place).copied()).map(number).unwrap_or_default();
        let commit = move |text: String| {
            let value = parse_number(&text)?;
            if value.abs() > LARGEST_WEIGHT {
                return Err("a weight must be between −100,000 and 100,000".to_owned());
            }
            edit("the change to a weight", with_neuron(&|network| network.with_parameter(neuron, place, value).ok()));
            Ok(())
        };
        let label = if place + 1 == count { "bias".to_owned() } else { neuron.input_name(place) };
        view! { <Field label text=Signal::derive(text) commit /> }
    };
    let is_hidden = neuron.layer() < lab.history.read_untracked().run().network().hidden().len();
    let switch_off =
        move |_| edit("switching off a neuron", with_neuron(&|network| Some(network.with_neuron_off(neuron))));
    view! {
        // A weight that is being typed must hold still.
        <div class="edits weights" on:focusin=move |_| lab.playing.set(false)>
            {is_hidden.then(|| view! { <button on:click=switch_off>"Switch off"</button> })}
            {(0..count).map(field).collect_view()}
        </div>
    }
}
