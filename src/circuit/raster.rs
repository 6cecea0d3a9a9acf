//! Every node's value at many points, 64 points to a word.

use super::{Circuit, Node, NodeId, Op};
use crate::geometry::{Point, Vertex};

pub type Bits = Vec<u64>;

pub struct Raster(Vec<Bits>);

impl Raster {
    pub fn of(circuit: &Circuit, points: &[Point]) -> Self {
        let words = points.len().div_ceil(64);
        Self(circuit.fold(|node, rows: &[Bits]| match node {
            Node::Atom(atom) => {
                let line = atom.line();
                pack(points, |&point| line.at(Vertex::at(point)) >= 0.0)
            }
            Node::Gate(op, inputs) => join(*op, words, inputs.iter().map(|input| &rows[input.index()][..])),
        }))
    }

    pub fn row(&self, node: NodeId) -> &[u64] {
        &self.0[node.index()]
    }

    pub fn get(&self, node: NodeId, point: usize) -> bool {
        self.row(node)[point / 64] >> (point % 64) & 1 == 1
    }
}

pub fn pack<T>(items: &[T], test: impl Fn(&T) -> bool) -> Bits {
    items.chunks(64).map(|chunk| chunk.iter().rev().fold(0, |word, item| word << 1 | u64::from(test(item)))).collect()
}

pub fn join<'a>(op: Op, words: usize, rows: impl Iterator<Item = &'a [u64]>) -> Bits {
    let mut joined = vec![if op.neutral() { u64::MAX } else { 0 }; words];
    for row in rows {
        for (word, other) in joined.iter_mut().zip(row) {
            *word = if op == Op::And { *word & other } else { *word | other };
        }
    }
    joined
}
