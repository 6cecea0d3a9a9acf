//! Conditions on a network's outputs, and the one output that is ≥ 0 just where they hold.
//!
//! That margin is found in rounds, by min(a, b) = a − relu(a − b). To carry `a` through a ReLU layer, its positive and
//! negative terms get a neuron each. Their inputs are ReLU outputs, so both are always on, and the only new edges
//! between regions are where two conditions tie.

use ndarray::{Array1, Array2};

use super::{Activation, Layer, Network, NetworkError};

/// A neuron's weights, then its bias.
pub type NeuronRow = Vec<f64>;

/// An OR of ANDs of sums of a network's last hidden layer, each of which must be ≥ 0.
#[derive(Clone, Debug)]
pub struct Conditions {
    pub hidden: Vec<Layer>,
    /// There is at least one, and none is empty.
    pub clauses: Vec<Vec<NeuronRow>>,
}

impl Conditions {
    /// That a network's first output is ≥ 0.
    pub fn of_label(network: &Network) -> Self {
        let last = &network.layers()[network.hidden().len()];
        Self { hidden: network.hidden().to_vec(), clauses: vec![vec![[last.row(0), &[last.bias[0]]].concat()]] }
    }

    /// The network whose one output is the greatest of the clauses' least sums.
    pub fn margin(&self) -> Result<Network, NetworkError> {
        let negated = |rows: Vec<NeuronRow>| rows.iter().map(|row| row.iter().map(|term| -term).collect()).collect();
        let mut layers = self.hidden.clone();
        let mut margins = least_of_each(self.clauses.clone(), &mut layers);
        if margins.len() > 1 {
            margins = negated(least_of_each(vec![negated(margins)], &mut layers));
        }
        layers.push(Layer::of_rows(&margins, Activation::Linear));
        Network::from_layers(layers)
    }
}

/// The least sum of each group, as a sum of the last of the layers that this adds.
fn least_of_each(mut groups: Vec<Vec<NeuronRow>>, layers: &mut Vec<Layer>) -> Vec<NeuronRow> {
    while groups.iter().any(|group| group.len() > 1) {
        let follows_relu = layers.last().is_some_and(|last| last.activation == Activation::Relu);
        let width = groups.iter().map(|group| group.len() + group.len().div_ceil(2)).sum::<usize>();
        let mut neurons = Vec::new();
        let mut lesser = |pair: &[NeuronRow]| {
            let mut row = vec![0.0; width + 1];
            row[neurons.len()..][..=pair.len()].copy_from_slice(&[1.0, -1.0, -1.0][..=pair.len()]);
            neurons.extend([1.0, -1.0].map(|sign| part(&pair[0], sign, follows_relu)));
            neurons.extend(pair.get(1).map(|second| row_difference(&pair[0], second)));
            row
        };
        groups = groups.iter().map(|group| group.chunks(2).map(&mut lesser).collect()).collect();
        layers.push(Layer::of_rows(&neurons, Activation::Relu));
    }
    groups.into_iter().flatten().collect()
}

/// One of two neurons whose outputs differ by `row`.
fn part(row: &NeuronRow, sign: f64, follows_relu: bool) -> NeuronRow {
    if !follows_relu {
        return row.iter().map(|term| sign * term).collect();
    }
    let mut part: NeuronRow = row.iter().map(|term| (sign * term).max(0.0)).collect();
    // The same lift in both keeps them clear of 0, at the scale of the row.
    part[row.len() - 1] += row.iter().fold(0.0, |largest: f64, term| largest.max(term.abs()));
    part
}

pub fn row_difference(left: &NeuronRow, right: &NeuronRow) -> NeuronRow {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

impl Layer {
    /// From at least one row.
    pub(crate) fn of_rows(rows: &[NeuronRow], activation: Activation) -> Self {
        let inputs = rows[0].len() - 1;
        let weights = Array2::from_shape_fn((rows.len(), inputs), |(neuron, input)| rows[neuron][input]);
        Self { weights, bias: Array1::from_shape_fn(rows.len(), |neuron| rows[neuron][inputs]), activation }
    }
}
