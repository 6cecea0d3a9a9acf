//! Why a rule gives a row its class, and the smallest change that gives it another.

use std::collections::VecDeque;
use std::ops::Range;

use super::statement::Statement;
use super::study::Study;
use super::{Cell, Column, Encoding};
use crate::analysis::short::ShortCase;
use crate::base::decimal::to_place;
use crate::base::order::sort_by_number;
use crate::base::text::{number_to, power_of_ten};
use crate::circuit::{Atom, NodeId};

/// The most columns that are moved across the rule's atoms together, and the most rows that are made so.
const MOST_CROSSINGS: usize = 3;
const MOST_CROSSED_ROWS: usize = 3000;
/// The most rows of the table that are tried as examples of another class.
const MOST_MODEL_ROWS: usize = 1000;
/// Of each of those two kinds, so many of the nearest are put to the network, and so many that pass are made smaller.
const MOST_ASKED: usize = 150;
const MOST_SHRUNK: usize = 4;
/// What a change counts for each column that it touches, and for another value of text.
const COLUMN_SIZE: f64 = 0.1;
const TEXT_SIZE: f64 = 0.5;
const HALVINGS: usize = 12;
/// The page waits for the search, so it asks the network only as often as takes about so many products, or a few times.
const MOST_PRODUCTS: usize = 30_000_000;
const FEW_ASKS: usize = 10;

/// A row near another, which gets another class.
#[derive(Clone, Debug, PartialEq)]
pub struct RowChange {
    /// Its inputs.
    pub row: Vec<f64>,
    /// The places of the columns that differ.
    pub columns: Vec<usize>,
}

impl Statement {
    /// The atoms that decide a row, each with its case: those that rule out the earlier cases, and meet its own.
    pub fn deciding_atoms(&self, row: &[f64]) -> Vec<(usize, NodeId)> {
        let reached = self.circuit.case_of(row).map_or(self.circuit.cases.len(), |place| place + 1);
        let of_case = |(place, case): (usize, &ShortCase)| {
            case.circuit.cheapest_proof(&case.circuit.values(row)).into_iter().map(move |atom| (place, atom))
        };
        self.circuit.cases[..reached].iter().enumerate().flat_map(of_case).collect()
    }

    /// The least change found after which the rule gives a row another class, and its study's network gives that one too.
    ///
    /// Each new value is in its column's range, and has no more decimals than the column. The columns at the places in
    /// `locked` stay as they are.
    pub fn smallest_change(&self, row: &[f64], study: Option<&Study>, locked: &[usize]) -> Option<RowChange> {
        let free =
            self.schema.spans().enumerate().filter(|(place, (column, _))| column.is_read() && !locked.contains(place));
        let levers = free
            .map(|(place, (column, inputs))| Lever::new(place, column, self.ranges[inputs.start], inputs))
            .collect();
        let asks = study.map_or(0, |study| FEW_ASKS + MOST_PRODUCTS / study.classifier.network.parameter_count());
        let search =
            ChangeSearch { rule: self, study, row, class: self.circuit.class(row), levers, asks_left: asks.into() };
        let starts =
            [search.crossed_rows(), search.model_rows()].into_iter().flat_map(|rows| search.nearest_flips(rows));
        let best = starts
            .map(|start| search.shrunk(start))
            .min_by(|left, right| search.size(left).total_cmp(&search.size(right)))?;
        let columns =
            search.levers.iter().filter(|lever| lever.size(row, &best) > 0.0).map(|lever| lever.place).collect();
        Some(RowChange { row: best, columns })
    }

    /// Such as "petal length were 4.9 and island were Dream".
    pub fn change_in_words(&self, change: &RowChange) -> String {
        let changed = self.schema.spans().enumerate().filter(|(place, _)| change.columns.contains(place));
        let words = changed.map(|(_, (column, inputs))| match column.cell(&change.row[inputs]) {
            Cell::Number(number) => format!("{} were {}", column.name, number_to(number, 12)),
            Cell::Text(value) => format!("{} were {value}", column.name),
            Cell::Missing => format!("{} were missing", column.name),
        });
        match &words.collect::<Vec<_>>()[..] {
            [some @ .., last] if some.len() > 1 => format!("{} and {last}", some.join(", ")),
            few => few.join(" and "),
        }
    }
}

/// A column that may be changed.
struct Lever<'a> {
    place: usize,
    column: &'a Column,
    inputs: Range<usize>,
    range: [f64; 2],
    /// For a number, the power of ten of its least step.
    step: Option<i32>,
}

impl<'a> Lever<'a> {
    fn new(place: usize, column: &'a Column, range: [f64; 2], inputs: Range<usize>) -> Self {
        let step =
            if let Encoding::Numbers(numbers) = &column.encoding { Some(numbers.finest_place(range)) } else { None };
        Self { place, column, inputs, range, step }
    }

    /// The nearest number that the column could hold.
    fn possible(&self, value: f64, step: i32) -> f64 {
        to_place(value, step, 0.5).max(self.range[0]).min(self.range[1])
    }

    /// A number's move counts as a share of its range.
    fn size(&self, from: &[f64], to: &[f64]) -> f64 {
        let input = self.inputs.start;
        match self.column.categories() {
            _ if from[self.inputs.clone()] == to[self.inputs.clone()] => 0.0,
            Some(_) => COLUMN_SIZE + TEXT_SIZE,
            None => {
                COLUMN_SIZE + (to[input] - from[input]).abs() / (self.range[1] - self.range[0]).max(f64::MIN_POSITIVE)
            }
        }
    }

    fn with(&self, row: &[f64], input: usize, value: f64) -> Vec<f64> {
        let mut row = row.to_vec();
        row[self.inputs.clone()].fill(0.0);
        row[input] = value;
        row
    }

    /// A row with each other value of text, or with its number at each end and just across each atom.
    fn moves(&self, row: &[f64], rule: &Statement) -> Vec<Vec<f64>> {
        let input = self.inputs.start;
        let Some(step) = self.step else {
            let missing = self.column.categories().and_then(|categories| Some(input + categories.missing?));
            let others = self.inputs.clone().filter(|&other| row[other] == 0.0 && Some(other) != missing);
            return others.map(|other| self.with(row, other, 1.0)).collect();
        };
        let across = |atom: &Atom| {
            let distance = -atom.value(row) / atom.weights[input];
            row[input] + distance + power_of_ten(step.into()).copysign(distance)
        };
        let values = rule.atoms().filter(|atom| atom.weights[input] != 0.0).map(across).chain(self.range);
        let mut values: Vec<f64> =
            values.map(|value| self.possible(value, step)).filter(|&value| value != row[input]).collect();
        sort_by_number(&mut values, |value| *value);
        values.dedup();
        values.into_iter().map(|value| self.with(row, input, value)).collect()
    }
}

struct ChangeSearch<'a> {
    rule: &'a Statement,
    study: Option<&'a Study>,
    row: &'a [f64],
    /// What the rule gives that row.
    class: usize,
    levers: Vec<Lever<'a>>,
    asks_left: std::cell::Cell<usize>,
}

impl ChangeSearch<'_> {
    fn size(&self, changed: &[f64]) -> f64 {
        self.levers.iter().map(|lever| lever.size(self.row, changed)).sum()
    }

    fn flips(&self, changed: &[f64]) -> bool {
        let class = self.rule.circuit.class(changed);
        let may_ask = || self.asks_left.replace(self.asks_left.get().saturating_sub(1)) > 0;
        class != self.class && self.study.is_none_or(|study| may_ask() && study.classifier.class(changed) == class)
    }

    /// The row with one of the rule's columns moved, then with two, and so on.
    fn crossed_rows(&self) -> Vec<Vec<f64>> {
        let used: Vec<_> = self.rule.used_columns().map(|(_, inputs)| inputs).collect();
        let levers: Vec<&Lever> = self.levers.iter().filter(|lever| used.contains(&lever.inputs)).collect();
        let mut rows = Vec::new();
        let mut waiting = VecDeque::from([(self.row.to_vec(), 0, MOST_CROSSINGS)]);
        while let Some((from, first_lever, moves_left)) = waiting.pop_front().filter(|_| rows.len() < MOST_CROSSED_ROWS)
        {
            for (place, lever) in levers.iter().enumerate().skip(first_lever) {
                for moved in lever.moves(&from, self.rule) {
                    waiting.extend((moves_left > 1).then(|| (moved.clone(), place + 1, moves_left - 1)));
                    rows.push(moved);
                }
            }
        }
        rows
    }

    /// The row made as like each of the table's as it may be. The network can need columns that the rule does not read.
    fn model_rows(&self) -> Vec<Vec<f64>> {
        let rows = self
            .study
            .into_iter()
            .flat_map(|study| study.rows.iter().step_by(study.rows.len().div_ceil(MOST_MODEL_ROWS).max(1)));
        let like = |model: &[f64]| {
            let mut row = self.row.to_vec();
            for lever @ Lever { inputs, .. } in &self.levers {
                match lever.step {
                    Some(step) => row[inputs.start] = lever.possible(model[inputs.start], step),
                    None if model[inputs.clone()].contains(&1.0) => {
                        row[inputs.clone()].copy_from_slice(&model[inputs.clone()])
                    }
                    None => {}
                }
            }
            row
        };
        rows.map(|model| like(model.values)).collect()
    }

    fn nearest_flips(&self, mut rows: Vec<Vec<f64>>) -> impl Iterator<Item = Vec<f64>> {
        rows.retain(|row| self.rule.circuit.class(row) != self.class);
        let mut sized: Vec<_> = rows.into_iter().map(|row| (self.size(&row), row)).collect();
        sort_by_number(&mut sized, |(size, _)| *size);
        sized.into_iter().take(MOST_ASKED).map(|(_, row)| row).filter(|row| self.flips(row)).take(MOST_SHRUNK)
    }

    /// With every column put back that can be, and then each number moved back as far as it can.
    fn shrunk(&self, mut changed: Vec<f64>) -> Vec<f64> {
        let mut moved: Vec<&Lever> = self.levers.iter().filter(|lever| lever.size(self.row, &changed) > 0.0).collect();
        sort_by_number(&mut moved, |lever| lever.size(self.row, &changed));
        moved.retain(|Lever { inputs, .. }| {
            let mut less = changed.clone();
            less[inputs.clone()].copy_from_slice(&self.row[inputs.clone()]);
            let is_needed = !self.flips(&less);
            if !is_needed {
                changed = less;
            }
            is_needed
        });
        for (lever, step) in moved.into_iter().filter_map(|lever| Some((lever, lever.step?))) {
            let input = lever.inputs.start;
            let mut too_near = self.row[input];
            for _ in 0..HALVINGS {
                let middle = too_near.midpoint(changed[input]);
                let less = lever.with(&changed, input, lever.possible(middle, step));
                if self.flips(&less) && less[input] != changed[input] { changed = less } else { too_near = middle }
            }
        }
        changed
    }
}
