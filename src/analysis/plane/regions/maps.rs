//! The affine maps of a network's neurons on the cell that a walk is at, and the sizes of their terms.

use wide::f64x2;

use crate::base::geometry::Line;
use crate::network::{Layer, Network, NeuronId, StateLayout};

/// Neurons are handled four at a time, as two pairs.
pub type Quad = [f64x2; 2];

const ZERO: Quad = [f64x2::ZERO; 2];

fn lane(quad: &Quad, neuron: usize) -> f64 {
    bytemuck::cast_ref::<_, [f64; 4]>(quad)[neuron % 4]
}

fn lane_mut(quad: &mut Quad, neuron: usize) -> &mut f64 {
    &mut bytemuck::cast_mut::<_, [f64; 4]>(quad)[neuron % 4]
}

/// The affine maps a·x + b·y + c of four neurons.
#[derive(Clone, Copy)]
pub struct QuadMaps {
    pub a: Quad,
    pub b: Quad,
    pub c: Quad,
    /// A bound on [`TermSizes::of`] that holds in every state.
    pub most_terms: Quad,
    bias: Quad,
}

/// An input of a layer that is on, and its map.
pub type ActiveInput = (usize, Line);

/// One layer's maps, and the weights that make them.
pub struct LayerMaps {
    pub quads: Vec<QuadMaps>,
    inputs: usize,
    /// Quad by quad, and then input by input.
    weights: Vec<Quad>,
}

impl LayerMaps {
    /// `most_terms` bounds the terms of each of the layer's inputs.
    pub fn new(layer: &Layer, most_terms: impl Fn(usize) -> f64) -> Self {
        let inputs = layer.inputs();
        let mut quads =
            vec![QuadMaps { a: ZERO, b: ZERO, c: ZERO, most_terms: ZERO, bias: ZERO }; layer.width().div_ceil(4)];
        let mut weights = vec![ZERO; quads.len() * inputs];
        for (neuron, &bias) in layer.bias.iter().enumerate() {
            let mut terms = bias.abs();
            for (input, (quad, &weight)) in weights[neuron / 4 * inputs..].iter_mut().zip(layer.row(neuron)).enumerate()
            {
                *lane_mut(quad, neuron) = weight;
                terms += weight.abs() * most_terms(input);
            }
            *lane_mut(&mut quads[neuron / 4].bias, neuron) = bias;
            *lane_mut(&mut quads[neuron / 4].most_terms, neuron) = terms;
        }
        Self { quads, inputs, weights }
    }

    #[inline(always)]
    pub fn line(&self, neuron: usize) -> Line {
        let QuadMaps { a, b, c, .. } = &self.quads[neuron / 4];
        Line { a: lane(a, neuron), b: lane(b, neuron), c: lane(c, neuron) }
    }

    #[inline(always)]
    pub fn most_terms(&self, neuron: usize) -> f64 {
        lane(&self.quads[neuron / 4].most_terms, neuron)
    }

    /// Makes the maps anew, from those of the inputs that are on.
    #[inline(always)]
    pub fn compose(&mut self, active: &[ActiveInput]) {
        for (index, quad) in self.quads.iter_mut().enumerate() {
            let weights = &self.weights[index * self.inputs..][..self.inputs];
            let (mut a, mut b, mut c) = (ZERO, ZERO, quad.bias);
            for (input, line) in active {
                for (pair, &weight) in weights[*input].iter().enumerate() {
                    a[pair] += weight * line.a;
                    b[pair] += weight * line.b;
                    c[pair] += weight * line.c;
                }
            }
            (quad.a, quad.b, quad.c) = (a, b, c);
        }
    }
}

/// For each neuron, a bound on the sum of the sizes of all terms in its value, layer after layer.
///
/// It is only needed for a value that is very near 0, so it is found on demand.
pub struct TermSizes<'a> {
    network: &'a Network,
    layout: &'a StateLayout,
    /// The largest size of each input.
    reach: [f64; 2],
    /// Of the first layers, as far as they were asked for.
    known: Vec<Vec<f64>>,
}

impl<'a> TermSizes<'a> {
    pub fn new(network: &'a Network, layout: &'a StateLayout, reach: [f64; 2]) -> Self {
        Self { network, layout, reach, known: Vec::new() }
    }

    /// The state before this layer has changed.
    #[inline(always)]
    pub fn forget_from(&mut self, layer: usize) {
        self.known.truncate(layer);
    }

    pub fn of(&mut self, neuron: NeuronId, state: &[u64]) -> f64 {
        for depth in self.known.len()..=neuron.layer() {
            let layer = &self.network.layers()[depth];
            let is_on = |input: usize| depth == 0 || self.layout.is_on(state, NeuronId::new(depth - 1, input));
            let earlier = self.known.last().map_or(&self.reach[..], Vec::as_slice);
            let active: Vec<_> = earlier.iter().enumerate().filter(|&(input, _)| is_on(input)).collect();
            let size = |(neuron, bias): (usize, &f64)| {
                let weights = layer.row(neuron);
                active.iter().fold(bias.abs(), |sum, &(input, size)| sum + weights[input].abs() * size)
            };
            self.known.push(layer.bias.iter().enumerate().map(size).collect());
        }
        self.known[neuron.layer()][neuron.index()]
    }
}
