//! Ever smaller circuits that are no longer the network.
//!
//! Greedily cut the branch that does least harm for each atom that it saves. Harm is judged on the training points
//! first and on a grid of the box second. The grid only guides the choice: the area shown is found by the verifier.

use super::raster::{Bits, Raster, join, pack};
use super::{Builder, Circuit, Node, NodeId, Op};
use crate::geometry::{Domain, Point};
use crate::job::pause;

const GRID_SIDE: usize = 96;

/// One use of a node in the circuit written out as a formula. Children come before their parent.
struct Twig {
    node: NodeId,
    children: Vec<usize>,
}

/// The branches to cut, in order, and the places in that order at which a slider stops.
pub struct Ladder<'a> {
    circuit: &'a Circuit,
    twigs: Vec<Twig>,
    cuts: Vec<usize>,
    /// How many of the first cuts change no training point's label.
    harmless: usize,
}

/// A candidate cut, with the training points and the grid's pixels that are wrong after it.
struct Cut {
    twig: usize,
    points: u32,
    pixels: u32,
    saved: u32,
}

impl<'a> Ladder<'a> {
    pub async fn new(circuit: &'a Circuit, domain: &Domain, training: &[Point]) -> Self {
        let mut ladder = Self { circuit, twigs: Vec::new(), cuts: Vec::new(), harmless: 0 };
        ladder.unfold(circuit.root());
        // The grid fills whole words, so the training points start on a word of their own.
        let points = [&domain.bounds.picture_points(GRID_SIDE), training].concat();
        let (raster, real) = (Raster::of(circuit, &points), pack(&points, |_| true));
        let (mut points_wrong, mut pixels_wrong) = (0, 0);
        loop {
            let cost = |cut: &Cut| {
                let per_atom = |after: u32, before: u32| (f64::from(after) - f64::from(before)) / f64::from(cut.saved);
                (per_atom(cut.points, points_wrong), per_atom(cut.pixels, pixels_wrong))
            };
            let cheapest = ladder.candidates(&raster, &real).into_iter().min_by(|a, b| {
                let (a, b) = (cost(a), cost(b));
                a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
            });
            let Some(cut) = cheapest else { return ladder };
            (points_wrong, pixels_wrong) = (cut.points, cut.pixels);
            ladder.cuts.push(cut.twig);
            if points_wrong == 0 {
                ladder.harmless = ladder.cuts.len();
            }
            pause().await;
        }
    }

    /// The number of stops, counted from 1. The first keeps every training point's label.
    pub fn stops(&self) -> usize {
        self.cuts.len() - self.harmless + 1
    }

    pub fn at(&self, stop: usize, domain: &Domain) -> Circuit {
        let present = self.present(self.harmless + stop.clamp(1, self.stops()) - 1);
        let mut builder = Builder::new(domain);
        let mut ids: Vec<NodeId> = Vec::new();
        for twig in &self.twigs {
            ids.push(match self.circuit.node(twig.node) {
                Node::Atom(atom) => builder.atom(atom.line()),
                Node::Gate(op, _) => builder.gate(*op, twig.children.iter().filter(|&&c| present[c]).map(|&c| ids[c])),
            });
        }
        builder.finish(ids[ids.len() - 1])
    }

    fn unfold(&mut self, node: NodeId) -> usize {
        let children = self.circuit.node(node).inputs().iter().map(|&input| self.unfold(input)).collect();
        self.twigs.push(Twig { node, children });
        self.twigs.len() - 1
    }

    /// For each twig, whether it is left after the first `count` cuts.
    fn present(&self, count: usize) -> Vec<bool> {
        let mut present = vec![true; self.twigs.len()];
        self.cuts[..count].iter().for_each(|&cut| present[cut] = false);
        for (index, twig) in self.twigs.iter().enumerate().rev() {
            if !present[index] {
                twig.children.iter().for_each(|&child| present[child] = false);
            }
        }
        present
    }

    /// Every branch that is not its gate's last, with the effect of cutting it.
    fn candidates(&self, raster: &Raster, real: &Bits) -> Vec<Cut> {
        let (present, words) = (self.present(self.cuts.len()), real.len());
        let children =
            |twig: &'_ Twig| twig.children.iter().copied().filter(|&child| present[child]).collect::<Vec<_>>();
        let mut values: Vec<Bits> = Vec::new();
        let mut atoms: Vec<u32> = Vec::new();
        for (twig, &is_present) in self.twigs.iter().zip(&present) {
            let (value, count) = match self.circuit.node(twig.node) {
                _ if !is_present => (Vec::new(), 0),
                Node::Atom(_) => (raster.row(twig.node).to_vec(), 1),
                Node::Gate(op, _) => {
                    let children = children(twig);
                    (
                        join(*op, words, children.iter().map(|&c| &values[c][..])),
                        children.iter().map(|&c| atoms[c]).sum(),
                    )
                }
            };
            values.push(value);
            atoms.push(count);
        }

        let root = self.twigs.len() - 1;
        let wrong: Bits =
            (0..words).map(|w| (values[root][w] ^ raster.row(self.circuit.root())[w]) & real[w]).collect();
        // Where the output changes if a twig's value does.
        let mut decides = vec![Vec::new(); self.twigs.len()];
        decides[root] = real.clone();
        let mut cuts = Vec::new();
        for (index, twig) in self.twigs.iter().enumerate().rev().filter(|(index, _)| present[*index]) {
            let Node::Gate(op, _) = self.circuit.node(twig.node) else { continue };
            let children = children(twig);
            let pulls =
                |child: usize, word: usize| if *op == Op::And { !values[child][word] } else { values[child][word] };
            let (mut once, mut twice) = (vec![0; words], vec![0; words]);
            for (&child, word) in children.iter().flat_map(|child| (0..words).map(move |word| (child, word))) {
                twice[word] |= once[word] & pulls(child, word);
                once[word] |= pulls(child, word);
            }
            for &child in &children {
                let others_pull = |word: usize| twice[word] | (once[word] & !pulls(child, word));
                decides[child] = (0..words).map(|word| decides[index][word] & !others_pull(word)).collect();
                if children.len() > 1 {
                    let wrong_after =
                        |word: usize| (wrong[word] ^ (decides[child][word] & pulls(child, word))).count_ones();
                    let grid_words = GRID_SIDE * GRID_SIDE / 64;
                    let (pixels, points) =
                        ((0..grid_words).map(wrong_after).sum(), (grid_words..words).map(wrong_after).sum());
                    cuts.push(Cut { twig: child, points, pixels, saved: atoms[child].max(1) });
                }
            }
        }
        cuts
    }
}
