//! An open model: what was read, and which question to ask of it.

use std::error::Error;
use std::sync::Arc;

use leptos::prelude::*;

use super::parts::{FORM, Menu, NumberField, notes};
use super::slice::SlicePicker;
use super::state::FilesState;
use crate::base::text::counted;
use crate::classifier::{Contest, Study};
use crate::io::model::{ImportedModel, InputSlice, ModelFormat};
use crate::network::Activation;
use crate::page::files::asking::{Asking, with_class_words};
use crate::page::files::{check_ranges, likely_ranges, slice_run};
use crate::page::widgets::{Check, error_line, has_refused_entry};

/// So many inputs or more share one range.
const MOST_RANGES: usize = 64;
/// The name under which the document keeps that choice.
pub const LOWEST_WINS: &str = "lowest wins";

/// The section on a model that was opened.
#[component]
pub fn ModelPanel(
    /// The file's name.
    name: String,
    /// What was read from it.
    model: Arc<ImportedModel>,
) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let problem = RwSignal::new(None);
    let inputs = model.inputs.len();
    let classes = model.classifier.schema.classes.clone();
    let contest = state.choice("contest", Contest::of(usize::from(classes.len() == 2)));
    let lowest_wins = state.choice(LOWEST_WINS, false);
    let ranges = likely_ranges(&model);
    let usual = |(input, [low, high]): (usize, &[f64; 2])| match model.inputs[input].range {
        None => model.inputs[input].centre.unwrap_or(low.midpoint(*high)),
        Some(_) => InputSlice::new(&model.inputs[input..=input], [0, 0]).held[0],
    };
    let held = RwSignal::new(ranges.iter().enumerate().map(usual).collect::<Vec<_>>());
    let input_names = model.classifier.schema.input_names();
    let source = if model.format == ModelFormat::Safetensors { format!("{name} (ReLU assumed)") } else { name.clone() };
    let opened = StoredValue::new((model.clone(), source));
    let ranges = state.choice("ranges", ranges);
    let chosen = move || {
        let (model, mut source) = opened.get_value();
        let mut classifier = with_class_words(model.classifier.clone());
        if lowest_wins.get_untracked() {
            classifier.network = classifier.network.negated();
            source += ", by the lowest output";
        }
        (source, classifier)
    };
    let study = move || -> Result<Study, Box<dyn Error>> {
        check_ranges(&opened.read_value().0, ranges.get().into_iter())?;
        let (source, whole) = chosen();
        let classifier = if contest.get().against.is_some() { whole.contest(contest.get())? } else { whole };
        let study = Study::of_ranges(source, classifier, ranges.get());
        Ok(study.check().map(|()| study)?)
    };
    let sliced = move |slice: InputSlice| -> Result<_, Box<dyn Error>> {
        let reach = |(input, &value): (usize, &f64)| {
            slice.axes.iter().find(|axis| axis.input == input).and_then(|axis| axis.range).unwrap_or([value; 2])
        };
        check_ranges(&opened.read_value().0, slice.held.iter().enumerate().map(reach))?;
        let (source, whole) = chosen();
        Ok(slice_run(&source, &whole.contest(contest.get_untracked())?, &slice)?)
    };
    let run_of = move |slice| sliced(slice).map_err(|cause| cause.to_string());
    let choices = move || (contest.track(), lowest_wins.track(), ranges.track());
    Effect::watch(choices, move |_, _, _| state.set_study(None), false);
    let explain = move |_| {
        if !has_refused_entry(FORM) {
            problem.set(study().map(|study| state.set_study(Some(study))).err().map(|cause| cause.to_string()));
        }
    };
    let turn = move || state.asking.update(|asking| *asking = asking.take().map(Asking::with_outputs_negated));
    Effect::watch(move || lowest_wins.get(), move |now, before, _| (before != Some(now)).then(turn), false);
    let ask = move |_| {
        if !has_refused_entry(FORM) {
            let checked = check_ranges(&opened.read_value().0, ranges.get().into_iter());
            let asking =
                Asking::in_ranges(opened.read_value().1.clone(), chosen().1, contest.get().class, &ranges.get());
            problem.set(checked.map(|()| state.ask(asking)).err().map(|cause| cause.to_string()));
        }
    };
    let is_guessed = model.inputs.iter().any(|input| input.range.is_none());
    let guessed = is_guessed.then(|| {
        "The file does not record the range of its inputs, so it is guessed from the weights, and may be far off."
            .to_owned()
    });
    view! {
        <section aria-label="Model">
            <div class="row title">
                <h2>{name}</h2>
                <span class="quiet">{summary(&model)}</span>
            </div>
            {layers(&model)}
            {notes(model.assumptions.iter().cloned().chain(guessed).collect())}
            <ContestPicker contest lowest_wins classes has_scores={model.classifier.network.outputs() > 1} />
            <div class="onward">
                <p class="prose">
                    "Drop its table too, for a rule that holds where your data is. Without one, the rule is fitted evenly over these ranges."
                </p>
                {range_fields(&input_names, ranges)}
                <div class="row">
                    <button class:primary={inputs != 2} on:click=explain>"Find a short rule"</button>
                    <button on:click=ask>"Ask a question"</button>
                </div>
                {error_line(problem)}
            </div>
            {(inputs >= 2)
                .then(|| {
                    view! {
                        <div class="onward">
                            <p class="prose" hidden=inputs == 2>
                                "The Lab shows a slice: two inputs vary, and the others are held. Its circuit is exact on that slice only."
                            </p>
                            <SlicePicker names=input_names ranges held run_of />
                        </div>
                    }
                })}
        </section>
    }
}

fn range_fields(names: &[String], ranges: RwSignal<Vec<[f64; 2]>>) -> impl IntoView + use<> {
    let group = move |name: String, inputs: std::ops::Range<usize>| {
        let std::ops::Range { start, end: stop } = inputs;
        let end = move |(end, label): (usize, &str)| {
            let set = move |value: f64| ranges.write()[start..stop].iter_mut().for_each(|range| range[end] = value);
            view! { <NumberField label=label.to_owned() value=Signal::derive(move || ranges.read()[start][end]) set /> }
        };
        view! {
            <div class="row" role="group" aria-label=format!("Range of {name}")>
                <span>{name.clone()}</span>
                {[(0, "from"), (1, "to")].map(end)}
            </div>
        }
    };
    let groups: Vec<_> = match names.len() {
        count @ MOST_RANGES.. => vec![group("every input".to_owned(), 0..count)],
        _ => names.iter().enumerate().map(|(input, name)| group(name.clone(), input..input + 1)).collect(),
    };
    view! { <div class="ranges">{groups}</div> }
}

fn summary(model: &ImportedModel) -> String {
    let format = match model.format {
        ModelFormat::Onnx => "ONNX",
        ModelFormat::Safetensors => "safetensors",
        ModelFormat::Nnet => "NNet",
        ModelFormat::Json => "JSON",
    };
    format!("{format}, {}", counted(model.classifier.network.parameter_count(), "parameter"))
}

fn layers(model: &ImportedModel) -> impl IntoView + use<> {
    let network = &model.classifier.network;
    let hidden = network.hidden().iter().map(|layer| {
        format!("{} {}", layer.width(), if layer.activation == Activation::Relu { "ReLU" } else { "linear" })
    });
    let all =
        [counted(network.inputs(), "input")].into_iter().chain(hidden).chain([counted(network.outputs(), "output")]);
    view! {
        <ol class="layers" aria-label="Layers">
            {all
                .map(|layer| {
                    view! {
                        <li>
                            <span>{layer}</span>
                        </li>
                    }
                })
                .collect_view()}
        </ol>
    }
}

#[component]
fn ContestPicker(
    contest: RwSignal<Contest>,
    lowest_wins: RwSignal<bool>,
    classes: Vec<String>,
    has_scores: bool,
) -> impl IntoView {
    let rivals = ["all the rest".to_owned()].into_iter().chain(classes.iter().cloned()).collect();
    let has_rivals = classes.len() > 2;
    let set_class = move |class: usize| {
        contest.update(|contest| {
            (contest.class, contest.against) = (class, contest.against.filter(|&rival| rival != class))
        });
    };
    let set_rival = move |place: usize| contest.write().against = place.checked_sub(1);
    let rival = Signal::derive(move || Some(contest.get().against.map_or(0, |rival| rival + 1)));
    view! {
        <div class="row">
            <Menu
                label="True class"
                options=classes
                chosen=Signal::derive(move || Some(contest.get().class))
                choose=set_class
            />
            {has_rivals.then(|| view! { <Menu label="Against" options=rivals chosen=rival choose=set_rival /> })}
            {has_scores
                .then(|| {
                    view! {
                        <Check checked=lowest_wins set=move |is: bool| lowest_wins.set(is)>
                            "The lowest output wins, as in ACAS Xu"
                        </Check>
                    }
                })}
        </div>
    }
}
