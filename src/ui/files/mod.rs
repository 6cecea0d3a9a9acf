//! The view "Your files": tables, models and workspaces in, and exports out. It is a module of its own, loaded when
//! first shown.

mod columns;
mod desk;
mod door;
mod exports;
mod image;
mod model;
mod parts;
mod slice;
mod study;
mod table;
mod task;
mod training;
mod tree;

use leptos::prelude::*;
use wasm_bindgen::prelude::Closure;

use super::widgets::fragment;
use crate::lab::Run;
use desk::{Desk, Item};

pub fn start() {
    super::guest::mount("files", include_str!("../../../style/files.css"), |run| view! { <Files run /> });
}

#[component]
fn Files(run: ReadSignal<Run>) -> impl IntoView {
    let desk = Desk::provide();
    let address = Memo::new(move |_| (run.track(), fragment()).1);
    Effect::watch(move || address.get(), move |fragment, _, _| desk.follow_address(fragment), true);
    super::shell::offer_link("files", &Closure::<dyn Fn() -> String>::new(move || desk.link()).into_js_value());
    desk.take_arrivals();
    window_event_listener_untyped("arrival", move |_| desk.take_arrivals());
    let item = move || {
        desk.item.get().map(|item| match &*item {
            Item::Table(upload, reading) => {
                view! { <table::TablePanel upload=upload.clone() first=reading.clone() /> }.into_any()
            }
            Item::Model(name, model) => {
                view! { <model::ModelPanel name=name.clone() model=model.clone() /> }.into_any()
            }
        })
    };
    view! {
        <article class="files">
            <door::Door />
            {item}
            {move || desk.study.get().map(|study| view! { <study::StudyPanel study /> })}
            <exports::Exports run />
        </article>
    }
}
