//! Drops every input that the output can do without.
//!
//! Of each gate's inputs, keep a few that cover the witnesses which that gate has to decide, the most useful first.
//! The result is verified, its counterexamples become witnesses, and so on until there are none.

use std::collections::BTreeSet;

use super::knife::Meter;
use super::plane::{Atoms, Plane};
use super::regions::Regions;
use super::verify::Checked;
use super::witnesses::{Set, Witnesses};
use crate::circuit::{Atom, Builder, Circuit, Node, NodeId};
use crate::job::Limit;
use crate::order::sort_by_whole;

/// After this many rounds an input that was kept once stays, so that the rounds come to an end.
const FREE_ROUNDS: usize = 4;
const MAX_PASSES: usize = 3;

/// An exact circuit that is no larger than the exact one given, and is that one if the meter runs out at once.
pub async fn prune(mut best: Checked, regions: &Regions, witnesses: &mut Witnesses, meter: &mut Meter) -> Checked {
    for _ in 0..MAX_PASSES {
        let before = best.circuit().size().uses;
        match pass(best.circuit(), &mut Atoms::default(), regions, witnesses, meter).await {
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
pub trait Leaves {
    /// The builder for a new round.
    async fn start(&mut self, witnesses: &Witnesses, afresh: bool, meter: &mut Meter) -> Result<Builder, Limit>;

    /// Given an atom with its values, and its path with its duties, a node that meets those, and that node's values.
    async fn stand_in(
        &mut self,
        atom: (&Atom, &Set),
        place: (u64, [Set; 2]),
        builder: &mut Builder,
        meter: &mut Meter,
    ) -> Result<(NodeId, Set), Limit>;
}

/// Each atom stays as it is.
impl Leaves for Atoms {
    async fn start(&mut self, _: &Witnesses, _: bool, _: &mut Meter) -> Result<Builder, Limit> {
        *self = Self::default();
        Ok(Builder::for_any_inputs())
    }

    async fn stand_in(
        &mut self,
        (atom, values): (&Atom, &Set),
        _: (u64, [Set; 2]),
        builder: &mut Builder,
        _: &mut Meter,
    ) -> Result<(NodeId, Set), Limit> {
        Ok((self.add(&Plane::of(atom), builder), values.clone()))
    }
}

/// Attempts at a circuit, each of which is right on the counterexamples to those before.
#[derive(Default)]
pub struct Rounds {
    count: usize,
    last: Option<Circuit>,
}

impl Rounds {
    pub fn is_free(&self) -> bool {
        self.count <= FREE_ROUNDS
    }

    /// The attempt if it is exact. Otherwise its counterexamples become witnesses.
    pub async fn judge(
        &mut self,
        attempt: Circuit,
        regions: &Regions,
        witnesses: &mut Witnesses,
        meter: &mut Meter,
    ) -> Result<Option<Checked>, Limit> {
        self.count += 1;
        if self.last.replace(attempt.clone()).as_ref() == Some(&attempt) {
            return Err(Limit::Unverifiable);
        }
        let checked = Checked::against(regions, attempt, meter).await?;
        witnesses.0.extend(checked.faults());
        Ok(checked.is_exact().then_some(checked))
    }
}

/// An exact circuit made of some of the gates of the exact one given.
pub async fn pass(
    circuit: &Circuit,
    leaves: &mut impl Leaves,
    regions: &Regions,
    witnesses: &mut Witnesses,
    meter: &mut Meter,
) -> Result<Checked, Limit> {
    let mut values = circuit.fold(|_, _| Set::default());
    let (mut kept, mut rounds) = (BTreeSet::new(), Rounds::default());
    loop {
        let sides = witnesses.by_label();
        let everyone = sides[0].or(&sides[1]);
        for (id, node) in circuit.nodes() {
            match node {
                Node::Atom(atom) => witnesses.mark(&Plane::of(atom), &mut values[id.index()], meter),
                Node::Gate(op, inputs) => {
                    let neutral = |set: Set, input: &NodeId| set.with(&values[input.index()], op.neutral());
                    values[id.index()] = everyone.with(&inputs.iter().fold(everyone.clone(), neutral), op.neutral());
                    meter.spent += everyone.words() * inputs.len() as u64;
                }
            }
            meter.tick().await?;
        }
        if rounds.is_free() {
            kept.clear();
        }
        // A witness within rounding error of a wall may have the wrong label.
        let duties = [false, true].map(|label| sides[usize::from(label)].with(&values[circuit.root().index()], label));
        let builder = leaves.start(witnesses, rounds.is_free(), meter).await?;
        let mut pruner = Pruner { circuit, values: &values, everyone, kept: &mut kept, builder, leaves, meter };
        let (root, _) = pruner.trim(circuit.root(), 0, duties).await?;
        if let Some(checked) = rounds.judge(pruner.builder.finish_as_built(root), regions, witnesses, meter).await? {
            return Ok(checked);
        }
    }
}

struct Pruner<'a, L> {
    circuit: &'a Circuit,
    /// Where each node of the whole circuit is True.
    values: &'a [Set],
    everyone: Set,
    /// The paths from the output, as hashes, of the inputs that must stay.
    kept: &'a mut BTreeSet<u64>,
    builder: Builder,
    leaves: &'a mut L,
    meter: &'a mut Meter,
}

impl<L: Leaves> Pruner<'_, L> {
    /// A part of a node that is still False on the first of `duties` and True on the second, and where it is True.
    async fn trim(&mut self, node: NodeId, path: u64, duties: [Set; 2]) -> Result<(NodeId, Set), Limit> {
        let (op, inputs) = match self.circuit.node(node) {
            Node::Gate(op, inputs) => (*op, inputs),
            Node::Atom(atom) => {
                let atom = (atom, &self.values[node.index()]);
                return self.leaves.stand_in(atom, (path, duties), &mut self.builder, self.meter).await;
            }
        };
        let decisive = !op.neutral();
        let path_to =
            |input: NodeId| (path.rotate_left(23) ^ (input.index() as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let duty = &duties[usize::from(decisive)];
        let chosen = self.cover(inputs, duty, decisive, path_to);
        self.meter.tick().await?;

        // The least useful inputs go first, and have only what no other decides.
        let mut values: Vec<Set> = chosen.iter().map(|input| self.values[input.index()].clone()).collect();
        let mut parts = Vec::new();
        for (place, &input) in chosen.iter().enumerate().rev() {
            let others = values.iter().enumerate().filter(|(other, _)| *other != place);
            let mut own = duties.clone();
            own[usize::from(decisive)] = others.fold(duty.clone(), |left, (_, value)| left.with(value, !decisive));
            self.meter.spent += duty.words() * chosen.len() as u64;
            if own[usize::from(decisive)].is_empty() && !self.kept.contains(&path_to(input)) {
                values[place] = self.everyone.with(&self.everyone, !decisive);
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
    fn cover(&mut self, inputs: &[NodeId], duty: &Set, decisive: bool, path_to: impl Fn(NodeId) -> u64) -> Vec<NodeId> {
        let gain = |left: &Set, count: usize, input: NodeId| {
            let shared = left.shared(&self.values[input.index()]);
            if decisive { shared } else { count - shared }
        };
        let mut chosen: Vec<NodeId> = inputs.iter().copied().filter(|&i| self.kept.contains(&path_to(i))).collect();
        let total = duty.len();
        sort_by_whole(&mut chosen, |&input| (total - gain(duty, total, input)) as u64);
        let mut left = chosen.iter().fold(duty.clone(), |left, i| left.with(&self.values[i.index()], !decisive));
        loop {
            let count = left.len();
            self.meter.spent += duty.words() * inputs.len() as u64;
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
