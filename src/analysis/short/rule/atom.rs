//! Picks one atom for what is at stake: a threshold, a set of values, or a sum of a few numbers.

use super::scorer::{Answered, HardStakes, Scorer, StakeSample};
use super::table::{AtomQuestion, CodedText, ExampleTable};
use crate::analysis::short::draft::Loss;
use crate::analysis::short::fit::{AtomFitter, SoftAtom, Stakes};
use crate::analysis::short::lanes::Lanes;

/// What each column of an atom must add to the score: this share of a row, and at least and at most so much.
const ROWS_PER_TERM: f64 = 0.15;
const TERM_PRICES: [f64; 2] = [0.0004, 0.0015];
/// The same for each value in a set.
const VALUE_PRICE: f64 = 0.0003;
/// The slope that a threshold starts with when it is fitted as a sum, per deviation.
const STEEPNESS: f64 = 4.0;
/// The steps that make a fitted sum take sides.
const SHARPENINGS: usize = 2;
/// What a sum may lose of the score to be one column: in any case, if that loses none of the table's rows, and if the
/// column then gets all of them right.
const PLAINNESS: [f64; 3] = [0.002, 0.01, 0.08];
/// The examples of each side that an atom is first placed by, and that it is then fitted to.
const PLACING_SAMPLE: usize = 150;
const FITTING_SAMPLE: usize = 400;

pub struct AtomPicker<'a> {
    pub table: &'a ExampleTable<'a>,
    pub scorer: &'a Scorer,
    most_terms: usize,
    /// For each of the task's columns.
    prices: Vec<f64>,
}

impl<'a> AtomPicker<'a> {
    /// A column costs more the fewer `rows` there are, and as much again for each unit of its doubt.
    pub fn new(
        table: &'a ExampleTable<'a>,
        scorer: &'a Scorer,
        most_terms: usize,
        rows: usize,
        doubts: &[f64],
    ) -> Self {
        let price = (ROWS_PER_TERM / rows as f64).clamp(TERM_PRICES[0], TERM_PRICES[1]);
        Self { table, scorer, most_terms, prices: doubts.iter().map(|doubt| price * (1.0 + doubt)).collect() }
    }

    /// What a question must add to the score, to be worth reading.
    pub fn price(&self, question: &AtomQuestion) -> f64 {
        match question {
            AtomQuestion::Sum { features, .. } => {
                features.iter().map(|&feature| self.prices[self.table.numbers[feature].column]).sum()
            }
            AtomQuestion::Values { text, values, .. } => {
                let text = &self.table.texts[*text];
                let listed = if text.is_run(values) { 1 } else { values.len() };
                self.prices[text.column] + VALUE_PRICE * (listed - 1) as f64
            }
        }
    }

    /// A quick first atom, of one column. There is none if no column varies. See [`Scorer::sample`] for `is_evened`.
    pub fn place(&self, stakes: &HardStakes, is_evened: bool) -> Option<Answered<AtomQuestion>> {
        let sample = self.scorer.sample(stakes, PLACING_SAMPLE, is_evened);
        let (_, question) = most_gainful([self.best_cut(&sample), self.best_values(&sample)].into_iter().flatten())?;
        Some(self.table.answer(question))
    }

    /// The best atom found for its place, if that is better than the one there.
    pub fn improve(&self, stakes: &HardStakes, atom: &Answered<AtomQuestion>) -> Option<Answered<AtomQuestion>> {
        let sample = self.scorer.sample(stakes, FITTING_SAMPLE, false);
        let [cut, values] = [self.best_cut(&sample), self.best_values(&sample)].map(|best| Some(best?.1));
        let sums = cut.as_ref().map(|cut| self.fitted_sums(&sample, cut, &atom.question)).unwrap_or_default();
        let worth =
            |atom: &Answered<AtomQuestion>| -self.scorer.missed(stakes, &atom.holds) - self.price(&atom.question);
        let rivals = sums.into_iter().chain(cut).chain(values).map(|question| self.table.answer(question));
        let (most, best) = most_gainful(rivals.map(|rival| (worth(&rival), rival)))?;
        (most > worth(atom)).then_some(best)
    }

    /// A threshold that does nearly as well as an atom of several columns.
    pub fn plainer(&self, stakes: &HardStakes, atom: &Answered<AtomQuestion>) -> Option<Answered<AtomQuestion>> {
        if self.table.columns(&atom.question).len() < 2 {
            return None;
        }
        let [wins, losses] = [&stakes.wins, &stakes.losses].map(|side| side.with(&self.scorer.is_real, true));
        let of_rows = HardStakes { wins, losses };
        let loss = |stakes, cut: &Answered<AtomQuestion>| {
            self.scorer.missed(stakes, &cut.holds) - self.scorer.missed(stakes, &atom.holds)
        };
        let cuts = [stakes, &of_rows].map(|stakes| self.best_cut(&self.scorer.sample(stakes, FITTING_SAMPLE, false)));
        let mut cuts = cuts.into_iter().flatten().map(|(_, cut)| self.table.answer(cut));
        cuts.find(|cut| {
            let merit =
                usize::from(loss(&of_rows, cut) <= 0.0) + usize::from(self.scorer.missed(&of_rows, &cut.holds) == 0.0);
            loss(stakes, cut) <= PLAINNESS[merit]
        })
    }

    /// The best threshold on one number, with its gain.
    fn best_cut(&self, sample: &StakeSample) -> Option<(f64, AtomQuestion)> {
        let total: f32 = sample.iter().map(|(_, gain)| gain).sum();
        let of_number = self.table.numbers.iter().enumerate().filter_map(|(feature, number)| {
            let mut gains = [0.0; 256];
            sample.iter().for_each(|&(example, gain)| gains[usize::from(number.bins[example])] += gain);
            let mut best = (f32::NEG_INFINITY, 0.0, 0.0);
            let mut below = 0.0;
            for (gain, &cut) in gains.iter().zip(&number.cuts) {
                below += gain;
                let (gain, slope) =
                    if below > total - below { (below, -STEEPNESS) } else { (total - below, STEEPNESS) };
                if gain > best.0 {
                    best = (gain, slope, f64::from(cut));
                }
            }
            let (gain, slope, cut) = best;
            gain.is_finite().then(|| (f64::from(gain) - self.prices[number.column], (feature, slope, cut)))
        });
        let (gain, (feature, slope, cut)) = most_gainful(of_number)?;
        Some((gain, AtomQuestion::Sum { features: vec![feature], weights: vec![-slope * cut, slope] }))
    }

    /// The best set of values of one column of text, with its gain.
    fn best_values(&self, sample: &StakeSample) -> Option<(f64, AtomQuestion)> {
        let total: f64 = sample.iter().map(|&(_, gain)| f64::from(gain)).sum();
        let mut best: Option<(f64, AtomQuestion)> = None;
        for (text, column) in self.table.texts.iter().enumerate() {
            let mut gains = vec![0.0; column.values + 1];
            sample.iter().for_each(|&(example, gain)| gains[usize::from(column.codes[example])] += f64::from(gain));
            for (values, is_in) in likely_sets(column, &gains[..column.values]) {
                let listed: f64 = values.iter().map(|&value| gains[value]).sum();
                let question = AtomQuestion::Values { text, values, is_in };
                let gain = if is_in { listed } else { total - listed } - self.price(&question);
                best = most_gainful(best.into_iter().chain([(gain, question)]));
            }
        }
        best
    }

    /// Sums that are grown from the best threshold, and variants of the present question if that is a sum.
    fn fitted_sums(&self, sample: &StakeSample, cut: &AtomQuestion, present: &AtomQuestion) -> Vec<AtomQuestion> {
        let picked = |all: &Lanes| Lanes::of(sample.iter().map(|&(example, _)| all.values()[example]));
        let numbers: Vec<Lanes> = self.table.examples.numbers.iter().map(picked).collect();
        let soft = |question: &AtomQuestion| match question.clone() {
            AtomQuestion::Sum { features, weights } => Some(SoftAtom::new(features, weights, &numbers)),
            AtomQuestion::Values { .. } => None,
        };
        let gain = Lanes::of(sample.iter().map(|(_, gain)| gain.abs().sqrt().copysign(*gain)));
        let weights = gain.map(|gain| gain.abs());
        let stakes = Stakes { if_false: gain.with(&weights, |gain, weight| 0.5 * (gain + weight)), gain };
        let fitter = AtomFitter { numbers: &numbers, stakes: &stakes, most_terms: self.most_terms };
        let grown = soft(cut).map(|cut| fitter.widenings(&fitter.tuned(cut, 2)));
        let varied = soft(present).map(|present| fitter.variants(&present));
        let sharpened = |atom: SoftAtom| {
            let sharpen = |atom: SoftAtom, _| {
                AtomFitter { stakes: &Loss::SHARP.near(&atom, &stakes, &weights), ..fitter }.tuned(atom, 1)
            };
            let SoftAtom { features, weights, .. } = (0..SHARPENINGS).fold(atom, sharpen);
            AtomQuestion::Sum { features, weights }
        };
        grown.into_iter().chain(varied).flatten().map(sharpened).collect()
    }
}

/// The values that are worth letting in, those that are worth keeping out, and each run from an end of their order.
fn likely_sets(text: &CodedText, gains: &[f64]) -> Vec<(Vec<usize>, bool)> {
    let worth_listing = |sign: f64| {
        let best = most_gainful(gains.iter().map(|gain| sign * gain).zip(0..)).map(|(_, value)| value);
        (0..gains.len()).filter(|&value| sign * gains[value] > VALUE_PRICE || Some(value) == best).collect()
    };
    let order = text.order.unwrap_or_default();
    let runs = (2..order.len()).flat_map(|length| [&order[..length], &order[order.len() - length..]]);
    [(worth_listing(1.0), true), (worth_listing(-1.0), false)]
        .into_iter()
        .chain(runs.map(|run| (run.to_vec(), true)))
        .collect()
}

/// The first of those with the greatest gain.
pub fn most_gainful<T>(items: impl Iterator<Item = (f64, T)>) -> Option<(f64, T)> {
    items.reduce(|best, other| if other.0 > best.0 { other } else { best })
}
