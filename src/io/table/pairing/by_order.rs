//! The ways in which a table's columns can be the inputs of a model that has no names for them.

use crate::classifier::{Column, Schema};
use crate::io::table::{ColumnKind, Table, TableError};

/// Of more columns that could be the label, only the first and the last are tried.
const MOST_LABELS_TRIED: usize = 8;
/// The rows that show whether a column holds a model's categories.
const ROWS_TRIED: usize = 200;

/// One way to feed a model.
pub struct ColumnOrder {
    /// The table's column for each of the model's.
    pub places: Vec<usize>,
    /// The column that had to be the label for these to be as many as the model's.
    pub left_out: Option<usize>,
    /// A column that makes it doubtful, even if there is no other way.
    pub doubt: Option<usize>,
}

fn takes_words(column: &Column) -> bool {
    column.categories().is_some_and(|categories| categories.values.iter().any(|value| value.parse::<f64>().is_err()))
}

impl Table {
    /// `named` are the columns that are surely no inputs.
    pub(super) fn orders_for(&self, schema: &Schema, named: &[usize]) -> Result<Vec<ColumnOrder>, TableError> {
        let free: Vec<usize> = (0..self.columns.len()).filter(|column| !named.contains(column)).collect();
        let guess = self.guess_label().ok();
        let has_classes = |column: &usize| {
            self.preview.columns[*column].classes.is_some_and(|count| (2..=schema.classes.len()).contains(&count))
        };
        let mut labels: Vec<usize> =
            free.iter().copied().filter(|column| has_classes(column) || Some(*column) == guess).collect();
        if labels.len() > MOST_LABELS_TRIED {
            labels.drain(1..labels.len() - 1);
        }
        let labels = [None].into_iter().chain(labels.into_iter().filter(|_| named.is_empty()).map(Some));
        let mut orders: Vec<ColumnOrder> = Vec::new();
        for left_out in labels {
            let free: Vec<usize> = free.iter().copied().filter(|&column| Some(column) != left_out).collect();
            let Some(places) = self.in_order(schema, &free) else { continue };
            let is_like_label =
                |column: &usize| self.columns[*column].labels().is_some_and(|labels| labels.names == schema.classes);
            let has_spare = free.iter().any(|column| !places.contains(column) && has_classes(column));
            let fed_label = guess.filter(|guess| named.is_empty() && !has_spare && places.contains(guess));
            let doubt = left_out.filter(|&column| Some(column) != guess).or(fed_label.filter(is_like_label));
            if orders.iter().all(|order| order.places != places) {
                orders.push(ColumnOrder { places, left_out, doubt });
            }
        }
        if orders.is_empty() {
            let numeric =
                free.iter().filter(|&&column| self.kind(column) == ColumnKind::Number && Some(column) != guess);
            let columns = numeric.map(|&column| self.name(column).to_owned()).collect();
            return Err(TableError::InputCount { inputs: schema.columns.len(), columns });
        }
        Ok(orders)
    }

    /// Each column of words goes to the first that holds them, and the numbers follow in order. Columns of True and False,
    /// and then an index, count as numbers only if there are too few without them.
    fn in_order(&self, schema: &Schema, free: &[usize]) -> Option<Vec<usize>> {
        let mut free = free.to_vec();
        let mut of_words = Vec::new();
        for categories in schema.columns.iter().filter(|column| takes_words(column)).filter_map(Column::categories) {
            let table = &categories.table();
            let rows = 0..self.lines.len().min(ROWS_TRIED);
            let known = |column: usize| {
                rows.clone().filter(move |&row| table.place(self.columns[column].written(row)).is_some())
            };
            of_words.push(free.remove(free.iter().position(|&column| 2 * known(column).count() > rows.len())?));
        }
        let numbers = |[takes_truths, takes_index]: [bool; 2]| {
            let is_number = |column: &usize| match self.kind(*column) {
                ColumnKind::Number => true,
                ColumnKind::Text => takes_truths && self.columns[*column].holds_truths(),
                ColumnKind::Index => takes_index && self.columns[*column].is_numeric() == Some(true),
                ColumnKind::Empty => false,
            };
            free.iter().copied().filter(is_number).collect::<Vec<_>>()
        };
        let mut tried = [[false, false], [true, false], [false, true], [true, true]].into_iter().map(numbers);
        let mut of_numbers = tried.find(|numbers| numbers.len() + of_words.len() == schema.columns.len())?.into_iter();
        let mut of_words = of_words.into_iter();
        schema
            .columns
            .iter()
            .map(|column| if takes_words(column) { of_words.next() } else { of_numbers.next() })
            .collect()
    }
}
