//! The settings of an experiment. The paper's have a few menus, and the user's own has every field.

use leptos::prelude::*;

use crate::data::DataSet;
use crate::network::HiddenWidths;
use crate::page::capacity::{Experiment, PAPER_SETS, Sweep, paper_shapes, parse_shapes, shape_name};
use crate::page::widgets::{Check, Entered, Field, NumberError, parse_number, parse_whole, store};
use crate::train::RecipePreset;

#[component]
pub fn Settings(experiment: Experiment, draft: RwSignal<Sweep>) -> impl IntoView {
    let data = || {
        let singles = DataSet::PLAIN.into_iter().map(|set| (set.name(), vec![set]));
        menu(draft, "Data", singles.chain([("DataI, II and III", PAPER_SETS.to_vec())]), |sweep| &mut sweep.sets)
    };
    let shapes = || {
        let singles = HiddenWidths::PAPER.into_iter().map(|(name, depth)| (name, vec![HiddenWidths::paper(depth)]));
        menu(draft, "Architecture", singles.chain([("ArchI, II and III", paper_shapes())]), |sweep| &mut sweep.shapes)
    };
    let seeds = || menu(draft, "Seeds", [1, 3, 5, 10].map(|count| (count, count)), |sweep| &mut sweep.seeds);
    let presets = [("the paper's", RecipePreset::Paper), ("quick", RecipePreset::Quick)];
    let recipe = || menu(draft, "Recipe", presets, |sweep| &mut sweep.preset);
    match experiment {
        Experiment::Table | Experiment::Grid | Experiment::NoisyPoints => vec![recipe(), seeds()],
        Experiment::Training => vec![data(), shapes(), recipe(), seeds()],
        Experiment::Depth | Experiment::Guarantee => vec![data(), recipe(), seeds()],
        Experiment::Conjecture => vec![seeds()],
        Experiment::LabelNoise => vec![data(), seeds()],
        Experiment::Custom => vec![form(draft), recipe()],
    }
}

/// A menu for one `part` of a sweep. It takes each option as its name and its value.
fn menu<T: Clone + PartialEq + Send + Sync + 'static>(
    draft: RwSignal<Sweep>,
    label: &'static str,
    options: impl IntoIterator<Item = (impl ToString, T)>,
    part: fn(&mut Sweep) -> &mut T,
) -> AnyView {
    let options: Vec<(String, T)> = options.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
    let item = |(name, value): (String, T)| view! { <option prop:selected=move || *part(&mut draft.get()) == value>{name}</option> };
    let items = options.iter().cloned().map(item).collect_view();
    let choose = move |event| {
        if let Some((_, value)) = options.iter().find(|(name, _)| *name == event_target_value(&event)) {
            *part(&mut draft.write()) = value.clone();
        }
    };
    view! { <label>{label} " " <select aria-label=label on:change=choose>{items}</select></label> }.into_any()
}

fn form(draft: RwSignal<Sweep>) -> AnyView {
    let check = move |ticked: DataSet| {
        let set = move |is_on: bool| {
            let sets = &mut draft.write().sets;
            *sets = DataSet::PLAIN
                .into_iter()
                .filter(|set| if *set == ticked { is_on } else { sets.contains(set) })
                .collect();
        };
        view! { <Check checked=Signal::derive(move || draft.read().sets.contains(&ticked)) set>{ticked.name()}</Check> }
    };
    let field = move |label: &'static str, show: fn(&Sweep) -> String, read: fn(&mut Sweep, &str) -> Entered| {
        let commit = move |text: String| read(&mut draft.write(), &text);
        view! { <Field label text=Signal::derive(move || show(&draft.read())) commit /> }
    };
    let fields = [
        field(
            "Architectures, such as ArchI; 8, 8",
            |sweep| joined(&sweep.shapes, shape_name),
            |sweep, text| store(&mut sweep.shapes, parse_shapes(text)),
        ),
        field(
            "Label noise, such as 0; 0.1",
            |sweep| joined(&sweep.label_noises, f64::to_string),
            |sweep, text| store(&mut sweep.label_noises, list_items(text).map(parse_number).collect()),
        ),
        field("Seeds", |sweep| sweep.seeds.to_string(), |sweep, text| store(&mut sweep.seeds, parse_whole(text))),
        field(
            "Points",
            |sweep| or_usual(sweep.sizes.first().copied()),
            |sweep, text| store(&mut sweep.sizes, unless_usual(text).map(Vec::from_iter)),
        ),
        field("Steps", |sweep| or_usual(sweep.steps), |sweep, text| store(&mut sweep.steps, unless_usual(text))),
    ];
    let sets = DataSet::PLAIN.map(check);
    view! { <div class="form"><div class="sets" role="group" aria-label="Data sets">{sets}</div> {fields}</div> }
        .into_any()
}

fn joined<T>(items: &[T], text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join("; ")
}

/// Numbers between semicolons, spaces or commas. With no other mark in it, "0,1" has a decimal comma.
fn list_items(text: &str) -> impl Iterator<Item = &str> {
    let items = text.split([';', ' ']).map(|item| item.trim_matches(','));
    items.flat_map(|item| item.split(move |mark| mark == ',' && item.contains('.'))).filter(|item| !item.is_empty())
}

fn or_usual(count: Option<u32>) -> String {
    count.map_or_else(|| "usual".to_owned(), |count| count.to_string())
}

fn unless_usual(text: &str) -> Result<Option<u32>, NumberError> {
    if ["", "usual"].contains(&text.trim()) { Ok(None) } else { parse_whole(text).map(Some) }
}
