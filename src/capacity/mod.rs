//! Measures of how much a trained network can express: the paper's VC^Bool, and the bounds that it is compared with.
//!
//! Those are taken after training, and promise nothing. A [`Guarantee`] does.

mod circuits;
mod description;
mod guarantee;
mod held_out;
mod measures;
mod norms;
mod quantity;
mod rank;

pub use circuits::{CircuitMeasures, MOST_REFITTED_USES};
pub use description::{Capacity, LayerReduction, MinimalDescription};
pub use guarantee::{FormulaSize, Guarantee, NoGuarantee};
pub use held_out::held_out_bound;
pub use measures::NetworkMeasures;
pub use quantity::Quantity;

use crate::network::Network;

/// Theorem 3 (Goldberg and Jerrum), for `k` parameters in `s` inequalities of degree `d`: 2k·log₂(8e·s·d).
fn vc_of_formula(k: u64, s: u64, d: u64) -> f64 {
    2.0 * k as f64 * libm::log2(8.0 * std::f64::consts::E * (s * d) as f64)
}

/// Theorem 3 for a circuit of half-spaces, each with a bias and a weight for every input. `None` for a constant.
fn vc_of_circuit(inputs: usize, atoms: usize) -> Option<f64> {
    (atoms > 0).then(|| vc_of_formula(((inputs + 1) * atoms) as u64, atoms as u64, 1))
}

/// 2W·log₂(16e·2U·3^U), for W parameters and U hidden neurons. `None` without hidden neurons.
pub fn vc_no_data(network: &Network) -> Option<f64> {
    let neurons = network.hidden_neurons() as f64;
    // 3^U itself would overflow for the largest networks.
    let bits = libm::log2(32.0 * std::f64::consts::E * neurons) + neurons * libm::log2(3.0);
    (neurons > 0.0).then(|| 2.0 * network.parameter_count() as f64 * bits)
}

#[cfg(test)]
mod tests;
