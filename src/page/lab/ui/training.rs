//! The training settings. Only a change of start or seed begins a new run.

use leptos::prelude::*;

use super::state::LabState;
use crate::network::HiddenWidths;
use crate::page::lab::{RunSetup, Speed};
use crate::page::widgets::{Choice, Entered, Field, parse_number, parse_whole};
use crate::train::{Optimizer, Recipe, WeightInit};

#[component]
pub fn TrainingSettings() -> impl IntoView {
    let lab = expect_context::<LabState>();
    let setup = lab.watch_run(|run| run.setup.clone());
    let recipe = move || setup.read().recipe;
    let change = move |new: Recipe| -> Entered {
        new.check()?;
        if new.start != recipe().start {
            lab.restart("the change of recipe", RunSetup { recipe: new, ..lab.setup() });
        } else if new != recipe() {
            lab.change().set_recipe(new);
        }
        Ok(())
    };
    let choice = move |name: &'static str, title: &'static str, with: fn(Recipe) -> Recipe| {
        let choose = move || {
            // The paper's recipe takes thousands of steps.
            if with(recipe()) == Recipe::PAPER {
                lab.view.write().speed = Speed::Full;
            }
            let _ = change(with(recipe()));
        };
        view! {
            <Choice title chosen=Signal::derive(move || with(recipe()) == recipe()) choose>
                {name}
            </Choice>
        }
    };
    let restart = move |action, new: RunSetup| {
        if new != lab.setup() {
            lab.restart(action, new);
        }
    };
    let set_widths = move |text: String| {
        let shape = text.parse::<HiddenWidths>()?;
        restart("the change of network", RunSetup { shape, ..lab.setup() });
        Ok(())
    };
    let set_batch = move |text: String| {
        let is_all = ["", "all"].contains(&text.trim().to_ascii_lowercase().as_str());
        change(Recipe { batch: if is_all { None } else { Some(parse_whole(&text)?) }, ..recipe() })
    };
    let set_seed = move |text: String| {
        restart("the change of seed", RunSetup { seed: parse_whole(&text)?, ..lab.setup() });
        Ok(())
    };
    let decay = move |kind: usize, label: &'static str| {
        let commit = move |text: String| {
            let mut new = recipe();
            new.decay[kind] = parse_number(&text)?;
            change(new)
        };
        view! { <Field label text=Signal::derive(move || recipe().decay[kind].to_string()) commit /> }
    };
    view! {
        <div class="training">
            <div class="long">
                <Field label="Widths" text=Signal::derive(move || setup.read().shape.to_string()) commit=set_widths />
            </div>
            <div class="field" role="group" aria-label="Recipe">
                <span>"Recipe"</span>
                <div class="choices">
                    {choice("Quick", "Fits most data in a few hundred steps", |_| Recipe::QUICK)}
                    {choice("Paper's", "Slow, and gives simpler boundaries", |_| Recipe::PAPER)}
                </div>
            </div>
            <div class="field" role="group" aria-label="Optimizer">
                <span>"Optimizer"</span>
                <div class="choices">
                    {choice(
                        "Adam",
                        "Adam",
                        |recipe| Recipe {
                            optimizer: Optimizer::Adam,
                            ..recipe
                        },
                    )}
                    {choice(
                        "Descent",
                        "Plain gradient descent",
                        |recipe| Recipe {
                            optimizer: Optimizer::Descent,
                            ..recipe
                        },
                    )}
                </div>
            </div>
            <div class="field" role="group" aria-label="Starting weights">
                <span>"Start"</span>
                <div class="choices">
                    {choice(
                        "Scaled",
                        "Weights scaled to each layer, with no neuron dead",
                        |recipe| Recipe {
                            start: WeightInit::Scaled,
                            ..recipe
                        },
                    )}
                    {choice(
                        "Small",
                        "The paper's: deviation 0.05 and zero biases",
                        |recipe| Recipe {
                            start: WeightInit::Small,
                            ..recipe
                        },
                    )}
                </div>
            </div>
            <Field
                label="Learning rate"
                text=Signal::derive(move || recipe().rate.to_string())
                commit=move |text: String| change(Recipe {
                    rate: parse_number(&text)?,
                    ..recipe()
                })
            />
            <Field
                label="Batch size"
                text=Signal::derive(move || recipe().batch.map_or_else(|| "all".to_owned(), |size| size.to_string()))
                commit=set_batch
            />
            {decay(0, "L2 decay")}
            {decay(1, "L1 decay")}
            <Field label="Weight seed" text=Signal::derive(move || setup.read().seed.to_string()) commit=set_seed />
        </div>
    }
}
