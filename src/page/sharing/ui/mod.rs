//! The dialog that hands out a link.

mod teaching;

use leptos::html;
use leptos::prelude::*;

use crate::base::text::{counted, grouped};
use crate::io::link::MAX_ADDRESS;
use crate::page::browser::page_address;
use crate::page::documents::Controller;
use crate::page::route::{Route, TeacherOptions};
use crate::page::sharing;
use crate::page::views::ViewName;
use crate::page::widgets::{Check, Choice, download};

/// Chat programs cut links at about this length.
const SAFE_LENGTH: usize = 2000;
const REPLAYED: &str = "It holds the seed and the settings. The page trains the run again, and checks that it ends on the very same weights.";

/// The button that shares the work on show.
#[component]
pub fn ShareButton(#[prop(optional, into)] disabled: Signal<bool>) -> impl IntoView {
    let controller = expect_context::<Controller>();
    view! { <button class="primary" disabled=disabled on:click=move |_| controller.sharing.set(controller.link())>"Share"</button> }
}

/// Leads from an embed to the whole page. A frame's storage may be apart from a tab's, so the link carries the work.
#[component]
pub fn WholePageLink() -> impl IntoView {
    let controller = expect_context::<Controller>();
    // A link is costly to write, so it is made only once it is about to be used.
    let aim = move |event: &web_sys::Event| {
        let mut route = controller.route.get();
        route.teacher.embed = false;
        // A lesson's step brings its own work.
        if let Some(link) = controller.link().filter(|link| link.route.lesson == route.lesson) {
            route.place = link.whole_place();
        }
        let _ = event_target::<web_sys::Element>(event).set_attribute("href", &route.to_string());
    };
    view! {
        <a
            class="whole-page"
            href="#"
            target="_blank"
            on:pointerdown=move |event| aim(&event)
            on:focus=move |event| aim(&event)
            on:click=move |event| aim(&event)
        >
            "Open in Sigma Zero ↗"
        </a>
    }
}

/// The dialog, which copies each link that the controller is asked to share.
#[component]
pub fn ShareDialog() -> impl IntoView {
    let sharing = expect_context::<Controller>().sharing;
    let is_wanted = Memo::new(move |was_wanted| was_wanted == Some(&true) || sharing.read().is_some());
    move || is_wanted.get().then(|| view! { <Dialog /> })
}

#[component]
fn Dialog() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let dialog = NodeRef::<html::Dialog>::new();
    let field = NodeRef::<html::Input>::new();
    let request = RwSignal::new(sharing::Link::default());
    let teaching = RwSignal::new(TeacherOptions::default());
    let is_short = RwSignal::new(false);
    let has_rows = RwSignal::new(false);
    let is_code_large = RwSignal::new(false);
    let on_clipboard = RwSignal::new(String::new());
    let has_short = move || matches!(request.read().short, Some(Ok(_)));
    let link_of = move |is_short: bool| {
        let sharing::Link { route, with_rows, short, .. } = request.get();
        let place = short
            .and_then(Result::ok)
            .filter(|_| is_short)
            .or(with_rows.filter(|_| has_rows.get()))
            .unwrap_or(route.place);
        page_address() + &Route { place, teacher: teaching.get(), ..route }.to_string()
    };
    let link = Memo::new(move |_| link_of(is_short.get()));
    let is_too_long = move || link.read().len() > MAX_ADDRESS;
    let select_all = move || field.get_untracked().iter().for_each(|field| field.select());
    let copy = move || {
        let (clipboard, text) = (window().navigator().clipboard(), link.get());
        // A page that is served without https has none.
        if clipboard.is_undefined() || is_too_long() {
            return select_all();
        }
        let copying = clipboard.write_text(&text);
        leptos::task::spawn_local(async move { _ = copying.await.map(|_| on_clipboard.try_set(text)) });
    };
    let open = move |asked: &Option<sharing::Link>, _: Option<&_>, _| {
        request.set(asked.clone()?);
        on_clipboard.set(String::new());
        is_short.set(false);
        has_rows.set(false);
        is_code_large.set(false);
        copy();
        dialog.get()?.show_modal().ok()
    };
    Effect::watch(move || controller.sharing.get(), open, true);
    let kind = move |short: bool, name: &'static str| {
        let choose = move || {
            is_short.set(short);
            copy();
        };
        view! {
            <Choice chosen=Signal::derive(move || is_short.get() == short) choose>
                {name}
                <small>{move || grouped(link_of(short).len())}</small>
            </Choice>
        }
    };
    let contents = move || match &*request.read() {
        _ if is_short.get() => REPLAYED.to_owned(),
        sharing::Link { holds, with_rows: Some(_), .. } if !has_rows.get() => {
            format!("It holds {holds}, without your table's rows.")
        }
        sharing::Link { holds, .. } => format!("It holds {holds}."),
    };
    let length = move || {
        let length = link.read().len();
        let advice = match (length > SAFE_LENGTH, has_short()) {
            (false, _) => "",
            (true, true) => {
                " Some chat programs cut links that are over 2,000, so send the short link or the file there."
            }
            (true, false) => " Some chat programs cut links that are over 2,000, so send the file there.",
        };
        format!("It has {}.{advice}", counted(length, "character"))
    };
    let why_not = move || request.get().short?.err();
    let include_rows = move |is_included| {
        has_rows.set(is_included);
        copy();
    };
    let close = move || dialog.get().iter().for_each(|dialog| dialog.close());
    let save = move |_| drop(download("sigma-zero-link.html", "text/html", &sharing::link_file(&link.read())));
    view! {
        <dialog class="sharing" node_ref=dialog aria-label="Share" on:close=move |_| controller.sharing.set(None)>
            <div class="link">
                <h2>{move || if *on_clipboard.read() == *link.read() { "Link copied" } else { "Copy this link" }}</h2>
                <div class="choices" role="group" aria-label="Kind of link" hidden=move || !has_short()>
                    {kind(false, "With the weights")}
                    {kind(true, "Short")}
                </div>
                <p>{contents} " Nothing is uploaded."</p>
                <p hidden=move || request.read().with_rows.is_none()>
                    <Check checked=has_rows set=include_rows>"Include the table's rows"</Check>
                </p>
                <p class="error" role="alert" hidden=move || !is_too_long()>
                    "Browsers do not open a link this long. Send the workspace as a file: "
                    <a href="#files.export" on:click=move |_| close()>"export it"</a> "."
                </p>
                <div class="row" hidden=is_too_long>
                    <input node_ref=field readonly aria-label="Link" prop:value=move || if is_too_long() { String::new() } else { link.get() } on:focus=move |_| select_all() />
                    <button on:click=move |_| copy()>"Copy"</button>
                </div>
                <p class:quiet=move || { link.read().len() <= SAFE_LENGTH }>{length}</p>
                {move || why_not().map(|why| view! { <p class="quiet">"There is no short link, as " {why.to_string()} "."</p> })}
                <p hidden=move || {
                    !page_address().starts_with("file:")
                }>"This page runs from a file, so its links open only where that file is in the same place."</p>
            </div>
            <Code link=Signal::derive(move || link_of(has_short())) is_short=Signal::derive(has_short) is_large=is_code_large />
            <teaching::Options teaching link is_lab=Signal::derive(move || request.read().route.view() == ViewName::Lab) />
            <div class="row ends">
                <button disabled=is_too_long on:click=save>"Save as a file"</button>
                <button on:click=move |_| close()>"Close"</button>
            </div>
        </dialog>
    }
}

#[component]
fn Code(link: Signal<String>, is_short: Signal<bool>, is_large: RwSignal<bool>) -> impl IntoView {
    let picture = move || match sharing::qr_code(&link.read()) {
        None => view! { <p class="quiet">"This link is too long for a QR code."</p> }.into_any(),
        Some((side, squares)) => view! {
            <button aria-pressed=move || is_large.get().to_string() on:click=move |_| is_large.update(|is| *is = !*is)>
                <svg role="img" aria-label="QR code" viewBox=format!("-4 -4 {0} {0}", side + 8)>
                    <path d=squares />
                </svg>
                <span>
                    {if is_short.get() { "The short link. " } else { "" }}
                    {move || if is_large.get() { "Shrink" } else { "Enlarge" }}
                </span>
            </button>
        }
        .into_any(),
    };
    view! {
        <div class="code" class:large=is_large>
            {picture}
        </div>
    }
}
