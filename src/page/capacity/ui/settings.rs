//! The settings of an experiment. The paper's have a few menus, and the user's own has every field.

use std::collections::BTreeSet;

use leptos::prelude::*;

use crate::data::DataSet;
use crate::network::HiddenWidths;
use crate::page::capacity::{Experiment, PAPER_SETS, Sweep, paper_shapes, shape_title};
use crate::page::widgets::{Check, Entered, Field, NumberError, parse_number, parse_whole, store};
use crate::page::workers::task::TaskError;
use crate::train::RecipePreset;

/// A sweep that is being edited.
#[derive(Clone, Copy)]
pub struct SweepDraft {
    sweep: RwSignal<Sweep>,
    /// The fields whose entry was refused. Running without them would pass off old settings as new.
    refused: StoredValue<BTreeSet<&'static str>>,
}

impl SweepDraft {
    pub fn new(sweep: Sweep) -> Self {
        Self { sweep: RwSignal::new(sweep), refused: StoredValue::default() }
    }

    pub fn set(self, sweep: Sweep) {
        self.sweep.set(sweep);
    }

    pub fn differs_from(self, sweep: &Sweep) -> bool {
        *self.sweep.read() != *sweep
    }

    pub fn checked(self) -> Result<Sweep, TaskError> {
        if let Some(label) = self.refused.read_value().first() {
            return Err(TaskError::permanent(format!("correct the field \"{label}\" first")));
        }
        let sweep = self.sweep.get();
        sweep.check().map_err(TaskError::permanent)?;
        Ok(sweep)
    }

    fn menu<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        label: &'static str,
        options: Vec<(String, T)>,
        part: fn(&mut Sweep) -> &mut T,
    ) -> AnyView {
        let option = |(name, value): (String, T)| {
            view! { <option prop:selected=move || *part(&mut self.sweep.get()) == value>{name}</option> }
        };
        let items = options.iter().cloned().map(option).collect_view();
        let choose = move |event| {
            let name = event_target_value(&event);
            if let Some((_, value)) = options.iter().find(|(known, _)| *known == name) {
                *part(&mut self.sweep.write()) = value.clone();
            }
        };
        view! {
            <label>
                {label} " " <select aria-label=label on:change=choose>
                    {items}
                </select>
            </label>
        }
        .into_any()
    }

    fn field(self, label: &'static str, show: fn(&Sweep) -> String, read: fn(&mut Sweep, &str) -> Entered) -> AnyView {
        let commit = move |text: String| {
            let outcome = read(&mut self.sweep.write(), &text);
            match &outcome {
                Ok(()) => self.refused.write_value().remove(label),
                Err(_) => self.refused.write_value().insert(label),
            };
            outcome
        };
        view! { <Field label text=Signal::derive(move || show(&self.sweep.read())) commit /> }.into_any()
    }
}

#[component]
pub fn Settings(experiment: Experiment, draft: SweepDraft) -> impl IntoView {
    let data = || {
        let singles = DataSet::ALL.map(|set| (set.name().to_owned(), vec![set]));
        let all = ("DataI, II and III".to_owned(), PAPER_SETS.to_vec());
        draft.menu("Data", singles.into_iter().chain([all]).collect(), |sweep| &mut sweep.sets)
    };
    let shapes = || {
        let singles = paper_shapes().into_iter().map(|shape| (shape_title(&shape), vec![shape]));
        let all = ("ArchI, II and III".to_owned(), paper_shapes());
        draft.menu("Architecture", singles.chain([all]).collect(), |sweep| &mut sweep.shapes)
    };
    let seeds =
        || draft.menu("Seeds", [1, 3, 5, 10].map(|count| (count.to_string(), count)).into(), |sweep| &mut sweep.seeds);
    let recipe = || {
        let options = [("the paper's", RecipePreset::Paper), ("quick", RecipePreset::Quick)];
        draft.menu("Recipe", options.map(|(name, preset)| (name.to_owned(), preset)).into(), |sweep| &mut sweep.preset)
    };
    match experiment {
        Experiment::Table | Experiment::Grid | Experiment::NoisyPoints => vec![recipe(), seeds()],
        Experiment::Training => vec![data(), shapes(), recipe(), seeds()],
        Experiment::Depth => vec![data(), recipe(), seeds()],
        Experiment::Guarantee => vec![data(), recipe(), seeds()],
        Experiment::Conjecture => vec![seeds()],
        Experiment::LabelNoise => vec![data(), seeds()],
        Experiment::Custom => vec![view! { <Form draft /> }.into_any(), recipe()],
    }
}

#[component]
fn Form(draft: SweepDraft) -> impl IntoView {
    let sweep = draft.sweep;
    let check = move |own: DataSet| {
        let set = move |is_on: bool| {
            let sets = &mut sweep.write().sets;
            *sets =
                DataSet::ALL.into_iter().filter(|set| if *set == own { is_on } else { sets.contains(set) }).collect();
        };
        view! {
            <Check checked=Signal::derive(move || sweep.read().sets.contains(&own)) set>
                {own.name()}
            </Check>
        }
    };
    let fields = [
        draft.field(
            "Architectures, such as ArchI; 8, 8",
            |sweep| joined(&sweep.shapes, |shape| shape.name().map_or_else(|| shape.to_string(), str::to_owned)),
            |sweep, text| {
                let shapes = list(text, str::parse::<HiddenWidths>);
                store(&mut sweep.shapes, shapes.map_err(|error| format!("{error}. Separate architectures with \";\"")))
            },
        ),
        draft.field(
            "Label noise, such as 0; 0.1",
            |sweep| joined(&sweep.label_noises, f64::to_string),
            |sweep, text| store(&mut sweep.label_noises, list(text, parse_number)),
        ),
        draft.field("Seeds", |sweep| sweep.seeds.to_string(), |sweep, text| store(&mut sweep.seeds, parse_whole(text))),
        draft.field(
            "Points",
            |sweep| or_usual(sweep.sizes.first().copied()),
            |sweep, text| store(&mut sweep.sizes, unless_usual(text).map(Vec::from_iter)),
        ),
        draft.field("Steps", |sweep| or_usual(sweep.steps), |sweep, text| store(&mut sweep.steps, unless_usual(text))),
    ];
    view! {
        <div class="form">
            <div class="sets" role="group" aria-label="Data sets">
                {DataSet::ALL.map(check).collect_view()}
            </div>
            {fields.collect_view()}
        </div>
    }
}

fn joined<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join("; ")
}

fn list<T, E>(text: &str, parse: fn(&str) -> Result<T, E>) -> Result<Vec<T>, E> {
    text.split(';').map(str::trim).filter(|item| !item.is_empty()).map(parse).collect()
}

fn or_usual(count: Option<u32>) -> String {
    count.map_or_else(|| "usual".to_owned(), |count| count.to_string())
}

fn unless_usual(text: &str) -> Result<Option<u32>, NumberError> {
    if ["", "usual"].contains(&text.trim()) { Ok(None) } else { parse_whole(text).map(Some) }
}
