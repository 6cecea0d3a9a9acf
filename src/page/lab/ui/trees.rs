//! The paper's Figure 10: the network, Algorithm 2's max/min tree, and their difference.

use leptos::html;
use leptos::prelude::*;

use super::context::LabContext;
use crate::base::text::{grouped, number, sentence};
use crate::page::lab::frame::{Frame, TreePictures, TreeStates, largest_size};
use crate::page::widgets::{Shared, choices, put_pixels, shade};

fn pictures(frame: &Frame) -> Option<&TreePictures> {
    frame.structure()?.trees.as_ref()?.as_ref().ok()
}

#[component]
pub fn Trees() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let over = move || lab.view.read().trees;
    let on_toggle = move |event| {
        let is_open = event_target::<web_sys::HtmlDetailsElement>(&event).open();
        let trees = is_open.then(|| over().unwrap_or(TreeStates::Boundary));
        lab.view.write().trees = trees;
    };
    let states = [(Some(TreeStates::Boundary), "Over Σ₀ (Logical)"), (Some(TreeStates::All), "Over Σ (Numeric)")];
    let frame = Memo::new(move |_| engine.frame.get().filter(|frame| frame.question.trees.is_some()));
    view! {
        <details class="trees" hidden=lab.watch_run(|run| run.network().outputs() > 1) prop:open=move || over().is_some() on:toggle=on_toggle>
            <summary>"Why it works: the network as a tree of max and min"</summary>
            <p>
                "Algorithm 2 rewrites the network as nested max and min of affine functions, and max ≥ 0 is an OR, min ≥ 0 an AND. "
                "Built from all the states Σ, the tree has the network's very values. Built from the boundary states Σ₀ alone, "
                "it is far smaller and should keep only their sign. This is the paper's Figure 10."
            </p>
            {choices("States in the tree", states, over, move |states| lab.view.write().trees = states)}
            <div class="figures">
                <Heatmap frame caption="The network" values=|pictures| pictures.network.clone() ink=shade::label />
                <Heatmap frame caption="The tree" values=|pictures| pictures.tree.clone() ink=shade::label />
                <Heatmap frame caption="Tree minus network" values=TreePictures::difference ink=shade::difference />
            </div>
            <p id="tree-verdict">{move || frame.get().and_then(|frame| verdict(&frame))}</p>
        </details>
    }
}

fn verdict(frame: &Frame) -> Option<String> {
    Some(match frame.structure()?.trees.as_ref()? {
        Err(limit) => sentence(limit),
        Ok(pictures) if pictures.tree.is_empty() => {
            "Σ₀ is empty, so there is no tree: the label is constant.".to_owned()
        }
        Ok(pictures) => format!(
            "Leaves: {}. On these {} pixels, the largest difference is {}, and the label differs on {}.",
            grouped(pictures.leaves),
            grouped(pictures.network.len()),
            number(pictures.largest_difference()),
            grouped(pictures.pixels_with_another_label()),
        ),
    })
}

/// All three share the network's colour scale.
#[component]
fn Heatmap(
    frame: Memo<Option<Shared<Frame>>>,
    caption: &'static str,
    values: fn(&TreePictures) -> Vec<f64>,
    ink: fn(f64) -> [u8; 4],
) -> impl IntoView {
    let canvas = NodeRef::<html::Canvas>::new();
    let scaled = move |all: &TreePictures| (values(all), largest_size(all.network.iter().copied()));
    let shown = Memo::new(move |_| frame.get().and_then(|frame| pictures(&frame).map(scaled)).unwrap_or_default());
    Effect::new(move || {
        let (values, scale) = &*shown.read();
        let pixels: Vec<_> = values.iter().map(|value| ink(value / scale.max(f64::MIN_POSITIVE))).collect();
        canvas.get().and_then(|canvas| put_pixels(&canvas, TreePictures::SIDE, &pixels));
    });
    let range = move || {
        let values = &shown.read().0;
        let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).map(number));
        low.zip(high).map(|(low, high)| format!("{low} to {high}"))
    };
    view! {
        <figure>
            <canvas node_ref=canvas role="img" aria-label=caption></canvas>
            <figcaption>{caption} <span class="quiet">{range}</span></figcaption>
        </figure>
    }
}
