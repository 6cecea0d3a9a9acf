//! Copies of rows, moved a little, that could have been rows of the table.
//!
//! A number moves by its rank in its column. So a long tail, a heap of zeros and whole numbers all keep their shape.

use super::{RuleColumn, RuleColumnKind};
use crate::base::decimal::to_place;
use crate::base::random::Random;

/// A number moves by this share of the way between two other rows, which keeps the correlations. For half of the copies
/// those are of its class, and for the rest they are any.
const ALONG_CLASS: f64 = 0.8;
const ALONG_TABLE: f64 = 0.4;
/// It also moves by noise of this deviation, in the log odds of its rank.
const NOISE: f64 = 0.45;
/// The chances that a column of text takes its value from one of those two, and from any row.
const TEXT_OF_KIN: f64 = 0.25;
const TEXT_OF_ANY: f64 = 0.08;
/// The ranks of a column are those among at most so many rows.
const MOST_RANKS: usize = 4000;

/// A column's values in order.
struct Ranking(Vec<f64>);

impl Ranking {
    fn of(rows: &[&[f64]], input: usize) -> Self {
        let mut values: Vec<f64> = rows.iter().step_by(rows.len().div_ceil(MOST_RANKS)).map(|row| row[input]).collect();
        values.sort_unstable_by(f64::total_cmp);
        Self(values)
    }

    /// The odds that another value is below this one.
    fn odds(&self, value: f64) -> f64 {
        let below = self.0.partition_point(|&other| other < value) + self.0.partition_point(|&other| other <= value);
        (below as f64 + 1.0) / ((2 * self.0.len() - below) as f64 + 1.0)
    }

    fn value(&self, odds: f64, places: Option<u8>) -> f64 {
        let last = self.0.len() - 1;
        let rank = (odds / (1.0 + odds) * (last + 2) as f64 - 1.0).clamp(0.0, last as f64);
        let [low, high] = [rank.floor(), rank.ceil()].map(|rank| self.0[rank as usize]);
        let value = low + rank.fract() * (high - low);
        places.map_or(value, |places| to_place(value, -i32::from(places), 0.5).clamp(low, high))
    }
}

pub struct Jitter<'a> {
    rows: &'a [&'a [f64]],
    columns: Vec<(&'a RuleColumn, Ranking)>,
}

impl<'a> Jitter<'a> {
    pub fn new(rows: &'a [&'a [f64]], columns: &'a [RuleColumn]) -> Self {
        Self { rows, columns: columns.iter().map(|column| (column, Ranking::of(rows, column.inputs.start))).collect() }
    }

    /// A copy of one of the rows of a class, moved by about `reach` times the usual. The more rows the class has, the
    /// smaller are the gaps for copies to fill.
    pub fn copy(&self, row: &[f64], class: &[&[f64]], reach: f64, random: &mut Random) -> Vec<f64> {
        let reach = reach * random.between(0.1, 1.4) * (50.0 / class.len() as f64).sqrt().sqrt().min(1.0);
        let (kin, along) = if random.unit() < 0.5 { (self.rows, ALONG_TABLE) } else { (class, ALONG_CLASS) };
        let [from, to, any] = [kin, kin, self.rows].map(|rows| rows[random.below(rows.len())]);
        let mut copy = row.to_vec();
        for (RuleColumn { inputs, kind, .. }, ranking) in &self.columns {
            if let RuleColumnKind::Number(places) = kind {
                let [start, from, to] = [row, from, to].map(|row| ranking.odds(row[inputs.start]));
                let step = along * libm::log(to / from) + NOISE * random.normal();
                copy[inputs.start] = ranking.value(start * libm::exp(reach * step), *places);
            } else {
                let lender = match random.unit() / reach {
                    ..TEXT_OF_ANY => any,
                    chance if chance < TEXT_OF_ANY + TEXT_OF_KIN => to,
                    _ => row,
                };
                copy[inputs.clone()].copy_from_slice(&lender[inputs.clone()]);
            }
        }
        copy
    }
}
