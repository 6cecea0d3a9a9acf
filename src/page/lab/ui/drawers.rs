//! The parts of the Lab that are one step away. What the user opens stays open, on later visits too.

use leptos::prelude::*;

use crate::page::browser::mark_root;

const KEY: &str = "sigma-zero-drawers";
/// Each with its name in the style sheets, its button and what it holds.
const DRAWERS: [(&str, &str, &str); 4] = [
    ("tools", "Tools", "Paint points, zoom, choose the scope, and see the keys"),
    ("regions", "Regions", "Σ and Σ₀, the paper's grid, and the neurons' lines"),
    ("curves", "Curves", "Loss, accuracy and size, step by step"),
    ("settings", "Settings", "Layers, training, noise and seeds"),
];

/// The names of those that are open, with spaces between them.
#[derive(Clone, Copy)]
pub struct Drawers(RwSignal<String>);

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

impl Drawers {
    pub fn provide() -> Self {
        let open = RwSignal::new(storage().and_then(|storage| storage.get_item(KEY).ok()?).unwrap_or_default());
        Effect::new(move || mark_root("data-more", Some(&open.read())));
        provide_context(Self(open));
        Self(open)
    }

    pub fn is_open(self, name: &str) -> bool {
        self.0.read().contains(name)
    }

    fn toggle(self, toggled: &str) {
        let open = DRAWERS.map(|(name, ..)| name).into_iter().filter(|&name| self.is_open(name) != (name == toggled));
        self.0.set(open.collect::<Vec<_>>().join(" "));
        // With storage blocked, a drawer stays open as long as the page.
        let _ = storage().map(|storage| storage.set_item(KEY, &self.0.read()));
    }
}

#[component]
pub fn DrawerButtons() -> impl IntoView {
    let drawers = expect_context::<Drawers>();
    let button = move |(name, words, title): (&'static str, &'static str, &'static str)| {
        let is_open = move || drawers.is_open(name).to_string();
        view! {
            <button class="plain" data-drawer=name title=title aria-expanded=is_open on:click=move |_| drawers.toggle(name)>
                {words}
            </button>
        }
    };
    view! { <div class="drawer-buttons" role="group" aria-label="More">{DRAWERS.map(button)}</div> }
}
