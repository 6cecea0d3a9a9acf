//! Builds circuits without waste: equal nodes are merged, constants are folded, and like gates are flattened.

use std::collections::BTreeMap;

use super::{Atom, Circuit, Node, NodeId, Op};
use crate::base::order::sort_by_number;

const FALSE: NodeId = NodeId(0);
const TRUE: NodeId = NodeId(1);

/// A circuit in the making. It never compares atoms: each engine knows which of its own are equal.
#[derive(Clone)]
pub struct CircuitBuilder<A = Atom> {
    nodes: Vec<Node<A>>,
    gates: BTreeMap<(Op, Vec<NodeId>), NodeId>,
}

impl<A> Default for CircuitBuilder<A> {
    fn default() -> Self {
        Self { nodes: vec![Node::constant(false), Node::constant(true)], gates: BTreeMap::new() }
    }
}

impl CircuitBuilder {
    /// A node's value at an input.
    pub fn holds(&self, node: NodeId, input: &[f64]) -> bool {
        super::evaluate::holds(&self.nodes, node, input)
    }
}

impl<A: Clone> CircuitBuilder<A> {
    pub fn new_atom(&mut self, atom: A) -> NodeId {
        self.push(Node::Atom(atom))
    }

    pub fn constant(&self, value: bool) -> NodeId {
        if value { TRUE } else { FALSE }
    }

    pub fn node(&self, id: NodeId) -> &Node<A> {
        &self.nodes[id.index()]
    }

    pub fn gate(&mut self, op: Op, inputs: impl IntoIterator<Item = NodeId>) -> NodeId {
        self.join(op, &mut inputs.into_iter())
    }

    #[inline(never)]
    fn join(&mut self, op: Op, inputs: &mut dyn Iterator<Item = NodeId>) -> NodeId {
        let mut flat: Vec<NodeId> = Vec::new();
        for input in inputs {
            match self.node(input) {
                // This also drops the neutral constant, which is a gate of the same kind with no inputs.
                Node::Gate(inner, nested) if *inner == op => flat.extend(nested),
                Node::Gate(_, nested) if nested.is_empty() => return input,
                _ => flat.push(input),
            }
        }
        flat.sort();
        flat.dedup();
        match flat[..] {
            [] => self.constant(op.neutral()),
            [only] => only,
            _ => {
                let key = (op, flat);
                self.gates.get(&key).copied().unwrap_or_else(|| {
                    let id = self.push(Node::Gate(op, key.1.clone()));
                    self.gates.insert(key, id);
                    id
                })
            }
        }
    }

    fn push(&mut self, node: Node<A>) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// The circuit of `root` alone, with the input that was made last first.
    pub fn finish(self, root: NodeId) -> Circuit<A> {
        self.finish_by(root, |_, earlier| -(earlier.len() as f64))
    }

    /// The circuit of `root` alone, with each gate's inputs in order of `place`, which is given the earlier places.
    pub fn finish_by(mut self, root: NodeId, place: impl FnMut(&Node<A>, &[f64]) -> f64) -> Circuit<A> {
        self.nodes.truncate(root.index() + 1);
        let all = Circuit { nodes: self.nodes };
        let places = all.fold(place);
        let mut nodes = Vec::new();
        copy_in_order(&all, root, &places, &mut vec![None; places.len()], &mut nodes);
        Circuit { nodes }
    }
}

fn copy_in_order<A: Clone>(
    from: &Circuit<A>,
    id: NodeId,
    places: &[f64],
    renamed: &mut [Option<NodeId>],
    to: &mut Vec<Node<A>>,
) -> NodeId {
    if let Some(known) = renamed[id.index()] {
        return known;
    }
    let mut node = from.node(id).clone();
    if let Node::Gate(_, inputs) = &mut node {
        sort_by_number(inputs, |input| places[input.index()]);
        inputs.iter_mut().for_each(|input| *input = copy_in_order(from, *input, places, renamed, to));
    }
    to.push(node);
    *renamed[id.index()].insert(NodeId(to.len() as u32 - 1))
}
