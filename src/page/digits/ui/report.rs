//! What is said of a study, above and below its circuit.

use leptos::prelude::*;

use super::activity::ActivityStatus;
use super::selection::GateSelection;
use super::state::{DigitsState, repair_target};
use crate::analysis::{Claim, Form, Strength};
use crate::base::text::{counted, grouped};
use crate::page::digits::words::accuracy;
use crate::page::digits::{DigitsModel, DigitsScene, GateStatistics, ImageSet};
use crate::page::widgets::{Badge, Choice, Shared};

/// The study's score, its finding and its claim.
#[component]
pub fn Headline(
    /// The study and its chosen node.
    selection: GateSelection,
) -> impl IntoView {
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
    let target = repair_target(&study);
    view! {
        <p class="headline">
            {score} " " <strong>{finding}</strong> " "
            <button
                class="primary"
                hidden=target.is_none()
                disabled=move || state.activity.is_busy()
                on:click=move |_| state.repair(target)
            >
                "Replace it"
            </button>
        </p>
        <p class="prose claim">{claim}</p>
    }
}

/// The network's training and test results, its exact circuit in words, and the choice of construction.
#[component]
pub fn Footnotes(
    /// The study on show.
    study: Shared<GateStatistics>,
) -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let kept = StoredValue::new(study.clone());
    let model = move || kept.read_value().model.clone();
    let counted_images = study.accuracy.train.images();
    let all = study.model.setup.images;
    let current = study.model.method;
    let method = move |(method, name): (Form, &'static str)| {
        let choose = move || state.open_model(DigitsModel { method, ..model() });
        view! {
            <Choice chosen=method == current choose>
                {name}
            </Choice>
        }
    };
    let made = study.explanation.as_ref().map(|explanation| {
        let counts = explanation.overview.counts.as_ref().map(|own| {
            format!(
                " The network has {}, and the boundary meets {}.",
                counted(own.regions, "linear region"),
                grouped(own.boundary.len())
            )
        });
        view! {
            <div class="row">
                <fieldset class="choices" aria-label="Construction" disabled=move || state.activity.is_busy()>
                    {[(Form::Paper, "Paper's"), (Form::Minimal, "Minimal"), (Form::Grid, "Grid")].map(method)}
                </fieldset>
                <p class="note">{explanation.note()} {counts}</p>
            </div>
        }
    });
    let setup = format!(
        "{}, to say True for {}. The figures count {} and {}. ",
        study.model.setup.describe(),
        study.model.setup.true_digits,
        counted(counted_images, "training image"),
        counted(ImageSet::Validation.len(), "new one"),
    );
    let tested = move || {
        state.tested.read().as_ref().map(|tested| {
            let then = match &tested.stages[..] {
                [_, .., last] => format!("The spliced circuit gets {}.", accuracy(last)),
                _ => format!(
                    "The circuit gives its label on {} of them.",
                    grouped(tested.agreement.passed.iter().sum::<u32>())
                ),
            };
            format!(
                "On the {} test images the network gets {}. {then}",
                grouped(tested.accuracy.images()),
                accuracy(&tested.accuracy)
            )
        })
    };
    view! {
        <p class="prose">{move || state.scene.get().map(DigitsScene::moral)} " " {study.summary()}</p>
        {made}
        <div class="row">
            <p>{setup} <span class="tested">{tested}</span></p>
            <button hidden=counted_images == all on:click=move |_| state.count_all(model())>
                {format!("Count all {}", grouped(all))}
            </button>
            <button
                hidden=move || state.tested.read().is_some() || state.testing.is_busy()
                on:click=move |_| state.test()
            >
                "Run the test set"
            </button>
            <ActivityStatus activity=state.testing />
        </div>
    }
}
