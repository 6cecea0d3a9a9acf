//! The network's panel: its architecture, and a thumbnail for each neuron.

mod diagram;

use leptos::html;
use leptos::prelude::*;

use super::engine::Engine;
use super::focus::Focus;
use super::state::LabState;
use crate::base::geometry::Point;
use crate::draw::network::NetworkLayout;
use crate::network::{HiddenWidths, NeuronId};
use crate::page::lab::frame::NeuronRole;
use crate::page::lab::{RunSetup, Subject, explain};
use crate::page::widgets::{Choice, Key, Term, focus_on, index_at, watch_size};

#[component]
pub fn NetworkPanel() -> impl IntoView {
    let lab = expect_context::<LabState>();
    let name = move || lab.history.read().run().architecture();
    let choice = move |((own, depth), plain): ((&'static str, usize), &'static str)| {
        let is_chosen = move || name() == Some(own);
        let choose =
            move || lab.restart("the change of network", RunSetup { shape: HiddenWidths::paper(depth), ..lab.setup() });
        view! {
            <Choice title=own chosen=Signal::derive(is_chosen) choose>
                {plain}
                <span class="unseen">{format!(" ({own})")}</span>
            </Choice>
        }
    };
    let size = move || explain::layers_note(lab.history.read().run().network());
    view! {
        <section class="panel network" aria-labelledby="network-title">
            <div class="panel-head">
                <h2 id="network-title">"Network"</h2>
                <div class="choices" role="group" aria-label="Architecture">
                    {HiddenWidths::PAPER.into_iter().zip(["Small", "Medium", "Deep"]).map(choice).collect_view()}
                </div>
            </div>
            <Neurons />
            <p class="caption">{size}</p>
            <div class="tools legend">
                <Key class="neuron bends">
                    <Term meaning="Its line meets the decision boundary, which can bend there. A thumbnail is dark where its neuron is on. A wire is thicker for a larger weight, and dashed for a negative one.">
                        "meets the boundary"
                    </Term>
                </Key>
                <Key class="neuron aside">"never does"</Key>
                <Key class="neuron dead">"dead"</Key>
            </div>
        </section>
    }
}

#[component]
fn Neurons() -> impl IntoView {
    let lab = expect_context::<LabState>();
    let engine = expect_context::<Engine>();
    let focus = expect_context::<Focus>();
    let holder = NodeRef::new();
    let canvas = NodeRef::<html::Canvas>::new();
    let size = watch_size(holder);
    let frame = engine.staggered(4);
    let run_widths = lab.watch_run(|run| run.network().hidden_widths());
    let widths = Memo::new(move |_| {
        frame.get().map_or_else(|| run_widths.get(), |frame| frame.question.network.hidden_widths())
    });
    let diagram = Memo::new(move |_| NetworkLayout::new(&widths.read(), size.get()));
    let chosen_neuron = Memo::new(move |_| focus.neuron());
    Effect::new(move |_| {
        size.track();
        diagram::paint(&diagram.read(), &canvas.get()?, frame.get().as_deref(), chosen_neuron.get())
    });

    let lit = Memo::new(move |_| focus.chosen.get().map(|_| focus.lit.read().neurons.clone()));
    let roles = Memo::new(move |_| {
        let frame = frame.get()?;
        let structure = frame.structure()?;
        Some(
            structure
                .regions
                .states
                .layout()
                .neurons()
                .map(|neuron| structure.roles.of_neuron(neuron))
                .collect::<Vec<_>>(),
        )
    });
    let buttons = move || {
        let diagram = diagram.read();
        let roles = roles.read();
        let lit = lit.read();
        let button = |(index, &(neuron, [left, top])): (usize, &(NeuronId, Point))| {
            let (role, meaning) = match roles.as_ref().and_then(|roles| roles.get(index)) {
                Some(NeuronRole::Bends) => ("bends", ", which meets the boundary"),
                Some(NeuronRole::Aside) => ("aside", ", which never meets the boundary"),
                Some(NeuronRole::Dead) => ("dead", ", which is dead"),
                None if index + 1 == diagram.places.len() => ("", ""),
                None => ("unknown", ""),
            };
            let light = lit.as_ref().map_or("", |lit| if lit.contains(&neuron) { "lit" } else { "dim" });
            let name = if index + 1 == diagram.places.len() {
                "The output neuron".to_owned()
            } else {
                format!("{}{meaning}", neuron.name())
            };
            let place =
                format!("left:{}px;top:{}px;width:{2}px;height:{2}px", left as i32, top as i32, diagram.tile as i32);
            view! {
                <button
                    class=format!("neuron {role} {light}")
                    style=place
                    data-neuron=index
                    prop:tabIndex=if index == 0 { 0 } else { -1 }
                    aria-label=name
                ></button>
            }
        };
        diagram.places.iter().enumerate().map(button).collect_view()
    };
    let subject_of = move |event: &web_sys::Event| {
        Some(Subject::Neuron(diagram.read().places.get(index_at(event, "data-neuron")?)?.0))
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let next = index_at(&event, "data-neuron").and_then(|index| diagram.read().neighbour(index, &event.key()));
        if let Some(next) = next {
            event.prevent_default();
            focus_on(&format!("[data-neuron=\"{next}\"]"));
        }
    };
    view! {
        <div
            class="neurons"
            node_ref=holder
            role="group"
            aria-label="Neurons. Arrow keys move between them."
            on:pointermove=move |event| focus.hover(subject_of(&event))
            on:pointerleave=move |_| focus.hover(None)
            on:focusin=move |event| focus.hover(subject_of(&event))
            on:focusout=move |_| focus.hover(None)
            on:click=move |event| focus.toggle(subject_of(&event))
            on:keydown=on_key
        >
            <canvas node_ref=canvas aria-hidden="true"></canvas>
            {buttons}
        </div>
    }
}
