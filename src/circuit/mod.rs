//! AND/OR circuits of linear classifiers, and the ways to build one from a network.
//!
//! One arena serves both constructions, edits and exports. A [`Circuit`] claims nothing: only a [`Checked`] one has
//! been compared with a network.

mod approximate;
mod builder;
mod edit;
mod implied;
mod minimal;
mod paper;
mod raster;
mod reason;
mod splitter;
mod tree;
mod verify;

use serde::{Deserialize, Serialize};

use crate::geometry::{Line, Point};

pub use approximate::Ladder;
pub use builder::Builder;
pub use edit::{Change, Edited};
pub use minimal::minimal;
pub use paper::{PaperCircuit, from_exact, from_grid};
pub use splitter::Splitter;
pub use tree::{Leaf, Tree};
pub use verify::Checked;

/// The longest path from output to atom that a circuit read from outside may have.
const MAX_DEPTH: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    And,
    Or,
}

impl Op {
    /// The input that changes nothing, which is also the value of a gate with no inputs.
    pub fn neutral(self) -> bool {
        self == Self::And
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::And => "AND",
            Self::Or => "OR",
        }
    }
}

/// A linear classifier: True where weights·x + bias ≥ 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Atom {
    pub weights: Vec<f64>,
    pub bias: f64,
}

impl Atom {
    pub fn value(&self, input: &[f64]) -> f64 {
        self.weights.iter().zip(input).map(|(weight, value)| weight * value).sum::<f64>() + self.bias
    }

    /// For atoms of two inputs.
    pub fn line(&self) -> Line {
        Line { a: self.weights[0], b: self.weights[1], c: self.bias }
    }
}

impl From<Line> for Atom {
    fn from(line: Line) -> Self {
        Self { weights: vec![line.a, line.b], bias: line.c }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Node {
    Atom(Atom),
    Gate(Op, Vec<NodeId>),
}

impl Node {
    pub fn constant(value: bool) -> Self {
        Self::Gate(if value { Op::And } else { Op::Or }, Vec::new())
    }

    pub fn inputs(&self) -> &[NodeId] {
        match self {
            Self::Atom(_) => &[],
            Self::Gate(_, inputs) => inputs,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub atoms: usize,
    pub gates: usize,
    /// Atoms in the circuit written out as a formula.
    pub uses: usize,
}

/// Nodes in an order in which every gate follows its inputs. The last one is the output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Circuit {
    nodes: Vec<Node>,
}

impl Circuit {
    pub fn constant(value: bool) -> Self {
        Self { nodes: vec![Node::constant(value)] }
    }

    pub fn root(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId(index as u32), node))
    }

    pub fn has(&self, id: NodeId) -> bool {
        id.index() < self.nodes.len()
    }

    /// Whether a circuit read from outside is one that the rest of this module can take.
    pub fn is_well_formed(&self, inputs: usize) -> bool {
        let sound = self.nodes().all(|(id, node)| match node {
            Node::Atom(atom) => {
                atom.weights.len() == inputs && atom.weights.iter().chain([&atom.bias]).all(|value| value.abs() < 1e300)
            }
            Node::Gate(_, inputs) => inputs.iter().all(|&input| input < id),
        });
        let depths = || {
            self.fold(|node, depths: &[usize]| 1 + node.inputs().iter().fold(0, |most, i| depths[i.index()].max(most)))
        };
        sound && !self.nodes.is_empty() && depths().iter().all(|&depth| depth <= MAX_DEPTH)
    }

    /// One result for each node, computed from the results of the nodes before it.
    pub fn fold<T>(&self, mut compute: impl FnMut(&Node, &[T]) -> T) -> Vec<T> {
        let mut results = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            results.push(compute(node, &results));
        }
        results
    }

    /// The same wiring on other atoms.
    pub fn with_atoms(&self, change: impl Fn(&Atom) -> Atom) -> Self {
        Self {
            nodes: self
                .fold(|node, _| if let Node::Atom(atom) = node { Node::Atom(change(atom)) } else { node.clone() }),
        }
    }

    /// Every node's value at an input.
    pub fn values(&self, input: &[f64]) -> Vec<bool> {
        self.fold(|node, values: &[bool]| match node {
            Node::Atom(atom) => atom.value(input) >= 0.0,
            Node::Gate(Op::And, inputs) => inputs.iter().all(|input| values[input.index()]),
            Node::Gate(Op::Or, inputs) => inputs.iter().any(|input| values[input.index()]),
        })
    }

    pub fn label(&self, input: &[f64]) -> bool {
        self.values(input)[self.root().index()]
    }

    /// For each node, the atoms in its formula.
    pub fn uses(&self) -> Vec<usize> {
        self.fold(|node, uses: &[usize]| match node {
            Node::Atom(_) => 1,
            Node::Gate(_, inputs) => inputs.iter().fold(0, |sum, input| uses[input.index()].saturating_add(sum)),
        })
    }

    /// For each node, whether `top` is that node or depends on it.
    pub fn under(&self, top: NodeId) -> Vec<bool> {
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
    pub fn above(&self, nodes: &[NodeId]) -> Vec<bool> {
        let mut reaches = vec![false; self.nodes.len()];
        nodes.iter().filter(|&&node| self.has(node)).for_each(|node| reaches[node.index()] = true);
        for (id, node) in self.nodes() {
            reaches[id.index()] |= node.inputs().iter().any(|input| reaches[input.index()]);
        }
        reaches
    }

    /// The atoms that `top` depends on.
    pub fn atoms_under(&self, top: NodeId) -> impl Iterator<Item = (NodeId, &Atom)> {
        let reached = self.under(top);
        self.nodes().filter_map(move |(id, node)| match node {
            Node::Atom(atom) if reached[id.index()] => Some((id, atom)),
            _ => None,
        })
    }

    /// Counts only what the output depends on.
    pub fn size(&self) -> Size {
        let reached = self.under(self.root());
        Size {
            atoms: self.atoms_under(self.root()).count(),
            gates: self.nodes().filter(|(id, node)| reached[id.index()] && !node.inputs().is_empty()).count(),
            uses: self.uses()[self.root().index()],
        }
    }

    /// The share of some points that get their own label.
    pub fn accuracy(&self, points: impl Iterator<Item = (Point, bool)>) -> f64 {
        let (points, labels): (Vec<Point>, Vec<bool>) = points.unzip();
        let right = self.labels(&points).into_iter().zip(&labels).filter(|(given, label)| given == *label);
        right.count() as f64 / labels.len().max(1) as f64
    }

    pub fn labels(&self, points: &[Point]) -> Vec<bool> {
        let values = raster::Raster::of(self, points);
        (0..points.len()).map(|point| values.get(self.root(), point)).collect()
    }
}

#[cfg(test)]
mod tests;
