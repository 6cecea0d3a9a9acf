//! One number for each example, four at a time.

use std::rc::Rc;

use wide::f32x4;

/// Padded with zeros, which have no weight. A copy shares its numbers.
#[derive(Clone, Default)]
pub struct Lanes(Rc<[f32x4]>);

impl Lanes {
    pub fn of(values: impl IntoIterator<Item = f32>) -> Self {
        let mut values: Vec<f32> = values.into_iter().collect();
        values.resize(values.len().next_multiple_of(4), 0.0);
        Self(values.as_chunks().0.iter().map(|&four| f32x4::from_array(four)).collect())
    }

    pub fn values(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn filled(&self, value: f32) -> Self {
        self.map(|_| f32x4::splat(value))
    }

    pub fn map(&self, change: impl Fn(f32x4) -> f32x4) -> Self {
        Self(self.0.iter().map(|&four| change(four)).collect())
    }

    pub fn with(&self, other: &Self, join: impl Fn(f32x4, f32x4) -> f32x4) -> Self {
        Self(self.0.iter().zip(&*other.0).map(|(&this, &other)| join(this, other)).collect())
    }

    pub fn times(&self, other: &Self) -> Self {
        self.with(other, |this, other| this * other)
    }

    pub fn dot(&self, other: &Self) -> f64 {
        // Two sums, so that one need not wait for the other.
        let (these_pairs, these_rest) = self.0.as_chunks::<2>();
        let (other_pairs, other_rest) = other.0.as_chunks::<2>();
        let mut sums = [f32x4::ZERO; 2];
        for (this, other) in these_pairs.iter().zip(other_pairs) {
            sums = [sums[0] + this[0] * other[0], sums[1] + this[1] * other[1]];
        }
        let rest = these_rest.iter().zip(other_rest).fold(sums[0] + sums[1], |sum, (&this, &other)| sum + this * other);
        rest.to_array().into_iter().map(f64::from).sum()
    }
}
