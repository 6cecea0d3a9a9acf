//! The keys that go from step to step. A clicker sends the arrows, or Page Up and Page Down.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::KeyboardEvent;

use crate::page::browser::{listen, target_in};
use crate::page::documents::Controller;
use crate::page::lessons::LessonPosition;

/// Listens for as long as the page lasts. A control has the arrows only if the user went to it with the keyboard, so
/// nothing that a lecturer clicks or drags takes them from the clicker.
pub fn follow_clicker(position: Signal<Option<LessonPosition>>) {
    let controller = expect_context::<Controller>();
    let turn = move |event: &KeyboardEvent, arrow_keepers: &str| {
        let (by, keepers) = match event.key().as_str() {
            "ArrowLeft" => (-1, arrow_keepers),
            "ArrowRight" => (1, arrow_keepers),
            "PageUp" => (-1, "textarea, dialog"),
            "PageDown" => (1, "textarea, dialog"),
            _ => return,
        };
        let is_taken = event.default_prevented() || event.alt_key() || event.meta_key() || event.ctrl_key();
        // No stray key leaves a challenge.
        let next = position.get_untracked().filter(|at| at.step().goals.is_none()).and_then(|at| at.moved(by));
        if let Some(next) = next.filter(|_| !is_taken && target_in(event, keepers).is_none()) {
            event.prevent_default();
            event.stop_propagation();
            controller.go(next.scene_route());
        }
    };
    let uses_pointer = StoredValue::new(false);
    listen(ev::pointerdown, move |_| uses_pointer.set_value(true));
    let before_controls =
        Closure::<dyn Fn(KeyboardEvent)>::new(move |event: KeyboardEvent| match event.key().as_str() {
            "Tab" => uses_pointer.set_value(false),
            _ if uses_pointer.get_value() => turn(&event, "[type=text], textarea, dialog"),
            _ => {}
        });
    let _ = window().add_event_listener_with_callback_and_bool(
        "keydown",
        before_controls.into_js_value().unchecked_ref(),
        true,
    );
    listen(ev::keydown, move |event| turn(&event, "input, select, textarea, dialog"));
}
