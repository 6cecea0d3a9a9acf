//! The runs of a sweep that have finished, and their medians.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Sweep, SweepCondition, TrialResult};
use crate::base::order::sort_by_number;
use crate::base::text::counted;
use crate::capacity::Quantity;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepResults {
    pub sweep: Sweep,
    /// In the order of [`Sweep::trials`].
    pub(super) outcomes: Vec<Option<Arc<TrialResult>>>,
}

/// A condition's finished runs, in order of their seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct ConditionRuns {
    pub condition: SweepCondition,
    pub runs: Vec<Arc<TrialResult>>,
    /// Whether runs that did not fit count in the medians too.
    pub counts_all: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MedianAndRange {
    pub median: f64,
    pub min: f64,
    pub max: f64,
    pub count: usize,
}

impl SweepResults {
    pub fn new(sweep: Sweep) -> Self {
        Self { outcomes: vec![None; sweep.conditions().len() * sweep.seeds as usize], sweep }
    }

    pub fn record(&mut self, trial: usize, outcome: TrialResult) {
        self.outcomes[trial] = Some(Arc::new(outcome));
    }

    pub fn planned(&self) -> usize {
        self.outcomes.len()
    }

    pub fn finished(&self) -> usize {
        self.outcomes.iter().flatten().count()
    }

    pub fn failed(&self) -> usize {
        self.outcomes.iter().flatten().filter(|outcome| !outcome.is_fitted()).count()
    }

    pub fn groups(&self) -> Vec<ConditionRuns> {
        let conditions = self.sweep.conditions();
        let stride = conditions.len();
        let runs = |first: usize| self.outcomes[first..].iter().step_by(stride).flatten().cloned().collect();
        let counts_all = self.sweep.guarantees;
        let group = |(index, condition)| ConditionRuns { condition, runs: runs(index), counts_all };
        conditions.into_iter().enumerate().map(group).collect()
    }
}

impl ConditionRuns {
    fn fitted(&self) -> impl Iterator<Item = &Arc<TrialResult>> {
        self.runs.iter().filter(|run| run.is_fitted())
    }

    /// The runs that the medians are of.
    pub fn counted(&self) -> impl Iterator<Item = &Arc<TrialResult>> {
        self.runs.iter().filter(|run| self.counts_all || run.is_fitted())
    }

    pub fn failed(&self) -> usize {
        self.runs.len() - self.fitted().count()
    }

    /// "2 of 3 runs fitted"
    pub fn fit_text(&self) -> String {
        format!("{} of {} fitted", self.fitted().count(), counted(self.runs.len(), "run"))
    }

    /// Over the runs in which the quantity is defined at this step. Most sweeps count only those that fitted their data
    /// in the end, since a run that stays constant would pass for a very simple classifier.
    pub fn spread_at(&self, quantity: Quantity, step: u32) -> Option<MedianAndRange> {
        let is_there = |run: &TrialResult, taken: u32| {
            taken == step || run.halt.is_some() && taken == run.last().step && taken < step
        };
        let snapshots = self.counted().filter_map(|run| run.snapshots.iter().find(|shot| is_there(run, shot.step)));
        MedianAndRange::of(snapshots.filter_map(|snapshot| quantity.of(&snapshot.measures)).collect())
    }

    /// At the end of training.
    pub fn spread(&self, quantity: Quantity) -> Option<MedianAndRange> {
        self.spread_at(quantity, self.counted().map(|run| run.last().step).max()?)
    }

    /// A fitted run with the median |Σ₀|, or the lower of two, and of those the nearest to the median |Σ|. If none
    /// fitted, the first.
    pub fn typical(&self) -> Option<&Arc<TrialResult>> {
        let states = |run: &TrialResult| run.last().measures.boundary_states;
        let mut counts: Vec<_> = self.fitted().map(|run| states(run)).collect();
        counts.sort();
        let Some(&median) = counts.get(counts.len().saturating_sub(1) / 2) else { return self.runs.first() };
        let regions = self.spread(Quantity::Regions).map_or(0, |spread| spread.median as usize);
        let distance = |run: &&Arc<TrialResult>| run.last().measures.regions.map(|count| count.abs_diff(regions));
        self.fitted().filter(|run| states(run) == median).min_by_key(distance)
    }
}

impl MedianAndRange {
    pub fn of(mut values: Vec<f64>) -> Option<Self> {
        sort_by_number(&mut values, |&value| value);
        let &min = values.first()?;
        let &max = values.last()?;
        let count = values.len();
        Some(Self { median: values[(count - 1) / 2].midpoint(values[count / 2]), min, max, count })
    }

    /// Nothing if all runs agree.
    pub fn range_text(&self, quantity: Quantity) -> Option<String> {
        let [min, max] = [self.min, self.max].map(|value| quantity.text(value));
        (min != max).then(|| format!("{min} to {max}"))
    }
}
