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

#[derive(Clone, Copy)]
pub struct Drawers {
    /// The names of those that are open, with spaces between them.
    open: RwSignal<String>,
    /// An embed looks the same to every visitor, and leaves their choice for the whole page alone.
    is_embed: bool,
}

impl Drawers {
    pub fn provide(is_embed: bool) -> Self {
        let drawers = Self { open: RwSignal::default(), is_embed };
        drawers.open.set(drawers.storage().and_then(|storage| storage.get_item(KEY).ok()?).unwrap_or_default());
        Effect::new(move || mark_root("data-more", Some(&drawers.open.read())));
        provide_context(drawers);
        drawers
    }

    fn storage(self) -> Option<web_sys::Storage> {
        window().local_storage().ok()?.filter(|_| !self.is_embed)
    }

    pub fn is_open(self, name: &str) -> bool {
        self.open.read().contains(name)
    }

    fn toggle(self, toggled: &str) {
        let open = DRAWERS.map(|(name, ..)| name).into_iter().filter(|&name| self.is_open(name) != (name == toggled));
        self.open.set(open.collect::<Vec<_>>().join(" "));
        // With storage blocked, a drawer stays open as long as the page.
        let _ = self.storage().map(|storage| storage.set_item(KEY, &self.open.read()));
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
