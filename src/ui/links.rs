//! Writing a link, and opening one.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::engine::{Engine, Phase};
use super::lab::Lab;
use super::notices::Notices;
use super::views::Views;
use super::widgets::{ShareButton, fragment, page_address};
use crate::analysis::Form;
use crate::lab::History;
use crate::share;
use crate::text::sentence;

/// Opens the link in the address now, and whenever another is pasted there.
pub fn follow_address(lab: Lab, engine: Engine, views: Views) {
    let notices = expect_context::<Notices>();
    let last_opened = StoredValue::new(String::new());
    let open = move || {
        let (fragment, is_return) = (fragment(), mark_visited());
        if !is_return {
            notices.clear();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        // Coming Back to the link that the Lab was opened from must not undo the work done since.
        let is_open = is_return && fragment == *last_opened.read_value();
        if views.show(&fragment) || is_open || ["", "lab"].contains(&fragment.as_str()) {
            return leave_bad_link(engine);
        }
        lab.playing.set(false);
        match share::decode(&fragment) {
            Err(error) => engine.phase.set(Phase::BadLink(sentence(error))),
            Ok((run, view)) => {
                if engine.has_opened() {
                    lab.history.write().replace("opening the link", run);
                    notices.undoable("The link is open. Your run was put aside.");
                } else {
                    lab.history.set(History::new(run));
                }
                last_opened.set_value(fragment);
                lab.view.set(view);
                engine.frame.set(None);
                engine.open();
            }
        }
    };
    open();
    window_event_listener(ev::hashchange, move |_| open());
}

/// Marks the browser's current history entry, and tells whether it had the mark already.
fn mark_visited() -> bool {
    window().history().is_ok_and(|history| {
        let was_marked = history.state().is_ok_and(|state| state.is_truthy());
        let _ = history.replace_state(&JsValue::TRUE, "");
        was_marked
    })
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

#[component]
pub fn ShareLab() -> impl IntoView {
    let (lab, engine) = (expect_context::<Lab>(), expect_context::<Engine>());
    let fragment = move || {
        lab.playing.set(false);
        let mut view = lab.view.get();
        // A circuit from the grid depends on the grid, and another screen has another canvas.
        if view.form == Form::Grid {
            view.grid = Some(view.question(lab.history.read().run(), engine.canvas_side.get(), false).grid_side);
        }
        share::encode(lab.history.read().run(), &view)
    };
    view! {
        <ShareButton
            fragment
            holds="the exact weights of this step, the data, the settings and the view"
            disabled=Signal::derive(move || engine.phase.get() != Phase::Open)
        />
    }
}
