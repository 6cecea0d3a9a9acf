//! One column's cells, as they were written and as numbers. While it has few different ones, as a label does, each takes a byte.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use serde::{Deserialize, Serialize};

use super::cell::{DecimalMark, TableCell};
use super::error::TableQuestion;
use crate::classifier::{tidied, truth_of};

/// Text with more values than this names its rows, and is no feature unless it is chosen.
pub const MOST_USUAL_VALUES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnKind {
    Number,
    Text,
    /// It numbers or names the rows, or its header says to leave it out.
    Index,
    Empty,
}

/// Why a cell gives no number.
#[derive(Clone, Copy, PartialEq)]
pub enum CellGap {
    Missing,
    Text,
    NotFinite,
}

/// A finite number, or a gap in the same eight bytes.
#[derive(Clone, Copy)]
struct PackedCell(f64);

impl PackedCell {
    fn new(cell: TableCell, decimal: Option<DecimalMark>) -> Self {
        Self(cell.value(decimal).unwrap_or(match cell {
            TableCell::Missing => f64::NAN,
            TableCell::Text => f64::NEG_INFINITY,
            _ => f64::INFINITY,
        }))
    }

    fn get(self) -> Result<f64, CellGap> {
        match self.0 {
            f64::NEG_INFINITY => Err(CellGap::Text),
            f64::INFINITY => Err(CellGap::NotFinite),
            value if value.is_nan() => Err(CellGap::Missing),
            value => Ok(value),
        }
    }
}

/// With at most 256 keys, a map needs no defence against collisions, and std's hash is slow on short ones.
#[derive(Default)]
struct QuickHash(u32);

impl Hasher for QuickHash {
    fn write(&mut self, bytes: &[u8]) {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| (hash.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9e37_79b9));
    }

    fn finish(&self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

#[derive(Default)]
pub struct TableColumn {
    decimal: Option<DecimalMark>,
    /// One for each code, or for each row once there are too many for codes.
    values: Vec<PackedCell>,
    /// The cell of each of those as it was written, one after another, and where each ends.
    written: String,
    ends: Vec<u32>,
    codes: Vec<u8>,
    spellings: HashMap<Box<str>, u8, BuildHasherDefault<QuickHash>>,
    has_many: bool,
    /// Whether every cell that is not empty is text, just as it is written.
    is_verbatim: bool,
    /// Whether a cell mixes letters and digits, as "PC 17599" does.
    has_code: bool,
    /// For each mark, whether some cell can only be read with it.
    pub proves: [bool; 2],
    /// For each mark, the first cell in which it may set off decimals or thousands.
    pub doubts: [Option<TableQuestion>; 2],
    /// Whether it has numbers without a percent sign, and with one.
    pub percents: [bool; 2],
}

/// A column as classes.
pub struct ColumnLabels<'a> {
    /// Sorted, by value if they are numbers.
    pub names: Vec<String>,
    codes: &'a [u8],
    of_code: Vec<Result<usize, CellGap>>,
}

impl ColumnLabels<'_> {
    pub fn class(&self, row: usize) -> Result<usize, CellGap> {
        self.of_code[usize::from(self.codes[row])]
    }
}

impl TableColumn {
    pub fn new(decimal: Option<DecimalMark>) -> Self {
        Self { decimal, ..Self::default() }
    }

    pub fn verbatim() -> Self {
        Self { is_verbatim: true, ..Self::default() }
    }

    fn text_of<'a>(&self, written: &'a str) -> &'a str {
        if self.is_verbatim { written } else { tidied(written) }
    }

    pub fn push(&mut self, written: &str, line: u32) {
        if !self.has_many {
            if let Some(&code) = self.spellings.get(written) {
                return self.codes.push(code);
            }
            if let Ok(code) = u8::try_from(self.values.len()) {
                self.spellings.insert(written.into(), code);
                self.codes.push(code);
            } else {
                self.give_up_codes();
            }
        }
        let text = self.text_of(written);
        let cell = if self.is_verbatim && !text.is_empty() { TableCell::Text } else { TableCell::of(text) };
        self.percents[usize::from(text.ends_with('%'))] |= cell.is_number();
        match cell {
            TableCell::Number(_, Some(mark)) => self.proves[mark as usize] = true,
            TableCell::Either(mark, [small, large]) => {
                let readings = [(mark, small), (mark.other(), large)];
                self.doubts[mark as usize].get_or_insert_with(|| TableQuestion::Decimal {
                    line,
                    cell: text.into(),
                    readings,
                });
            }
            TableCell::Text if !self.has_code => {
                self.has_code =
                    text.contains(char::is_alphabetic) && text.contains(|letter: char| letter.is_ascii_digit());
            }
            _ => {}
        }
        self.keep(PackedCell::new(cell, self.decimal), written);
    }

    fn keep(&mut self, value: PackedCell, written: &str) {
        self.values.push(value);
        self.written += written;
        self.ends.push(self.written.len() as u32);
    }

    fn give_up_codes(&mut self) {
        let mut plain = Self::default();
        self.codes.iter().for_each(|&code| plain.keep(self.values[usize::from(code)], self.written_at(code.into())));
        let Self { values, written, ends, codes, spellings, .. } = plain;
        *self = Self { values, written, ends, codes, spellings, has_many: true, ..std::mem::take(self) };
    }

    fn place(&self, row: usize) -> usize {
        if self.has_many { row } else { self.codes[row].into() }
    }

    fn written_at(&self, place: usize) -> &str {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.written[start as usize..self.ends[place] as usize]
    }

    /// A cell with the spaces and quotes that it was written with.
    pub fn written(&self, row: usize) -> &str {
        self.written_at(self.place(row))
    }

    /// Each spelling that it has, at least once, with its number if it is one.
    pub fn spellings(&self) -> impl Iterator<Item = (&str, Option<f64>)> {
        self.values.iter().enumerate().map(|(place, value)| (self.written_at(place), value.get().ok()))
    }

    pub fn number(&self, row: usize) -> Result<f64, CellGap> {
        self.values[self.place(row)].get()
    }

    /// Whether its words are True and False alone.
    pub fn holds_truths(&self) -> bool {
        let is_word = |place: &usize| self.values[*place].get() == Err(CellGap::Text);
        let mut words = (0..self.values.len()).filter(is_word).map(|place| tidied(self.written_at(place))).peekable();
        words.peek().is_some() && words.all(|word| truth_of(word).is_some())
    }

    pub fn numbers(&self) -> impl Iterator<Item = Result<f64, CellGap>> {
        (0..if self.has_many { self.values.len() } else { self.codes.len() }).map(|row| self.number(row))
    }

    /// Whether most of its filled cells are numbers, and not codes or grades of which only some have letters. `None` if
    /// it has none.
    pub fn is_numeric(&self) -> Option<bool> {
        let (numbers, texts) = self.numbers().fold((0, 0), |(numbers, texts), cell| match cell {
            Ok(_) => (numbers + 1, texts),
            Err(gap) => (numbers, texts + usize::from(gap == CellGap::Text)),
        });
        let is_coded = self.has_code && texts >= 3 && 4 * texts >= numbers && self.is_whole();
        // Such as 2, 4 and "more".
        let is_graded = texts >= 3 && self.values.len() <= MOST_USUAL_VALUES.min((numbers + texts) / 3);
        (numbers + texts > 0).then_some(numbers > texts && !is_coded && !is_graded)
    }

    pub fn is_whole(&self) -> bool {
        self.values.iter().filter_map(|value| value.get().ok()).all(|value| value.fract() == 0.0)
    }

    /// Whether each number is one more than the last.
    pub fn counts_up(&self) -> bool {
        self.numbers()
            .zip(self.numbers().skip(1))
            .all(|pair| matches!(pair, (Ok(last), Ok(next)) if next == last + 1.0))
    }

    /// Whether its numbers rise, from about 1 and by about 1.
    pub fn rises_from_one(&self) -> bool {
        let numbers: Vec<f64> = self.numbers().map(|cell| cell.unwrap_or(f64::NAN)).collect();
        numbers.windows(2).all(|pair| 1.0 <= pair[0] && pair[0] < pair[1] && pair[1] <= 3.0 * numbers.len() as f64)
    }

    /// Spellings of one number, such as "1" and "1.0", are one class.
    pub fn labels(&self) -> Option<ColumnLabels<'_>> {
        if self.has_many {
            return None;
        }
        // Among words, "10%" is a word too.
        let is_numeric = self.is_numeric() == Some(true);
        let key = |(place, value): (usize, &PackedCell)| match (value.get(), self.text_of(self.written_at(place))) {
            (Ok(value), text) if is_numeric || text.parse() == Ok(value) => Ok((value + 0.0, plain_name(text, value))),
            (Ok(_) | Err(CellGap::Text), text) => Ok((f64::INFINITY, text.to_owned())),
            (Err(gap), _) => Err(gap),
        };
        let keys: Vec<_> = self.values.iter().enumerate().map(key).collect();
        let order =
            |left: &&(f64, String), right: &&(f64, String)| left.0.total_cmp(&right.0).then(left.1.cmp(&right.1));
        let mut sorted: Vec<_> = keys.iter().flatten().collect();
        sorted.sort_by(order);
        sorted.dedup();
        let place = |key| sorted.partition_point(|other| order(other, &key).is_lt());
        let of_code = keys.iter().map(|key| key.as_ref().map(place).map_err(|gap| *gap)).collect();
        Some(ColumnLabels { names: sorted.iter().map(|(_, name)| name.clone()).collect(), codes: &self.codes, of_code })
    }
}

/// A number in its plainest spelling. A whole one keeps every digit, since long ones such as ids may share a float.
fn plain_name(text: &str, value: f64) -> String {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    // Zeros at the end may be decimals.
    let mut readings = std::iter::successors(Some(digits.trim_start_matches('0')), |digits| digits.strip_suffix('0'));
    match readings.find(|digits| digits.parse() == Ok(value.abs())) {
        Some(whole) => format!("{}{whole}", if value < 0.0 { "-" } else { "" }),
        None => (value + 0.0).to_string(),
    }
}
