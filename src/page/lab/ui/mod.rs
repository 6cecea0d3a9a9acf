//! The Lab's components. They turn drawing data into SVG and canvas, and hold no mathematics.

mod circuit;
mod compare;
mod data_panel;
mod document;
mod drawers;
mod engine;
mod focus;
mod header;
mod inspector;
mod network;
mod plane;
mod prosthetic;
mod results;
mod state;
mod timeline;
mod training;
mod trees;

use leptos::prelude::*;

use crate::page::sharing::ui::WholePageLink;
pub use document::LabDocument;
use engine::Engine;
pub use header::{LabActions, Working};
use state::LabState;

/// The Lab's part of the first screen.
#[component]
pub fn Lab(hidden: Signal<bool>) -> impl IntoView {
    let lab = expect_context::<LabState>();
    let engine = expect_context::<Engine>();
    let is_wide = lab.watch(|view| view.wide_circuit);
    view! {
        <main
            class="lab"
            class:wide=is_wide
            class:stale=move || engine.is_stale() || engine.replay_progress().is_some()
            hidden=hidden
        >
            <header::Headline />
            <div class="lab-bar">
                <timeline::Play />
                <data_panel::DataSets />
                <timeline::Stall />
                <a class="tour button" href="#lab&lesson=line.1">"Take the tour"</a>
                <WholePageLink />
            </div>
            <div class="panels">
                <network::NetworkPanel />
                <plane::InputSpace />
                <circuit::CircuitPanel />
            </div>
            <inspector::Inspector />
            <div class="lab-foot">
                <timeline::Timeline />
                <drawers::DrawerButtons />
            </div>
            <div class="drawer regions">
                <plane::legend::Counts />
                <plane::legend::Overlays />
            </div>
            <div class="drawer settings">
                <timeline::Transport />
                <training::TrainingSettings />
                <data_panel::DataSettings />
            </div>
        </main>
    }
}

/// What follows the first screen.
#[component]
pub fn BelowLab(hidden: Signal<bool>) -> impl IntoView {
    view! {
        <div class="below" hidden=hidden>
            <compare::Compare />
            <trees::Trees />
        </div>
    }
}
