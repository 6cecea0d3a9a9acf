//! Scenes, files and links.

use leptos::html;
use leptos::prelude::*;

use super::activity::ActivityStatus;
use super::settings::Settings;
use super::state::DigitsState;
use crate::page::digits::{DigitCircuitChoice, DigitsScene};
use crate::page::sharing::ui::ShareButton;
use crate::page::widgets::{Choice, download};

/// The row of scenes and actions, with the settings for training below it.
#[component]
pub fn Toolbar() -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let is_open = RwSignal::new(false);
    let input = NodeRef::<html::Input>::new();
    let scene = move |scene: DigitsScene| {
        let chosen =
            Signal::derive(move || state.study.read().as_ref().is_some_and(|study| study.model.setup == scene.setup()));
        view! {
            <Choice chosen choose=move || state.open_scene(scene) title=scene.figure() toggles=true>
                {scene.title()}
            </Choice>
        }
    };
    let circuit = move |(choice, name): (DigitCircuitChoice, &'static str)| {
        let is_exact = |choice| choice == DigitCircuitChoice::Exact;
        let chosen = Signal::derive(move || is_exact(state.choice.get()) == is_exact(choice));
        view! {
            <Choice chosen choose=move || state.choose(choice)>
                {name}
            </Choice>
        }
    };
    let is_empty = Signal::derive(move || state.study.read().is_none());
    let open = move |_| {
        if let Some(input) = input.get() {
            input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| state.open_file(file));
            input.set_value("");
        }
    };
    let save = move |_| {
        if let Some(study) = state.study.get() {
            let name = if study.model.surgery.is_some() { "digits-spliced.json" } else { "digits-network.json" };
            if download(name, "application/json", &study.model.file()).is_err() {
                state.refuse("the browser refused to save the file");
            }
        }
    };
    view! {
        <div class="row toolbar">
            <div class="choices" role="group" aria-label="Scenes">
                {DigitsScene::ALL.map(scene)}
            </div>
            <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                "Train your own"
            </button>
            <div class="choices" role="group" aria-label="Circuit on show">
                {[(DigitCircuitChoice::Short(None), "Short"), (DigitCircuitChoice::Exact, "Exact")].map(circuit)}
            </div>
            <div class="status">
                <ActivityStatus activity=state.activity cancels=true />
            </div>
            <div class="actions">
                <button hidden=move || !state.can_undo() on:click=move |_| state.undo()>
                    "Undo"
                </button>
                <input type="file" hidden accept=".json,application/json" node_ref=input on:change=open />
                <button on:click=move |_| input.get().iter().for_each(|input| input.click())>"Open"</button>
                <button disabled=is_empty on:click=save>
                    "Save"
                </button>
                <ShareButton disabled=is_empty />
            </div>
        </div>
        <Settings is_open />
    }
}
