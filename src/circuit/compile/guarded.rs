//! A network that keeps its circuit's labels in floating point, however far apart its atoms' values are.
//!
//! A value is held as its positive part and its negative part, of which one is 0. For an AND, the negative parts add up
//! and the positive ones give their minimum, and for an OR it is the other way round. That minimum is taken twice, as
//! p − relu(p − q) and as q − relu(q − p), each in a neuron of its own. Rounding may turn one of them to 0, but never
//! both, and neither is positive unless p and q are.

use super::{CompileError, Margin, NetworkCompiler, SparseRow, TermFormula, combined, dense};
use crate::circuit::Op;
use crate::network::{MAX_LAYERS, MAX_WIDTH, Network};

/// An atom's value on its own boundary. It is above 0, so that the atom's opposite is False there.
const NUDGE: f64 = 1e-60;
/// The atoms around which a finished network is tried.
const PROBED_ATOMS: usize = 32;

/// A value's positive and negative part, each as a sum of neurons of the latest layer.
type SignedParts = [SparseRow; 2];

#[derive(Default)]
struct LayerDraft(Vec<SparseRow>);

impl LayerDraft {
    /// Adds a neuron on the sum of some rows, and gives the row that reads it.
    fn relu(&mut self, parts: &[(f64, &SparseRow)]) -> SparseRow {
        self.0.push(combined(parts));
        [(self.0.len() - 1, 1.0)].into()
    }

    fn carried(&mut self, parts: &SignedParts) -> SignedParts {
        parts.each_ref().map(|part| self.relu(&[(1.0, part)]))
    }

    fn split(&mut self, value: &SparseRow) -> SignedParts {
        [1.0, -1.0].map(|sign| self.relu(&[(sign, value)]))
    }
}

impl NetworkCompiler {
    /// A network with these outputs. Each is positive where its margin's circuit is True, and negative elsewhere.
    pub fn finish(self, outputs: &[Margin]) -> Result<Network, CompileError> {
        let levels = outputs.iter().fold(0, |most, output| self.terms[output.term].depth.max(most));
        if 2 * levels + 2 >= MAX_LAYERS {
            return Err(CompileError::TooLarge);
        }
        let last_uses = self.last_uses(outputs, levels);
        let mut parts = vec![SignedParts::default(); self.terms.len()];
        let mut layers = Vec::new();
        for level in 0..=levels {
            let both = match level {
                0 => self.atom_layers(&last_uses, &mut parts),
                _ => self.gate_layers(level, &last_uses, &mut parts),
            };
            if both.iter().any(|layer| layer.0.len() > MAX_WIDTH) {
                return Err(CompileError::TooLarge);
            }
            layers.extend(both.map(|layer| layer.0));
        }
        let value = |&Margin { term, sign }: &Margin| combined(&[(sign, &parts[term][0]), (-sign, &parts[term][1])]);
        layers.push(outputs.iter().map(value).collect());
        let network = dense(self.inputs, &layers)?;
        if self.probes().all(|probe| self.agrees(&network, outputs, &probe)) {
            Ok(network)
        } else {
            Err(CompileError::Scales)
        }
    }

    /// The first layer sums, and the second adds the bias, so that they round as [`super::Atom::value`] does.
    fn atom_layers(&self, last_uses: &[usize], parts: &mut [SignedParts]) -> [LayerDraft; 2] {
        let [mut first, mut second] = <[LayerDraft; 2]>::default();
        let mut sums = Vec::new();
        for (place, term) in self.terms.iter().enumerate().filter(|&(place, _)| last_uses[place] > 0) {
            if let TermFormula::Affine(row) = &term.formula {
                let mut row = scaled(row);
                let bias = row.remove(&self.inputs).unwrap_or_default();
                sums.push((place, first.split(&row), bias));
            }
        }
        // The last neuron is summed last, so what it adds is lost in any value but 0.
        let nudge = first.relu(&[(NUDGE, &[(self.inputs, 1.0)].into())]);
        let one = [(first.0.len(), 1.0)].into();
        for (place, [above, below], bias) in sums {
            parts[place] = second.split(&combined(&[(bias, &one), (1.0, &above), (-1.0, &below), (1.0, &nudge)]));
        }
        [first, second]
    }

    /// Works out the gates of one level, and carries along what later ones need.
    fn gate_layers(&self, level: usize, last_uses: &[usize], parts: &mut [SignedParts]) -> [LayerDraft; 2] {
        let [mut first, mut second] = <[LayerDraft; 2]>::default();
        let earlier = parts.to_vec();
        let live =
            self.terms.iter().enumerate().filter(|&(place, term)| term.depth <= level && level < last_uses[place]);
        for (place, term) in live {
            let (&TermFormula::Pair(op, sides), true) = (&term.formula, term.depth == level) else {
                parts[place] = second.carried(&first.carried(&earlier[place]));
                continue;
            };
            let part = |sign: usize| sides.map(|side| &earlier[side.term][sign ^ usize::from(side.sign < 0.0)]);
            let (of_both, of_either) = if op == Op::And { (0, 1) } else { (1, 0) };
            let [p, q] = part(of_both);
            let minima = [(p, q), (q, p)].map(|(one, other)| {
                let (kept, excess) = (first.relu(&[(1.0, one)]), first.relu(&[(1.0, one), (-1.0, other)]));
                second.relu(&[(1.0, &kept), (-1.0, &excess)])
            });
            parts[place][of_both] = minima.into_iter().flatten().collect();
            parts[place][of_either] = second.relu(&[(1.0, &first.relu(&part(of_either).map(|part| (1.0, part))))]);
        }
        [first, second]
    }

    /// Points on both sides of some atoms, along the input that each weighs least and the one that it weighs most.
    fn probes(&self) -> impl Iterator<Item = Vec<f64>> {
        let rows = self.terms.iter().filter_map(|term| match &term.formula {
            TermFormula::Affine(row) if row.len() > 1 => Some(row),
            _ => None,
        });
        rows.take(PROBED_ATOMS).flat_map(move |row| {
            let weights = row.range(..self.inputs).filter(|(_, weight)| **weight != 0.0);
            let by_size = |left: &(&usize, &f64), right: &(&usize, &f64)| left.1.abs().total_cmp(&right.1.abs());
            let extremes = [weights.clone().min_by(by_size), weights.max_by(by_size)];
            extremes.into_iter().flatten().flat_map(move |(&input, weight)| {
                let edge = -row[&self.inputs] / weight;
                let step = if edge == 0.0 { 1.0 } else { edge / 3.0 };
                let at = move |value| (0..self.inputs).map(|place| if place == input { value } else { 0.0 }).collect();
                [edge - step, edge + step].into_iter().filter(|value| value.is_finite()).map(at)
            })
        })
    }

    fn agrees(&self, network: &Network, outputs: &[Margin], point: &[f64]) -> bool {
        let mut labels: Vec<bool> = Vec::with_capacity(self.terms.len());
        let label = |margin: &Margin, labels: &[bool]| labels[margin.term] == (margin.sign > 0.0);
        for term in &self.terms {
            labels.push(match &term.formula {
                TermFormula::Affine(row) => {
                    row.iter().map(|(&place, weight)| weight * point.get(place).unwrap_or(&1.0)).sum::<f64>() >= 0.0
                }
                TermFormula::Pair(Op::And, sides) => sides.iter().all(|side| label(side, &labels)),
                TermFormula::Pair(Op::Or, sides) => sides.iter().any(|side| label(side, &labels)),
            });
        }
        let mut values = Vec::new();
        network.trace(point, |_, sums| values = sums.to_vec());
        outputs.iter().zip(values).all(|(output, value)| if label(output, &labels) { value > 0.0 } else { value < 0.0 })
    }
}

/// With its largest number just under 1, so that sums stay in range. The factor is a power of two, which rounds nothing.
fn scaled(row: &SparseRow) -> SparseRow {
    let (_, exponent) = libm::frexp(row.values().fold(0.0, |most, value| value.abs().max(most)));
    row.iter().map(|(&place, &value)| (place, libm::scalbn(value, -exponent))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circuit::Atom;
    use crate::testing::random;

    /// Nanoseconds since 1970 twice, a whole age, and a concentration.
    const CENTRES: [f64; 4] = [1.7e18, 1.7e18, 40.0, 3e-19];
    const SPREADS: [f64; 4] = [1e16, 1e16, 2.0, 1e-19];

    #[test]
    fn every_label_is_kept_at_mixed_scales_and_on_the_boundaries() {
        let atoms = [
            ([1.0, 0.0, 0.0, 0.0], -1.7e18),
            ([1.0, -1.0, 0.0, 0.0], 0.0),
            ([0.0, 0.0, 1.0, 0.0], -40.0),
            ([0.0, 0.0, -0.1, 0.0], 4.1),
            ([0.0, 0.0, 0.0, 1.0], -3e-19),
            ([0.0, 1e-16, 0.5, 0.0], -190.0),
        ];
        let atoms = atoms.map(|(weights, bias)| Atom { weights: weights.into(), bias });
        for seed in 0..40 {
            let mut random = random(seed);
            let mut value = |input: usize| CENTRES[input] + SPREADS[input] * (2.0 * random.normal()).round() / 2.0;
            let rows: Vec<Vec<f64>> = (0..200).map(|_| (0..4).map(&mut value).collect()).collect();
            let mut compiler = NetworkCompiler::new(4);
            let labels = |atom: &Atom| rows.iter().map(|row| atom.value(row) >= 0.0).collect::<Vec<_>>();
            let mut wires: Vec<_> = atoms.iter().map(|atom| (compiler.atom(atom), labels(atom))).collect();
            while wires.len() > 1 {
                random.shuffle(&mut wires);
                let [(first, left), (second, right)] = [0; 2].map(|_| wires.remove(0));
                let (op, flips) = ([Op::And, Op::Or][random.below(2)], random.below(2) == 0);
                let join = |(so_far, its): (bool, bool)| if so_far == op.neutral() { its != flips } else { so_far };
                let margin = compiler.gate(op, [first, if flips { second.opposite() } else { second }]);
                wires.push((margin, left.into_iter().zip(right).map(join).collect()));
            }
            let (root, wanted) = wires.remove(0);
            let network = compiler.finish(&[root.opposite(), root]).unwrap();
            assert_eq!(rows.iter().map(|row| network.class(row) == 1).collect::<Vec<_>>(), wanted, "{seed}");
        }
    }

    #[test]
    fn an_atom_that_no_scale_suits_is_refused() {
        let mut compiler = NetworkCompiler::new(2);
        let margin = compiler.atom(&Atom { weights: vec![1e300, 1e-300], bias: 0.0 });
        assert!(matches!(compiler.finish(&[margin]), Err(CompileError::Scales)));
    }
}
