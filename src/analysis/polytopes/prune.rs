//! Drops every input that the output can do without.
//!
//! Of each gate's inputs, keep a few that cover the witnesses which that gate has to decide, the most useful first.
//! The result is verified, its counterexamples become witnesses, and so on until there are none.

use std::collections::BTreeSet;

use super::arithmetic::AffineMap;
use super::atoms::DistinctAtoms;
use super::regions::SpaceRegions;
use super::verify::SpaceCheck;
use super::witnesses::Witnesses;
use super::work::WorkBudget;
use crate::base::bits::BitSet;
use crate::base::job::Limit;
use crate::circuit::{Circuit, CircuitBuilder, Node, NodeId};

/// After this many rounds an input that was kept once stays, so that the rounds come to an end.
const FREE_ROUNDS: usize = 4;
const MAX_PASSES: usize = 3;

/// An exact circuit that is no larger than the exact one given, and is that one if the budget runs out at once.
pub async fn prune<P: AffineMap>(
    mut best: SpaceCheck<P>,
    regions: &SpaceRegions<P>,
    witnesses: &mut Witnesses<P>,
    work: &mut WorkBudget,
) -> SpaceCheck<P> {
    for _ in 0..MAX_PASSES {
        let before = best.circuit().size().uses;
        match pass(best.circuit(), &mut DistinctAtoms::default(), regions, witnesses, work).await {
            Ok(pruned) => best = pruned,
            Err(_) => break,
        }
        if best.circuit().size().uses == before {
            break;
        }
    }
    best
}

/// What takes the place of each atom that is kept.
pub trait AtomReplacer<P: AffineMap> {
    /// The builder for a new round.
    async fn start(
        &mut self,
        witnesses: &Witnesses<P>,
        afresh: bool,
        work: &mut WorkBudget,
    ) -> Result<CircuitBuilder<P>, Limit>;

    /// Given an atom with its values, and its path with its duties, a node that meets those, and that node's values.
    async fn stand_in(
        &mut self,
        atom: (&P, &BitSet),
        place: (u64, [BitSet; 2]),
        builder: &mut CircuitBuilder<P>,
        work: &mut WorkBudget,
    ) -> Result<(NodeId, BitSet), Limit>;
}

/// Each atom stays as it is.
impl<P: AffineMap> AtomReplacer<P> for DistinctAtoms<P> {
    async fn start(&mut self, _: &Witnesses<P>, _: bool, _: &mut WorkBudget) -> Result<CircuitBuilder<P>, Limit> {
        *self = Self::default();
        Ok(CircuitBuilder::default())
    }

    async fn stand_in(
        &mut self,
        (atom, values): (&P, &BitSet),
        _: (u64, [BitSet; 2]),
        builder: &mut CircuitBuilder<P>,
        _: &mut WorkBudget,
    ) -> Result<(NodeId, BitSet), Limit> {
        Ok((self.add(atom, builder), values.clone()))
    }
}

/// Attempts at a circuit, each of which is right on the counterexamples to those before.
#[derive(Default)]
pub struct RefinementRounds<P: AffineMap> {
    count: usize,
    last: Option<Circuit<P>>,
}

impl<P: AffineMap> RefinementRounds<P> {
    pub fn is_free(&self) -> bool {
        self.count <= FREE_ROUNDS
    }

    /// The attempt if it is exact. Otherwise its counterexamples become witnesses.
    pub async fn judge(
        &mut self,
        attempt: Circuit<P>,
        regions: &SpaceRegions<P>,
        witnesses: &mut Witnesses<P>,
        work: &mut WorkBudget,
    ) -> Result<Option<SpaceCheck<P>>, Limit> {
        self.count += 1;
        if self.last.replace(attempt.clone()).as_ref() == Some(&attempt) {
            return Err(Limit::Unverifiable);
        }
        let checked = SpaceCheck::against(regions, attempt, work).await?;
        witnesses.0.extend_from_slice(checked.faults());
        Ok(checked.is_exact().then_some(checked))
    }
}

/// An exact circuit made of some of the gates of the exact one given.
pub async fn pass<P: AffineMap>(
    circuit: &Circuit<P>,
    leaves: &mut impl AtomReplacer<P>,
    regions: &SpaceRegions<P>,
    witnesses: &mut Witnesses<P>,
    work: &mut WorkBudget,
) -> Result<SpaceCheck<P>, Limit> {
    let mut values = circuit.fold(|_, _| BitSet::default());
    let mut kept = BTreeSet::new();
    let mut rounds = RefinementRounds::default();
    loop {
        let sides = witnesses.by_label();
        let everyone = sides[0].or(&sides[1]);
        for (id, node) in circuit.nodes() {
            match node {
                Node::Atom(atom) => witnesses.mark(atom, &mut values[id.index()], work),
                Node::Gate(op, inputs) => {
                    values[id.index()] = op.join(&everyone, inputs.iter().map(|input| &values[input.index()]));
                    work.spent += (everyone.words().len() * inputs.len()) as u64;
                }
            }
            work.tick().await?;
        }
        if rounds.is_free() {
            kept.clear();
        }
        // A witness within rounding error of a wall may have the wrong label.
        let duties = [false, true].map(|label| sides[usize::from(label)].with(&values[circuit.root().index()], label));
        let builder = leaves.start(witnesses, rounds.is_free(), work).await?;
        let mut pruner = Pruner { circuit, values: &values, everyone, kept: &mut kept, builder, leaves, work };
        let (root, _) = pruner.trim(circuit.root(), 0, duties).await?;
        if let Some(checked) = rounds.judge(pruner.builder.finish(root), regions, witnesses, work).await? {
            return Ok(checked);
        }
    }
}

struct Pruner<'a, P: AffineMap, L> {
    circuit: &'a Circuit<P>,
    /// Where each node of the whole circuit is True.
    values: &'a [BitSet],
    everyone: BitSet,
    /// The paths from the output, as hashes, of the inputs that must stay.
    kept: &'a mut BTreeSet<u64>,
    builder: CircuitBuilder<P>,
    leaves: &'a mut L,
    work: &'a mut WorkBudget,
}

impl<P: AffineMap, L: AtomReplacer<P>> Pruner<'_, P, L> {
    /// A part of a node that is still False on the first of `duties` and True on the second, and where it is True.
    async fn trim(&mut self, node: NodeId, path: u64, duties: [BitSet; 2]) -> Result<(NodeId, BitSet), Limit> {
        let (op, inputs) = match self.circuit.node(node) {
            Node::Gate(op, inputs) => (*op, inputs),
            Node::Atom(atom) => {
                let atom = (atom, &self.values[node.index()]);
                return self.leaves.stand_in(atom, (path, duties), &mut self.builder, self.work).await;
            }
        };
        let decisive = !op.neutral();
        let path_to =
            |input: NodeId| (path.rotate_left(23) ^ (input.index() as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let duty = &duties[usize::from(decisive)];
        let chosen = self.cover(inputs, duty, decisive, path_to);
        self.work.tick().await?;

        // The least useful inputs go first, and have only what no other decides.
        let mut values: Vec<BitSet> = chosen.iter().map(|input| self.values[input.index()].clone()).collect();
        let mut parts = Vec::new();
        for (place, &input) in chosen.iter().enumerate().rev() {
            let others = values.iter().enumerate().filter(|(other, _)| *other != place);
            let mut own = duties.clone();
            own[usize::from(decisive)] = others.fold(duty.clone(), |left, (_, value)| left.with(value, !decisive));
            self.work.spent += (duty.words().len() * chosen.len()) as u64;
            if own[usize::from(decisive)].is_empty() && !self.kept.contains(&path_to(input)) {
                values[place] = self.everyone.all_or_none(!decisive);
                continue;
            }
            self.kept.insert(path_to(input));
            let part;
            (part, values[place]) = Box::pin(self.trim(input, path_to(input), own)).await?;
            parts.push(part);
        }
        let undecided = values.iter().fold(self.everyone.clone(), |left, value| left.with(value, !decisive));
        Ok((self.builder.gate(op, parts), self.everyone.with(&undecided, !decisive)))
    }

    /// Inputs that together have the value `decisive` all over `duty`, by greedy set cover.
    fn cover(
        &mut self,
        inputs: &[NodeId],
        duty: &BitSet,
        decisive: bool,
        path_to: impl Fn(NodeId) -> u64,
    ) -> Vec<NodeId> {
        let gain = |left: &BitSet, count: usize, input: NodeId| {
            let shared = left.shared(&self.values[input.index()]);
            if decisive { shared } else { count - shared }
        };
        let mut chosen: Vec<NodeId> = inputs.iter().copied().filter(|&i| self.kept.contains(&path_to(i))).collect();
        let total = duty.len();
        chosen.sort_by_cached_key(|&input| total - gain(duty, total, input));
        let mut left = chosen.iter().fold(duty.clone(), |left, i| left.with(&self.values[i.index()], !decisive));
        loop {
            let count = left.len();
            self.work.spent += (duty.words().len() * inputs.len()) as u64;
            match inputs.iter().map(|&input| (gain(&left, count, input), input)).max() {
                Some((1.., best)) => {
                    left = left.with(&self.values[best.index()], !decisive);
                    chosen.push(best);
                }
                _ => return chosen,
            }
        }
    }
}
