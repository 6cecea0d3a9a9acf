//! The one evaluator of cells.

use super::categories::SpellingTable;
use super::cell::{Cell, CellFault};
use super::{Encoding, Schema};
use crate::base::names::quoted;

/// Why a row has no class.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {fault}", quoted(.column))]
pub struct NoAnswer {
    /// The name of the first column that gives no input.
    pub column: String,
    /// What is wrong with its cell.
    pub fault: CellFault,
}

/// Turns rows of cells into a network's inputs.
pub struct RowReader<'a> {
    schema: &'a Schema,
    /// One for each column of categories.
    tables: Vec<Option<SpellingTable<'a>>>,
}

impl Schema {
    /// A reader of rows, which is worth keeping for many.
    pub fn reader(&self) -> RowReader<'_> {
        let tables = self.columns.iter().map(|column| Some(column.categories()?.table()));
        RowReader { schema: self, tables: tables.collect() }
    }
}

impl RowReader<'_> {
    /// The inputs of a row that has a cell for each column. Cells past its end are missing.
    ///
    /// # Errors
    ///
    /// If a cell is missing and has no filling, or is not a value of its column.
    pub fn read(&self, cells: &[Cell]) -> Result<Vec<f64>, NoAnswer> {
        let mut inputs = Vec::with_capacity(cells.len());
        for (place, (column, table)) in self.schema.columns.iter().zip(&self.tables).enumerate() {
            let cell = cells.get(place).copied().unwrap_or(Cell::Missing);
            let blame = |fault| NoAnswer { column: column.name.clone(), fault };
            let start = inputs.len();
            inputs.resize(start + column.inputs(), 0.0);
            match (&column.encoding, table, cell) {
                (Encoding::Numbers(numbers), ..) => inputs[start] = numbers.read(cell).map_err(blame)?,
                (_, Some(table), _) => {
                    table.read(cell).map_err(blame)?.into_iter().for_each(|at| inputs[start + at] = 1.0)
                }
                // It changes no class, but pictures and boxes show it.
                (Encoding::Unread(1), _, Cell::Number(number)) if number.is_finite() => inputs[start] = number,
                _ => {}
            }
        }
        Ok(inputs)
    }
}
