//! The Lessons view, with its editor and its wall, and the guide that leads through a lesson beside the other views.

mod article;
mod bar;
mod catalogue;
mod clicker;
mod cue;
mod desk;
mod editor;
mod emblem;
mod guide;
mod loader;
mod printing;
mod sketch;
mod stage;
mod step_card;
mod verdict;
mod wall;
mod words;

use leptos::prelude::*;

use crate::page::documents::Controller;
use crate::page::lab::Run;
use crate::page::route::WALL_PLACE;
use crate::page::views::ViewName;
use crate::page::widgets::error_line;

pub fn mount(_: ReadSignal<Run>) -> AnyView {
    let desk = desk::Desk::provide();
    // While another view is on show the page stays, and so does its work in hand.
    let page = Memo::new(move |before: Option<&&str>| match desk.controller.route.read().place.as_str() {
        _ if desk.controller.view() != ViewName::Lessons => before.copied().unwrap_or_default(),
        WALL_PLACE => "wall",
        place if place.contains('.') => "editor",
        _ => "",
    });
    let content = move || match page.get() {
        "wall" => view! { <wall::WallPage /> }.into_any(),
        "editor" => view! { <editor::Editor /> }.into_any(),
        _ => view! { <catalogue::Catalogue /> }.into_any(),
    };
    view! { <div class="desk">{error_line(Signal::derive(move || desk.reader.cause()))} {content}</div> }.into_any()
}

/// The guide, from the first address that names a lesson. It then stays, with all that it has worked out.
#[component]
pub fn GuideInLesson() -> impl IntoView {
    let route = expect_context::<Controller>().route;
    let is_wanted = Memo::new(move |was_wanted| was_wanted == Some(&true) || route.read().lesson.is_some());
    move || is_wanted.get().then(|| view! { <guide::Guide /> })
}
