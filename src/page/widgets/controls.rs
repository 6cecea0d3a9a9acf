//! Buttons and fields.

use leptos::prelude::*;

use crate::base::text::sentence;
use crate::page::browser::find;

/// A line drawing, from SVG path data on a 16×16 grid.
#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=path /></svg> }
}

/// A symbol or a word that explains itself on hover or focus.
#[component]
pub fn Term(meaning: &'static str, children: Children) -> impl IntoView {
    view! { <span class="term" prop:tabIndex=0 data-meaning=meaning>{children()}</span> }
}

/// One entry of a legend. `class` draws its mark.
#[component]
pub fn Key(class: &'static str, #[prop(optional)] sign: &'static str, children: Children) -> impl IntoView {
    view! {
        <span>
            <i class=format!("key {class}")>{sign}</i>
            {children()}
        </span>
    }
}

/// The entries of a legend for the two labels.
#[component]
pub fn LabelKeys() -> impl IntoView {
    view! { <Key class="true" sign="+">"True"</Key> <Key class="false" sign="−">"False"</Key> }
}

/// Why something was refused, while there is a reason.
pub fn error_line(cause: impl Get<Value = Option<String>> + Send + 'static) -> impl IntoView {
    move || cause.get().map(|cause| view! { <p class="error" role="alert">{sentence(cause)}</p> })
}

/// One of a row of buttons, of which one is pressed.
#[component]
pub fn Choice(
    #[prop(into)] chosen: Signal<bool>,
    #[prop(into)] choose: Callback<()>,
    #[prop(optional)] title: Option<&'static str>,
    /// Whether `choose` also runs when the button is already pressed.
    #[prop(optional)]
    toggles: bool,
    children: Children,
) -> impl IntoView {
    let on_click = move |_| {
        if toggles || !chosen.get() {
            choose.run(());
        }
    };
    view! {
        <button title=title aria-pressed=move || if chosen.get() { "true" } else { "false" } on:click=on_click>
            {children()}
        </button>
    }
}

/// A checkbox with its label.
#[component]
pub fn Check(
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] set: Callback<(bool,)>,
    children: Children,
) -> impl IntoView {
    view! {
        <label class="check">
            <input
                type="checkbox"
                prop:checked=checked
                on:change=move |event| set.run((event_target_checked(&event),))
            />
            {children()}
        </label>
    }
}

/// What came of an entry in a [`Field`]. Any error's message can be the reason to refuse it.
pub type Entered = Result<(), Box<dyn std::error::Error>>;

/// Puts what was read from an entry in its place.
pub fn store<T>(place: &mut T, read: Result<T, impl Into<Box<dyn std::error::Error>>>) -> Entered {
    read.map(|value| *place = value).map_err(Into::into)
}

/// A text field whose entry is taken on Enter or on leaving it. A refused entry stays, with the reason below it.
#[component]
pub fn Field(
    #[prop(into)] label: String,
    #[prop(into)] text: Signal<String>,
    #[prop(into)] commit: Callback<(String,), Entered>,
) -> impl IntoView {
    let error = RwSignal::new(None);
    // The reason goes as soon as the user types. If it went on leaving, it would move the button being pressed.
    let reason = RwSignal::new(None);
    let refuse = move |cause: Option<String>| {
        reason.set(cause.clone());
        error.set(cause);
    };
    let text = Memo::new(move |_| text.get());
    Effect::new(move || {
        text.track();
        refuse(None);
    });
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type="text"
                spellcheck="false"
                autocomplete="off"
                prop:value=text
                aria-invalid=move || error.read().is_some().then_some("true")
                on:input=move |_| reason.set(None)
                on:change=move |event| refuse(commit.run((event_target_value(&event),)).err().map(|error| error.to_string()))
            />
        </label>
        {error_line(reason)}
    }
}

/// Whether a [`Field`] inside what `scope` selects holds a refused entry. If so, it gets the focus, and whatever would
/// use its old value must not start.
pub fn has_refused_entry(scope: &str) -> bool {
    let selector = format!("{scope} [aria-invalid=true]");
    super::focus_on(&selector);
    find(&selector).is_some()
}

/// Why an entry is no number.
#[derive(Debug, thiserror::Error)]
pub enum NumberError {
    #[error("\"{0},{1}\" can be read in two ways: write {0}{1} or {0}.{1}")]
    Ambiguous(String, String),
    #[error("\"{0}\" is not a number")]
    NotNumber(String),
    #[error("\"{0}\" is not a whole number from 0 to 4,294,967,295")]
    NotWhole(String),
}

/// Also takes a decimal comma, and the minus sign that the page prints.
pub fn parse_number(text: &str) -> Result<f64, NumberError> {
    if let Some((whole, rest)) = text.trim().split_once(',')
        && rest.len() == 3
        && !whole.trim_start_matches(['-', '−', '0']).is_empty()
    {
        return Err(NumberError::Ambiguous(whole.to_owned(), rest.to_owned()));
    }
    // The browser's parser, since std's would add 12 kB to the first screen.
    let plain = text.trim().replace(',', ".").replace('−', "-");
    let number = (!plain.is_empty()).then(|| wasm_bindgen::JsValue::from_str(&plain).unchecked_into_f64());
    number.filter(|number| number.is_finite()).ok_or_else(|| NumberError::NotNumber(text.to_owned()))
}

/// Also takes commas or spaces between groups of three digits.
pub fn parse_whole(text: &str) -> Result<u32, NumberError> {
    let groups: Vec<&str> = text.trim().split([',', ' ']).collect();
    let number = groups.concat().parse().ok().filter(|_| groups[1..].iter().all(|group| group.len() == 3));
    number.ok_or_else(|| NumberError::NotWhole(text.to_owned()))
}

/// The buttons that zoom a picture.
#[component]
pub fn ZoomButtons(
    /// What is zoomed, for screen readers.
    subject: &'static str,
    /// Takes the factor by which things grow.
    #[prop(into)]
    zoom: Callback<(f64,)>,
    #[prop(into)] fit: Callback<()>,
) -> impl IntoView {
    let hint = "Or hold Ctrl and scroll, or pinch. Drag to pan.";
    let button = |label: String, title: &'static str, path: &'static str, press: Callback<()>| {
        view! { <button aria-label=label title=title on:click=move |_| press.run(())><Icon path /></button> }
    };
    view! {
        <div class="zoom">
            {button(format!("Zoom {subject} in"), hint, "M3 8h10M8 3v10", Callback::new(move |()| zoom.run((1.5,))))}
            {button(format!("Zoom {subject} out"), hint, "M3 8h10", Callback::new(move |()| zoom.run((1.0 / 1.5,))))}
            {button(format!("Fit {subject}"), "Fit", "M3 6V3h3m4 0h3v3m0 4v3h-3m-4 0H3v-3", fit)}
        </div>
    }
}
