//! Small parts that the sections share.

use leptos::prelude::*;

use crate::capacity::Quantity;
use crate::draw::chart::raised_parts;
use crate::page::capacity::ConditionRuns;

/// Text in which a "^" raises the word after it.
pub fn raised(text: &str) -> impl IntoView + use<> {
    let part = |(part, is_raised): (&str, bool)| {
        let part = part.to_owned();
        if is_raised { view! { <sup>{part}</sup> }.into_any() } else { part.into_any() }
    };
    raised_parts(text).into_iter().map(part).collect_view()
}

/// A row of column headings.
pub fn headings<'a>(names: impl IntoIterator<Item = &'a str>) -> AnyView {
    let cells: Vec<_> = names.into_iter().map(|name| view! { <th scope="col">{raised(name)}</th> }).collect();
    view! {
        <thead>
            <tr>{cells}</tr>
        </thead>
    }
    .into_any()
}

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
