//! Maass's Theorem 2: the weights of M_n for a labelling, written down without training.
//!
//! Level 1 has a pair of gates for each permutation k and value i, which test p ≥ w and p ≤ w for the row w at which
//! g_k holds i in column q. One of a pair always fires, and both do only when g_k(p, q) = i. So the n/2 pairs whose i
//! has a given bit sum to n/2 + 1 when g_k(p, q) has that bit, and to n/2 otherwise. Level 2 uses such sums to test
//! whether bit m of two permutations differs, and level 3 is an OR.

use super::gates::{ThresholdGate, ThresholdNetwork};
use super::labelling::{Labelling, MaassOrder};
use super::split::split;
use crate::base::text::subscript;

/// What a place in M_n is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateRole {
    Row(usize),
    Column(usize),
    Slice(usize),
    /// G⁺ or G⁻, for permutation `k` and one of its values.
    Compare {
        k: usize,
        value: usize,
        at_least: bool,
    },
    /// Fires when m is this bit.
    Bit(usize),
    /// Low for 0 and High for 1.
    Half(usize),
    /// Fires when m is `bit`, p is in the half of permutation `k`, and that bit is 1 in g_k and 0 in its partner.
    Differ {
        bit: usize,
        k: usize,
    },
    Output,
}

impl GateRole {
    /// The inputs, and then the three levels.
    pub fn rows(order: MaassOrder) -> [Vec<Self>; 4] {
        let n = order.n();
        let bits = order.bits();
        let compare = |place| Self::Compare { k: place / (2 * n), value: place / 2 % n, at_least: place % 2 == 0 };
        [
            (0..n).map(Self::Row).chain((0..n).map(Self::Column)).chain((0..bits).map(Self::Slice)).collect(),
            (0..8 * n).map(compare).chain((0..2).map(Self::Half)).chain((0..bits).map(Self::Bit)).collect(),
            (0..4 * bits).map(|place| Self::Differ { bit: place / 4, k: place % 4 }).collect(),
            vec![Self::Output],
        ]
    }

    pub fn name(self) -> String {
        match self {
            Self::Row(p) => format!("x{}", subscript(p + 1)),
            Self::Column(q) => format!("y{}", subscript(q + 1)),
            Self::Slice(m) => format!("u{}", subscript(m + 1)),
            Self::Compare { k, value, at_least } => {
                format!("G{}({}, {})", if at_least { '⁺' } else { '⁻' }, k + 1, value + 1)
            }
            Self::Bit(bit) => format!("Bit {}", bit + 1),
            Self::Half(half) => ["Low", "High"][half].to_owned(),
            Self::Differ { bit, k } => format!("C({}, {})", bit + 1, k + 1),
            Self::Output => "OR".to_owned(),
        }
    }

    /// Whether the gate `Differ { bit, k }` reads this one.
    fn feeds(self, bit: usize, k: usize) -> bool {
        match self {
            Self::Compare { k: compared, value, .. } => {
                compared / 2 == k / 2 && (value >> bit & 1 == 1) == (compared == k)
            }
            _ => self == Self::Bit(bit) || self == Self::Half(k / 2),
        }
    }
}

/// The four permutations of a column.
pub fn permutations(labelling: &Labelling, q: usize) -> [Vec<u8>; 4] {
    split(&(0..labelling.order().n()).map(|p| labelling.cell(p, q)).collect::<Vec<_>>())
}

pub fn build(labelling: &Labelling) -> ThresholdNetwork {
    let order = labelling.order();
    let n = order.n();
    let [inputs, first, second, third] = GateRole::rows(order);
    let columns: Vec<_> = (0..n).map(|q| permutations(labelling, q)).collect();
    let gate = |&role: &GateRole| match role {
        GateRole::Compare { k, value, at_least } => {
            let sign = if at_least { 1 } else { -1 };
            let row_in = |q: usize| columns[q][k].iter().take_while(|&&held| usize::from(held) != value).count();
            let from_rows = (0..n).map(|p| (p, sign * (p as i32 + 1)));
            let from_columns = (0..n).map(|q| (n + q, -sign * (row_in(q) as i32 + 1)));
            ThresholdGate { edges: from_rows.chain(from_columns).collect(), threshold: 0 }
        }
        GateRole::Bit(bit) => ThresholdGate::any_of([2 * n + bit]),
        GateRole::Half(half) => ThresholdGate::any_of(half * n / 2..(half + 1) * n / 2),
        GateRole::Differ { bit, k } => ThresholdGate {
            threshold: n as i32 + 4,
            ..ThresholdGate::any_of((0..first.len()).filter(|&at| first[at].feeds(bit, k)))
        },
        GateRole::Output => ThresholdGate::any_of(0..second.len()),
        GateRole::Row(_) | GateRole::Column(_) | GateRole::Slice(_) => unreachable!("inputs are on no level"),
    };
    ThresholdNetwork {
        inputs: inputs.len(),
        levels: [&first, &second, &third].map(|row| row.iter().map(gate).collect()).into(),
    }
}
