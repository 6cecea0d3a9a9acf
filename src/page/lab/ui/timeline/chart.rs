//! One small chart of the timeline.

use std::fmt::Write;

use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::base::text::{grouped, number, percent, power_of_ten};
use crate::page::lab::ui::compare::PinnedRun;
use crate::page::lab::ui::engine::Engine;
use crate::page::lab::ui::state::LabState;
use crate::page::lab::{StepMetrics, Timeline};
use crate::page::widgets::{Gesture, Shared, place_in, watch_size};
use crate::train::Score;

const UNITS: f64 = 1000.0;
/// A loss below this is drawn at the foot of its chart.
const LEAST_LOSS: f64 = 1e-6;

struct CurveSeries {
    name: &'static str,
    class: &'static str,
    value: fn(&StepMetrics) -> Option<f64>,
}

pub struct CurveKind {
    title: &'static str,
    series: &'static [CurveSeries],
    /// The least value of a logarithmic axis. Otherwise the axis runs from 0 to 1.
    log_from: Option<f64>,
    text: fn(f64) -> String,
}

/// An empty sample has no score.
fn measured(score: Score) -> Option<Score> {
    (score != Score::default()).then_some(score)
}

pub static CHARTS: [CurveKind; 3] = [
    CurveKind {
        title: "Loss",
        series: &[
            CurveSeries { name: "train", class: "first", value: |marks| measured(marks.train).map(|score| score.loss) },
            CurveSeries { name: "test", class: "second", value: |marks| measured(marks.test).map(|score| score.loss) },
        ],
        log_from: Some(LEAST_LOSS),
        text: |loss| {
            if loss < 1e-4 {
                "<0.0001".to_owned()
            } else if loss < 1.0 {
                format!("{loss:.4}")
            } else {
                number(loss)
            }
        },
    },
    CurveKind {
        title: "Accuracy",
        series: &[
            CurveSeries {
                name: "train",
                class: "first",
                value: |marks| measured(marks.train).map(|score| score.accuracy),
            },
            CurveSeries {
                name: "test",
                class: "second",
                value: |marks| measured(marks.test).map(|score| score.accuracy),
            },
        ],
        log_from: None,
        text: percent,
    },
    CurveKind {
        title: "Size",
        series: &[
            CurveSeries { name: "Σ", class: "second", value: |marks| marks.regions.map(|count| count as f64) },
            CurveSeries {
                name: "Σ₀", class: "first", value: |marks| marks.boundary_states.map(|count| count as f64)
            },
            CurveSeries { name: "atoms", class: "third", value: |marks| marks.atoms.map(|count| count as f64) },
        ],
        log_from: Some(1.0),
        text: |count| grouped(count as usize),
    },
];

/// The ranges of a chart. Heights of a logarithmic axis are whole powers of ten, so they seldom jump.
#[derive(Clone, Copy, PartialEq)]
struct CurveAxes {
    steps: [f64; 2],
    heights: [f64; 2],
}

impl CurveKind {
    fn height(&self, value: f64) -> f64 {
        self.log_from.map_or(value, |least| libm::log10(value.max(least)))
    }

    fn samples<'a>(&'a self, series: &'a CurveSeries, timeline: &'a Timeline) -> impl Iterator<Item = (f64, f64)> {
        let values = timeline
            .moments()
            .iter()
            .filter_map(|moment| Some((f64::from(moment.step()), (series.value)(&moment.marks?)?)));
        values.filter(|(_, value)| value.is_finite()).map(|(step, value)| (step, self.height(value)))
    }

    fn axes(&self, timelines: &[&Timeline]) -> CurveAxes {
        let first = timelines.iter().map(|timeline| timeline.moments()[0].step()).min().unwrap_or(0);
        let last = timelines.iter().map(|timeline| timeline.last_step()).max().unwrap_or(0);
        let samples =
            timelines.iter().flat_map(|timeline| self.series.iter().flat_map(|series| self.samples(series, timeline)));
        let [low, high] =
            samples.fold([0.0_f64; 2], |[low, high], (_, height)| [low.min(height.floor()), high.max(height.ceil())]);
        CurveAxes {
            steps: [first, last.max(first.saturating_add(1))].map(f64::from),
            heights: [low, high.max(low + 1.0)],
        }
    }

    fn path(&self, series: &CurveSeries, timeline: &Timeline, axes: CurveAxes) -> String {
        let mut path = String::new();
        for (step, height) in self.samples(series, timeline) {
            let x = share(axes.steps, step) * UNITS;
            let y = (1.0 - share(axes.heights, height)) * UNITS;
            let _ = write!(path, "{}{} {}h0", if path.is_empty() { 'M' } else { 'L' }, x as i32, y as i32);
        }
        path
    }

    fn axis_label(&self, height: f64) -> String {
        match self.log_from {
            Some(_) if (-2.0..=3.0).contains(&height) => number(power_of_ten(height)),
            Some(_) => format!("1e{}", number(height)),
            None => percent(height),
        }
    }
}

fn share([low, high]: [f64; 2], value: f64) -> f64 {
    (value - low) / (high - low)
}

#[component]
pub fn Chart(kind: &'static CurveKind, timeline: Memo<Shared<Timeline>>) -> impl IntoView {
    let pinned = expect_context::<PinnedRun>();
    let lab = expect_context::<LabState>();
    let engine = expect_context::<Engine>();
    let plot = NodeRef::new();
    let gesture = Gesture::default();
    let size = watch_size(plot);
    let axes = Memo::new(move |_| {
        let timeline = timeline.get();
        let pinned = pinned.get();
        kind.axes(
            &[&*timeline].into_iter().chain(pinned.as_ref().map(|pinned| &pinned.run.timeline)).collect::<Vec<_>>(),
        )
    });
    let scrub = move |event: &MouseEvent| {
        let [first, last] = axes.get().steps;
        let index = timeline.read().nearest(first + place_in(event)[0] / size.get()[0] * (last - first));
        lab.scrub(index);
    };
    let reading = move |series: &'static CurveSeries| {
        let value = move || {
            engine
                .frame
                .get()
                .filter(|frame| series.name != "train" || !frame.question.data.train.is_empty())
                .and_then(|frame| (series.value)(&timeline.read().reading(frame.question.step, &frame.answer)))
                .map_or_else(|| "–".to_owned(), kind.text)
        };
        view! {
            <span class=series.class>
                <i></i>
                {series.name}
                " "
                <b>{value}</b>
            </span>
        }
    };
    let curves = move |series: &'static CurveSeries| {
        let of_pinned = move || pinned.get().map(|pinned| kind.path(series, &pinned.run.timeline, axes.get()));
        view! {
            <path class=format!("pinned {}", series.class) d=of_pinned />
            <path class=series.class d=move || kind.path(series, &timeline.read(), axes.get()) />
        }
    };
    let cursor = move || format!("{:.2}%", 100.0 * share(axes.get().steps, timeline.read().current().step().into()));
    view! {
        <div class="chart">
            <div class="readings">
                <h3>{kind.title}</h3>
                {kind.series.iter().map(reading).collect_view()}
            </div>
            <div class="scale">
                <span>{move || kind.axis_label(axes.get().heights[1])}</span>
                <span>{move || kind.axis_label(axes.get().heights[0])}</span>
            </div>
            <div
                class="curves"
                title="Drag to go back to an earlier step"
                node_ref=plot
                on:pointerdown=move |event| gesture.press(&event)
                on:pointermove=move |event| {
                    if gesture.follow(&event).is_some_and(|motion| motion.pan[0].abs() > motion.pan[1].abs()) {
                        scrub(&event);
                    }
                }
                on:click=move |event| scrub(&event)
                on:pointerup=move |event| gesture.release(&event)
            >
                <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
                    {kind.series.iter().map(curves).collect_view()}
                </svg>
                <span class="cursor" style:left=cursor></span>
            </div>
        </div>
    }
}
