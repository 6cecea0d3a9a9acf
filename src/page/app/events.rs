//! Clicks on links, and files that arrive, anywhere on the page.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DataTransfer, File};

use crate::page::browser::{dropped, files_of, is_lesson_file, listen, target_in};
use crate::page::documents::Controller;
use crate::page::lab::ui::PictureOpener;
use crate::page::route::{EDITOR_PLACE, Route, WALL_PLACE};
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
    let pictures = expect_context::<PictureOpener>();
    let take = move || {
        let here = controller.route.get_untracked();
        let takes_images = here.view() == ViewName::Lab && here.challenge().is_none() && !here.hides("data");
        let first = dropped().get(0).dyn_into::<File>().ok();
        if let Some(image) =
            first.clone().filter(|file| takes_images && dropped().length() == 1 && file.type_().starts_with("image/"))
        {
            dropped().set_length(0);
            pictures.open_image(image);
        } else if dropped().length() > 0 {
            let place = match first {
                _ if here.place == WALL_PLACE => WALL_PLACE,
                Some(file) if is_lesson_file(&file) => EDITOR_PLACE,
                _ => ViewName::Files.name(),
            };
            controller.go(Route::at(place));
            controller.route.notify();
        }
    };
    take();
    listen(ev::drop, move |_| take());
    listen(ev::paste, move |event| {
        if let Some(data) = event.clipboard_data().filter(|_| target_in(&event, "input, textarea").is_none()) {
            let is_wall = controller.route.read_untracked().place == WALL_PLACE;
            dropped().extend(pasted_text(&data, is_wall).map_or_else(|| files_of(data.files()), |text| vec![text]));
            take();
        }
    });
}

/// Cells copied from a spreadsheet also come as a picture, so text goes first. One line is no table, though it may
/// be a hand-in.
fn pasted_text(data: &DataTransfer, is_wall: bool) -> Option<File> {
    let text = data.get_data("text/plain").ok()?;
    let is_data = text.trim().contains('\n') || text.trim().starts_with('{') || is_wall && !text.is_empty();
    File::new_with_str_sequence(&js_sys::Array::of1(&JsValue::from(text)), "pasted.txt").ok().filter(|_| is_data)
}
