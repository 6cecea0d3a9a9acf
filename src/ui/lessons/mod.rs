//! The Lessons view, and the bar that leads through a lesson above the other views.

mod bar;
mod catalogue;
mod challenge;
mod cue;
mod stage;
mod supply;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use stage::Stage;

pub fn start() {
    super::guest::mount("lessons", include_str!("../../../style/lessons.css"), |_| {
        let stage = Stage::new();
        let place = document().get_element_by_id("lesson-bar").expect("the page made a place for the bar");
        leptos::mount::mount_to(place.unchecked_into(), move || view! { <bar::Bar stage /> }).forget();
        view! { <catalogue::Catalogue stage /> }
    });
}
