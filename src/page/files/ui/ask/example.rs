//! An input that meets the question, which the user can move, and an exact slice through it.

use leptos::ev::PointerEvent;
use leptos::prelude::*;

use crate::base::text::{digits_for, number_to};
use crate::classifier::{Answer, Cell, Column};
use crate::page::files::asking::{AnswerExample, Asking, PLOT_SIZE, SlicePictureRequest, SlicePlot};
use crate::page::files::ui::parts::Menu;
use crate::page::files::ui::status::task_error;
use crate::page::widgets::{Check, place_in};
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

/// For an `answer` that has a witness, where the `point` starts.
#[component]
pub fn ExampleSlice(asking: Asking, answer: Answer, point: RwSignal<Vec<f64>>) -> impl IntoView {
    let example = AnswerExample::of(&asking, &answer)?;
    let AnswerExample { witness, whole, near, free, .. } = example.clone();
    let can_zoom = near != whole;
    let is_zoomed = RwSignal::new(true);
    let window = Memo::new(move |_| if is_zoomed.get() { near.clone() } else { whole.clone() });
    let (classifier, outcome) = (asking.classifier.clone(), example.outcome.clone());
    let verdict = move || {
        let is_met = outcome.happens_at(&classifier, &point.read());
        let class = classifier.schema.classes[classifier.class(&point.read())].clone();
        view! { <b class=if is_met { "true" } else { "false" }>{if is_met { "Yes here." } else { "Not here." }}</b> " It says " {class} "." }
    };
    let values = asking.classifier.schema.spans().filter(|(column, _)| column.is_read()).map(|(column, inputs)| {
        match column.cell(&witness[inputs.clone()]) {
            _ if free.contains(&inputs.start) => slider(column, inputs.start, point, window),
            Cell::Text(value) => held(column, value.to_owned()),
            _ => held(column, number_to(witness[inputs.start], 9)),
        }
    });
    let values = values.collect_view();
    let start = StoredValue::new(witness);
    let reset = move || point.set(start.get_value());
    // A point that was moved may lie outside the nearer window.
    let zoom = move |is_near: bool| (is_zoomed.set(is_near), is_near.then(reset)).0;
    Some(view! {
        <div class="example">
            {example.axes.map(|axes| view! { <Plane asking=asking.clone() example axes point window /> })}
            <div role="group" aria-label="Example">
                <h3>"An example"</h3>
                <p class="prose">{verdict}</p>
                <div class="sliders">{values}</div>
                <div class="row">
                    {can_zoom.then(|| view! { <Check checked=is_zoomed set=zoom>"Zoom in on where it happens"</Check> })}
                    <button disabled=move || *point.read() == *start.read_value() on:click=move |_| reset()>"Back to the example"</button>
                </div>
            </div>
        </div>
    })
}

fn held(column: &Column, value: String) -> AnyView {
    view! { <p><span>{column.name.clone()}</span> <output>{value}</output></p> }.into_any()
}

fn slider(column: &Column, input: usize, point: RwSignal<Vec<f64>>, window: Memo<Vec<[f64; 2]>>) -> AnyView {
    let range = move || window.read()[input];
    let share = move || (point.read()[input] - range()[0]) / (range()[1] - range()[0]);
    let slide = move |event| {
        let ([low, high], share) = (range(), event_target_value(&event).parse::<f64>().unwrap_or_default());
        point.write()[input] = (low + share * (high - low)).min(high);
    };
    let words = move || {
        let [low, high] = range();
        number_to(point.read()[input], digits_for(low.midpoint(high), high - low) + 1)
    };
    view! {
        <label>
            <span>{column.name.clone()}</span>
            <input type="range" min="0" max="1" step="0.005" prop:value=share aria-valuetext=words on:input=slide />
            <output>{words}</output>
        </label>
    }
    .into_any()
}

#[component]
fn Plane(
    asking: Asking,
    example: AnswerExample,
    axes: [usize; 2],
    point: RwSignal<Vec<f64>>,
    window: Memo<Vec<[f64; 2]>>,
) -> impl IntoView {
    let AnswerExample { outcome, free, .. } = example;
    let names = asking.classifier.schema.input_names();
    let axes = RwSignal::new(axes);
    let plot = Memo::new(move |_| SlicePlot::through(&point.read(), axes.get(), &window.read()));
    let (task, worker) = (Task::default(), WorkerClient::stored());
    let elements = RwSignal::new(String::new());
    Effect::new(move || {
        let request =
            SlicePictureRequest { classifier: asking.classifier.clone(), outcome: outcome.clone(), plot: plot.get() };
        task.run(async move {
            let drawn = worker.get_value().ask(&request).await?;
            elements.set(drawn.clone().unwrap_or_default());
            drawn.map(drop).map_err(TaskError::permanent)
        });
    });
    let follow = move |event: PointerEvent| {
        let width = f64::from(event_target::<web_sys::Element>(&event).client_width());
        if event.buttons() == 1 && width > 0.0 {
            point.set(plot.get().input_at(place_in(&event).map(|pixel| pixel * PLOT_SIZE[0] / width)));
        }
    };
    let options: Vec<String> = free.iter().map(|&input| names[input].clone()).collect();
    let has_choice = free.len() > 2;
    let free = StoredValue::new(free);
    let menu = move |(axis, label): (usize, &'static str)| {
        let chosen = Signal::derive(move || free.read_value().iter().position(|&input| input == axes.get()[axis]));
        // Choosing the other axis's input swaps the two.
        let choose = move |place: usize| {
            let input = free.read_value()[place];
            axes.update(|axes| if axes[1 - axis] == input { axes.reverse() } else { axes[axis] = input });
        };
        view! { <Menu label options=options.clone() chosen choose /> }
    };
    let pixel = move |axis: usize| plot.read().pixel(&point.read())[axis];
    view! {
        <figure>
            <div class="slice" on:pointerdown=follow on:pointermove=follow>
                <svg viewBox=format!("0 0 {} {}", PLOT_SIZE[0], PLOT_SIZE[1]) role="img" aria-label="An exact slice through the example">
                    <g inner_html=elements />
                    <circle r="5" cx=move || pixel(0) cy=move || pixel(1) />
                </svg>
            </div>
            {task_error(task)}
            <figcaption class="row axes" hidden=!has_choice>{[(0, "Across"), (1, "Up")].map(menu)}</figcaption>
        </figure>
    }
}
