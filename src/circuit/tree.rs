//! The paper's Algorithm 2: a max/min tree of affine functions, indexed by a set of states.
//!
//! Walk from the output to the input with a row α, an offset β, and two sets of states M and T. At a layer, group M
//! by its bits where α > 0 and T by its bits where α < 0, and take a max over M's groups of a min over T's. Over Σ the
//! tree equals N (Numeric mode). Over Σ₀, with OR for max and AND for min, it is the circuit (Logical mode).

use std::ops::Range;
use std::rc::Rc;

use super::{Builder, Circuit, NodeId, Op};
use crate::geometry::{Domain, Line, Point, Vertex};
use crate::job::{Limit, pause};
use crate::network::{States, on_bits};
use crate::order::sort_by_whole;
use crate::regions::Planar;

#[derive(Clone)]
enum Branch {
    Leaf(Line),
    /// OR is max and AND is min. Children always come after their parent.
    Fork(Op, Range<u32>),
}

pub struct Tree {
    branches: Vec<Branch>,
    pub leaves: usize,
}

/// States that agree on the bits that matter here, and those bits.
struct Group {
    bits: Vec<u64>,
    members: Rc<[u32]>,
}

/// A branch still to be grown: α·h + β, where h is the output of the first `depth` hidden layers.
struct Bud {
    place: usize,
    depth: usize,
    alpha: Vec<f64>,
    beta: f64,
    m: Rc<[u32]>,
    t: Rc<[u32]>,
}

impl Tree {
    /// `states` must not be empty.
    pub async fn grow(network: &Planar, states: &States, limit: usize) -> Result<Self, Limit> {
        let layers = network.network().layers();
        let (depth, everyone): (usize, Rc<[u32]>) = (layers.len() - 1, (0..states.len() as u32).collect());
        let (alpha, beta) = (layers[depth].row(0).to_vec(), layers[depth].bias[0]);
        let mut buds = vec![Bud { place: 0, depth, alpha, beta, m: everyone.clone(), t: everyone }];
        let mut tree = Self { branches: vec![Branch::Leaf(Line::default())], leaves: 0 };
        let mut grown = 0_u32;
        while let Some(bud) = buds.pop() {
            grown += 1;
            if grown.is_multiple_of(256) {
                pause().await;
            }
            let Some(layer) = bud.depth.checked_sub(1) else {
                tree.branches[bud.place] = Branch::Leaf(Line { a: bud.alpha[0], b: bud.alpha[1], c: bud.beta });
                tree.leaves += 1;
                continue;
            };
            let highs = group(states, layer, &bud.m, |index| bud.alpha[index] > 0.0);
            let lows = group(states, layer, &bud.t, |index| bud.alpha[index] < 0.0);
            // Every bud ends in at least one leaf.
            if (tree.leaves + buds.len()).saturating_add(highs.len().saturating_mul(lows.len())) > limit {
                return Err(Limit::Leaves(limit));
            }
            for (high, min_place) in highs.iter().zip(tree.fork(bud.place, Op::Or, highs.len())) {
                for (low, place) in lows.iter().zip(tree.fork(min_place, Op::And, lows.len())) {
                    let on: Vec<u64> = high.bits.iter().zip(&low.bits).map(|(high, low)| high | low).collect();
                    let (mut alpha, mut beta) = (vec![0.0; layers[layer].inputs()], bud.beta);
                    for neuron in on_bits(&on) {
                        let factor = bud.alpha[neuron];
                        alpha
                            .iter_mut()
                            .zip(layers[layer].row(neuron))
                            .for_each(|(sum, weight)| *sum += factor * weight);
                        beta += factor * layers[layer].bias[neuron];
                    }
                    buds.push(Bud {
                        place,
                        depth: layer,
                        alpha,
                        beta,
                        m: high.members.clone(),
                        t: low.members.clone(),
                    });
                }
            }
        }
        Ok(tree)
    }

    /// Makes room for `count` children of the branch at `place`. An only child takes its parent's place.
    fn fork(&mut self, place: usize, op: Op, count: usize) -> Range<usize> {
        if count == 1 {
            return place..place + 1;
        }
        let first = self.branches.len();
        self.branches.resize(first + count, Branch::Leaf(Line::default()));
        self.branches[place] = Branch::Fork(op, first as u32..(first + count) as u32);
        first..first + count
    }

    /// Logical mode.
    pub fn to_circuit(&self, domain: &Domain) -> Circuit {
        let mut builder = Builder::new(domain);
        let mut ids: Vec<NodeId> = vec![builder.constant(false); self.branches.len()];
        for (place, branch) in self.branches.iter().enumerate().rev() {
            ids[place] = match branch {
                Branch::Leaf(line) => builder.atom(*line),
                Branch::Fork(op, children) => builder.gate(*op, children.clone().map(|child| ids[child as usize])),
            };
        }
        builder.finish(ids[0])
    }

    /// Numeric mode. Neighbouring points should follow each other, as each search starts where the last one ended.
    pub async fn values(&self, points: &[Point]) -> Vec<f64> {
        let mut best_child = vec![0; self.branches.len()];
        let mut values = Vec::with_capacity(points.len());
        for chunk in points.chunks(16) {
            let everything = [f64::NEG_INFINITY, f64::INFINITY];
            values.extend(chunk.iter().map(|&point| self.search(0, Vertex::at(point), everything, &mut best_child)));
            pause().await;
        }
        values
    }

    /// Alpha-beta search: exact if the value lies within `[low, high]`, and otherwise beyond the same end.
    fn search(&self, place: usize, at: Vertex, [mut low, mut high]: [f64; 2], best_child: &mut [u32]) -> f64 {
        let (op, children) = match &self.branches[place] {
            Branch::Leaf(line) => return line.at(at),
            Branch::Fork(op, children) => (*op, children.clone()),
        };
        let first = best_child[place].max(children.start);
        let mut best = if op == Op::Or { f64::NEG_INFINITY } else { f64::INFINITY };
        for child in [first].into_iter().chain(children.filter(|&child| child != first)) {
            let value = self.search(child as usize, at, [low, high], best_child);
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

fn group(states: &States, layer: usize, members: &Rc<[u32]>, matters: impl Fn(usize) -> bool) -> Vec<Group> {
    let words = states.layout().words_of(layer);
    let mut mask = vec![0_u64; words.len()];
    for index in (0..states.layout().widths()[layer]).filter(|&index| matters(index)) {
        mask[index / 64] |= 1 << (index % 64);
    }
    let bits =
        |member: u32| states.get(member as usize)[words.clone()].iter().zip(&mask).map(|(word, mask)| word & mask);
    let mut sorted = members.to_vec();
    for (word, mask) in words.clone().zip(&mask) {
        sort_by_whole(&mut sorted, |&member| states.get(member as usize)[word] & mask);
    }
    let groups = sorted.chunk_by(|&a, &b| bits(a).eq(bits(b)));
    groups.map(|members| Group { bits: bits(members[0]).collect(), members: members.into() }).collect()
}
