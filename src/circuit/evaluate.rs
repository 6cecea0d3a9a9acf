//! A circuit's values: at one input, or at many at once.

use super::{Circuit, Node, NodeId, Op};
use crate::base::bits::BitSet;

impl Op {
    /// Where among `everyone` a gate is True, from where its inputs are.
    pub(crate) fn join<'a>(self, everyone: &BitSet, inputs: impl Iterator<Item = &'a BitSet>) -> BitSet {
        let mut joined = everyone.all_or_none(self.neutral());
        for input in inputs {
            match self {
                Self::And => joined.merge(input, |all, next| all & next),
                Self::Or => joined.merge(input, |any, next| any | next),
            }
        }
        joined
    }
}

impl Node {
    /// Its value at an input. `value_of` is asked only for the inputs that it takes to decide a gate.
    pub(crate) fn value(&self, input: &[f64], mut value_of: impl FnMut(NodeId) -> bool) -> bool {
        match self {
            Self::Atom(atom) => atom.value(input) >= 0.0,
            Self::Gate(Op::And, inputs) => inputs.iter().all(|&input| value_of(input)),
            Self::Gate(Op::Or, inputs) => inputs.iter().any(|&input| value_of(input)),
        }
    }

    /// The points at which it is True, given those of the nodes before it.
    pub(crate) fn true_points(&self, points: &[impl AsRef<[f64]>], earlier: &[BitSet]) -> BitSet {
        match self {
            Self::Atom(atom) => BitSet::of(points, |point| atom.value(point.as_ref()) >= 0.0),
            Self::Gate(op, inputs) => {
                op.join(&BitSet::full(points.len()), inputs.iter().map(|input| &earlier[input.index()]))
            }
        }
    }
}

/// One node's value at an input, from no more atoms than it takes.
pub(super) fn holds(nodes: &[Node], node: NodeId, input: &[f64]) -> bool {
    fn visit(nodes: &[Node], node: NodeId, input: &[f64], known: &mut [Option<bool>]) -> bool {
        let value = known[node.index()]
            .unwrap_or_else(|| nodes[node.index()].value(input, |next| visit(nodes, next, input, known)));
        *known[node.index()].insert(value)
    }
    visit(nodes, node, input, &mut vec![None; node.index() + 1])
}

impl Circuit {
    /// Every node's value at an input.
    pub(crate) fn values(&self, input: &[f64]) -> Vec<bool> {
        self.fold(|node, values: &[bool]| node.value(input, |earlier| values[earlier.index()]))
    }

    pub(crate) fn label(&self, input: &[f64]) -> bool {
        holds(&self.nodes, self.root(), input)
    }

    /// For each node, the points at which it is True.
    pub(crate) fn true_points(&self, points: &[impl AsRef<[f64]>]) -> Vec<BitSet> {
        self.fold(|node, earlier| node.true_points(points, earlier))
    }

    pub(crate) fn labels(&self, points: &[impl AsRef<[f64]>]) -> Vec<bool> {
        let output = &self.true_points(points)[self.root().index()];
        (0..points.len()).map(|point| output.contains(point)).collect()
    }

    /// The share of some points that get their own label.
    pub(crate) fn accuracy<P: AsRef<[f64]>>(&self, points: impl Iterator<Item = (P, bool)>) -> f64 {
        let (points, labels): (Vec<P>, Vec<bool>) = points.unzip();
        let right = self.labels(&points).into_iter().zip(&labels).filter(|(given, label)| given == *label);
        right.count() as f64 / labels.len().max(1) as f64
    }
}
