//! Moves the keyboard's focus to where the work goes on.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

pub const CHOSEN_PART: &str = r#".build .part[aria-pressed="true"]"#;

/// Acts once the change has been drawn, and only for someone who is using the keyboard.
pub fn focus_soon(selector: &'static str) {
    let find = |selector: &str| document().query_selector(selector).ok().flatten();
    if find(":focus-visible").is_some() {
        request_animation_frame(move || {
            _ = find(selector).map(|found| found.unchecked_into::<web_sys::HtmlElement>().focus())
        });
    }
}
