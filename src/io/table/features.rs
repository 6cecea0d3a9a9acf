//! A table's chosen columns as the inputs of a network that is still to be trained.

use super::column::MOST_USUAL_VALUES;
use super::pairing::{LabelMatch, Pairing};
use super::{ColumnChoices, ColumnKind, SplitOptions, Table, TableError};
use crate::classifier::{Categories, Encoding, MISSING_CATEGORY, Numbers, Schema, is_missing_word};
use crate::data::ClassRows;

/// A column of these divides the rows, as in our own exports, and says nothing about them.
const SAMPLE_NAMES: [&str; 4] = ["train", "test", "validation", "unused"];

impl Table {
    /// Whether a column of text is a feature unless the user says otherwise.
    pub(super) fn is_usual_text(&self, column: usize) -> bool {
        let has_kinds = |names: &[String]| {
            (2..=MOST_USUAL_VALUES.min(self.lines.len() / 2)).contains(&names.len())
                && !names.iter().all(|name| SAMPLE_NAMES.contains(&name.as_str()))
        };
        self.kind(column) == ColumnKind::Text
            && self.columns[column].labels().is_some_and(|labels| has_kinds(&labels.names))
    }

    /// How many inputs some choices give a network, apart from those for missing text.
    pub fn inputs_of(&self, choices: &ColumnChoices) -> usize {
        let values = choices.text_features.iter().filter_map(|&column| self.preview.columns.get(column)?.classes);
        choices.features.len() + values.sum::<usize>()
    }

    fn encoding(&self, column: usize) -> Encoding {
        let cells = &self.columns[column];
        let Some(labels) = cells.labels().filter(|_| self.kind(column) == ColumnKind::Text) else {
            return Encoding::Numbers(Numbers::default());
        };
        let rows = || (0..self.lines.len()).map(|row| (cells.written(row), labels.class(row)));
        let missing = rows().any(|(_, class)| class.is_err()).then(|| MISSING_CATEGORY.to_owned());
        let mut categories = Categories::of(labels.names.iter().cloned().chain(missing).collect());
        // pandas reads "None" as missing.
        categories.missing = categories.missing.or(labels.names.iter().position(|name| is_missing_word(name)));
        let table = categories.table();
        let place = |class: Result<usize, _>| class.unwrap_or(labels.names.len());
        let spelt: std::collections::BTreeMap<_, _> = rows().map(|(written, class)| (written, place(class))).collect();
        let odd = spelt.into_iter().filter(|&(written, place)| table.place(written) != Some(place));
        categories.spellings = odd.map(|(written, place)| (written.to_owned(), place)).collect();
        Encoding::Categories(categories)
    }

    /// The chosen columns and the label's classes. With two classes, the True one is the second.
    fn for_training(&self, choices: &ColumnChoices) -> Result<Pairing<'_>, TableError> {
        let mut classes = self.select(choices)?.classes;
        if classes.len() == 2 {
            classes.sort_by_key(|class| class.is_true);
        }
        let classes: Vec<String> = classes.into_iter().map(|class| class.name).collect();
        let mut places = [&choices.features[..], &choices.text_features].concat();
        places.sort_unstable();
        let columns = places.iter().map(|&place| self.column(place, self.encoding(place))).collect();
        let label = LabelMatch::by_name(choices.label, self.labels(choices.label)?, classes.clone());
        let schema = Schema { columns, classes, label: String::new() };
        let pairing = Pairing::new(self, schema, places.into_iter().map(Some).collect(), choices.fill_missing);
        Ok(pairing.labelled_by(Some(label)))
    }

    /// The schema of some choices, a sample of the rows that they leave, and how many those are.
    pub fn class_rows(
        &self,
        choices: &ColumnChoices,
        sampling: SplitOptions,
    ) -> Result<(Schema, ClassRows, usize), TableError> {
        let is_usable = |row: usize, class: Option<usize>| class.is_some() && self.has_numbers(choices, row);
        Ok(self.for_training(choices)?.sampled_where(sampling, is_usable))
    }
}
