//! The form that asks for a prosthetic in the place of a gate.

use leptos::prelude::*;

use super::engine::Engine;
use crate::circuit::NodeId;
use crate::page::widgets::{Check, Choice};

#[component]
pub fn Prosthetic(gate: NodeId) -> impl IntoView {
    let engine = expect_context::<Engine>();
    let accepted = RwSignal::new(true);
    let everywhere = RwSignal::new(false);
    let choice = move |label: bool, name: &'static str| {
        view! {
            <Choice chosen=Signal::derive(move || accepted.get() == label) choose=move || accepted.set(label)>
                {name}
            </Choice>
        }
    };
    view! {
        <details class="prosthetic">
            <summary>"Replace with a prosthetic"</summary>
            <p>"A small network is trained for this node's job, and its circuit is spliced in."</p>
            <div class="choices" role="group" aria-label="Its job">
                {choice(true, "Accept +, reject −")}
                {choice(false, "Accept −, reject +")}
            </div>
            <Check checked=Signal::derive(move || !everywhere.get()) set=move |only: bool| everywhere.set(!only)>
                "only the points that this node decides"
            </Check>
            <button on:click=move |_| engine.repair(gate, accepted.get(), everywhere.get())>"Train and splice"</button>
        </details>
    }
}
