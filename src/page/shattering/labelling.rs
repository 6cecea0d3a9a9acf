//! The points that M_n shatters, and their labels.
//!
//! A point is three one-hot blocks: x, hot at p; y, hot at q; and u, hot at m. So a labelling is an n × n × log₂ n table.

use serde::{Deserialize, Serialize};

use crate::base::random::{Random, Stream};
use crate::base::text::subscript;

/// The size of a network that can be built: n = 2^bits, from 2 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaassOrder(u32);

impl MaassOrder {
    pub const SMALLEST: Self = Self(1);
    pub const LARGEST: Self = Self(6);

    /// The size n = 2^bits, for a constant.
    pub const fn with_bits(bits: u32) -> Self {
        assert!(Self::SMALLEST.0 <= bits && bits <= Self::LARGEST.0);
        Self(bits)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::SMALLEST.0..=Self::LARGEST.0).map(Self)
    }

    pub fn of(n: usize) -> Option<Self> {
        Self::all().find(|order| order.n() == n)
    }

    pub fn n(self) -> usize {
        1 << self.0
    }

    pub fn bits(self) -> usize {
        self.0 as usize
    }

    pub fn name(self) -> String {
        format!("M{}", subscript(self.n()))
    }

    pub fn spots(self) -> impl Iterator<Item = TablePoint> {
        let n = self.n();
        let bits = self.bits();
        (0..n * n * bits).map(move |index| TablePoint { p: index / bits / n, q: index / bits % n, m: index % bits })
    }

    /// A number below n in binary, with bit 1 on the right.
    pub fn binary(self, value: u8) -> String {
        format!("{value:0width$b}", width = self.bits())
    }
}

/// One point: a row, a column and a slice of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TablePoint {
    pub p: usize,
    pub q: usize,
    pub m: usize,
}

impl TablePoint {
    /// The three inputs that are 1.
    pub fn hot_inputs(self, order: MaassOrder) -> [usize; 3] {
        [self.p, order.n() + self.q, 2 * order.n() + self.m]
    }

    /// The nearest point of a table.
    pub fn within(self, order: MaassOrder) -> Self {
        Self { p: self.p.min(order.n() - 1), q: self.q.min(order.n() - 1), m: self.m.min(order.bits() - 1) }
    }
}

/// Row by row, each cell's labels as one number g(p, q), whose bit m is the label in slice m.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub struct Labelling(Vec<u8>);

impl Labelling {
    pub fn all_false(order: MaassOrder) -> Self {
        Self(vec![0; order.n() * order.n()])
    }

    pub fn random(order: MaassOrder, seed: u32) -> Self {
        let mut random = Random::new(seed, Stream::TrainPoints, 0);
        Self((0..order.n() * order.n()).map(|_| random.below(order.n()) as u8).collect())
    }

    /// The 16 labellings for n = 2.
    pub fn all_smallest() -> impl Iterator<Item = Self> {
        (0..16).map(|code| Self((0..4).map(|cell| code >> cell & 1).collect()))
    }

    pub fn order(&self) -> MaassOrder {
        MaassOrder(self.0.len().ilog2() / 2)
    }

    pub fn cell(&self, p: usize, q: usize) -> u8 {
        self.0[p * self.order().n() + q]
    }

    pub fn label(&self, TablePoint { p, q, m }: TablePoint) -> bool {
        self.cell(p, q) >> m & 1 == 1
    }

    /// Gives the label of `from` to the cells of its slice on the straight way to `to`.
    pub fn spread(&mut self, from: TablePoint, to: TablePoint) {
        let steps = from.p.abs_diff(to.p).max(from.q.abs_diff(to.q));
        for step in 1..=steps {
            let between = |start: usize, end: usize| (start * (steps - step) + end * step + steps / 2) / steps;
            let spot = TablePoint { p: between(from.p, to.p), q: between(from.q, to.q), ..from };
            if self.label(spot) != self.label(from) {
                self.flip(spot);
            }
        }
    }

    pub fn flip(&mut self, TablePoint { p, q, m }: TablePoint) {
        let n = self.order().n();
        self.0[p * n + q] ^= 1 << m;
    }
}

impl TryFrom<Vec<u8>> for Labelling {
    type Error = &'static str;

    fn try_from(cells: Vec<u8>) -> Result<Self, Self::Error> {
        match MaassOrder::all().find(|order| order.n() * order.n() == cells.len()) {
            None => Err("its table is not n × n for n = 2, 4, 8, 16, 32 or 64"),
            Some(order) if cells.iter().any(|&cell| usize::from(cell) >= order.n()) => {
                Err("a cell of its table has more than log₂ n labels")
            }
            Some(_) => Ok(Self(cells)),
        }
    }
}
