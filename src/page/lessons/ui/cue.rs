//! Carries out a step's cue in the page: sends its commands, selects something, and brings a part into sight.

use std::time::Duration;

use leptos::prelude::*;
use web_sys::Element;

use crate::page::browser::{bring_into_view, find};
use crate::page::documents::Controller;
use crate::page::lab::ui::LabDocument;
use crate::page::lessons::{Cue, commands};

/// Long enough for a command to make its view busy.
const BEAT: Duration = Duration::from_millis(100);
const BUSY: &str = r#"main:not([hidden]) [aria-busy="true"]"#;

/// Carries out a cue, a part at a time and whenever no view is busy, and then calls `finish`. It stops when its
/// reactive owner goes.
pub fn perform(cue: Cue, lab: LabDocument, finish: impl Fn() + 'static) {
    let controller = expect_context::<Controller>();
    let (sent, is_done) = (StoredValue::new(0), StoredValue::new(false));
    let selection = StoredValue::new(cue.selection);
    let advance = move || {
        if is_done.get_value() || find(BUSY).is_some() {
            return None;
        }
        if let Some(&next) = cue.commands.get(sent.get_value()) {
            // A document that came from the store later would undo the command.
            let is_sent = controller.is_held(controller.view()) && commands::send(next);
            return is_sent.then(|| *sent.write_value() += 1);
        }
        if let Some(subject) = selection.get_value() {
            return lab.select(|frame| subject.in_frame(frame)).then(|| selection.set_value(None));
        }
        if let Some(selector) = cue.outline {
            show(&find(selector)?);
        }
        is_done.set_value(true);
        finish();
        Some(())
    };
    let timer = set_interval_with_handle(move || _ = untrack(&advance), BEAT).ok();
    on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
}

/// Beside an article, a view scrolls in a frame of its own, and the text stays where the reader has it.
fn show(element: &Element) {
    let Some(frame) = element.closest(":root[data-article] :is(main, .below)").ok().flatten() else {
        return bring_into_view(element, "#lesson-bar");
    };
    let [inner, outer] = [element, &frame].map(Element::get_bounding_client_rect);
    if inner.top() < outer.top() || inner.bottom() > outer.bottom() {
        frame
            .scroll_by_with_x_and_y(0.0, inner.top() - outer.top() - (outer.height() - inner.height()).max(16.0) / 2.0);
    }
}
