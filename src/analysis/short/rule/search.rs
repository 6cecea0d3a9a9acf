//! Looks for the best draft of each size. It adds a clause of a few atoms where that helps most, fits the atoms again
//! around it, and steps back wherever dropping an atom then beats what it had.

use super::atom::AtomPicker;
use super::scorer::{Answered, HardStakes};
use super::table::{AtomQuestion, ExampleTable};
use crate::analysis::short::draft::{Draft, DraftWiring, dual};
use crate::base::bits::BitSet;
use crate::base::job::pause;
use crate::base::order::sort_by_number;
use crate::base::progress::Progress;
use crate::circuit::Op;

const LONGEST_CLAUSE: usize = 3;
/// The classes that a new case is tried for, which are those that are missed most.
const NEW_CASES: usize = 3;
/// What a draft pays for each class that it gets right on no row.
const LOST_CLASS: f64 = 0.03;
/// Costs that are this close are taken to be equal.
const NEGLIGIBLE: f64 = 1e-4;
/// A draft is not grown if one of so many atoms fewer is as good.
const PATIENCE: usize = 4;
/// A quick search stands for its smallest draft that is this close to its best.
const GOOD_ENOUGH: f64 = 0.005;

type RuleDraft = Draft<Answered<AtomQuestion>>;

/// How widely a search looks.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The places in a draft at which a clause is tried.
    openings: usize,
    /// The drafts of each size that are grown, and the results of each length of clause that each keeps.
    rivals: usize,
    /// How often the atoms of those drafts are fitted again.
    sweeps: usize,
    /// How often it may step back.
    retreats: usize,
    /// An atom is fitted again once this share of its stakes has changed.
    stale: f64,
}

impl Effort {
    pub const QUICK: Self = Self { openings: 4, rivals: 1, sweeps: 0, retreats: 0, stale: 0.4 };

    /// As much as takes about a second, for so many atoms on a table.
    pub fn affordable(atoms: usize, table: &ExampleTable) -> Self {
        let thorough = Self { openings: 16, rivals: 2, sweeps: 3, retreats: 12, stale: 0.03 };
        // A number takes longer than text, as sums are fitted to it.
        match atoms * atoms * (4 + table.numbers.len() + table.texts.len() / 3) {
            ..1500 => Self { openings: 24, rivals: 5, ..thorough },
            1500..8000 => thorough,
            8000..30_000 => Self { rivals: 1, sweeps: 2, retreats: 6, stale: 0.08, ..thorough },
            _ => Self { openings: 8, sweeps: 1, stale: 0.2, ..Self::QUICK },
        }
    }
}

/// A draft with its cost: the weight that it misses, and the price of all that it asks a reader.
#[derive(Clone)]
pub struct CostedDraft {
    pub draft: RuleDraft,
    cost: f64,
    /// For each atom, what was at stake when fitting last failed to improve it.
    settled: Vec<Option<BitSet>>,
}

/// A draft's cases with a place for one more atom, and the kind of gate that joins it.
struct ClausePlace {
    joining: Op,
    cases: Vec<(usize, DraftWiring)>,
    otherwise: usize,
}

pub struct RuleSearch<'a> {
    pub picker: AtomPicker<'a>,
    pub effort: Effort,
    pub wants_every_class: bool,
}

/// The smallest of a search's results that costs little more than any.
pub fn smallest_good(found: &[CostedDraft]) -> &RuleDraft {
    let least = found.iter().map(|found| found.cost).fold(f64::INFINITY, f64::min);
    &found.iter().find(|found| found.cost <= least + GOOD_ENOUGH).unwrap_or(&found[0]).draft
}

impl RuleSearch<'_> {
    /// The best draft found of each size, from a constant up. Each of `sketches` is a rival at its size.
    pub async fn run(&self, most_atoms: usize, sketches: &[Draft], progress: &Progress) -> Vec<CostedDraft> {
        let mut waiting = vec![Vec::new(); most_atoms + 1];
        self.first_drafts(sketches).into_iter().for_each(|first| waiting[first.draft.atoms.len()].push(first));
        let mut best: Vec<Option<CostedDraft>> = vec![None; most_atoms + 1];
        let beats = |new: &CostedDraft, old: &Option<CostedDraft>| {
            old.as_ref().is_none_or(|old| new.cost < old.cost - NEGLIGIBLE)
        };
        let (mut size, mut furthest, mut retreats) = (0, 0, self.effort.retreats);
        while size <= most_atoms {
            let rivals = self.refined(std::mem::take(&mut waiting[size])).await;
            if let Some(leader) = rivals.first().filter(|leader| beats(leader, &best[size])) {
                let long_ago = size.checked_sub(PATIENCE).map_or(&None, |smaller| &best[smaller]);
                let is_stuck = !beats(leader, long_ago);
                best[size] = Some(leader.clone());
                for rival in rivals.iter().filter(|_| !is_stuck) {
                    for grown in self.grown(rival, most_atoms - size).await {
                        waiting[grown.draft.atoms.len()].push(grown);
                    }
                }
                // An early atom is often a compromise that later ones make needless.
                if retreats > 0
                    && size > 1
                    && let Some(smaller) = self.shrunk(leader).await
                    && beats(&smaller, &best[size - 1])
                {
                    (size, retreats) = (size - 1, retreats - 1);
                    waiting[size].push(smaller);
                    continue;
                }
            }
            size += 1;
            furthest = size.max(furthest);
            progress.set(furthest as f64 / (most_atoms + 1) as f64);
        }
        best.into_iter().flatten().collect()
    }

    /// With two classes, the one case is for the second, as the network's own output is.
    fn is_two_sided(&self) -> bool {
        self.picker.scorer.is_class.len() == 2
    }

    fn first_drafts(&self, sketches: &[Draft]) -> Vec<CostedDraft> {
        let constants = self.picker.table.examples.classes().into_iter().map(Draft::constant);
        let drafts =
            constants.chain(sketches.iter().cloned()).filter(|draft| !self.is_two_sided() || draft.otherwise == 0);
        let hardened = |draft: Draft| {
            let sums = draft
                .atoms
                .iter()
                .cloned()
                .map(|atom| AtomQuestion::Sum { features: atom.features, weights: atom.weights });
            self.costed(draft.with_atoms(sums.map(|sum| self.picker.table.answer(sum)).collect()), Vec::new())
        };
        drafts.chain([Draft::constant(0)]).map(hardened).collect()
    }

    /// `settled` tells of the first atoms, and the others are new.
    fn costed(&self, draft: RuleDraft, mut settled: Vec<Option<BitSet>>) -> CostedDraft {
        settled.resize(draft.atoms.len(), None);
        let price: f64 = draft.atoms.iter().map(|atom| self.picker.price(&atom.question)).sum();
        CostedDraft { cost: self.loss(&self.picker.scorer.right(&draft)) + price, draft, settled }
    }

    fn loss(&self, right: &BitSet) -> f64 {
        let scorer = self.picker.scorer;
        let right_rows = right.with(&scorer.is_real, true);
        let meets = |rows: &BitSet, class: &BitSet| {
            rows.words().iter().zip(class.words()).any(|(rows, class)| rows & class != 0)
        };
        let is_lost =
            |class: &&BitSet| self.wants_every_class && !meets(&right_rows, class) && meets(&scorer.is_real, class);
        scorer.weight(&scorer.everyone.with(right, false))
            + LOST_CLASS * scorer.is_class.iter().filter(is_lost).count() as f64
    }

    fn stakes(&self, draft: &RuleDraft, atom: usize) -> HardStakes {
        self.picker.scorer.stakes(&draft.cases, draft.otherwise, &draft.atoms, atom)
    }

    /// The best few of some drafts, after fitting.
    async fn refined(&self, mut drafts: Vec<CostedDraft>) -> Vec<CostedDraft> {
        drafts = cheapest(drafts, 4 * self.effort.rivals);
        for sweep in 0..=self.effort.sweeps {
            let mut refitted = Vec::new();
            for draft in drafts {
                refitted.push(self.refitted(if sweep == 1 { self.rearranged(draft) } else { draft }));
                pause().await;
            }
            drafts = cheapest(refitted, self.effort.rivals);
        }
        drafts
    }

    /// With each atom fitted in turn to what the others leave it, the newest first.
    fn refitted(&self, CostedDraft { mut draft, mut settled, .. }: CostedDraft) -> CostedDraft {
        for place in (0..draft.atoms.len()).rev() {
            let stakes = self.stakes(&draft, place);
            let at_stake = stakes.wins.or(&stakes.losses);
            let changed = |before: &BitSet| before.zip(&at_stake, |before, now| before ^ now).len() as f64;
            if settled[place].as_ref().is_none_or(|before| changed(before) > self.effort.stale * at_stake.len() as f64)
            {
                let better = self.picker.improve(&stakes, &draft.atoms[place]);
                settled[place] = better.is_none().then_some(at_stake);
                better.into_iter().for_each(|better| draft.atoms[place] = better);
            }
        }
        self.costed(draft, settled)
    }

    /// With each case moved to where it does best.
    fn rearranged(&self, CostedDraft { mut draft, settled, .. }: CostedDraft) -> CostedDraft {
        let mut least = self.loss(&self.picker.scorer.right(&draft));
        for from in 0..draft.cases.len() {
            for to in spread(draft.cases.len() - 1).into_iter().filter(|&to| to != from) {
                let mut cases = draft.cases.clone();
                let case = cases.remove(from);
                cases.insert(to, case);
                let loss =
                    self.loss(&self.picker.scorer.right_if(&cases, draft.otherwise, &|atom| &draft.atoms[atom].holds));
                if loss < least - NEGLIGIBLE {
                    (least, draft.cases) = (loss, cases);
                }
            }
        }
        self.costed(draft, settled)
    }

    /// The best draft found with one atom fewer.
    async fn shrunk(&self, larger: &CostedDraft) -> Option<CostedDraft> {
        let without = |gone: usize| {
            let mut settled = larger.settled.clone();
            settled.remove(gone);
            self.costed(larger.draft.without(gone), settled)
        };
        let smaller = cheapest((0..larger.draft.atoms.len()).map(without).collect(), self.effort.rivals);
        pause().await;
        cheapest(smaller.into_iter().map(|draft| self.refitted(draft)).collect(), 1).pop()
    }

    /// The best few drafts with a new clause of each length, of which there is `room` for so many atoms.
    async fn grown(&self, parent: &CostedDraft, room: usize) -> Vec<CostedDraft> {
        let openings = if room > 0 { self.promising_openings(&parent.draft) } else { Vec::new() };
        let mut grown = Vec::new();
        for length in 1..=room.min(LONGEST_CLAUSE) {
            let drafts = openings.iter().filter_map(|opening| self.with_clause(&parent.draft, opening, length));
            grown.extend(cheapest(
                drafts.map(|draft| self.costed(draft, parent.settled.clone())).collect(),
                self.effort.rivals,
            ));
            pause().await;
        }
        grown
    }

    /// Those at which much can be put right, and little can be spoilt.
    fn promising_openings(&self, draft: &RuleDraft) -> Vec<ClausePlace> {
        let scorer = self.picker.scorer;
        let promise = |opening: &ClausePlace| {
            let stakes = scorer.stakes(&opening.cases, opening.otherwise, &draft.atoms, draft.atoms.len());
            let [wins, losses] = [&stakes.wins, &stakes.losses].map(|side| scorer.weight(side));
            let mendable = if opening.joining == Op::Or { wins } else { losses };
            mendable / (wins + losses + f64::MIN_POSITIVE).sqrt().sqrt()
        };
        let mut openings: Vec<_> =
            self.openings(draft).into_iter().map(|opening| (promise(&opening), opening)).collect();
        openings.retain(|(promise, _)| *promise > NEGLIGIBLE);
        sort_by_number(&mut openings, |(promise, _)| -promise);
        openings.into_iter().take(self.effort.openings).map(|(_, opening)| opening).collect()
    }

    fn openings(&self, draft: &RuleDraft) -> Vec<ClausePlace> {
        let Draft { cases, otherwise, atoms } = draft;
        let mut openings = Vec::new();
        let mut open = |joining: Op, otherwise: usize, span: std::ops::Range<usize>, case: (usize, DraftWiring)| {
            let mut cases = cases.clone();
            cases.splice(span, [case]);
            openings.push(ClausePlace { joining, cases, otherwise });
        };
        for (place, (class, wiring)) in cases.iter().enumerate() {
            for (joining, changed) in wiring.with_atom(atoms.len(), None) {
                open(joining, *otherwise, place..place + 1, (*class, changed));
            }
        }
        let new = DraftWiring::Atom(atoms.len());
        if self.is_two_sided() {
            // A first case starts from one constant or the other.
            [Op::Or, Op::And]
                .into_iter()
                .filter(|_| cases.is_empty())
                .for_each(|joining| open(joining, 0, 0..0, (1, new.clone())));
            return openings;
        }
        for class in self.most_missed(draft) {
            // Beside a case of its class, it would be one more input of that case.
            let is_apart = |&place: &usize| {
                cases[place.saturating_sub(1)..].iter().take(1 + place.min(1)).all(|case| case.0 != class)
            };
            for place in spread(cases.len()).into_iter().filter(is_apart) {
                open(Op::Or, *otherwise, place..place, (class, new.clone()));
            }
            // The class that was left over gets a case, so that any class can end up last.
            open(Op::And, class, cases.len()..cases.len(), (*otherwise, new.clone()));
        }
        openings
    }

    fn most_missed(&self, draft: &RuleDraft) -> Vec<usize> {
        let scorer = self.picker.scorer;
        let right = scorer.right(draft);
        let mut losses: Vec<_> = scorer
            .is_class
            .iter()
            .map(|class| self.loss(&right.or(&scorer.everyone.with(class, false))))
            .zip(0..)
            .collect();
        sort_by_number(&mut losses, |(loss, _)| -loss);
        losses.into_iter().take(NEW_CASES).map(|(_, class)| class).collect()
    }

    /// With an AND of new atoms where an OR joins them, and the other way round. All but the last narrow down the
    /// examples that the clause is for, and need not gain by themselves.
    fn with_clause(&self, parent: &RuleDraft, opening: &ClausePlace, length: usize) -> Option<RuleDraft> {
        let first = parent.atoms.len();
        let mut draft = Draft { cases: Vec::new(), otherwise: opening.otherwise, atoms: parent.atoms.clone() };
        for last in first..first + length {
            let clause = DraftWiring::gate(dual(opening.joining), (first..=last).map(DraftWiring::Atom))?;
            draft.cases =
                opening.cases.iter().map(|(class, wiring)| (*class, wiring.replacing(first, &clause))).collect();
            draft.atoms.push(self.picker.place(&self.stakes(&draft, last), last + 1 < first + length)?);
        }
        Some(draft)
    }
}

/// Places from 0 to `last`: all of them if they are few, and otherwise five that are evenly apart.
fn spread(last: usize) -> Vec<usize> {
    let steps = last.clamp(1, 4);
    (0..=steps.min(last)).map(|step| step * last / steps).collect()
}

/// The cheapest few, without those whose equal cost shows them to be one draft written in two ways.
fn cheapest(mut drafts: Vec<CostedDraft>, count: usize) -> Vec<CostedDraft> {
    sort_by_number(&mut drafts, |draft| draft.cost);
    drafts.dedup_by(|later, earlier| later.cost - earlier.cost < 1e-9);
    drafts.truncate(count);
    drafts
}
