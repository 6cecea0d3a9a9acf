//! Finds a model's columns in a table by their names, each in a column of its own.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::classifier::{Categories, Column, Encoding, Schema};
use crate::io::table::{ColumnHeading, Table};

/// A form of a table's name, with the same form of a model's.
type NameForm = (fn(&ColumnHeading) -> String, fn(&str) -> String);

/// From the strictest to the loosest. A name is matched in the first form in which just one free column has it.
const NAME_FORMS: [NameForm; 5] = [
    (|heading| heading.written().to_owned(), str::to_owned),
    (|heading| heading.name.clone(), str::to_owned),
    (|heading| as_exported(heading.written()), str::to_owned),
    (|heading| heading.name.to_lowercase(), |name| name.trim().to_lowercase()),
    (|heading| letters_of(&heading.name), letters_of),
];

pub enum NameMatch {
    /// For each of the model's columns, the table's, which only an unread one can lack.
    Whole(Vec<Option<usize>>),
    /// The model spells these columns of the table like others. Each order is a way to match them all, and the first is the table's own.
    Twins { names: Vec<String>, orders: Vec<Vec<usize>> },
    /// Some were found, and these were not.
    Lacking(Vec<String>),
    /// The model does not use the table's names.
    None,
}

/// A name as skl2onnx writes it: "petal length (cm)" is "petal_length__cm_".
fn as_exported(name: &str) -> String {
    let is_kept = |letter: char| letter.is_alphanumeric() && !is_combining_mark(letter) || letter == '+';
    let plain: String = name.chars().map(|letter| if is_kept(letter) { letter } else { '_' }).collect();
    if plain.starts_with(char::is_numeric) { format!("_{plain}") } else { plain }
}

fn letters_of(name: &str) -> String {
    name.to_lowercase().nfkc().filter(|&letter| letter.is_alphanumeric() || is_combining_mark(letter)).collect()
}

/// Such as "x3" and "numbers[0]".
pub fn is_positional(column: &Column, place: usize) -> bool {
    column.name == format!("x{place}") || column.name.ends_with(']') && column.name.contains('[')
}

impl Table {
    fn has_column(&self, name: &str) -> bool {
        (0..self.columns.len()).any(|column| self.name(column) == name)
    }

    /// An input such as "island=Dream" may be a value of the table's "island", or a column of 1 and 0 by that very name.
    pub(super) fn with_columns_as_written(&self, schema: Schema) -> Schema {
        let as_written = |column: Column| match (column.categories(), column.name.split_once('=')) {
            _ if self.has_column(&column.name) => vec![column],
            (Some(_), _) if column.input_names().iter().all(|name| self.has_column(name)) => {
                column.input_names().iter().map(|name| Column::number(name)).collect()
            }
            (None, Some((name, value))) if column.is_read() && self.has_column(name) => {
                vec![Column::new(name, Encoding::Categories(Categories::of(vec![value.to_owned()])))]
            }
            _ => vec![column],
        };
        Schema { columns: schema.columns.into_iter().flat_map(as_written).collect(), ..schema }
    }

    /// Of two names that skl2onnx would write alike, it numbers the later one. `None` if the model has no twins.
    fn places_of_twins(&self, schema: &Schema) -> Option<NameMatch> {
        let plain: Vec<String> = self.preview.columns.iter().map(|heading| as_exported(heading.written())).collect();
        let mut taken = BTreeSet::new();
        let numbered = |plain: &String| {
            let mut names = [plain.clone()].into_iter().chain((1..).map(|count| format!("{plain}{count}")));
            names.find(|name| taken.insert(name.clone()))
        };
        let exported: Vec<String> = plain.iter().filter_map(numbered).collect();
        let place = |column: &Column| exported.iter().position(|name| *name == column.name);
        let places: Vec<usize> = schema.columns.iter().map(place).collect::<Option<_>>()?;
        let twins: Vec<usize> = places.iter().copied().filter(|&place| exported[place] != plain[place]).collect();
        twins.first()?;
        let swapped = |&twin: &usize| {
            let first = plain.iter().position(|name| *name == plain[twin]).unwrap_or(twin);
            places
                .iter()
                .map(|&place| {
                    if place == twin {
                        first
                    } else if place == first {
                        twin
                    } else {
                        place
                    }
                })
                .collect()
        };
        let orders = [places.clone()].into_iter().chain(twins.iter().map(swapped)).collect();
        Some(NameMatch::Twins { names: twins.into_iter().map(|place| self.name(place).to_owned()).collect(), orders })
    }

    pub(super) fn places_by_name(&self, schema: &Schema) -> NameMatch {
        if let Some(twins) = self.places_of_twins(schema) {
            return twins;
        }
        let mut places: Vec<Option<usize>> = vec![None; schema.columns.len()];
        let mut free: BTreeSet<usize> = (0..self.columns.len()).collect();
        for (of_heading, of_name) in NAME_FORMS {
            let mut forms: BTreeMap<String, Vec<usize>> = BTreeMap::new();
            free.iter().for_each(|&at| forms.entry(of_heading(&self.preview.columns[at])).or_default().push(at));
            forms.remove("");
            for (column, place) in schema.columns.iter().zip(&mut places).filter(|(_, place)| place.is_none()) {
                if let Some(&[only]) = forms.remove(&of_name(&column.name)).as_deref() {
                    *place = free.take(&only);
                }
            }
        }
        let is_lacking = |(column, place): &(&Column, &Option<usize>)| column.is_read() && place.is_none();
        let lacking = schema.columns.iter().zip(&places).filter(is_lacking);
        let lacking: Vec<String> = lacking.map(|(column, _)| column.name.clone()).collect();
        let is_unnamed = schema.columns.iter().enumerate().all(|(place, column)| is_positional(column, place));
        match () {
            // A table's x1 and x2 are not the second and third inputs of a model that counts from x0.
            () if is_unnamed && places.contains(&None) && schema.columns.iter().any(Column::is_read) => NameMatch::None,
            () if lacking.is_empty() => NameMatch::Whole(places),
            () if places.iter().all(Option::is_none) => NameMatch::None,
            () => NameMatch::Lacking(lacking),
        }
    }
}
