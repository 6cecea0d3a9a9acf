//! The frame around every view, and how the program starts.
//!
//! The program is built twice. With the Lab alone it is the first screen. When an address needs another view, that
//! build loads the whole one, stores its documents and ends. The whole one then finds them as it would after a reload.

mod events;
mod hosts;
mod masthead;
mod menu;
mod recent;

use std::any::Any;
use std::cell::Cell;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::browser::{find, is_whole_site, mark_root, remove_poster, stop};
use super::documents::Controller;
use super::lab::ui::{BelowLab, Lab, LabDocument};
use super::lessons;
use super::notices::NoticeBar;
use super::route::TOUR;
use super::sharing::ui::ShareDialog;
use super::views::ViewName;

thread_local!(static MOUNTED: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) });

/// Has a panic tell the user its message.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| stop(&panic.to_string())));
}

/// Starts the page with the Lab alone.
pub fn start_lab() {
    start(|| ().into_any(), || view! { <hosts::HandOver /> }.into_any());
}

/// Starts the page with every view.
pub fn start_whole() {
    start(|| view! { <lessons::ui::GuideInLesson /> }.into_any(), || view! { <hosts::Hosts /> }.into_any());
}

fn start(lesson_bar: fn() -> AnyView, other_views: fn() -> AnyView) {
    let place = find("#page").expect("index.html has a place for the page");
    place.set_text_content(None);
    MOUNTED.set(Some(Box::new(mount_to(place.unchecked_into(), move || app(lesson_bar, other_views)))));
}

/// Takes the program off the page, with its listeners and its workers.
fn end() {
    MOUNTED.take();
}

fn app(lesson_bar: fn() -> AnyView, other_views: fn() -> AnyView) -> impl IntoView {
    let controller = Controller::provide();
    let lab = LabDocument::provide(controller);
    mark_root("data-manual", is_whole_site().then_some(""));
    super::widgets::drop_stray_clicks();
    events::follow_links(controller);
    events::take_files(controller);
    let first = controller.route.get_untracked();
    Effect::new(move || {
        let has_left = *controller.route.read() != first;
        if find(":root[data-poster]").is_none() || has_left || lab.has_picture() {
            remove_poster(!has_left);
        }
    });
    let teacher = Memo::new(move |_| controller.route.read().teacher.clone());
    Effect::new(move || {
        let teacher = teacher.read();
        mark_root("data-hide", Some(&controller.route.read().hidden_parts().join(" ")));
        mark_root("data-embed", teacher.embed.then_some(""));
        let separator = if teacher.title.is_empty() { "" } else { " · " };
        document().set_title(&format!("{}{separator}Sigma Zero", teacher.title));
    });
    let has_no_words = move || teacher.with(|teacher| teacher.title.is_empty() && teacher.note.is_empty());
    let is_lab = move || controller.view() == ViewName::Lab;
    let hides_lab = Signal::derive(move || !is_lab() || controller.refusal.read().is_some());
    view! {
        <div class="screen">
            <masthead::Masthead />
            <aside id="teacher" aria-label="From your teacher" hidden=has_no_words>
                <h2 hidden=move || teacher.read().title.is_empty()>{move || teacher.get().title}</h2>
                <p hidden=move || teacher.read().note.is_empty()>{move || teacher.get().note}</p>
            </aside>
            <div id="lesson-bar">{lesson_bar()}</div>
            <masthead::WayBack />
            // The Lab has room for them beside Play.
            <Show when=move || hides_lab.get()><NoticeBar notices=controller.notices /></Show>
            <hosts::Refusal view=ViewName::Lab />
            <Lab hidden=hides_lab />
            {other_views()}
        </div>
        <BelowLab hidden=hides_lab />
        <ShareDialog />
        <footer>
            "After Christopher Snyder and Sriram Vishwanath, "
            <a href=menu::PAPER target="_blank">
                <cite>"Deep Networks as Logical Circuits: Generalization and Interpretation"</cite>
            </a>
            <span class="explained">", which " <a href=TOUR>"this article"</a> " explains"</span>
            ". Everything is computed on your device. "
            <a class="manual" href=menu::MANUAL target="_blank">"Read the manual."</a>
        </footer>
    }
}
