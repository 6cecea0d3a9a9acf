//! The way in: a few dots to drag and label, for a line and for the Lab's architecture.

use leptos::prelude::*;

use super::check::StartButton;
use super::gallery::{Attempts, Gallery, backdrop, disc};
use super::state::ShatteringState;
use crate::base::text::grouped;
use crate::page::lab::{Run, RunSetup};
use crate::page::lessons::{ViewCommand, commands};
use crate::page::shattering::{Dots, FitAttempt, FitDotsRequest, SEEDS, SIDE, STEPS};
use crate::page::widgets::keys::{arrow, is_press};
use crate::page::widgets::{
    Activity, Gesture, Key, LabelKeys, Sending, Shared, choices, index_at, place_in, watch_size,
};

/// The section on dots, which can also train the architecture of the Lab's `run`.
#[component]
pub fn WayIn(run: ReadSignal<Run>) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let dots = Memo::new(move |_| state.settings.read().dots.clone());
    let setup = Memo::new(move |_| run.read().setup.clone());
    let uses_lab = RwSignal::new(false);
    let training = Activity::default();
    let request = move || Some(FitDotsRequest { dots: dots.get(), setup: setup.get() });
    let trained = training.answer("Training", Sending::OnStart, request);
    let attempts = Memo::new(move |_| {
        let dots = dots.get();
        Shared::new(match trained.get().filter(|attempts| attempts.len() == dots.labellings().len()) {
            _ if !uses_lab.get() => dots.labellings().map(|labels| FitAttempt::with_line(&dots, labels)).collect(),
            Some(attempts) => attempts,
            None => vec![FitAttempt::Untrained; dots.labellings().len()],
        })
    });
    commands::handle(move |command| {
        let ViewCommand::ShatterWithLine { dots: count } = command else { return false };
        uses_lab.set(false);
        if dots.read_untracked().count() != count {
            state.settings.write().set_dot_count(count);
        }
        true
    });
    let counts = Dots::COUNTS.map(|count| (count, format!("{count} points")));
    let choose_classifier = move |is_labs: bool| {
        uses_lab.set(is_labs);
        is_labs.then(|| training.start());
    };
    let failure_keys = move || match uses_lab.get() {
        true => view! { <Key class="flag" sign="?">"training failed"</Key> }.into_any(),
        false => view! {
            <Key class="span">"span of one label's points"</Key>
            <Key class="flag" sign="✕">"no line fits"</Key>
        }
        .into_any(),
    };
    view! {
        <section class="way-in" aria-label="Points and lines">
            <h2 class="headline">
                "To shatter points is to fit every labelling of them. "
                <strong>"A line can shatter three, but never four."</strong>
            </h2>
            <div class="pair">
                <Stage dots attempts />
                <div class="panel">
                    <div class="panel-head">
                        {choices("Points", counts, move || dots.read().count(), move |count| state.settings.write().set_dot_count(count))}
                        {choices("Classifier", [(false, "A line"), (true, "The Lab's network")], move || uses_lab.get(), choose_classifier)}
                        <Show when=move || uses_lab.get()><StartButton activity=training verb="Train" /></Show>
                    </div>
                    <Finding attempts setup training />
                    <Gallery dots attempts />
                    <div class="legend">
                        <LabelKeys />
                        <Key class="boundary">"boundary"</Key>
                        <Key class="picked">"on show"</Key>
                        {failure_keys}
                    </div>
                </div>
            </div>
        </section>
    }
}

#[component]
fn Finding(attempts: Attempts, setup: Memo<RunSetup>, training: Activity) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let failing = Memo::new(move |_| attempts.read().iter().position(FitAttempt::fails));
    let finding = move || {
        let attempts = attempts.get();
        let shape = setup.get().shape;
        let all = attempts.len();
        let fitted = attempts.iter().filter(|attempt| !attempt.fails()).count();
        let name = shape.name().map_or_else(|| format!("the Lab's network ({shape})"), str::to_owned);
        match &attempts[0] {
            FitAttempt::Untrained if training.is_busy() => {
                format!("Training {name} afresh on each of the {all} labellings…")
            }
            FitAttempt::Untrained => {
                format!("Press Train to try {name} on each of the {all} labellings of these points.")
            }
            FitAttempt::Line(_) if fitted == all => {
                format!("A line fits all {all} labellings, so it shatters these points. Now try four.")
            }
            FitAttempt::Line(_) => format!(
                "A line fits only {fitted} of the {all} labellings. In the rest, the span of the + points meets the span \
                 of the − points, so no line can part them."
            ),
            _ if fitted == all => format!("Training fitted all {all} labellings, so {name} shatters these points."),
            _ => format!(
                "Training {name} fitted {fitted} of the {all} labellings. On the rest it failed, from {SEEDS} starts of up \
                 to {} steps. That is a failure to train, and no proof that no weights fit.",
                grouped(STEPS)
            ),
        }
    };
    let show = move |_| failing.get().into_iter().for_each(|labels| state.settings.write().dot_labels = labels);
    view! {
        <p class="prose finding">
            <span role="status">{finding}</span> " "
            <button hidden=move || failing.get().is_none() on:click=show>"Show one that fails"</button>
        </p>
    }
}

#[component]
fn Stage(dots: Memo<Dots>, attempts: Attempts) -> impl IntoView {
    let state = expect_context::<ShatteringState>();
    let stage = NodeRef::new();
    let size = watch_size(stage);
    let gesture = Gesture::default();
    let held = StoredValue::new(None);
    let labels = Memo::new(move |_| state.settings.read().dot_labels);
    let count = Memo::new(move |_| dots.read().count());
    let attempt = move || attempts.get().get(labels.get()).cloned().unwrap_or(FitAttempt::Untrained);
    let press = move |event| {
        gesture.press(&event);
        held.set_value(index_at(&event, "data-dot"));
    };
    let drag = move |event| {
        if let Some((_, index)) = gesture.follow(&event).zip(held.get_value()) {
            let place = place_in(&event).map(|pixel| pixel / size.get()[0] * f64::from(SIDE));
            state.settings.write().dots.put(index, place);
        }
    };
    // A finger that misses the dots still scrolls the page.
    let hold_page = move |event: web_sys::TouchEvent| held.get_value().iter().for_each(|_| event.prevent_default());
    let caption = move || match attempt() {
        FitAttempt::Line(_) => "A line fits this labelling.".to_owned(),
        FitAttempt::NoLine => "No line fits this labelling.".to_owned(),
        FitAttempt::Untrained => "Not trained yet.".to_owned(),
        FitAttempt::Trained(steps, _) => format!("Fitted in {} steps.", grouped(steps)),
        FitAttempt::Failed => "Training failed on this labelling.".to_owned(),
    };
    view! {
        <figure>
            <div class="stage dots" node_ref=stage>
                <svg
                    viewBox=format!("0 0 {SIDE} {SIDE}")
                    on:pointerdown=press
                    on:pointermove=drag
                    on:touchmove=hold_page
                    on:pointerup=move |event| gesture.release(&event)
                    on:pointercancel=move |event| gesture.release(&event)
                >
                    <g>{move || backdrop(&attempt(), &dots.get(), labels.get())}</g>
                    <g>{move || (0..count.get()).map(|index| view! { <Dot index gesture /> }).collect_view()}</g>
                </svg>
            </div>
            <figcaption><b>{caption}</b> <span class="quiet">" Drag a point, or click it to flip its label."</span></figcaption>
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
            on:click=move |_| _ = gesture.was_click().then(flip)
            on:keydown=on_key
        >
            <circle class="grip" r="8" />
            {disc(label)}
        </g>
    }
}
