//! The view "Your files": tables, models and workspaces in, and exports out.

mod ask;
mod columns;
mod document;
mod exact;
mod exports;
mod guarantee;
mod image;
mod intake;
mod model;
mod open_table;
mod opening;
mod pair;
mod parts;
mod questions;
mod rule;
mod slice;
mod state;
mod status;
mod table;
mod training;
mod tree;

use leptos::prelude::*;

use crate::page::browser::take_dropped;
use crate::page::lab::Run;
use crate::page::views::ViewName;
use state::FilesState;

/// The view exports the Lab's `run` until a file is open.
pub fn mount(run: ReadSignal<Run>) -> AnyView {
    let state = FilesState::provide();
    state.controller.attach(ViewName::Files, state);
    let take = move |&view: &ViewName| (view == ViewName::Files).then(|| state.open_files(take_dropped()));
    Effect::watch(move || state.controller.view(), move |view, _, _| take(view), true);
    let item = move || match (state.model.get(), state.table.get()) {
        (Some(model), Some(table)) => view! { <pair::PairPanel model table /> }.into_any(),
        (Some(own), None) => view! { <model::ModelPanel name=own.name.clone() model=own.model.clone() /> }.into_any(),
        (None, Some(opened)) => view! { <table::TablePanel opened /> }.into_any(),
        (None, None) => ().into_any(),
    };
    view! {
        <article class="files">
            <intake::Door />
            {item}
            {move || state.study.get().map(|study| view! { <rule::RulePanel study /> })}
            {move || state.linked.get().map(|rule| view! { <rule::LinkedRule rule /> })}
            <ask::AskSection />
            <exports::Exports run />
        </article>
    }
    .into_any()
}
