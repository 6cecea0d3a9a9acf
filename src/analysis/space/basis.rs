//! The rank of a layer, in 64-bit numbers.

use super::hyperplane::settled_sum;
use crate::analysis::polytopes::MAX_RANK;
use crate::base::job::Limit;
use crate::base::order::sort_by_number;
use crate::base::tolerances::DEPENDENT;
use crate::circuit::Atom;
use crate::network::Layer;

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, |most, value| value.abs().max(most))
}

/// Independent neurons of a layer, and every neuron as a mix of those.
pub struct NeuronBasis {
    pub pivots: Vec<usize>,
    mixes: Vec<Vec<f64>>,
    /// Each neuron's largest weight, once the inputs are at one scale.
    sizes: Vec<f64>,
    /// The least share of a pivot that was independent of those before it. Rounding error grows as it shrinks.
    independence: f64,
}

impl NeuronBasis {
    /// This is Gaussian elimination with complete pivoting, after columns and rows are brought to one scale, so the mixes stay small.
    pub fn of(layer: &Layer) -> Result<Self, Limit> {
        let neurons = 0..layer.width();
        let columns: Vec<f64> =
            (0..layer.inputs()).map(|i| largest(neurons.clone().map(|n| layer.row(n)[i]))).collect();
        let scaled = |n| layer.row(n).iter().zip(&columns).map(|(w, &size)| if size > 0.0 { w / size } else { 0.0 });
        let mut rests: Vec<Vec<f64>> = neurons.clone().map(|n| scaled(n).collect()).collect();
        let sizes: Vec<f64> = rests.iter().map(|row| largest(row.iter().copied())).collect();
        let mut pivots = Vec::new();
        let mut mixes = vec![Vec::<f64>::new(); layer.width()];
        let mut independence = 1.0_f64;
        loop {
            // A neuron that is nearly all bias would put the origin far from everything else.
            let left = neurons.clone().map(|n| (n, largest(rests[n].iter().copied())));
            let merits = left.filter(|&(n, rest)| rest > DEPENDENT * sizes[n]);
            let merits = merits.map(|(n, rest)| (n, rest, rest / (sizes[n] + 1e-3 * layer.bias[n].abs())));
            let Some((pivot, rest, _)) = merits.max_by(|a, b| a.2.total_cmp(&b.2)) else { break };
            if pivots.len() == MAX_RANK {
                return Err(Limit::Rank);
            }
            let row = rests[pivot].clone();
            let mix = mixes[pivot].clone();
            let column = row.iter().position(|value| value.abs() == rest).unwrap_or(0);
            for n in neurons.clone() {
                let is_spent = rests[n][column].abs() <= DEPENDENT * sizes[n] / 8.0;
                let factor = if is_spent { 0.0 } else { rests[n][column] / row[column] };
                rests[n].iter_mut().zip(&row).for_each(|(rest, taken)| *rest -= factor * taken);
                mixes[n]
                    .iter_mut()
                    .zip(&mix)
                    .for_each(|(own, its)| *own = settled_sum([*own, -factor * its].into_iter()));
                mixes[n].push(factor);
            }
            pivots.push(pivot);
            independence = independence.min(rest / sizes[pivot]);
        }
        let mut order: Vec<usize> = (0..pivots.len()).collect();
        sort_by_number(&mut order, |&place| pivots[place] as f64);
        let mixes = mixes.iter().map(|mix| order.iter().map(|&place| mix[place]).collect()).collect();
        Ok(Self { pivots: order.iter().map(|&place| pivots[place]).collect(), mixes, sizes, independence })
    }

    /// A neuron as a function of the pivots' pre-activations, and the sizes of the terms of its coefficients.
    pub fn row_and_terms(&self, layer: &Layer, neuron: usize) -> (Atom, Atom) {
        let weights = self.mixes[neuron].clone();
        let taken = weights.iter().zip(&self.pivots).map(|(weight, &pivot)| -weight * layer.bias[pivot]);
        let row = Atom { bias: settled_sum(taken.chain([layer.bias[neuron]])), weights };
        if self.pivots.contains(&neuron) {
            return (row.clone(), row);
        }
        let term = |&pivot: &usize| self.sizes[neuron] / self.sizes[pivot] / self.independence;
        let weights: Vec<f64> = self.pivots.iter().map(term).collect();
        let taken: f64 =
            weights.iter().zip(&self.pivots).map(|(weight, &pivot)| weight * layer.bias[pivot].abs()).sum();
        (row, Atom { weights, bias: taken + layer.bias[neuron].abs() })
    }
}
