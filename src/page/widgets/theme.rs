//! What the style sheet says to pictures that CSS cannot reach. `shell/theme.js` announces each change.

use std::cell::{Cell, RefCell};

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The colours that pictures made of pixels are mixed from, once they have been read.
    pub(super) static INKS: Cell<Option<[[u8; 4]; 6]>> = const { Cell::new(None) };
    static KNOWN: RefCell<Vec<(&'static str, String)>> = RefCell::default();
    static CHANGED: ArcTrigger = {
        let forget = Closure::<dyn Fn()>::new(|| {
            KNOWN.take();
            INKS.set(None);
            CHANGED.with(Notify::notify);
        });
        let _ = window().add_event_listener_with_callback("display", forget.into_js_value().unchecked_ref());
        ArcTrigger::new()
    };
}

/// Makes the running effect run again when the theme changes.
pub fn follow_theme() {
    CHANGED.with(Track::track);
}

/// A colour or another variable of the style sheet, which is the one place that defines them.
pub fn colour(name: &'static str) -> String {
    follow_theme();
    let read = || window().get_computed_style(&document().document_element()?).ok()??.get_property_value(name).ok();
    KNOWN.with_borrow_mut(|known| match known.iter().find(|(other, _)| *other == name) {
        Some((_, value)) => value.clone(),
        None => known.push_mut((name, read().unwrap_or_default())).1.clone(),
    })
}

fn factor(name: &'static str) -> f64 {
    JsValue::from(colour(name)).unchecked_into_f64().max(1.0)
}

/// How much larger than usual type is.
pub fn type_scale() -> f64 {
    factor("--scale")
}

/// How much thicker than usual lines are.
pub fn line_weight() -> f64 {
    factor("--weight")
}
