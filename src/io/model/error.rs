//! Why a model is refused, and what to do.

use serde::{Deserialize, Serialize};

use crate::base::names::{listed, quoted};
use crate::network::NetworkError;

/// What a file leaves open, and `ModelAnswers` settle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum ModelQuestion {
    #[error("neither names nor shapes settle the order of the layers {}: give their order", listed(.0))]
    LayerOrder(Vec<String>),
    #[error("the order must name each of the layers {} once", listed(.0))]
    WrongLayers(Vec<String>),
    #[error("the model has the outputs {}: choose the one that gives its class", listed(.0))]
    Output(Vec<String>),
    #[error("the model predicts an amount, and not a class: give the threshold at which to cut it")]
    Threshold,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ModelError {
    #[error(transparent)]
    Question(#[from] ModelQuestion),
    #[error("the file is empty")]
    Empty,
    #[error("the model is over 100 MB, which is the limit")]
    TooLarge,
    #[error("the model is beyond the limit of {0}")]
    Limit(&'static str),
    #[error("open one model at a time, with its weights file if it has one")]
    NotOneModel,
    #[error("this is {what}: {remedy}")]
    Foreign { what: &'static str, remedy: &'static str },
    #[error("this is not a model in ONNX, safetensors, NNet or Sigma Zero's JSON: export it to one of them")]
    Unknown,
    #[error("the {format} file is truncated or damaged ({cause}): export or copy it again")]
    Damaged { format: &'static str, cause: String },
    #[error("{0}")]
    Json(String),
    #[error("the weights are in a separate file, {}, which is missing: keep it with the model, or export with external_data=False", listed(.0))]
    MissingWeights(Vec<String>),
    #[error("the model asks for weights from {}, and only a file beside it is read: export it with external_data=False", quoted(.0))]
    WeightsElsewhere(String),
    #[error("the model has more than one input ({}), as Keras leaves the constants of a Normalization layer out of the file: scale the data outside the model, and export it again", listed(.0))]
    LostNormalization(Vec<String>),
    #[error("the model has more than one input ({}), and they are not columns of the same rows: export it with one input", listed(.0))]
    SeveralInputs(Vec<String>),
    #[error(
        "the model mixes the examples of a batch, so one example has no answer of its own: export it without that step"
    )]
    MixedExamples,
    #[error("the model's ending cannot be read, as {0}: export it up to its logits")]
    Ending(String),
    #[error(
        "the model has {0}: only a chain of fully connected layers with ReLU or LeakyReLU can be read, so train one of those"
    )]
    Unsupported(String),
    #[error("the model was exported in training mode: call model.eval() and export it again")]
    Training,
    #[error("the model's shapes do not fit: {0}")]
    Shape(String),
    #[error("tensor {} holds NaN or an infinity: the training may have diverged", quoted(.0))]
    NotFinite(String),
    #[error("tensor {} is quantised or of an unusual type: export the model with float weights", quoted(.0))]
    NumberType(String),
    #[error("{0}: export the model to ONNX, which records its structure")]
    Unrecorded(String),
    #[error("{0}")]
    Choice(&'static str),
    #[error(transparent)]
    Network(#[from] NetworkError),
}

impl ModelError {
    pub(super) fn unsupported(what: &str) -> Self {
        Self::Unsupported(what.to_owned())
    }
}
