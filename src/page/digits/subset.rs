//! The images that a node calls True, and the pictures that show what they have in common.

use serde::{Deserialize, Serialize};

use super::image::{DigitImage, PIXELS, SIDE};
use crate::base::bits::BitSet;

/// The rim of an image that an array leaves out, since hardly any ink reaches it.
const RIM: usize = 2;
const CELL: usize = SIDE - 2 * RIM;
/// The width of an array, in pixels. It has ten cells across and two down.
pub const ARRAY_WIDTH: usize = 10 * CELL;
/// A mean image is blank below the first of these shares of ink and full above the second, which undoes its blur.
const INK_RANGE: [f64; 2] = [0.15, 0.65];

/// Some images of a list, by their places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ImageSubset {
    #[serde(with = "crate::base::bulk")]
    words: Vec<u64>,
    /// How many of the list's first images were looked at.
    among: usize,
}

impl ImageSubset {
    pub fn of(bits: &BitSet, among: usize) -> Self {
        Self { words: bits.words().to_vec(), among }
    }

    /// The images that are in it, or else those that are not.
    fn side<'a>(&self, images: &[&'a DigitImage], is_in: bool) -> Vec<&'a DigitImage> {
        let bits = BitSet::from_words(self.words.clone());
        (0..self.among)
            .zip(images)
            .filter(|&(place, _)| bits.contains(place) == is_in)
            .map(|(_, image)| *image)
            .collect()
    }

    /// Figure 3's 2×10 array, row by row. A cell is the mean of a digit's images on one side, as strong as their share
    /// of that digit. Those that are in the subset are above, from 0 to 1, and the others below, from 0 to −1.
    pub fn array(&self, images: &[&DigitImage]) -> Vec<f64> {
        let images = images.get(..self.among).unwrap_or(images);
        let mut array = vec![0.0; 2 * CELL * ARRAY_WIDTH];
        for (row, sign) in [1.0, -1.0].into_iter().enumerate() {
            let side = self.side(images, row == 0);
            for digit in 0..10 {
                let members = of_digit(&side, digit);
                let share = members.len() as f64 / of_digit(images, digit).len().max(1) as f64;
                let mean = sharpened_mean(&members);
                for place in 0..CELL * CELL {
                    let [y, x] = [place / CELL, place % CELL];
                    let ink = mean[(RIM + y) * SIDE + RIM + x];
                    array[(row * CELL + y) * ARRAY_WIDTH + digit * CELL + x] = sign * share * ink;
                }
            }
        }
        array
    }

    /// Up to `count` images that show how one side differs from the other, in order of their digits. A digit gets
    /// places by how much larger its share of this side is than of the other, so no digit is on both.
    pub fn sample<'a>(&self, images: &[&'a DigitImage], is_in: bool, count: usize) -> Vec<&'a DigitImage> {
        let [side, other] = [is_in, !is_in].map(|is_in| self.side(images, is_in));
        let share = |side: &[&DigitImage], digit| of_digit(side, digit).len() as f64 / side.len().max(1) as f64;
        let leads: Vec<f64> = (0..10).map(|digit| (share(&side, digit) - share(&other, digit)).max(0.0)).collect();
        let total: f64 = leads.iter().sum();
        let mut sample = Vec::new();
        let mut reached = 0.0;
        for (digit, lead) in leads.iter().enumerate().filter(|(_, lead)| **lead > 0.0) {
            reached += lead;
            let places = (count as f64 * reached / total).round() as usize;
            sample.extend(of_digit(&side, digit).into_iter().take(places.saturating_sub(sample.len())));
        }
        sample
    }
}

fn of_digit<'a>(images: &[&'a DigitImage], digit: usize) -> Vec<&'a DigitImage> {
    images.iter().copied().filter(|image| image.digit == digit).collect()
}

fn sharpened_mean(images: &[&DigitImage]) -> [f64; PIXELS] {
    let mut sums = [0; PIXELS];
    for image in images {
        for ink in &image.ink {
            sums[usize::from(ink.place)] += u32::from(ink.shade);
        }
    }
    let [blank, full] = INK_RANGE;
    let most = 255.0 * images.len().max(1) as f64;
    sums.map(|sum| ((f64::from(sum) / most - blank) / (full - blank)).clamp(0.0, 1.0))
}
