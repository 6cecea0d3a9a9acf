//! The paper's Algorithm 2: a max/min tree of affine functions, indexed by a set of states.
//!
//! Walk from the output to the input with a row α, an offset β, and two sets of states M and T. At a layer, group M
//! by its bits where α > 0 and T by its bits where α < 0, and take a max over M's groups of a min over T's. Over Σ the
//! tree equals N (Numeric mode). Over Σ₀, with OR for max and AND for min, it is the circuit (Logical mode).

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use super::{CircuitBuilder, NodeId, Op};
use crate::base::job::{Limit, pause};
use crate::network::{StateLayout, States};

/// A network without hidden linear layers, in the arithmetic that Algorithm 2 is to use.
pub trait TreeNetwork {
    /// α·h + β, where h is the output of some layer.
    type Row;
    /// An affine function of the input.
    type Leaf: Clone + Default;

    /// N itself, where h is the last hidden layer's output.
    fn output_row(&self) -> Self::Row;

    /// The sign of one entry of α.
    fn sign(row: &Self::Row, neuron: usize) -> Ordering;

    /// The same function of the layer's input, with only these of its neurons on.
    fn through(&self, layer: usize, on: &[u64], row: &Self::Row) -> Self::Row;

    fn leaf(&self, row: Self::Row) -> Self::Leaf;
}

/// A network whose leaves remember their path: the neurons that were on along the way, as a state.
pub struct WithPaths<'a, N>(pub &'a N, pub &'a StateLayout);

impl<N: TreeNetwork> TreeNetwork for WithPaths<'_, N> {
    type Row = (N::Row, Vec<u64>);
    type Leaf = (N::Leaf, Vec<u64>);

    fn output_row(&self) -> Self::Row {
        (self.0.output_row(), vec![0; self.1.words()])
    }

    fn sign((row, _): &Self::Row, neuron: usize) -> Ordering {
        N::sign(row, neuron)
    }

    fn through(&self, layer: usize, on: &[u64], (row, path): &Self::Row) -> Self::Row {
        let mut path = path.clone();
        path[self.1.words_of(layer)].copy_from_slice(on);
        (self.0.through(layer, on, row), path)
    }

    fn leaf(&self, (row, path): Self::Row) -> Self::Leaf {
        (self.0.leaf(row), path)
    }
}

#[derive(Clone)]
enum TreeNode<L> {
    Leaf(L),
    /// OR is max and AND is min. Children always come after their parent.
    Fork(Op, Range<u32>),
}

/// Algorithm 2's tree, whose leaves are `L`s.
pub struct MaxMinTree<L> {
    branches: Vec<TreeNode<L>>,
    pub leaves: usize,
}

/// States that agree on the bits that matter here, and those bits.
struct StateGroup {
    bits: Vec<u64>,
    members: Rc<[u32]>,
}

/// A branch still to be grown, whose row takes the output of the first `depth` hidden layers.
struct PendingBranch<Row> {
    place: usize,
    depth: usize,
    row: Row,
    m: Rc<[u32]>,
    t: Rc<[u32]>,
}

impl<L: Clone + Default> MaxMinTree<L> {
    /// `states` must not be empty.
    pub async fn over<N: TreeNetwork<Leaf = L>>(network: &N, states: &States, limit: usize) -> Result<Self, Limit> {
        let depth = states.layout().depth();
        let everyone: Rc<[u32]> = (0..states.len() as u32).collect();
        let mut stack =
            vec![PendingBranch { place: 0, depth, row: network.output_row(), m: everyone.clone(), t: everyone }];
        let mut tree = Self { branches: vec![TreeNode::Leaf(L::default())], leaves: 0 };
        let mut grown = 0_u32;
        while let Some(branch) = stack.pop() {
            grown += 1;
            if grown.is_multiple_of(256) {
                pause().await;
            }
            let Some(layer) = branch.depth.checked_sub(1) else {
                tree.branches[branch.place] = TreeNode::Leaf(network.leaf(branch.row));
                tree.leaves += 1;
                continue;
            };
            let highs = group(states, layer, &branch.m, |index| N::sign(&branch.row, index).is_gt());
            let lows = group(states, layer, &branch.t, |index| N::sign(&branch.row, index).is_lt());
            // Every pending branch ends in at least one leaf.
            if (tree.leaves + stack.len()).saturating_add(highs.len().saturating_mul(lows.len())) > limit {
                return Err(Limit::Leaves(limit));
            }
            for (high, min_place) in highs.iter().zip(tree.fork(branch.place, Op::Or, highs.len())) {
                for (low, place) in lows.iter().zip(tree.fork(min_place, Op::And, lows.len())) {
                    let on: Vec<u64> = high.bits.iter().zip(&low.bits).map(|(high, low)| high | low).collect();
                    stack.push(PendingBranch {
                        place,
                        depth: layer,
                        row: network.through(layer, &on, &branch.row),
                        m: high.members.clone(),
                        t: low.members.clone(),
                    });
                }
            }
        }
        Ok(tree)
    }

    /// Every leaf, in the order in which [`Self::wire`] meets them.
    pub fn into_leaves(self) -> impl Iterator<Item = L> {
        self.branches
            .into_iter()
            .rev()
            .filter_map(|node| if let TreeNode::Leaf(leaf) = node { Some(leaf) } else { None })
    }

    /// Makes room for `count` children of the branch at `place`. An only child takes its parent's place.
    fn fork(&mut self, place: usize, op: Op, count: usize) -> Range<usize> {
        if count == 1 {
            return place..place + 1;
        }
        let first = self.branches.len();
        self.branches.resize(first + count, TreeNode::Leaf(L::default()));
        self.branches[place] = TreeNode::Fork(op, first as u32..(first + count) as u32);
        first..first + count
    }

    /// Gives a builder the gates, and returns the top one.
    pub fn wire<A: Clone>(
        &self,
        builder: &mut CircuitBuilder<A>,
        mut atom: impl FnMut(&mut CircuitBuilder<A>, &L) -> NodeId,
    ) -> NodeId {
        let mut ids: Vec<NodeId> = vec![builder.constant(false); self.branches.len()];
        for (place, branch) in self.branches.iter().enumerate().rev() {
            ids[place] = match branch {
                TreeNode::Leaf(leaf) => atom(builder, leaf),
                TreeNode::Fork(op, children) => builder.gate(*op, children.clone().map(|child| ids[child as usize])),
            };
        }
        ids[0]
    }

    /// Numeric mode. Neighbouring points should follow each other, as each search starts where the last one ended.
    pub async fn values<P>(&self, points: &[P], value: impl Fn(&L, &P) -> f64) -> Vec<f64> {
        let mut best_child = vec![0; self.branches.len()];
        let mut values = Vec::with_capacity(points.len());
        for chunk in points.chunks(16) {
            let everything = [f64::NEG_INFINITY, f64::INFINITY];
            values.extend(
                chunk.iter().map(|point| self.search(0, &|leaf| value(leaf, point), everything, &mut best_child)),
            );
            pause().await;
        }
        values
    }

    /// Alpha-beta search: exact if the value lies within `[low, high]`, and otherwise beyond the same end.
    fn search(
        &self,
        place: usize,
        value_of: &impl Fn(&L) -> f64,
        [mut low, mut high]: [f64; 2],
        best_child: &mut [u32],
    ) -> f64 {
        let (op, children) = match &self.branches[place] {
            TreeNode::Leaf(leaf) => return value_of(leaf),
            TreeNode::Fork(op, children) => (*op, children.clone()),
        };
        let first = best_child[place].max(children.start);
        let mut best = if op == Op::Or { f64::NEG_INFINITY } else { f64::INFINITY };
        for child in [first].into_iter().chain(children.filter(|&child| child != first)) {
            let value = self.search(child as usize, value_of, [low, high], best_child);
            if if op == Op::Or { value > best } else { value < best } {
                (best, best_child[place]) = (value, child);
                if op == Op::Or {
                    low = low.max(value)
                } else {
                    high = high.min(value)
                }
                if low >= high {
                    break;
                }
            }
        }
        best
    }
}

fn group(states: &States, layer: usize, members: &Rc<[u32]>, matters: impl Fn(usize) -> bool) -> Vec<StateGroup> {
    let words = states.layout().words_of(layer);
    let mut mask = vec![0_u64; words.len()];
    for index in (0..states.layout().widths()[layer]).filter(|&index| matters(index)) {
        mask[index / 64] |= 1 << (index % 64);
    }
    let bits =
        |member: u32| states.get(member as usize)[words.clone()].iter().zip(&mask).map(|(word, mask)| word & mask);
    let mut sorted = members.to_vec();
    for (word, mask) in words.clone().zip(&mask) {
        sorted.sort_by_key(|&member| states.get(member as usize)[word] & mask);
    }
    let groups = sorted.chunk_by(|&a, &b| bits(a).eq(bits(b)));
    groups.map(|members| StateGroup { bits: bits(members[0]).collect(), members: members.into() }).collect()
}
