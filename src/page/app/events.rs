//! Clicks on links, and files that arrive, anywhere on the page.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{DataTransfer, File};

use crate::page::browser::{dropped, listen, target_in};
use crate::page::documents::Controller;
use crate::page::route::Route;
use crate::page::views::ViewName;

/// Makes links within the page keep a teacher's parameters.
pub fn follow_links(controller: Controller) {
    listen(ev::click, move |event| {
        let address = target_in(&event, r##"a[href^="#"]:not([target])"##).and_then(|link| link.get_attribute("href"));
        let is_taken = event.default_prevented() || event.ctrl_key() || event.meta_key() || event.shift_key();
        let Some(next) = address.filter(|_| !is_taken).map(|address| Route::parse(&address)) else { return };
        event.prevent_default();
        // With the menu hidden there would be no way back from another view. A lesson's steps bring their own.
        let here = controller.route.get_untracked();
        if !here.hides("menu") || next.lesson.is_some() || next.view() == here.view() {
            controller.go(next);
        }
    });
}

/// Takes files that are dropped or pasted to the view that reads them. The shell gathers the dropped ones, since they
/// may come before the program has.
pub fn take_files(controller: Controller) {
    let take = move || {
        if dropped().length() > 0 {
            controller.go(Route::at(ViewName::Files.name()));
            controller.route.notify();
        }
    };
    take();
    listen(ev::drop, move |_| take());
    listen(ev::paste, move |event| {
        if let Some(data) = event.clipboard_data().filter(|_| target_in(&event, "input, textarea").is_none()) {
            dropped().extend(pasted_table(&data).map_or_else(|| files_in(&data), |table| vec![table]));
            take();
        }
    });
}

fn files_in(data: &DataTransfer) -> Vec<File> {
    data.files().map(|files| (0..files.length()).filter_map(|place| files.get(place)).collect()).unwrap_or_default()
}

/// Cells copied from a spreadsheet also come as a picture, so text goes first. One line is no table.
fn pasted_table(data: &DataTransfer) -> Option<File> {
    let text = data.get_data("text/plain").ok()?;
    let is_data = text.trim().contains('\n') || text.trim().starts_with('{');
    File::new_with_str_sequence(&js_sys::Array::of1(&JsValue::from(text)), "pasted.txt").ok().filter(|_| is_data)
}
