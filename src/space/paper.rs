//! The paper's circuit: Algorithm 2 over Σ₀, verified, repaired with the states of mislabelled cells, and pruned.

use super::Origin;
use super::chart::Chart;
use super::knife::Meter;
use super::plane::{Atoms, Plane, settled_sum};
use super::prune::prune;
use super::regions::Regions;
use super::verify::Checked;
use super::witnesses::Witnesses;
use crate::circuit::{Builder, Circuit, Leaf, Tree};
use crate::job::{Budget, Limit};
use crate::network::{Layer, States, on_bits};

impl Leaf for Plane {
    fn new(alpha: &[f64], beta: f64) -> Self {
        Self::new(alpha, beta)
    }

    fn through(layer: &Layer, on: &[u64], alpha: &[f64], beta: f64) -> (Vec<f64>, f64) {
        let weight = |input: usize| settled_sum(on_bits(on).map(|neuron| alpha[neuron] * layer.row(neuron)[input]));
        let biases = on_bits(on).map(|neuron| alpha[neuron] * layer.bias[neuron]);
        ((0..layer.inputs()).map(weight).collect(), settled_sum(biases.chain([beta])))
    }
}

/// Always exact.
pub async fn from_exact(chart: &Chart, regions: &Regions, budget: &Budget) -> Result<(Origin, Checked), Limit> {
    let (mut states, mut meter) = (regions.census.boundary.clone(), Meter::new(budget.checks));
    let (circuit, raw_leaves) = build(chart, &states, regions.pieces[0].label, budget).await?;
    let (mut checked, mut repairs) = (Checked::against(regions, circuit, &mut meter).await?, 0);
    while !checked.is_exact() {
        // One state often mends many cells, so add few at first. Doubling bounds the number of rounds.
        let (before, enough) = (repairs, repairs + repairs.max(1));
        for (spot, _) in checked.faults() {
            let point: Vec<f64> = spot[1..].iter().map(|value| value / spot[0]).collect();
            let (state, _) = chart.network.state(states.layout(), &point);
            if repairs < enough && states.position(&state).is_none() {
                states.push(&state);
                repairs += 1;
            }
        }
        if repairs == before {
            return Err(Limit::Unverifiable);
        }
        checked = Checked::against(regions, build(chart, &states, false, budget).await?.0, &mut meter).await?;
    }
    Ok((Origin::Paper { raw_leaves, repairs }, simplified(checked, regions, budget).await))
}

/// For an exact circuit.
pub async fn simplified(checked: Checked, regions: &Regions, budget: &Budget) -> Checked {
    prune(checked, regions, &mut Witnesses::of(regions), &mut Meter::new(budget.checks)).await
}

/// Algorithm 2's circuit with constants folded and equal nodes merged, and the number of its leaves before that.
pub async fn build(
    chart: &Chart,
    states: &States,
    label_if_none: bool,
    budget: &Budget,
) -> Result<(Circuit, usize), Limit> {
    if states.is_empty() {
        return Ok((Circuit::constant(label_if_none), 0));
    }
    let tree: Tree<Plane> = Tree::over(&chart.network, states, budget.leaves).await?;
    let (mut builder, mut atoms) = (Builder::for_any_inputs(), Atoms::default());
    let root = tree.wire(&mut builder, |builder, plane| atoms.add(plane, builder));
    Ok((builder.finish_as_built(root), tree.leaves))
}
