//! The Shattering view: from one line to Maass's network.

mod board;
mod chart;
mod computation;
mod document;
mod dots;
mod embedding;
mod gallery;
mod growth;
mod network;
mod split;
mod state;
mod table;

use leptos::prelude::*;

use crate::page::documents::Controller;
use crate::page::lab::Run;
use crate::page::views::ViewName;
use crate::page::widgets::Key;
use crate::page::widgets::keys::{arrow, is_press};
use state::ShatteringState;

/// The view can train the architecture of the Lab's `run`.
pub fn mount(run: ReadSignal<Run>) -> AnyView {
    let controller = expect_context::<Controller>();
    let state = ShatteringState::provide();
    controller.attach(ViewName::Shattering, state);
    // Whether each of the first two sections is the table's. They are moved and never remade, as they take commands.
    let order =
        Memo::new(
            move |_| {
                if document::leads_with_table(&controller.route.read()) { [true, false] } else { [false, true] }
            },
        );
    let section = move |is_table| {
        if is_table { view! { <network::Network /> }.into_any() } else { view! { <dots::WayIn run /> }.into_any() }
    };
    view! {
        <article class="shattering">
            <For each=move || order.get() key=|&is_table| is_table children=section />
            <embedding::Embedding />
            <growth::Growth />
            <p class="quiet source">
                "After Wolfgang Maass, " <cite>"Neural Nets with Superlinear VC-Dimension"</cite>
                ". The counts are of the network built here, which is slightly smaller than the paper's."
            </p>
        </article>
    }
    .into_any()
}
