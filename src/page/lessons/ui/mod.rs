//! The Lessons view, and the bar that leads through a lesson above the other views.

mod bar;
mod catalogue;
mod challenge;
mod clicker;
mod cue;
mod loader;
mod picture;

use leptos::prelude::*;

use crate::page::documents::Controller;
use crate::page::lab::Run;

pub fn mount(_: ReadSignal<Run>) -> AnyView {
    view! { <catalogue::Catalogue /> }.into_any()
}

/// The bar, from the first address that names a lesson. It then stays, with all that it has worked out.
#[component]
pub fn BarInLesson() -> impl IntoView {
    let route = expect_context::<Controller>().route;
    let is_wanted = Memo::new(move |was_wanted| was_wanted == Some(&true) || route.read().lesson.is_some());
    move || is_wanted.get().then(|| view! { <bar::Bar /> })
}
