//! One column of the table as four permutations of 0..n: it is g₁ ⊕ g₂ in its first half and g₃ ⊕ g₄ in its second.
//!
//! A row takes the least a for which a and a ⊕ g are both unused. Fewer than n/2 earlier rows rule out at most n − 2
//! values, so there always is one.

/// `column` has n numbers below n, for a power of two n ≤ 64.
pub fn split(column: &[u8]) -> [Vec<u8>; 4] {
    let n = column.len();
    let half = column.len() / 2;
    let [[first, second], [third, fourth]] = [0, half].map(|start| {
        let mut pair = [Vec::new(), Vec::new()];
        for &cell in &column[start..][..half] {
            let is_free = |&value: &u8| !pair[0].contains(&value) && !pair[1].contains(&(value ^ cell));
            let value = (0..n as u8).find(is_free).expect("earlier rows rule out at most n − 2 values");
            pair[0].push(value);
            pair[1].push(value ^ cell);
        }
        pair.map(|used| {
            let spare: Vec<u8> = (0..n as u8).filter(|value| !used.contains(value)).collect();
            if start == 0 { [used, spare].concat() } else { [spare, used].concat() }
        })
    });
    [first, second, third, fourth]
}
