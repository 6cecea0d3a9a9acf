//! The circuit as it is browsed: from the output down, with the inputs that act alike in bunches.

use super::statistics::GateStatistics;
use crate::base::order::sort_by_number;
use crate::circuit::{Node, NodeId, Op};

impl GateStatistics {
    /// None for an atom, a constant or a prosthetic.
    pub fn op(&self, node: NodeId) -> Option<Op> {
        match self.circuit().node(node) {
            Node::Gate(op, _) if !self.inputs(node).is_empty() => Some(*op),
            _ => None,
        }
    }

    /// A gate's inputs by group. Inputs and bunches that settle the gate on the most validation images come first.
    pub fn bunches(&self, gate: NodeId) -> Vec<Vec<NodeId>> {
        let sign = if self.op(gate) == Some(Op::And) { 1.0 } else { -1.0 };
        let idleness = |node: NodeId| sign * self.facts(node).trues.validation.overall();
        let mut inputs = self.inputs(gate).to_vec();
        sort_by_number(&mut inputs, |&input| idleness(input));
        let mut bunches: Vec<Vec<NodeId>> = Vec::new();
        for input in inputs {
            match bunches.iter_mut().find(|bunch| self.facts(bunch[0]).group == self.facts(input).group) {
                Some(bunch) => bunch.push(input),
                None => bunches.push(vec![input]),
            }
        }
        bunches
    }

    /// A shortest path from the output to a node.
    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = std::iter::successors(Some(node), |&node| self.facts(node).parent).collect();
        path.reverse();
        path
    }

    /// A path from the output to an atom or a prosthetic, on which every node has the output's value.
    pub fn trail(&self, values: &[bool]) -> Vec<NodeId> {
        let next = |&gate: &NodeId| {
            self.bunches(gate).into_iter().flatten().find(|input| values[input.index()] == values[gate.index()])
        };
        std::iter::successors(Some(self.circuit().root()), next).collect()
    }

    /// The path to open first: to the newest prosthetic, or the gate that memorised, or the gate that has the most to say.
    pub fn first_path(&self) -> Vec<NodeId> {
        let newest = self.model.splices().len().checked_sub(1);
        let mut leaders = self.groups.iter().map(|group| group.nodes[0]);
        let prosthetic = leaders.find(|&node| newest.is_some() && self.facts(node).splice == newest);
        self.path_to(prosthetic.or(self.culprit().map(|culprit| culprit.node)).unwrap_or_else(|| self.top()))
    }

    /// The output, or the gate under it that does all its work on real images. The gates between them matter only
    /// far from the data.
    pub fn top(&self) -> NodeId {
        let mut gate = self.circuit().root();
        let same = |gate: NodeId, input: NodeId| self.facts(input).trues == self.facts(gate).trues;
        while let Some(&input) = self.inputs(gate).iter().find(|&&input| same(gate, input)) {
            gate = input;
        }
        gate
    }
}
