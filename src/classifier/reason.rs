//! Why a rule gives a row its class, and the smallest change that gives it another.

use std::ops::Range;

use super::statement::Statement;
use super::{Cell, Column};
use crate::base::text::{number_to, power_of_ten};
use crate::circuit::{Atom, NodeId};

/// The most columns that are changed together.
const MOST_CHANGES: usize = 3;
/// The most rows that are tried, which a rule of the usual size never reaches.
const MOST_TRIES: usize = 50_000;

/// A row near another, to which a rule gives another class.
#[derive(Clone, Debug, PartialEq)]
pub struct RowChange {
    /// Its inputs.
    pub row: Vec<f64>,
    /// The sum of each number's step as a share of its range. Another value of text counts as a half.
    pub size: f64,
}

impl Statement {
    /// The atoms that decide a row, each with its case: those that rule out the earlier cases, and meet its own.
    pub fn deciding_atoms(&self, row: &[f64]) -> Vec<(usize, NodeId)> {
        let reached = self.circuit.case_of(row).map_or(self.circuit.cases.len(), |place| place + 1);
        let of_case = |(place, case): (usize, &crate::analysis::short::ShortCase)| {
            case.circuit.cheapest_proof(&case.circuit.values(row)).into_iter().map(move |atom| (place, atom))
        };
        self.circuit.cases[..reached].iter().enumerate().flat_map(of_case).collect()
    }

    /// The least change that gives another class, among those of up to three columns, each of which takes the row just across an atom.
    pub fn smallest_change(&self, row: &[f64]) -> Option<RowChange> {
        let class = self.circuit.class(row);
        let columns: Vec<_> = self.used_columns().collect();
        let mut best: Option<RowChange> = None;
        let mut waiting = std::collections::VecDeque::from([(RowChange { row: row.to_vec(), size: 0.0 }, Vec::new())]);
        let mut tries = 0;
        while let Some((from, changed)) = waiting.pop_front().filter(|_| tries < MOST_TRIES) {
            for (place, (column, inputs)) in columns.iter().enumerate().filter(|(place, _)| !changed.contains(place)) {
                for step in self.steps(&from.row, column, inputs) {
                    let step = RowChange { size: from.size + step.size, ..step };
                    tries += 1;
                    if best.as_ref().is_some_and(|best| best.size <= step.size) {
                        continue;
                    }
                    if self.circuit.class(&step.row) != class {
                        best = Some(step);
                    } else if changed.len() + 1 < MOST_CHANGES {
                        waiting.push_back((step, [&changed[..], &[place]].concat()));
                    }
                }
            }
        }
        best
    }

    fn steps(&self, row: &[f64], column: &Column, inputs: &Range<usize>) -> Vec<RowChange> {
        let with = |input: usize, value: f64, size: f64| {
            let mut row = row.to_vec();
            row[inputs.clone()].fill(0.0);
            row[input] = value;
            RowChange { row, size }
        };
        if column.categories().is_some() {
            return inputs.clone().filter(|&input| row[input] == 0.0).map(|input| with(input, 1.0, 0.5)).collect();
        }
        let input = inputs.start;
        let [low, high] = self.ranges[input];
        let width = (high - low).max(f64::MIN_POSITIVE);
        let places = libm::log10(width).floor() - 2.0;
        let [up, down] = [places, -places].map(|places| power_of_ten(places.max(0.0)));
        let across = |atom: &Atom| {
            let value = atom.value(row);
            let crossing = (row[input] - value / atom.weights[input]) / up * down;
            let outward = if (value >= 0.0) == (atom.weights[input] > 0.0) { -1.0 } else { 1.0 };
            let near = [0.0, outward].map(|step| (crossing.round() + step) * up / down);
            let mut changes = near.into_iter().map(|new| with(input, new, (new - row[input]).abs() / width));
            changes.find(|change| change.size.is_finite() && (atom.value(&change.row) >= 0.0) != (value >= 0.0))
        };
        self.atoms().filter(|atom| atom.weights[input] != 0.0).filter_map(across).collect()
    }

    /// Such as "petal length were 4.9 and island were Dream".
    pub fn change_in_words(&self, row: &[f64], change: &RowChange) -> String {
        let changed = self.schema.spans().filter(|(_, inputs)| row[inputs.clone()] != change.row[inputs.clone()]);
        let words = changed.map(|(column, inputs)| match column.cell(&change.row[inputs]) {
            Cell::Number(number) => format!("{} were {}", column.name, number_to(number, 12)),
            Cell::Text(value) => format!("{} were {value}", column.name),
            Cell::Missing => format!("{} were missing", column.name),
        });
        words.collect::<Vec<_>>().join(" and ")
    }
}
