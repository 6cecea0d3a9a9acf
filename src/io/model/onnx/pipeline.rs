//! The operators in which scikit-learn's pipelines are written.

use super::affine::AffineValue;
use super::array::{GraphArray, misfit};
use super::endings::shares;
use super::linear::{CellsReading, with_constants};
use super::refusals;
use super::step::{GraphReading, GraphStep};
use super::value::{Curve, GraphCell, GraphValue, ShareScale};
use crate::classifier::Ties;
use crate::io::model::ModelError;

impl GraphStep<'_> {
    pub fn list(&self, name: &str, default: f64) -> GraphArray<f64> {
        GraphArray::list(self.node.floats(name).unwrap_or(vec![default]))
    }

    /// Joins columns. One that is narrower or wider than the node says would be padded or cut.
    pub fn vectorize(&mut self) -> GraphReading {
        for (place, width) in self.required("inputdimensions", usize::MAX)?.into_iter().enumerate() {
            let cells = self.cells(place)?;
            let rows = cells.shape.first().copied().filter(|_| cells.shape.len() > 1).unwrap_or(1);
            self.operands[place] = Some(Ok(GraphValue::Cells(cells.reshaped(&[rows, width as usize])?)));
        }
        self.concat(1)
    }

    pub fn scale(&mut self) -> CellsReading {
        let cells = self.cells(0)?;
        let offsets = self.list("offset", 0.0);
        cells.zip(&offsets, |cell, &offset| {
            self.findings.centres.extend(cell.affine().ok().and_then(AffineValue::as_input).zip(Some(offset)));
            Ok(())
        })?;
        let centred = with_constants(&cells, &offsets, |value, offset| value.plus(-offset))?;
        with_constants(&centred, &self.list("scale", 1.0), AffineValue::times)
    }

    /// The inputs that stand for a column's categories, each of which is 1 or 0.
    pub fn indicators(
        &mut self,
        cell: &GraphCell,
        values: &[String],
        takes_unknown: bool,
    ) -> Result<Option<Vec<AffineValue>>, ModelError> {
        let input = match cell {
            GraphCell::OtherExample => return Ok(None),
            GraphCell::Category(input) => Some(*input),
            _ => cell.affine()?.as_input(),
        };
        let indicators = self.findings.indicators(self.tree, input, values, takes_unknown)?;
        self.findings.assume("A column of categories is one input for each of them, which is 1 or 0.");
        Ok(Some(indicators))
    }

    pub fn one_hot(&mut self) -> CellsReading {
        let values = self.node.words("cats_");
        let cells = self.cells(0)?;
        cells.reshaped(&[&cells.shape[..], &[1]].concat())?.along(-1, values.len(), |lane| {
            let computed = self
                .indicators(&lane[0], &values, self.node.int("zeros", 1) != 0)?
                .map(|computed| computed.into_iter().map(GraphCell::Affine).collect());
            Ok(computed.unwrap_or_else(|| vec![GraphCell::OtherExample; values.len()]))
        })
    }

    /// A number for each category, and one for any other value. Imputers also use it to find and to name missing text.
    pub fn encode(&mut self) -> GraphReading {
        let keys = self.node.words("keys_");
        let codes = self.node.words("values_");
        if self.is_constant(0) && self.node.get("values_strings").is_some() {
            let word = |key: &f64| {
                keys.iter().zip(&codes).find(|(written, _)| written.parse() == Ok(*key)).map(|pair| pair.1.clone())
            };
            let words = self.numbers(0)?.items.iter().map(word).collect::<Option<_>>();
            return words.map(GraphValue::Words).ok_or_else(|| refusals::of_operator("LabelEncoder"));
        }
        let codes: Option<Vec<f64>> = codes.iter().map(|code| code.parse().ok()).collect();
        let codes = codes.filter(|codes| codes.len() == keys.len() && !self.is_constant(0));
        let codes = codes.ok_or_else(|| refusals::of_operator("LabelEncoder"))?;
        let other = match self.node.get("values_int64s") {
            Some(_) => self.node.int("default_int64", -1) as f64,
            None => self.node.float("default_float", 0.0),
        };
        if (&codes[..], other) == (&[1.0], 0.0) && self.node.get("values_int64s").is_some() {
            return self.is_marked(&keys[0]);
        }
        let unknown = if other.is_finite() { other } else { 0.0 };
        let encoded = self.cells(0)?.map(|cell| match self.indicators(cell, &keys, other.is_finite())? {
            Some(indicators) => {
                Ok(GraphCell::Affine(self.tree.sum(&indicators, |at| codes[at] - unknown)?.plus(unknown)))
            }
            None => Ok(GraphCell::OtherExample),
        });
        encoded.map(GraphValue::Cells)
    }

    /// The scores of a linear classifier or regressor.
    pub fn linear_scores(&mut self) -> CellsReading {
        let cells = self.cells(0)?;
        let inputs =
            cells.shape.last().copied().filter(|&inputs| inputs > 0).ok_or_else(|| misfit("it has no features"))?;
        let weights = self.list("coefficients", 0.0);
        let rows = self.node.floats("intercepts").map_or(weights.items.len() / inputs, |intercepts| intercepts.len());
        let product = self.dense(&cells, &weights.reshaped(&[rows, inputs])?, true)?;
        with_constants(&product, &self.list("intercepts", 0.0), AffineValue::plus)
    }

    /// A linear classifier's label, and its probabilities.
    pub fn classify(&mut self) -> Result<Vec<GraphReading>, ModelError> {
        let scores = self.linear_scores()?;
        self.findings.classes = self.node.words("classlabels_");
        let width = scores.shape[scores.shape.len() - 1];
        let labels = scores.along(-1, 1, |lane| {
            let scores = lane.iter().map(|cell| cell.affine().cloned()).collect::<Result<_, _>>();
            Ok(vec![scores.map_or(GraphCell::OtherExample, |scores| GraphCell::label(scores, Ties::First))])
        })?;
        let probabilities = match self.node.text("post_transform").as_str() {
            "" | "NONE" => Ok(scores),
            "LOGISTIC" => scores.map(|cell| {
                Ok(cell.affine().map_or(GraphCell::OtherExample, |z| GraphCell::Curved(Curve::Sigmoid, z.clone())))
            }),
            "SOFTMAX" => scores.along(-1, width, |lane| shares("softmax", lane, ShareScale::Softmax)),
            other => Err(refusals::of_operator(other)),
        };
        let labels = labels.reshaped(&[labels.items.len()]);
        Ok([labels, probabilities].map(|cells| cells.map(GraphValue::Cells)).into())
    }
}
