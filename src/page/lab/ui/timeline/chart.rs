//! One small chart of the timeline.

use leptos::prelude::*;
use web_sys::MouseEvent;

use crate::base::text::{grouped, number, percent};
use crate::draw::scale::Scale;
use crate::draw::svg::polyline;
use crate::page::lab::ui::context::LabContext;
use crate::page::lab::{StepMetrics, Timeline};
use crate::page::widgets::{Gesture, Shared, place_in, watch_size};
use crate::train::Score;

/// A curve's name, its class in the style sheet, and its value at a step.
type CurveSeries = (&'static str, &'static str, fn(&StepMetrics) -> Option<f64>);

pub struct CurveKind {
    title: &'static str,
    series: &'static [CurveSeries],
    /// The least and the most that a logarithmic axis may span. Without them, the axis runs from 0 to 1.
    log_spans: Option<[[f64; 2]; 2]>,
    text: fn(f64) -> String,
}

pub static CHARTS: [CurveKind; 3] = [
    CurveKind {
        title: "Loss",
        series: &[
            ("train", "first", |marks| Some(measured(marks.train)?.loss)),
            ("test", "second", |marks| Some(measured(marks.test)?.loss)),
        ],
        log_spans: Some([[0.1, 1.0], [1e-6, 100.0]]),
        text: |loss| match loss {
            ..1e-4 => "<0.0001".to_owned(),
            ..1.0 => format!("{loss:.4}"),
            _ => number(loss),
        },
    },
    CurveKind {
        title: "Accuracy",
        series: &[
            ("train", "first", |marks| Some(measured(marks.train)?.accuracy)),
            ("test", "second", |marks| Some(measured(marks.test)?.accuracy)),
        ],
        log_spans: None,
        text: percent,
    },
    CurveKind {
        title: "Size",
        series: &[
            ("Σ", "second", |marks| Some(marks.regions? as f64)),
            ("Σ₀", "first", |marks| Some(marks.boundary_states? as f64)),
            ("atoms", "third", |marks| Some(marks.atoms? as f64)),
        ],
        log_spans: Some([[1.0, 10.0], [1.0, 1e8]]),
        text: |count| grouped(count as usize),
    },
];

/// An empty sample has no score.
fn measured(score: Score) -> Option<Score> {
    (score != Score::default()).then_some(score)
}

/// Each measured step, with a curve's value there.
fn samples((.., value): CurveSeries, timeline: &Timeline) -> impl Iterator<Item = [f64; 2]> {
    let values =
        timeline.moments().iter().filter_map(move |moment| Some([moment.step().into(), value(&moment.marks?)?]));
    values.filter(|[_, value]| value.is_finite())
}

impl CurveKind {
    /// The steps across and the values up, in hundredths of the chart. A logarithmic axis ends on powers of ten, so
    /// it seldom jumps.
    fn scales(&self, timelines: &[&Timeline]) -> [Scale; 2] {
        let first = timelines.iter().map(|timeline| timeline.moments()[0].step()).min().unwrap_or(0);
        let last = timelines.iter().map(|timeline| timeline.last_step()).fold(first.saturating_add(1), u32::max);
        let across = Scale::linear([first, last].map(f64::from), [0.0, 100.0]);
        let Some([least, [low, high]]) = self.log_spans else {
            return [across, Scale::linear([0.0, 1.0], [100.0, 0.0])];
        };
        let all =
            timelines.iter().flat_map(|timeline| self.series.iter().flat_map(|&series| samples(series, timeline)));
        [across, Scale::tight(true, all.map(|[_, value]| value.clamp(low, high)).chain(least), [100.0, 0.0]).rounded()]
    }
}

#[component]
pub fn Chart(kind: &'static CurveKind, timeline: Memo<Shared<Timeline>>) -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let plot = NodeRef::new();
    let gesture = Gesture::default();
    let size = watch_size(plot);
    let scales = Memo::new(move |_| match lab.pinned.get() {
        Some(pinned) => kind.scales(&[&timeline.get(), &pinned.run.timeline]),
        None => kind.scales(&[&timeline.get()]),
    });
    let scrub = move |event: &MouseEvent| {
        let step = scales.get()[0].value_at(100.0 * place_in(event)[0] / size.get()[0]);
        lab.scrub(|timeline| timeline.go_to_step(step));
    };
    let reading = move |&(name, class, value): &CurveSeries| {
        let text = move || {
            let metrics = engine.frame.get().map(|frame| timeline.read().reading(frame.question.step, &frame.answer));
            metrics.as_ref().and_then(value).map_or_else(|| "–".to_owned(), kind.text)
        };
        view! { <span class=class><i></i> {name} " " <b>{text}</b></span> }
    };
    let curves = move |&series: &CurveSeries| {
        let path = move |timeline: &Timeline| {
            let [across, up] = scales.get();
            let line = polyline(samples(series, timeline).map(|[step, value]| [across.place(step), up.place(value)]));
            // The stroke of no length shows a lone step as a dot.
            (!line.is_empty()).then(|| line + "h0")
        };
        view! {
            <path class=format!("pinned {}", series.1) d=move || lab.pinned.get().and_then(|pinned| path(&pinned.run.timeline)) />
            <path class=series.1 d=move || path(&timeline.read()) />
        }
    };
    let ends = move || {
        let ticks = scales.get()[1].ticks();
        let label =
            |(value, words): &(f64, String)| if kind.log_spans.is_some() { words.clone() } else { percent(*value) };
        [ticks.last(), ticks.first()].map(|tick| view! { <span>{tick.map(label)}</span> })
    };
    let cursor = move || format!("{:.2}%", scales.get()[0].place(timeline.read().current().step().into()));
    view! {
        <div class="chart">
            <div class="readings"><h3>{kind.title}</h3> {kind.series.iter().map(reading).collect_view()}</div>
            <div class="scale">{ends}</div>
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
                <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                    {kind.series.iter().map(curves).collect_view()}
                </svg>
                <span class="cursor" style:left=cursor></span>
            </div>
        </div>
    }
}
