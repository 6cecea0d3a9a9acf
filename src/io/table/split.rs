//! A seeded, stratified split into training and test rows, which keeps equal rows together.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ColumnChoices, LabelClass, Table, TableError};
use crate::base::random::{Random, Stream};
use crate::base::text::grouped;
use crate::classifier::Schema;
use crate::data::{DataSpec, Sample};

/// The rows that a network or a rule is fitted to hold about this many numbers at most.
const MAX_SAMPLED_NUMBERS: usize = 4_000_000;
const MAX_SAMPLED_ROWS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SplitOptions {
    pub seed: u32,
    /// Of the rows that are kept, from 0 to 1.
    pub test_share: f64,
    /// In both samples together. A class that is too rare for so few still keeps one row.
    pub max_points: usize,
}

impl SplitOptions {
    /// Every row, and none for testing.
    pub const WHOLE: Self = Self { seed: 1, test_share: 0.0, max_points: usize::MAX };
    /// As many as the Lab takes.
    pub const LAB: Self = Self { seed: 1, test_share: 0.2, max_points: DataSpec::MAX_SIZE as usize * 5 / 4 };

    /// For fitting a network or a rule of so many inputs.
    pub fn for_fitting(inputs: usize) -> Self {
        Self { max_points: (MAX_SAMPLED_NUMBERS / inputs.max(1)).min(MAX_SAMPLED_ROWS), ..Self::LAB }
    }
}

/// One of a table's rows that is in a sample.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PickedRow {
    pub row: usize,
    pub class: Option<usize>,
    pub is_test: bool,
}

/// Of some rows and their classes, a sample in the file's order. Rows with the same `key` are on the same side, since
/// a test row that was also trained on would prove nothing.
pub(super) fn picked(
    mut rows: Vec<(usize, Option<usize>)>,
    key: impl Fn(usize) -> Vec<u64>,
    sampling: SplitOptions,
) -> Vec<PickedRow> {
    Random::new(sampling.seed, Stream::TestPoints, 0).shuffle(&mut rows);
    // Evenly spaced picks then take from each class in proportion.
    rows.sort_by_key(|(_, class)| *class);
    let mut is_kept = spaced(sampling.max_points.min(rows.len()), rows.len());
    let mut picks = Vec::new();
    for of_class in rows.chunk_by(|left, right| left.1 == right.1) {
        let kept: Vec<_> = of_class.iter().filter(|_| is_kept.next() == Some(true)).collect();
        let kept = if kept.is_empty() { vec![&of_class[0]] } else { kept };
        picks.extend(kept.into_iter().map(|&(row, class)| PickedRow { row, class, is_test: false }));
    }
    if sampling.test_share > 0.0 {
        keep_back(&mut picks, key, sampling.test_share);
    }
    picks.sort_unstable();
    picks
}

/// Marks about a share of some rows as test rows, evenly along their order, and leaves each class one to train on.
fn keep_back(picks: &mut [PickedRow], key: impl Fn(usize) -> Vec<u64>, share: f64) {
    let mut groups: BTreeMap<Vec<u64>, Vec<usize>> = BTreeMap::new();
    let mut left: BTreeMap<Option<usize>, usize> = BTreeMap::new();
    for (place, pick) in picks.iter().enumerate() {
        groups.entry(key(pick.row)).or_default().push(place);
        *left.entry(pick.class).or_default() += 1;
    }
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    groups.sort_unstable();
    let mut turns = spaced((picks.len() as f64 * share).round() as usize, picks.len());
    let mut owed = 0_isize;
    for group in groups {
        owed += turns.by_ref().take(group.len()).filter(|&is_turn| is_turn).count() as isize;
        let mut taken: BTreeMap<Option<usize>, usize> = BTreeMap::new();
        group.iter().for_each(|&place| *taken.entry(picks[place].class).or_default() += 1);
        if 2 * owed >= group.len() as isize && taken.iter().all(|(class, count)| left[class] > *count) {
            owed -= group.len() as isize;
            taken.into_iter().for_each(|(class, count)| *left.entry(class).or_default() -= count);
            group.into_iter().for_each(|place| picks[place].is_test = true);
        }
    }
}

/// Rows for the Lab, in the user's units and the file's order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainTestSplit {
    pub train: Sample,
    pub test: Sample,
    /// The numeric features, and the names of the classes, or of the False and the True side.
    pub schema: Schema,
    /// The number of usable rows, if these are only a sample of them.
    pub sampled_from: Option<usize>,
}

impl TrainTestSplit {
    /// The name of its file, which says so if this is a sample.
    pub fn source(&self, file: &str) -> String {
        let kept = grouped(self.train.len() + self.test.len());
        self.sampled_from.map_or(file.to_owned(), |all| format!("{file}, a random {kept} of its {} rows", grouped(all)))
    }
}

impl Table {
    /// The numeric features, with the chosen classes as True.
    pub fn split(&self, choices: &ColumnChoices, sampling: SplitOptions) -> Result<TrainTestSplit, TableError> {
        let choices = ColumnChoices { text_features: Vec::new(), ..choices.clone() };
        let classes = self.select(&choices)?.classes;
        if classes.iter().all(|class| class.is_true == classes[0].is_true) {
            return Err(TableError::OneSide);
        }
        let split = self.split_into(&choices, sampling, |_, name| choices.true_classes.contains(name).into())?;
        let classes = [false, true].map(|side| side_name(self.name(choices.label), &classes, side)).into();
        Ok(TrainTestSplit { schema: Schema { classes, label: String::new(), ..split.schema }, ..split })
    }

    /// The numeric features, with every class apart.
    pub fn split_classes(&self, choices: &ColumnChoices, sampling: SplitOptions) -> Result<TrainTestSplit, TableError> {
        self.split_into(&ColumnChoices { text_features: Vec::new(), ..choices.clone() }, sampling, |class, _| class)
    }

    /// `group` is given a class's place and its name.
    fn split_into(
        &self,
        choices: &ColumnChoices,
        sampling: SplitOptions,
        group: impl Fn(usize, &String) -> usize,
    ) -> Result<TrainTestSplit, TableError> {
        let (schema, rows, usable) = self.class_rows(choices, sampling)?;
        // Equal rows can leave a few more for training than the Lab takes.
        let training = rows.iter().filter(|row| !row.is_test).count();
        let mut is_kept = spaced(training.min(DataSpec::MAX_SIZE as usize), training);
        let mut samples = [0; 2].map(|_| Sample::new(choices.features.len()));
        for row in rows.iter().filter(|row| row.is_test || is_kept.next() == Some(true)) {
            let class = row.class.map_or(0, |class| group(class, &schema.classes[class]));
            samples[usize::from(row.is_test)].push_class(row.values, class);
        }
        let [train, test] = samples;
        let sampled_from = (usable > train.len() + test.len()).then_some(usable);
        Ok(TrainTestSplit { train, test, schema, sampled_from })
    }
}

/// `total` flags, of which `count` are set, evenly spaced.
pub fn spaced(count: usize, total: usize) -> impl Iterator<Item = bool> {
    let count = count as u64;
    let total = total as u64;
    (0..total).map(move |place| (place * count + total / 2) % total + count >= total)
}

/// Such as "setosa", "not setosa", "B or C", or "purchased = yes" where the class alone says little.
fn side_name(label: &str, classes: &[LabelClass], side: bool) -> String {
    let names = |side: bool| classes.iter().filter(move |class| class.is_true == side).map(|class| class.name.as_str());
    let is_bare = |class: &LabelClass| {
        class.name.parse::<f64>().is_ok()
            || ["yes", "no", "true", "false"].contains(&class.name.to_lowercase().as_str())
    };
    let (chosen, other): (Vec<_>, Vec<_>) = (names(side).collect(), names(!side).collect());
    match (classes.iter().all(is_bare), &other[..]) {
        (true, [other]) if chosen.len() > 1 => format!("{label} ≠ {other}"),
        (false, [other]) if chosen.len() > 1 => format!("not {other}"),
        (true, _) => format!("{label} = {}", chosen.join(" or ")),
        (false, _) => chosen.join(" or "),
    }
}
