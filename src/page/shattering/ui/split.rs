//! The picked column as four permutations, and the weights that a flip would change.

use leptos::prelude::*;

use super::state::ShatteringState;
use crate::base::text::{counted, number};
use crate::page::shattering::{Labelling, PointTrace};
use crate::page::widgets::{Key, Term, headings};

/// A longer column is shown this many rows at a time.
const ROWS_SHOWN: usize = 8;

#[component]
pub fn Split() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let rows = move || {
        let trace = state.trace.get();
        let table = state.table.get();
        let shown = (trace.spot.p / ROWS_SHOWN * ROWS_SHOWN..trace.order.n()).take(ROWS_SHOWN);
        shown.map(|p| row(&trace, &table, p)).collect_view()
    };
    let extent = move || {
        let n = state.table.read().order().n();
        (n > ROWS_SHOWN).then(|| format!(" {ROWS_SHOWN} of its {n} rows are shown."))
    };
    view! {
        <section class="split" aria-label="The split">
            <h3>"Column " {move || state.picked.get().q + 1} " as four permutations"</h3>
            <p class="quiet">
                "A cell's labels are the bits of a number g, with m = 1 on the right. The first half of the column is \
                 g₁ ⊕ g₂, and the second is g₃ ⊕ g₄." {extent}
            </p>
            <table>
                {headings(["p", "g", "g₁", "g₂", "g₃", "g₄"])}
                <tbody>{rows}</tbody>
            </table>
            <div class="legend">
                <Term meaning="⊕ is the exclusive OR, bit by bit: 1 where two bits differ, and 0 where they agree.">
                    "⊕"
                </Term>
                <Term meaning="A permutation holds each value in exactly one row. A weight stores that row, and so holds log₂ n bits.">
                    "permutation"
                </Term>
                <Key class="spare" sign="0">"filler"</Key>
                <Key class="changing">"changes with a flip"</Key>
            </div>
        </section>
        <Flip />
    }
}

fn row(trace: &PointTrace, table: &Labelling, p: usize) -> impl IntoView + use<> {
    let [now, flipped] = &trace.splits;
    let order = trace.order;
    let entry = |k: usize| {
        let is_spare = k / 2 != p / (order.n() / 2);
        let is_changing = now[k][p] != flipped[k][p];
        view! { <td class:spare=is_spare><span class:changing=is_changing>{order.binary(now[k][p])}</span></td> }
    };
    view! {
        <tr class:picked=p == trace.spot.p>
            <th scope="row">{p + 1}</th>
            <td><b>{order.binary(table.cell(p, trace.spot.q))}</b></td>
            {[0, 1, 2, 3].map(entry)}
        </tr>
    }
}

#[component]
fn Flip() -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let changes = move || {
        let trace = state.trace.get();
        let entries = trace.changes.iter().map(|change| {
            let [from, to] = [change.from, change.to].map(|weight| number(weight.into()));
            view! { <li>{format!("{}: {from} → {to}", trace.roles[1][change.gate].name())}</li> }
        });
        entries.collect_view()
    };
    view! {
        <section class="flip" aria-label="A flip">
            <p><button on:click=move |_| state.flip()>"Flip it"</button> " " {move || state.trace.get().flip_summary()}</p>
            <details>
                <summary>"The " {move || counted(state.trace.get().changes.len(), "weight")} ", by gate"</summary>
                <p class="quiet">
                    "G⁺(k, i) and G⁻(k, i) test p ≥ and p ≤ the row in which permutation k holds the number i − 1."
                </p>
                <ul>{changes}</ul>
            </details>
        </section>
    }
}
