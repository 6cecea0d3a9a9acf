//! The section on Theorem 1: bounds for a shape that the user gives.

use leptos::prelude::*;

use super::check::{CheckBadge, StartButton};
use super::state::ShatteringState;
use crate::base::text::{grouped, sentence, subscript};
use crate::page::shattering::{CheckMaassRequest, HostWidths, Labelling};
use crate::page::widgets::{Activity, Field, Key, Sending, store};

#[component]
pub fn Embedding() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let widths = Memo::new(move |_| state.settings.read().widths.clone());
    let commit = move |text: String| store(&mut state.settings.write().widths, text.parse());
    let guest = move || format!("M{}", subscript(widths.read().guest().n as usize));
    view! {
        <section class="embedding" aria-label="Any shape">
            <h2 class="headline">
                "Any wide enough network of depth 3 or more can do the same. "
                <strong>
                    "The shape " {move || widths.read().to_string()} " holds " {guest} ", so it shatters "
                    {move || grouped(widths.read().guest().points)} " points."
                </strong>
            </h2>
            <div class="halves">
                <div>
                    <p class="prose">
                        "Give the widths of a fully connected network of threshold gates, from its inputs to its one \
                         output. Spare weights are set to 0, and deeper layers pass the answer on."
                    </p>
                    <div class="long"><Field label="Widths" text=Signal::derive(move || widths.read().to_string()) commit /></div>
                    <Usage widths />
                    <div class="legend">
                        <Key class="used">"used by " {guest}</Key>
                        <Key class="unused-key">"spare"</Key>
                    </div>
                    <p class="quiet">"The next size needs " {move || widths.read().next_needs()} "."</p>
                </div>
                <div><Bounds widths /> <Trial widths /></div>
            </div>
        </section>
    }
}

#[component]
fn Usage(widths: Memo<HostWidths>) -> impl IntoView {
    let bars = move || {
        let usage: Vec<(u64, u64)> = widths.read().usage().collect();
        let widest = usage.iter().map(|layer| layer.0).max().unwrap_or(1);
        let share = |part: u64, whole: u64| format!("{}%", 100.0 * part as f64 / whole as f64);
        let bar = |(layer, &(width, used)): (usize, &(u64, u64))| {
            let name = match layer {
                0 => "inputs".to_owned(),
                _ if layer + 1 == usage.len() => "output".to_owned(),
                _ => format!("hidden {layer}"),
            };
            view! {
                <span>{name}</span>
                <span class="bar" style:width=share(width, widest)><i style:width=share(used, width)></i></span>
                <span>{format!("{} of {}", grouped(used), grouped(width))}</span>
            }
        };
        usage.iter().enumerate().map(bar).collect_view()
    };
    view! { <div class="usage">{bars}</div> }
}

#[component]
fn Bounds(widths: Memo<HostWidths>) -> impl IntoView {
    let figure = move |of: fn(&HostWidths) -> u64| move || grouped(of(&widths.read()));
    view! {
        <p class="prose">"Its VC dimension is the largest number of points that it can shatter."</p>
        <p class="bounds">
            <b>{figure(|widths| widths.guest().points)}</b>
            " ≤ VC dimension ≤ "
            <b>{figure(HostWidths::upper_bound)}</b>
        </p>
        <div class="reasons quiet">
            <p>"Maass's lower bound: n² log₂ n points, for n = " {figure(|widths| widths.guest().n)} "."</p>
            <p>
                "Baum and Haussler's upper bound: 2W log₂(eN), for W = "
                {figure(|widths| widths.edges() + widths.gates())} " weights and thresholds and N = "
                {figure(HostWidths::gates)} " gates."
            </p>
        </div>
        <p class="prose">
            "As all layers widen together, both bounds grow like W log W, though a large factor apart. The upper one is \
             cited, not checked here, and does not cover ReLU networks."
        </p>
    }
}

/// Runs the whole shape, on the table above if that is of the right size.
#[component]
fn Trial(widths: Memo<HostWidths>) -> impl IntoView {
    let table = expect_context::<ShatteringState>().table;
    let check = Activity::default();
    let found = check.answer("Checking", Sending::OnStart, move || {
        let order = widths.read().checkable().ok()?;
        let labelling = Some(table.get()).filter(|table| table.order() == order);
        let labelling = labelling.unwrap_or_else(|| Labelling::random(order, 1));
        Some(CheckMaassRequest { labelling, host: Some(widths.get()) })
    });
    let scope = move || match widths.read().checkable() {
        Ok(order) if order == table.read().order() => "Builds this shape for the table above, and runs it.".to_owned(),
        Ok(order) => format!("Builds this shape for a random table with n = {}, and runs it.", order.n()),
        Err(reason) => sentence(format!("these bounds are by formula alone, as {reason}")),
    };
    view! {
        <div class="panel-head trial">
            <StartButton activity=check verb="Check" disabled=Signal::derive(move || widths.read().checkable().is_err()) />
            <CheckBadge check found />
        </div>
        <p class="quiet">{scope}</p>
    }
}
