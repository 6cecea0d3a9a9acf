//! Builds circuits without waste: equal nodes are merged, constants are folded, and like gates are flattened.

use std::collections::BTreeMap;

use super::{Atom, Circuit, Node, NodeId, Op};
use crate::geometry::{Bounds, Domain, Line, Ruler, Side};
use crate::order::{sort_by_number, sort_by_whole};

const FALSE: NodeId = NodeId(0);
const TRUE: NodeId = NodeId(1);

/// Half-planes that differ by less than this share of the box are one half-plane, computed in two ways.
const SAME_LINE: f64 = 1e-12;

#[derive(Clone)]
pub struct Builder {
    domain: Domain,
    ruler: Ruler,
    nodes: Vec<Node>,
    gates: BTreeMap<(Op, Vec<NodeId>), NodeId>,
    /// Atoms at a common scale, filed under a number that is nearly equal for nearly equal atoms.
    atoms: BTreeMap<(i64, NodeId), [f64; 3]>,
}

impl Builder {
    pub fn new(domain: &Domain) -> Self {
        Self {
            domain: *domain,
            ruler: Ruler::new(domain),
            nodes: vec![Node::constant(false), Node::constant(true)],
            gates: BTreeMap::new(),
            atoms: BTreeMap::new(),
        }
    }

    /// A builder for [`Self::new_atom`] and [`Self::finish_as_built`], which know nothing of the plane.
    pub fn for_any_inputs() -> Self {
        Self::new(&Domain::boxed(Bounds::UNIT))
    }

    /// An atom that is compared with no other.
    pub fn new_atom(&mut self, atom: Atom) -> NodeId {
        self.push(Node::Atom(atom))
    }

    /// The circuit of `root` alone, with the input that was made last first.
    pub fn finish_as_built(self, root: NodeId) -> Circuit {
        let all = Circuit { nodes: self.nodes };
        let places = all.fold(|_, earlier| -(earlier.len() as f64));
        let mut nodes = Vec::new();
        copy_in_order(&all, root, &places, &mut vec![None; places.len()], &mut nodes);
        Circuit { nodes }
    }

    pub fn constant(&self, value: bool) -> NodeId {
        if value { TRUE } else { FALSE }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    /// A half-plane, or a constant if its edge misses the domain.
    pub fn atom(&mut self, line: Line) -> NodeId {
        match self.ruler.side(line, &self.domain.outline()) {
            Side::Above => return TRUE,
            Side::Below => return FALSE,
            Side::Both => {}
        }
        let scaled = [line.a * self.ruler.reach[0], line.b * self.ruler.reach[1], line.c];
        let size: f64 = scaled.iter().map(|value| value.abs()).sum();
        let scaled = scaled.map(|value| value / size);
        let key = ((0.53 * scaled[0] + 0.31 * scaled[1] + 0.16 * scaled[2]) / SAME_LINE) as i64;
        let mut near = self.atoms.range((key - 2, FALSE)..(key + 3, FALSE));
        if let Some(((_, id), _)) = near.find(|(_, other)| (0..3).all(|i| (other[i] - scaled[i]).abs() <= SAME_LINE)) {
            return *id;
        }
        let id = self.push(Node::Atom(line.into()));
        self.atoms.insert((key, id), scaled);
        id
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
        sort_by_whole(&mut flat, |id| id.0.into());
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

    fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// The circuit of `root` alone. Inputs are ordered by where their lines lie, which changes little from one
    /// training step to the next, so that the drawing stays steady.
    pub fn finish(mut self, root: NodeId) -> Circuit {
        self.nodes.truncate(root.index() + 1);
        let all = Circuit { nodes: std::mem::take(&mut self.nodes) };
        let places = all.fold(|node, places: &[f64]| match node {
            Node::Atom(atom) => self.place(atom),
            Node::Gate(_, inputs) => inputs.iter().map(|i| places[i.index()]).sum::<f64>() / inputs.len().max(1) as f64,
        });
        let mut renamed = vec![None; all.nodes.len()];
        let mut nodes = Vec::new();
        copy_in_order(&all, root, &places, &mut renamed, &mut nodes);
        Circuit { nodes }
    }

    /// How far to the right an atom's line passes the box's centre.
    fn place(&self, atom: &Atom) -> f64 {
        let (centre, size) = (self.domain.bounds.centre(), self.domain.bounds.size());
        let line = Line { a: atom.weights[0] * size[0], b: atom.weights[1] * size[1], c: atom.value(&centre) };
        line.unit().map_or(0.0, |unit| -unit.a * unit.c)
    }
}

fn copy_in_order(
    from: &Circuit,
    id: NodeId,
    places: &[f64],
    renamed: &mut [Option<NodeId>],
    to: &mut Vec<Node>,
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
