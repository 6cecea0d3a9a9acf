//! Short rules for a table: ordered cases of AND/OR circuits, whose atoms are thresholds, sets of values and small sums.
//!
//! [`RuleExamples`] are drawn near the rows and labelled by the network. [`RuleCandidates`] are a rule of each size for
//! them, and a [`RulePath`] keeps those that are worth their size.

mod atom;
mod examples;
mod jitter;
mod scorer;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::ShortCircuit;
use super::boundary::BoundarySample;
use super::examples::{Examples, Features};
use super::sketch;
use crate::base::job::pause;
use crate::base::progress::Progress;
use crate::base::random::{Random, Stream};
use crate::network::Network;
use atom::AtomPicker;
use scorer::Scorer;
use search::{Effort, RuleSearch};
use table::ExampleTable;

pub use examples::RuleExamples;

/// The most atoms that a rule may be asked to have.
pub const MOST_RULE_ATOMS: usize = 64;
/// The most columns that one of its atoms may be asked to have.
pub const MOST_RULE_TERMS: usize = 16;
/// The quick fits, each to a half of the rows, that show which columns recur.
pub const REFITS: usize = 5;

/// Columns cost more in a quick fit, so that it uses only those that matter.
const REFIT_DOUBT: f64 = 3.0;
/// Sketches find what no single atom helps with, which is too rare to look for in larger rules.
const MOST_SKETCHED_ATOMS: usize = 12;

/// What a rule is fitted to be good at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// The mean of the two below
    #[default]
    Both,
    /// Agreement on as many rows as can be, which may cost a rare class its case
    Plain,
    /// Agreement class by class, however rare a class is
    Balanced,
}

impl Aim {
    /// The weight in the score of one of so many classes, which has a share of the rows.
    fn weight(self, share: f64, classes: usize) -> f64 {
        let even = 1.0 / classes as f64;
        match self {
            Self::Both => share.midpoint(even),
            Self::Plain => share,
            Self::Balanced => even,
        }
    }
}

/// A column that the network reads.
#[derive(Clone)]
pub struct RuleColumn {
    pub inputs: Range<usize>,
    pub kind: RuleColumnKind,
    /// Whether a rule may use it.
    pub is_offered: bool,
}

#[derive(Clone)]
pub enum RuleColumnKind {
    /// With its decimal places, if it keeps to a few.
    Number(Option<u8>),
    /// One input is 1 and the others are 0, or all are 0. It has the places of its values in order, if they have one.
    Text(Option<Vec<usize>>),
}

/// What the rules for one network and table are fitted to.
pub struct RuleTask<'a> {
    pub network: &'a Network,
    pub columns: Vec<RuleColumn>,
    pub atoms: usize,
    pub terms: usize,
    pub aim: Aim,
    pub seed: u32,
}

/// The best rules found, of up to each size.
pub struct RuleCandidates {
    pub rules: Vec<ShortCircuit>,
    /// For each of the task's columns, the [`REFITS`] that used it.
    pub recurrence: Vec<usize>,
}

impl RuleCandidates {
    pub async fn fit(task: &RuleTask<'_>, drawn: &RuleExamples, progress: &Progress) -> Self {
        let mut random = Random::new(task.seed, Stream::Examples, 1);
        let RuleTask { network, columns, .. } = task;
        let rows = &drawn.fitting.examples;
        let is_number = |column: &&RuleColumn| column.is_offered && matches!(column.kind, RuleColumnKind::Number(_));
        let features = Features::among(rows, columns.iter().filter(is_number).map(|column| column.inputs.start));
        let boundary = BoundarySample::of(network, rows, &features, &mut random).await;
        let features = features.narrowed(network, |input| boundary.influence(input), rows);
        let examples = Examples::new(rows, features, network.classes());
        let walls = boundary.common_atoms(&examples, task.terms);
        let sketches = sketch::drafts(&walls, &examples, task.atoms.min(MOST_SKETCHED_ATOMS)).await;
        let table = ExampleTable::new(&examples, columns);
        let search = |scorer, doubts: &[f64], effort| {
            let picker = AtomPicker::new(&table, scorer, task.terms, drawn.rows, doubts);
            RuleSearch { picker, effort, wants_every_class: task.aim != Aim::Plain }
        };

        let halves = [(); REFITS].map(|()| Scorer::new(&drawn.fitting.halved(&mut random), network.classes()));
        let mut recurrence = vec![0; columns.len()];
        for (refit, half) in halves.iter().enumerate() {
            let quick = search(half, &vec![REFIT_DOUBT; columns.len()], Effort::QUICK);
            let found = quick.run(task.atoms, &sketches, &progress.part(0, 2).part(refit, REFITS)).await;
            table.columns_of(search::smallest_good(&found)).into_iter().for_each(|column| recurrence[column] += 1);
        }

        let doubts: Vec<f64> = recurrence.iter().map(|&count| 1.0 - count as f64 / REFITS as f64).collect();
        let whole = Scorer::new(&drawn.fitting.weighed(), network.classes());
        let thorough = search(&whole, &doubts, Effort::affordable(task.atoms, &table));
        let mut rules = Vec::new();
        for found in thorough.run(task.atoms, &sketches, &progress.part(1, 2)).await {
            rules.push(write::finished(found.draft, &thorough.picker));
            pause().await;
        }
        Self { rules, recurrence }
    }
}

/// Rules of ever more atoms, each better than the one before on examples that none was fitted to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulePath {
    /// The rules, from the fewest atoms up.
    pub rules: Vec<ShortCircuit>,
    /// The place of the one to show first.
    pub usual: usize,
    /// For each column, in how many of five quick fits to a half of the rows it was used.
    pub recurrence: Vec<usize>,
}

impl RuleExamples {
    /// The rules that are worth their size, and the place of the smallest that is within `slack` of the best. Unless the
    /// aim is plain agreement, that one also gives as many classes as any.
    pub async fn choose(&self, mut candidates: Vec<ShortCircuit>, aim: Aim, slack: f64) -> (Vec<ShortCircuit>, usize) {
        candidates.extend(self.fitting.classes().map(|class| ShortCircuit { cases: Vec::new(), otherwise: class }));
        let mut scored = Vec::new();
        for rule in candidates {
            scored.push((self.choosing.score(|row| rule.class(row)), rule));
            pause().await;
        }
        scored.sort_by(|left, right| left.1.atoms().cmp(&right.1.atoms()).then(right.0.total_cmp(&left.0)));
        scored.dedup_by(|larger, smaller| larger.0 <= smaller.0);
        let classes = |rule: &ShortCircuit| if aim == Aim::Plain { 0 } else { rule.classes().len() };
        let most_classes = scored.iter().map(|(_, rule)| classes(rule)).max();
        let whole = || scored.iter().enumerate().filter(|(_, (_, rule))| Some(classes(rule)) == most_classes);
        let best = whole().next_back().map_or(0.0, |(_, (score, _))| *score);
        let usual = whole().find(|(_, (score, _))| *score >= best - slack).map_or(0, |(place, _)| place);
        // The constant comes first, and is worth showing only if it is the answer.
        let first = usual.min(1);
        (scored.drain(first..).map(|(_, rule)| rule).collect(), usual - first)
    }
}
