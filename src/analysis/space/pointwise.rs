//! The fallback: a circuit that gives the network's label on the data points, and claims nothing elsewhere.
//!
//! Between a False point and a True one, N rises through 0. Its affine map just there separates the two. Such maps
//! are added until every pair is separated.

use super::reduced::substitute;
use crate::analysis::points::{DataPoints, each};
use crate::analysis::polytopes::{Wiring, WorkBudget};
use crate::analysis::{Finding, Origin};
use crate::base::bits::BitSet;
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit};
use crate::base::random::{Random, Stream};
use crate::circuit::{Atom, CircuitBuilder};
use crate::network::{Activation, Layer, Network};

/// Atoms to choose from at the start, so that the wiring need not make do with the first that it meets.
const FIRST_ATOMS: usize = 64;
const HALVINGS: usize = 48;

/// A circuit that holds on the points alone. It is often far smaller than any exact one.
pub async fn on_points(network: &Network, points: &dyn DataPoints, budget: &Budget) -> Result<Finding, Limit> {
    if points.inputs() != network.inputs() {
        return Err(Limit::Mismatch);
    }
    let (axes, inner) = narrowed(network)?;
    let mut data: Vec<(Vec<f64>, bool)> = Vec::new();
    each(points, |input| {
        let point = axes.as_ref().map_or_else(|| input.to_vec(), |axes| axes.iter().map(|a| a.value(input)).collect());
        data.push((point, network.label(input)));
    })
    .await;
    let sides = [false, true].map(|wanted| BitSet::of(&data, |(_, label)| *label == wanted));
    let members = [false, true].map(|wanted| (0..data.len()).filter(|&i| data[i].1 == wanted).collect::<Vec<_>>());
    let mut random = Random::new(0, Stream::Batches, 0);
    let count = FIRST_ATOMS.min(members[0].len().saturating_mul(members[1].len()));
    let mut pairs: Vec<[usize; 2]> =
        (0..count).map(|_| members.each_ref().map(|side| side[random.below(side.len())])).collect();

    let mut builder = CircuitBuilder::default();
    let mut ids = Vec::new();
    let mut sets = Vec::new();
    let mut wiring = Wiring::default();
    let mut work = WorkBudget::new(budget.checks);
    loop {
        for [low, high] in pairs.drain(..).map(|pair| pair.map(|point| &data[point].0)) {
            let atom = separator(&inner, low, high).ok_or(Limit::Unverifiable)?;
            sets.push(BitSet::of(&data, |(point, _)| atom.value(point) >= 0.0));
            ids.push(builder.new_atom(atom));
            work.spent += ((data.len() * inner.inputs() + HALVINGS * inner.parameter_count()) / 8) as u64;
            work.tick().await?;
        }
        let Some(pair) = wiring.mend(&sets, sides.clone(), 0, &mut work).await? else { break };
        pairs.push(pair);
    }
    let root = wiring.wire(&mut builder, &ids);
    let mut circuit = builder.finish(root);
    if let Some(axes) = axes {
        circuit = circuit.with_atoms(|atom| substitute(atom, &axes, network.inputs()));
    }
    let mut is_exact = true;
    each(points, |input| is_exact &= circuit.label(input) == network.label(input)).await;
    let finding = Finding::new(circuit, Origin::Points(points.count()), Scope::Points, is_exact);
    if is_exact { Ok(finding) } else { Err(Limit::Unverifiable) }
}

/// The first layer's sums if they are fewer than the inputs, and the network that takes them.
fn narrowed(network: &Network) -> Result<(Option<Vec<Atom>>, Network), Limit> {
    let mut layers = network.layers().to_vec();
    let first = &network.layers()[0];
    let width = layers[0].width();
    if width >= first.inputs() {
        return Ok((None, network.clone()));
    }
    let axes = (0..width).map(|neuron| Atom { weights: first.row(neuron).to_vec(), bias: first.bias[neuron] });
    let weights = ndarray::Array2::from_shape_fn((width, width), |(row, column)| f64::from(row == column));
    layers[0] = Layer { weights, bias: vec![0.0; width].into(), activation: first.activation };
    Ok((Some(axes.collect()), Network::from_layers(layers).map_err(|_| Limit::Overflow)?))
}

/// One of N's affine maps that is negative at `low` and not at `high`, as N is.
fn separator(network: &Network, low: &[f64], high: &[f64]) -> Option<Atom> {
    let at = |share: f64| low.iter().zip(high).map(|(low, high)| low + share * (high - low)).collect::<Vec<f64>>();
    let mut ends = [0.0, 1.0];
    for _ in 0..HALVINGS {
        let middle = f64::midpoint(ends[0], ends[1]);
        ends[usize::from(network.label(&at(middle)))] = middle;
    }
    Some(map_at(network, &at(ends[0]))).filter(|atom| atom.value(low) < 0.0 && atom.value(high) >= 0.0)
}

/// N's affine map on the region of a point.
pub fn map_at(network: &Network, point: &[f64]) -> Atom {
    let mut sums = Vec::new();
    network.trace(point, |_, layer| sums.push(layer.to_vec()));
    let mut map = Atom { weights: vec![1.0], bias: 0.0 };
    for (layer, sums) in network.layers().iter().zip(sums).rev() {
        let factors = std::mem::replace(&mut map.weights, vec![0.0; layer.inputs()]);
        for neuron in (0..layer.width()).filter(|&n| layer.activation == Activation::Linear || sums[n] >= 0.0) {
            map.weights.iter_mut().zip(layer.row(neuron)).for_each(|(sum, weight)| *sum += factors[neuron] * weight);
            map.bias += factors[neuron] * layer.bias[neuron];
        }
    }
    map
}
