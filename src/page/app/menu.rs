//! The menu: recent work, the manual, the colours, and use without a network.

use std::time::Duration;

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::prelude::*;

use super::recent::RecentWork;
use crate::page::browser::{choose_theme, find, is_whole_site, keep_offline, listen, target_in};
use crate::page::documents::Controller;
use crate::page::lab::ui::LabDocument;
use crate::page::route::{ADD_PLACE, Route};
use crate::page::sharing::Link;
use crate::page::views::ViewName;
use crate::page::widgets::{Check, Icon, focus_on, follow_theme};

pub const PAPER: &str = "https://arxiv.org/abs/2003.11619";
const ROWS_QUESTION: &str = "Put this table's rows in the lesson? Whoever gets its link or its file can read them. Cancel adds the step without them.";
const EMPTY_QUESTION: &str =
    "A step can hold a rule or a question, and neither is on show. Add this view with no files in it?";
pub const MANUAL: &str = "manual/index.html";

#[component]
pub fn Menu() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let menu = NodeRef::<html::Details>::new();
    let close = move || menu.get_untracked().iter().for_each(|menu| menu.set_open(false));
    let close_unless_in = move |event: &web_sys::Event| target_in(event, ".display").map_or_else(close, drop);
    listen(ev::pointerdown, move |event| close_unless_in(&event));
    listen(ev::focusin, move |event| close_unless_in(&event));
    let on_key = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" {
            event.stop_propagation();
            close();
            focus_on(".display summary");
        }
    };
    let root_has = |selector: &str| {
        follow_theme();
        find(&format!(":root{selector}")).is_some()
    };
    // The user's choice ends a link's.
    let theme = move |(value, name): (&'static str, &'static str)| {
        let choose = move |_| {
            controller.rename(|route| route.theme.clear());
            let _ = choose_theme("theme", value);
        };
        let is_chosen = move || root_has(&format!("[data-choice={value}]"));
        view! { <label class="check"><input type="radio" name="theme" prop:checked=is_chosen on:change=choose />{name}</label> }
    };
    let set_projector = move |is_on: bool| {
        controller.rename(|route| route.projector.clear());
        let _ = choose_theme("projector", if is_on { "1" } else { "0" });
    };
    // The Lab has another run in a lesson, and that is the one to export.
    let exports = move || {
        let Route { lesson, text, .. } = Some(controller.route.get())
            .filter(|here| here.view() == ViewName::Lab && !here.is_link())
            .unwrap_or_default();
        Route { lesson, text, ..Route::at("files.export") }.to_string()
    };
    let recent = Trigger::new();
    view! {
        <details class="display" node_ref=menu on:keydown=on_key on:click=move |event| _ = target_in(&event, "a").map(|_| close())>
            <summary title="Menu" aria-label="Menu"><Icon path="M2.5 8h.01M8 8h.01M13.5 8h.01" /></summary>
            <div>
                <a class="export" href=exports>"Export"</a>
                <button id="recent" on:click=move |_| recent.notify()>"Recent work"</button>
                <AddStep close />
                <a class="manual" href=MANUAL target="_blank">"The manual"</a>
                <a href=PAPER target="_blank">"The paper"</a>
                <div role="radiogroup" aria-label="Colours">
                    {[("system", "System"), ("light", "Light"), ("dark", "Dark")].map(theme)}
                </div>
                <Check checked=Signal::derive(move || root_has("[data-projector]")) set=set_projector>
                    "Projector: large type, thick lines"
                </Check>
                <Offline />
            </div>
        </details>
        <RecentWork opens=recent />
    }
}

/// Sends what is on show to the lesson that is being written.
#[component]
fn AddStep(#[prop(into)] close: Callback<()>) -> impl IntoView {
    let (controller, lab) = (expect_context::<Controller>(), expect_context::<LabDocument>());
    let add = move |_| {
        let (link, here) = (controller.link(), controller.route.get());
        let agrees = |question| window().confirm_with_message(question).unwrap_or(false);
        if link.is_none() && here.view() == ViewName::Files && !here.is_link() && !agrees(EMPTY_QUESTION) {
            return;
        }
        let Link { route, with_rows, short, .. } = link.unwrap_or_else(|| Link::new(here, ""));
        let place = short
            .and_then(Result::ok)
            .filter(|_| lab.replays_at_once())
            .or(with_rows.filter(|_| agrees(ROWS_QUESTION)));
        close.run(());
        controller.go(Route::at(format!("{ADD_PLACE}{}", place.unwrap_or(route.place))));
    };
    let is_hidden = move || controller.view() == ViewName::Lessons || controller.refusal.read().is_some();
    view! { <button class="add-step" hidden=is_hidden disabled=move || !lab.is_open() on:click=add>"Add this as a step"</button> }
}

/// Has the service worker keep this release once the first screen no longer needs the network, and says what it kept.
#[component]
fn Offline() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let lab = expect_context::<LabDocument>();
    let wanted = RwSignal::new(None);
    let saved = RwSignal::new(None::<String>);
    let is_saving = RwSignal::new(false);
    let keep = move || {
        let Some(wanted) = wanted.get().filter(|_| is_whole_site()) else { return };
        let tell = Closure::<dyn Fn(String)>::new(move |answer| {
            saved.try_set(Some(answer));
            is_saving.try_set(false);
        });
        keep_offline(wanted, &tell.into_js_value());
    };
    Effect::new(keep);
    listen(ev::online, move |_| keep());
    let has_settled = Memo::new(move |before| before == Some(&true) || lab.is_settled());
    let want_site = move || _ = wanted.try_update(|wanted| *wanted = wanted.or(Some("site")));
    Effect::new(move |_| has_settled.get().then(|| set_timeout(want_site, Duration::from_secs(1))));
    Effect::new(move || {
        if controller.view() == ViewName::Digits && matches!(wanted.get_untracked(), None | Some("site")) {
            wanted.set(Some("scenes"));
        }
    });
    let is_saved = move |what: &str| saved.read().as_deref() == Some(what);
    let words = move || match saved.read().as_deref() {
        Some("site") => {
            "Saved: this page now opens without a network. The digit scenes are saved once you open Digits."
        }
        Some("scenes") => {
            "Saved: this page now opens without a network, with the digit scenes and the images that you have used."
        }
        Some("all") => "Saved: this page now opens without a network, with all the digit data.",
        _ => "This page could not be saved for use without a network.",
    };
    let failure = move || {
        (wanted.get() == Some("all") && !is_saving.get() && !is_saved("all"))
            .then_some(" The digit data could not all be saved. Check the connection and the free space.")
    };
    let save_all = move |_| {
        is_saving.set(true);
        wanted.set(Some("all"));
    };
    view! {
        <p id="offline" data-saved=saved hidden=move || saved.read().is_none()>
            {words}
            {failure}
            <button hidden=move || is_saved("all") || is_saved("none") disabled=is_saving on:click=save_all>
                "Save all the digit data (10 MB)"
            </button>
            <a href="sigma-zero.html" download>"Download it as one file"</a>
        </p>
    }
}
