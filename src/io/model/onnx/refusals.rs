//! Users' words for the operators that cannot be read.

use crate::base::names::quoted;
use crate::io::model::ModelError;

pub fn of_operator(operator: &str) -> ModelError {
    let what = match operator {
        _ if operator.contains("Quantize") || operator.contains("Integer") || operator.starts_with("QLinear") => {
            "quantised layers"
        }
        _ if operator.contains("Conv") => "a convolution",
        _ if operator.contains("Pool") => "a pooling layer",
        _ if operator.starts_with("TreeEnsemble") => "decision trees",
        _ if operator.starts_with("SVM") => "a support vector machine",
        "Gelu" | "Erf" => "a GELU activation",
        "HardSigmoid" | "HardSwish" => "a clipped activation",
        "Elu" | "Selu" | "Celu" | "Softplus" | "Softsign" | "Mish" | "Swish" => "a curved activation",
        "LayerNormalization" | "InstanceNormalization" | "GroupNormalization" | "LpNormalization" | "Normalizer" => {
            "a normalisation that depends on the input"
        }
        "LSTM" | "GRU" | "RNN" | "Loop" | "Scan" => "a recurrent layer",
        "Attention" | "MultiHeadAttention" => "an attention layer",
        "Gather" | "OneHot" | "LabelEncoder" => "an embedding or a look-up table",
        "Mul" | "Div" | "Pow" | "Sqrt" | "Reciprocal" => {
            "a product, quotient or power of values that depend on the input"
        }
        "Exp" | "Log" | "Abs" | "Sin" | "Cos" => "a function that is neither linear nor ReLU",
        _ => "an operator that is not read",
    };
    ModelError::Unsupported(format!("{what} ({})", quoted(operator)))
}
