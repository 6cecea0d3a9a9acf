//! Ordering a prosthetic, and what the last one did.

use leptos::prelude::*;

use super::parts::{DigitPicker, digit_heads};
use super::selection::GateSelection;
use super::state::DigitsState;
use crate::base::text::{counted, sentence};
use crate::circuit::NodeId;
use crate::page::digits::words::{accuracy, points};
use crate::page::digits::{DigitCounts, ProstheticRole, TRIES};

/// The tab that orders a prosthetic, and shows what it changed.
#[component]
pub fn Repair(
    /// The study and its chosen node.
    selection: GateSelection,
) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    view! {
        {result(selection, state)}
        {move || order(selection, state, selection.chosen.get())}
        <p class="quiet">
            {format!(
                "A prosthetic learns from the same training images. The best of {TRIES} is kept, judged on the validation images. The test set only reports. It is a wider and shallower network, which generalises better, so replacing any gate that matters helps.",
            )}
        </p>
    }
}

fn order(selection: GateSelection, state: DigitsState, node: NodeId) -> impl IntoView {
    let study = selection.study();
    let role = RwSignal::new(study.role(node));
    let refusal = study.check_repair(node).err();
    let is_refused = refusal.is_some();
    let problem = Memo::new(move |_| refusal.clone().or(role.get().check().err()).map(sentence));
    let accept = move |digit, is_in: bool| {
        role.update(|ProstheticRole { accept, reject }| {
            (*accept, *reject) = (accept.with(digit, is_in), reject.with(digit, false))
        });
    };
    let reject = move |digit, is_in: bool| {
        role.update(|ProstheticRole { accept, reject }| {
            (*accept, *reject) = (accept.with(digit, false), reject.with(digit, is_in))
        });
    };
    let others = study.group(node).nodes.len() - 1;
    let also = if others == 0 { String::new() } else { format!(" and {} like it", counted(others, "node")) };
    view! {
        <h2>{format!("Replace {}{also}", study.name(node))}</h2>
        <div hidden=is_refused>
            <DigitPicker label="Accept" side="true" digits=Signal::derive(move || role.get().accept) set=accept />
            <DigitPicker label="Reject" side="false" digits=Signal::derive(move || role.get().reject) set=reject />
        </div>
        <p role="status" hidden=move || problem.read().is_none()>
            {problem}
        </p>
        <div class="row">
            <button
                class="primary"
                disabled=move || problem.read().is_some() || state.activity.is_busy()
                on:click=move |_| state.repair(Some((node, role.get())))
            >
                "Train and splice"
            </button>
            <button disabled=move || state.activity.is_busy() on:click=move |_| state.repair(None)>
                "Find the best repair"
            </button>
        </div>
    }
}

fn result(selection: GateSelection, state: DigitsState) -> Option<impl IntoView> {
    let study = selection.study();
    let count = study.model.splices().len();
    let last = study.model.splices().last()?;
    let what = format!(
        "It accepts {} and rejects {}, in place of {}.",
        last.role.accept,
        last.role.reject,
        counted(last.nodes.len(), "node")
    );
    Some(view! {
        <h2>{format!("Prosthetic {count}")}</h2>
        <p>{what}</p>
        <table class="figures change" aria-label="Accuracy before and after">
            <thead>
                <tr>
                    <th scope="col">"% right"</th>
                    {digit_heads()}
                    <th scope="col">"All"</th>
                </tr>
            </thead>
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
    let row = |name: String, tally: &DigitCounts| {
        let cell = |digit: usize| {
            let step = tally.share(digit) - before.share(digit);
            view! {
                <td class:better={step >= 0.01} class:worse={step <= -0.01}>
                    {points(tally.share(digit))}
                </td>
            }
        };
        view! {
            <tr>
                <th scope="row">{name}</th>
                {(0..10).map(cell).collect_view()}
                <td>
                    <b>{accuracy(tally)}</b>
                </td>
            </tr>
        }
    };
    Some(view! { <tbody>{row(set.to_owned(), before)} {row("after".to_owned(), after)}</tbody> })
}
