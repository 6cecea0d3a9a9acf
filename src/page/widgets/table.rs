//! The parts of a table, and formulas in its text.

use leptos::prelude::*;

use crate::draw::chart::raised_parts;

/// Text in which a "^" raises the word after it.
pub fn raised(text: &str) -> AnyView {
    let part = |(part, is_raised): (&str, bool)| {
        let part = part.to_owned();
        if is_raised { view! { <sup>{part}</sup> }.into_any() } else { part.into_any() }
    };
    raised_parts(text).into_iter().map(part).collect_view().into_any()
}

/// The head of a table, with a name for each column.
pub fn headings(names: impl IntoIterator<Item = impl ToString>) -> AnyView {
    let cells = names.into_iter().map(|name| view! { <th scope="col">{raised(&name.to_string())}</th> }).collect_view();
    view! { <thead><tr>{cells}</tr></thead> }.into_any()
}

/// A row of cells under its name.
pub fn row(name: impl IntoView, cells: impl IntoView) -> AnyView {
    view! { <tr><th scope="row">{name}</th> {cells}</tr> }.into_any()
}
