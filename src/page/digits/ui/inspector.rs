//! The panel beside the circuit: the chosen gate, and the ranking of all gates.

use leptos::prelude::*;

use super::examples::{examples, shares};
use super::follow::Follow;
use super::pictures::weights_of;
use super::repair::Repair;
use super::selection::GateSelection;
use super::state::DigitsState;
use crate::base::text::{counted, sentence};
use crate::circuit::NodeId;
use crate::page::digits::words::points;
use crate::page::digits::{ALIKE, InspectorTab, SuspectGate};
use crate::page::widgets::{Icon, choices, headings};

const RANKED: usize = 12;
const HOW_ATOMS_READ: &str = "An atom is one linear classifier. Ink on a blue pixel counts towards True, and ink on an \
                              orange one towards False. Pixels that seldom vary are paler.";

/// The panel beside the circuit, with its tabs.
#[component]
pub fn Inspector(selection: GateSelection) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let tabs = [
        (InspectorTab::Gate, "Gate"),
        (InspectorTab::Diagnose, "Diagnose"),
        (InspectorTab::Repair, "Repair"),
        (InspectorTab::Follow, "Follow a digit"),
    ];
    let shown = Memo::new(move |_| state.tab.get());
    let panel = move || match shown.get() {
        InspectorTab::Gate => (move || gate(selection, state.shows_numbers, selection.chosen.get())).into_any(),
        InspectorTab::Diagnose => diagnosis(selection).into_any(),
        InspectorTab::Repair => view! { <Repair selection /> }.into_any(),
        InspectorTab::Follow => view! { <Follow selection /> }.into_any(),
    };
    view! {
        <section class="panel" class:pinned=selection.is_pinned aria-label="Inspector">
            {choices("Tabs", tabs, move || shown.get(), move |tab| state.tab.set(tab))}
            <button class="plain unpin" aria-label="Put the panel back below" on:click=move |_| selection.is_pinned.set(false)>
                <Icon path="M3 6l5 5 5-5" />
            </button>
            {panel}
        </section>
    }
}

fn gate(selection: GateSelection, shows_numbers: RwSignal<bool>, node: NodeId) -> impl IntoView {
    let study = selection.study();
    let facts = study.facts(node);
    let worst = study.clear_gap(node);
    let others = study.group(node).nodes.len() - 1;
    let alike = format!(
        "Its group has {}, which agree with the group's first on at least {}% of each digit.",
        counted(others + 1, "node"),
        points(1.0 - ALIKE)
    );
    let picture = weights_of(&study, node)
        .map(|picture| view! { <div class="atom-weights">{picture} <p>{HOW_ATOMS_READ}</p></div> });
    let trained = facts.splice.map(|splice| {
        let role = study.model.splices()[splice].role;
        view! { <p>{format!("A second network, trained to accept {} and to reject {}.", role.accept, role.reject)}</p> }
    });
    view! {
        <p class="prose"><b>{study.name(node)} ". "</b> {sentence(study.describe(node))}</p>
        {trained}
        {worst.map(|worst| view! { <p class="charge">{study.charge(&worst)}</p> })}
        {picture}
        {examples(&facts.accepted, &facts.trues.validation)}
        <details
            open=shows_numbers.get_untracked()
            on:toggle=move |event| shows_numbers.set(event_target::<web_sys::HtmlDetailsElement>(&event).open())
        >
            <summary>"Numbers"</summary>
            {shares(&facts.trues, worst.map(|worst| worst.digit))}
            <p class="quiet" hidden=others == 0>{alike}</p>
        </details>
    }
}

fn diagnosis(selection: GateSelection) -> impl IntoView {
    let study = selection.study();
    let suspects = study.suspects();
    let row = |&SuspectGate { node, digit, gap, is_clear, blamed }: &SuspectGate| {
        let trues = &study.facts(node).trues;
        view! {
            <tr class:chosen=move || selection.chosen.get() == node>
                <th scope="row"><button class="plain" on:click=move |_| selection.choose(node)>{study.name(node)}</button></th>
                <td>{digit}</td>
                <td>{points(trues.train.share(digit))} "%"</td>
                <td>{points(trues.validation.share(digit))} "%"</td>
                <td class:clear=is_clear>{format!("{:.0}", 100.0 * gap)}</td>
                <td>{blamed}</td>
            </tr>
        }
    };
    view! {
        <h2>"Gates by their gap"</h2>
        <p>
            "A gate has memorised a digit if it treats that digit's training images better than new ones. Gaps in bold are 10 points or more, and too large for chance."
        </p>
        <table class="figures" aria-label="Gates by their gap" hidden=suspects.is_empty()>
            {headings(["Gate", "Digit", "True on train", "True on new", "Gap", "Errors it could mend"])}
            <tbody>{suspects.iter().take(RANKED).map(row).collect_view()}</tbody>
        </table>
        <p class="prose" hidden=!suspects.is_empty()>"No gate has a gap that costs labels."</p>
        <p class="quiet">
            "Each group is listed by its first gate. Left out are gates that act like the output, and those that could mend under a quarter of a digit's errors."
        </p>
    }
}
