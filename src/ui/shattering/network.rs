//! The section on M_n: its table, its drawing, and the story of one point.

use leptos::prelude::*;

use super::board::Board;
use super::desk::Desk;
use super::split::Split;
use super::table::Table;
use super::task::{Task, TaskButton, Verdict};
use crate::shatter::{Errand, Labelling, Order, Spot, relu_file};
use crate::text::grouped;
use crate::ui::widgets::download;
use crate::ui::widgets::{Choice, ShareButton};

#[component]
pub fn Network() -> impl IntoView {
    let desk = expect_context::<Desk>();
    let task = Task::new(move || Some(Errand::Check(desk.table.get(), None)));
    let size = move || {
        let trace = desk.trace.get();
        let (weights, gates) = (grouped(trace.gates.edge_count()), trace.gates.gate_count());
        format!("Maass's network {} has {weights} weights and {gates} gates. ", trace.order.name())
    };
    let points = move || grouped(desk.table.read().order().spots().count());
    view! {
        <section id="maass" aria-label="Maass's network">
            <h2 class="headline">
                {size} <strong>"It shatters " {points} " points, with no training."</strong> " " <Verdict task />
            </h2>
            <p class="prose">
                "One gate, like a line, shatters about as many points as it has weights. Maass showed that a network of "
                <i>"w"</i> " weights can shatter on the order of " <i>"w"</i> " log " <i>"w"</i>
                ". A gate fires when its weighted sum reaches a threshold. A point is a row " <i>"p"</i> ", a column "
                <i>"q"</i> " and a slice " <i>"m"</i> " of an " <i>"n"</i> " × " <i>"n"</i> " × log₂ " <i>"n"</i>
                " table. Paint any labels, and the weights are written down at once."
            </p>
            <Toolbar task />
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
fn Toolbar(task: Task) -> impl IntoView {
    let desk = expect_context::<Desk>();
    let order = Memo::new(move |_| desk.table.read().order());
    let set = move |table: Labelling| desk.edit(|sheet| sheet.set_table(table));
    let shuffle = move |order| set(Labelling::random(order, (js_sys::Math::random() * f64::from(u32::MAX)) as u32));
    let order_choice = move |own: Order| {
        view! {
            <Choice chosen=Signal::derive(move || order.get() == own) choose=move || shuffle(own)>
                {own.n()}
            </Choice>
        }
    };
    let is_refused = RwSignal::new(false);
    let export = move |_| {
        let name = format!("maass-{}.json", order.get().n());
        is_refused.set(download(&name, "application/json", &relu_file(&desk.table.get())).is_err());
    };
    view! {
        <div class="panel-head toolbar">
            <i class="formula">"n"</i>
            <div class="choices" role="group" aria-label="n">
                {Order::all().map(order_choice).collect_view()}
            </div>
            <button on:click=move |_| shuffle(order.get())>"Random"</button>
            <button on:click=move |_| set(Labelling::all_false(order.get()))>"Clear"</button>
            <button disabled=move || !desk.can_undo() on:click=move |_| desk.undo()>
                "Undo"
            </button>
            <TaskButton task verb="Check" />
            <div class="actions">
                <button
                    title="A network file with two ReLU units for each gate. It is exact on inputs of 0s and 1s."
                    on:click=export
                >
                    "Export ReLU form"
                </button>
                <ShareButton
                    fragment=move || desk.sheet.read().link()
                    holds="every label of the table, the picked point, the points above and the shape below"
                />
            </div>
            <span class="error" role="alert" hidden=move || !is_refused.get()>
                "The browser refused to save the file."
            </span>
        </div>
    }
}

#[component]
fn Story() -> impl IntoView {
    let desk = expect_context::<Desk>();
    let title = move || {
        let spot @ Spot { p, q, m } = desk.picked.get();
        let label = crate::text::truth(desk.table.read().label(spot));
        format!("The point p = {}, q = {}, m = {} is labelled {label}", p + 1, q + 1, m + 1)
    };
    let step = |(heading, text): (&'static str, String)| {
        view! {
            <dt>{heading}</dt>
            <dd>{text}</dd>
        }
    };
    view! {
        <section class="story" aria-label="The picked point">
            <h3 aria-live="polite">{title}</h3>
            <dl>{move || desk.trace.get().story().map(step)}</dl>
        </section>
    }
}
