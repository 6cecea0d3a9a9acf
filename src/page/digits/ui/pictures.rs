//! Digits, weights and arrays, pixel by pixel.

use leptos::html;
use leptos::prelude::*;

use super::state::DigitsState;
use crate::circuit::{Atom, Node, NodeId};
use crate::page::digits::{ARRAY_WIDTH, DigitImage, GateStatistics, ImageSet, ImageSubset, SIDE};
use crate::page::widgets::{put_pixels, shade};

/// `pixels` is called again when the theme changes.
fn picture(class: &'static str, label: String, width: usize, pixels: impl Fn() -> Vec<[u8; 4]> + 'static) -> AnyView {
    let canvas = NodeRef::<html::Canvas>::new();
    Effect::new(move |_| canvas.get().and_then(|canvas| put_pixels(&canvas, width, &pixels())));
    view! { <canvas class=class node_ref=canvas role="img" aria-label=label></canvas> }.into_any()
}

/// Values from −1 to 1, in the colours of False and True.
fn tinted(class: &'static str, label: String, width: usize, values: Vec<f64>) -> AnyView {
    // Squared, as `difference` takes a square root, which would turn faint values into noise.
    picture(class, label, width, move || values.iter().map(|value| shade::difference(value * value.abs())).collect())
}

/// Ink on a clear ground.
pub fn handwriting(label: String, image: &DigitImage) -> AnyView {
    let inks = image.pixels();
    picture("picture ink", label, SIDE, move || inks.map(|ink| [0, 0, 0, ink]).to_vec())
}

/// An atom's weight on each pixel.
pub fn weights(study: &GateStatistics, atom: &Atom) -> AnyView {
    tinted("picture weights", "Its weights".to_owned(), SIDE, study.model.weight_picture(atom, &study.spreads))
}

/// The same for a node of the exact circuit, if it is an atom.
pub fn weights_of(study: &GateStatistics, node: NodeId) -> Option<AnyView> {
    let (Node::Atom(atom), None) = (study.circuit().node(node), study.facts(node).splice) else { return None };
    Some(weights(study, atom))
}

/// Figure 3's array of a node that accepts some validation images. The column of a `flagged` digit is framed.
pub fn array(accepted: &ImageSubset, label: String, flagged: Option<usize>) -> AnyView {
    let library = expect_context::<DigitsState>().worker.shown.get_value();
    let values = accepted.array(&library.all(ImageSet::Validation));
    view! {
        <span class="array">
            {tinted("", label, ARRAY_WIDTH, values)}
            {flagged.map(|digit| view! { <i class="gap" style=format!("--digit:{digit}")></i> })}
        </span>
    }
    .into_any()
}
