//! A network as it is in one box, where the neurons that never switch are linear and fold away.
//!
//! It then sees its inputs only through the sums of the others and of its output, so their rank is what counts.

use crate::analysis::polytopes::{Bounder, NeuronRanges};
use crate::analysis::space::{NeuronBasis, substitute};
use crate::analysis::{Analysis, Finding, Origin, Rigour};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit};
use crate::base::progress::Progress;
use crate::circuit::{Atom, Circuit};
use crate::network::{Activation, Conditions, Cuboid, Layer, Network, NeuronRow};

/// Each takes a layer.
const MOST_SWITCHING: usize = 64;

/// The circuit of a network whose first layer's rank is out of reach. Folding rounds, so it is never proven.
pub async fn folded_circuit(conditions: &Conditions, cuboid: &Cuboid, budget: &Budget) -> Result<Finding, Limit> {
    let bounder = Bounder::new(conditions.clone());
    if let Some(label) = bounder.on_box(cuboid, &mut bounder.unbounded()).label {
        return Ok(Finding::new(Circuit::constant(label), Origin::Minimal, Scope::Box, true));
    }
    let margin = conditions.margin().map_err(|_| Limit::Overflow)?;
    let bounder = Bounder::new(Conditions::of_label(&margin));
    let mut ranges = bounder.unbounded();
    bounder.on_box(cuboid, &mut ranges);
    let FoldedNetwork { axes, network, cover } = FoldedNetwork::of(&margin, cuboid, &ranges)?;
    let label = Conditions::of_label(&network);
    let mut analysis = Analysis::pruned(&label, &cover, Rigour::Careful, budget, &Progress::default()).await?;
    let finding = Some(analysis.find_near_boundary().await?).filter(Finding::is_exact).ok_or(Limit::Doubtful)?;
    let circuit = finding.circuit().with_atoms(|atom| substitute(atom, &axes, cuboid.inputs()));
    Ok(Finding::new(circuit, Origin::Minimal, Scope::Cover, true))
}

/// A network that equals another in a box, but for rounding, and takes few coordinates.
struct FoldedNetwork {
    /// Each coordinate as a function of the inputs.
    axes: Vec<Atom>,
    /// It has a layer for each neuron that switches, which also carries the coordinates and the earlier such neurons.
    network: Network,
    /// Each coordinate runs from 1 to 2, so that a ReLU passes it on.
    cover: Cuboid,
}

impl FoldedNetwork {
    /// `ranges` hold for the network's neurons in the box.
    fn of(network: &Network, cuboid: &Cuboid, ranges: &NeuronRanges) -> Result<Self, Limit> {
        let inputs = network.inputs();
        let sums = unsettled_sums(&network.folded().map_err(|_| Limit::Overflow)?, ranges)?;
        let spans: Vec<[f64; 2]> = sums.iter().map(|sum| least_and_span(&sum[..inputs], cuboid)).collect();
        let from_one_to_two = |(sum, &[least, span]): (&NeuronRow, &[f64; 2])| -> NeuronRow {
            let scale = if span > 0.0 { 1.0 / span } else { 0.0 };
            sum[..inputs].iter().map(|weight| weight * scale).chain([1.0 - least * scale]).collect()
        };
        let parts: Vec<NeuronRow> = sums.iter().zip(&spans).map(from_one_to_two).collect();
        let parts = Layer::of_rows(&parts, Activation::Linear);
        let basis = NeuronBasis::of(&parts).map_err(|_| Limit::Switching)?;
        let count = basis.pivots.len().max(1);
        let layer = |(place, (sum, &[least, span])): (usize, (&NeuronRow, &[f64; 2]))| {
            let (mut part, _) = basis.row_and_terms(&parts, place);
            part.weights.resize(count, 0.0);
            let bias = sum[sum.len() - 1] + least + span * (part.bias - 1.0);
            let weights = part.weights.iter().map(|weight| span * weight).chain(sum[inputs..][..place].iter().copied());
            let is_output = place + 1 == sums.len();
            let carried = (0..count + place).filter(|_| !is_output).map(|value| unit_row(value, count + place));
            let rows: Vec<NeuronRow> = carried.chain([weights.chain([bias]).collect()]).collect();
            Layer::of_rows(&rows, if is_output { Activation::Linear } else { Activation::Relu })
        };
        let axis = |&pivot: &usize| Atom { weights: parts.row(pivot).to_vec(), bias: parts.bias[pivot] };
        Ok(Self {
            axes: basis.pivots.iter().map(axis).collect(),
            network: Network::from_layers(sums.iter().zip(&spans).enumerate().map(layer).collect())
                .map_err(|_| Limit::Overflow)?,
            cover: Cuboid { min: vec![1.0; count], max: vec![2.0; count] },
        })
    }
}

/// The sums of the neurons that switch, and then the output, on the inputs and the outputs of those neurons.
fn unsettled_sums(network: &Network, ranges: &NeuronRanges) -> Result<Vec<NeuronRow>, Limit> {
    let switching = ranges.iter().flatten().filter(|&&[low, high]| low < 0.0 && high > 0.0).count();
    if switching > MOST_SWITCHING {
        return Err(Limit::Switching);
    }
    let width = network.inputs() + switching;
    let inputs: Vec<NeuronRow> = (0..network.inputs()).map(|input| unit_row(input, width)).collect();
    let mut earlier = Layer::of_rows(&inputs, Activation::Linear);
    let mut unsettled = Vec::new();
    let row = |sums: &Layer, neuron: usize| [sums.row(neuron), &[sums.bias[neuron]]].concat();
    for (layer, ranges) in network.hidden().iter().zip(ranges) {
        let sums = layer.after(&earlier);
        let output = |(neuron, &[low, high]): (usize, &[f64; 2])| {
            if high <= 0.0 {
                return vec![0.0; width + 1];
            }
            if low >= 0.0 {
                return row(&sums, neuron);
            }
            unsettled.push(row(&sums, neuron));
            unit_row(network.inputs() + unsettled.len() - 1, width)
        };
        earlier = Layer::of_rows(&ranges.iter().enumerate().map(output).collect::<Vec<_>>(), Activation::Linear);
    }
    unsettled.push(row(&network.layers()[network.hidden().len()].after(&earlier), 0));
    Ok(unsettled)
}

/// The neuron that passes on one of so many inputs.
fn unit_row(input: usize, inputs: usize) -> NeuronRow {
    (0..=inputs).map(|place| f64::from(place == input)).collect()
}

/// The least value of a linear function on a box, and how far it rises from there.
fn least_and_span(weights: &[f64], cuboid: &Cuboid) -> [f64; 2] {
    weights.iter().zip(cuboid.ranges()).fold([0.0; 2], |[least, span], (weight, [low, high])| {
        [least + (weight * low).min(weight * high), span + weight.abs() * (high - low)]
    })
}
