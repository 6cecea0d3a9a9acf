//! A network in whole numbers, on the coordinates in which it is cut.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_int::IBig;

use super::coordinates::{Coordinates, FirstLayer};
use super::enclosure::Enclosure;
use super::lazy::{ExactPlane, ExactPoint, LayerInputs, WholeLayer};
use super::whole::{dot, power_of_two, ratio, reduced, whole_numbers};
use crate::analysis::polytopes::{
    AffineMap, MAX_RANK, PolytopeVertex, PrunableNetwork, ReducedNetwork, RoughCell, WorkBudget, charge,
};
use crate::analysis::{Doubt, Extent};
use crate::base::bits::on_bits;
use crate::base::geometry::Scope;
use crate::base::job::Limit;
use crate::circuit::{Atom, TreeNetwork};
use crate::network::{Activation, Network, NeuronId, StateLayout};

/// Which coordinates to cut in, where there is a choice.
#[derive(Clone, Copy)]
pub enum CoordinateChoice<'a> {
    /// The inputs, which two networks share. On the whole space, the orthants then divide some regions.
    Inputs,
    /// Independent neurons, with these first, unless the scope is a box of few inputs.
    Neurons(&'a [usize]),
}

/// A layer after the first, with its true weights rounded, for enclosures.
struct LaterLayer {
    whole: Rc<WholeLayer>,
    weights: Vec<Vec<f64>>,
    biases: Vec<Enclosure>,
}

/// The very function that a [`Network`] is, with nothing rounded.
pub struct ExactNetwork {
    coordinates: Coordinates,
    first: FirstLayer,
    later: Vec<LaterLayer>,
    /// N's true value is the last layer's sum over this.
    output_scale: IBig,
    layout: StateLayout,
    scope: Scope,
    /// For a box: each coordinate's ends, and the number that they are over.
    ranges: (Vec<[IBig; 2]>, IBig),
}

/// Each layer with the power of two that it is over, and with hidden linear layers folded into the next.
async fn folded_layers(network: &Network, work: &mut WorkBudget) -> Result<Vec<(WholeLayer, usize)>, Limit> {
    let mut layers: Vec<(WholeLayer, usize)> = Vec::new();
    let mut follows_linear = false;
    for layer in network.layers() {
        let numbers: Vec<f64> = layer.weights.iter().chain(&layer.bias).copied().collect();
        let (numbers, mut power) = whole_numbers(&numbers);
        let (weights, biases) = numbers.split_at(layer.weights.len());
        let mut rows: Vec<Vec<IBig>> = weights.chunks(layer.inputs()).map(<[IBig]>::to_vec).collect();
        let mut biases = biases.to_vec();
        if let Some((earlier, earlier_power)) = layers.pop_if(|_| follows_linear) {
            for (row, bias) in rows.iter_mut().zip(&mut biases) {
                *bias = (&*bias << earlier_power) + dot(row.iter().zip(&earlier.biases));
                let weight = |input: usize| dot(row.iter().zip(earlier.rows.iter().map(|middle| &middle[input])));
                *row = (0..earlier.rows[0].len()).map(weight).collect();
                work.tick().await?;
            }
            power += earlier_power;
        }
        layers.push((WholeLayer { rows, biases }, power));
        follows_linear = layer.activation == Activation::Linear;
    }
    Ok(layers)
}

impl ExactNetwork {
    pub async fn new(
        network: &Network,
        extent: &Extent,
        choice: CoordinateChoice<'_>,
        work: &mut WorkBudget,
    ) -> Result<Self, Limit> {
        extent.fits(network)?;
        let mut layers = folded_layers(network, work).await?;
        let layout = StateLayout::new(layers[..layers.len() - 1].iter().map(|(layer, _)| layer.rows.len()).collect());
        let (layer, power) = layers.remove(0);
        let first = FirstLayer { layer, scale: power_of_two(power) };
        let has_few_inputs = network.inputs() <= MAX_RANK;
        let scope = match extent {
            Extent::Space => Scope::Space,
            Extent::Box(_) if has_few_inputs => Scope::Box,
            Extent::Box(_) => Scope::Cover,
        };
        let (coordinates, first) = match choice {
            CoordinateChoice::Neurons(preferred) if scope != Scope::Box => {
                Coordinates::of_neurons(first, preferred, work).await?
            }
            _ if has_few_inputs => (Coordinates::of_inputs(network.inputs()), first),
            _ => return Err(Limit::ManyInputs(network.inputs())),
        };
        let mut scale = first.scale.clone();
        let mut later = Vec::new();
        for (WholeLayer { rows, biases }, power) in layers {
            let divisor = power_of_two(power);
            let weights = rows.iter().map(|row| row.iter().map(|weight| ratio(weight, &divisor)).collect()).collect();
            let enclosed = biases.chunks(1).map(|bias| Enclosure::of_ratios(bias, &divisor)).collect();
            let whole = WholeLayer { rows, biases: biases.iter().map(|bias| bias * &scale).collect() };
            later.push(LaterLayer { whole: Rc::new(whole), weights, biases: enclosed });
            scale <<= power;
        }
        let ranges = if let Extent::Box(cuboid) = extent { coordinates.ranges(cuboid) } else { Default::default() };
        Ok(Self { coordinates, first, later, output_scale: scale, layout, scope, ranges })
    }

    fn layer(&self, index: usize) -> &WholeLayer {
        index.checked_sub(1).map_or(&self.first.layer, |later| &self.later[later].whole)
    }

    /// N's map in a state, or along a path of Algorithm 2.
    pub fn map_in(&self, state: &[u64]) -> ExactPlane {
        let step = |row, layer| self.through(layer, &state[self.layout.words_of(layer)], &row);
        self.leaf((0..self.layout.depth()).rev().fold(self.output_row(), step))
    }

    /// A half-space on the network's own inputs, in the least whole numbers: its bias, then its weights.
    pub fn whole_atom(&self, plane: &ExactPlane) -> Vec<IBig> {
        reduced(self.coordinates.on_inputs(plane.whole()).0)
    }

    /// The state at a point, and the label there.
    pub fn evaluate(&self, point: &ExactPoint) -> (Vec<u64>, bool) {
        let mut state = vec![0; self.layout.words()];
        let mut maps = self.first_layer();
        for layer in 0..self.layout.depth() {
            let on: Vec<usize> = (0..maps.len()).filter(|&neuron| maps[neuron].holds_at(point)).collect();
            on.iter().for_each(|&neuron| self.layout.switch_on(&mut state, NeuronId::new(layer, neuron)));
            self.compose(layer + 1, &on, &std::mem::take(&mut maps), &mut maps);
        }
        (state, maps[0].holds_at(point))
    }

    /// The ends of each side of the box, and the number that they are over.
    pub fn ranges(&self) -> &(Vec<[IBig; 2]>, IBig) {
        &self.ranges
    }
}

impl TreeNetwork for ExactNetwork {
    /// β, and then α.
    type Row = Vec<IBig>;
    type Leaf = ExactPlane;

    fn output_row(&self) -> Vec<IBig> {
        let last = self.layer(self.layout.depth());
        [&last.biases[..1], &last.rows[0]].concat()
    }

    fn sign(row: &Vec<IBig>, neuron: usize) -> Ordering {
        row[neuron + 1].cmp(&IBig::ZERO)
    }

    fn through(&self, layer: usize, on: &[u64], row: &Vec<IBig>) -> Vec<IBig> {
        let layer = self.layer(layer);
        let bias = &row[0] + dot(on_bits(on).map(|neuron| (&row[neuron + 1], &layer.biases[neuron])));
        let weight = |input: usize| dot(on_bits(on).map(|neuron| (&row[neuron + 1], &layer.rows[neuron][input])));
        [bias].into_iter().chain((0..layer.rows[0].len()).map(weight)).collect()
    }

    fn leaf(&self, row: Vec<IBig>) -> ExactPlane {
        ExactPlane::new(row)
    }
}

impl PrunableNetwork for ExactNetwork {
    fn rough(&self, vertices: &[PolytopeVertex<ExactPlane>], maps: &[ExactPlane]) -> RoughCell {
        let corners = vertices.iter().map(|vertex| vertex.point.enclosure());
        let worst = corners.clone().fold(Enclosure::default(), |worst, corner| worst.outweighing(&corner));
        RoughCell {
            dimensions: self.dimensions(),
            corners: corners.map(|corner| corner.centre).collect(),
            maps: maps.iter().map(|map| (map.enclosure().centre, map.enclosure().at(&worst)[1])).collect(),
        }
    }
}

impl ReducedNetwork for ExactNetwork {
    type Plane = ExactPlane;
    type Map = ExactPlane;

    fn layout(&self) -> &StateLayout {
        &self.layout
    }

    fn dimensions(&self) -> usize {
        self.coordinates.count()
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn corner(&self, highs: usize) -> ExactPoint {
        let (ranges, scale) = &self.ranges;
        let ends = ranges.iter().enumerate().map(|(axis, ends)| &ends[highs >> axis & 1]);
        ExactPoint::new(reduced([scale].into_iter().chain(ends).cloned().collect()), true)
    }

    fn unit_point(&self, place: usize, is_negative: bool) -> ExactPoint {
        let mut whole = vec![IBig::ZERO; self.dimensions() + 1];
        whole[place] = if is_negative { IBig::NEG_ONE } else { IBig::ONE };
        ExactPoint::new(whole, false)
    }

    fn first_layer(&self) -> Vec<ExactPlane> {
        let FirstLayer { layer, scale } = &self.first;
        let map = |(bias, row): (&[IBig], &Vec<IBig>)| ExactPlane::over([bias, row].concat(), scale);
        layer.biases.chunks(1).zip(&layer.rows).map(map).collect()
    }

    fn compose(&self, layer: usize, on: &[usize], earlier: &[ExactPlane], maps: &mut Vec<ExactPlane>) {
        let LaterLayer { whole, weights, biases } = &self.later[layer - 1];
        let on_maps = on.iter().map(|&input| (input, earlier[input].clone())).collect();
        let inputs = Rc::new(LayerInputs { layer: whole.clone(), on: on_maps });
        charge(10 * weights.len());
        maps.extend(weights.iter().enumerate().map(|(neuron, row)| {
            let used = on.iter().filter(|&&input| !whole.rows[neuron][input].is_zero());
            let terms = used.map(|&input| (row[input], earlier[input].enclosure()));
            ExactPlane::of_neuron(inputs.clone(), neuron, Enclosure::combine(terms, on.len(), &biases[neuron]))
        }));
    }

    fn doubt(_: &ExactPlane, _: &[PolytopeVertex<ExactPlane>], _: f64, _: bool) -> Doubt {
        Doubt::None
    }

    fn state_at(&self, point: &ExactPoint) -> Vec<u64> {
        self.evaluate(point).0
    }

    fn map_on_inputs(&self, plane: &ExactPlane) -> Atom {
        let (whole, factor) = self.coordinates.on_inputs(plane.whole());
        let scale = factor * &self.output_scale;
        Atom {
            weights: whole[1..].iter().map(|weight| ratio(weight, &scale)).collect(),
            bias: ratio(&whole[0], &scale),
        }
    }

    fn input_at(&self, point: &ExactPoint) -> Option<Vec<f64>> {
        let whole = (self.scope == Scope::Box).then(|| point.whole())?;
        Some(whole[1..].iter().map(|coordinate| ratio(coordinate, &whole[0])).collect())
    }
}
