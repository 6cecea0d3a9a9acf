//! A classifier with rows to look at it on.

use serde::{Deserialize, Serialize};

use super::contest::{Contest, ContestError};
use super::{Classifier, Encoding, Schema};
use crate::analysis::short::LEAST_ROWS;
use crate::analysis::short::rule::{MOST_RULE_ATOMS, MOST_RULE_TERMS};
use crate::base::names::quoted;
use crate::base::progress::Progress;
use crate::base::random::{Random, Stream};
use crate::base::text::{counted, grouped};
use crate::capacity::NoGuarantee;
use crate::data::{ClassRow, ClassRows};
use crate::network::{Cuboid, NetworkError};
use crate::train::{SoftmaxError, SoftmaxTraining};

/// The numbers in the rows that are drawn for a model without a table.
const DRAWN_NUMBERS: usize = 200_000;
const DRAWN_ROWS: [usize; 2] = [100, 2500];

/// Where a study's rows came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowOrigin {
    /// The network was trained here, and has not seen the test rows.
    Training,
    /// The same, but the rows' lines in their file are not known.
    Study,
    /// They came beside a model, which may have been trained on any of them.
    Table,
    /// They were drawn evenly from the inputs' ranges.
    Ranges,
}

/// Why a study cannot be made, or gives no rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum StudyError {
    /// It has only so many rows.
    #[error("it has {}, and a rule needs at least {}", counted(*.0, "usable row"), LEAST_ROWS + 2)]
    FewRows(usize),
    /// Its rows repeat so much that none can be kept back.
    #[error("its rows are nearly all alike, so none can be kept back to test a rule on")]
    AlikeRows,
    /// The range of this input cannot be used.
    #[error("the range of {0} must rise, and stay within ±1e150")]
    Range(String),
    /// A rule was asked to be too large or too small.
    #[error("a rule has 1 to {MOST_RULE_ATOMS} atoms, of 1 to {MOST_RULE_TERMS} columns each")]
    RuleSize,
    /// A rule was asked to leave out a column of this name.
    #[error("the model has no column {} to leave out", quoted(.0))]
    NoColumn(String),
    /// Training failed.
    #[error(transparent)]
    Training(#[from] SoftmaxError),
    /// The network's numbers overflow.
    #[error(transparent)]
    Network(#[from] NetworkError),
}

/// A classifier with rows, some of which are kept back for testing. Rules and circuits are found for one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// The names of its files.
    pub source: String,
    /// What is studied.
    pub classifier: Classifier,
    /// The rows, as the network's inputs.
    pub rows: ClassRows,
    /// Where they came from.
    pub origin: RowOrigin,
    /// The number of usable rows that they were sampled from, if their table was too large to use whole.
    pub sampled_from: Option<usize>,
    /// How far each input varies.
    pub ranges: Vec<[f64; 2]>,
    /// The box in which exact circuits are found, unless it is too thin to be cut.
    pub bounds: Option<Cuboid>,
}

impl Study {
    /// A study on some of a table's `usable` rows. Its box is their extent, with 10% more on each side.
    pub fn of_table(source: String, classifier: Classifier, rows: ClassRows, usable: usize) -> Self {
        let ranges = rows.extents();
        let bounds = Cuboid::of_ranges(ranges.iter().map(Cuboid::padded));
        let sampled_from = (usable > rows.len()).then_some(usable);
        Self { source, classifier, rows, origin: RowOrigin::Table, sampled_from, ranges, bounds }.with_precision()
    }

    /// The same, with each column of numbers told how many decimals its rows have.
    pub(crate) fn with_precision(mut self) -> Self {
        let starts: Vec<usize> = self.classifier.schema.spans().map(|(_, inputs)| inputs.start).collect();
        for (column, input) in self.classifier.schema.columns.iter_mut().zip(starts) {
            if let Encoding::Numbers(numbers) = &mut column.encoding {
                numbers.learn_precision(self.rows.iter().filter(|row| !row.is_test).map(|row| row.values[input]));
            }
        }
        self
    }

    /// The same with a new network, which is trained on the rows that are not for testing.
    ///
    /// # Errors
    ///
    /// If training diverges.
    pub async fn trained(
        source: String,
        (schema, rows, usable): (Schema, ClassRows, usize),
        training: SoftmaxTraining<'_>,
        progress: &Progress,
    ) -> Result<Self, StudyError> {
        let labelled: Vec<_> =
            rows.iter().filter(|row| !row.is_test).filter_map(|row| Some((row.values, row.class?))).collect();
        let classifier = Classifier::new(schema, training.run(&labelled, progress).await?);
        Ok(Self { origin: RowOrigin::Training, ..Self::of_table(source, classifier, rows, usable) })
    }

    /// A study on rows that are drawn evenly from a range for each input, which are also its box.
    pub fn of_ranges(source: String, classifier: Classifier, ranges: Vec<[f64; 2]>) -> Self {
        let mut random = Random::new(1, Stream::TestPoints, 0);
        let mut rows = ClassRows::default();
        let groups = classifier.schema.groups();
        for line in 1..=(DRAWN_NUMBERS / ranges.len().max(1)).clamp(DRAWN_ROWS[0], DRAWN_ROWS[1]) as u32 {
            let mut values: Vec<f64> = ranges.iter().map(|&[low, high]| random.between(low, high)).collect();
            for group in &groups {
                values[group.clone()].fill(0.0);
                values[group.start + random.below(group.len())] = 1.0;
            }
            rows.push(ClassRow { values: &values, line, class: None, is_test: line % 5 == 0 });
        }
        let bounds = Cuboid::of_ranges(ranges.iter().copied());
        Self { source, classifier, rows, origin: RowOrigin::Ranges, sampled_from: None, ranges, bounds }
    }

    /// The same classifier and box, with drawn rows in the place of the user's.
    pub fn without_rows(&self) -> Self {
        let drawn = Self::of_ranges(self.source.clone(), self.classifier.clone(), self.ranges.clone());
        Self { bounds: self.bounds.clone(), ..drawn }
    }

    /// The study of one class against the others.
    ///
    /// # Errors
    ///
    /// As for [`Classifier::contest`].
    pub fn contest(&self, contest: Contest) -> Result<Self, ContestError> {
        let mut rows = ClassRows::default();
        for row in self.rows.iter() {
            rows.push(ClassRow { class: row.class.and_then(|class| contest.side(class)), ..row });
        }
        Ok(Self { classifier: self.classifier.contest(contest)?, rows, ..self.clone() })
    }

    /// The sentence that tells of sampling, if there was any.
    pub fn sampling_note(&self) -> Option<String> {
        let [kept, usable] = [self.rows.len(), self.sampled_from?].map(grouped);
        let all = if kept == usable { String::new() } else { usable + " " };
        Some(format!("A random {kept} of the table's {all}usable rows are used."))
    }

    /// Whether a rule can be fitted to it.
    ///
    /// # Errors
    ///
    /// If it has too few rows, or numbers that are too large.
    pub fn check(&self) -> Result<(), StudyError> {
        let tests = self.rows.iter().filter(|row| row.is_test).count();
        if self.rows.len() < LEAST_ROWS + 2 {
            return Err(StudyError::FewRows(self.rows.len()));
        }
        if tests == 0 || self.rows.len() - tests < LEAST_ROWS {
            return Err(StudyError::AlikeRows);
        }
        let is_range = |&[low, high]: &[f64; 2]| low <= high && low.abs().max(high.abs()) < 1e150;
        let mut ranges = self.ranges.iter().zip(self.rows.extents());
        match ranges.position(|(range, extent)| !is_range(range) || !is_range(&extent)) {
            Some(input) => Err(StudyError::Range(self.classifier.schema.input_names().swap_remove(input))),
            None => Ok(()),
        }
    }

    /// The share of its rows that repeat an earlier one.
    pub(super) fn repeated_share(&self) -> f64 {
        let mut rows: Vec<&[f64]> = self.rows.iter().map(|row| row.values).collect();
        rows.sort_by(|left, right| left.partial_cmp(right).unwrap_or(std::cmp::Ordering::Equal));
        rows.dedup();
        1.0 - rows.len() as f64 / self.rows.len() as f64
    }

    /// Whether its labelled rows can be taken as independent draws.
    pub(super) fn draws(&self) -> Result<(), NoGuarantee> {
        NoGuarantee::check_labels(&self.rows)?;
        self.sampled_from.map_or(Ok(()), |_| Err(NoGuarantee::Thinned))
    }

    /// Whether the rows say what their classes truly are.
    pub fn has_labels(&self) -> bool {
        [false, true]
            .into_iter()
            .all(|is_test| self.rows.iter().any(|row| row.is_test == is_test && row.class.is_some()))
    }
}
