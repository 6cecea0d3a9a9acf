//! A box of inputs, with any number of them.

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, BoundsError, check_side};

/// As a share of its distance from 0.
const THINNEST: f64 = 1e-11;

/// A box of inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cuboid {
    /// The least value of each input.
    pub min: Vec<f64>,
    /// The greatest value of each input.
    pub max: Vec<f64>,
}

impl Cuboid {
    /// Each side must rise, and be wide enough for atoms in 64-bit numbers to tell its points apart.
    pub(crate) fn new(min: Vec<f64>, max: Vec<f64>) -> Result<Self, BoundsError> {
        if min.is_empty() || min.len() != max.len() {
            return Err(BoundsError::Empty);
        }
        for (&low, &high) in min.iter().zip(&max) {
            check_side(low, high, THINNEST)?;
        }
        Ok(Self { min, max })
    }

    /// The box of a range for each input, if that is one.
    pub(crate) fn of_ranges(ranges: impl Iterator<Item = [f64; 2]>) -> Option<Self> {
        let (min, max) = ranges.map(<(f64, f64)>::from).unzip();
        Self::new(min, max).ok()
    }

    pub(crate) fn ranges(&self) -> Vec<[f64; 2]> {
        self.min.iter().zip(&self.max).map(|(&low, &high)| [low, high]).collect()
    }

    /// The side for data of some extent, which has 10% more at each end.
    pub(crate) fn padded(&[low, high]: &[f64; 2]) -> [f64; 2] {
        let margin = 0.1 * if high > low { high - low } else { low.abs().max(1.0) };
        [low - margin, high + margin]
    }

    pub(crate) fn inputs(&self) -> usize {
        self.min.len()
    }

    /// The least box around some points, if there are any. Its sides may have no width.
    pub(crate) fn around(mut points: impl Iterator<Item = impl AsRef<[f64]>>) -> Option<Self> {
        let first = points.next()?.as_ref().to_vec();
        let mut around = Self { min: first.clone(), max: first };
        for point in points {
            around.min.iter_mut().zip(point.as_ref()).for_each(|(least, value)| *least = least.min(*value));
            around.max.iter_mut().zip(point.as_ref()).for_each(|(most, value)| *most = most.max(*value));
        }
        Some(around)
    }

    /// The point of the box that is nearest to an input.
    pub(crate) fn nearest_to(&self, input: &[f64]) -> Vec<f64> {
        input.iter().zip(self.ranges()).map(|(value, [low, high])| value.clamp(low, high)).collect()
    }

    /// The same box, if it has two inputs.
    pub(crate) fn planar(&self) -> Option<Bounds> {
        Some(Bounds { min: self.min[..].try_into().ok()?, max: self.max[..].try_into().ok()? })
    }
}

impl From<Bounds> for Cuboid {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.to_vec(), max: bounds.max.to_vec() }
    }
}
