//! Trains a network on a table that does not have two features.

use std::sync::Arc;

use leptos::prelude::*;

use super::desk::Desk;
use super::table::Sheet;
use super::task::{Status, Task};
use crate::export::Names;
use crate::files::{Course, Errand, Outcome, Progress, Rows, Study};
use crate::network::Shape;
use crate::table::Split;
use crate::text::grouped;
use crate::ui::widgets::{Choice, Field, parse_whole};

#[derive(Clone, Copy)]
struct Trainee {
    desk: Desk,
    task: Task,
    step: RwSignal<u32>,
}

impl Trainee {
    fn go_on(self, course: Course, names: Names) {
        self.task.run(Errand::Train(course.clone()), move |outcome| {
            let Outcome::Trained(progress) = outcome else { return };
            match self.task.accept(progress) {
                Some(Progress::Part(checkpoint)) => {
                    self.step.set(checkpoint.step);
                    self.go_on(Course { from: Some(checkpoint), ..course }, names);
                }
                Some(Progress::Done(network, halt)) => {
                    self.task.problem.set(
                        halt.map(|_| "training stalled or diverged, and ended early: try another seed".to_owned()),
                    );
                    self.desk.set_study(Some(Study::of_table(names, network, course.rows)));
                }
                None => {}
            }
        });
    }
}

#[component]
pub fn Training(sheet: Sheet) -> impl IntoView {
    let (shape, seed, steps) = (RwSignal::new(Shape::paper(3)), RwSignal::new(1), RwSignal::new(2000));
    let trainee @ Trainee { desk, task, step } =
        Trainee { desk: expect_context(), task: Task::new(), step: RwSignal::new(0) };
    // A circuit is never shown beside other settings than its own.
    let start_over = move || (task.cancel(), desk.set_study(None), step.set(0)).0;
    Effect::watch(move || sheet.wishes.track(), move |_, _, _| task.cancel(), false);
    let train = move |split: Split| {
        let Split { train, test, feature_names, true_name, false_name } = split;
        let names = Names {
            source: sheet.upload.read_value().name.clone(),
            inputs: feature_names,
            classes: [false_name, true_name],
        };
        let (shape, seed, steps) = untrack(|| (shape.get(), seed.get(), steps.get()));
        trainee.go_on(Course { rows: Arc::new(Rows { train, test }), shape, seed, steps, from: None }, names);
    };
    let set_shape = move |new: Shape| (shape.set(new), start_over()).0;
    let architecture = move |(name, depth): (&'static str, usize)| {
        let chosen = Signal::derive(move || shape.read().name() == Some(name));
        view! {
            <Choice chosen choose=move || set_shape(Shape::paper(depth))>
                {name}
            </Choice>
        }
    };
    let whole = move |label: &'static str, value: RwSignal<u32>| {
        let commit = move |text: String| parse_whole(&text).map(|new| (value.set(new), start_over()).0);
        view! { <Field label text=Signal::derive(move || grouped(value.get())) commit /> }
    };
    let commit_shape = move |text: String| text.parse::<Shape>().map(set_shape).map_err(|error| error.to_string());
    let doing = Signal::derive(move || format!("Step {} of {}", grouped(step.get()), grouped(steps.get())));
    view! {
        <div class="row">
            <div class="choices" role="group" aria-label="Architecture">
                {Shape::PAPER.map(architecture)}
            </div>
            <div class="widths">
                <Field
                    label="Hidden layers"
                    text=Signal::derive(move || shape.read().to_string())
                    commit=commit_shape
                />
            </div>
            {whole("Seed", seed)}
            {whole("Steps", steps)}
        </div>
        <div class="row">
            <button
                class="primary"
                disabled=sheet.task.is_busy
                on:click=move |_| (start_over(), sheet.split(task, train)).0
            >
                "Train and explain"
            </button>
            <progress aria-label="Training" hidden=move || !task.is_busy.get() max=steps value=step />
            <Status task doing />
        </div>
    }
}
