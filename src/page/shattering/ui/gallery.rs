//! Every labelling of the dots, and how the chosen classifier fares on each.

use leptos::prelude::*;

use super::state::ShatteringState;
use crate::draw::svg::polyline;
use crate::page::shattering::{Dots, FitAttempt, SIDE};
use crate::page::widgets::{Choice, Shared};

/// How the chosen classifier did on each labelling.
pub type Attempts = Memo<Shared<Vec<FitAttempt>>>;

/// What lies behind the dots: the classifier that fits, or the hulls that no line can part.
pub fn backdrop(attempt: &FitAttempt, dots: &Dots, labels: usize) -> AnyView {
    let hull = |label| view! { <path class=format!("hull {label}") d=polyline(dots.hull(labels, label)) + "Z" /> };
    match attempt {
        FitAttempt::Line(picture) | FitAttempt::Trained(_, Some(picture)) => view! {
            <rect class="false-area" width=SIDE height=SIDE />
            <path class="true-area" d=picture.true_set.clone() />
            <path class="boundary" d=picture.boundary.clone() />
        }
        .into_any(),
        FitAttempt::NoLine => [false, true].map(hull).into_any(),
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
pub fn Gallery(dots: Memo<Dots>, attempts: Attempts) -> impl IntoView {
    let settings = expect_context::<ShatteringState>().settings;
    let thumbnail = move |(labels, attempt): (usize, &FitAttempt)| {
        let dots = dots.get();
        let label = move |index: usize| labels >> index & 1 == 1;
        let mark = |index| {
            let [x, y] = dots.place(index);
            view! { <g transform=format!("translate({x} {y}) scale(1.7)")>{disc(move || label(index))}</g> }
        };
        let signs: String = (0..dots.count()).map(|index| if label(index) { '+' } else { '−' }).collect();
        let picture = (backdrop(attempt, &dots, labels), (0..dots.count()).map(mark).collect_view());
        let (flag, meaning) = match attempt {
            FitAttempt::NoLine => ("✕", "no line fits"),
            FitAttempt::Untrained => ("", "not trained yet"),
            FitAttempt::Failed => ("?", "training failed"),
            FitAttempt::Line(_) | FitAttempt::Trained(..) => ("", "fitted"),
        };
        let chosen = Signal::derive(move || settings.read().dot_labels == labels);
        view! {
            <Choice chosen choose=move || settings.write().dot_labels = labels>
                <svg viewBox=format!("0 0 {SIDE} {SIDE}") class:fails=!flag.is_empty() aria-hidden="true">{picture}</svg>
                <b aria-hidden="true">{flag}</b>
                <span class="unseen">{format!("{signs}, {meaning}")}</span>
            </Choice>
        }
    };
    view! {
        <div class="gallery" role="group" aria-label="Every labelling" data-dots=move || dots.read().count()>
            {move || attempts.get().iter().enumerate().map(thumbnail).collect_view()}
        </div>
    }
}
