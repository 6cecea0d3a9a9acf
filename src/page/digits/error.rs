//! Why Digits refuses some work, a setup or a saved model.

use serde::{Deserialize, Serialize};

use crate::base::job::Limit;
use crate::base::text::grouped;
use crate::train::{RecipeError, TrainingHalt};

/// Why training, shortening or a repair came to nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum DigitsError {
    #[error("the images in {0} are cut short or damaged")]
    DamagedImages(String),
    #[error("the training images have not been loaded")]
    NoImages,
    #[error("training diverged: lower the learning rate")]
    Diverged,
    #[error(transparent)]
    Halt(#[from] TrainingHalt),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("a prosthetic needs at least one digit to accept and one to reject")]
    OneSidedRole,
    #[error("a prosthetic cannot both accept and reject a digit")]
    MixedRole,
    #[error("this acts like the whole circuit, so to replace it would be to train anew: pick another gate")]
    WholeCircuit,
    #[error("a circuit can take {0} prosthetics: undo one first")]
    TooManySplices(usize),
    #[error("no repair that was tried raises the validation accuracy")]
    NoRepair,
}

/// What is wrong with a setup, or with a model from a file or a link.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DigitsModelError {
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    #[error(transparent)]
    Role(#[from] DigitsError),
    #[error("write the digits side by side, such as 56789")]
    NotDigits,
    #[error("at least one digit must be True, and one False")]
    OneClass,
    #[error("{what} must be {} to {}", grouped(*.least), grouped(*.most))]
    Range { what: &'static str, least: usize, most: usize },
    #[error("it has no \"setup\", so it was not saved from Digits")]
    Foreign,
    #[error("it has format version {0}, and this release reads {1}")]
    Version(String, u32),
    /// With a clause that says what does not fit.
    #[error("{0}")]
    Malformed(String),
}

pub fn malformed(cause: impl ToString) -> DigitsModelError {
    DigitsModelError::Malformed(cause.to_string())
}
