//! The network's panel: its architecture, and a thumbnail for each neuron.

mod diagram;

use leptos::html;
use leptos::prelude::*;

use super::context::LabContext;
use crate::base::geometry::Point;
use crate::draw::network::NetworkLayout;
use crate::network::{HiddenWidths, NeuronId};
use crate::page::lab::frame::NeuronRole;
use crate::page::lab::{RunSetup, Subject, explain};
use crate::page::widgets::{Choice, Key, Term, focus_on, index_at, watch_size};

#[component]
pub fn NetworkPanel() -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let name = move || lab.history.read().run().architecture();
    let choice = move |((paper_name, depth), plain): ((&'static str, usize), &'static str)| {
        let is_chosen = move || name() == Some(paper_name);
        let choose =
            move || lab.restart("the change of network", RunSetup { shape: HiddenWidths::paper(depth), ..lab.setup() });
        view! {
            <Choice title=paper_name chosen=Signal::derive(is_chosen) choose>
                {plain}
                <span class="unseen">{format!(" ({paper_name})")}</span>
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
    let LabContext { lab, engine, focus } = expect_context();
    let holder = NodeRef::new();
    let canvas = NodeRef::<html::Canvas>::new();
    let size = watch_size(holder);
    let frame = engine.staggered(4);
    let run_plan = lab.watch_run(|run| run.network().plan());
    let plan = Memo::new(move |_| frame.get().map_or_else(|| run_plan.get(), |frame| frame.question.network.plan()));
    let diagram = Memo::new(move |_| NetworkLayout::new(&plan.read(), size.get()));
    let chosen_neuron = Memo::new(move |_| focus.neuron());
    Effect::new(move |_| {
        size.track();
        diagram::paint(&diagram.read(), &canvas.get()?, frame.get().as_deref(), chosen_neuron.get())
    });

    let lit = Memo::new(move |_| focus.chosen.get().map(|_| focus.lit.read().neurons.clone()));
    let roles = Memo::new(move |_| frame.get().and_then(|frame| Some(frame.structure()?.roles.all())));
    // Training changes a few roles at a time, so each button follows its own.
    let button = move |index: usize, (neuron, [left, top]): (NeuronId, Point), tile: f64| {
        let layers = &plan.read_untracked().layers;
        let is_output = neuron.layer() + 1 == layers.len();
        let role = move || match roles.read().as_ref().and_then(|roles| roles.get(index)) {
            Some(NeuronRole::Bends) => ("bends", ", which meets the boundary"),
            Some(NeuronRole::Aside) => ("aside", ", which never meets the boundary"),
            Some(NeuronRole::Dead) => ("dead", ", which is dead"),
            None => (if is_output { "" } else { "unknown" }, ""),
        };
        let light = move || lit.read().as_ref().map_or("", |lit| if lit.contains(&neuron) { "lit" } else { "dim" });
        let name = match layers[neuron.layer()].0 {
            _ if !is_output => neuron.name(),
            1 => "The output neuron".to_owned(),
            _ => format!("Output {}", neuron.index() + 1),
        };
        view! {
            <button
                class=move || format!("neuron {} {}", role().0, light())
                style=format!("left:{}px;top:{}px;width:{2}px;height:{2}px", left as i32, top as i32, tile as i32)
                data-neuron=index
                prop:tabIndex=if index == 0 { 0 } else { -1 }
                aria-label=move || format!("{name}{}", role().1)
            ></button>
        }
    };
    let buttons = move || {
        let diagram = diagram.read();
        diagram.places.iter().enumerate().map(|(index, &place)| button(index, place, diagram.tile)).collect_view()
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
