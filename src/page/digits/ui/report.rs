//! What is said of a study, above and below its circuit.

use leptos::prelude::*;

use super::selection::GateSelection;
use super::state::{DigitsState, ModelSource};
use crate::analysis::{Claim, Form, Strength};
use crate::base::text::{counted, grouped};
use crate::page::digits::words::accuracy;
use crate::page::digits::{DigitsModel, DigitsScene, GateStatistics};
use crate::page::widgets::{Badge, Shared, choices};

/// The study's score, its finding and its claim.
#[component]
pub fn Headline(selection: GateSelection) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let study = selection.study();
    let [score, finding] = study.headline();
    let claim = move || {
        let study = state.proof.answer().unwrap_or_else(|| selection.study());
        let spliced = || Claim {
            sentence: format!("Its circuit now holds {}.", counted(study.model.splices().len(), "prosthetic")),
            badge: "spliced: not the network".to_owned(),
            strength: Strength::Differs,
        };
        let claim = study.explanation.as_ref().map_or_else(spliced, |explanation| Claim::of(&explanation.finding));
        view! { {claim.sentence.clone()} " " <Badge claim proof=state.proof.task /> }
    };
    let target = study.repair_target();
    view! {
        <p class="headline">
            {score} " " <strong>{finding}</strong> " "
            <button class="primary" hidden=target.is_none() disabled=move || state.is_busy() on:click=move |_| state.repair(target)>
                "Replace it"
            </button>
        </p>
        <p class="prose claim">{claim}</p>
    }
}

/// The network's training and test results, its exact circuit in words, and the choice of construction.
#[component]
pub fn Footnotes(study: Shared<GateStatistics>) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let kept = StoredValue::new(study.clone());
    let model = move || kept.read_value().model.clone();
    let counted_images = study.accuracy.train.images();
    let all = study.model.setup.images;
    let current = study.model.method;
    let rebuild = move |method| state.open_model(DigitsModel { method, ..model() }, ModelSource::Chosen, 0);
    let methods = [(Form::Paper, "Paper's"), (Form::Minimal, "Minimal"), (Form::Grid, "Grid")];
    let made = study.explanation.as_ref().map(|explanation| {
        let counts = explanation.overview.counts.as_ref().map(|counts| {
            let (regions, on_boundary) = (counted(counts.regions, "linear region"), grouped(counts.boundary.len()));
            format!(" The network has {regions}, and the boundary meets {on_boundary}.")
        });
        view! {
            <div class="row">
                <fieldset disabled=move || state.is_busy()>{choices("Construction", methods, move || current, rebuild)}</fieldset>
                <p class="note">{explanation.note()} {counts}</p>
            </div>
        }
    });
    let setup = format!(
        "{}, to say True for {}. The figures count {} and {}. ",
        study.model.setup.describe(),
        study.model.setup.true_digits,
        counted(counted_images, "training image"),
        counted(study.accuracy.validation.images(), "new one"),
    );
    let tested = move || {
        let tested = state.tested.get()?;
        let then = match &tested.stages[..] {
            [_, .., last] => format!("The spliced circuit gets {}.", accuracy(last)),
            _ => format!(
                "The circuit gives its label on {} of them.",
                grouped(tested.agreement.passed.iter().sum::<u32>())
            ),
        };
        let (images, score) = (grouped(tested.accuracy.images()), accuracy(&tested.accuracy));
        Some(format!("On the {images} test images the network gets {score}. {then}"))
    };
    view! {
        <p class="prose">{DigitsScene::of(&study.model).map(|scene| scene.facts().moral)} " " {study.summary()}</p>
        {made}
        <div class="row">
            <p>{setup} <span class="tested">{tested}</span></p>
            <button hidden=counted_images == all on:click=move |_| state.open_model(model(), ModelSource::Chosen, all)>
                {format!("Count all {}", grouped(all))}
            </button>
            <button hidden=move || state.tested.read().is_some() || state.testing.is_busy() on:click=move |_| state.test()>
                "Run the test set"
            </button>
        </div>
    }
}
