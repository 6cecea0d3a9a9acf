//! AND/OR circuits of linear classifiers, for any number of inputs.
//!
//! One arena serves every construction, edits and exports. A [`Circuit`] claims nothing: only an analysis compares one
//! with a network.

mod builder;
mod compile;
mod edit;
mod evaluate;
mod tree;

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::network::Network;

pub use builder::CircuitBuilder;
pub use compile::{CompileError, CompiledNetwork, Margin, NetworkCompiler, NeuronDuty};
pub use edit::{EditedCircuit, NodeChange};
pub use tree::{MaxMinTree, TreeNetwork, WithPaths};

/// The longest path from output to atom that a circuit read from outside may have.
const MAX_DEPTH: usize = 500;

/// Names a node of one [`Circuit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(u32);

impl NodeId {
    /// Its place in [`Circuit::nodes`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The kind of a gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    /// True where all its inputs are. With none, it is the constant True.
    And,
    /// True where any of its inputs is. With none, it is the constant False.
    Or,
}

impl Op {
    /// The input that changes nothing, which is also the value of a gate with no inputs.
    pub(crate) fn neutral(self) -> bool {
        self == Self::And
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::And => "AND",
            Self::Or => "OR",
        }
    }
}

/// A linear classifier: True where weights·x + bias ≥ 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Atom {
    /// One for each of the network's inputs.
    pub weights: Vec<f64>,
    /// The constant term.
    pub bias: f64,
}

impl Atom {
    /// A network's first output, as a function of its last hidden layer.
    pub(crate) fn output_of(network: &Network) -> Self {
        let last = &network.layers()[network.hidden().len()];
        Self { weights: last.row(0).to_vec(), bias: last.bias[0] }
    }

    /// The sign of one weight.
    pub(crate) fn sign(&self, input: usize) -> Ordering {
        self.weights[input].partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }

    pub(crate) fn value(&self, input: &[f64]) -> f64 {
        self.weights.iter().zip(input).map(|(weight, value)| weight * value).sum::<f64>() + self.bias
    }
}

/// An atom, or a gate on earlier nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Node<A = Atom> {
    /// A linear classifier.
    Atom(A),
    /// An AND or an OR of some earlier nodes.
    Gate(Op, Vec<NodeId>),
}

impl<A> Node<A> {
    pub(crate) fn constant(value: bool) -> Self {
        Self::Gate(if value { Op::And } else { Op::Or }, Vec::new())
    }

    pub(crate) fn inputs(&self) -> &[NodeId] {
        match self {
            Self::Atom(_) => &[],
            Self::Gate(_, inputs) => inputs,
        }
    }
}

/// How large the part of a circuit is that its output depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CircuitSize {
    pub atoms: usize,
    pub gates: usize,
    /// Atoms in the circuit written out as a formula.
    pub uses: usize,
}

/// Nodes in an order in which every gate follows its inputs. The last one is the output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedNodes<A>")]
pub struct Circuit<A = Atom> {
    nodes: Vec<Node<A>>,
}

#[derive(Deserialize)]
struct UncheckedNodes<A> {
    nodes: Vec<Node<A>>,
}

impl<A> TryFrom<UncheckedNodes<A>> for Circuit<A> {
    type Error = &'static str;

    fn try_from(UncheckedNodes { nodes }: UncheckedNodes<A>) -> Result<Self, Self::Error> {
        let circuit = Self { nodes };
        let is_in_order = circuit.nodes().all(|(id, node)| node.inputs().iter().all(|&input| input < id));
        if is_in_order && !circuit.nodes.is_empty() { Ok(circuit) } else { Err("its circuit is malformed") }
    }
}

impl<A> Circuit<A> {
    /// The output, which is the last node.
    pub fn root(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// One of this circuit's nodes.
    ///
    /// # Panics
    ///
    /// If `id` is of another circuit, and past the end of this one.
    pub fn node(&self, id: NodeId) -> &Node<A> {
        &self.nodes[id.index()]
    }

    /// Every node, each gate after its inputs.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node<A>)> {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId(index as u32), node))
    }
}

impl<A> Circuit<A> {
    pub(crate) fn constant(value: bool) -> Self {
        Self::of(Node::constant(value))
    }

    /// The circuit of one node, which has no inputs.
    pub(crate) fn of(node: Node<A>) -> Self {
        Self { nodes: vec![node] }
    }

    /// Adds a node as it is, which becomes the output. Unlike a builder, this merges nothing.
    pub(crate) fn push(&mut self, node: Node<A>) -> NodeId {
        self.nodes.push(node);
        self.root()
    }

    pub(crate) fn has(&self, id: NodeId) -> bool {
        id.index() < self.nodes.len()
    }

    /// One result for each node, computed from the results of the nodes before it.
    pub(crate) fn fold<T>(&self, mut compute: impl FnMut(&Node<A>, &[T]) -> T) -> Vec<T> {
        let mut results = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            results.push(compute(node, &results));
        }
        results
    }

    /// The same wiring on other atoms.
    pub(crate) fn with_atoms<B>(&self, mut change: impl FnMut(&A) -> B) -> Circuit<B> {
        let nodes = self.fold(|node, _| match node {
            Node::Atom(atom) => Node::Atom(change(atom)),
            Node::Gate(op, inputs) => Node::Gate(*op, inputs.clone()),
        });
        Circuit { nodes }
    }

    /// Every atom, in order.
    pub(crate) fn atoms(&self) -> impl Iterator<Item = &A> {
        self.nodes.iter().filter_map(|node| if let Node::Atom(atom) = node { Some(atom) } else { None })
    }

    /// For each node, the atoms in its formula.
    pub(crate) fn uses(&self) -> Vec<usize> {
        self.fold(|node, uses: &[usize]| match node {
            Node::Atom(_) => 1,
            Node::Gate(_, inputs) => inputs.iter().fold(0, |sum, input| uses[input.index()].saturating_add(sum)),
        })
    }

    /// For each node, whether `top` is that node or depends on it.
    pub(crate) fn under(&self, top: NodeId) -> Vec<bool> {
        let mut reached = vec![false; self.nodes.len()];
        reached[top.index()] = true;
        for (id, node) in self.nodes().rev() {
            if reached[id.index()] {
                node.inputs().iter().for_each(|input| reached[input.index()] = true);
            }
        }
        reached
    }

    /// For each node, whether it is one of `nodes` or depends on one.
    pub(crate) fn above(&self, nodes: &[NodeId]) -> Vec<bool> {
        let mut reaches = vec![false; self.nodes.len()];
        nodes.iter().filter(|&&node| self.has(node)).for_each(|node| reaches[node.index()] = true);
        for (id, node) in self.nodes() {
            reaches[id.index()] |= node.inputs().iter().any(|input| reaches[input.index()]);
        }
        reaches
    }

    /// The atoms that `top` depends on.
    pub(crate) fn atoms_under(&self, top: NodeId) -> impl Iterator<Item = (NodeId, &A)> {
        let reached = self.under(top);
        self.nodes().filter_map(move |(id, node)| match node {
            Node::Atom(atom) if reached[id.index()] => Some((id, atom)),
            _ => None,
        })
    }

    /// Counts only what the output depends on.
    pub(crate) fn size(&self) -> CircuitSize {
        let reached = self.under(self.root());
        CircuitSize {
            atoms: self.atoms_under(self.root()).count(),
            gates: self.nodes().filter(|(id, node)| reached[id.index()] && !node.inputs().is_empty()).count(),
            uses: self.uses()[self.root().index()],
        }
    }
}

impl Circuit {
    /// Whether a circuit read from outside has atoms of this many inputs, and is not too deep.
    pub(crate) fn is_well_formed(&self, inputs: usize) -> bool {
        let fits = |atom: &Atom| {
            atom.weights.len() == inputs && atom.weights.iter().chain([&atom.bias]).all(|value| value.abs() < 1e300)
        };
        let depths =
            self.fold(|node, depths: &[usize]| 1 + node.inputs().iter().fold(0, |most, i| depths[i.index()].max(most)));
        depths.iter().all(|&depth| depth <= MAX_DEPTH) && self.atoms().all(fits)
    }
}
