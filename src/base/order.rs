//! Sorting by a key that is a float, which std's `sort_by_key` does not take.

/// From the least key to the greatest. Equal keys keep their order.
pub fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    items.sort_by(|left, right| key(left).total_cmp(&key(right)));
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_of_both_signs_are_sorted_and_ties_keep_their_order() {
        let mut items = [(2.0, 'a'), (-1.5, 'b'), (0.0, 'c'), (2.0, 'd'), (-7.0, 'e'), (1e-300, 'f')];
        super::sort_by_number(&mut items, |item| item.0);
        assert_eq!(items.iter().map(|item| item.1).collect::<String>(), "ebcfad");
    }
}
