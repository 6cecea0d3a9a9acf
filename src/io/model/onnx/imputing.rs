//! The operators that find missing values and fill them. Each leaves its input as it is, and records the filling.

use super::affine::AffineValue;
use super::array::GraphArray;
use super::step::{GraphReading, GraphStep, InputFill};
use super::value::{GraphCell, GraphValue};
use crate::io::model::ModelError;

/// The text by which a test for NaN marks a missing value.
const NOT_A_NUMBER: &str = "nan";

/// Whether some text marks a missing value in any column, and is no category of this one.
pub fn is_usual_marker(marker: &str) -> bool {
    ["", NOT_A_NUMBER, "NaN"].contains(&marker)
}

fn input_of(cell: &GraphCell) -> Result<usize, ModelError> {
    let input = if let GraphCell::Category(input) = cell {
        Some(*input)
    } else {
        cell.affine()?.solved_for(0.0).map(|(input, _)| input)
    };
    input.ok_or_else(|| ModelError::unsupported("a search for missing values in something other than an input"))
}

impl GraphStep<'_> {
    /// A scaler may come first, and passes NaN on, so the filling is taken back to the input's own units.
    fn record_number(&mut self, cell: &GraphCell, fill: f64) -> Result<(), ModelError> {
        let solved = cell.affine().ok().and_then(|value| value.solved_for(fill));
        match solved {
            _ if cell.is_other() || cell.as_constant().is_some() || !fill.is_finite() => Ok(()),
            Some((input, fill)) => self.findings.record(input, InputFill::Number(fill)),
            None => self.findings.record(input_of(cell)?, InputFill::Number(fill)),
        }
    }

    pub fn impute(&mut self) -> GraphReading {
        // Whole numbers have no NaN, so skl2onnx marks a missing one by the least of them.
        let fills = match self.node.get("imputed_value_int64s") {
            Some(fills) if self.node.int("replaced_value_int64", 0) == i64::MIN => {
                GraphArray::list(fills.ints.iter().map(|&fill| fill as f64).collect())
            }
            None if self.node.float("replaced_value_float", 0.0).is_nan() => self.list("imputed_value_floats", 0.0),
            _ => {
                return Err(ModelError::Choice(
                    "its imputer takes a number to mean missing: put NaN for that number in your data, and fit it again",
                ));
            }
        };
        self.cells(0)?.zip(&fills, |cell, &fill| self.record_number(cell, fill))?;
        self.value(0)
    }

    /// `IsNaN`.
    pub fn is_missing(&self) -> GraphReading {
        self.is_marked(NOT_A_NUMBER)
    }

    /// Whether each value is the marker of a missing one.
    pub fn is_marked(&self, marker: &str) -> GraphReading {
        let test = |cell: &GraphCell| match cell.as_constant() {
            _ if cell.is_other() => Ok(GraphCell::OtherExample),
            Some(_) => Ok(GraphCell::Affine(AffineValue::constant(0.0))),
            None => Ok(GraphCell::IsMissing(input_of(cell)?, marker.into())),
        };
        self.cells(0)?.map(test).map(GraphValue::of_cells)
    }

    /// A cell after a cast to floats, where a test for a missing value becomes a feature.
    pub fn as_float(&mut self, cell: &GraphCell) -> Result<GraphCell, ModelError> {
        let GraphCell::IsMissing(input, marker) = cell else { return Ok(cell.clone()) };
        if is_usual_marker(marker) {
            self.findings.flagged.insert(*input);
            self.findings.assume("The model also reads whether a value is missing, so such rows get no answer here.");
            return Ok(GraphCell::Affine(AffineValue::constant(0.0)));
        }
        let indicators = self.indicators(&GraphCell::Category(*input), &[marker.to_string()], true)?;
        Ok(indicators.and_then(|mut only| only.pop()).map_or(GraphCell::OtherExample, GraphCell::Affine))
    }

    /// `Where` on a test for missing values, with a constant for those.
    pub fn fill_where(&mut self) -> GraphReading {
        let varying = || ModelError::unsupported("a choice that depends on the input (\"Where\")");
        let tests = self.cells(0)?;
        let fills = match self.value(1)? {
            GraphValue::Words(words) => GraphArray::list(words.iter().cloned().map(Err).collect()),
            GraphValue::Numbers(numbers, _) => numbers.map(|&number| Ok(Ok(number)))?,
            GraphValue::Cells(cells) => cells.map(|cell| cell.as_constant().map(Ok).ok_or_else(varying))?,
        };
        let cases = tests.zip(&fills, |test, fill| Ok((test.clone(), fill.clone())))?;
        let filled = cases.zip(&self.cells(2)?, |(test, fill), cell| {
            match (test, fill) {
                (GraphCell::OtherExample, _) => return Ok(GraphCell::OtherExample),
                (GraphCell::IsMissing(input, _), _) if input_of(cell).ok() != Some(*input) => return Err(varying()),
                (GraphCell::IsMissing(_, marker), Ok(number)) if is_usual_marker(marker) => {
                    self.record_number(cell, *number)?
                }
                (GraphCell::IsMissing(input, marker), Err(word)) => {
                    self.findings.record(*input, InputFill::Word { word: word.clone(), marker: marker.to_string() })?;
                }
                _ if test.as_constant() == Some(0.0) => {}
                _ => return Err(varying()),
            }
            Ok(cell.clone())
        });
        filled.map(GraphValue::Cells)
    }
}
