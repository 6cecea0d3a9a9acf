//! Sorting by a key that is a float, which std's `sort_by_key` does not take.

/// From the least key to the greatest. Equal keys keep their order.
pub fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    let mut order: Vec<(f64, usize)> = items.iter().map(key).zip(0..).collect();
    sort_keys(&mut order);
    for place in 0..items.len() {
        // What stood at an earlier place has been swapped away from it.
        let mut from = order[place].1;
        while from < place {
            from = order[from].1;
        }
        order[place].1 = from;
        items.swap(place, from);
    }
}

/// It is not generic, since each copy of a sort adds kilobytes to the page.
#[inline(never)]
fn sort_keys(order: &mut [(f64, usize)]) {
    order.sort_unstable_by(|left, right| left.0.total_cmp(&right.0).then(left.1.cmp(&right.1)));
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_of_both_signs_are_sorted_and_ties_keep_their_order() {
        let mut items = [(2.0, 'a'), (-1.5, 'b'), (0.0, 'c'), (2.0, 'd'), (-7.0, 'e'), (1e-300, 'f')];
        super::sort_by_number(&mut items, |item| item.0);
        assert_eq!(items.iter().map(|item| item.1).collect::<String>(), "ebcfad");
        let mut many: Vec<u32> = (0..500).map(|place| place * place % 503).collect();
        let mut wanted = many.clone();
        wanted.sort_by_key(|item| item % 17);
        super::sort_by_number(&mut many, |item| f64::from(item % 17));
        assert_eq!(many, wanted);
    }
}
