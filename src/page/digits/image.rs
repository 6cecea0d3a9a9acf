//! A handwritten digit, and sets of the ten digits.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::DigitsModelError;
use crate::network::Layer;
use crate::train::SparseInput;

pub const SIDE: usize = 28;
pub const PIXELS: usize = SIDE * SIDE;

/// Row by row from the top left, 0 for paper and 255 for ink. A network's inputs are these over 255.
pub type ImagePixels = [u8; PIXELS];

#[derive(Clone, Debug, PartialEq)]
pub struct DigitImage {
    pub digit: usize,
    pub ink: Box<[SparseInput]>,
}

impl DigitImage {
    pub fn new(digit: usize, pixels: &ImagePixels) -> Self {
        let ink =
            (0..).zip(pixels).filter(|(_, shade)| **shade > 0).map(|(place, &shade)| SparseInput { place, shade });
        Self { digit, ink: ink.collect() }
    }

    pub fn pixels(&self) -> ImagePixels {
        let mut pixels = [0; PIXELS];
        self.ink.iter().for_each(|ink| pixels[usize::from(ink.place)] = ink.shade);
        pixels
    }

    /// A linear layer's outputs.
    pub fn through(&self, layer: &Layer) -> Vec<f64> {
        let sum = |neuron| {
            let row = layer.row(neuron);
            let terms = self.ink.iter().map(|ink| row[usize::from(ink.place)] * f64::from(ink.shade));
            layer.bias[neuron] + terms.sum::<f64>() / 255.0
        };
        (0..layer.width()).map(sum).collect()
    }
}

/// Some of the digits 0 to 9. It is written as its members, such as "568".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DigitSet(u16);

impl DigitSet {
    pub const HIGH: Self = Self(0b11_1110_0000);

    pub fn which(mut test: impl FnMut(usize) -> bool) -> Self {
        Self((0..10).filter(|&digit| test(digit)).map(|digit| 1 << digit).sum())
    }

    pub fn has(self, digit: usize) -> bool {
        self.0 >> digit & 1 == 1
    }

    pub fn with(self, digit: usize, is_in: bool) -> Self {
        Self::which(|other| if other == digit { is_in } else { self.has(other) })
    }

    pub fn others(self) -> Self {
        Self::which(|digit| !self.has(digit))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..10).filter(move |&digit| self.has(digit))
    }
}

/// As in a sentence: "0, 2 and 5–9".
impl fmt::Display for DigitSet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut words = Vec::new();
        for run in self.iter().collect::<Vec<_>>().chunk_by(|a, b| a + 1 == *b) {
            match run {
                [first, _, .., last] => words.push(format!("{first}–{last}")),
                _ => words.extend(run.iter().map(usize::to_string)),
            }
        }
        match words.split_last() {
            None => formatter.write_str("no digit"),
            Some((only, [])) => formatter.write_str(only),
            Some((last, rest)) => write!(formatter, "{} and {last}", rest.join(", ")),
        }
    }
}

impl FromStr for DigitSet {
    type Err = DigitsModelError;

    fn from_str(text: &str) -> Result<Self, DigitsModelError> {
        if text.bytes().all(|letter| letter.is_ascii_digit()) {
            Ok(Self::which(|digit| text.as_bytes().contains(&(b'0' + digit as u8))))
        } else {
            Err(DigitsModelError::NotDigits)
        }
    }
}

impl TryFrom<String> for DigitSet {
    type Error = DigitsModelError;

    fn try_from(text: String) -> Result<Self, DigitsModelError> {
        text.parse()
    }
}

impl From<DigitSet> for String {
    fn from(digits: DigitSet) -> Self {
        digits.iter().map(|digit| digit.to_string()).collect()
    }
}
