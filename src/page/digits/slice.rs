//! The exact regions on the plane through three images. On it the network has two inputs, like those of the Lab.

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::image::DigitImage;
use crate::analysis::plane::{Boundary, PlaneAnalysis, PlaneRegions};
use crate::base::geometry::{Bounds, PlaneDomain, Point, Polygons};
use crate::base::job::{Budget, Limit};
use crate::network::{Activation, Layer, Network};

/// Where the three images lie, and the part of their plane that is cut.
pub const CORNERS: [Point; 3] = [[-1.0, 0.0], [1.0, 0.0], [0.0, HEIGHT]];
pub const WINDOW: Bounds = Bounds { min: [-2.25, -0.625], max: [2.25, 2.375] };
const HEIGHT: f64 = 1.75;

#[derive(Serialize, Deserialize)]
pub struct ImagePlane {
    pub regions: PlaneRegions,
    pub boundary: Boundary,
    pub true_set: Polygons,
}

impl ImagePlane {
    /// `corners` are the linear layer's outputs on the three images.
    pub async fn new(network: &Network, corners: &[Vec<f64>; 3]) -> Result<Self, Limit> {
        let [left, right, top] = corners;
        let bias = Array1::from_shape_fn(left.len(), |neuron| (left[neuron] + right[neuron]) / 2.0);
        let weights = Array2::from_shape_fn((left.len(), 2), |(neuron, axis)| match axis {
            0 => right[neuron] - bias[neuron],
            _ => (top[neuron] - bias[neuron]) / HEIGHT,
        });
        let layers = [&[Layer { weights, bias, activation: Activation::Linear }], &network.layers()[1..]].concat();
        let on_plane = Network::from_layers(layers).map_err(|_| Limit::Overflow)?;
        let domain = PlaneDomain::boxed(WINDOW);
        let PlaneAnalysis { regions, boundary, .. } = PlaneAnalysis::new(&on_plane, domain, &Budget::PAGE).await?;
        Ok(Self { true_set: regions.true_set(), regions, boundary })
    }

    pub fn corners(network: &Network, images: &[DigitImage; 3]) -> [Vec<f64>; 3] {
        images.each_ref().map(|image| image.through(&network.layers()[0]))
    }
}
