//! A threshold network as a ReLU network.
//!
//! For a whole z = sum − threshold, a gate is relu(z + 1) − relu(z). So this is exact on inputs of 0s and 1s, and not
//! on real ones.

use ndarray::{Array1, Array2, array};

use super::construction::build;
use super::gates::ThresholdNetwork;
use super::labelling::Labelling;
use crate::network::{Activation, Layer, Network, NetworkFile};

/// Two units for each gate. The output is ½ for True and −½ for False.
pub fn relu_form(gates: &ThresholdNetwork) -> Network {
    let hidden = gates.levels.iter().enumerate().map(|(level, row)| {
        // An input is read as it is, and a gate as the difference of its two units.
        let signs: &[i32] = if level == 0 { &[1] } else { &[1, -1] };
        let mut weights = Array2::zeros((2 * row.len(), signs.len() * gates.width_below(level)));
        for unit in 0..2 * row.len() {
            for &(source, weight) in &row[unit / 2].edges {
                for (offset, sign) in signs.iter().enumerate() {
                    weights[(unit, signs.len() * source + offset)] = f64::from(sign * weight);
                }
            }
        }
        let bias = row.iter().flat_map(|gate| [1 - gate.threshold, -gate.threshold]).map(f64::from);
        Layer { weights, bias: Array1::from_iter(bias), activation: Activation::Relu }
    });
    let output = Layer { weights: array![[1.0, -1.0]], bias: array![-0.5], activation: Activation::Linear };
    Network::from_layers(hidden.chain([output]).collect()).expect("M₆₄ is within a network's limits")
}

/// The text of a network file that holds M_n's ReLU form.
pub fn relu_file(labelling: &Labelling) -> String {
    let file = NetworkFile { network: relu_form(&build(labelling)), bounds: None };
    serde_json::to_string(&file).expect("a network is plain data")
}
