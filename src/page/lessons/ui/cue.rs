//! Carries out a step's cue in the page: sends its commands, reads a quotation, and brings a part into sight.

use std::time::Duration;

use leptos::prelude::*;
use web_sys::Element;

use crate::page::browser::find;
use crate::page::lessons::Cue;
use crate::page::lessons::commands;

/// Long enough for a command to make its view busy.
const BEAT: Duration = Duration::from_millis(100);
const MARGIN: f64 = 8.0;
const BUSY: &str = r#"main:not([hidden]) [aria-busy="true"]"#;

/// Carries out a cue, a part at a time and whenever no view is busy. It stops when it is done, or when its
/// reactive owner goes.
pub fn perform(cue: Cue, quote: RwSignal<Option<String>>, is_done: RwSignal<bool>) {
    let sent = StoredValue::new(0);
    let advance = move || {
        if is_done.get_untracked() || find(BUSY).is_some() {
            return None;
        }
        if let Some(&next) = cue.commands.get(sent.get_value()) {
            return commands::send(next).then(|| *sent.write_value() += 1);
        }
        if let Some(selector) = cue.quote {
            quote.set(Some(words(&find(selector)?)?));
        }
        if let Some(selector) = cue.outline {
            bring_into_view(&find(selector)?)?;
        }
        is_done.set(true);
        Some(())
    };
    let timer = set_interval_with_handle(move || _ = advance(), BEAT).ok();
    on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
}

/// Scrolls this window alone, where the browser's own way would also scroll a page that embeds it.
fn bring_into_view(element: &Element) -> Option<()> {
    let place = element.get_bounding_client_rect();
    let below_bar = place.top() - find("#lesson-bar")?.get_bounding_client_rect().height() - MARGIN;
    let past_foot = place.bottom() - window().inner_height().ok()?.as_f64()? + MARGIN;
    window().scroll_by_with_x_and_y(0.0, past_foot.max(0.0).min(below_bar));
    Some(())
}

/// An element's words, without those of a button at its end.
fn words(element: &Element) -> Option<String> {
    let button = element.query_selector("button").ok()?.and_then(|button| button.text_content()).unwrap_or_default();
    let text = element.text_content()?;
    Some(text.strip_suffix(&button).unwrap_or(&text).trim().to_owned()).filter(|words| !words.is_empty())
}
