//! Scores drafts of hard atoms, 64 examples at a time, and tells what depends on one atom.

use super::examples::Counted;
use crate::analysis::short::draft::{Draft, DraftWiring};
use crate::base::bits::{BitSet, on_bits};
use crate::circuit::Op;

/// A question about a row, with the examples at which the answer is yes.
#[derive(Clone)]
pub struct Answered<Q> {
    pub question: Q,
    pub holds: BitSet,
}

/// The examples whose class is right or wrong as one atom is.
pub struct HardStakes {
    /// Those that need it True.
    pub wins: BitSet,
    /// Those that need it False.
    pub losses: BitSet,
}

/// A few examples that stand for some stakes, each with what it gains if the atom is True.
pub type StakeSample = Vec<(usize, f32)>;

pub struct Scorer {
    pub is_class: Vec<BitSet>,
    pub is_real: BitSet,
    pub everyone: BitSet,
    weights: Vec<f64>,
}

impl Scorer {
    pub fn new(examples: &[Counted], classes: usize) -> Self {
        Self {
            is_class: (0..classes).map(|class| BitSet::of(examples, |example| example.class == class)).collect(),
            is_real: BitSet::of(examples, |example| example.is_real && example.weight > 0.0),
            everyone: BitSet::full(examples.len()),
            weights: examples.iter().map(|example| example.weight).collect(),
        }
    }

    pub fn weight(&self, examples: &BitSet) -> f64 {
        on_bits(examples.words()).map(|example| self.weights[example]).sum()
    }

    /// The examples that get their class.
    pub fn right<Q>(&self, draft: &Draft<Answered<Q>>) -> BitSet {
        self.right_if(&draft.cases, draft.otherwise, &|place| &draft.atoms[place].holds)
    }

    /// The same for some cases, given where each atom holds.
    pub fn right_if<'a>(
        &self,
        cases: &[(usize, DraftWiring)],
        otherwise: usize,
        atom: &impl Fn(usize) -> &'a BitSet,
    ) -> BitSet {
        cases.iter().rev().fold(self.is_class[otherwise].clone(), |mut right, (class, wiring)| {
            let mut changed = holds(wiring, atom);
            changed.merge(&right.zip(&self.is_class[*class], |later, here| later ^ here), |taken, differs| {
                taken & differs
            });
            right.merge(&changed, |right, changed| right ^ changed);
            right
        })
    }

    /// What depends on one atom of some cases, which need not exist yet.
    pub fn stakes<Q>(
        &self,
        cases: &[(usize, DraftWiring)],
        otherwise: usize,
        atoms: &[Answered<Q>],
        open: usize,
    ) -> HardStakes {
        let [if_false, if_true] = [false, true].map(|value| {
            let constant = self.everyone.all_or_none(value);
            self.right_if(cases, otherwise, &|place| if place == open { &constant } else { &atoms[place].holds })
        });
        HardStakes { wins: if_true.with(&if_false, false), losses: if_false.with(&if_true, false) }
    }

    /// The weight that an atom gets wrong, of that which is at stake.
    pub fn missed(&self, stakes: &HardStakes, holds: &BitSet) -> f64 {
        self.weight(&stakes.wins.with(holds, false).or(&stakes.losses.with(holds, true)))
    }

    /// Up to `size` examples of each side, at even steps of their weight. If `is_evened`, each side weighs as much as the
    /// lighter one, so that an atom is chosen for telling them apart even if it cannot yet gain.
    pub fn sample(&self, stakes: &HardStakes, size: usize, is_evened: bool) -> StakeSample {
        let sides = [(&stakes.wins, 1.0), (&stakes.losses, -1.0)].map(|(side, sign)| (side, sign, self.weight(side)));
        let lighter = sides[0].2.min(sides[1].2);
        let mut sample = Vec::with_capacity(2 * size);
        for (side, sign, total) in sides.into_iter().filter(|&(.., total)| total > 0.0) {
            let gain = sign * if is_evened && lighter > 0.0 { lighter } else { total } / size as f64;
            let (steps_per_weight, mut owed) = (size as f64 / total, 0.5);
            for example in on_bits(side.words()) {
                owed += self.weights[example] * steps_per_weight;
                if owed >= 1.0 {
                    let steps = f64::from(owed as u32);
                    sample.push((example, (steps * gain) as f32));
                    owed -= steps;
                }
            }
        }
        sample
    }
}

fn holds<'a>(wiring: &DraftWiring, atom: &impl Fn(usize) -> &'a BitSet) -> BitSet {
    match wiring {
        DraftWiring::Atom(place) => atom(*place).clone(),
        DraftWiring::Gate(op, inputs) => inputs[1..].iter().fold(holds(&inputs[0], atom), |mut joined, input| {
            match op {
                Op::And => joined.merge(&holds(input, atom), |all, next| all & next),
                Op::Or => joined.merge(&holds(input, atom), |any, next| any | next),
            }
            joined
        }),
    }
}
