//! Chooses two inputs to vary and values for the others, and opens that plane in the Lab.

use leptos::prelude::*;

use super::parts::{FORM, Menu, NumberField};
use crate::io::model::{InputSlice, SliceAxis};
use crate::page::lab::ui::LabDocument;
use crate::page::lab::{Run, ViewSettings};
use crate::page::widgets::{Field, error_line, has_refused_entry, parse_number};

/// More inputs than this share one field.
const MAX_FIELDS: usize = 24;
const MAX_LINES: usize = 100;

/// There must be two inputs or more.
#[component]
pub fn SlicePicker(
    names: Vec<String>,
    ranges: RwSignal<Vec<[f64; 2]>>,
    /// A value for every input.
    held: RwSignal<Vec<f64>>,
    #[prop(into)] run_of: Callback<(InputSlice,), Result<Run, String>>,
) -> impl IntoView {
    let varied = RwSignal::new([0, 1]);
    let problem = RwSignal::new(None);
    let is_whole = names.len() == 2;
    let names = StoredValue::new(names);
    let axis = move |(axis, label): (usize, &'static str)| {
        let input = move || varied.get()[axis];
        // Choosing the other axis's input swaps the two.
        let choose = move |input: usize| {
            varied.update(|varied| if varied[1 - axis] == input { varied.reverse() } else { varied[axis] = input });
        };
        let end = move |(end, label): (usize, &str)| {
            let value = Signal::derive(move || ranges.read()[input()][end]);
            view! { <NumberField label=label.to_owned() value set=move |value| ranges.write()[input()][end] = value /> }
        };
        view! {
            <div class="row range" role="group" aria-label=label>
                <Menu label options=names.get_value() chosen=Signal::derive(move || Some(input())) choose />
                {[(0, "from"), (1, "to")].map(end)}
            </div>
        }
    };
    let lab = expect_context::<LabDocument>();
    let open = move |_| {
        if has_refused_entry(FORM) {
            return;
        }
        let axes = varied.get().map(|input| SliceAxis { input, range: Some(ranges.read()[input]) });
        problem.set(run_of.run((InputSlice { axes, held: held.get() },)).map(|run| open_model(lab, run)).err());
    };
    view! {
        {[(0, "Across"), (1, "Up")].map(axis)}
        <div class="row held" role="group" aria-label="Held inputs" hidden=is_whole>
            <span>"Held"</span>
            {move || held_fields(&names.read_value(), held, varied.get())}
        </div>
        <div class="row">
            <button class="primary" on:click=open>
                {if is_whole { "Open in the Lab" } else { "Open this slice in the Lab" }}
            </button>
            {error_line(problem)}
        </div>
    }
}

/// A large model's lines, and the marks of what the grid missed, would bury its boundary.
fn open_model(lab: LabDocument, run: Run) {
    let layers = (run.network().hidden_neurons() > MAX_LINES).then_some(0);
    lab.go_with(run, ViewSettings { hide_missed: true, layers, ..ViewSettings::default() });
}

/// Without the stray digits of padding.
pub fn tidy(range: [f64; 2]) -> [f64; 2] {
    range.map(|end| format!("{end:.11e}").parse().unwrap_or(end))
}

fn held_fields(names: &[String], held: RwSignal<Vec<f64>>, varied: [usize; 2]) -> AnyView {
    if names.len() > MAX_FIELDS {
        let text = Signal::derive(move || held.read().iter().map(f64::to_string).collect::<Vec<_>>().join(" "));
        let count = names.len();
        let commit = move |text: String| {
            let words = text.split([',', ';', ' ', '\t', '[', ']']).filter(|word| !word.is_empty());
            match words.map(parse_number).collect::<Result<Vec<_>, _>>()? {
                values if values.len() == count => Ok(()).inspect(|()| held.set(values)),
                values => Err(format!("write {count} numbers, one for each input, and not {}", values.len()).into()),
            }
        };
        return view! {
            <div class="all">
                <Field label="All inputs, in order" text commit />
            </div>
        }
        .into_any();
    }
    let field = |input: usize| {
        let value = Signal::derive(move || held.read()[input]);
        view! { <NumberField label=names[input].clone() value set=move |value| held.write()[input] = value /> }
    };
    (0..names.len()).filter(|input| !varied.contains(input)).map(field).collect_view().into_any()
}
