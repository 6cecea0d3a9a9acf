//! Builds circuits of half-planes: equal ones are merged, and those whose edge misses the domain are constants.

use std::collections::BTreeMap;

use crate::base::geometry::{Line, PlaneDomain, Side, Tolerance};
use crate::base::tolerances::SAME_LINE;
use crate::circuit::{Atom, Circuit, CircuitBuilder, MaxMinTree, Node, NodeId, Op};

impl Atom {
    /// For atoms of two inputs.
    pub(crate) fn line(&self) -> Line {
        Line { a: self.weights[0], b: self.weights[1], c: self.bias }
    }
}

impl From<Line> for Atom {
    fn from(line: Line) -> Self {
        Self { weights: vec![line.a, line.b], bias: line.c }
    }
}

/// A [`CircuitBuilder`] for a domain of the plane.
pub struct PlaneBuilder {
    pub nodes: CircuitBuilder,
    lines: DistinctLines,
}

struct DistinctLines {
    domain: PlaneDomain,
    tolerance: Tolerance,
    /// Lines at a common scale, filed under a number that is nearly equal for nearly equal ones.
    known: BTreeMap<i64, Vec<([f64; 3], NodeId)>>,
}

impl DistinctLines {
    fn add(&mut self, line: Line, nodes: &mut CircuitBuilder) -> NodeId {
        match self.tolerance.side(line, &self.domain.outline()) {
            Side::Both => {}
            side => return nodes.constant(side == Side::Above),
        }
        let scaled = [line.a * self.tolerance.reach[0], line.b * self.tolerance.reach[1], line.c];
        let size: f64 = scaled.iter().map(|value| value.abs()).sum();
        let scaled = scaled.map(|value| value / size);
        let key = ((0.53 * scaled[0] + 0.31 * scaled[1] + 0.16 * scaled[2]) / SAME_LINE) as i64;
        let mut near = self.known.range(key - 2..key + 3).flat_map(|(_, lines)| lines);
        if let Some((_, id)) = near.find(|(other, _)| (0..3).all(|i| (other[i] - scaled[i]).abs() <= SAME_LINE)) {
            return *id;
        }
        let id = nodes.new_atom(line.into());
        self.known.entry(key).or_default().push((scaled, id));
        id
    }
}

impl PlaneBuilder {
    pub fn new(domain: &PlaneDomain) -> Self {
        let lines = DistinctLines { domain: *domain, tolerance: Tolerance::new(domain), known: BTreeMap::new() };
        Self { nodes: CircuitBuilder::default(), lines }
    }

    /// A half-plane, or a constant if its edge misses the domain.
    pub fn atom(&mut self, line: Line) -> NodeId {
        self.lines.add(line, &mut self.nodes)
    }

    pub fn constant(&self, value: bool) -> NodeId {
        self.nodes.constant(value)
    }

    pub fn gate(&mut self, op: Op, inputs: impl IntoIterator<Item = NodeId>) -> NodeId {
        self.nodes.gate(op, inputs)
    }

    /// Algorithm 2's tree, with OR for max and AND for min.
    pub fn finish_tree(mut self, tree: &MaxMinTree<Line>) -> Circuit {
        let root = tree.wire(&mut self.nodes, |nodes, line| self.lines.add(*line, nodes));
        self.finish(root)
    }

    /// The circuit of `root` alone. Inputs are ordered by where their lines lie, which changes little from one
    /// training step to the next, so that the drawing stays steady.
    pub fn finish(self, root: NodeId) -> Circuit {
        let centre = self.lines.domain.bounds.centre();
        let size = self.lines.domain.bounds.size();
        self.nodes.finish_by(root, |node, places| match node {
            // How far to the right its line passes the box's centre.
            Node::Atom(atom) => {
                let line = Line { a: atom.weights[0] * size[0], b: atom.weights[1] * size[1], c: atom.value(&centre) };
                line.unit().map_or(0.0, |unit| -unit.a * unit.c)
            }
            Node::Gate(_, inputs) => inputs.iter().map(|i| places[i.index()]).sum::<f64>() / inputs.len().max(1) as f64,
        })
    }
}
