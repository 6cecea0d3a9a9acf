//! A box of inputs, in terms of a model's columns.

use super::model::NotebookModel;
use crate::base::names::{listed, quoted};
use crate::base::text::counted;
use crate::classifier::{Cell, Column, Encoding, Study};
use crate::library::{Error, error};
use crate::network::Cuboid;
use crate::page::files::likely_ranges;

/// What one column may be in a box.
#[derive(Clone, Debug, PartialEq)]
pub enum ColumnSide {
    /// A number between two ends.
    Range([f64; 2]),
    /// One of these categories.
    Values(Vec<String>),
}

impl ColumnSide {
    /// A range for each of a column's inputs.
    fn ranges(&self, column: &Column) -> Result<Vec<[f64; 2]>, Error> {
        let name = quoted(&column.name);
        match (self, column.categories()) {
            (&Self::Range([low, high]), None) if low <= high && (high - low).is_finite() => {
                Ok(vec![[low, high]; column.inputs()])
            }
            (_, None) => Err(error(format!("the range of {name} must be two finite numbers, the lower first"))),
            (Self::Values(values), Some(categories)) if !values.is_empty() => {
                let table = categories.table();
                let unknown = |value: &str| {
                    error(format!("{name} has no value {}: it has {}", quoted(value), listed(&categories.values)))
                };
                let places = values.iter().map(|value| table.place(value).ok_or_else(|| unknown(value)));
                let places: Vec<usize> = places.collect::<Result<_, _>>()?;
                let ends = |input| [places.iter().all(|&place| place == input), places.contains(&input)].map(f64::from);
                Ok((0..column.inputs()).map(ends).collect())
            }
            _ => Err(error(format!("{name} holds categories, so give one or more of them"))),
        }
    }
}

impl NotebookModel {
    /// The same model with another box. There is an entry for each column, and `None` leaves one as it is.
    ///
    /// # Errors
    ///
    /// If the sides do not fit the columns, or a column of numbers is then still without a range.
    pub fn boxed(mut self, sides: &[Option<ColumnSide>]) -> Result<Self, Error> {
        let schema = &self.imported.classifier.schema;
        if sides.len() != schema.columns.len() {
            let [columns, sides] = [counted(schema.columns.len(), "column"), counted(sides.len(), "side")];
            return Err(error(format!("the model has {columns}, and the box {sides}: give one for each")));
        }
        let mut open = Vec::new();
        for ((column, inputs), side) in schema.spans().zip(sides) {
            let given = side.as_ref().map(|side| side.ranges(column)).transpose()?.unwrap_or_default();
            let is_number = matches!(column.encoding, Encoding::Numbers(_));
            for (place, input) in self.imported.inputs[inputs].iter_mut().enumerate() {
                input.range = given.get(place).copied().or(input.range).or((!is_number).then_some([0.0, 1.0]));
                open.extend(input.range.is_none().then_some(&column.name));
            }
        }
        if !open.is_empty() {
            return Err(error(format!("the box has no range for {}: give one, or give rows", listed(open))));
        }
        Ok(self)
    }

    /// Its box, if every input has a range. A side may have no width.
    pub(super) fn bounds(&self) -> Option<Cuboid> {
        let ends: Option<_> = self.imported.inputs.iter().map(|input| input.range.map(<(f64, f64)>::from)).collect();
        ends.map(|(min, max)| Cuboid { min, max })
    }

    /// A study of rows that are drawn evenly from its box, or from where its weights suggest that its data lies.
    pub(super) fn drawn_study(&self) -> Study {
        Study::of_ranges(self.name.clone(), self.classifier().clone(), likely_ranges(&self.imported))
    }

    /// Such rows, with a number for each column. That of a category is its place.
    pub fn drawn_rows(&self) -> Vec<Vec<f64>> {
        self.drawn_study().rows.iter().map(|row| self.by_column(row.values)).collect()
    }

    pub(super) fn by_column(&self, inputs: &[f64]) -> Vec<f64> {
        let number = |column: &Column, inputs: &[f64]| match column.cell(inputs) {
            Cell::Number(number) => number,
            _ => inputs.iter().position(|&input| input == 1.0).map_or(f64::NAN, |place| place as f64),
        };
        self.classifier().schema.spans().map(|(column, span)| number(column, &inputs[span])).collect()
    }
}
