//! The shell's functions, and small things that any part of the page may ask of the browser.

use leptos::ev::EventDescriptor;
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub use super::workers::messages::to_js;

// shell/types.d.ts says what each of these does.
#[wasm_bindgen(js_namespace = shell)]
extern "C" {
    #[wasm_bindgen(js_name = address)]
    pub fn file_address(name: &str) -> String;

    #[wasm_bindgen(js_name = startWorker, catch)]
    pub fn start_worker(binary: &str, listener: &JsValue) -> Result<web_sys::Worker, JsValue>;

    #[wasm_bindgen(js_name = loadWhole)]
    pub fn load_whole() -> js_sys::Promise;

    pub fn stop(message: &str);

    #[wasm_bindgen(thread_local_v2, js_name = unstored)]
    static UNSTORED: js_sys::Map;

    #[wasm_bindgen(thread_local_v2, js_name = dropped)]
    static DROPPED: js_sys::Array;

    #[wasm_bindgen(js_name = applyTheme)]
    pub fn apply_theme();

    #[wasm_bindgen(js_name = chooseTheme, catch)]
    pub fn choose_theme(name: &str, value: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = removePoster)]
    pub fn remove_poster(passes_tap_on: bool);

    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline(wanted: &str, tell: &JsValue);
}

pub fn unstored() -> js_sys::Map {
    UNSTORED.with(Clone::clone)
}

pub fn dropped() -> js_sys::Array {
    DROPPED.with(Clone::clone)
}

/// The files that were dropped or pasted, for the view that reads them.
pub fn take_dropped() -> Vec<web_sys::File> {
    let files = dropped().iter().map(web_sys::File::from).collect();
    dropped().set_length(0);
    files
}

pub fn files_of(list: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    list.map(|files| (0..files.length()).filter_map(|place| files.get(place)).collect()).unwrap_or_default()
}

pub fn is_lesson_file(file: &web_sys::File) -> bool {
    [".md", ".markdown"].iter().any(|ending| file.name().to_ascii_lowercase().ends_with(ending))
}

/// Goes to the top of the page, unless that would lose a reader's place in an article.
pub fn scroll_to_top() {
    if find(":root[data-article]").is_none() {
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }
}

/// Whether the page is `sigma-zero.html`, which has nothing beside it.
pub fn is_single_file() -> bool {
    file_address("whole.js").starts_with("blob:")
}

/// Whether the page has a manual and a service worker beside it. A development build has neither.
pub fn is_whole_site() -> bool {
    find(r#"meta[name="release"]:not([content=""])"#).is_some() && !is_single_file()
}

/// Hears an event of the window's for as long as the current component lasts.
pub fn listen<E: EventDescriptor + 'static>(event: E, listener: impl Fn(E::EventType) + 'static)
where
    E::EventType: JsCast,
{
    let handle = window_event_listener(event, listener);
    on_cleanup(move || handle.remove());
}

/// The event's target or its nearest ancestor that matches a selector.
pub fn target_in(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?
}

/// The first element that matches a selector.
pub fn find(selector: &str) -> Option<web_sys::Element> {
    document().query_selector(selector).ok()?
}

/// Scrolls just far enough to show an element below a bar that sticks to the top. It scrolls this window alone, where
/// the browser's own way would also scroll a page that embeds it.
pub fn bring_into_view(element: &web_sys::Element, bar: &str) {
    const MARGIN: f64 = 8.0;
    let place = element.get_bounding_client_rect();
    let below_bar = place.top() - find(bar).map_or(0.0, |bar| bar.get_bounding_client_rect().height()) - MARGIN;
    let past_foot = place.bottom() - window().inner_height().unwrap_or_default().unchecked_into_f64() + MARGIN;
    window().scroll_by_with_x_and_y(0.0, past_foot.max(0.0).min(below_bar));
}

/// Sets or removes an attribute of the root element, for the style sheets.
pub fn mark_root(name: &str, value: Option<&str>) {
    if let Some(root) = document().document_element() {
        let _ = value.map_or_else(|| root.remove_attribute(name), |value| root.set_attribute(name, value));
    }
}

/// The page's address up to its "#".
pub fn page_address() -> String {
    location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}
