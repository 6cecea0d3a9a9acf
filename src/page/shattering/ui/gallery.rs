//! Every labelling of the dots, and how the chosen classifier fares on each.

use leptos::prelude::*;

use super::state::ShatteringState;
use crate::page::shattering::{ClassifierPicture, Dots, FitAttempt, SIDE, hull_path};
use crate::page::widgets::{Choice, Shared};

/// How a classifier did on one labelling of the dots.
#[derive(Clone, PartialEq)]
pub enum LabellingResult {
    Line(ClassifierPicture),
    NoLine,
    Untrained,
    Trained(FitAttempt),
}

impl LabellingResult {
    /// Whether the labelling was tried and not fitted.
    pub fn fails(&self) -> bool {
        matches!(self, Self::NoLine | Self::Trained(FitAttempt::Failed))
    }

    /// A mark, and what it means.
    fn flag(&self) -> (&'static str, &'static str) {
        match self {
            Self::NoLine => ("✕", "no line fits"),
            Self::Untrained => ("", "not trained yet"),
            Self::Trained(FitAttempt::Failed) => ("?", "training failed"),
            Self::Line(_) | Self::Trained(_) => ("", "fitted"),
        }
    }
}

/// What lies behind the dots: the classifier that fits, or the hulls that no line can part.
pub fn backdrop(result: &LabellingResult, dots: &Dots, labels: usize) -> AnyView {
    match result {
        LabellingResult::Line(picture)
        | LabellingResult::Trained(FitAttempt::Fitted { picture: Some(picture), .. }) => view! {
            <rect class="false-area" width=SIDE height=SIDE />
            <path class="true-area" d=picture.true_area.clone() />
            <path class="boundary" d=picture.boundary.clone() />
        }
        .into_any(),
        LabellingResult::NoLine => view! {
            <path class="hull false" d=hull_path(dots, labels, false) />
            <path class="hull true" d=hull_path(dots, labels, true) />
        }
        .into_any(),
        _ => ().into_any(),
    }
}

/// A disc with + or −, centred on the origin.
pub fn disc(label: impl Fn() -> bool + Copy + Send + 'static) -> impl IntoView {
    view! {
        <circle class=move || if label() { "discs true" } else { "discs false" } r="5" />
        <path class="signs" d=move || if label() { "M-3 0h6M0-3v6" } else { "M-3 0h6" } />
    }
}

/// A small picture of every labelling.
#[component]
pub fn Gallery(
    /// The dots that are labelled.
    dots: Memo<Dots>,
    /// One for each labelling.
    results: Memo<Shared<Vec<LabellingResult>>>,
) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let thumbnail = move |dots: &Dots, labels: usize, result: &LabellingResult| {
        let label = move |index: usize| labels >> index & 1 == 1;
        let mark = |index| {
            let [x, y] = dots.place(index);
            view! { <g transform=format!("translate({x} {y}) scale(1.7)")>{disc(move || label(index))}</g> }
        };
        let signs: String = (0..dots.count()).map(|index| if label(index) { '+' } else { '−' }).collect();
        let backdrop = backdrop(result, dots, labels);
        let marks = (0..dots.count()).map(mark).collect_view();
        let (flag, meaning) = result.flag();
        let fails = result.fails();
        view! {
            <Choice
                chosen=Signal::derive(move || state.settings.read().dot_labels == labels)
                choose=move || state.settings.write().dot_labels = labels
            >
                <svg viewBox=format!("0 0 {SIDE} {SIDE}") class:fails=fails aria-hidden="true">
                    {backdrop}
                    {marks}
                </svg>
                <b aria-hidden="true">{flag}</b>
                <span class="unseen">{format!("{signs}, {meaning}")}</span>
            </Choice>
        }
    };
    let thumbnails = move || {
        let dots = dots.get();
        let results = results.get();
        results.iter().enumerate().map(|(labels, result)| thumbnail(&dots, labels, result)).collect_view()
    };
    view! {
        <div class="gallery" role="group" aria-label="Every labelling" data-dots=move || dots.read().count()>
            {thumbnails}
        </div>
    }
}
