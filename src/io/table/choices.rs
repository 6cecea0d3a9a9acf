//! Applies a choice of label, features and True classes.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::column::{CellGap, ColumnLabels};
use super::read::LineMisfit;
use super::{ColumnKind, Table, TableError};
use crate::base::names::{listed, quoted};
use crate::base::text::counted;

const MAX_SKIPPED_LISTED: usize = 100;

/// Columns are places in `Preview::columns`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnChoices {
    pub label: usize,
    /// Those of numbers.
    pub features: Vec<usize>,
    pub text_features: Vec<usize>,
    /// Give a missing number its column's median, in place of skipping its row.
    pub fill_missing: bool,
    pub true_classes: Vec<String>,
    /// Skip rows with NaN or an infinity, in place of refusing the table.
    pub skip_not_finite: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelClass {
    pub name: String,
    pub rows: usize,
    pub is_true: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SkippedRows {
    pub line: u32,
    pub reason: String,
}

/// What some choices leave of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableSelection {
    /// Those with a label and every feature.
    pub rows: usize,
    pub classes: Vec<LabelClass>,
    /// One for each numeric feature, and one for each value of text.
    pub inputs: usize,
    pub first_row: Vec<f64>,
    pub skipped: usize,
    /// The first hundred.
    pub skipped_rows: Vec<SkippedRows>,
    /// Sentences on what may be a slip.
    pub notes: Vec<String>,
}

impl Table {
    /// Succeeds whichever classes are True, so that they can be shown and changed.
    pub fn select(&self, choices: &ColumnChoices) -> Result<TableSelection, TableError> {
        let labels = self.labels(choices.label)?;
        self.check_features(choices)?;
        let mut counts = vec![0; labels.names.len()];
        let mut first = None;
        let mut gaps = Vec::new();
        for (row, &line) in self.lines.iter().enumerate() {
            if let Some(class) = self.class_if_usable(&labels, choices, row) {
                counts[class] += 1;
                first.get_or_insert(row);
                continue;
            }
            let in_features = choices.features.iter().map(|&column| (column, self.gap(choices, column, row)));
            let all = in_features.chain([(choices.label, labels.class(row).err())]);
            let mut found = all.filter_map(|(column, gap)| Some((line, column, gap?)));
            let not_finite = found.clone().find(|(.., gap)| *gap == CellGap::NotFinite && !choices.skip_not_finite);
            if let Some((line, column, _)) = not_finite {
                return Err(TableError::NotFinite { line, column: self.name(column).to_owned() });
            }
            gaps.extend(found.next().filter(|_| gaps.len() < MAX_SKIPPED_LISTED));
        }
        let skipped_rows = self.rows_with(&gaps);
        let Some(first) = first else {
            let SkippedRows { line, reason } = skipped_rows[0].clone();
            return Err(TableError::NoRows { line, reason });
        };
        let class =
            |(name, rows): (String, usize)| LabelClass { is_true: choices.true_classes.contains(&name), name, rows };
        let classes: Vec<LabelClass> =
            labels.names.into_iter().zip(counts).map(class).filter(|class| class.rows > 0).collect();
        if let [only] = &classes[..] {
            return Err(TableError::OneClass { column: self.name(choices.label).to_owned(), class: only.name.clone() });
        }
        let rows = classes.iter().map(|class| class.rows).sum();
        Ok(TableSelection {
            rows,
            notes: self.slips(&classes, choices),
            classes,
            inputs: self.inputs_of(choices),
            first_row: self.numbers_of(choices, first),
            skipped: self.lines.len() + self.misfits.len() - rows,
            skipped_rows,
        })
    }

    pub(super) fn labels(&self, column: usize) -> Result<ColumnLabels<'_>, TableError> {
        let labels = self.columns.get(column).ok_or(TableError::NoColumn)?.labels();
        labels.ok_or_else(|| TableError::ManyClasses(self.name(column).to_owned()))
    }

    pub(super) fn class_if_usable(&self, labels: &ColumnLabels, choices: &ColumnChoices, row: usize) -> Option<usize> {
        labels.class(row).ok().filter(|_| self.has_numbers(choices, row))
    }

    /// Whether a row has every numeric feature.
    pub(super) fn has_numbers(&self, choices: &ColumnChoices, row: usize) -> bool {
        choices.features.iter().all(|&column| column < self.columns.len() && self.gap(choices, column, row).is_none())
    }

    /// Why a cell of a numeric feature gives no number.
    fn gap(&self, choices: &ColumnChoices, column: usize, row: usize) -> Option<CellGap> {
        self.columns[column].number(row).err().filter(|&gap| !choices.fill_missing || gap == CellGap::Text)
    }

    /// The number of usable rows in each class.
    pub(super) fn usable_classes(&self, labels: &ColumnLabels, choices: &ColumnChoices) -> Vec<usize> {
        let mut counts = vec![0; labels.names.len()];
        (0..self.lines.len()).filter_map(|row| self.class_if_usable(labels, choices, row)).for_each(|c| counts[c] += 1);
        counts
    }

    /// A row's numeric features. A missing one is its column's median.
    fn numbers_of(&self, choices: &ColumnChoices, row: usize) -> Vec<f64> {
        let number = |&column: &usize| {
            self.columns[column].number(row).ok().or_else(|| self.median(column, 0..self.lines.len()))
        };
        choices.features.iter().filter_map(number).collect()
    }

    /// Of a column's numbers in some rows.
    pub(super) fn median(&self, column: usize, rows: impl Iterator<Item = usize>) -> Option<f64> {
        let mut numbers: Vec<f64> = rows.filter_map(|row| self.columns[column].number(row).ok()).collect();
        let middle = numbers.len() / 2;
        (!numbers.is_empty()).then(|| *numbers.select_nth_unstable_by(middle, f64::total_cmp).1)
    }

    fn check_features(&self, choices: &ColumnChoices) -> Result<(), TableError> {
        for (place, &column) in choices.features.iter().enumerate() {
            let heading = self.preview.columns.get(column).ok_or(TableError::NoColumn)?;
            let is_taken = column == choices.label || choices.features[..place].contains(&column);
            if is_taken || matches!(heading.kind, ColumnKind::Text | ColumnKind::Empty) {
                return Err(TableError::NotAFeature(heading.name.clone()));
            }
        }
        for &column in &choices.text_features {
            let heading = self.preview.columns.get(column).ok_or(TableError::NoColumn)?;
            if column == choices.label || heading.kind != ColumnKind::Text || heading.classes.is_none() {
                return Err(TableError::NotAFeature(heading.name.clone()));
            }
        }
        if choices.features.is_empty() && choices.text_features.is_empty() {
            Err(TableError::NoFeatures)
        } else {
            Ok(())
        }
    }

    fn rows_with(&self, gaps: &[(u32, usize, CellGap)]) -> Vec<SkippedRows> {
        let of_gap = |&(line, column, gap): &(u32, usize, CellGap)| {
            let fault = match gap {
                CellGap::Missing => "is missing",
                CellGap::Text => "is not a number",
                CellGap::NotFinite => "is NaN or an infinity",
            };
            SkippedRows { line, reason: format!("{} {fault}", quoted(self.name(column))) }
        };
        self.with_misfits(gaps.iter().map(of_gap))
    }

    /// The first of some skipped rows, and of the lines that did not become rows.
    pub(super) fn with_misfits(&self, skipped: impl Iterator<Item = SkippedRows>) -> Vec<SkippedRows> {
        let of_misfit = |&(line, misfit): &(u32, LineMisfit)| {
            let reason = match misfit {
                LineMisfit::Cells(cells) => format!("it has {}, not {}", counted(cells, "cell"), self.columns.len()),
                LineMisfit::Total => "it sums up the other rows".to_owned(),
            };
            SkippedRows { line, reason }
        };
        let misfits = self.misfits.iter().take(MAX_SKIPPED_LISTED).map(of_misfit);
        let mut skipped: Vec<SkippedRows> = skipped.take(MAX_SKIPPED_LISTED).chain(misfits).collect();
        skipped.sort_by_key(|row| row.line);
        skipped.truncate(MAX_SKIPPED_LISTED);
        skipped
    }

    fn slips(&self, classes: &[LabelClass], choices: &ColumnChoices) -> Vec<String> {
        let plain = |name: &str| {
            let letters = name.trim_end_matches('.').nfkc().filter(|letter| !letter.is_whitespace());
            letters.flat_map(char::to_lowercase).collect::<String>()
        };
        let plain: Vec<String> = classes.iter().map(|class| plain(&class.name)).collect();
        let has_twin = |class: &usize| plain.iter().filter(|other| **other == plain[*class]).count() > 1;
        let twins = listed((0..classes.len()).filter(has_twin).map(|class| &classes[class].name));
        let is_left_out = |column: &usize| {
            let is_used = *column == choices.label || choices.text_features.contains(column);
            !is_used && self.preview.columns[*column].kind == ColumnKind::Text
        };
        let texts = listed((0..self.columns.len()).filter(is_left_out).map(|column| self.name(column)));
        let is_index = |column: &usize| {
            let is_used = *column == choices.label || choices.features.contains(column);
            !is_used && self.preview.columns[*column].kind == ColumnKind::Index
        };
        let [indices, set_aside] = [false, true].map(|is_declared| {
            let is_meant = |column: &usize| is_index(column) && self.roles.ignored.contains(column) == is_declared;
            listed((0..self.columns.len()).filter(is_meant).map(|column| self.name(column)))
        });
        let gaps =
            |column: usize| (0..self.lines.len()).filter(|&row| self.columns[column].number(row).is_err()).count();
        let sparse =
            choices.features.iter().filter(|&&column| !choices.fill_missing && 5 * gaps(column) > self.lines.len());
        [
            (
                "Leave out these features to keep more rows, as over a fifth of their cells are missing",
                listed(sparse.map(|&column| self.name(column))),
            ),
            ("These classes are spelt almost alike, and are kept apart", twins),
            ("These columns of text are not features", texts),
            ("These columns are taken to number or name the rows, and are not features", indices),
            ("The header says that these columns are not features", set_aside),
        ]
        .iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(note, names)| format!("{note}: {names}."))
        .collect()
    }
}
