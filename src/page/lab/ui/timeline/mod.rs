//! The controls of training, and its curves, which are also the timeline to scrub.

mod chart;

use leptos::prelude::*;
use web_sys::Element;

use super::context::LabContext;
use super::state::PinnedRun;
use crate::base::text::grouped;
use crate::page::browser::{bring_into_view, find};
use crate::page::lab::scheduler::LabPhase;
use crate::page::lab::{RunSetup, Speed};
use crate::page::widgets::{Icon, Shared};
use chart::{CHARTS, Chart};

const SPEEDS: [(Speed, &str); 4] = [
    (Speed::Slow, "10 steps/s"),
    (Speed::Normal, "100 steps/s"),
    (Speed::Fast, "1,000 steps/s"),
    (Speed::Full, "Full speed"),
];

/// The step on show, and the curves along which to scrub.
#[component]
pub fn Timeline() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let frame = engine.staggered(1);
    let run_step = move || lab.history.read().run().timeline.current().step();
    let step = move || grouped(engine.frame.get().map_or_else(run_step, |frame| frame.question.step));
    let timeline = Memo::new(move |_| {
        // During training the run changes twice for each frame, and once is enough to draw it.
        if lab.playing.get() {
            frame.track()
        } else {
            lab.history.track()
        }
        Shared::new(lab.history.read_untracked().run().timeline.clone())
    });
    let on_key = move |event: web_sys::KeyboardEvent| {
        let cursor = timeline.read().cursor();
        let index = match event.key().as_str() {
            "ArrowLeft" | "ArrowDown" => cursor.saturating_sub(1),
            "ArrowRight" | "ArrowUp" => cursor + 1,
            "Home" => 0,
            "End" => usize::MAX,
            _ => return,
        };
        event.prevent_default();
        lab.scrub(|timeline| timeline.go_to(index));
    };
    view! {
        <section class="timeline" aria-label="Training">
            <span class="step">"Step " <b>{step}</b></span>
            <div
                class="charts"
                role="slider"
                prop:tabIndex=0
                aria-label="Training step"
                aria-valuemin=move || timeline.read().moments()[0].step()
                aria-valuemax=move || timeline.read().last_step()
                aria-valuenow=move || timeline.read().current().step()
                on:keydown=on_key
            >
                {CHARTS.iter().map(|kind| view! { <Chart kind timeline /> }).collect_view()}
            </div>
        </section>
    }
}

/// The button that starts and pauses training.
#[component]
pub fn Play() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let toggle = move |_| {
        lab.notices.clear();
        lab.playing.update(|playing| *playing = !*playing);
        // On a phone Play follows the reader down the page, and the plane does not.
        let is_above = |plane: &Element| plane.get_bounding_client_rect().top() < 0.0;
        if let Some(plane) = find(".lab .plane").filter(|plane| lab.playing.get() && is_above(plane)) {
            bring_into_view(&plane, ".lab-bar");
        }
    };
    let icon =
        move || view! { <Icon path=if lab.playing.get() { "M4.5 3.5h2v9h-2zm5 0h2v9h-2z" } else { "M5 3v10l8-5z" } /> };
    view! {
        <button
            class="play primary"
            aria-label=move || if lab.playing.get() { "Pause" } else { "Play" }
            disabled=move || engine.phase.get() != LabPhase::Open
            on:click=toggle
        >
            {icon}
        </button>
    }
}

/// Says so when training has stopped getting anywhere.
#[component]
pub fn Stall() -> impl IntoView {
    const ADVICE: &str =
        "Stalled: the loss has stopped falling. Under Settings, try a new seed, more neurons or another rate.";
    let LabContext { lab, .. } = expect_context();
    let is_on_plateau = lab.watch_run(|run| run.timeline.is_on_plateau());
    view! { <span class="plateau" role="status">{move || is_on_plateau.get().then_some(ADVICE)}</span> }
}

/// The other ways to move a run on.
#[component]
pub fn Transport() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let new_seed = move |_| {
        let setup = lab.setup();
        lab.restart("the new seed", RunSetup { seed: setup.seed.wrapping_add(1), ..setup });
    };
    let pin = move |_| lab.pinned.set(Some(PinnedRun::of(lab.run(), lab.view.get())));
    let restart = move |_| lab.restart("the restart", lab.setup());
    let set_speed =
        move |event| lab.view.write().speed = SPEEDS[event_target_value(&event).parse::<usize>().unwrap_or(0)].0;
    let options = SPEEDS.iter().enumerate().map(|(index, &(speed, name))| {
        view! { <option value=index prop:selected=move || lab.view.read().speed == speed>{name}</option> }
    });
    view! {
        <fieldset class="transport" disabled=move || engine.phase.get() != LabPhase::Open>
            <button aria-label="One step" title="One step" on:click=move |_| engine.step()>
                <Icon path="M3.5 3.5v9L10 8zm9 0v9" />
            </button>
            <button aria-label="Restart with the same seed" title="Restart with the same seed" on:click=restart>
                <Icon path="M3.2 9.5A5 5 0 1 0 4.2 4.7L2.5 6.5m0-3.5v3.5H6" />
            </button>
            <button on:click=new_seed>"New seed"</button>
            <select aria-label="Speed" on:change=set_speed>
                {options.collect_view()}
            </select>
            <button class="pin" title="Keep this step, to compare it with another run" on:click=pin>
                "Pin to compare"
            </button>
        </fieldset>
    }
}
