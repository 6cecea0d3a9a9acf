//! MinimalDescrip, worked through with a network's own numbers.

use leptos::prelude::*;

use super::parts::raised;
use crate::base::text::{counted, grouped};
use crate::capacity::{Capacity, LayerReduction, MinimalDescription, NetworkMeasures, Quantity};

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
    let row = |class: &'static str, name: &'static str, value: fn(&LayerReduction) -> usize| {
        view! {
            <tr>
                <th scope="row">
                    <i class=format!("key {class}")></i>
                    {scripted(name)}
                </th>
                {layers.iter().map(|layer| view! { <td>{value(layer)}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <table class="widths" aria-label="Effective widths">
            <tbody>
                <tr class="bars" aria-hidden="true">
                    <th></th>
                    {layers.iter().map(bar).collect_view()}
                </tr>
                <tr class="quiet">
                    <th scope="row">"layer l"</th>
                    {(1..=layers.len()).map(|layer| view! { <th scope="col">{layer}</th> }).collect_view()}
                </tr>
                {row("real", "real width", |layer| layer.width)}
                {row("ever-on", "ever on, n[l]", |layer| layer.ever_on)}
                {row("", "rank, t[l]", |layer| layer.rank)}
                {row("effective", "effective, r[l]", |layer| layer.effective)}
            </tbody>
        </table>
    }
}

fn steps(description: &MinimalDescription, measures: &NetworkMeasures) -> impl IntoView + use<> {
    let Capacity { k, s, d, .. } = description.capacity();
    let [k, s] = [k, s].map(|count| grouped(count as usize));
    let terms: Vec<String> = description.terms().iter().map(|[from, to]| format!("{from}·{to}")).collect();
    let steps = [
        (
            format!("r[l] = min(n[l], t[l]·r[l+1]), from 1 at the output; r[0] = {}", description.inputs + 1),
            None,
            "Over Σ₀, n[l] of a layer's neurons are ever on, and their on/off patterns have rank t[l].",
        ),
        (
            format!("k = ∑ (r[l] − 1)·r[l+1] = {} = ", terms.join(" + ")),
            Some(k.clone()),
            "The parameters that are left.",
        ),
        (
            format!("s = |Σ₀|² = {}² = ", description.boundary_states),
            Some(s.clone()),
            "The inequalities in the formula.",
        ),
        (
            "d = ".to_owned(),
            Some(d.to_string()),
            "Their degree: the number of layers with r[l] > 1, the input included.",
        ),
        (
            format!("VC^Bool = 2k·log₂(8e·s·d) = 2·{k}·log₂(8e·{s}·{d}) = "),
            Some(Quantity::VcBool.text_of(measures)),
            "A bound on the VC dimension of all formulas of this size.",
        ),
    ];
    let item = |(formula, result, meaning): (String, Option<String>, &'static str)| {
        view! { <li>{scripted(&formula)} <b>{result}</b> <small>{scripted(meaning)}</small></li> }
    };
    view! { <ol class="working">{steps.map(item).collect_view()}</ol> }
}

/// As [`raised`], and what is in square brackets is lowered.
fn scripted(text: &str) -> impl IntoView + use<> {
    let part = |(index, part): (usize, &str)| {
        if index.is_multiple_of(2) {
            raised(part).into_any()
        } else {
            view! { <sub>{part.to_owned()}</sub> }.into_any()
        }
    };
    text.split(['[', ']']).enumerate().map(part).collect_view()
}
