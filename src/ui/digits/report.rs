//! What is said of a study, above and below its circuit.

use leptos::prelude::*;

use super::desk::Desk;
use super::lane::LaneStatus;
use super::sight::Sight;
use crate::digits::words::accuracy;
use crate::digits::{Method, Model, Scene, Subset};
use crate::text::{counted, grouped};
use crate::ui::widgets::{Choice, Key, Term, badge_of};

#[component]
pub fn Headline(sight: Sight) -> impl IntoView {
    let (desk, study) = (expect_context::<Desk>(), sight.study());
    let [score, finding] = study.headline();
    let (claim, badge, class) = match &study.finding {
        Some(own) => {
            let (class, sign) = badge_of(own);
            (own.claim().sentence, format!("{sign}{}", own.claim().badge), class)
        }
        None => (
            format!("Its circuit now holds {}.", counted(study.model.splices().len(), "prosthetic")),
            "≠ spliced: not the network".to_owned(),
            "badge differs",
        ),
    };
    let order = study.culprit().filter(|_| study.model.surgery.is_none()).map(|own| (own.node, study.role(own.node)));
    view! {
        <p class="headline">
            {score} " " <strong>{finding}</strong> " "
            <button
                class="primary"
                hidden=order.is_none()
                disabled=move || desk.lane.is_busy()
                on:click=move |_| desk.repair(order)
            >
                "Replace it"
            </button>
        </p>
        <p class="prose claim">
            {format!(
                "The task: say True for {}, and False for the other digits. {claim} ",
                study.model.setup.true_digits,
            )} <span class=class>{badge}</span>
        </p>
        <p class="prose summary">{move || desk.scene.get().map(Scene::moral)} " " {study.summary()}</p>
    }
}

#[component]
pub fn Footnotes(sight: Sight) -> impl IntoView {
    let (desk, study) = (expect_context::<Desk>(), sight.study());
    let (counted_images, all) = (study.accuracy.train.images(), study.model.setup.images);
    let current = study.model.method;
    let method = move |(method, name): (Method, &'static str)| {
        let choose = move || desk.open_model(Model { method, ..sight.study().model.clone() });
        view! {
            <Choice chosen=method == current choose>
                {name}
            </Choice>
        }
    };
    let made = study.finding.as_ref().map(|finding| {
        let census = finding.census.as_ref().map(|own| {
            format!(
                " The network has {}, and the boundary meets {}.",
                counted(own.regions, "linear region"),
                grouped(own.boundary.len())
            )
        });
        view! {
            <div class="row">
                <fieldset class="choices" aria-label="Construction" disabled=move || desk.lane.is_busy()>
                    {[(Method::Paper, "Paper's"), (Method::Minimal, "Minimal"), (Method::Grid, "Grid")].map(method)}
                </fieldset>
                <p class="note">{finding.claim().note} {census}</p>
            </div>
        }
    });
    let tested = move || {
        desk.tested.read().as_ref().map(|tested| {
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
        <p class="legend">
            <Key class="true" sign="+">
                "% of a digit's images for which it is True"
            </Key>
            <Key class="false" sign="−">
                "False"
            </Key>
            <Key class="gap">"its largest clear gap"</Key>
            <span>{format!("train: {}", counted(counted_images, "training image"))}</span>
            <span>{format!("new: {}", counted(Subset::Validation.len(), "validation image"))}</span>
            <Term meaning="An atom is one linear classifier of the pixels. A gate is an AND or an OR of atoms and other gates.">
                "atom, gate"
            </Term>
        </p>
        {made}
        <div class="row">
            <p>{study.model.setup.describe()} ". " <span class="tested">{tested}</span></p>
            <button hidden=counted_images == all on:click=move |_| desk.count_all(sight.study().model.clone())>
                {format!("Count all {}", grouped(all))}
            </button>
            <button
                hidden=move || desk.tested.read().is_some() || desk.test_lane.is_busy()
                on:click=move |_| desk.test()
            >
                "Run the test set"
            </button>
            <LaneStatus lane=desk.test_lane />
        </div>
    }
}
