//! Ordering a prosthetic, and what the last one did.

use leptos::prelude::*;

use super::parts::{DigitPicker, digit_heads};
use super::selection::GateSelection;
use super::state::DigitsState;
use crate::base::text::{counted, sentence};
use crate::circuit::NodeId;
use crate::page::digits::words::{accuracy, points};
use crate::page::digits::{DigitCounts, ProstheticRole, TRIES};
use crate::page::widgets::row;

/// The tab that orders a prosthetic, and shows what it changed.
#[component]
pub fn Repair(selection: GateSelection) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let method = format!(
        "A prosthetic learns from the same training images. The best of {TRIES} is kept, judged on the validation \
         images. The test set only reports. It is a wider and shallower network, which generalises better, so \
         replacing any gate that matters helps."
    );
    view! {
        {result(selection, state)}
        {move || order(selection, state, selection.chosen.get())}
        <p class="quiet">{method}</p>
    }
}

fn order(selection: GateSelection, state: DigitsState, node: NodeId) -> impl IntoView {
    let study = selection.study();
    let role = RwSignal::new(study.role(node));
    let refusal = study.check_repair(node).err();
    let is_refused = refusal.is_some();
    let problem = Memo::new(move |_| refusal.clone().or(role.get().check().err()).map(sentence));
    let assign = move |digit, [accepts, rejects]: [bool; 2]| {
        let ProstheticRole { accept, reject } = role.get();
        role.set(ProstheticRole { accept: accept.with(digit, accepts), reject: reject.with(digit, rejects) });
    };
    let accept = move |digit, is_in| assign(digit, [is_in, false]);
    let reject = move |digit, is_in| assign(digit, [false, is_in]);
    let splice = move |_| state.repair(Some((node, role.get())));
    let others = study.group(node).nodes.len() - 1;
    let also = if others == 0 { String::new() } else { format!(" and {} like it", counted(others, "node")) };
    view! {
        <h2>{format!("Replace {}{also}", study.name(node))}</h2>
        <div hidden=is_refused>
            <DigitPicker label="Accept" side="true" digits=Signal::derive(move || role.get().accept) set=accept />
            <DigitPicker label="Reject" side="false" digits=Signal::derive(move || role.get().reject) set=reject />
        </div>
        <p role="status" hidden=move || problem.read().is_none()>{problem}</p>
        <div class="row">
            <button class="primary" disabled=move || problem.read().is_some() || state.is_busy() on:click=splice>"Train and splice"</button>
            <button disabled=move || state.is_busy() on:click=move |_| state.repair(None)>
                "Find the best repair"
            </button>
        </div>
    }
}

fn result(selection: GateSelection, state: DigitsState) -> Option<impl IntoView> {
    let study = selection.study();
    let count = study.model.splices().len();
    let last = study.model.splices().last()?;
    let (ProstheticRole { accept, reject }, nodes) = (last.role, counted(last.nodes.len(), "node"));
    Some(view! {
        <h2>{format!("Prosthetic {count}")}</h2>
        <p>{format!("It accepts {accept} and rejects {reject}, in place of {nodes}.")}</p>
        <table class="figures change" aria-label="Accuracy before and after">
            {digit_heads("% right", Some("All"))}
            {change("Validation", &study.stages.validation)}
            {move || state.tested.read().as_ref().map(|tested| change("Test", &tested.stages))}
        </table>
        <div class="row ruled">
            <button on:click=move |_| state.undo_repair(&selection.study().model)>"Undo this repair"</button>
        </div>
    })
}

/// The last two stages.
fn change(set: &'static str, stages: &[DigitCounts]) -> Option<impl IntoView + use<>> {
    let [before, after] = stages.last_chunk()?;
    let cells = |tally: &DigitCounts| {
        let cell = |digit: usize| {
            let step = tally.share(digit) - before.share(digit);
            view! { <td class:better={step >= 0.01} class:worse={step <= -0.01}>{points(tally.share(digit))}</td> }
        };
        view! { {(0..10).map(cell).collect_view()} <td><b>{accuracy(tally)}</b></td> }
    };
    Some(view! { <tbody>{row(set, cells(before))} {row("after", cells(after))}</tbody> })
}
