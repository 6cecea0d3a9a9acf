//! Small parts of the Digits view.

use leptos::prelude::*;

use crate::base::text::truth;
use crate::circuit::NodeId;
use crate::page::digits::DigitSet;
use crate::page::widgets::{Choice, headings};

/// How to read the arrays and the atoms' pictures.
#[component]
pub fn ArrayLegend() -> impl IntoView {
    view! {
        <p class="quiet how">
            "Each box is a classifier, with the digits that it calls " <b class="true">"True above"</b> " and "
            <b class="false">"False below"</b> ". A square shows the pixels' weights. Press a box for more."
        </p>
    }
}

/// A node's value on the digit that is followed, if one is.
pub fn value_mark(values: Memo<Option<Vec<bool>>>, node: NodeId) -> impl IntoView {
    move || {
        let value = values.read().as_ref()?[node.index()];
        Some(view! { <span class="value" class:true=value>{truth(value)}</span> })
    }
}

/// The head of a table with a column for each digit, between the `first` and any `last`.
pub fn digit_heads(first: &str, last: Option<&str>) -> AnyView {
    headings([first].into_iter().chain("0 1 2 3 4 5 6 7 8 9".split(' ')).chain(last))
}

/// Ten buttons, each of which puts a digit in a set or takes it out.
#[component]
pub fn DigitPicker(
    label: &'static str,
    /// "true" or "false", for the colour of the digits in the set.
    side: &'static str,
    #[prop(into)] digits: Signal<DigitSet>,
    #[prop(into)] set: Callback<(usize, bool)>,
) -> impl IntoView {
    let button = move |digit: usize| {
        let is_in = Signal::derive(move || digits.get().has(digit));
        view! { <Choice chosen=is_in choose=move || set.run((digit, !is_in.get())) toggles=true>{digit}</Choice> }
    };
    view! {
        <div class=format!("picker {side}") role="group" aria-label=label>
            <span>{label}</span>
            <span class="choices">{(0..10).map(button).collect_view()}</span>
        </div>
    }
}

/// Scrolls no further than it takes.
pub fn bring_into_sight(element: &web_sys::Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
