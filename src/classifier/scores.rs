//! How a rule or a rival does on the test rows, and what those rows promise of new ones.

use serde::{Deserialize, Serialize};

use super::study::RowOrigin;
use crate::capacity::{Guarantee, held_out_bound};

/// Some rows, and how many of them get the class that they should.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hits {
    /// Those that get it.
    pub hits: usize,
    /// All of them.
    pub rows: usize,
}

impl Hits {
    /// The share that get it, if there are any rows.
    pub fn share(self) -> Option<f64> {
        (self.rows > 0).then(|| self.hits as f64 / self.rows as f64)
    }

    fn total(parts: &[Self]) -> Self {
        Self { hits: parts.iter().map(|part| part.hits).sum(), rows: parts.iter().map(|part| part.rows).sum() }
    }
}

/// What a model gets on the test rows, class by class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestScores {
    /// For each class, the rows to which the network gives it.
    pub of_network: Vec<Hits>,
    /// For each class, the rows that have it as their label.
    pub of_labels: Vec<Hits>,
}

impl TestScores {
    /// Each row is the class that the model gives it, the one that the network does, and its label.
    pub(super) fn of(classes: usize, rows: impl Iterator<Item = (usize, usize, Option<usize>)>) -> Self {
        let mut scores = Self { of_network: vec![Hits::default(); classes], of_labels: vec![Hits::default(); classes] };
        for (given, said, label) in rows {
            for (tallies, aim) in [(&mut scores.of_network, Some(said)), (&mut scores.of_labels, label)] {
                let Some(aim) = aim else { continue };
                tallies[aim].rows += 1;
                tallies[aim].hits += usize::from(given == aim);
            }
        }
        scores
    }

    /// The number of test rows.
    pub fn rows(&self) -> usize {
        Hits::total(&self.of_network).rows
    }

    /// The share of rows that get the network's class.
    pub fn agreement(&self) -> f64 {
        Hits::total(&self.of_network).share().unwrap_or_default()
    }

    /// The mean of that share over the classes that the network gives.
    pub fn balanced(&self) -> f64 {
        let shares: Vec<f64> = self.of_network.iter().filter_map(|class| class.share()).collect();
        shares.iter().sum::<f64>() / shares.len().max(1) as f64
    }

    /// The share of rows that get their label, if any has one.
    pub fn accuracy(&self) -> Option<f64> {
        Hits::total(&self.of_labels).share()
    }
}

/// What the test rows promise of a rule on new rows, each with 95% confidence. A bound is left out if always giving
/// the commonest class does as well as that on the test rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleGuarantee {
    /// It differs from the network on under this share.
    pub disagreement_at_most: Option<f64>,
    /// It gives a wrong label to under this share. There is none unless every test row has a label.
    pub error_at_most: Option<f64>,
    origin: RowOrigin,
    has_repeats: bool,
}

impl RuleGuarantee {
    /// For a rule that those rows may have helped to pick among so many `choices`. Equal rows are all tested or all
    /// fitted, so the test rows say nothing of the share of rows that are `repeated`, and those count as missed.
    pub(super) fn of(scores: &TestScores, choices: usize, repeated: f64, origin: RowOrigin) -> Self {
        let bound = |classes: &[Hits]| {
            let Hits { hits, rows } = Some(Hits::total(classes)).filter(|all| all.rows == scores.rows())?;
            let commonest = classes.iter().map(|class| class.rows).max()?;
            Some(held_out_bound(rows - hits, rows, choices) + repeated)
                .filter(|&bound| bound < 1.0 - commonest as f64 / rows as f64)
        };
        Self {
            disagreement_at_most: bound(&scores.of_network),
            error_at_most: bound(&scores.of_labels),
            origin,
            has_repeats: repeated > 0.0,
        }
    }

    /// What it promises, and on what condition.
    pub fn in_words(&self) -> String {
        let [differs, errs] =
            [self.disagreement_at_most, self.error_at_most].map(|bound| bound.map(Guarantee::rounded_up));
        let promise = match (differs, errs) {
            (Some(differs), Some(errs)) => {
                format!(
                    "differs from the network on under {differs} of new rows. With the same confidence, it errs on under {errs}"
                )
            }
            (Some(differs), None) => format!("differs from the network on under {differs} of new rows"),
            (None, Some(errs)) => format!("errs on under {errs} of new rows"),
            (None, None) => {
                let repeats = if self.has_repeats { " Rows that repeat others count against it." } else { "" };
                return format!(
                    "The test rows cannot promise that this rule beats always giving the commonest class.{repeats}"
                );
            }
        };
        let condition = match self.origin {
            RowOrigin::Training | RowOrigin::Study => "independent rows",
            RowOrigin::Table => "independent rows, and a network that was not trained on the test rows",
            RowOrigin::Ranges => "rows that are drawn evenly from the ranges",
        };
        format!("With 95% confidence, this rule {promise}. This assumes {condition}.")
    }
}
