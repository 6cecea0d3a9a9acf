//! Turns a draft into a rule that can be read aloud: round numbers in the user's units, and no part that does nothing.

use super::atom::{AtomPicker, most_gainful};
use super::scorer::{Answered, Scorer};
use super::table::{AtomQuestion, CodedText, ExampleTable};
use crate::analysis::short::ShortCircuit;
use crate::analysis::short::draft::{Draft, DraftWiring};
use crate::base::bits::BitSet;
use crate::base::decimal::{place_of, to_place};
use crate::base::text::power_of_ten;
use crate::circuit::{Atom, Op};

/// What an atom may lose of the score to have rounder weights, and again to have a rounder threshold.
const ROUNDING_SLACK: f64 = 0.0007;
/// The examples of each side that an atom is rounded by.
const ROUNDING_SAMPLE: usize = 1500;
/// A column that counts for less than this share of the strongest need not get whole points.
const FAINTEST: f64 = 0.01;
/// So many values are listed sooner than saying which one a row must not have.
const SHORT_LIST: usize = 3;

/// Each weight of a sum with its input.
type Terms = Vec<(f64, usize)>;

pub fn finished(draft: Draft<Answered<AtomQuestion>>, picker: &AtomPicker) -> ShortCircuit {
    let AtomPicker { table, scorer, .. } = picker;
    let rows = table.examples.rows;
    let mut draft = with_sets_joined(draft, table);
    let mut written = Vec::new();
    // Each atom is rounded among those that have been, so that it can make up for them.
    for place in 0..draft.atoms.len() {
        let stakes = scorer.stakes(&draft.cases, draft.otherwise, &draft.atoms, place);
        let atom = &mut draft.atoms[place];
        picker.plainer(&stakes, atom).into_iter().for_each(|plainer| *atom = plainer);
        let (terms, threshold) = match &atom.question {
            AtomQuestion::Values { text, values, is_in } => listed(&table.texts[*text], values, *is_in),
            AtomQuestion::Sum { features, weights } => {
                let sample = scorer.sample(&stakes, ROUNDING_SAMPLE, false).into_iter();
                let at_stake: Vec<_> = sample.map(|(example, gain)| (&rows[example].0[..], f64::from(gain))).collect();
                let (terms, threshold) = rounded(features, &weights[1..], &at_stake, table);
                atom.holds = BitSet::of(rows, |(row, _)| sum(&terms, row) >= threshold);
                (terms, threshold)
            }
        };
        let mut weights = vec![0.0; table.examples.features.inputs];
        terms.into_iter().for_each(|(weight, input)| weights[input] = weight);
        written.push(Answered { question: Atom { weights, bias: 0.0 - threshold }, holds: atom.holds.clone() });
    }
    let draft = merged(pruned(draft.with_atoms(written), scorer));
    draft.circuit(&draft.atoms.iter().map(|atom| atom.question.clone()).collect::<Vec<_>>())
}

/// With one set of values wherever a gate has two of one column.
fn with_sets_joined(mut draft: Draft<Answered<AtomQuestion>>, table: &ExampleTable) -> Draft<Answered<AtomQuestion>> {
    let joined = |draft: &Draft<Answered<AtomQuestion>>, (op, pair): (Op, [usize; 2])| {
        let [
            AtomQuestion::Values { text, values, is_in },
            AtomQuestion::Values { text: other_text, values: others, is_in: other_is_in },
        ] = pair.map(|atom| &draft.atoms[atom].question)
        else {
            return None;
        };
        let holds = |value: usize| {
            let sides = [values.contains(&value) == *is_in, others.contains(&value) == *other_is_in];
            sides.contains(&!op.neutral()) != op.neutral()
        };
        // The value after the last stands for any that is unknown, and cannot be listed.
        let count = table.texts[*text].values;
        let is_in = !holds(count);
        let values = (0..count).filter(|&value| holds(value) == is_in).collect();
        (text == other_text).then(|| (pair, table.answer(AtomQuestion::Values { text: *text, values, is_in })))
    };
    while let Some(([kept, gone], atom)) =
        draft.cases.iter().flat_map(|(_, wiring)| wiring.siblings()).find_map(|pair| joined(&draft, pair))
    {
        draft.atoms[kept] = atom;
        draft = draft.without(gone);
    }
    draft
}

fn sum(terms: &Terms, row: &[f64]) -> f64 {
    terms.iter().map(|&(weight, input)| weight * row[input]).sum()
}

/// A set of values as a sum and its threshold. "Is A or B" reads better than "is not C".
fn listed(text: &CodedText, values: &[usize], is_in: bool) -> (Terms, f64) {
    let others: Vec<usize> = (0..text.values).filter(|value| !values.contains(value)).collect();
    let is_covered = text.codes.iter().all(|&code| usize::from(code) < text.values);
    let is_short =
        (1..=values.len().max(SHORT_LIST)).contains(&others.len()) || text.is_run(&others) && !others.is_empty();
    let (values, sign) = match is_in {
        true => (values, 1.0),
        false if is_covered && is_short => (&others[..], 1.0),
        false => (values, -1.0),
    };
    (values.iter().map(|value| (sign, text.first_input + value)).collect(), 0.5 * sign)
}

/// A sum of standardised numbers in the user's units, and its threshold. One column gets the weight ±1. Several get
/// whole points for each round step, as few as cost next to nothing.
fn rounded(features: &[usize], weights: &[f64], at_stake: &[(&[f64], f64)], table: &ExampleTable) -> (Terms, f64) {
    let spread = |term: usize| table.examples.features.numbers[features[term]];
    let finest = |term: usize| table.numbers[features[term]].places.map_or(i32::MIN, |places| -i32::from(places));
    let step = |term: usize| place_of(spread(term).deviation).max(finest(term));
    if let [weight] = weights {
        let terms = vec![(weight.signum(), spread(0).input)];
        let threshold = Thresholds::of(&terms, at_stake).roundest((finest(0).max(step(0) - 6)..=step(0) + 1).rev());
        return (terms, threshold);
    }
    let per_unit = |term: usize| weights[term] / spread(term).deviation;
    let per_step: Vec<f64> =
        (0..weights.len()).map(|term| per_unit(term).abs() * power_of_ten(step(term).into())).collect();
    let strongest = per_step.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let weakest = per_step.iter().copied().fold(strongest, f64::min).max(FAINTEST * strongest);
    // The strongest column gets `points` times a power of ten, which is such that the weakest gets whole ones.
    let with = |(points, digits): (u8, i32)| {
        let scale = f64::from(points) / strongest;
        let scale = scale * power_of_ten((digits.min(2) - 1 - place_of(weakest * scale)).into());
        let term = |term: usize| {
            let exact = per_unit(term) * scale;
            (to_place(exact, place_of(exact) + 1 - digits, 0.5), spread(term).input)
        };
        let mut terms: Terms = (0..weights.len()).map(term).collect();
        // As an atom adds them.
        terms.sort_by_key(|&(_, input)| input);
        // A plain sum or difference needs no points.
        let size = terms[0].0.abs();
        let common = if size > 0.0 && terms.iter().all(|(weight, _)| weight.abs() == size) { size } else { 1.0 };
        terms.iter_mut().for_each(|(weight, _)| *weight /= common);
        (Thresholds::of(&terms, at_stake), terms, place_of(strongest * scale / common))
    };
    let exact = with((1, 5));
    let enough = exact.0.best().0 - ROUNDING_SLACK;
    let simpler = (1..=9).map(|points| (points, 1)).chain([(1, 2), (2, 2), (5, 2), (1, 3)]);
    let (thresholds, terms, place) = simpler.map(with).find(|(tried, ..)| tried.best().0 >= enough).unwrap_or(exact);
    (terms, thresholds.roundest((place - 6..=place + 1).rev()))
}

/// The values of a sum from the greatest down, each with the gain of a threshold just under it.
struct Thresholds(Vec<(f64, f64)>);

impl Thresholds {
    fn of(terms: &Terms, at_stake: &[(&[f64], f64)]) -> Self {
        let mut sums: Vec<(f64, f64)> = at_stake.iter().map(|(row, gain)| (sum(terms, row), *gain)).collect();
        sums.sort_by(|left, right| right.0.total_cmp(&left.0));
        let mut gained = 0.0;
        let add = |equals: &[(f64, f64)]| {
            gained += equals.iter().map(|(_, gain)| gain).sum::<f64>();
            (equals[0].0, gained)
        };
        Self(sums.chunk_by(|left, right| left.0 == right.0).map(add).collect())
    }

    /// The greatest gain, and a threshold that has it.
    fn best(&self) -> (f64, f64) {
        let between = self.0.windows(2).map(|pair| (pair[0].1, pair[0].0.midpoint(pair[1].0)));
        most_gainful(between.chain(self.0.last().map(|&(least, gain)| (gain, least)))).unwrap_or_default()
    }

    fn gain(&self, threshold: f64) -> f64 {
        self.0.partition_point(|&(sum, _)| sum >= threshold).checked_sub(1).map_or(0.0, |last| self.0[last].1)
    }

    /// A threshold that is nearly as good as any, and a multiple of the first of some powers of ten that has one.
    fn roundest(&self, places: impl Iterator<Item = i32>) -> f64 {
        let (most, best) = self.best();
        let at_place = |place| {
            let near = [0.5, 0.0, 1.0].map(|shift| to_place(best, place, shift));
            most_gainful(near.into_iter().map(|threshold| (self.gain(threshold), threshold)))
        };
        let tried: Vec<(f64, f64)> = places.filter_map(at_place).collect();
        tried
            .iter()
            .find(|(gain, _)| *gain >= most - ROUNDING_SLACK)
            .or(tried.last())
            .map_or(best, |(_, threshold)| *threshold)
    }
}

/// Without any atom, gate or case that puts none of the table's rows right.
fn pruned(mut draft: Draft<Answered<Atom>>, scorer: &Scorer) -> Draft<Answered<Atom>> {
    loop {
        let without = |mut part: Vec<usize>| {
            // The last first, so that the others keep their places.
            part.sort_unstable();
            part.iter()
                .rev()
                .fold(None, |less: Option<Draft<_>>, &gone| Some(less.as_ref().unwrap_or(&draft).without(gone)))
        };
        let ending_sooner = draft
            .cases
            .last()
            .and_then(|(class, wiring)| Some(Draft { otherwise: *class, ..without(wiring.parts().pop()?)? }));
        let needed = scorer.right(&draft).with(&scorer.is_real, true);
        let smaller =
            draft.cases.iter().flat_map(|(_, wiring)| wiring.parts()).filter_map(without).chain(ending_sooner);
        let harmless = smaller
            .map(|smaller| (scorer.right(&smaller), smaller))
            .filter(|(right, _)| needed.with(right, false).is_empty());
        match most_gainful(harmless.map(|(right, smaller)| (scorer.weight(&right), smaller))) {
            Some((_, smaller)) => draft = smaller,
            None => return draft,
        }
    }
}

/// With neighbouring cases of one class made into one.
fn merged<A>(draft: Draft<A>) -> Draft<A> {
    let join = |alike: &[(usize, DraftWiring)]| {
        Some((alike[0].0, DraftWiring::gate(Op::Or, alike.iter().map(|case| case.1.clone()))?))
    };
    Draft { cases: draft.cases.chunk_by(|left, right| left.0 == right.0).filter_map(join).collect(), ..draft }
}
