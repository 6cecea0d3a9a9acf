//! Labelled points that a circuit must get right, and sets of them as bits.

use super::knife::{Meter, centre};
use super::plane::{Plane, Spot};
use super::regions::Regions;

/// A set of points, 64 to a word.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Set(Vec<u64>);

impl Set {
    pub fn of<T>(items: &[T], holds: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::default();
        set.extend(items, holds);
        set
    }

    /// Catches up with a list that has grown.
    pub fn extend<T>(&mut self, items: &[T], holds: impl Fn(&T) -> bool) {
        self.0.pop();
        let word = |chunk: &[T]| chunk.iter().rev().fold(0, |word, item| word << 1 | u64::from(holds(item)));
        self.0.extend(items.chunks(64).skip(self.0.len()).map(word));
    }

    pub fn words(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn first(&self) -> Option<usize> {
        crate::network::on_bits(&self.0).next()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.shared(self)
    }

    /// The number of points in both.
    pub fn shared(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(own, its)| (own & its).count_ones() as usize).sum()
    }

    /// Those of this set at which `other` has this value.
    pub fn with(&self, other: &Self, value: bool) -> Self {
        let flip = if value { 0 } else { u64::MAX };
        Self(self.0.iter().zip(&other.0).map(|(own, its)| own & (its ^ flip)).collect())
    }

    pub fn sparse(&self) -> Sparse {
        Sparse(self.0.iter().copied().enumerate().filter(|&(_, word)| word != 0).collect())
    }

    pub fn or(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(own, its)| own | its).collect())
    }
}

/// The words of a set that hold a point, with their places.
pub struct Sparse(Vec<(usize, u64)>);

impl Sparse {
    pub fn words(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn shared(&self, other: &Set) -> u64 {
        self.0.iter().map(|&(place, word)| u64::from((word & other.0[place]).count_ones())).sum()
    }
}

/// Points of the reduced space, with the network's labels.
pub struct Witnesses(pub Vec<(Spot, bool)>);

impl Witnesses {
    /// One inside each piece, and one on either side of each wall.
    pub fn of(regions: &Regions) -> Self {
        let inside = regions.pieces.iter().map(|piece| (centre(regions.corners(piece)), piece.label));
        Self(inside.chain(regions.walls.iter().flat_map(|wall| wall.beside.iter().copied())).collect())
    }

    /// The False ones and the True ones.
    pub fn by_label(&self) -> [Set; 2] {
        [false, true].map(|wanted| Set::of(&self.0, |&(_, label)| label == wanted))
    }

    /// Brings up to date the set of those on a plane's True side.
    pub fn mark(&self, plane: &Plane, set: &mut Set, meter: &mut Meter) {
        let before = set.words();
        set.extend(&self.0, |(spot, _)| plane.at(spot) >= 0.0);
        meter.spent += 64 * (set.words() + 1 - before);
    }
}
