//! Bounds that show a label to be constant on a convex set, with no linear program.
//!
//! Each ReLU lies between two lines on the range of its sum. Putting those in its place, from the last layer back to
//! the first, leaves an affine function, which is greatest at a corner. Every sum is taken to be known only up to a
//! slack that covers its rounding, so rounding can leave a label open but never settle it. See docs/method.md.

use wide::f64x2;

use crate::network::{Activation, Conditions, Cuboid, Layer};

/// Added to every size and slack, which covers underflow.
const FLOOR: f64 = 1e-60;
/// With more slack than this a sum may have overflowed.
const CEILING: f64 = 1e200;
const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// For each ReLU layer, the least and the greatest that each neuron's sum can be.
pub type NeuronRanges = Vec<Vec<[f64; 2]>>;

/// A point as 1 and its coordinates, or an affine map as its bias and its weights. Unused places hold 0.
pub type RoughVector = [f64; 8];

/// A cell and one layer's maps on it, in 64-bit numbers.
pub struct RoughCell {
    pub dimensions: usize,
    pub corners: Vec<RoughVector>,
    /// Each with the most by which its value at a corner differs from the true one at the true corner.
    pub maps: Vec<(RoughVector, f64)>,
}

/// Bounds some conditions on boxes and on cells.
pub struct Bounder {
    conditions: Conditions,
    /// The places of the ReLU layers among the hidden ones.
    relu_layers: Vec<usize>,
    /// The most that all the sums of one bound can be off, as a share of their terms.
    rounding: f64,
}

/// What bounds showed of a set.
pub struct BoundedLabel {
    /// Whether the conditions hold all over it, or nowhere.
    pub label: Option<bool>,
    pub steps: u64,
}

impl Bounder {
    pub fn new(conditions: Conditions) -> Self {
        let hidden = &conditions.hidden;
        let relu_layers = (0..hidden.len()).filter(|&place| hidden[place].activation == Activation::Relu).collect();
        let terms = hidden.iter().map(Layer::inputs).sum::<usize>() + conditions.clauses[0][0].len();
        Self { rounding: 4.0 * (terms + 16) as f64 * f64::EPSILON, relu_layers, conditions }
    }

    /// The ranges before anything is known.
    pub fn unbounded(&self) -> NeuronRanges {
        self.relu_layers.iter().map(|&place| vec![UNBOUNDED; self.conditions.hidden[place].width()]).collect()
    }

    /// Narrows `ranges`, which must hold on the box.
    pub fn on_box(&self, cuboid: &Cuboid, ranges: &mut NeuronRanges) -> BoundedLabel {
        let sizes = cuboid.min.iter().zip(&cuboid.max).map(|(low, high)| low.abs().max(high.abs()));
        self.finish(Relaxation::new(ConvexSet::Box(cuboid), sizes, self.rounding), 0, ranges)
    }

    /// The same on a cell, on which the sums of one ReLU layer are affine.
    pub fn on_cell(&self, layer: usize, cell: &RoughCell, ranges: &mut NeuronRanges) -> BoundedLabel {
        let size = |axis: usize| cell.corners.iter().fold(0.0, |size, corner| corner[axis].abs().max(size));
        let sizes = (1..=cell.dimensions).map(size);
        let mut relaxation = Relaxation::new(ConvexSet::Hull(&cell.corners), sizes, self.rounding);
        relaxation.add(cell.maps.iter().map(|(map, error)| (&map[1..], map[0], *error)), Some(&mut ranges[layer]));
        self.finish(relaxation, self.relu_layers[layer] + 1, &mut ranges[layer + 1..])
    }

    /// Goes on from the hidden layer `first`, with the ranges of the ReLU layers from there on.
    fn finish(&self, mut relaxation: Relaxation, first: usize, ranges: &mut [Vec<[f64; 2]>]) -> BoundedLabel {
        let mut ranges = ranges.iter_mut();
        for layer in &self.conditions.hidden[first..] {
            let sums = (0..layer.width()).map(|neuron| (layer.row(neuron), layer.bias[neuron], 0.0));
            relaxation.add(sums, if layer.activation == Activation::Relu { ranges.next() } else { None });
        }
        let mut label = Some(false);
        for clause in &self.conditions.clauses {
            match relaxation.all_hold(clause) {
                Some(true) => return BoundedLabel { label: Some(true), steps: relaxation.steps },
                Some(false) => {}
                None => label = None,
            }
        }
        BoundedLabel { label, steps: relaxation.steps }
    }
}

enum ConvexSet<'a> {
    Box(&'a Cuboid),
    Hull(&'a [RoughVector]),
}

impl ConvexSet<'_> {
    /// The greatest values of two linear functions.
    fn greatest(&self, weights: &[f64x2]) -> f64x2 {
        match self {
            Self::Box(Cuboid { min, max }) => {
                let sides = weights.iter().zip(min.iter().zip(max));
                sides.fold(f64x2::ZERO, |sum, (&weight, (&low, &high))| sum + (weight * low).fast_max(weight * high))
            }
            Self::Hull(corners) => {
                let weights: [f64x2; 6] = std::array::from_fn(|axis| weights.get(axis).copied().unwrap_or_default());
                let value = |corner: &RoughVector| {
                    let term = |axis: usize| weights[axis] * corner[axis + 1];
                    (term(0) + term(1)) + (term(2) + term(3)) + (term(4) + term(5))
                };
                corners.iter().map(value).fold(f64x2::splat(f64::NEG_INFINITY), f64x2::fast_max)
            }
        }
    }

    fn steps(&self) -> usize {
        match self {
            Self::Box(cuboid) => cuboid.inputs(),
            Self::Hull(corners) => 4 * corners.len(),
        }
    }
}

/// A neuron that may be on. With z its sum, its output is from `below`·z to `above`·(z − `low`).
struct RelaxedNeuron {
    bias: f64,
    slack: f64,
    low: f64,
    below: f64,
    above: f64,
}

/// The neurons of a layer that may be on, with their weights on those of the layer before.
struct RelaxedLayer {
    inputs: usize,
    weights: Vec<f64>,
    neurons: Vec<RelaxedNeuron>,
}

/// Some layers of a network, between lines.
struct Relaxation<'a> {
    set: ConvexSet<'a>,
    layers: Vec<RelaxedLayer>,
    /// The places of the last layer's outputs that may not be 0, each with the most that its size can be.
    live: Vec<(usize, f64)>,
    rounding: f64,
    /// Room for two layers' factors. One lane is for an upper bound on a sum, and one for that on its negation.
    factors: [Vec<f64x2>; 2],
    steps: u64,
}

impl<'a> Relaxation<'a> {
    fn new(set: ConvexSet<'a>, sizes: impl Iterator<Item = f64>, rounding: f64) -> Self {
        let live = sizes.map(|size| size + FLOOR).enumerate().collect();
        Self { set, layers: Vec::new(), live, rounding, factors: Default::default(), steps: 0 }
    }

    /// Adds a layer, from each neuron's weights, bias and error. A ReLU layer has `ranges`, which are narrowed.
    fn add<'w>(
        &mut self,
        sums: impl ExactSizeIterator<Item = (&'w [f64], f64, f64)>,
        mut ranges: Option<&mut Vec<[f64; 2]>>,
    ) {
        let (width, inputs) = (sums.len(), self.live.len());
        let mut layer =
            RelaxedLayer { inputs, weights: Vec::with_capacity(width * inputs), neurons: Vec::with_capacity(width) };
        let mut live = Vec::with_capacity(width);
        for (place, (weights, bias, error)) in sums.enumerate() {
            let range = ranges.as_mut().map(|ranges| &mut ranges[place]);
            if range.as_ref().is_some_and(|[_, high]| *high <= 0.0) {
                continue;
            }
            let terms = self.terms(weights, bias);
            let slack = self.rounding * terms + error + FLOOR;
            let mut size = terms + slack;
            let mut neuron = RelaxedNeuron { bias, slack, low: 0.0, below: 1.0, above: 1.0 };
            if let Some([low, high]) = range {
                if *low < 0.0 {
                    let [least, most] = self.range(weights, bias, slack);
                    (*low, *high) = (low.max(least).max(-size), high.min(most).min(size));
                }
                if *high <= 0.0 {
                    continue;
                }
                if *low < 0.0 {
                    let above = *high / (*high - *low) * (1.0 + 4.0 * f64::EPSILON);
                    neuron = RelaxedNeuron { low: *low, below: f64::from(*high > -*low), above, ..neuron };
                }
                size = size.min(*high);
            }
            layer.weights.extend(self.live.iter().map(|&(input, _)| weights[input]));
            layer.neurons.push(neuron);
            live.push((place, size + FLOOR));
        }
        self.steps += (2 * layer.weights.len() + 4 * width) as u64;
        self.layers.push(layer);
        self.live = live;
    }

    /// Whether some sums of the last layer are all ≥ 0 all over the set, or one of them nowhere.
    fn all_hold(&mut self, rows: &[Vec<f64>]) -> Option<bool> {
        let mut label = Some(true);
        for (&bias, weights) in rows.iter().filter_map(|row| row.split_last()) {
            let [low, high] = self.range(weights, bias, self.rounding * self.terms(weights, bias) + FLOOR);
            if high < 0.0 {
                return Some(false);
            }
            label = label.filter(|_| low >= 0.0);
        }
        label
    }

    /// The most that the sizes of the terms of a sum of the last layer add up to.
    fn terms(&self, weights: &[f64], bias: f64) -> f64 {
        self.live.iter().fold(bias.abs(), |terms, &(input, size)| terms + weights[input].abs() * size)
    }

    /// The least and the greatest that a sum of the last layer can be.
    fn range(&mut self, weights: &[f64], bias: f64, slack: f64) -> [f64; 2] {
        let signs = f64x2::from_array([-1.0, 1.0]);
        let [factors, earlier] = &mut self.factors;
        factors.clear();
        factors.extend(self.live.iter().map(|&(input, _)| signs * weights[input]));
        let mut constant = signs * bias;
        let mut slack = f64x2::splat(slack);
        for layer in self.layers.iter().rev() {
            earlier.clear();
            earlier.resize(layer.inputs, f64x2::ZERO);
            for (place, (neuron, &factor)) in layer.neurons.iter().zip(&*factors).enumerate() {
                let rising = factor.fast_max(f64x2::ZERO) * neuron.above;
                let through = rising + factor.fast_min(f64x2::ZERO) * neuron.below;
                constant += through * neuron.bias - rising * neuron.low;
                slack += factor.abs() * neuron.slack;
                let row = &layer.weights[place * layer.inputs..][..layer.inputs];
                earlier.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += through * weight);
            }
            std::mem::swap(factors, earlier);
            self.steps += (layer.weights.len() / 2 + 4 * layer.neurons.len()) as u64;
        }
        self.steps += self.set.steps() as u64;
        let [depth, height] = (self.set.greatest(factors) + constant + slack).to_array();
        if slack.reduce_add() < CEILING { [-depth, height] } else { UNBOUNDED }
    }
}
