//! The line that says what can be promised of a table's rule or network.

use leptos::prelude::*;

use crate::capacity::{Guarantee, NoGuarantee};

/// Nothing is said of a model that has no labelled rows.
pub fn guarantee_line(guarantee: Result<Guarantee, NoGuarantee>, subject: &str) -> impl IntoView + use<> {
    let text = match guarantee {
        Ok(own) => Some(format!(
            "{} This assumes independent rows, and does not cover rows that are skipped.",
            own.sentence(subject)
        )),
        Err(NoGuarantee::NoPoints) => None,
        Err(reason) => Some(format!("There is no guarantee: {reason}.")),
    };
    text.map(|text| view! { <p class="quiet guarantee">{text}</p> })
}
