//! Values that are affine functions of one layer, and the layers that a graph has made so far.
//!
//! Every ReLU starts a layer. So does a product of values that are themselves products, which keeps a file's linear
//! layers as it has them. Values of different layers can meet only if nothing but linear layers lies between.

use std::rc::Rc;

use ndarray::{Array1, Array2};

use crate::io::model::chain::check_width;
use crate::io::model::{MAX_WEIGHTS, ModelError, TOO_MANY_WEIGHTS};
use crate::network::{Activation, Layer};

/// In multiplications. Any number of nodes may share a tensor, so a file's size does not bound the work.
const MAX_WORK: usize = 12 * MAX_WEIGHTS;
/// What it costs to keep one number.
pub const NUMBER_COST: usize = 3;
const MAX_DEPTH: usize = 256;

#[derive(Clone, PartialEq)]
enum AffineTerms {
    Constant,
    /// One output of the layer.
    Unit(usize),
    /// The first output, less a slope times the second.
    Leaky(usize, usize, f64),
    /// A weight for each output. Those past the end are 0.
    Dense(Rc<[f64]>),
}

/// scale·terms + shift.
#[derive(Clone, PartialEq)]
pub struct AffineValue {
    /// A place in the [`LayerTree`], where 0 is the inputs.
    layer: usize,
    terms: AffineTerms,
    scale: f64,
    shift: f64,
}

impl AffineValue {
    pub fn constant(value: f64) -> Self {
        Self { layer: 0, terms: AffineTerms::Constant, scale: 0.0, shift: value }
    }

    pub fn input(place: usize) -> Self {
        Self::unit(0, place)
    }

    fn unit(layer: usize, place: usize) -> Self {
        Self { layer, terms: AffineTerms::Unit(place), scale: 1.0, shift: 0.0 }
    }

    pub fn as_constant(&self) -> Option<f64> {
        (self.terms == AffineTerms::Constant).then_some(self.shift)
    }

    /// The input that it is, unchanged.
    pub fn as_input(&self) -> Option<usize> {
        let AffineTerms::Unit(place) = self.terms else { return None };
        (*self == Self::input(place)).then_some(place)
    }

    /// The input that it is a scaling of, and the value of that at which it is `value`.
    pub fn solved_for(&self, value: f64) -> Option<(usize, f64)> {
        let AffineTerms::Unit(place) = self.terms else { return None };
        (self.layer == 0 && self.scale != 0.0).then(|| (place, (value - self.shift) / self.scale))
    }

    /// Whether the two differ in a scale and a shift at most.
    pub fn is_parallel_to(&self, other: &Self) -> bool {
        (self.layer, &self.terms) == (other.layer, &other.terms)
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        self.layer == other.layer
    }

    pub fn times(&self, factor: f64) -> Self {
        Self { scale: self.scale * factor, shift: self.shift * factor, ..self.clone() }
    }

    pub fn plus(&self, term: f64) -> Self {
        Self { shift: self.shift + term, ..self.clone() }
    }

    pub fn is_negation_of(&self, other: &Self) -> bool {
        let opposite = |left: &[f64], right: &[f64]| left.iter().map(|weight| -weight).eq(right.iter().copied());
        let mirrors = matches!((&self.terms, &other.terms), (AffineTerms::Dense(ours), AffineTerms::Dense(theirs))
            if opposite(ours, theirs) && (self.layer, self.scale, self.shift) == (other.layer, other.scale, -other.shift));
        mirrors || *self == other.times(-1.0)
    }

    fn is_dense(&self) -> bool {
        matches!(self.terms, AffineTerms::Dense(_))
    }

    /// Adds its weights to a row over its layer, and gives the work that took.
    fn add_to(&self, row: &mut [f64], factor: f64) -> usize {
        let factor = factor * self.scale;
        match &self.terms {
            AffineTerms::Constant => {}
            AffineTerms::Unit(place) => row[*place] += factor,
            AffineTerms::Leaky(place, mirror, slope) => {
                row[*place] += factor;
                row[*mirror] -= slope * factor;
            }
            AffineTerms::Dense(weights) => {
                row.iter_mut().zip(weights.iter()).for_each(|(sum, weight)| *sum += factor * weight);
                return weights.len();
            }
        }
        1
    }
}

struct TreeLayer {
    parent: usize,
    depth: usize,
    /// Values of the parent.
    sums: Vec<AffineValue>,
    is_linear: bool,
}

/// Branches that no output uses are left out of the network.
pub struct LayerTree {
    layers: Vec<TreeLayer>,
    work: usize,
}

impl LayerTree {
    pub fn new() -> Self {
        Self { layers: vec![TreeLayer { parent: 0, depth: 0, sums: Vec::new(), is_linear: false }], work: 0 }
    }

    /// Forgets the layers, but not the work that they took.
    pub fn restart(&mut self) {
        *self = Self { work: self.work, ..Self::new() };
    }

    pub fn spend(&mut self, work: usize) -> Result<(), ModelError> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK { Err(TOO_MANY_WEIGHTS) } else { Ok(()) }
    }

    /// The place of one more input.
    pub fn new_input(&mut self) -> Result<usize, ModelError> {
        let inputs = &mut self.layers[0].sums;
        // A column of categories keeps its own place beside theirs.
        check_width(inputs.len() / 2 + 1)?;
        inputs.push(AffineValue::constant(0.0));
        Ok(inputs.len() - 1)
    }

    /// The factor and the sum z, if the value is factor·relu(z).
    pub fn under_relu(&self, value: &AffineValue) -> Option<(f64, &AffineValue)> {
        let layer = &self.layers[value.layer];
        let AffineTerms::Unit(place) = value.terms else { return None };
        (value.layer > 0 && !layer.is_linear && value.shift == 0.0).then(|| (value.scale, &layer.sums[place]))
    }

    /// A weighted sum of values that are [`Self::aligned`].
    pub fn sum(&mut self, values: &[AffineValue], weight: impl Fn(usize) -> f64) -> Result<AffineValue, ModelError> {
        let shift = values.iter().enumerate().fold(0.0, |sum, (place, value)| sum + weight(place) * value.shift);
        let Some(layer) = layer_of(values) else {
            return self.spend(values.len()).map(|()| AffineValue::constant(shift));
        };
        let mut row = vec![0.0; self.layers[layer].sums.len()];
        let work: usize = values.iter().enumerate().map(|(place, value)| value.add_to(&mut row, weight(place))).sum();
        self.spend(work + NUMBER_COST * row.len())?;
        Ok(AffineValue { layer, terms: AffineTerms::Dense(row.into()), scale: 1.0, shift })
    }

    /// The same values, as functions of one layer.
    pub fn aligned(&mut self, mut values: Vec<AffineValue>) -> Result<Vec<AffineValue>, ModelError> {
        loop {
            let layers = values.iter().filter(|value| value.as_constant().is_none()).map(|value| value.layer);
            // A layer comes after its parent, so the latest is no ancestor of the others.
            let Some(latest) = layers.clone().max().filter(|&latest| layers.clone().any(|layer| layer != latest))
            else {
                return Ok(values);
            };
            if !self.layers[latest].is_linear {
                return Err(ModelError::unsupported("a residual (skip) connection or a branch around a ReLU"));
            }
            let sums = self.layers[latest].sums.clone();
            self.spend(values.len())?;
            for value in values.iter_mut().filter(|value| value.layer == latest) {
                let mut row = vec![0.0; sums.len()];
                value.add_to(&mut row, 1.0);
                *value = self.sum(&sums, |place| row[place])?.plus(value.shift);
            }
        }
    }

    /// The same values, ready to be multiplied by a matrix.
    pub fn factors(&mut self, values: Vec<AffineValue>) -> Result<Vec<AffineValue>, ModelError> {
        let values = self.aligned(values)?;
        if !values.iter().any(AffineValue::is_dense) {
            return Ok(values);
        }
        let width = values.len();
        let layer = self.push(values, true)?;
        Ok((0..width).map(|place| AffineValue::unit(layer, place)).collect())
    }

    /// relu(z) − slope·relu(−z) of each value, none of which is constant.
    pub fn relu(&mut self, values: Vec<AffineValue>, slopes: &[f64]) -> Result<Vec<AffineValue>, ModelError> {
        if values.iter().all(|value| self.under_relu(value).is_some_and(|(factor, _)| factor >= 0.0)) {
            return Ok(values);
        }
        let mut sums = self.aligned(values)?;
        let mut terms = Vec::new();
        for (place, &slope) in slopes.iter().enumerate() {
            terms.push(if slope == 0.0 {
                AffineTerms::Unit(place)
            } else {
                AffineTerms::Leaky(place, sums.len(), slope)
            });
            sums.extend((slope != 0.0).then(|| sums[place].times(-1.0)));
        }
        let layer = self.push(sums, false)?;
        Ok(terms.into_iter().map(|terms| AffineValue { layer, terms, scale: 1.0, shift: 0.0 }).collect())
    }

    fn push(&mut self, sums: Vec<AffineValue>, is_linear: bool) -> Result<usize, ModelError> {
        check_width(sums.len())?;
        let parent =
            layer_of(&sums).ok_or_else(|| ModelError::Ending("its outputs do not depend on its inputs".into()))?;
        let depth = self.layers[parent].depth + 1;
        if depth > MAX_DEPTH {
            return Err(ModelError::Limit("256 layers"));
        }
        self.layers.push(TreeLayer { parent, depth, sums, is_linear });
        Ok(self.layers.len() - 1)
    }

    /// The layers that lead to some outputs. The first has a column for every input that was ever made.
    pub fn layers_to(&mut self, outputs: Vec<AffineValue>) -> Result<Vec<Layer>, ModelError> {
        let outputs = self.aligned(outputs)?;
        let mut place = self.push(outputs, true)?;
        let mut layers = Vec::new();
        let mut weights_left = MAX_WEIGHTS;
        while place > 0 {
            let TreeLayer { parent, sums, is_linear, .. } = &self.layers[place];
            let inputs = self.layers[*parent].sums.len();
            weights_left = weights_left.checked_sub(sums.len() * inputs).ok_or(TOO_MANY_WEIGHTS)?;
            let mut weights = vec![0.0; sums.len() * inputs];
            for (sum, row) in sums.iter().zip(weights.chunks_mut(inputs)) {
                sum.add_to(row, 1.0);
            }
            layers.push(Layer {
                weights: Array2::from_shape_vec((sums.len(), inputs), weights).expect("there is a row for each sum"),
                bias: Array1::from_iter(sums.iter().map(|sum| sum.shift)),
                activation: if *is_linear { Activation::Linear } else { Activation::Relu },
            });
            place = *parent;
        }
        layers.reverse();
        Ok(layers)
    }
}

fn layer_of(values: &[AffineValue]) -> Option<usize> {
    values.iter().find(|value| value.as_constant().is_none()).map(|value| value.layer)
}
