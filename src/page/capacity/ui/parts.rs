//! Small parts that the sections share.

use leptos::prelude::*;

use crate::capacity::Quantity;
use crate::page::capacity::ConditionRuns;

/// A table cell with a median over its range.
pub fn spread_cell(group: &ConditionRuns, quantity: Quantity) -> impl IntoView + use<> {
    let spread = group.spread(quantity);
    view! {
        <td>
            <b>{spread.map_or_else(|| "–".to_owned(), |spread| quantity.text(spread.median))}</b>
            <small>{spread.and_then(|spread| spread.range_text(quantity))}</small>
        </td>
    }
}

/// A title as an id or a file name.
pub fn slug(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}
