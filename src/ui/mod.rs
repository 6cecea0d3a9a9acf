//! The page. It turns the core's drawing data into SVG and canvas, and holds no mathematics.

mod bridge;
pub mod capacity;
mod circuit;
mod compare;
mod data_panel;
pub mod digits;
mod engine;
pub mod files;
mod focus;
mod guest;
mod header;
mod inspector;
mod lab;
pub mod lessons;
mod links;
mod network;
mod notices;
mod plane;
mod prosthetic;
mod remote;
pub mod sharing;
pub mod shattering;
mod shell;
mod timeline;
mod training;
mod trees;
mod views;
mod widgets;

use leptos::prelude::*;

use engine::{Engine, Phase};
use focus::Focus;
use lab::Lab;
use notices::Notices;

pub fn start() {
    report_panics();
    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
    leptos::mount::mount_to_body(App);
    let _ = web_sys::Event::new("mounted").map(|event| window().dispatch_event(&event));
}

/// In a release build a panic is a bare trap, which the shell reports.
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

#[component]
fn App() -> impl IntoView {
    let notices = Notices::provide();
    let lab = Lab::provide(notices);
    let engine = Engine::provide(lab, notices);
    Focus::provide(lab, engine);
    let views = views::Views::new(lab, engine);
    links::follow_address(lab, engine, views);
    bridge::offer_lab(lab, engine);
    let pinned = RwSignal::new(None);

    let problem = Memo::new(move |_| match engine.phase.get() {
        Phase::BadLink(message) => Some(message),
        _ => None,
    });
    let is_wide = lab.watch(|view| view.wide_circuit);
    view! {
        <header::Header views />
        // The shell fills in a teacher's title and note, and the lessons' module its bar.
        <aside id="teacher" aria-label="From your teacher" hidden>
            <h2></h2>
            <p></p>
        </aside>
        <div id="lesson-bar"></div>
        {move || problem.get().map(|message| view! { <links::BadLink message /> })}
        <main hidden=move || problem.with(Option::is_some) || !views.is_lab()>
            <a class="whole-page" target="_blank">
                "Open in Sigma Zero ↗"
            </a>
            <header::Headline />
            <div
                class="lab"
                class:wide=is_wide
                class:stale=move || engine.is_stale() || engine.replay_progress().is_some()
            >
                <div class="settings">
                    <data_panel::DataPanel />
                    <network::NetworkPanel />
                    <training::TrainingSettings />
                </div>
                <plane::InputSpace />
                <circuit::CircuitPanel />
                <timeline::Timeline pinned />
            </div>
            <compare::Compare pinned />
            <trees::Trees />
        </main>
        <views::Hosts views />
        <header::Footer />
        <notices::NoticeBar />
    }
}
