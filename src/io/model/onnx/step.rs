//! One node as it is read: its operands, and what the nodes before it have built.

use std::collections::{BTreeMap, BTreeSet};

use super::affine::{AffineValue, LayerTree};
use super::array::{GraphArray, misfit, place_in};
use super::damaged;
use super::proto::NodeProto;
use super::value::{GraphCell, GraphValue, text_in_place_of_numbers};
use crate::base::names::quoted;
use crate::io::model::ModelError;

/// A value, or why it cannot be read. That matters only if an output needs it.
pub type GraphReading = Result<GraphValue, ModelError>;

/// What a walk learns beside its layers. Inputs are places in the [`LayerTree`].
#[derive(Default)]
pub struct GraphFindings {
    pub has_product: bool,
    pub classes: Vec<String>,
    pub centres: BTreeMap<usize, f64>,
    pub categories: BTreeMap<usize, EncodedInput>,
    pub fills: BTreeMap<usize, InputFill>,
    /// The inputs whose being missing is a feature of its own, which no filling stands for.
    pub flagged: BTreeSet<usize>,
    /// The tensors whose type is a whole number.
    pub wholes: BTreeSet<String>,
    pub assumptions: Vec<String>,
}

/// An input that an encoder takes.
#[derive(Default)]
pub struct EncodedInput {
    /// Each of its values, with the input that stands for it.
    pub values: Vec<(String, usize)>,
    /// Whether some encoder fails on any other value.
    pub refuses_unknown: bool,
}

/// What an imputer puts in the place of a missing value.
#[derive(Clone, PartialEq)]
pub enum InputFill {
    Number(f64),
    /// A category, for the text that marks a missing one.
    Word {
        word: String,
        marker: String,
    },
}

impl GraphFindings {
    pub fn assume(&mut self, sentence: &str) {
        if !self.assumptions.iter().any(|known| known == sentence) {
            self.assumptions.push(sentence.to_owned());
        }
    }

    /// Notes an input's filling, of which it can have only one.
    pub fn record(&mut self, input: usize, fill: InputFill) -> Result<(), ModelError> {
        let is_known = *self.fills.entry(input).or_insert(fill.clone()) == fill;
        if is_known {
            Ok(())
        } else {
            Err(ModelError::unsupported("a column whose missing values are filled in two ways"))
        }
    }

    /// The inputs that stand for an input's categories. They are made when it is first encoded.
    pub fn indicators(
        &mut self,
        tree: &mut LayerTree,
        input: Option<usize>,
        values: &[String],
        takes_unknown: bool,
    ) -> Result<Vec<AffineValue>, ModelError> {
        let input =
            input.ok_or_else(|| ModelError::unsupported("categories of a value that is not one of its inputs"))?;
        let EncodedInput { values: known, refuses_unknown } = self.categories.entry(input).or_default();
        *refuses_unknown |= !takes_unknown;
        if known.is_empty() {
            *known =
                values.iter().map(|value| Ok((value.clone(), tree.new_input()?))).collect::<Result<_, ModelError>>()?;
        }
        if values.is_empty() || !known.iter().map(|(value, _)| value).eq(values) {
            return Err(ModelError::unsupported("a column that is encoded in two ways, or has no categories"));
        }
        Ok(known.iter().map(|&(_, input)| AffineValue::input(input)).collect())
    }
}

pub struct GraphStep<'a> {
    pub node: &'a NodeProto,
    /// `None` for one that is left out.
    pub operands: Vec<Option<GraphReading>>,
    pub opset: i64,
    pub tree: &'a mut LayerTree,
    pub findings: &'a mut GraphFindings,
}

impl GraphStep<'_> {
    pub fn has(&self, place: usize) -> bool {
        matches!(self.operands.get(place), Some(Some(_)))
    }

    pub fn value(&self, place: usize) -> GraphReading {
        let lacking = || Err(damaged(format!("a {} node lacks an operand", quoted(&self.node.op_type))));
        self.operands.get(place).cloned().flatten().unwrap_or_else(lacking)
    }

    /// Whether the node computes on whole numbers.
    pub fn is_on_wholes(&self) -> bool {
        let is_whole = |(name, operand): (&String, &Option<GraphReading>)| {
            self.findings.wholes.contains(name) || matches!(operand, Some(Ok(GraphValue::Numbers(_, true))))
        };
        self.node.input.iter().zip(&self.operands).next().is_some_and(is_whole)
    }

    pub fn is_constant(&self, place: usize) -> bool {
        matches!(self.operands.get(place), Some(Some(Ok(GraphValue::Numbers(..) | GraphValue::Words(_)))))
    }

    pub fn cells(&self, place: usize) -> Result<GraphArray<GraphCell>, ModelError> {
        if self.is_constant(place) {
            self.weights(place)?;
        }
        self.value(place)?.cells()
    }

    /// A constant operand, which may hold infinities.
    pub fn numbers(&self, place: usize) -> Result<GraphArray<f64>, ModelError> {
        match self.value(place)? {
            GraphValue::Numbers(array, _) => Ok(array),
            GraphValue::Words(_) => Err(text_in_place_of_numbers()),
            GraphValue::Cells(_) => Err(ModelError::Unsupported(format!(
                "weights or indices that depend on the input ({})",
                quoted(&self.node.op_type)
            ))),
        }
    }

    /// A constant operand that is finite.
    pub fn weights(&self, place: usize) -> Result<GraphArray<f64>, ModelError> {
        let array = self.numbers(place)?;
        let is_finite = array.items.iter().all(|number| number.is_finite());
        if is_finite { Ok(array) } else { Err(ModelError::NotFinite(self.node.input[place].clone())) }
    }

    /// A list that older operator sets give as an attribute, and newer ones as an operand.
    pub fn integers(&self, attribute: &str, place: usize) -> Result<Option<Vec<i64>>, ModelError> {
        if self.has(place) {
            return Ok(Some(self.numbers(place)?.items.iter().map(|&number| number as i64).collect()));
        }
        Ok(self.node.get(attribute).map(|list| list.ints.clone()))
    }

    /// The same for a list that must be there.
    pub fn required(&self, attribute: &str, place: usize) -> Result<Vec<i64>, ModelError> {
        let lacking = || damaged(format!("a {} node lacks its {attribute}", quoted(&self.node.op_type)));
        self.integers(attribute, place)?.ok_or_else(lacking)
    }

    /// The list `axes`, counted from the first of so many.
    pub fn axes(&self, place: usize, rank: usize) -> Result<Option<Vec<usize>>, ModelError> {
        let Some(axes) = self.integers("axes", place)? else { return Ok(None) };
        if axes.len() > rank {
            return Err(misfit(format!("{} axes are named among {rank}", axes.len())));
        }
        axes.into_iter().map(|axis| place_in(rank, axis)).collect::<Result<_, _>>().map(Some)
    }
}
