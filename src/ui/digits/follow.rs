//! Drawing or picking a digit, and its way through the circuit.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

use super::desk::Desk;
use super::parts::handwriting;
use super::sight::Sight;
use crate::digits::{Image, Subset, sketch};
use crate::geometry::Point;
use crate::text::truth;
use crate::ui::widgets::place_in;

#[component]
pub fn Follow(sight: Sight) -> impl IntoView {
    let desk = expect_context::<Desk>();
    let (strokes, page) = (RwSignal::new(Vec::<Vec<Point>>::new()), RwSignal::new(0));
    Effect::new(move |_| sight.values.read().iter().for_each(|values| sight.path.set(sight.study().trail(values))));
    let follow = move |image: Option<Image>| {
        strokes.set(Vec::new());
        desk.followed.set(image);
    };
    let choices = move || {
        let library = desk.library.get_value();
        let images = library.all(Subset::Validation);
        let choice = |digit: usize| {
            let image = (*images.iter().filter(|image| image.digit == digit).cycle().nth(page.get())?).clone();
            let picture = handwriting(format!("Follow this {digit}"), &image);
            Some(view! { <button on:click=move |_| follow(Some(image.clone()))>{picture}</button> })
        };
        (0..10).map(choice).collect_view()
    };
    let seen = move || {
        desk.followed.read().as_ref().map(|image| handwriting("The digit as the network sees it".to_owned(), image))
    };
    let reasons = move || {
        let reasons = sight.values.read().as_ref().map(|values| sight.study().reasons(values)).unwrap_or_default();
        reasons.into_iter().map(|reason| view! { <li>{reason}</li> }).collect_view()
    };
    let verdict = move || {
        let (image, values, study) = (desk.followed.get()?, sight.values.get()?, sight.study());
        let is_known = desk.library.read_value().all(Subset::Validation).contains(&&image);
        let label = study.model.setup.true_digits.has(image.digit);
        let outcome = if label == values[study.circuit().root().index()] { "right" } else { "wrong" };
        is_known.then(|| format!("This {} should be {}, so the circuit is {outcome}.", image.digit, truth(label)))
    };
    view! {
        <h2>"Pick a new image, or draw a digit"</h2>
        <div class="strip">{choices}</div>
        <div class="easel">
            <Pad strokes />
            <div class="seen">{seen}</div>
            <div class="row">
                <button on:click=move |_| *page.write() += 1>"Other images"</button>
                <button disabled=move || desk.followed.read().is_none() on:click=move |_| follow(None)>
                    "Clear"
                </button>
            </div>
        </div>
        <p class="prose">{verdict}</p>
        <ol class="reasons" aria-label="Its way through the circuit" aria-live="polite">
            {reasons}
        </ol>
    }
}

#[component]
fn Pad(strokes: RwSignal<Vec<Vec<Point>>>) -> impl IntoView {
    let (desk, pen) = (expect_context::<Desk>(), StoredValue::new(None));
    let press = move |event: PointerEvent| {
        let _ =
            event.current_target().map(|pad| pad.unchecked_into::<Element>().set_pointer_capture(event.pointer_id()));
        pen.set_value(Some(event.pointer_id()));
        strokes.write().push(vec![place_in(&event); 2]);
    };
    let drag = move |event: PointerEvent| {
        if pen.get_value() == Some(event.pointer_id()) {
            strokes.write().last_mut().into_iter().for_each(|stroke| stroke.push(place_in(&event)));
        }
    };
    let lift = move |_| {
        if pen.write_value().take().is_some() {
            // A drawing has no known digit. Only an image of the library is asked for one.
            desk.followed.set(Some(Image::new(0, &sketch::rasterise(&strokes.read()))));
        }
    };
    let path = move || {
        let stroke = |stroke: &Vec<Point>| stroke.iter().fold("M".to_owned(), |path, [x, y]| format!("{path} {x} {y}"));
        strokes.read().iter().map(stroke).collect::<String>()
    };
    view! {
        <svg
            class="pad"
            role="img"
            aria-label="Drawing pad"
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=lift
            on:pointercancel=lift
        >
            <text x="50%" y="52%">
                {move || strokes.read().is_empty().then_some("draw here")}
            </text>
            <path d=path />
        </svg>
    }
}
