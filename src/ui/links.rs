//! Writing a link, and opening one.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::prelude::*;

use super::engine::{Engine, Phase};
use super::lab::Lab;
use super::notices::Notices;
use crate::analysis::Form;
use crate::lab::History;
use crate::share;
use crate::text::{counted, sentence};

/// Chat programs cut links at about this length.
const SAFE_LENGTH: usize = 2000;

/// Opens the link in the address now, and whenever another is pasted there.
pub fn follow_address(lab: Lab, engine: Engine) {
    let notices = expect_context::<Notices>();
    let open = move || {
        let hash = location().hash().unwrap_or_default();
        let fragment = hash.trim_start_matches('#');
        if fragment.is_empty() {
            return leave_bad_link(engine);
        }
        lab.playing.set(false);
        match share::decode(fragment) {
            Err(error) => engine.phase.set(Phase::BadLink(sentence(error))),
            Ok((run, view)) => {
                if engine.has_opened() {
                    lab.history.write().replace("opening the link", run);
                    notices.undoable("The link is open. Your run was put aside.");
                } else {
                    lab.history.set(History::new(run));
                }
                lab.view.set(view);
                engine.frame.set(None);
                engine.open();
            }
        }
    };
    open();
    window_event_listener(ev::hashchange, move |_| open());
}

fn leave_bad_link(engine: Engine) {
    engine.phase.set(if engine.has_opened() { Phase::Open } else { Phase::Opening });
}

#[component]
pub fn BadLink(message: String) -> impl IntoView {
    let engine = expect_context::<Engine>();
    let leave = move |_| {
        if let Ok(history) = window().history() {
            let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&page_address()));
        }
        leave_bad_link(engine);
    };
    view! {
        <section class="bad-link" role="alert">
            <h2>"This link cannot be opened"</h2>
            <p>{message}</p>
            <button class="primary" on:click=leave>
                {if engine.has_opened() { "Back to my run" } else { "Open the example instead" }}
            </button>
        </section>
    }
}

fn page_address() -> String {
    location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

#[component]
pub fn ShareButton() -> impl IntoView {
    let (lab, engine) = (expect_context::<Lab>(), expect_context::<Engine>());
    let (dialog, field) = (NodeRef::<html::Dialog>::new(), NodeRef::<html::Input>::new());
    let (link, is_copied) = (RwSignal::new(String::new()), RwSignal::new(false));
    let on_copied = StoredValue::new_local(Closure::<dyn FnMut(JsValue)>::new(move |_| is_copied.set(true)));
    let on_refused = StoredValue::new_local(Closure::<dyn FnMut(JsValue)>::new(|_| ()));
    let share = move |_| {
        lab.playing.set(false);
        let mut view = lab.view.get();
        // A circuit from the grid depends on the grid, and another screen has another canvas.
        if view.form == Form::Grid {
            view.grid = Some(view.question(lab.history.read().run(), engine.canvas_side.get(), false).grid_side);
        }
        link.set(format!("{}#{}", page_address(), share::encode(lab.history.read().run(), &view)));
        is_copied.set(false);
        // There is no clipboard on a page that is served without https.
        let clipboard = window().navigator().clipboard();
        if !clipboard.is_undefined() {
            let _ = clipboard.write_text(&link.read()).then2(&on_copied.read_value(), &on_refused.read_value());
        }
        let _ = dialog.get().map(|dialog| dialog.show_modal());
    };
    let length = move || {
        let length = link.read().len();
        let warning =
            if length > SAFE_LENGTH { " Some chat programs cut links over 2,000; email does not." } else { "" };
        format!("It has {}.{warning}", counted(length, "character"))
    };
    view! {
        <button class="primary" disabled=move || engine.phase.get() != Phase::Open on:click=share>"Share"</button>
        <dialog node_ref=dialog aria-labelledby="share-title">
            <h2 id="share-title">{move || if is_copied.get() { "Link copied" } else { "Copy this link" }}</h2>
            <p>"It holds the exact weights of this step, the data, the settings and the view. Nothing is uploaded."</p>
            <input node_ref=field readonly aria-label="Link" prop:value=link on:focus=move |_| field.get().iter().for_each(|f| f.select()) />
            <p class="quiet">{length}</p>
            <form method="dialog"><button>"Close"</button></form>
        </dialog>
    }
}
