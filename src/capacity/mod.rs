//! The paper's MinimalDescrip and VC^Bool: how much of the network the boundary states can tell apart.
//!
//! It is a measure taken after training, not a guarantee.

mod rank;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::network::{States, on_bits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capacity {
    /// Parameters of the reduced formula.
    pub k: u64,
    /// Its inequalities, |Σ₀|².
    pub s: u64,
    /// Their degree.
    pub d: u64,
    /// 2k·log₂(8e·s·d).
    pub vc_bool: f64,
}

impl Capacity {
    /// `None` if Σ₀ is empty, as the classifier is then constant.
    pub fn of(inputs: usize, boundary: &States) -> Option<Self> {
        if boundary.is_empty() {
            return None;
        }
        let layout = boundary.layout();
        // Effective widths from the output back: r_l = min(m_l, t_l·r_{l+1}), and r_0 = n_0 + 1.
        let mut widths = vec![1];
        for layer in (0..layout.depth()).rev() {
            let rows: BTreeSet<&[u64]> = boundary.iter().map(|state| &state[layout.words_of(layer)]).collect();
            let ever_on = rows.iter().flat_map(|row| on_bits(row)).collect::<BTreeSet<_>>().len();
            widths.push(ever_on.min(rank::rank(&rows, layout.widths()[layer]) * widths[widths.len() - 1]));
        }
        widths.push(inputs + 1);
        let k = widths.windows(2).map(|pair| (pair[0] * pair[1].saturating_sub(1)) as u64).sum();
        let d = widths.iter().filter(|&&width| width > 1).count() as u64;
        let s = (boundary.len() as u64).pow(2);
        Some(Self { k, s, d, vc_bool: 2.0 * k as f64 * libm::log2(8.0 * std::f64::consts::E * (s * d) as f64) })
    }
}
