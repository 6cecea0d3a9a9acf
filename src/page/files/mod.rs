//! The place of Your files.

#[cfg(feature = "page")]
pub(super) mod ui {
    use leptos::prelude::*;

    pub fn mount(_: ReadSignal<crate::page::lab::Run>) -> AnyView {
        view! { <h2>"Your files"</h2> }.into_any()
    }
}
