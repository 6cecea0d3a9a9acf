//! The Lab's components. They turn drawing data into SVG and canvas, and hold no mathematics.

mod animation;
mod circuit;
mod compare;
mod context;
mod data_sets;
mod document;
mod drawers;
mod engine;
mod focus;
mod header;
mod inspector;
mod network;
mod picture;
mod plane;
mod settings;
mod state;
mod timeline;
mod trees;

use leptos::prelude::*;

use crate::page::lab::Run;
use crate::page::notices::NoticeBar;
use crate::page::route::TOUR;
use crate::page::sharing::ui::WholePageLink;
pub use animation::SaveAnimation;
use context::LabContext;
pub use document::LabDocument;
pub use header::LabActions;
pub use picture::PictureOpener;
pub use plane::paint;

/// The Lab's part of the first screen.
#[component]
pub fn Lab(hidden: Signal<bool>) -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let is_wide = lab.watch(|view| view.wide_circuit);
    let is_stale = move || engine.is_stale() || engine.replay_progress().is_some();
    let units = lab.watch_run(Run::units);
    // The style sheet leaves out what has no meaning for the kind of data.
    let kind = move || {
        units.with(|units| {
            [(units.has_one_input, " line"), (units.has_several_classes(), " classes"), (units.is_picture, " picture")]
        })
    };
    let kind = move || kind().into_iter().filter_map(|(is, name)| is.then_some(name)).collect::<String>();
    view! {
        <main class="lab" data-kind=kind class:wide=is_wide class:stale=is_stale hidden=hidden>
            <header::Headline />
            <div class="lab-bar">
                <timeline::Play />
                <data_sets::DataSets />
                <timeline::Stall />
                <Show when=move || !hidden.get()><NoticeBar notices=lab.notices /></Show>
                <a class="tour button" href=TOUR>"Take the tour"</a>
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
                <settings::Settings />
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
