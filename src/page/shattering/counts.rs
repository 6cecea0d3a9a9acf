//! The size of M_n by formula, for any n = 2^bits, and the upper bound of Baum and Haussler.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaassCounts {
    pub n: u64,
    pub points: u64,
    /// One for each edge. Thresholds are not counted.
    pub weights: u64,
    /// The inputs, and the gates on levels 1 and 2.
    pub widths: [u64; 3],
}

impl MaassCounts {
    /// From M₂ to n = 2²⁰.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=20).map(Self::of)
    }

    pub fn of(bits: usize) -> Self {
        let n = 1 << bits;
        let bits = bits as u64;
        Self {
            n,
            points: n * n * bits,
            weights: 16 * n * n + (8 * bits + 1) * n + 13 * bits,
            widths: [2 * n + bits, 8 * n + bits + 2, 4 * bits],
        }
    }

    /// The smallest network with more points than `rival` counts.
    pub fn first_beyond(rival: fn(&Self) -> u64) -> Option<Self> {
        Self::all().find(|counts| counts.points > rival(counts))
    }

    /// The weights that depend on the labels. They are half as many numbers, each used with both signs.
    pub fn label_weights(&self) -> u64 {
        8 * self.n * self.n
    }

    pub fn points_per_weight(&self) -> f64 {
        self.points as f64 / self.weights as f64
    }
}

/// 2W·log₂(eN), rounded down, for N threshold gates with W weights and thresholds.
pub fn upper_bound(edges: u64, gates: u64) -> u64 {
    (2.0 * (edges + gates) as f64 * libm::log2(std::f64::consts::E * gates as f64)) as u64
}
