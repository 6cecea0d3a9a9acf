//! How a verdict looks, and the proof that may still strengthen it.

use leptos::prelude::*;

use super::Term;
use crate::analysis::{Claim, Strength};
use crate::page::workers::task::{Task, TaskError};

/// A claim's badge. While the `proof` is slow it can be cancelled, and if it stops the badge says why.
#[component]
pub fn Badge(claim: Claim, proof: Task) -> impl IntoView {
    let (class, sign) = match claim.strength {
        Strength::Proven => ("badge verified proven", "✓✓ "),
        Strength::Verified => ("badge verified", "✓ "),
        Strength::OnPoints => ("badge", ""),
        Strength::Differs => ("badge differs", "≠ "),
        Strength::Unchecked => ("badge", "? "),
    };
    let cancel = move |_| {
        proof.cancel();
        proof.error.set(Some(TaskError::permanent("you cancelled it")));
    };
    let is_open = claim.strength != Strength::Proven;
    let progress = move || match proof.cause().filter(|_| is_open) {
        // What to do about a limit follows its colon, and is no help with a proof.
        Some(cause) => format!("No proof, as {}.", cause.split(':').next().unwrap_or_default()).into_any(),
        None if is_open && proof.is_busy.get() => view! {
            <span class="late">
                "Proving… " <button class="plain" aria-label="Cancel the proof" on:click=cancel>"Cancel"</button>
            </span>
        }
        .into_any(),
        None => ().into_any(),
    };
    view! {
        <span class=class>
            <Term meaning=claim.strength.meaning()>{sign} {claim.badge}</Term>
        </span>
        <span class="proof-status">{progress}</span>
    }
}
