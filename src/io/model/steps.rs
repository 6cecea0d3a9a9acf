//! A model that a program describes step by step, as the Python package does for scikit-learn and PyTorch.

use serde::Deserialize;

use super::chain::check_width;
use super::onnx::affine::{AffineValue, LayerTree};
use super::onnx::columns::columns;
use super::onnx::step::{GraphFindings, InputFill};
use super::{ImportedModel, ModelError, ModelFormat};
use crate::classifier::MISSING_CATEGORY;
use crate::network::Network;

/// What a model does next to a row's values, which start as its cells.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ModelStep {
    /// Each branch takes the values at some places through its own steps. Their results are joined.
    Branches(Vec<(Vec<usize>, Vec<ModelStep>)>),
    /// Each value gets a filling for where it is missing.
    Fill(Vec<Filling>),
    /// Each value is looked up among its categories.
    Encode(Vec<CategoryCodes>),
    /// Each value is multiplied by a factor, and then has a term added.
    Scale(Vec<[f64; 2]>),
    /// A fully connected layer.
    Dense {
        /// One row for each neuron.
        weights: Vec<Vec<f64>>,
        /// One for each neuron.
        bias: Vec<f64>,
    },
    /// ReLU, with each value's slope below 0.
    Relu(Vec<f64>),
}

/// What stands for a missing value.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Filling {
    /// A number, in the units that the value has at its step.
    Number(f64),
    /// A category.
    Word {
        /// Its name.
        word: String,
        /// The text that marks a missing cell, or nothing.
        marker: String,
    },
}

/// How an encoder turns one column's categories into numbers.
#[derive(Clone, Debug, Deserialize)]
pub struct CategoryCodes {
    /// The categories. An empty one takes missing cells.
    pub values: Vec<String>,
    /// For each number that it gives, what that is for each category.
    pub codes: Vec<Vec<f64>>,
    /// What it gives for any other value, unless it refuses those.
    pub unknown: Option<Vec<f64>>,
}

struct StepReader {
    tree: LayerTree,
    findings: GraphFindings,
}

/// The model that takes columns of these names through the steps. The values at their end are its outputs.
pub fn read(names: &[String], steps: &[ModelStep]) -> Result<ImportedModel, ModelError> {
    check_width(names.len())?;
    let mut reader = StepReader { tree: LayerTree::new(), findings: GraphFindings::default() };
    let cells = names.iter().map(|_| reader.tree.new_input().map(AffineValue::input)).collect::<Result<_, _>>()?;
    let outputs = reader.through(steps, cells)?;
    let mut layers = reader.tree.layers_to(outputs)?;
    let (columns, _) = columns(names, &mut layers[0], &reader.findings)?;
    let mut model = ImportedModel::new(ModelFormat::Json, Network::from_layers(layers)?, Vec::new());
    model.classifier.schema.columns = columns;
    Ok(model)
}

fn check_count(takes: usize, gets: usize) -> Result<(), ModelError> {
    if takes == gets { Ok(()) } else { Err(ModelError::Shape(format!("a step takes {takes} values, and gets {gets}"))) }
}

impl StepReader {
    fn through(&mut self, steps: &[ModelStep], values: Vec<AffineValue>) -> Result<Vec<AffineValue>, ModelError> {
        steps.iter().try_fold(values, |values, step| self.after(step, values))
    }

    fn after(&mut self, step: &ModelStep, values: Vec<AffineValue>) -> Result<Vec<AffineValue>, ModelError> {
        let mut results = Vec::new();
        match step {
            ModelStep::Branches(branches) => {
                for (places, steps) in branches {
                    let taken = places.iter().map(|&place| values.get(place).cloned()).collect::<Option<_>>();
                    let lacking = || ModelError::Shape("a step takes a column that is not there".to_owned());
                    results.extend(self.through(steps, taken.ok_or_else(lacking)?)?);
                }
            }
            ModelStep::Fill(fillings) => {
                check_count(fillings.len(), values.len())?;
                values.iter().zip(fillings).try_for_each(|(value, filling)| self.fill(value, filling))?;
                results = values;
            }
            ModelStep::Encode(encoders) => {
                check_count(encoders.len(), values.len())?;
                for (value, encoder) in values.iter().zip(encoders) {
                    results.extend(self.encoded(value, encoder)?);
                }
            }
            ModelStep::Scale(scalings) => {
                check_count(scalings.len(), values.len())?;
                let scaled = |(value, &[factor, term]): (&AffineValue, &[f64; 2])| value.times(factor).plus(term);
                results.extend(values.iter().zip(scalings).map(scaled));
            }
            ModelStep::Dense { weights, bias } => {
                check_count(bias.len(), weights.len())?;
                let factors = self.tree.factors(values)?;
                for (row, &term) in weights.iter().zip(bias) {
                    check_count(row.len(), factors.len())?;
                    results.push(self.tree.sum(&factors, |place| row[place])?.plus(term));
                }
            }
            ModelStep::Relu(slopes) => {
                check_count(slopes.len(), values.len())?;
                results = self.tree.relu(values, slopes)?;
            }
        }
        Ok(results)
    }

    fn fill(&mut self, value: &AffineValue, filling: &Filling) -> Result<(), ModelError> {
        let found = match filling.clone() {
            // A scaler passes NaN on, so the filling is taken back to the column's own units.
            Filling::Number(number) => value.solved_for(number).map(|(input, fill)| (input, InputFill::Number(fill))),
            Filling::Word { word, marker } => value.as_input().zip(Some(InputFill::Word { word, marker })),
        };
        // What an encoder or a layer made is never missing.
        found.map_or(Ok(()), |(input, fill)| self.findings.record(input, fill))
    }

    fn encoded(&mut self, value: &AffineValue, encoder: &CategoryCodes) -> Result<Vec<AffineValue>, ModelError> {
        let name = |value: &String| if value.is_empty() { MISSING_CATEGORY.to_owned() } else { value.clone() };
        let names: Vec<String> = encoder.values.iter().map(name).collect();
        let indicators =
            self.findings.indicators(&mut self.tree, value.as_input(), &names, encoder.unknown.is_some())?;
        let unknown = encoder.unknown.clone().unwrap_or_else(|| vec![0.0; encoder.codes.len()]);
        check_count(unknown.len(), encoder.codes.len())?;
        let mut results = Vec::new();
        for (codes, other) in encoder.codes.iter().zip(unknown) {
            check_count(codes.len(), indicators.len())?;
            let differing: Vec<usize> = (0..codes.len()).filter(|&place| codes[place] != other).collect();
            let difference = match differing[..] {
                // A sum would cost a one-hot encoder a linear layer of its own.
                [only] => indicators[only].times(codes[only] - other),
                _ => self.tree.sum(&indicators, |place| codes[place] - other)?,
            };
            results.push(difference.plus(other));
        }
        Ok(results)
    }
}
