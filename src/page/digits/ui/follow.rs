//! Drawing or picking a digit, and its way through the circuit.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, PointerEvent};

use super::parts::{bring_into_sight, value_mark};
use super::pictures::handwriting;
use super::selection::GateSelection;
use super::state::DigitsState;
use crate::base::geometry::Point;
use crate::base::text::truth;
use crate::draw::svg::polyline;
use crate::page::digits::{DigitImage, ImageSet, sketch};
use crate::page::widgets::place_in;

/// The tab that follows one image through the circuit.
#[component]
pub fn Follow(selection: GateSelection) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let strokes = RwSignal::new(Vec::<Vec<Point>>::new());
    let page = RwSignal::new(0);
    Effect::new(move |_| {
        selection.values.read().iter().for_each(|values| selection.path.set(selection.study().trail(values)))
    });
    let easel = NodeRef::<leptos::html::Div>::new();
    Effect::new(move || {
        if let Some(easel) = easel.get().filter(|_| state.wants_pad.get()) {
            state.wants_pad.set(false);
            selection.is_pinned.set(true);
            request_animation_frame(move || bring_into_sight(&easel));
        }
    });
    let follow = move |image: Option<DigitImage>| {
        strokes.set(Vec::new());
        state.followed.set(image);
    };
    let choice = move |digit: usize| {
        let image = state.worker.shown.read_value().example(digit, page.get())?;
        let picture = handwriting(format!("Follow this {digit}"), &image);
        Some(view! { <button on:click=move |_| follow(Some(image.clone()))>{picture}</button> })
    };
    let seen = move || {
        state.followed.read().as_ref().map(|image| handwriting("The digit as the network sees it".to_owned(), image))
    };
    let reasons = move || {
        let reasons = selection.study().reasons(&selection.values.get()?);
        Some(reasons.into_iter().map(|reason| view! { <li>{reason}</li> }).collect_view())
    };
    let verdict = move || {
        let image = state.followed.get()?;
        let values = selection.values.get()?;
        let study = selection.study();
        let is_known = state.worker.shown.read_value().all(ImageSet::Validation).contains(&&image);
        let label = study.model.setup.true_digits.has(image.digit);
        let outcome = if label == values[study.circuit().root().index()] { "right" } else { "wrong" };
        is_known.then(|| format!("This {} should be {}, so the circuit is {outcome}.", image.digit, truth(label)))
    };
    view! {
        <h2>"Pick a new image, or draw a digit"</h2>
        <div class="strip">{move || (0..10).map(choice).collect_view()}</div>
        <div class="easel" node_ref=easel>
            <Pad strokes />
            <div class="seen">{seen} {value_mark(selection.values, selection.study().circuit().root())}</div>
            <div class="row">
                <button on:click=move |_| *page.write() += 1>"Other images"</button>
                <button disabled=move || state.followed.read().is_none() on:click=move |_| follow(None)>"Clear"</button>
            </div>
        </div>
        <p class="prose">{verdict}</p>
        <ol class="reasons" aria-label="Its way through the circuit" aria-live="polite">{reasons}</ol>
    }
}

#[component]
fn Pad(strokes: RwSignal<Vec<Vec<Point>>>) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let pen = StoredValue::new(None);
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
            // A drawing has no known digit. Only a stored image is asked for one.
            state.followed.set(Some(DigitImage::new(0, &sketch::rasterise(&strokes.read()))));
        }
    };
    let path = move || strokes.get().into_iter().map(polyline).collect::<String>();
    view! {
        <svg class="pad" role="img" aria-label="Drawing pad" on:pointerdown=press on:pointermove=drag on:pointerup=lift on:pointercancel=lift>
            <text x="50%" y="52%">{move || strokes.read().is_empty().then_some("draw here")}</text>
            <path d=path />
        </svg>
    }
}
