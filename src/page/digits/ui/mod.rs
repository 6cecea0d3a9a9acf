//! The Digits view: a network on MNIST as a circuit to read and repair.

mod diagram;
mod document;
mod examples;
mod follow;
mod inspector;
mod parts;
mod pictures;
mod plane;
mod repair;
mod report;
mod selection;
mod settings;
mod short;
mod state;
mod toolbar;
mod tree;
mod worker;

use leptos::prelude::*;

use crate::page::browser::is_single_file;
use crate::page::digits::DigitCircuitChoice;
use crate::page::lab::Run;
use crate::page::lessons::commands;
use crate::page::views::ViewName;
use selection::GateSelection;
use state::DigitsState;

pub fn mount(_: ReadSignal<Run>) -> AnyView {
    if is_single_file() {
        let note =
            "Digits needs the full site, since its images are not in this single file. Every other view works here.";
        return view! { <p class="bad-link">{note}</p> }.into_any();
    }
    let state = DigitsState::provide();
    state.controller.attach(ViewName::Digits, state);
    commands::handle(move |command| untrack(|| state.obey(command)));
    let is_exact = Memo::new(move |_| state.choice.get() == DigitCircuitChoice::Exact);
    let shorts = short::fit_when_wanted(state);
    let circuit = move || {
        let study = state.study.get()?;
        if !is_exact.get() {
            return Some(view! { <short::Short study shorts /> }.into_any());
        }
        if study.is_preview() {
            return Some(view! { <div class="waiting">{state.counting.status(false)}</div> }.into_any());
        }
        let selection = GateSelection::new(study, state);
        let bench = view! { <div class="bench"><tree::Tree selection /> <inspector::Inspector selection /></div> };
        Some(view! { <report::Headline selection /> {bench} }.into_any())
    };
    let is_empty = move || state.study.read().is_none();
    // The plane is cut only for those who open it.
    let wants_plane = RwSignal::new(false);
    view! {
        <article class="digits" aria-busy=move || (state.is_busy() || state.shortening.is_busy() || state.counting.is_busy()).to_string()>
            <toolbar::Toolbar />
            {circuit}
            <details class="more" hidden=is_empty>
                <summary>"About this network and its exact circuit"</summary>
                {move || state.study.get().map(|study| view! { <report::Footnotes study /> })}
            </details>
            <details class="more" hidden=is_empty on:toggle=move |_| wants_plane.set(true)>
                <summary>"Between three images"</summary>
                <Show when=move || wants_plane.get() && !is_empty()><plane::Plane /></Show>
            </details>
            <p class="quiet source">
                "The images are MNIST, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges, from NIST's data, under CC BY-SA 3.0."
            </p>
        </article>
    }
    .into_any()
}
