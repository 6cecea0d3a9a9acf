//! The dialog that hands out a link.

mod teaching;

use leptos::html;
use leptos::prelude::*;

use crate::base::text::counted;
use crate::io::link::MAX_ADDRESS;
use crate::page::browser::page_address;
use crate::page::documents::Controller;
use crate::page::route::{Route, TeacherOptions, typed_name};
use crate::page::sharing;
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

/// The dialog. It is made anew for each link that the controller is asked to share, so no choice outlasts its link.
#[component]
pub fn ShareDialog() -> impl IntoView {
    let sharing = expect_context::<Controller>().sharing;
    move || sharing.get().map(|request| view! { <Dialog request /> })
}

#[component]
fn Dialog(request: sharing::Link) -> impl IntoView {
    let controller = expect_context::<Controller>();
    let (dialog, field) = (NodeRef::<html::Dialog>::new(), NodeRef::<html::Input>::new());
    let teaching = RwSignal::new(TeacherOptions::default());
    let is_hand_in = request.is_hand_in;
    let [is_short, has_rows] = [is_hand_in && matches!(request.short, Some(Ok(_))), false].map(RwSignal::new);
    let name = RwSignal::new(String::new());
    let lacks_name = move || is_hand_in && name.read().is_empty();
    let on_clipboard = RwSignal::new(String::new());
    let (holds, may_have_rows, route) = (request.holds, request.with_rows.is_some(), request.route.clone());
    let (has_short, why_no_short) = (matches!(request.short, Some(Ok(_))), request.short.clone().and_then(Result::err));
    let request = StoredValue::new(request);
    let link_of = move |is_short: bool| {
        let sharing::Link { route, with_rows, short, .. } = request.get_value();
        let short = short.and_then(Result::ok).filter(|_| is_short);
        let place = short.or(with_rows.filter(|_| has_rows.get())).unwrap_or(route.place);
        page_address() + &Route { place, by: name.get(), teacher: teaching.get(), ..route }.to_string()
    };
    let link = Memo::new(move |_| link_of(is_short.get()));
    let is_too_long = move || link.read().len() > MAX_ADDRESS;
    let select_all = move || field.get_untracked().iter().for_each(|field| field.select());
    let copy = move || {
        let (clipboard, text) = (window().navigator().clipboard(), link.get());
        if lacks_name() {
            return;
        }
        // A page that is served without https has none.
        if clipboard.is_undefined() || is_too_long() {
            return select_all();
        }
        let copying = clipboard.write_text(&text);
        leptos::task::spawn_local(async move { _ = copying.await.map(|_| on_clipboard.try_set(text)) });
    };
    Effect::new(move |_| dialog.get()?.show_modal().ok().map(|()| untrack(copy)));
    let kind = move |short: bool, name: &'static str| {
        let choose = move || {
            is_short.set(short);
            copy();
        };
        view! {
            <Choice chosen=Signal::derive(move || is_short.get() == short) choose>
                {name}
                <small>{move || counted(link_of(short).len(), "character")}</small>
            </Choice>
        }
    };
    let contents = move || match may_have_rows && !has_rows.get() {
        _ if is_short.get() && !is_hand_in => REPLAYED.to_owned(),
        true => format!("It holds {holds}, without your table's rows."),
        false => format!("It holds {holds}."),
    };
    let length = move || {
        let length = link.read().len();
        let advice = match (length > SAFE_LENGTH, has_short) {
            (false, _) => "",
            (true, true) => {
                " Some chat programs cut links that are over 2,000, so send the short link or the file there."
            }
            (true, false) => " Some chat programs cut links that are over 2,000, so send the file there.",
        };
        format!("It has {}.{advice}", counted(length, "character"))
    };
    let close = move || dialog.get().iter().for_each(|dialog| dialog.close());
    let save = move |_| drop(download("sigma-zero-link.html", "text/html", &sharing::link_file(&link.read())));
    view! {
        // Whatever changes the link copies it again, so the clipboard has the one on show.
        <dialog class="sharing" class:hand-in=is_hand_in node_ref=dialog aria-label="Share" on:change=move |_| copy() on:close=move |_| controller.sharing.set(None)>
            {is_hand_in.then(|| view! {
                <label class="your-name">
                    "Your name"
                    <input type="text" autocomplete="name" maxlength="60" on:input=move |event| name.set(typed_name(&event_target_value(&event))) />
                </label>
            })}
            <div class="link" hidden=lacks_name>
                <h2>{move || if *on_clipboard.read() == *link.read() { "Link copied" } else { "Copy this link" }}</h2>
                <div class="choices" role="group" aria-label="Kind of link" hidden=!has_short || is_hand_in>
                    {kind(false, "With the weights")}
                    {kind(true, "Short")}
                </div>
                <p>{contents} " Nothing is uploaded."</p>
                <p hidden=!may_have_rows>
                    <Check checked=has_rows set=move |on| has_rows.set(on)>"Include the table's rows"</Check>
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
                {why_no_short.map(|why| view! { <p class="quiet">"There is no short link, as " {why.to_string()} "."</p> })}
                <p hidden=!page_address().starts_with("file:")>"This page runs from a file, so its links open only where that file is in the same place."</p>
            </div>
            {(!is_hand_in).then(|| view! {
                <Code link=Signal::derive(move || link_of(has_short)) is_short=has_short />
                <teaching::Options teaching link route />
            })}
            <div class="row ends">
                <button disabled=move || is_too_long() || lacks_name() on:click=save>"Save as a file"</button>
                <button on:click=move |_| close()>"Close"</button>
            </div>
        </dialog>
    }
}

#[component]
fn Code(link: Signal<String>, is_short: bool) -> impl IntoView {
    let is_large = RwSignal::new(false);
    let picture = move || match sharing::qr_code(&link.read()) {
        None => view! { <p class="quiet">"This link is too long for a QR code."</p> }.into_any(),
        Some((side, squares)) => view! {
            <button aria-pressed=move || is_large.get().to_string() on:click=move |_| is_large.update(|is| *is = !*is)>
                <svg role="img" aria-label="QR code" viewBox=format!("-4 -4 {0} {0}", side + 8)>
                    <path d=squares />
                </svg>
                <span>
                    {if is_short { "The short link. " } else { "" }}
                    {move || if is_large.get() { "Shrink" } else { "Enlarge" }}
                </span>
            </button>
        }
        .into_any(),
    };
    view! { <div class="code" class:large=is_large>{picture}</div> }
}
