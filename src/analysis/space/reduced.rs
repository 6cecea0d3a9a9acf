//! The few coordinates through which a network sees its input, and the network in those coordinates.
//!
//! For the whole space they are the pre-activations of independent first-layer neurons, so the first cells are the
//! orthants. For a box they run from 0 to 1. Either way no coordinate changes sign within a cell, so that vertices
//! are found without cancellation, however the inputs are scaled.

use std::cmp::Ordering;

use ndarray::{Array1, Array2};

use super::basis::NeuronBasis;
use super::hyperplane::{Hyperplane, SpacePoint, point, settled_sum};
use crate::analysis::polytopes::{
    AffineMap, Bounder, CellDivision, MAX_RANK, PolytopeVertex, PrunableNetwork, ReducedNetwork, RoughCell, SearchCell,
};
use crate::analysis::{Doubt, Extent};
use crate::base::bits::on_bits;
use crate::base::geometry::Scope;
use crate::base::job::Limit;
use crate::base::parallel;
use crate::base::tolerances::{NEURON_DOUBT, OUTPUT_DOUBT, TERMS_DOUBT};
use crate::circuit::{Atom, Circuit, TreeNetwork};
use crate::network::{Cuboid, Network, StateLayout};

/// A network in the coordinates of its reduced space.
pub struct ReducedSpace {
    /// Each coordinate as a function of the inputs.
    axes: Vec<Atom>,
    inputs: usize,
    /// Takes the coordinates, and has no hidden linear layer.
    pub network: Network,
    /// For each neuron of the first layer, the sizes of the terms that went into its coefficients.
    first_terms: Vec<Atom>,
    layout: StateLayout,
    /// First-layer neurons that span all the others. There are as many as that layer's rank.
    pub pivots: Vec<usize>,
    scope: Scope,
}

/// A neuron's pre-activation on a cell, and the sizes of all the terms that went into each coefficient.
#[derive(Clone)]
pub struct NeuronMap {
    plane: Hyperplane,
    terms: Hyperplane,
    /// At least its value's terms at any vertex.
    largest_terms: f64,
}

impl NeuronMap {
    fn new(plane: Hyperplane, terms: Hyperplane) -> Self {
        Self { plane, terms, largest_terms: terms.size() }
    }
}

impl AsRef<Hyperplane> for NeuronMap {
    fn as_ref(&self) -> &Hyperplane {
        &self.plane
    }
}

impl ReducedSpace {
    pub fn new(network: &Network, extent: &Extent) -> Result<Self, Limit> {
        let mut layers = network.folded().map_err(|_| Limit::Overflow)?.layers().to_vec();
        let first = &layers[0];
        let basis = NeuronBasis::of(first)?;
        let neuron = |index: usize| Atom { weights: first.row(index).to_vec(), bias: first.bias[index] };
        let inputs = network.inputs();
        let neurons = 0..first.width();
        let keeps_inputs = matches!(extent, Extent::Box(_)) && inputs <= MAX_RANK;
        let mut axes: Vec<Atom> = if keeps_inputs {
            let axis = |input| Atom { weights: (0..inputs).map(|i| f64::from(i == input)).collect(), bias: 0.0 };
            (0..inputs).map(axis).collect()
        } else {
            basis.pivots.iter().copied().map(neuron).collect()
        };
        let row_and_terms = |index| match neuron(index) {
            row if keeps_inputs => {
                let terms = Atom { weights: row.weights.iter().map(|w| w.abs()).collect(), bias: row.bias.abs() };
                (row, terms)
            }
            _ => basis.row_and_terms(first, index),
        };
        let (mut rows, mut first_terms): (Vec<Atom>, Vec<Atom>) = neurons.map(row_and_terms).unzip();
        let scope = match extent {
            Extent::Space => Scope::Space,
            Extent::Box(cuboid) => {
                fit_to_box(cuboid, &mut axes, &mut rows, &mut first_terms);
                if keeps_inputs { Scope::Box } else { Scope::Cover }
            }
        };
        // A network needs an input, even if it ignores it.
        let weight = |(row, axis): (usize, usize)| rows[row].weights.get(axis).copied().unwrap_or(0.0);
        layers[0].weights = Array2::from_shape_fn((rows.len(), axes.len().max(1)), weight);
        layers[0].bias = rows.iter().map(|row| row.bias).collect::<Array1<f64>>();
        let network = Network::from_layers(layers).map_err(|_| Limit::Overflow)?;
        let mut size = axes.iter().flat_map(|axis| &axis.weights).fold(1.0, |size, weight| weight.abs().max(size));
        for layer in network.layers() {
            let sums = (0..layer.width()).map(|row| layer.row(row).iter().map(|w| w.abs() * size).sum::<f64>());
            size = sums.zip(&layer.bias).fold(1.0, |most, (sum, bias)| (sum + bias.abs()).max(most));
            if size > 1e300 {
                return Err(Limit::Overflow);
            }
        }
        let layout = StateLayout::new(network.hidden_widths());
        Ok(Self { axes, inputs, network, first_terms, layout, pivots: basis.pivots, scope })
    }

    /// Neurons that lie within rounding error of the others' span were taken to lie in it.
    pub fn doubt_of_rank(&self) -> Doubt {
        let is_full = self.pivots.len() == self.inputs.min(self.network.layers()[0].width());
        if is_full || self.scope == Scope::Box { Doubt::None } else { Doubt::Far }
    }

    pub fn coordinates(&self, input: &[f64]) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.value(input)).collect()
    }

    /// The same circuit on the network's own inputs.
    pub fn lift(&self, circuit: &Circuit<Hyperplane>) -> Circuit {
        circuit.with_atoms(|plane| self.map_on_inputs(plane))
    }
}

impl ReducedNetwork for ReducedSpace {
    type Plane = Hyperplane;
    type Map = NeuronMap;

    fn layout(&self) -> &StateLayout {
        &self.layout
    }

    fn dimensions(&self) -> usize {
        self.axes.len()
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn corner(&self, highs: usize) -> SpacePoint {
        point(&(0..self.dimensions()).map(|axis| (highs >> axis & 1) as f64).collect::<Vec<_>>())
    }

    fn unit_point(&self, place: usize, is_negative: bool) -> SpacePoint {
        let sign = if is_negative { -1.0 } else { 1.0 };
        std::array::from_fn(|other| if other == place { sign } else { 0.0 })
    }

    fn first_layer(&self) -> Vec<NeuronMap> {
        let layer = &self.network.layers()[0];
        let map = |(neuron, terms): (usize, &Atom)| {
            // Adding 0 turns −0 into 0, as the sums of later layers do.
            let plane = Hyperplane::new(layer.row(neuron), layer.bias[neuron]).0.map(|value| value + 0.0);
            NeuronMap::new(Hyperplane(plane), Hyperplane::new(&terms.weights, terms.bias))
        };
        self.first_terms.iter().enumerate().map(map).collect()
    }

    fn compose(&self, layer: usize, on: &[usize], earlier: &[NeuronMap], maps: &mut Vec<NeuronMap>) {
        let layer = &self.network.layers()[layer];
        maps.extend((0..layer.width()).map(|neuron| {
            let row = layer.row(neuron);
            let mut terms = Hyperplane::new(&[], layer.bias[neuron].abs());
            for &input in on {
                terms.0.iter_mut().zip(earlier[input].terms.0).for_each(|(sum, size)| *sum += row[input].abs() * size);
            }
            let parts = on.iter().map(|&input| (row[input], &earlier[input].plane));
            NeuronMap::new(Hyperplane::combine(parts, layer.bias[neuron]), terms)
        }));
    }

    fn doubt(map: &NeuronMap, vertices: &[PolytopeVertex<Hyperplane>], nearest: f64, is_output: bool) -> Doubt {
        let share = if is_output { OUTPUT_DOUBT } else { NEURON_DOUBT };
        if nearest > (share + TERMS_DOUBT) * map.largest_terms {
            return Doubt::None;
        }
        let is_doubtful = |point: &&SpacePoint| {
            map.plane.at(point).abs() < share * map.plane.size_at(point) + TERMS_DOUBT * map.terms.size_at(point)
        };
        let doubtful = vertices.iter().map(|vertex| &vertex.point).filter(is_doubtful);
        doubtful.map(|point| Doubt::at_vertex(Hyperplane::is_finite(point))).max().unwrap_or_default()
    }

    fn state_at(&self, point: &SpacePoint) -> Vec<u64> {
        let coordinates: Vec<f64> = point[1..].iter().map(|value| value / point[0]).collect();
        self.network.state(&self.layout, &coordinates).0
    }

    fn map_on_inputs(&self, plane: &Hyperplane) -> Atom {
        substitute(&plane.to_atom(), &self.axes, self.inputs)
    }

    fn input_at(&self, point: &SpacePoint) -> Option<Vec<f64>> {
        let input = |(index, axis): (usize, &Atom)| (point[index + 1] / point[0] - axis.bias) / axis.weights[index];
        (self.scope == Scope::Box).then(|| self.axes.iter().enumerate().map(input).collect())
    }
}

impl PrunableNetwork for ReducedSpace {
    fn rough(&self, vertices: &[PolytopeVertex<Hyperplane>], maps: &[NeuronMap]) -> RoughCell {
        // No coordinate is above 1, and a value further from 0 than this error is one that raises no doubt.
        let error = |map: &NeuronMap| (NEURON_DOUBT + TERMS_DOUBT) * map.terms.0.iter().sum::<f64>();
        let corner = |vertex: &PolytopeVertex<Hyperplane>| vertex.point.map(|value| value / vertex.point[0]);
        RoughCell {
            dimensions: self.dimensions(),
            corners: vertices.iter().map(corner).collect(),
            maps: maps.iter().map(|map| (map.plane.0, error(map))).collect(),
        }
    }

    fn divide_each(&self, cells: &[SearchCell<Self>], bounder: &Bounder) -> Vec<CellDivision<Self>> {
        parallel::map(cells, |cell| cell.divide(self, bounder))
    }
}

impl TreeNetwork for ReducedSpace {
    type Row = Atom;
    type Leaf = Hyperplane;

    fn output_row(&self) -> Atom {
        Atom::output_of(&self.network)
    }

    fn sign(row: &Atom, neuron: usize) -> Ordering {
        row.sign(neuron)
    }

    fn through(&self, layer: usize, on: &[u64], row: &Atom) -> Atom {
        let layer = &self.network.layers()[layer];
        let weight = |input| settled_sum(on_bits(on).map(|neuron| row.weights[neuron] * layer.row(neuron)[input]));
        let biases = on_bits(on).map(|neuron| row.weights[neuron] * layer.bias[neuron]);
        Atom { weights: (0..layer.inputs()).map(weight).collect(), bias: settled_sum(biases.chain([row.bias])) }
    }

    fn leaf(&self, row: Atom) -> Hyperplane {
        Hyperplane::new(&row.weights, row.bias)
    }
}

/// An atom on coordinates, as one on the inputs that `axes` take.
pub fn substitute(atom: &Atom, axes: &[Atom], inputs: usize) -> Atom {
    let terms = || atom.weights.iter().zip(axes);
    Atom {
        weights: (0..inputs).map(|i| settled_sum(terms().map(|(factor, axis)| factor * axis.weights[i]))).collect(),
        bias: settled_sum(terms().map(|(factor, axis)| factor * axis.bias).chain([atom.bias])),
    }
}

/// Rescales each axis to run from 0 to 1 on the box, and rewrites the rows and their terms to match.
fn fit_to_box(cuboid: &Cuboid, axes: &mut [Atom], rows: &mut [Atom], terms: &mut [Atom]) {
    for (index, axis) in axes.iter_mut().enumerate() {
        let sides = || axis.weights.iter().zip(cuboid.min.iter().zip(&cuboid.max));
        let low = axis.bias + sides().map(|(weight, (min, max))| (weight * min).min(weight * max)).sum::<f64>();
        let span: f64 = sides().map(|(weight, (min, max))| weight.abs() * (max - min)).sum();
        for row in &mut *rows {
            row.bias = settled_sum([row.bias, row.weights[index] * low].into_iter());
            row.weights[index] *= span;
        }
        let low_terms: f64 = sides().map(|(weight, (min, max))| weight.abs() * min.abs().max(max.abs())).sum();
        for row in &mut *terms {
            row.bias += row.weights[index] * (axis.bias.abs() + low_terms);
            row.weights[index] *= span;
        }
        axis.weights.iter_mut().for_each(|weight| *weight /= span);
        axis.bias = (axis.bias - low) / span;
    }
}
