//! From values to places on a chart, and the ticks that mark them.

use crate::base::text::{self, grouped};

const MAX_LOG_TICKS: f64 = 8.0;

/// A range of values, laid between two places.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    is_log: bool,
    /// Exponents, on a log scale.
    range: [f64; 2],
    /// The places of the least value and the greatest.
    pub ends: [f64; 2],
}

impl Scale {
    pub fn linear(range: [f64; 2], ends: [f64; 2]) -> Self {
        Self { is_log: false, range, ends }
    }

    /// From the least value that it can show to the greatest.
    pub fn tight(is_log: bool, values: impl Iterator<Item = f64>, ends: [f64; 2]) -> Self {
        let unit = Self { is_log, range: [0.0, 1.0], ends };
        let spans = values.filter(|&value| unit.can_show(value)).map(|value| [unit.stretched(value); 2]);
        let Some([low, high]) = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else { return unit };
        let room = if low < high {
            0.0
        } else if is_log {
            0.5
        } else {
            0.5 * low.abs().max(1.0)
        };
        Self { range: [low - room, high + room], ..unit }
    }

    /// A linear one with a little room at both ends.
    pub fn around(values: impl Iterator<Item = f64>, ends: [f64; 2]) -> Self {
        let [low, high] = Self::tight(false, values, ends).range;
        let room = 0.04 * (high - low);
        Self::linear([low - room, high + room], ends)
    }

    /// Widened to whole powers of ten, or else to take in 0 and leave some room on top.
    pub fn rounded(self) -> Self {
        let [low, high] = self.range;
        Self { range: if self.is_log { [low.floor(), high.ceil()] } else { [low.min(0.0), 1.05 * high] }, ..self }
    }

    /// The same values between other places.
    pub fn between(self, ends: [f64; 2]) -> Self {
        Self { ends, ..self }
    }

    pub fn can_show(self, value: f64) -> bool {
        !self.is_log || value > 0.0
    }

    fn stretched(self, value: f64) -> f64 {
        if self.is_log { libm::log10(value.max(0.0)) } else { value }
    }

    /// Values off the scale go to its nearer end.
    pub fn place(self, value: f64) -> f64 {
        let share = (self.stretched(value) - self.range[0]) / (self.range[1] - self.range[0]);
        self.ends[0] + share.clamp(0.0, 1.0) * (self.ends[1] - self.ends[0])
    }

    /// The value at a place, on a linear scale.
    pub fn value_at(self, place: f64) -> f64 {
        Self::linear(self.ends, self.range).place(place)
    }

    pub fn middle(self) -> f64 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// Round values, each with its label.
    pub fn ticks(self) -> Vec<(f64, String)> {
        let [low, high] = self.range;
        if !self.is_log {
            return text::ticks(low, high);
        }
        let stride = ((high - low) / MAX_LOG_TICKS).ceil().max(1.0) as i32;
        let exponents = (low.ceil() as i32..=high.floor() as i32).filter(|exponent| exponent % stride == 0);
        exponents.map(|exponent| (libm::exp10(exponent.into()), power_of_ten(exponent))).collect()
    }
}

fn power_of_ten(exponent: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    match exponent {
        -3..0 => text::number(libm::exp10(exponent.into())),
        0..=4 => grouped(10_usize.pow(exponent as u32)),
        _ => {
            let raise = |sign: char| sign.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
            format!("10{}", exponent.to_string().chars().map(raise).collect::<String>())
        }
    }
}
