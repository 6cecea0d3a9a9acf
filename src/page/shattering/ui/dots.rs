//! The way in: a few dots to drag and label, for a line and for the Lab's architecture.

use leptos::prelude::*;

use super::computation::{Computation, StartButton};
use super::gallery::{Gallery, LabellingResult, backdrop, disc};
use super::state::ShatteringState;
use super::{Key, arrow, is_press};
use crate::base::text::grouped;
use crate::page::lab::{Run, RunSetup};
use crate::page::lessons::ViewCommand;
use crate::page::lessons::commands;
use crate::page::shattering::{ClassifierPicture, Dots, FitAttempt, FitDotsRequest, SEEDS, SIDE, STEPS};
use crate::page::widgets::{Choice, Gesture, Shared, index_at, place_in, watch_size};

/// The section on dots, which can also train the architecture of the Lab's `run`.
#[component]
pub fn WayIn(
    /// The Lab's run, set anew whenever the view is shown or its address changes.
    run: ReadSignal<Run>,
) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let dots = Memo::new(move |_| state.settings.read().dots.clone());
    let setup = Memo::new(move |_| run.read().setup.clone());
    let uses_lab = RwSignal::new(false);
    let training = Computation::new(move || Some(FitDotsRequest { dots: dots.get(), setup: setup.get() }));
    let results = Memo::new(move |_| {
        let dots = dots.get();
        Shared::new(if uses_lab.get() { training_results(&dots, training.response.get()) } else { line_results(&dots) })
    });
    commands::handle(move |command| {
        let ViewCommand::ShatterWithLine { dots: count } = command else { return false };
        uses_lab.set(false);
        if dots.read_untracked().count() != count {
            state.settings.write().set_dot_count(count);
        }
        true
    });
    let count_choice = move |count: usize| {
        view! {
            <Choice
                chosen=Signal::derive(move || dots.read().count() == count)
                choose=move || state.settings.write().set_dot_count(count)
            >
                {format!("{count} points")}
            </Choice>
        }
    };
    let train = move || {
        uses_lab.set(true);
        training.start();
    };
    view! {
        <section class="way-in" aria-label="Points and lines">
            <h2 class="headline">
                "To shatter points is to fit every labelling of them. "
                <strong>"A line can shatter three, but never four."</strong>
            </h2>
            <div class="pair">
                <Stage dots results />
                <div class="panel">
                    <div class="panel-head">
                        <div class="choices" role="group" aria-label="Points">
                            {Dots::COUNTS.map(count_choice)}
                        </div>
                        <div class="choices" role="group" aria-label="Classifier">
                            <Choice chosen=Signal::derive(move || !uses_lab.get()) choose=move || uses_lab.set(false)>
                                "A line"
                            </Choice>
                            <Choice chosen=uses_lab choose=train>
                                "The Lab's network"
                            </Choice>
                        </div>
                        <Show when=move || uses_lab.get()>
                            <StartButton computation=training verb="Train" />
                        </Show>
                    </div>
                    <Finding results setup is_training=training.task.is_busy />
                    <Gallery dots results />
                    <Legend uses_lab />
                </div>
            </div>
        </section>
    }
}

fn line_results(dots: &Dots) -> Vec<LabellingResult> {
    let result = |labels| match dots.line(labels) {
        Some(line) => LabellingResult::Line(ClassifierPicture::of_line(line)),
        None => LabellingResult::NoLine,
    };
    dots.labellings().map(result).collect()
}

fn training_results(dots: &Dots, attempts: Option<Vec<FitAttempt>>) -> Vec<LabellingResult> {
    match attempts.filter(|attempts| attempts.len() == dots.labellings().len()) {
        Some(attempts) => attempts.into_iter().map(LabellingResult::Trained).collect(),
        None => dots.labellings().map(|_| LabellingResult::Untrained).collect(),
    }
}

#[component]
fn Finding(
    results: Memo<Shared<Vec<LabellingResult>>>,
    setup: Memo<RunSetup>,
    is_training: RwSignal<bool>,
) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let failing = Memo::new(move |_| results.read().iter().position(LabellingResult::fails));
    let finding = move || {
        let results = results.get();
        let shape = setup.get().shape;
        let all = results.len();
        let fitted = results.iter().filter(|result| !result.fails()).count();
        let name = shape.name().map_or_else(|| format!("the Lab's network ({shape})"), str::to_owned);
        match &results[0] {
            LabellingResult::Untrained if is_training.get() => {
                format!("Training {name} afresh on each of the {all} labellings…")
            }
            LabellingResult::Untrained => {
                format!("Press Train to try {name} on each of the {all} labellings of these points.")
            }
            LabellingResult::Trained(_) if fitted == all => {
                format!("Training fitted all {all} labellings, so {name} shatters these points.")
            }
            LabellingResult::Trained(_) => format!(
                "Training {name} fitted {fitted} of the {all} labellings. On the rest it failed, from {SEEDS} starts of up \
                 to {} steps. That is a failure to train, and no proof that no weights fit.",
                grouped(STEPS)
            ),
            _ if fitted == all => {
                format!("A line fits all {all} labellings, so it shatters these points. Now try four.")
            }
            _ => format!(
                "A line fits only {fitted} of the {all} labellings. In the rest, the span of the + points meets the span \
                 of the − points, so no line can part them."
            ),
        }
    };
    view! {
        <p class="prose finding">
            <span role="status">{finding}</span>
            " "
            <button
                hidden=move || failing.get().is_none()
                on:click=move |_| failing.get().into_iter().for_each(|labels| state.settings.write().dot_labels = labels)
            >
                "Show one that fails"
            </button>
        </p>
    }
}

#[component]
fn Stage(dots: Memo<Dots>, results: Memo<Shared<Vec<LabellingResult>>>) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let gesture = Gesture::default();
    let held = StoredValue::new(None);
    let labels = Memo::new(move |_| state.settings.read().dot_labels);
    let count = Memo::new(move |_| dots.read().count());
    let result = move || results.get().get(labels.get()).cloned().unwrap_or(LabellingResult::Untrained);
    let drag = move |event| {
        if let Some((_, index)) = gesture.follow(&event).zip(held.get_value()) {
            state
                .settings
                .write()
                .dots
                .put(index, place_in(&event).map(|pixel| pixel / size.get()[0] * f64::from(SIDE)));
        }
    };
    // A finger that misses the dots still scrolls the page.
    let hold_page = move |event: web_sys::TouchEvent| held.get_value().iter().for_each(|_| event.prevent_default());
    let caption = move || match result() {
        LabellingResult::Line(_) => "A line fits this labelling.".to_owned(),
        LabellingResult::NoLine => "No line fits this labelling.".to_owned(),
        LabellingResult::Untrained => "Not trained yet.".to_owned(),
        LabellingResult::Trained(FitAttempt::Fitted { steps, .. }) => format!("Fitted in {} steps.", grouped(steps)),
        LabellingResult::Trained(FitAttempt::Failed) => "Training failed on this labelling.".to_owned(),
    };
    view! {
        <figure>
            <div class="stage dots" node_ref=stage>
                <svg
                    viewBox=format!("0 0 {SIDE} {SIDE}")
                    on:pointerdown=move |event| {
                        gesture.press(&event);
                        held.set_value(index_at(&event, "data-dot"));
                    }
                    on:pointermove=drag
                    on:touchmove=hold_page
                    on:pointerup=move |event| gesture.release(&event)
                    on:pointercancel=move |event| gesture.release(&event)
                >
                    <g>{move || backdrop(&result(), &dots.get(), labels.get())}</g>
                    <g>{move || (0..count.get()).map(|index| view! { <Dot index gesture /> }).collect_view()}</g>
                </svg>
            </div>
            <figcaption>
                <b>{caption}</b>
                <span class="quiet">" Drag a point, or click it to flip its label."</span>
            </figcaption>
        </figure>
    }
}

#[component]
fn Dot(index: usize, gesture: Gesture) -> impl IntoView {
    let settings = expect_context::<ShatteringState>().settings;
    // A dot that is about to be removed may be drawn once more.
    let place = move || settings.with(|settings| settings.dots.place(index.min(settings.dots.count() - 1)));
    let label = move || settings.read().dot_labels >> index & 1 == 1;
    let flip = move || settings.write().dot_labels ^= 1 << index;
    let on_key = move |event| {
        if let Some(step) = arrow(&event) {
            let from = place();
            let stride = if event.shift_key() { 1.0 } else { 4.0 };
            settings.write().dots.put(index, [0, 1].map(|axis| from[axis] + stride * step[axis] as f64));
        } else if is_press(&event) {
            flip();
        }
    };
    view! {
        <g
            class="dot"
            data-dot=index
            role="switch"
            prop:tabIndex=0
            aria-checked=move || label().to_string()
            aria-label=format!("Point {}. Arrow keys move it, and Enter flips its label.", index + 1)
            transform=move || format!("translate({} {}) scale(0.72)", place()[0], place()[1])
            on:click=move |_| {
                if gesture.was_click() {
                    flip();
                }
            }
            on:keydown=on_key
        >
            <circle class="grip" r="8" />
            {disc(label)}
        </g>
    }
}

#[component]
fn Legend(uses_lab: RwSignal<bool>) -> impl IntoView {
    let failure = move || match uses_lab.get() {
        true => view! {
            <Key class="flag" sign="?">
                "training failed"
            </Key>
        }
        .into_any(),
        false => view! {
            <Key class="span">"span of one label's points"</Key>
            <Key class="flag" sign="✕">
                "no line fits"
            </Key>
        }
        .into_any(),
    };
    view! {
        <div class="legend">
            <Key class="true" sign="+">
                "True"
            </Key>
            <Key class="false" sign="−">
                "False"
            </Key>
            <Key class="boundary">"boundary"</Key>
            <Key class="picked">"on show"</Key>
            {failure}
        </div>
    }
}
