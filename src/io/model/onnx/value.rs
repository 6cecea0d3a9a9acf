//! What is known of each tensor in a graph, and of each number in it.

use std::rc::Rc;

use super::affine::AffineValue;
use super::array::{GraphArray, Rearrangement};
use crate::classifier::Ties;
use crate::io::model::ModelError;

/// What a name in the graph stands for.
#[derive(Clone)]
pub enum GraphValue {
    /// Constants, and whether their type is a whole number.
    Numbers(GraphArray<f64>, bool),
    /// A constant list of words.
    Words(Rc<[String]>),
    Cells(GraphArray<GraphCell>),
}

/// One number of a tensor that depends on the input.
#[derive(Clone)]
pub enum GraphCell {
    /// It depends on another example of the batch than the first, which is the one that is followed.
    OtherExample,
    Affine(AffineValue),
    /// A rising function of a logit.
    Curved(Curve, AffineValue),
    /// exp(z), or 1 + exp(z) if the flag is set, on the way to a sigmoid that is spelt out.
    Exponential(AffineValue, bool),
    /// The probability of the score at `place`, which is in the same order among its fellows as that score is.
    Share {
        scores: Rc<[AffineValue]>,
        place: usize,
        scale: ShareScale,
    },
    /// The sum of the sigmoids of some logits, which is positive.
    Total(Rc<[AffineValue]>),
    Label(Rc<Decision>),
    /// Whether the input at this place is missing: NaN, or else this text.
    IsMissing(usize, Rc<str>),
    /// The input at this place, as text or as a whole number. Only an encoder can take it.
    Category(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Curve {
    Sigmoid,
    LogSigmoid,
    /// scale·tanh(z) + shift, with a positive scale.
    Tanh {
        scale: f64,
        shift: f64,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShareScale {
    Softmax,
    LogSoftmax,
    /// Only the order is known.
    Ranked,
}

/// The class with the highest score. A single score is positive for the second class.
#[derive(Clone)]
pub struct Decision {
    pub scores: Vec<AffineValue>,
    /// Empty if they are only numbered.
    pub classes: Vec<String>,
    pub ties: Ties,
}

impl GraphValue {
    pub fn shape(&self) -> Vec<usize> {
        match self {
            Self::Numbers(array, _) => array.shape.clone(),
            Self::Words(words) => vec![words.len()],
            Self::Cells(array) => array.shape.clone(),
        }
    }

    pub fn cells(&self) -> Result<GraphArray<GraphCell>, ModelError> {
        match self {
            Self::Numbers(array, _) => array.map(|&number| Ok(GraphCell::Affine(AffineValue::constant(number)))),
            Self::Words(_) => Err(text_in_place_of_numbers()),
            Self::Cells(array) => Ok(array.clone()),
        }
    }

    /// Cells that are all constant are numbers.
    pub fn of_cells(cells: GraphArray<GraphCell>) -> Self {
        match cells.items.iter().map(GraphCell::as_constant).collect() {
            Some(numbers) => Self::Numbers(GraphArray::new(cells.shape, numbers), false),
            None => Self::Cells(cells),
        }
    }

    pub fn rearranged(&self, how: &Rearrangement) -> Result<Self, ModelError> {
        match self {
            Self::Numbers(array, is_whole) => Ok(Self::Numbers(array.rearranged(how)?, *is_whole)),
            _ => Ok(Self::Cells(self.cells()?.rearranged(how)?)),
        }
    }
}

impl GraphCell {
    pub fn is_other(&self) -> bool {
        matches!(self, Self::OtherExample)
    }

    pub fn as_constant(&self) -> Option<f64> {
        if let Self::Affine(value) = self { value.as_constant() } else { None }
    }

    /// Its value, for a step that needs an affine one. The error says why it is not.
    pub fn affine(&self) -> Result<&AffineValue, ModelError> {
        Err(match self {
            Self::Affine(value) => return Ok(value),
            Self::OtherExample => ModelError::MixedExamples,
            Self::Curved(Curve::Tanh { .. }, _) => ModelError::unsupported("a tanh activation that other steps follow"),
            Self::Curved(..) | Self::Total(_) => {
                ModelError::unsupported("a sigmoid activation that other steps follow")
            }
            Self::Exponential(..) => ModelError::unsupported("an exponential that is not part of a last sigmoid"),
            Self::Share { .. } => ModelError::unsupported("a softmax that other steps follow"),
            Self::Label(_) => ModelError::unsupported("a threshold or a choice of class that other steps follow"),
            Self::IsMissing(..) => ModelError::unsupported("a test for missing values that no imputer makes"),
            Self::Category(_) => ModelError::unsupported("an input that is text, or is cut to a whole number"),
        })
    }

    pub fn label(scores: Vec<AffineValue>, ties: Ties) -> Self {
        Self::Label(Rc::new(Decision { scores, classes: Vec::new(), ties }))
    }

    /// factor·cell + term, if the cell is a tanh. That is an odd function, so a negative factor moves inside it.
    pub fn stretched(&self, factor: f64, term: f64) -> Option<Self> {
        let Self::Curved(Curve::Tanh { scale, shift }, logit) = self else { return None };
        let curve = Curve::Tanh { scale: scale * factor.abs(), shift: shift * factor + term };
        (factor != 0.0).then(|| Self::Curved(curve, logit.times(factor.signum())))
    }
}

pub fn text_in_place_of_numbers() -> ModelError {
    ModelError::unsupported("text in a step that takes numbers")
}
