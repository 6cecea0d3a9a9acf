//! The two counts of Σ and Σ₀, and the key to the input space's marks.

use leptos::prelude::*;

use super::paint::class_ink;
use crate::analysis::Form;
use crate::base::text::grouped;
use crate::draw::marks::mark;
use crate::draw::svg::polyline;
use crate::page::lab::Run;
use crate::page::lab::frame::PlaneStructure;
use crate::page::lab::ui::context::LabContext;
use crate::page::lab::ui::engine::Engine;
use crate::page::widgets::{Check, Choice, Key, Term};

const GRID_SIDES: [usize; 7] = [16, 32, 64, 128, 256, 512, 1024];

/// A number of the frame on show, or a dash.
fn count(engine: Engine, of: fn(&PlaneStructure) -> Option<usize>) -> impl IntoView {
    move || engine.frame.get().and_then(|frame| of(frame.structure()?)).map_or_else(|| "–".to_owned(), grouped)
}

/// Picking a method builds the circuit from its Σ₀.
#[component]
pub fn Counts() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let form = move || lab.view.read().form;
    let grid = lab.watch(|view| view.grid);
    let is_grid = move || form() == Form::Grid;
    let exact_form = StoredValue::new(Form::Minimal);
    let show_grid = move || {
        exact_form.set_value(form());
        lab.show(Form::Grid);
    };
    let side_option = move |side: Option<usize>| {
        let name = side.map_or_else(|| "one point a pixel".to_owned(), |side| format!("{side} × {side}"));
        view! { <option value=side.unwrap_or(0) prop:selected=move || grid.get() == side>{name}</option> }
    };
    let set_side =
        move |event| lab.view.write().grid = event_target_value(&event).parse().ok().filter(|&side| side > 0);
    let show_all = move || lab.show(exact_form.get_value());
    // A link can pin the side of another screen's canvas.
    let from_link = move || grid.get().filter(|side| !GRID_SIDES.contains(side)).map(|side| side_option(Some(side)));
    view! {
        <table class="counts">
            <tr>
                <th scope="col">"Circuit from"</th>
                <th scope="col">
                    <Term meaning="Σ is the set of on/off patterns that the neurons take. Each is one convex region, on which the network is affine.">
                        "Σ"
                    </Term>
                    " regions"
                </th>
                <th scope="col">
                    <Term meaning="Σ₀ is the patterns whose region meets the decision boundary. The circuit is built from them alone.">
                        "Σ₀"
                    </Term>
                    " on the boundary"
                </th>
            </tr>
            <tr id="exact-counts">
                <th scope="row">
                    <Choice title="Cut polygons to find every region" chosen=Signal::derive(move || !is_grid()) choose=show_all>
                        "Every region"
                    </Choice>
                </th>
                <td>{count(engine, |structure| Some(structure.counts[0]))}</td>
                <td>{count(engine, |structure| Some(structure.counts[1]))}</td>
            </tr>
            <tr id="grid-counts">
                <th scope="row">
                    <Choice title="Look at pixel centres only, as the paper's Algorithm 1 does" chosen=Signal::derive(is_grid) choose=show_grid>
                        "Grid"
                    </Choice>
                    <select aria-label="Grid size" on:change=set_side>
                        {side_option(None)}
                        {GRID_SIDES.map(|side| side_option(Some(side))).collect_view()}
                        {from_link}
                    </select>
                </th>
                <td>{count(engine, |structure| Some(structure.grid.as_ref()?.regions))}</td>
                <td>{count(engine, |structure| Some(structure.grid.as_ref()?.boundary_states))}</td>
            </tr>
        </table>
    }
}

/// What the two colours stand for.
#[component]
pub fn Labels() -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let units = lab.watch_run(Run::units);
    let label = move |value: bool| move || units.read().class_name(value.into());
    // Other classes are named where they are chosen.
    view! {
        <div class="legend" hidden=move || units.with(|units| units.has_several_classes() || !units.colours.is_empty())>
            <Key class="true" sign="+">{label(true)}</Key>
            <Key class="false" sign="−">{label(false)}</Key>
        </div>
    }
}

/// A class's mark, in its colour.
#[component]
pub fn ClassMark(class: usize) -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let units = lab.watch_run(Run::units);
    let shape: String = mark(class, [8.0; 2], 5.0).map(polyline).collect();
    // A picture's colour may be the paper's, so it is shown as a patch.
    let colour =
        move |is_patch: bool| (units.read().colours.is_empty() != is_patch).then(|| class_ink(&units.read(), class));
    view! {
        <svg class="icon class-mark" viewBox="0 0 16 16" aria-hidden="true" style:color=move || colour(false)>
            <rect width="16" height="16" rx="3" fill=move || colour(true).unwrap_or_else(|| "none".to_owned()) />
            <path d=shape />
        </svg>
    }
}

/// What is drawn over the labels.
#[component]
pub fn Overlays() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let depth = lab.watch_run(|run| run.network().hidden().len());
    let layers = lab.watch(|view| view.layers);
    let shown_layers = move || layers.get().unwrap_or(usize::MAX).min(depth.get());
    let reveal = move |event| {
        lab.view.write().layers = event_target_value(&event).parse().ok().filter(|&count| count < depth.get())
    };
    let range = move || match shown_layers() {
        0 => "none".to_owned(),
        1 => "layer 1".to_owned(),
        count => format!("layers 1–{count}"),
    };
    let missed = count(engine, |structure| Some(structure.grid.as_ref()?.missed.len()));
    view! {
        <div class="legend">
            <Check checked=lab.watch(|view| view.show_test) set=move |on| lab.view.write().show_test = on>"test points"</Check>
            <Check checked=lab.watch(|view| !view.hide_boundary_regions) set=move |on: bool| lab.view.write().hide_boundary_regions = !on>
                <i class="key region"></i>
                "Σ₀ regions"
            </Check>
            <Check checked=lab.watch(|view| !view.hide_missed) set=move |on: bool| lab.view.write().hide_missed = !on>
                <i class="key missed"></i>
                <span id="missed">{missed}</span>
                " missed by the grid"
            </Check>
            <label class="slider">
                <i class="key fold"></i>
                "Neuron lines"
                <input type="range" min="0" max=depth prop:value=move || (depth.track(), shown_layers()).1 on:input=reveal />
                <output>{range}</output>
            </label>
        </div>
    }
}
