//! A control must not change its meaning under the pointer, as when Play gives way to Pause.

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{DomRect, MouseEvent};

use crate::page::browser::target_in;

/// From now on, the second click of a double click is dropped if the first has put another control in its place.
pub fn drop_stray_clicks() {
    // The place and the words of the last control that was clicked, as they were before it acted.
    let mut last: Option<(DomRect, Option<String>)> = None;
    let listener = Closure::<dyn FnMut(MouseEvent)>::new(move |event: MouseEvent| {
        let control = target_in(&event, "button, a").map(|control| {
            (control.get_bounding_client_rect(), control.get_attribute("aria-label").or_else(|| control.text_content()))
        });
        let [x, y] = [event.client_x(), event.client_y()].map(f64::from);
        let has_changed = last.as_ref().zip(control.as_ref()).is_some_and(|((place, before), (_, now))| {
            before != now && (place.left()..place.right()).contains(&x) && (place.top()..place.bottom()).contains(&y)
        });
        if event.detail() > 1 && has_changed {
            event.prevent_default();
            event.stop_immediate_propagation();
        } else {
            last = control;
        }
    });
    let _ = window().add_event_listener_with_callback_and_bool("click", listener.into_js_value().unchecked_ref(), true);
}
