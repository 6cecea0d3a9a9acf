//! The settings of the network, its training and its data.

use leptos::prelude::*;

use super::context::LabContext;
use super::state::LabState;
use crate::data::DataSpec;
use crate::page::lab::{RunSetup, Speed};
use crate::page::widgets::{Check, Entered, Field, hinted_choices, parse_number, parse_whole, store};
use crate::train::{Optimizer, Recipe, WeightInit};

const RECIPES: [(Recipe, &str, &str); 2] = [
    (Recipe::QUICK, "Quick", "Fits most data in a few hundred steps"),
    (Recipe::PAPER, "Paper's", "Slow, and gives simpler boundaries"),
];
const OPTIMIZERS: [(Optimizer, &str, &str); 2] =
    [(Optimizer::Adam, "Adam", ""), (Optimizer::Descent, "Descent", "Plain gradient descent")];
const STARTS: [(WeightInit, &str, &str); 2] = [
    (WeightInit::Scaled, "Scaled", "Weights scaled to each layer, with no neuron dead"),
    (WeightInit::Small, "Small", "The paper's: deviation 0.05 and zero biases"),
];

#[component]
pub fn Settings() -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let setup = lab.watch_run(|run| run.setup.clone());
    let recipe = move || setup.read().recipe;
    let field = move |label: &'static str, show: fn(&RunSetup) -> String, read: fn(&mut RunSetup, &str) -> Entered| {
        let commit = move |text: String| {
            let mut new = lab.setup();
            read(&mut new, &text).and_then(|()| apply(lab, new))
        };
        view! { <Field label text=Signal::derive(move || show(&setup.read())) commit /> }
    };
    let choose = move |recipe: Recipe| {
        // The paper's recipe takes thousands of steps.
        if recipe == Recipe::PAPER {
            lab.view.write().speed = Speed::Full;
        }
        let _ = apply(lab, RunSetup { recipe, ..lab.setup() });
    };
    let named = |name: &'static str, row: AnyView| view! { <div class="field"><span>{name}</span>{row}</div> };
    let batch = |setup: &RunSetup| setup.recipe.batch.map_or_else(|| "all".to_owned(), |size| size.to_string());
    let set_batch = |setup: &mut RunSetup, text: &str| {
        let is_all = ["", "all"].contains(&text.trim().to_ascii_lowercase().as_str());
        store(&mut setup.recipe.batch, (!is_all).then(|| parse_whole(text)).transpose())
    };
    let set_independent = move |independent| {
        let _ = apply(lab, RunSetup { data: DataSpec { independent, ..lab.setup().data }, ..lab.setup() });
    };
    view! {
        <div class="training">
            <div class="long">{field("Widths", |run| run.shape.to_string(), |run, text| store(&mut run.shape, text.parse()))}</div>
            {named("Recipe", hinted_choices("Recipe", RECIPES, recipe, choose))}
            {named("Optimizer", hinted_choices("Optimizer", OPTIMIZERS, move || recipe().optimizer, move |optimizer| {
                choose(Recipe { optimizer, ..recipe() })
            }))}
            {named("Start", hinted_choices("Starting weights", STARTS, move || recipe().start, move |start| {
                choose(Recipe { start, ..recipe() })
            }))}
            {field("Learning rate", |run| run.recipe.rate.to_string(), |run, text| store(&mut run.recipe.rate, parse_number(text)))}
            {field("Batch size", batch, set_batch)}
            {field("L2 decay", |run| run.recipe.decay[0].to_string(), |run, text| store(&mut run.recipe.decay[0], parse_number(text)))}
            {field("L1 decay", |run| run.recipe.decay[1].to_string(), |run, text| store(&mut run.recipe.decay[1], parse_number(text)))}
            {field("Weight seed", |run| run.seed.to_string(), |run, text| store(&mut run.seed, parse_whole(text)))}
        </div>
        <div class="data-settings" hidden=move || lab.history.read().run().painting().user_data().is_some()>
            {field("Points", |run| run.data.size.to_string(), |run, text| store(&mut run.data.size, parse_whole(text)))}
            {field("Noise, 0 to 1", |run| run.data.noise.to_string(), |run, text| store(&mut run.data.noise, parse_number(text)))}
            {field("Label noise, 0 to 0.5", |run| run.data.label_noise.to_string(), |run, text| {
                store(&mut run.data.label_noise, parse_number(text))
            })}
            {field("Data seed", |run| run.data.seed.to_string(), |run, text| store(&mut run.data.seed, parse_whole(text)))}
            <Check checked=Signal::derive(move || setup.read().data.independent) set=set_independent>"Independent points"</Check>
        </div>
    }
}

/// Only other data, widths or starting weights begin a new run.
fn apply(lab: LabState, new: RunSetup) -> Entered {
    new.check()?;
    let old = lab.setup();
    match () {
        _ if new.data != old.data => lab.restart("the change of data", new),
        _ if new.shape != old.shape => lab.restart("the change of network", new),
        _ if new.seed != old.seed => lab.restart("the change of seed", new),
        _ if new.recipe.start != old.recipe.start => lab.restart("the change of recipe", new),
        _ if new != old => lab.change().set_recipe(new.recipe),
        _ => {}
    }
    Ok(())
}
