//! Short circuits: a few atoms of a few features each, fitted to a network's labels near some rows.
//!
//! [`ShortPath`] and [`refit_smaller`] move soft atoms, and suit two classes on a few numbers. [`rule`] searches
//! among hard ones, and suits a table, with its text and its rare classes.
//!
//! They need no regions, so every network has them. They are approximations, and nothing here calls one exact. Sums
//! have a fixed order, so every platform finds the same ones. The links of the Lab and of Digits hold only a circuit's
//! size, so what those two find must not change. See docs/rules.md.

mod boundary;
mod draft;
mod examples;
mod fit;
mod grow;
mod lanes;
mod round;
pub mod rule;
mod shrink;
mod sketch;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::progress::Progress;
use crate::base::random::{Random, Stream};
use crate::circuit::Circuit;
use crate::network::Network;
use boundary::BoundarySample;
use examples::{Examples, Features};

pub use shrink::refit_smaller;

/// Fewer rows leave none to choose on.
pub const LEAST_ROWS: usize = 8;

/// One row in this many is kept from the fitting, to choose a size on.
const CHOOSING_EVERY: usize = 5;
const FITTING_EXAMPLES: usize = 4000;
const CHOOSING_EXAMPLES: usize = 2000;
/// The share of agreement that the usual size may give up to be smaller.
const SLACK: f64 = 0.01;

/// "If this circuit is True, then this class".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShortCase {
    pub class: usize,
    pub circuit: Circuit,
}

/// An ordered list, in which the first case that is True gives the class. So it has no gaps and no overlaps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShortCircuit {
    pub cases: Vec<ShortCase>,
    pub otherwise: usize,
}

impl ShortCircuit {
    /// The place of the first case that is True.
    pub fn case_of(&self, input: &[f64]) -> Option<usize> {
        self.cases.iter().position(|case| case.circuit.label(input))
    }

    pub fn class(&self, input: &[f64]) -> usize {
        self.case_of(input).map_or(self.otherwise, |place| self.cases[place].class)
    }

    /// How many of some rows each case takes, and then how many are left.
    pub fn rows_by_case<'a>(&self, rows: impl Iterator<Item = &'a [f64]>) -> Vec<usize> {
        let mut counts = vec![0; self.cases.len() + 1];
        rows.for_each(|row| counts[self.case_of(row).unwrap_or(self.cases.len())] += 1);
        counts
    }

    pub fn atoms(&self) -> usize {
        self.cases.iter().map(|case| case.circuit.size().atoms).sum()
    }

    /// The classes that it has a case for, or gives otherwise.
    pub fn classes(&self) -> BTreeSet<usize> {
        self.cases.iter().map(|case| case.class).chain([self.otherwise]).collect()
    }

    /// The share of rows that get the class beside them.
    pub fn score<'a>(&self, rows: impl Iterator<Item = (&'a [f64], usize)>) -> f64 {
        let (right, count) =
            rows.fold((0, 0), |(right, count), (row, class)| (right + u32::from(self.class(row) == class), count + 1));
        f64::from(right) / f64::from(count.max(1))
    }
}

/// How large a short circuit may be.
pub struct ShortOptions {
    pub atoms: usize,
    /// In each atom.
    pub terms: usize,
}

/// Short circuits of ever more atoms.
#[derive(Debug, PartialEq)]
pub struct ShortPath {
    pub stops: Vec<ShortCircuit>,
    /// The smallest that agrees with the network about as well as any, on rows that were not fitted.
    pub usual: usize,
}

impl ShortPath {
    /// For a network of two classes, and at least [`LEAST_ROWS`] rows. None of them is fit to score the result on.
    pub async fn fit(network: &Network, rows: &[&[f64]], options: &ShortOptions, progress: &Progress) -> Self {
        let mut random = Random::new(1, Stream::Examples, 0);
        let mut rows = rows.to_vec();
        random.shuffle(&mut rows);
        let (choosing, fitting) = rows.split_at(rows.len() / CHOOSING_EVERY);
        let near_fitting = examples::near(fitting, fitting, FITTING_EXAMPLES, network, &mut random).await;
        let near_choosing = examples::near(choosing, fitting, CHOOSING_EXAMPLES, network, &mut random).await;
        let features = Features::of(&near_fitting);
        let boundary = BoundarySample::of(network, &near_fitting, &features, &mut random).await;
        let features = features.narrowed(network, |input| boundary.influence(input), &near_fitting);
        let examples = Examples::new(&near_fitting, features, network.classes());
        let sketches = sketch::drafts(&boundary.common_atoms(&examples, options.terms), &examples, options.atoms).await;
        let drafts = grow::grow(&examples, &sketches, options, progress).await;
        // A rare class can leave an atom that is the same on every example, which only looks like a condition.
        let is_telling = |draft: &draft::Draft| {
            draft.atoms.iter().all(|atom| {
                let trues = atom.hardened().values()[..near_fitting.len()].iter().filter(|&&value| value > 0.0).count();
                (1..near_fitting.len()).contains(&trues)
            })
        };
        let mut drafts: Vec<_> = drafts.into_iter().filter(is_telling).collect();
        if drafts.is_empty() {
            drafts.push(draft::Draft::constant(examples.classes()[0]));
        }
        let stops: Vec<ShortCircuit> =
            drafts.into_iter().map(|draft| round::rounded(draft, &examples, 0.0005)).collect();
        let agreement = |stop: &ShortCircuit| stop.score(near_choosing.iter().map(|(row, class)| (&row[..], *class)));
        let agreements: Vec<f64> = stops.iter().map(agreement).collect();
        let best = agreements.iter().copied().fold(0.0, f64::max);
        let usual = agreements.iter().position(|&agreement| agreement >= best - SLACK).unwrap_or_default();
        Self { stops, usual }
    }
}
