//! MinimalDescrip, worked through with a network's own numbers.

use leptos::prelude::*;

use crate::base::text::{counted, grouped};
use crate::capacity::{Capacity, LayerReduction, MinimalDescription, NetworkMeasures, Quantity};
use crate::page::widgets::{raised, row};

#[component]
pub fn Worked(measures: NetworkMeasures) -> impl IntoView {
    let counts = measures.regions.zip(measures.boundary_states).map(|(regions, boundary)| {
        let parameters = counted(measures.parameters, "parameter");
        let regions = counted(regions, "region");
        format!("It has {parameters}, and {regions} in the data's box. Σ₀ holds {} of them.", grouped(boundary))
    });
    let body = match &measures.description {
        Some(description) => (layers(description), steps(description, &measures)).into_any(),
        None => {
            let reason = Quantity::VcBool.why_undefined(&measures);
            view! { <p class="caveat">"There is nothing to describe, as " {reason} "."</p> }.into_any()
        }
    };
    view! {
        <div>
            <h3>"How much of it does the boundary need? " <span class="quiet">"The paper's MinimalDescrip"</span></h3>
            <p>{counts}</p>
            {body}
        </div>
    }
}

fn layers(MinimalDescription { layers, .. }: &MinimalDescription) -> impl IntoView + use<> {
    let widest = layers.iter().map(|layer| layer.width).max().unwrap_or(1);
    let bar = |layer: &LayerReduction| {
        let part = |class: &'static str, count: usize| view! { <i class=class style=format!("height:{}%", 100.0 * count as f64 / widest as f64)></i> };
        view! { <td>{part("real", layer.width)} {part("ever-on", layer.ever_on)} {part("effective", layer.effective)}</td> }
    };
    let widths = |class: &'static str, name: &'static str, value: fn(&LayerReduction) -> usize| {
        let cells = layers.iter().map(|layer| view! { <td>{value(layer)}</td> }).collect_view();
        row(view! { <i class=format!("key {class}")></i> {scripted(name)} }, cells)
    };
    view! {
        <table class="widths" aria-label="Effective widths">
            <tbody>
                <tr class="bars" aria-hidden="true"><th></th> {layers.iter().map(bar).collect_view()}</tr>
                <tr class="quiet">
                    <th scope="row">"layer l"</th>
                    {(1..=layers.len()).map(|layer| view! { <th scope="col">{layer}</th> }).collect_view()}
                </tr>
                {widths("real", "real width", |layer| layer.width)}
                {widths("ever-on", "ever on, n[l]", |layer| layer.ever_on)}
                {widths("", "rank, t[l]", |layer| layer.rank)}
                {widths("effective", "effective, r[l]", |layer| layer.effective)}
            </tbody>
        </table>
    }
}

fn steps(description: &MinimalDescription, measures: &NetworkMeasures) -> impl IntoView + use<> {
    let Capacity { k, s, d, .. } = description.capacity();
    let [k, s] = [k, s].map(|count| grouped(count as usize));
    let terms: Vec<String> = description.terms().iter().map(|[from, to]| format!("{from}·{to}")).collect();
    let (terms, inputs, states) = (terms.join(" + "), description.inputs + 1, description.boundary_states);
    let step = |formula: &str, result: &str, meaning: &str| {
        view! { <li>{scripted(formula)} <b>{result.to_owned()}</b> <small>{scripted(meaning)}</small></li> }
    };
    let reduction = format!("r[l] = min(n[l], t[l]·r[l+1]), from 1 at the output; r[0] = {inputs}");
    let dimension = format!("VC^Bool = 2k·log₂(8e·s·d) = 2·{k}·log₂(8e·{s}·{d}) = ");
    let steps = [
        step(
            &reduction,
            "",
            "Over Σ₀, n[l] of a layer's neurons are ever on, and their on/off patterns have rank t[l].",
        ),
        step(&format!("k = ∑ (r[l] − 1)·r[l+1] = {terms} = "), &k, "The parameters that are left."),
        step(&format!("s = |Σ₀|² = {states}² = "), &s, "The inequalities in the formula."),
        step("d = ", &d.to_string(), "Their degree: the number of layers with r[l] > 1, the input included."),
        step(
            &dimension,
            &Quantity::VcBool.text_of(measures),
            "A bound on the VC dimension of all formulas of this size.",
        ),
    ];
    view! { <ol class="working">{steps}</ol> }
}

/// As [`raised`], and what is in square brackets is lowered.
fn scripted(text: &str) -> impl IntoView + use<> {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => raised(part),
        _ => view! { <sub>{part.to_owned()}</sub> }.into_any(),
    };
    text.split(['[', ']']).enumerate().map(part).collect_view()
}
