//! Sets of places in a list, 64 to a word.
//!
//! An operation on two sets takes them to be of one list.

/// Some of the items of a list, by their places.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    /// The items that pass a test.
    pub fn of<T>(items: &[T], holds: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::default();
        set.extend(items, holds);
        set
    }

    /// Every item of a list of this length.
    pub fn full(length: usize) -> Self {
        Self((0..length).step_by(64).map(|start| u64::MAX >> (64 - (length - start).min(64))).collect())
    }

    pub fn from_words(words: Vec<u64>) -> Self {
        Self(words)
    }

    /// Catches up with a list that has grown.
    pub fn extend<T>(&mut self, items: &[T], holds: impl Fn(&T) -> bool) {
        self.0.pop();
        let word = |chunk: &[T]| chunk.iter().rev().fold(0, |word, item| word << 1 | u64::from(holds(item)));
        self.0.extend(items.chunks(64).skip(self.0.len()).map(word));
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn contains(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn insert(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }

    pub fn toggle(&mut self, place: usize) {
        self.0[place / 64] ^= 1 << (place % 64);
    }

    pub fn first(&self) -> Option<usize> {
        on_bits(&self.0).next()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.shared(self)
    }

    /// The number of items in both.
    pub fn shared(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(word, its)| (word & its).count_ones() as usize).sum()
    }

    /// Those of this set that are in `other`, or else those that are not.
    pub fn with(&self, other: &Self, is_in: bool) -> Self {
        let flip = if is_in { 0 } else { u64::MAX };
        self.zip(other, |word, its| word & (its ^ flip))
    }

    pub fn or(&self, other: &Self) -> Self {
        self.zip(other, |word, its| word | its)
    }

    /// Joins two sets word by word.
    pub fn zip(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(&word, &its)| join(word, its)).collect())
    }

    /// The same in place.
    pub fn merge(&mut self, other: &Self, join: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, &its)| *word = join(*word, its));
    }

    /// The whole set if `value` is true, and otherwise none of it.
    pub fn all_or_none(&self, value: bool) -> Self {
        self.with(self, value)
    }

    pub fn sparse(&self) -> SparseBits {
        SparseBits(self.0.iter().copied().enumerate().filter(|&(_, word)| word != 0).collect())
    }
}

/// The words of a [`BitSet`] that hold an item, with their places.
pub struct SparseBits(Vec<(usize, u64)>);

impl SparseBits {
    pub fn word_count(&self) -> usize {
        self.0.len()
    }

    /// The number of items in both.
    pub fn shared(&self, other: &BitSet) -> u64 {
        self.0.iter().map(|&(place, word)| u64::from((word & other.0[place]).count_ones())).sum()
    }
}

/// The places of the set bits, in rising order.
pub fn on_bits(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(word, &bits)| {
        let mut rest = bits;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| 64 * word + rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            bit
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_agree_with_lists_of_flags_across_the_ends_of_words() {
        for length in [0, 1, 63, 64, 65, 200] {
            let items: Vec<usize> = (0..length).collect();
            let mut thirds = BitSet::of(&items[..length / 2], |item| item % 3 == 0);
            thirds.extend(&items, |item| item % 3 == 0);
            let evens = BitSet::of(&items, |item| item % 2 == 0);
            assert_eq!(BitSet::full(length), BitSet::of(&items, |_| true));
            assert_eq!(thirds.with(&evens, false), BitSet::of(&items, |item| item % 6 == 3));
            assert_eq!(thirds.sparse().shared(&evens) as usize, length.div_ceil(6));
            assert!(on_bits(evens.words()).eq((0..length).step_by(2)));
        }
    }
}
