//! A column of numbers: what fills its gaps, and how the user's data spells it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::cell::{Cell, CellFault, is_missing_word, tidied, truth_of};
use crate::base::decimal::place_of;

/// A 32-bit number keeps about this many decimal digits.
const SINGLE_DIGITS: u8 = 7;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// How a column of numbers is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Numbers {
    /// What stands for a missing number. Without it, such a row has no answer.
    #[serde(skip_serializing_if = "is_default")]
    pub fill: Option<f64>,
    /// How far storing one of its decimals in 32 bits can move it.
    #[serde(skip_serializing_if = "is_default")]
    pub rounding: f64,
    /// The decimal places of the data, if it keeps to a few. Whole numbers have 0.
    #[serde(skip_serializing_if = "is_default")]
    pub places: Option<u8>,
    /// Whether the data has True and False for 1 and 0.
    #[serde(skip_serializing_if = "is_default")]
    pub has_truths: bool,
    /// The words that the data has for a missing number, such as "?".
    #[serde(skip_serializing_if = "is_default")]
    pub gaps: BTreeSet<String>,
    /// The marks that the data has in its numbers, such as % or a decimal comma, each with what it stands for.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: BTreeMap<char, String>,
}

impl Numbers {
    pub(super) fn read(&self, cell: Cell) -> Result<f64, CellFault> {
        let filled = || self.fill.ok_or(CellFault::Missing);
        match cell {
            Cell::Number(number) if number.is_finite() => Ok(number),
            Cell::Number(number) if number.is_infinite() => Err(CellFault::NotANumber(number.to_string())),
            Cell::Number(_) | Cell::Missing => filled(),
            Cell::Text(text) if is_missing_word(tidied(text)) => filled(),
            Cell::Text(text) => {
                let number = truth_of(tidied(text)).map(f64::from).or_else(|| self.parsed(text));
                number.ok_or_else(|| CellFault::NotANumber(text.to_owned()))
            }
        }
    }

    /// The marks in the order in which they are replaced. A point between thousands goes before a comma becomes one.
    pub(crate) fn replacements(&self) -> impl Iterator<Item = (char, &str)> {
        self.marks.iter().rev().map(|(mark, plain)| (*mark, plain.as_str()))
    }

    fn parsed(&self, text: &str) -> Option<f64> {
        let plain = self.replacements().fold(text.trim().to_owned(), |text, (mark, plain)| text.replace(mark, plain));
        plain.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Notes how the data spells one cell, so that exports can read it. `number` is what the table's reader made of it.
    pub(crate) fn learn(&mut self, text: &str, number: Option<f64>) {
        let text = text.trim_matches(' ');
        match number {
            Some(number) if text.parse() == Ok(number) || self.parsed(text) == Some(number) => {}
            Some(number) => {
                let with = |has_comma| Self { marks: marks_in(text, has_comma), ..Self::default() };
                let fitting = [false, true].map(with).into_iter().find(|tried| tried.parsed(text) == Some(number));
                self.marks.extend(fitting.into_iter().flat_map(|found| found.marks));
            }
            None if is_missing_word(tidied(text)) => self.gaps.extend((!text.is_empty()).then(|| text.to_owned())),
            None => self.has_truths |= truth_of(text).is_some(),
        }
    }

    /// The power of ten of the least step that is worth telling a reader of, over a range.
    pub(crate) fn finest_place(&self, [low, high]: [f64; 2]) -> i32 {
        (place_of(high - low) - 2).max(self.places.map_or(-30, |places| -i32::from(places)))
    }

    /// Sets the places and the rounding from some of the column's numbers. Only short decimals can lie right on a short threshold.
    pub(crate) fn learn_precision(&mut self, numbers: impl Iterator<Item = f64> + Clone) {
        let numbers = numbers.filter(|&number| Some(number) != self.fill);
        let scale_of = |places: u8| f64::from(10_u32.pow(places.into()));
        let keeps_to = |scale: f64| numbers.clone().all(|number| (number * scale).round() / scale == number);
        self.places = (0..=SINGLE_DIGITS).find(|&places| keeps_to(scale_of(places)));
        let largest = numbers.clone().fold(0.0, |largest, number| number.abs().max(largest));
        // It stays well under the step between two values, so that no value changes sides.
        let rounding = |scale: f64| (largest * f64::from(f32::EPSILON)).min(0.1 / scale);
        self.rounding = self.places.filter(|&places| places > 0).map(scale_of).map_or(0.0, rounding);
    }
}

/// What each unusual letter of a number stands for.
fn marks_in(text: &str, has_decimal_comma: bool) -> BTreeMap<char, String> {
    let meaning = |letter: char| match letter {
        '0'..='9' | '+' | '-' | 'e' | 'E' => None,
        '.' if !has_decimal_comma => None,
        ',' if has_decimal_comma => Some('.'.to_string()),
        '−' | '–' | '－' | '(' => Some('-'.to_string()),
        '０'..='９' | '．' => char::from_u32(u32::from(letter) - 0xfee0).map(String::from),
        _ => Some(String::new()),
    };
    text.chars().filter_map(|letter| Some((letter, meaning(letter)?))).collect()
}
