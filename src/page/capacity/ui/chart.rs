//! Shows charts, reads out the column under the pointer, and saves them.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

use super::parts::slug;
use crate::draw::chart::{Chart, ChartSeries};
use crate::draw::palette::Palette;
use crate::page::capacity::{Experiment, SweepResults};
use crate::page::widgets::{download, place_in, raised, type_scale, watch_size};

const EXPORT_WIDTH: f64 = 640.0;
const LEAST_WIDTH: f64 = 240.0;

#[component]
pub fn Charts(experiment: Experiment, results: Signal<SweepResults>) -> impl IntoView {
    let charts = Memo::new(move |_| experiment.charts(&results.read()));
    let is_grid = matches!(experiment, Experiment::Grid | Experiment::Guarantee);
    let plot = move |index: usize| {
        // A chart that is about to be removed keeps what it had.
        let chart =
            Memo::new(move |old: Option<&Chart>| charts.read().get(index).or(old).cloned().expect("it was listed"));
        let excuse = move || view! { <div><h3>{move || chart.get().title}</h3> <p class="caveat">{move || chart.read().excuse}</p></div> };
        view! { <Show when=move || chart.read().excuse.is_none() fallback=excuse><Plot chart has_legend=!is_grid /></Show> }
    };
    let has_bounds = move || charts.read().iter().any(|chart| chart.shades_vacuous && chart.excuse.is_none());
    view! {
        {is_grid.then(|| view! { <SharedLegend charts /> })}
        <div class=if is_grid { "chart-grid" } else { "pair" }>
            <For each=move || 0..charts.read().len() key=|index| *index children=plot />
        </div>
        <p class="quiet method" hidden=move || !has_bounds()>
            "The bounds are explained under \"The Lab's network\". Lines leave out undefined values, and a gap or error of 0 "
            "or less, which a log scale cannot show. During training, a line breaks wherever the number of runs behind "
            "its median changes. Point at a chart for its values."
        </p>
    }
}

/// The width to draw at, in a chart's own units.
fn drawing_width(holder: NodeRef<Div>) -> Memo<f64> {
    let size = watch_size(holder);
    Memo::new(move |_| (size.get()[0] / type_scale()).max(LEAST_WIDTH))
}

#[component]
fn SharedLegend(charts: Memo<Vec<Chart>>) -> impl IntoView {
    let holder = NodeRef::new();
    let width = drawing_width(holder);
    let svg = move || charts.read().first().map(|chart| chart.legend_svg(width.get())).unwrap_or_default();
    view! { <div class="graph shared-legend" node_ref=holder inner_html=svg></div> }
}

#[component]
fn Plot(chart: Memo<Chart>, has_legend: bool) -> impl IntoView {
    let holder = NodeRef::new();
    let width = drawing_width(holder);
    let draw = if has_legend { Chart::svg } else { Chart::plot_svg };
    let column = RwSignal::new(None);
    let point = move |event: PointerEvent| {
        column.set(chart.read().column_near(place_in(&event)[0] / type_scale(), width.get()))
    };
    let leave = move |event: PointerEvent| _ = (event.pointer_type() != "touch").then(|| column.set(None));
    let on_key = move |event: KeyboardEvent| {
        let last = chart.read().columns.len().saturating_sub(1);
        match event.key().as_str() {
            "ArrowLeft" => column.set(Some(column.get().map_or(last, |now: usize| now.saturating_sub(1)))),
            "ArrowRight" => column.set(Some(column.get().map_or(0, |now| last.min(now + 1)))),
            _ => return,
        }
        event.prevent_default();
    };
    let export = move |_| {
        let chart = chart.read();
        let _ = download(&format!("{}.svg", slug(&chart.title)), "image/svg+xml", &chart.svg(EXPORT_WIDTH));
    };
    view! {
        <figure class="graph" aria-label=move || chart.read().title.clone()>
            <div
                node_ref=holder
                prop:tabIndex=0
                role="img"
                aria-label="Chart. The left and right arrow keys read out its values."
                inner_html=move || draw(&chart.read(), width.get())
                on:pointerdown=point
                on:pointermove=point
                on:pointerleave=leave
                on:blur=move |_| column.set(None)
                on:keydown=on_key
            ></div>
            <button on:click=export>"Export SVG"</button>
            <div aria-live="polite">{move || readout(&chart.read(), column.get()?, width.get())}</div>
        </figure>
    }
}

fn readout(chart: &Chart, column: usize, width: f64) -> Option<impl IntoView + use<>> {
    let place = chart.place_of(column, width)?;
    let line = |series: &ChartSeries| {
        view! {
            <dt style=format!("border-color:{}", series.pen.colour.css(Palette::Page))>{raised(series.name)}</dt>
            <dd>{series.entries[column].text.clone()}</dd>
        }
    };
    let side = if place > width / 2.0 { "left:5.6rem" } else { "right:0" };
    Some(view! {
        <i class="rule" style=format!("left:{}px", place * type_scale())></i>
        <div class="readout" style=side>
            <b>{chart.columns[column].title.clone()}</b>
            <dl>{chart.series.iter().map(line).collect_view()}</dl>
        </div>
    })
}
