//! The line that says what can be promised of a table's network.

use leptos::prelude::*;

use crate::capacity::NoGuarantee;
use crate::classifier::ExactCircuit;

/// Nothing is said of a model that has no labelled rows.
pub fn guarantee_line(exact: &ExactCircuit) -> impl IntoView + use<> {
    let [falses, trues] = exact.sides.map(|rows| rows as f64);
    let text = match exact.guarantee {
        Ok(guarantee) if guarantee.error_at_most >= falses.min(trues) / (falses + trues) => Some(
            "Its circuit is too large for so few rows to promise that it beats always giving one answer.".to_owned(),
        ),
        Ok(guarantee) => Some(format!(
            "{} This assumes independent rows, and does not cover rows that are skipped.",
            guarantee.sentence("this network")
        )),
        Err(NoGuarantee::NoPoints) => None,
        Err(reason) => Some(format!("There is no guarantee: {reason}.")),
    };
    text.map(|text| view! { <p class="quiet guarantee">{text}</p> })
}
