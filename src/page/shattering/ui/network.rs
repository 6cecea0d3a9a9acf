//! The section on M_n: its table, its drawing, and the story of one point.

use leptos::prelude::*;

use super::board::Board;
use super::check::{CheckBadge, StartButton};
use super::split::Split;
use super::state::ShatteringState;
use super::table::Table;
use crate::base::text::{grouped, truth};
use crate::page::lessons::{ViewCommand, commands};
use crate::page::sharing::ui::ShareButton;
use crate::page::shattering::{CheckMaassRequest, Labelling, MaassOrder, TablePoint, relu_file};
use crate::page::widgets::{Activity, Sending, choices, download};

/// The section on Maass's network.
#[component]
pub fn Network() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let size = move || {
        let trace = state.trace.get();
        let weights = grouped(trace.gates.edge_count());
        let gates = trace.gates.gate_count();
        format!("Maass's network {} has {weights} weights and {gates} gates. ", trace.order.name())
    };
    let points = move || grouped(state.table.read().order().spots().count());
    view! {
        <section id="maass" aria-label="Maass's network">
            <h2 class="headline">{size} <strong>"It shatters " {points} " points, with no training."</strong></h2>
            <p class="prose">
                "One gate, like a line, shatters about as many points as it has weights. Maass showed that a network of "
                <i>"w"</i> " weights can shatter on the order of " <i>"w"</i> " log " <i>"w"</i>
                ". A gate fires when its weighted sum reaches a threshold. A point is a row " <i>"p"</i> ", a column "
                <i>"q"</i> " and a slice " <i>"m"</i> " of an " <i>"n"</i> " × " <i>"n"</i> " × log₂ " <i>"n"</i>
                " table. Paint any labels, and the weights are written down at once."
            </p>
            <Toolbar />
            <div class="workbench">
                <Table />
                <Board />
                <Split />
                <Story />
            </div>
        </section>
    }
}

#[component]
fn Toolbar() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let check = Activity::default();
    let request = move || Some(CheckMaassRequest { labelling: state.table.get(), host: None });
    let found = check.answer("Checking", Sending::OnStart, request);
    let order = Memo::new(move |_| state.table.read().order());
    let set = move |table: Labelling| state.edit(|settings| settings.set_table(table));
    let shuffle = move |order| set(Labelling::random(order, (js_sys::Math::random() * f64::from(u32::MAX)) as u32));
    commands::handle(move |command| {
        match command {
            ViewCommand::BuildMaassNetwork(wanted) if wanted == order.get_untracked() => {}
            ViewCommand::BuildMaassNetwork(wanted) => shuffle(wanted),
            ViewCommand::CheckMaassNetwork if found.get_untracked().is_some_and(|found| found.wrong == 0) => {}
            ViewCommand::CheckMaassNetwork => check.start(),
            _ => return false,
        }
        true
    });
    let export = move |_| {
        if download(&format!("maass-{}.json", order.get().n()), "application/json", &relu_file(&state.table.get()))
            .is_err()
        {
            check.refuse("the browser refused to save the file");
        }
    };
    let export_hint = "A network file with two ReLU units for each gate. It is exact on inputs of 0s and 1s.";
    view! {
        <div class="panel-head toolbar" aria-busy=move || check.is_busy().to_string()>
            <i class="formula">"n"</i>
            {choices("n", MaassOrder::all().map(|order| (order, order.n())), move || order.get(), shuffle)}
            <button on:click=move |_| shuffle(order.get())>"Random"</button>
            <button on:click=move |_| set(Labelling::all_false(order.get()))>"Clear"</button>
            <button disabled=move || !state.changes.read().can_undo() on:click=move |_| state.undo()>"Undo"</button>
            <StartButton activity=check verb="Check" />
            <CheckBadge check found />
            <div class="actions">
                <button title=export_hint on:click=export>"Export ReLU form"</button>
                <ShareButton />
            </div>
        </div>
    }
}

#[component]
fn Story() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let title = move || {
        let spot @ TablePoint { p, q, m } = state.picked.get();
        let label = truth(state.table.read().label(spot));
        format!("The point p = {}, q = {}, m = {} is labelled {label}", p + 1, q + 1, m + 1)
    };
    let step = |(heading, text): (&'static str, String)| view! { <dt>{heading}</dt> <dd>{text}</dd> };
    view! {
        <section class="story" aria-label="The picked point">
            <h3 aria-live="polite">{title}</h3>
            <dl>{move || state.trace.get().story().map(step)}</dl>
        </section>
    }
}
