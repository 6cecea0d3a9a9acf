//! The work under Your files as a document that the browser keeps.

use js_sys::Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::state::{DOCUMENT, FilesState};
use sigma_zero::apps::lab::Run;
use sigma_zero::web::widgets::fragment;

/// Keeps the view's work, and shows that of each history entry. `shown` fires whenever the view is shown.
pub fn keep(state: FilesState, shown: ReadSignal<Run>) {
    let watch = move || {
        state.study.track();
        state.settings.track();
    };
    // The value opens at once. The file is for a later release, which may not read the value.
    let save = move || {
        let workspace = state.workspace()?;
        let parts = Array::of2(&serde_wasm_bindgen::to_value(&workspace).ok()?, &workspace.file().into());
        Some((format!("A rule for {}", workspace.study.source), parts.into()))
    };
    let open = move |kept: Option<JsValue>| match kept.map(JsCast::dyn_into::<Array>) {
        Some(Ok(parts)) => {
            state.restore(serde_wasm_bindgen::from_value(parts.get(0)).ok());
            if state.workspace().is_none() {
                state.open_bytes("saved.json", parts.get(1).as_string().unwrap_or_default().into());
            }
        }
        other => {
            state.restore(None);
            state.follow_address(&other.and_then(|link| link.err()?.as_string()).unwrap_or_else(fragment));
        }
    };
    DOCUMENT.keep(shown, watch, save, open);
}
