//! Writing a link, and opening one.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::engine::{Engine, LINK_IS_OPEN, Phase};
use super::lab::Lab;
use super::notices::Notices;
use super::shell;
use super::views::Views;
use super::widgets::{fragment, page_address};
use crate::analysis::Form;
use crate::share::{self, Short};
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
        let is_open = is_return && engine.has_opened() && fragment == *last_opened.read_value();
        if views.show(&fragment) || is_open || ["", "lab"].contains(&fragment.as_str()) {
            return engine.leave_link();
        }
        lab.playing.set(false);
        last_opened.set_value(fragment.clone());
        let opened = match Short::decode(&fragment) {
            Some(short) => short.map(|short| engine.replay(short)),
            None => share::decode(&fragment).map(|(run, view)| engine.open_run(run, view, LINK_IS_OPEN)),
        };
        if let Err(error) = opened {
            last_opened.write_value().clear();
            engine.phase.set(Phase::BadLink(sentence(error)));
        }
    };
    let restore = move |kept: JsValue| {
        let from_link = kept.as_string().and_then(|link| share::decode(&link).ok());
        match from_link.or_else(|| shell::unpacked(kept)?.open().ok()) {
            Some((run, view)) => {
                engine.open_run(run, view, "");
                last_opened.set_value(fragment());
            }
            None => engine.phase.set(Phase::Opening),
        }
        open();
    };
    if shell::restore_lab(&Closure::<dyn Fn(JsValue)>::new(restore).into_js_value()) {
        engine.phase.set(Phase::Restoring);
        views.show(&fragment());
    } else {
        open();
    }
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

#[component]
pub fn BadLink(message: String) -> impl IntoView {
    let engine = expect_context::<Engine>();
    let leave = move |_| {
        if let Ok(history) = window().history() {
            let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&page_address()));
        }
        engine.leave_link();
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
    let share = move |_| {
        lab.playing.set(false);
        let mut view = lab.view.get();
        // A circuit from the grid depends on the grid, and another screen has another canvas.
        if view.form == Form::Grid {
            view.grid = Some(view.question(lab.history.read().run(), engine.canvas_side.get(), false).grid_side);
        }
        let history = lab.history.read();
        let short = Short::encode(history.run(), &view);
        shell::share(
            &share::encode(history.run(), &view),
            "the exact weights of this step, the data, the settings and the view",
            short.as_deref().unwrap_or_default(),
            short.as_ref().err().unwrap_or(&""),
        );
    };
    view! {
        <button class="primary" disabled=move || engine.phase.get() != Phase::Open on:click=share>
            "Share"
        </button>
    }
}
