//! What one node does, for those who ask: images that it accepts and rejects, and its numbers.

use leptos::prelude::*;

use super::parts::digit_heads;
use super::pictures::handwriting;
use super::state::DigitsState;
use crate::base::text::truth;
use crate::page::digits::words::points;
use crate::page::digits::{DigitCounts, DigitImage, ImageSet, ImageSubset, InspectorTab, TrainAndValidation};
use crate::page::widgets::row;

/// On each side.
const EXAMPLES: usize = 16;

/// The validation images that set each side of a node apart. Pressing one follows it.
pub fn examples(accepted: &ImageSubset, trues: &DigitCounts) -> AnyView {
    let state = expect_context::<DigitsState>();
    let library = state.worker.shown.get_value();
    let images = library.all(ImageSet::Validation);
    let side = |value: bool| {
        let button = |image: &DigitImage| {
            let picture = handwriting(format!("Follow a {} for which it is {}", image.digit, truth(value)), image);
            let image = StoredValue::new(image.clone());
            let is_followed = move || state.followed.read().as_ref() == Some(&*image.read_value());
            let follow = move |_| {
                state.followed.set(Some(image.get_value()));
                state.tab.set(InspectorTab::Follow);
            };
            view! { <button aria-current=move || is_followed().then_some("true") on:click=follow>{picture}</button> }
        };
        let share = if value { trues.overall() } else { 1.0 - trues.overall() };
        let heading = format!("{} for {}% of new images, such as", truth(value), points(share));
        view! {
            <div class=if value { "examples true" } else { "examples false" }>
                <p>{heading}</p>
                <div class="strip">{accepted.sample(&images, value, EXAMPLES).into_iter().map(button).collect_view()}</div>
            </div>
        }
    };
    [true, false].map(side).into_any()
}

/// How often a node is True on each digit. The figures of a `flagged` digit stand out.
pub fn shares(trues: &TrainAndValidation<DigitCounts>, flagged: Option<usize>) -> AnyView {
    let cells = |tally: &DigitCounts| {
        (0..10)
            .map(|digit| view! { <td class:clear=flagged == Some(digit)>{points(tally.share(digit))}</td> })
            .collect_view()
    };
    view! {
        <table class="figures shares" aria-label="Percent of each digit for which it is True">
            {digit_heads("% True", None)}
            <tbody>{row("training", cells(&trues.train))} {row("new", cells(&trues.validation))}</tbody>
        </table>
    }
    .into_any()
}
