//! The Shattering view: from one line to Maass's network.

mod board;
mod check;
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
use state::ShatteringState;

/// The view can train the architecture of the Lab's `run`.
pub fn mount(run: ReadSignal<Run>) -> AnyView {
    let controller = expect_context::<Controller>();
    let state = ShatteringState::provide();
    controller.attach(ViewName::Shattering, state);
    // Whether each of the first two sections is the table's. They are moved and never remade, as they take commands.
    let leads = Memo::new(move |_| document::leads_with_table(&controller.route.read()));
    let section = move |is_table| {
        if is_table { view! { <network::Network /> }.into_any() } else { view! { <dots::WayIn run /> }.into_any() }
    };
    view! {
        <article class="shattering">
            <For each=move || [leads.get(), !leads.get()] key=|&is_table| is_table children=section />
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
