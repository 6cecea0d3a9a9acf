//! Copies a link to the page, and shows it.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::text::counted;

/// Chat programs cut links at about this length.
const SAFE_LENGTH: usize = 2000;

/// The page's address up to its "#".
pub fn page_address() -> String {
    location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

/// The page's address after its "#".
pub fn fragment() -> String {
    location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

#[component]
pub fn ShareButton(
    /// Makes the part of the link after "#".
    #[prop(into)]
    fragment: Callback<(), String>,
    /// What the link holds, to follow "It holds".
    holds: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    let (dialog, field) = (NodeRef::<html::Dialog>::new(), NodeRef::<html::Input>::new());
    let (link, is_copied) = (RwSignal::new(String::new()), RwSignal::new(false));
    let on_copied = StoredValue::new_local(Closure::<dyn FnMut(JsValue)>::new(move |_| is_copied.set(true)));
    let on_refused = StoredValue::new_local(Closure::<dyn FnMut(JsValue)>::new(|_| ()));
    let share = move |_| {
        link.set(format!("{}#{}", page_address(), fragment.run(())));
        is_copied.set(false);
        // There is no clipboard on a page that is served without https.
        let clipboard = window().navigator().clipboard();
        if !clipboard.is_undefined() {
            let _ = clipboard.write_text(&link.read()).then2(&on_copied.read_value(), &on_refused.read_value());
        }
        let _ = dialog.get().map(|dialog| dialog.show_modal());
    };
    let length = move || {
        let length = link.read().len();
        let warning = if length > SAFE_LENGTH { " Some chat programs cut links that are over 2,000." } else { "" };
        format!("It has {}.{warning}", counted(length, "character"))
    };
    let select_all = move |_| field.get().iter().for_each(|field| field.select());
    view! {
        <button class="primary" disabled=disabled on:click=share>
            "Share"
        </button>
        <dialog node_ref=dialog aria-label="Share">
            <h2>{move || if is_copied.get() { "Link copied" } else { "Copy this link" }}</h2>
            <p>"It holds " {holds} ". Nothing is uploaded."</p>
            <input node_ref=field readonly aria-label="Link" prop:value=link on:focus=select_all />
            <p class="quiet">{length}</p>
            <form method="dialog">
                <button>"Close"</button>
            </form>
        </dialog>
    }
}
