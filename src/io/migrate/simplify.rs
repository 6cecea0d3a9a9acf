//! The circuit of a Simplify stop, which links of version 1 can name. Nothing else writes such a stop.
//!
//! Greedily cut the branch that does least harm for each atom that it saves. Harm is judged on the training points
//! first and on a grid of the box second. The grid only guides the choice: the area shown is found by the verifier.

use crate::analysis::plane::PlaneBuilder;
use crate::base::bits::BitSet;
use crate::base::geometry::{PlaneDomain, Point};
use crate::base::job::pause;
use crate::circuit::{Circuit, Node, NodeId, Op};

const GRID_SIDE: usize = 96;

/// One use of a node in the circuit written out as a formula. Children come before their parent.
struct FormulaNode {
    node: NodeId,
    children: Vec<usize>,
}

/// The branches to cut, in order, and the places in that order at which a slider stops.
pub struct Simplifications<'a> {
    circuit: &'a Circuit,
    branches: Vec<FormulaNode>,
    cuts: Vec<usize>,
    /// How many of the first cuts change no training point's label.
    harmless: usize,
}

/// A candidate cut, with the training points and the grid's pixels that are wrong after it.
struct BranchCut {
    branch: usize,
    points: u32,
    pixels: u32,
    saved: u32,
}

impl<'a> Simplifications<'a> {
    pub async fn new(circuit: &'a Circuit, domain: &PlaneDomain, training: &[Point]) -> Self {
        let mut simplifications = Self { circuit, branches: Vec::new(), cuts: Vec::new(), harmless: 0 };
        simplifications.unfold(circuit.root());
        // The grid fills whole words, so the training points start on a word of their own.
        let points = [&domain.bounds.picture_points(GRID_SIDE), training].concat();
        let exact = circuit.true_points(&points);
        let everyone = BitSet::full(points.len());
        let mut points_wrong = 0;
        let mut pixels_wrong = 0;
        loop {
            let cost = |cut: &BranchCut| {
                let per_atom = |after: u32, before: u32| (f64::from(after) - f64::from(before)) / f64::from(cut.saved);
                (per_atom(cut.points, points_wrong), per_atom(cut.pixels, pixels_wrong))
            };
            let cheapest = simplifications.candidates(&exact, &everyone).into_iter().min_by(|a, b| {
                let a = cost(a);
                let b = cost(b);
                a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
            });
            let Some(cut) = cheapest else { return simplifications };
            (points_wrong, pixels_wrong) = (cut.points, cut.pixels);
            simplifications.cuts.push(cut.branch);
            if points_wrong == 0 {
                simplifications.harmless = simplifications.cuts.len();
            }
            pause().await;
        }
    }

    /// The number of stops, counted from 1. The first keeps every training point's label.
    pub fn stops(&self) -> usize {
        self.cuts.len() - self.harmless + 1
    }

    pub fn at(&self, stop: usize, domain: &PlaneDomain) -> Circuit {
        let present = self.present(self.harmless + stop.clamp(1, self.stops()) - 1);
        let mut builder = PlaneBuilder::new(domain);
        let mut ids: Vec<NodeId> = Vec::new();
        for branch in &self.branches {
            ids.push(match self.circuit.node(branch.node) {
                Node::Atom(atom) => builder.atom(atom.line()),
                Node::Gate(op, _) => {
                    builder.gate(*op, branch.children.iter().filter(|&&c| present[c]).map(|&c| ids[c]))
                }
            });
        }
        builder.finish(ids[ids.len() - 1])
    }

    fn unfold(&mut self, node: NodeId) -> usize {
        let children = self.circuit.node(node).inputs().iter().map(|&input| self.unfold(input)).collect();
        self.branches.push(FormulaNode { node, children });
        self.branches.len() - 1
    }

    /// For each branch, whether it is left after the first `count` cuts.
    fn present(&self, count: usize) -> Vec<bool> {
        let mut present = vec![true; self.branches.len()];
        self.cuts[..count].iter().for_each(|&cut| present[cut] = false);
        for (index, branch) in self.branches.iter().enumerate().rev() {
            if !present[index] {
                branch.children.iter().for_each(|&child| present[child] = false);
            }
        }
        present
    }

    /// Every branch that is not its gate's last, with the effect of cutting it. `exact` holds the points at which each
    /// node of the whole circuit is True.
    fn candidates(&self, exact: &[BitSet], everyone: &BitSet) -> Vec<BranchCut> {
        let present = self.present(self.cuts.len());
        let words = everyone.words().len();
        let children = |branch: &'_ FormulaNode| {
            branch.children.iter().copied().filter(|&child| present[child]).collect::<Vec<_>>()
        };
        let mut values: Vec<BitSet> = Vec::new();
        let mut atoms: Vec<u32> = Vec::new();
        for (branch, &is_present) in self.branches.iter().zip(&present) {
            let (value, count) = match self.circuit.node(branch.node) {
                _ if !is_present => (BitSet::default(), 0),
                Node::Atom(_) => (exact[branch.node.index()].clone(), 1),
                Node::Gate(op, _) => {
                    let children = children(branch);
                    (op.join(everyone, children.iter().map(|&c| &values[c])), children.iter().map(|&c| atoms[c]).sum())
                }
            };
            values.push(value);
            atoms.push(count);
        }

        let root = self.branches.len() - 1;
        let wrong = values[root].zip(&exact[self.circuit.root().index()], |now, before| now ^ before);
        // Where the output changes if a branch's value does.
        let mut decides = vec![Vec::new(); self.branches.len()];
        decides[root] = everyone.words().to_vec();
        let mut cuts = Vec::new();
        for (index, branch) in self.branches.iter().enumerate().rev().filter(|(index, _)| present[*index]) {
            let Node::Gate(op, _) = self.circuit.node(branch.node) else { continue };
            let children = children(branch);
            let pulls = |child: usize, word: usize| {
                if *op == Op::And { !values[child].words()[word] } else { values[child].words()[word] }
            };
            let mut once = vec![0; words];
            let mut twice = vec![0; words];
            for (&child, word) in children.iter().flat_map(|child| (0..words).map(move |word| (child, word))) {
                twice[word] |= once[word] & pulls(child, word);
                once[word] |= pulls(child, word);
            }
            for &child in &children {
                let others_pull = |word: usize| twice[word] | (once[word] & !pulls(child, word));
                decides[child] = (0..words).map(|word| decides[index][word] & !others_pull(word)).collect();
                if children.len() > 1 {
                    let wrong_after =
                        |word: usize| (wrong.words()[word] ^ (decides[child][word] & pulls(child, word))).count_ones();
                    let grid_words = GRID_SIDE * GRID_SIDE / 64;
                    let pixels = (0..grid_words).map(wrong_after).sum();
                    let points = (grid_words..words).map(wrong_after).sum();
                    cuts.push(BranchCut { branch: child, points, pixels, saved: atoms[child].max(1) });
                }
            }
        }
        cuts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::job::finish;
    use crate::testing::{Analysed, random_points};

    #[test]
    fn every_stop_drops_atoms_and_the_first_keeps_every_label() {
        for name in ["arch-i-data-iii", "arch-iii-data-iii", "xor"] {
            let analysed = Analysed::of_case(name);
            let domain = analysed.regions.domain;
            let exact = analysed.minimal();
            let training = random_points(&domain, 333);
            let simplifications = finish(Simplifications::new(exact.circuit(), &domain, &training));
            let sizes: Vec<usize> =
                (1..=simplifications.stops()).map(|stop| simplifications.at(stop, &domain).size().uses).collect();
            assert!(sizes.is_sorted_by(|a, b| a > b) && sizes.last() == Some(&1), "{name}: {sizes:?}");
            let agrees =
                |circuit: Circuit| training.iter().all(|point| circuit.label(point) == exact.circuit().label(point));
            assert_eq!([1, 2].map(|stop| agrees(simplifications.at(stop, &domain))), [true, false], "{name}");
            assert!(name == "xor" || sizes[0] < exact.circuit().size().atoms * 2 / 3, "{name}: {sizes:?}");
        }
    }
}
