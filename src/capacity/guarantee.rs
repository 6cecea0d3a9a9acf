//! A true bound on a classifier's error, from the size of its formula. docs/capacity.md has the derivation.
//!
//! It is Theorem 5 of Leboeuf, LeBlanc and Marchand (2021) for the formulas of each size, joined by a union bound.

use serde::{Deserialize, Serialize};

use crate::base::text::{counted, grouped};
use crate::data::ClassRows;

/// The chance that the rows were so unlucky that the bound fails.
pub const RISK: f64 = 0.05;
/// The ghost sample of the proof has this many rows for each real one.
const GHOSTS_PER_ROW: usize = 9;

/// A formula of atoms, as far as its bound depends on it.
#[derive(Clone, Copy, Debug)]
pub struct FormulaSize {
    pub uses: usize,
    pub inputs: usize,
}

/// With confidence 1 − `delta`, a new point gets a wrong label with a chance under `error_at_most`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guarantee {
    pub rows: usize,
    pub errors: usize,
    pub uses: usize,
    pub delta: f64,
    pub error_at_most: f64,
}

/// The condition of a guarantee that does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum NoGuarantee {
    #[error("it needs labelled points, and there are none")]
    NoPoints,
    #[error("it needs points that were drawn independently, and this data gives each cluster a fixed number")]
    FixedCounts,
    #[error("it needs points that were drawn independently, and some were painted or erased")]
    Painted,
    #[error("it needs independent rows, and this table was thinned class by class to fit the page")]
    Thinned,
    #[error(
        "it needs a circuit that equals the network on every input, and this one was not verified on the whole space"
    )]
    NotEverywhere,
    #[error("it needs the minimal circuit, which is not in the report")]
    NoCircuit,
    #[error("it needs every row, and some have no label among the model's classes")]
    Unlabelled,
    #[error("the Lab works it out for two inputs and two classes")]
    NotPlain,
}

impl NoGuarantee {
    /// Leaving rows out for their labels could hide the very ones that a classifier gets wrong.
    pub fn check_labels(rows: &ClassRows) -> Result<(), Self> {
        match rows.iter().filter(|row| row.class.is_some()).count() {
            0 => Err(Self::NoPoints),
            labelled if labelled < rows.len() => Err(Self::Unlabelled),
            _ => Ok(()),
        }
    }
}

impl FormulaSize {
    /// The logarithm of a bound on the labellings that such formulas give to so many points.
    fn log_labellings(self, points: usize) -> f64 {
        let uses = self.uses.max(1) as f64;
        let half_spaces = log_sum((0..=self.inputs.min(points - 1)).map(|count| log_choose(points - 1, count)));
        uses * (libm::log(4.0 * 2.0) + half_spaces)
    }
}

impl Guarantee {
    /// The formula must be the classifier on every input, and the rows must be independent draws.
    pub fn of(size: FormulaSize, rows: usize, errors: usize) -> Result<Self, NoGuarantee> {
        if rows == 0 {
            return Err(NoGuarantee::NoPoints);
        }
        let ghosts = GHOSTS_PER_ROW * rows;
        let uses = size.uses.max(1) as f64;
        let allowed = libm::log(RISK / (4.0 * uses * (uses + 1.0))) - size.log_labellings(rows + ghosts);
        let mut likely = errors;
        let mut unlikely = ghosts + errors + 1;
        while errors < rows && unlikely - likely > 1 {
            let bad = likely.midpoint(unlikely);
            *(if log_tail(errors, rows, bad, rows + ghosts) <= allowed { &mut unlikely } else { &mut likely }) = bad;
        }
        let error_at_most = (unlikely - 1 - errors).max(1) as f64 / ghosts as f64;
        Ok(Self { rows, errors, uses: size.uses, delta: RISK, error_at_most })
    }

    /// A bound to a tenth of a percent. It is rounded up, so that it stays true.
    pub fn rounded_up(bound: f64) -> String {
        format!("{}%", (bound * 1000.0).ceil() / 10.0)
    }

    pub fn share(&self) -> String {
        Self::rounded_up(self.error_at_most)
    }

    /// Whether it promises nothing.
    pub fn is_vacuous(&self) -> bool {
        self.error_at_most >= 0.999
    }

    /// `subject` is such as "this network".
    pub fn sentence(&self, subject: &str) -> String {
        match self.is_vacuous() {
            true => format!("The guarantee promises nothing for {subject}: it is too large for so few points."),
            false => format!("With 95% confidence, {subject} errs on under {} of new points.", self.share()),
        }
    }

    /// What it rests on.
    pub fn grounds(&self) -> String {
        let errors = if self.errors == 0 { "none".to_owned() } else { grouped(self.errors) };
        format!(
            "Its formula has {}, and errs on {errors} of {}.",
            counted(self.uses, "atom"),
            counted(self.rows, "point")
        )
    }
}

pub fn log_choose(all: usize, chosen: usize) -> f64 {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    log_factorial(all) - log_factorial(chosen) - log_factorial(all - chosen)
}

pub fn log_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = logs.clone().fold(f64::NEG_INFINITY, f64::max);
    largest + libm::log(logs.map(|log| libm::exp(log - largest)).sum())
}

/// The chance that `rows` draws without replacement from `all` find at most `errors` of the `bad` ones.
fn log_tail(errors: usize, rows: usize, bad: usize, all: usize) -> f64 {
    let found = (rows + bad).saturating_sub(all)..=errors.min(bad);
    log_sum(found.map(|found| log_choose(bad, found) + log_choose(all - bad, rows - found))) - log_choose(all, rows)
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;
    use crate::testing::fixture;

    fn bound(uses: usize, inputs: usize, rows: usize, errors: usize) -> f64 {
        Guarantee::of(FormulaSize { uses, inputs }, rows, errors).unwrap().error_at_most
    }

    #[test]
    fn it_equals_an_independent_program_on_a_grid() {
        let cases: Vec<(usize, usize, usize, usize, f64)> = serde_json::from_str(&fixture("guarantees.json")).unwrap();
        assert!(cases.len() > 200);
        for (uses, inputs, rows, errors, expected) in cases {
            assert_eq!(bound(uses, inputs, rows, errors), expected, "{uses} {inputs} {rows} {errors}");
        }
    }

    #[test]
    fn it_equals_the_count_in_whole_numbers() {
        let choose = |all: usize, chosen: usize| match chosen <= all {
            true => (0..chosen).fold(UBig::ONE, |ways, taken| ways * (all - taken) / (taken + 1)),
            false => UBig::ZERO,
        };
        for (uses, inputs, rows, errors) in [(1, 1, 30, 0), (1, 2, 60, 3), (2, 2, 80, 1), (3, 2, 100, 0), (3, 4, 20, 2)]
        {
            let all = 10 * rows;
            let half_spaces = (0..=inputs).map(|count| choose(all - 1, count)).sum::<UBig>() * 2_u8;
            let odds = (half_spaces * 4_u8).pow(uses) * (20 * 4 * uses * (uses + 1));
            let is_unlikely = |&bad: &usize| {
                let ways: UBig = (0..=errors).map(|found| choose(bad, found) * choose(all - bad, rows - found)).sum();
                ways * &odds <= choose(all, rows)
            };
            let least = (errors..=all).find(is_unlikely).unwrap();
            assert_eq!(bound(uses, inputs, rows, errors), (least - 1 - errors) as f64 / (9 * rows) as f64);
        }
    }

    #[test]
    fn the_words_round_up() {
        let some = Guarantee::of(FormulaSize { uses: 3, inputs: 2 }, 2000, 0).unwrap();
        assert_eq!(Guarantee { error_at_most: 0.03601, ..some }.share(), "3.7%");
        assert_eq!(Guarantee::of(FormulaSize { uses: 1, inputs: 1 }, 0, 0), Err(NoGuarantee::NoPoints));
    }
}
