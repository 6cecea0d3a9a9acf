//! A column of categories: its values, and every way in which data spells them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cell::{Cell, CellFault, is_missing_word, tidied, truth_of};

/// The category that a network which was trained here has for empty cells.
pub const MISSING_CATEGORY: &str = "(missing)";

/// How a column of categories is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Categories {
    /// The categories, in the order of their inputs.
    pub values: Vec<String>,
    /// The place of the one that a missing cell counts as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missing: Option<usize>,
    /// Whether any other value has an answer too, with every input at 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_unknown: bool,
    /// Other spellings that the data has, each with its category's place.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub spellings: BTreeMap<String, usize>,
}

/// Every spelling of a column's categories, which the evaluator and the exports both look cells up in.
pub struct SpellingTable<'a> {
    categories: &'a Categories,
    /// Whether cells lose their spaces first. They keep them if two categories differ in nothing else.
    pub is_trimmed: bool,
    pub places: BTreeMap<String, usize>,
}

impl Categories {
    /// Some categories. One such as "" or "nan", which is how exporters write a missing value, takes missing cells.
    pub fn of(values: Vec<String>) -> Self {
        let missing = values.iter().position(|value| ["", "nan", MISSING_CATEGORY].contains(&value.as_str()));
        Self { values, missing, ..Self::default() }
    }

    pub(super) fn is_sound(&self) -> bool {
        !self.values.is_empty() && self.spellings.values().chain(&self.missing).all(|&place| place < self.values.len())
    }

    /// An earlier kind of spelling wins over a later one, so "01" and "1" stay apart where both are categories.
    pub(crate) fn table(&self) -> SpellingTable<'_> {
        let trimmed: std::collections::BTreeSet<_> = self.values.iter().map(|value| value.trim_matches(' ')).collect();
        let is_trimmed = trimmed.len() == self.values.len();
        let mut table = SpellingTable { categories: self, is_trimmed, places: BTreeMap::new() };
        let values = || self.values.iter().zip(0..);
        let written = values().chain(self.spellings.iter().map(|(spelling, &place)| (spelling, place)));
        let forms = |(text, place): (&String, usize)| {
            typed_forms(tidied(text)).into_iter().chain(as_boolean(tidied(text))).map(move |form| (form, place))
        };
        let typed = written.clone().flat_map(forms);
        let gaps = self.missing.into_iter().flat_map(|place| ["", "nan", "NaN"].map(|gap| (gap.to_owned(), place)));
        for (spelling, place) in written.map(|(text, place)| (text.clone(), place)).chain(typed).chain(gaps) {
            table.places.entry(table.key(&spelling).to_owned()).or_insert(place);
        }
        table
    }

    /// Notes how the data spells its cells, so that exports can read them.
    pub(crate) fn learn<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        let cells: std::collections::BTreeSet<&str> = cells.collect();
        // pandas saves the category None as an empty cell.
        if self.missing.is_none() && cells.contains("") && !cells.contains("None") {
            self.missing = self.values.iter().position(|value| value == "None");
        }
        let table = self.table();
        let new = cells.into_iter().filter(|cell| !table.places.contains_key(table.key(cell)));
        let found: Vec<_> = new.filter_map(|cell| Some((table.key(cell).to_owned(), table.place(cell)?))).collect();
        self.spellings.extend(found);
    }
}

/// A value as text, in each type that pandas or a database may give it.
fn typed_forms(value: &str) -> Vec<String> {
    let of_number = |number: f64| vec![(number + 0.0).to_string(), format!("{:?}", number + 0.0)];
    let mut forms = vec![value.to_owned()];
    if let Some(truth) = truth_of(value) {
        forms.extend([crate::base::text::truth(truth).to_owned(), truth.to_string()]);
        forms.extend(of_number(truth.into()));
    }
    forms.extend(value.parse().into_iter().filter(|number: &f64| number.abs() < 1e15).flat_map(of_number));
    forms
}

/// DuckDB reads a column of "yes" and "no" as booleans.
fn as_boolean(value: &str) -> Option<String> {
    let is_among = |words: [&str; 2]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    [(["yes", "t"], true), (["no", "f"], false)]
        .into_iter()
        .find(|(words, _)| is_among(*words))
        .map(|(_, truth)| truth.to_string())
}

impl SpellingTable<'_> {
    fn key<'a>(&self, text: &'a str) -> &'a str {
        if self.is_trimmed { text.trim_matches(' ') } else { text }
    }

    /// The category of some text, if it has one.
    pub fn place(&self, text: &str) -> Option<usize> {
        let known = |text: &str| self.places.get(text).copied();
        let Categories { missing, takes_unknown, .. } = self.categories;
        // pandas keeps a "?" as text, so a model that takes unknown values has taken it for one.
        let is_missing = |word: &str| is_missing_word(word) && !(*takes_unknown && word == "?");
        known(self.key(text))
            .or_else(|| typed_forms(tidied(text)).iter().find_map(|form| known(form)))
            .or_else(|| missing.filter(|_| is_missing(tidied(text))))
    }

    /// The input that is 1, or `None` for an unknown value that has an answer.
    pub(super) fn read(&self, cell: Cell) -> Result<Option<usize>, CellFault> {
        let number;
        let text = match cell {
            Cell::Text(text) => text,
            Cell::Number(value) if !value.is_nan() => {
                number = value.to_string();
                &number
            }
            Cell::Number(_) | Cell::Missing => "",
        };
        match self.place(text) {
            None if self.categories.takes_unknown => Ok(None),
            None if tidied(text).is_empty() => Err(CellFault::Missing),
            None => Err(CellFault::Unknown(text.to_owned())),
            place => Ok(place),
        }
    }
}
