//! The Lab's buttons in the masthead, and its headline.

use leptos::ev;
use leptos::prelude::*;

use super::context::LabContext;
use super::engine::Engine;
use super::state::LabState;
use crate::base::text::grouped;
use crate::page::browser::{find, listen, target_in};
use crate::page::documents::Controller;
use crate::page::lab::History;
use crate::page::lab::scheduler::LabPhase;
use crate::page::sharing::ui::ShareButton;
use crate::page::views::ViewName;
use crate::page::widgets::{Badge, Icon};

/// Undo and Redo with their keys, and Share.
#[component]
pub fn LabActions() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let LabContext { lab, engine, focus } = expect_context();
    listen(ev::keydown, move |event| {
        let keeper = target_in(&event, "input[type=text], textarea, dialog").or_else(|| find("dialog[open]"));
        match (event.key().to_ascii_lowercase().as_str(), event.ctrl_key() || event.meta_key(), event.shift_key()) {
            _ if controller.view() != ViewName::Lab || engine.phase.get() != LabPhase::Open => return,
            // A text field has an undo of its own, and a dialog is not about the run.
            _ if keeper.is_some() => return,
            ("z", true, false) => lab.undo(),
            ("z", true, true) | ("y", true, _) => lab.redo(),
            ("escape", ..) => return focus.select(None),
            _ => return,
        }
        event.prevent_default();
    });
    let travel = move |verb: &'static str, icon: &'static str, next: fn(&History) -> Option<&str>, go: fn(LabState)| {
        let action = move || next(&lab.history.read()).map(str::to_owned);
        let title = move || action().map(|action| format!("{verb} {action}"));
        view! {
            <button class="plain" title=title disabled=move || action().is_none() on:click=move |_| go(lab)>
                <Icon path=icon />
                <span class="verb">{verb}</span>
            </button>
        }
    };
    view! {
        <div class="actions" hidden=move || controller.view() != ViewName::Lab>
            {travel("Undo", "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7", History::next_undo, LabState::undo)}
            {travel("Redo", "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9", History::next_redo, LabState::redo)}
            <ShareButton disabled=Signal::derive(move || engine.phase.get() != LabPhase::Open) />
        </div>
    }
}

/// The sentence that says what the network equals, or else what is being waited for.
#[component]
pub fn Headline() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let LabContext { engine, .. } = expect_context();
    let offer = move |text: &str, verb: &'static str, act: fn(Engine)| {
        view! { {text.to_owned()} " " <button on:click=move |_| act(engine)>{verb}</button> }.into_any()
    };
    // The scheduler changes with every job, and the sentence need not.
    let is_working = Memo::new(move |_| engine.is_working());
    let content = move || match (engine.failure.get(), is_working.get(), engine.refined.headline()) {
        (Some(cause), ..) => {
            offer(&format!("The background worker could not be started: {cause}."), "Try again", Engine::retry)
        }
        _ if let Some([step, steps]) = engine.replay_progress() => view! {
            {format!("Replaying this link's run from its seed: step {} of {}. ", grouped(step), grouped(steps))}
            <progress aria-label="Replay" value=step max=steps.max(1)></progress>
            " "
            <button on:click=move |_| controller.leave_link()>"Cancel"</button>
        }
        .into_any(),
        (_, true, _) if engine.is_repairing() => offer("Training a prosthetic…", "Cancel", Engine::cancel),
        (_, true, _) => offer("Analysing the network…", "Cancel", Engine::cancel),
        (.., Some((network, claim))) => view! {
            {network}
            " "
            <strong>{claim.sentence.clone()}</strong>
            " "
            <Badge claim proof=engine.refined.proof.task />
        }
        .into_any(),
        _ if engine.is_abandoned() => offer("The analysis was cancelled.", "Try again", Engine::retry),
        _ if engine.phase.get() == LabPhase::Opening => "Training a nine-layer network…".into_any(),
        _ => "Analysing the network…".into_any(),
    };
    // The attributes tell tests and benchmarks which step is on show, and whether another is on its way.
    view! {
        <p
            class="headline"
            data-step=move || engine.frame.get().map(|frame| frame.question.step)
            aria-busy=move || if engine.is_settled() { "false" } else { "true" }
        >
            {content}
        </p>
    }
}
