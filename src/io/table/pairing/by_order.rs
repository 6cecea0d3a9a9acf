//! The ways in which a table's columns can be the inputs of a model that has no names for them.

use crate::classifier::{Categories, Column, Encoding, Schema};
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
            let Some(places) = self.order_among(schema, &free) else { continue };
            let is_like_label =
                |column: &usize| self.columns[*column].labels().is_some_and(|labels| labels.names == schema.classes);
            let has_spare = free.iter().any(|column| !places.contains(column) && has_classes(column));
            let likely = guess.unwrap_or(self.columns.len() - 1);
            let fed_label = Some(likely).filter(|likely| named.is_empty() && !has_spare && places.contains(likely));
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

    /// The first order in which every column of categories holds its values. Numbered categories look like numbers, so
    /// they stay in their turn if they can.
    fn order_among(&self, schema: &Schema, free: &[usize]) -> Option<Vec<usize>> {
        let holds_its_values = |places: &Vec<usize>| {
            let fits = |(column, &place): (&Column, &usize)| {
                takes_words(column) || column.categories().is_none() || self.share_known(column, place) > 0.5
            };
            schema.columns.iter().zip(places).all(fits)
        };
        let usual = self.in_order(schema, free, takes_words);
        let by_values = || self.in_order(schema, free, |column| column.categories().is_some());
        usual.clone().filter(holds_its_values).or_else(by_values).or(usual).or_else(|| self.one_to_one(schema, free))
    }

    /// Every column in its own place, where those that the model drops may hold anything.
    fn one_to_one(&self, schema: &Schema, free: &[usize]) -> Option<Vec<usize>> {
        let fits = |(column, &place): (&Column, &usize)| match column.encoding {
            Encoding::Numbers(_) => {
                self.columns[place].is_numeric() == Some(true) || self.columns[place].holds_truths()
            }
            Encoding::Categories(_) => self.share_known(column, place) > 0.0,
            Encoding::Unread(_) => true,
        };
        let drops_one = !schema.columns.iter().all(Column::is_read);
        (drops_one && free.len() == schema.columns.len() && schema.columns.iter().zip(free).all(fits))
            .then(|| free.to_vec())
    }

    /// The share of the first cells in one of the table's columns that are among a column's categories.
    fn share_known(&self, column: &Column, place: usize) -> f64 {
        let Some(table) = column.categories().map(Categories::table) else { return 0.0 };
        let rows = self.lines.len().min(ROWS_TRIED);
        (0..rows).filter(|&row| table.place(self.columns[place].written(row)).is_some()).count() as f64 / rows as f64
    }

    /// Each column that is `by_values` goes to the first that holds them, and the numbers follow in order. Columns of
    /// True and False, then an id, and then a saved index count as numbers only if there are too few without them.
    fn in_order(&self, schema: &Schema, free: &[usize], by_values: fn(&Column) -> bool) -> Option<Vec<usize>> {
        let mut free = free.to_vec();
        let mut of_values = Vec::new();
        for column in schema.columns.iter().filter(|column| by_values(column)) {
            let holding = |least: f64| free.iter().position(|&place| self.share_known(column, place) > least);
            // Most of a column's words may be new to the model.
            let found = holding(0.5).or_else(|| holding(0.0).filter(|_| takes_words(column)))?;
            of_values.push(free.remove(found));
        }
        let numbers = |(takes_truths, indices): (bool, u8)| {
            let is_number = |&column: &usize| match self.kind(column) {
                ColumnKind::Number => true,
                ColumnKind::Text => takes_truths && self.columns[column].holds_truths(),
                ColumnKind::Index => {
                    let rank = if self.preview.columns[column].header.is_empty() { 2 } else { 1 };
                    indices >= rank && self.columns[column].is_numeric() == Some(true)
                }
                ColumnKind::Empty => false,
            };
            free.iter().copied().filter(is_number).collect::<Vec<_>>()
        };
        let mut tried = (0..=2).flat_map(|indices| [(false, indices), (true, indices)]).map(numbers);
        let mut of_numbers = tried.find(|numbers| numbers.len() + of_values.len() == schema.columns.len())?.into_iter();
        let mut of_values = of_values.into_iter();
        schema
            .columns
            .iter()
            .map(|column| if by_values(column) { of_values.next() } else { of_numbers.next() })
            .collect()
    }
}
