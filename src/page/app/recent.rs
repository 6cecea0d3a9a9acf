//! The dialog that lists the documents that this browser keeps.

use js_sys::futures::spawn_local;
use leptos::html;
use leptos::prelude::*;

use crate::page::documents::{Controller, Listing};
use crate::page::route::Route;

/// Such as "Build · 3 Mar 2026, 14:05".
fn details(listing: &Listing) -> String {
    let route = Route::parse(&listing.address);
    let place = match route.challenge() {
        _ if listing.slot == route.view().name() => route.view().title().to_owned(),
        Some(_) if route.names_own_lesson() => "A challenge".to_owned(),
        Some(name) => format!("The {name} challenge"),
        None => "A lesson".to_owned(),
    };
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    let time = js_sys::Date::new(&listing.saved.into()).to_locale_string("en-GB", &style);
    format!("{place} · {}", String::from(time))
}

#[component]
pub fn RecentWork(opens: Trigger) -> impl IntoView {
    let controller = expect_context::<Controller>();
    let dialog = NodeRef::<html::Dialog>::new();
    let all = RwSignal::new(Vec::<Listing>::new());
    let show = move || {
        let listing = controller.list();
        spawn_local(async move {
            all.try_set(listing.await);
            let _ = dialog.try_get_untracked().flatten().map(|dialog| dialog.show_modal());
        });
    };
    Effect::watch(move || opens.track(), move |(), _, _| show(), false);
    let close = move || dialog.get().iter().for_each(|dialog| dialog.close());
    let delete = move |question: &str, listings: Vec<Listing>| {
        if window().confirm_with_message(question).unwrap_or(false) {
            spawn_local(async move {
                // The list shows whatever could not be deleted.
                let _ = controller.keeper().host.delete(&listings).await;
                show();
            });
        }
    };
    let listed = move || all.get().into_iter().filter(|listing| !listing.title.is_empty());
    let row = move |listing: Listing| {
        let (id, title, details) = (listing.id.clone(), listing.title.clone(), details(&listing));
        let open = move |_| {
            close();
            controller.reopen(id.clone(), false);
        };
        let delete_it = move |_| delete(&format!("Delete “{}”?", listing.title), vec![listing.clone()]);
        view! {
            <li>
                <button class="plain open" on:click=open>
                    <span>{title}</span>
                    <small class="quiet">{details}</small>
                </button>
                <button class="plain" aria-label="Delete" title="Delete" on:click=delete_it>"×"</button>
            </li>
        }
    };
    let is_empty = move || listed().next().is_none();
    view! {
        <dialog class="recent" node_ref=dialog aria-label="Recent work">
            <h2>"Recent work"</h2>
            <p class="quiet">
                {move || if is_empty() { "Nothing is kept yet." } else { "It is kept in this browser alone." }}
            </p>
            <ul>{move || listed().map(row).collect_view()}</ul>
            <div>
                <button disabled=is_empty on:click=move |_| delete("Delete all the work that this page keeps?", all.get())>
                    "Clear all"
                </button>
                <button on:click=move |_| close()>"Close"</button>
            </div>
        </dialog>
    }
}
