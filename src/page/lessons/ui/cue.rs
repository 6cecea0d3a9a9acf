//! Carries out a step's cue in the page: sends its commands, reads a quotation, and brings a part into sight.

use std::time::Duration;

use leptos::prelude::*;
use web_sys::Element;

use crate::page::browser::{bring_into_view, find};
use crate::page::lessons::Cue;
use crate::page::lessons::commands;

/// Long enough for a command to make its view busy.
const BEAT: Duration = Duration::from_millis(100);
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
            bring_into_view(&find(selector)?, "#lesson-bar");
        }
        is_done.set(true);
        Some(())
    };
    let timer = set_interval_with_handle(move || _ = advance(), BEAT).ok();
    on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
}

/// An element's words, without those of a button at its end.
fn words(element: &Element) -> Option<String> {
    let button = element.query_selector("button").ok()?.and_then(|button| button.text_content()).unwrap_or_default();
    let text = element.text_content()?;
    Some(text.strip_suffix(&button).unwrap_or(&text).trim().to_owned()).filter(|words| !words.is_empty())
}
