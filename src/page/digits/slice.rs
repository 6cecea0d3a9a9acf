//! The plane through three images. On it the network has two inputs, like those of the Lab.

use ndarray::{Array1, Array2};

use super::image::DigitImage;
use crate::base::geometry::{Bounds, Point};
use crate::base::job::Limit;
use crate::draw::viewport::Viewport;
use crate::network::{Activation, Layer, Network};

/// Where the three images lie, and the part of their plane that is drawn.
pub const CORNERS: [Point; 3] = [[-1.0, 0.0], [1.0, 0.0], [0.0, HEIGHT]];
pub const WINDOW: Viewport =
    Viewport { bounds: Bounds { min: [-2.25, -0.625], max: [2.25, 2.375] }, size: [660.0, 440.0] };
const HEIGHT: f64 = 1.75;

/// A digit network as a function of the place on that plane.
pub fn on_plane(network: &Network, images: &[DigitImage; 3]) -> Result<Network, Limit> {
    let [left, right, top] = images.each_ref().map(|image| image.through(&network.layers()[0]));
    let bias = Array1::from_shape_fn(left.len(), |neuron| (left[neuron] + right[neuron]) / 2.0);
    let weights = Array2::from_shape_fn((left.len(), 2), |(neuron, axis)| match axis {
        0 => right[neuron] - bias[neuron],
        _ => (top[neuron] - bias[neuron]) / HEIGHT,
    });
    let layers = [&[Layer { weights, bias, activation: Activation::Linear }], &network.layers()[1..]].concat();
    Network::from_layers(layers).map_err(|_| Limit::Overflow)
}
