//! Scenes, files and links.

use leptos::html;
use leptos::prelude::*;

use super::settings::Settings;
use super::state::{DigitsState, ModelSource};
use crate::page::digits::{DigitCircuitChoice, DigitsScene};
use crate::page::sharing::ui::ShareButton;
use crate::page::widgets::{Choice, choices, download};

/// The row of scenes and actions, with the settings for training below it.
#[component]
pub fn Toolbar() -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let is_open = RwSignal::new(false);
    let input = NodeRef::<html::Input>::new();
    let scene = move |scene: DigitsScene| {
        let chosen =
            Signal::derive(move || state.study.read().as_ref().is_some_and(|study| study.model.setup == scene.setup()));
        let choose = move || state.open_scene(scene, ModelSource::Chosen);
        view! { <Choice chosen choose title=scene.facts().figure toggles=true>{scene.facts().title}</Choice> }
    };
    let circuits = [(DigitCircuitChoice::Short(None), "Short"), (DigitCircuitChoice::Exact, "Exact")];
    let circuit = move || circuits[usize::from(state.choice.get() == DigitCircuitChoice::Exact)].0;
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
                state.activity.refuse("the browser refused to save the file");
            }
        }
    };
    view! {
        <div class="row toolbar">
            <div class="choices" role="group" aria-label="Scenes">{DigitsScene::ALL.map(scene)}</div>
            <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                "Train your own"
            </button>
            {choices("Circuit on show", circuits, circuit, move |choice| state.choose(choice))}
            <div class="status">{state.activity.status(true)} {state.training.status(true)} {state.testing.status(false)}</div>
            <div class="actions">
                <button disabled=move || !state.changes.read().can_undo() on:click=move |_| state.undo()>"Undo"</button>
                <input type="file" hidden accept=".json,application/json" node_ref=input on:change=open />
                <button on:click=move |_| input.get().iter().for_each(|input| input.click())>"Open"</button>
                <button disabled=is_empty on:click=save>"Save"</button>
                <ShareButton disabled=is_empty />
            </div>
        </div>
        <Settings is_open />
    }
}
