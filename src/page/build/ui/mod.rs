//! The Build view: lines on the plane, their circuit, and the network that it turns into.

mod board;
mod document;
mod network;
mod parts;
mod state;
mod toolbar;

use leptos::ev;
use leptos::prelude::*;

use crate::base::text::{counted, grouped};
use crate::page::browser::{find, listen, target_in};
use crate::page::lab::Run;
use crate::page::lessons::commands;
use crate::page::sharing::ui::{ShareButton, WholePageLink};
use crate::page::views::ViewName;
use crate::page::widgets::{error_line, focus_on};
use state::BuildState;

pub use state::current_work;

pub fn mount(_: ReadSignal<Run>) -> AnyView {
    let state = BuildState::provide();
    state.controller.attach(ViewName::Build, state);
    commands::handle(move |command| document::obey(state, command));
    listen(ev::keydown, move |event| shortcut(state, &event).unwrap_or_default());
    let compile = move |_| match state.work.get().in_lab() {
        Ok((run, view)) => state.lab.go_with(run, view),
        Err(error) => state.refuse(error),
    };
    view! {
        <article class="build" aria-busy=move || state.task.is_busy.get().to_string()>
            <div class="top">
                <Score />
                <button class="primary compile" on:click=compile>"Turn into a network"</button>
                <ShareButton />
                <WholePageLink />
            </div>
            <toolbar::Toolbar />
            <div class="panels">
                <board::Board />
                <parts::Parts />
                <network::CompiledPanel />
            </div>
            {error_line(Signal::derive(move || state.task.cause()))}
        </article>
    }
    .into_any()
}

#[component]
fn Score() -> impl IntoView {
    let state = expect_context::<BuildState>();
    let words = move || {
        let lines = state.work.read().circuit.lines.len();
        let points = state.points.read().train.len();
        let (size, right) = (counted(lines, "line"), grouped(points - state.missed.read().len()));
        match (lines, points) {
            (0, _) => "Drag across the picture to draw a line.".to_owned(),
            (_, 0) => format!("Your circuit has {size}."),
            _ => format!("Your circuit of {size} gets {right} of {} right.", counted(points, "point")),
        }
    };
    view! { <p class="headline" role="status">{words}</p> }
}

fn shortcut(state: BuildState, event: &web_sys::KeyboardEvent) -> Option<()> {
    let is_on_show = state.controller.view() == ViewName::Build && state.controller.refusal.read().is_none();
    (is_on_show && target_in(event, "input, select, textarea, dialog").is_none()).then_some(())?;
    match (event.key().to_ascii_lowercase().as_str(), event.ctrl_key() || event.meta_key(), event.shift_key()) {
        ("z", true, false) => state.undo(),
        ("z", true, true) | ("y", true, _) => state.redo(),
        ("delete" | "backspace", false, _) => state.rewire(|circuit, chosen| circuit.delete(chosen)),
        ("escape", ..) => state.let_go(),
        _ => return None,
    }
    event.prevent_default();
    Some(())
}

/// Moves the focus to where the work goes on, once the change has been drawn, for someone who is using the keyboard.
fn focus_soon(selector: &'static str) {
    if find(":focus-visible").is_some() {
        request_animation_frame(move || focus_on(selector));
    }
}
