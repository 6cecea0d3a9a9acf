//! A row of buttons, each of which stands for a value.

use leptos::prelude::*;

/// Takes each option as its value, its name, and a hint that may be empty.
pub fn hinted_choices<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, impl ToString, &'static str)>,
    chosen: impl Fn() -> T + Copy + Send + Sync + 'static,
    choose: impl Fn(T) + Copy + Send + Sync + 'static,
) -> AnyView {
    let button = |(value, name, hint): (T, String, &'static str)| {
        let value = StoredValue::new(value);
        let is_chosen = move || chosen() == *value.read_value();
        let press = move |_| _ = (!is_chosen()).then(|| choose(value.get_value()));
        let title = Some(hint).filter(|hint| !hint.is_empty());
        view! { <button title=title aria-pressed=move || is_chosen().to_string() on:click=press>{name}</button> }
    };
    let buttons = options.into_iter().map(|(value, name, hint)| button((value, name.to_string(), hint))).collect_view();
    view! { <div class="choices" role="group" aria-label=label>{buttons}</div> }.into_any()
}

/// Takes each option as its value and its name. The one that is `chosen` is pressed.
pub fn choices<T: Clone + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, impl ToString)>,
    chosen: impl Fn() -> T + Copy + Send + Sync + 'static,
    choose: impl Fn(T) + Copy + Send + Sync + 'static,
) -> AnyView {
    hinted_choices(label, options.into_iter().map(|(value, name)| (value, name, "")), chosen, choose)
}
