//! Vectors in 64-bit numbers with a sound bound on their error. They decide nearly every sign, and say when they
//! cannot.
//!
//! Each bound allows for more roundings than were made. After an overflow it is infinite or NaN, and decides nothing.

use std::array::from_fn;

use dashu_int::IBig;

use super::whole::ratio;

/// The first place is the homogeneous one, and unused places hold 0.
pub const PLACES: usize = 8;
/// Added to the error of what is not known to be 0. It covers underflow, and products of two stay normal numbers.
const FLOOR: f64 = 1e-150;
/// The error of a quotient of whole numbers, and of summing [`PLACES`] products with it, as a share of its size.
const ROUNDING: f64 = 16.0 * f64::EPSILON;
/// Covers the rounding of the bounds themselves.
const MARGIN: f64 = 1.0 + 1e-11;

/// A vector that is within `error` of `centre` in each place.
#[derive(Clone, Copy, Default)]
pub struct Enclosure {
    pub centre: [f64; PLACES],
    error: [f64; PLACES],
    /// The places that are not known to be exactly 0, as bits.
    pub support: u8,
}

impl Enclosure {
    /// A vector of which only the support is known.
    pub fn unknown(support: u8) -> Self {
        Self { centre: [0.0; PLACES], error: [f64::NAN; PLACES], support }
    }

    pub fn of_ratios(numerators: &[IBig], denominator: &IBig) -> Self {
        let mut enclosure = Self::default();
        for (place, numerator) in numerators.iter().enumerate().filter(|(_, numerator)| !numerator.is_zero()) {
            enclosure.centre[place] = ratio(numerator, denominator);
            enclosure.error[place] = ROUNDING * enclosure.centre[place].abs() + FLOOR;
            enclosure.support |= 1 << place;
        }
        enclosure
    }

    /// Σ weight·vector + `constant`, of at most `count` terms. Each weight is a rounded quotient that is not 0.
    pub fn combine<'a>(terms: impl Iterator<Item = (f64, &'a Self)>, count: usize, constant: &Self) -> Self {
        let rounding = (count as f64) * f64::EPSILON + 2.0 * ROUNDING;
        let mut sum = *constant;
        sum.error[0] += rounding * constant.centre[0].abs();
        for (weight, term) in terms {
            let size = weight.abs() + FLOOR;
            for place in 0..PLACES {
                sum.centre[place] += weight * term.centre[place];
                sum.error[place] += size * (term.error[place] + rounding * term.centre[place].abs());
            }
            sum.support |= term.support;
        }
        sum.widened()
    }

    /// A vector whose sizes and errors are at least those of both, so that a map's error at it is too.
    pub fn outweighing(self, other: &Self) -> Self {
        Self {
            centre: from_fn(|place| self.centre[place].abs().max(other.centre[place].abs())),
            error: from_fn(|place| self.error[place].max(other.error[place])),
            support: self.support | other.support,
        }
    }

    fn widened(self) -> Self {
        let floor = |place: usize| if self.support >> place & 1 == 1 { FLOOR } else { 0.0 };
        Self { error: from_fn(|place| self.error[place] * MARGIN + floor(place)), ..self }
    }

    /// An affine map's value at a point, and a bound on the error of that.
    #[inline(always)]
    pub fn at(&self, point: &Self) -> [f64; 2] {
        let mut value = 0.0;
        let mut error = 0.0;
        for place in 0..PLACES {
            value += self.centre[place] * point.centre[place];
            error += (self.centre[place].abs() + self.error[place]) * point.error[place]
                + self.error[place] * point.centre[place].abs();
        }
        [value, error * MARGIN + f64::MIN_POSITIVE]
    }

    /// The point between two others at which an affine map is 0, given that it is negative at the first and positive at
    /// the second.
    pub fn crossing(&self, [low, high]: [&Self; 2]) -> Self {
        let [value_at_low, depth_error] = self.at(low);
        let [value_at_high, height_error] = self.at(high);
        let depth = (-value_at_low).max(0.0);
        let height = value_at_high.max(0.0);
        let errors = depth_error + height_error;
        // The shares of the two ends, and how far off either may be.
        let [back, forth, slip] = if depth + height > 2.0 * errors {
            let [back, forth] = [height, depth].map(|part| part / (depth + height));
            [back, forth, (depth_error * back + height_error * forth) / (depth + height - errors) + FLOOR]
        } else {
            [0.5, 0.5, 0.5]
        };
        let error = |place: usize| {
            let [from, to] = [low.centre[place], high.centre[place]];
            (back + slip) * low.error[place]
                + (forth + slip) * high.error[place]
                + slip * (to - from).abs()
                + ROUNDING * (back * from.abs() + forth * to.abs())
        };
        let centre = from_fn(|place| back * low.centre[place] + forth * high.centre[place]);
        Self { centre, error: from_fn(error), support: low.support | high.support }.widened()
    }
}
