//! A small decision tree, to show beside a short rule what the usual readable model gets.

use crate::base::job::pause;

#[derive(Clone, Copy)]
struct TreeSplit {
    input: usize,
    threshold: f64,
    /// How much it lowers Gini impurity.
    gain: f64,
}

struct TreePart {
    class: usize,
    /// Rows at or under its threshold go to the part at the place beside it, and the others to the next.
    split: Option<(TreeSplit, usize)>,
}

/// Its parts are in the order in which they were made, so it holds every smaller tree too.
pub struct DecisionTree(Vec<TreePart>);

/// For each input that may be used, some rows in its order, each as its value there and its place.
type SortedRows = Vec<(usize, Vec<(f64, usize)>)>;

/// Rows with their classes, and a weight for each.
pub struct TreeRows<'a> {
    pub rows: &'a [(Vec<f64>, usize)],
    pub weights: &'a [f64],
    pub classes: usize,
}

impl DecisionTree {
    /// Makes each split where it lowers Gini impurity most, on one of `inputs`.
    pub async fn fit(data: &TreeRows<'_>, inputs: &[usize], splits: usize) -> Self {
        let mut sorted = SortedRows::new();
        for &input in inputs {
            let mut column: Vec<(f64, usize)> = data.rows.iter().map(|(row, _)| row[input]).zip(0..).collect();
            column.sort_by(|left, right| left.0.total_cmp(&right.0));
            sorted.push((input, column));
            pause().await;
        }
        let mut parts = vec![data.leaf(0..data.rows.len())];
        let mut open: Vec<_> = data.best_split(&sorted).map(|split| (split, 0, sorted)).into_iter().collect();
        for _ in 0..splits {
            open.sort_by(|left, right| left.0.gain.total_cmp(&right.0.gain));
            let Some((split, place, sorted)) = open.pop() else { break };
            parts[place].split = Some((split, parts.len()));
            let is_high: Vec<bool> = data.rows.iter().map(|(row, _)| row[split.input] > split.threshold).collect();
            for side in [false, true] {
                let of_side =
                    |rows: &[(f64, usize)]| rows.iter().copied().filter(|row| is_high[row.1] == side).collect();
                let sorted: SortedRows = sorted.iter().map(|(input, rows)| (*input, of_side(rows))).collect();
                parts.push(data.leaf(sorted[0].1.iter().map(|row| row.1)));
                open.extend(data.best_split(&sorted).map(|split| (split, parts.len() - 1, sorted)));
                pause().await;
            }
        }
        Self(parts)
    }

    /// The class that it gave a row when it had only so many splits.
    pub fn class(&self, row: &[f64], splits: usize) -> usize {
        let mut part = &self.0[0];
        while let Some((split, low)) = part.split.filter(|&(_, low)| low < 2 * splits) {
            part = &self.0[low + usize::from(row[split.input] > split.threshold)];
        }
        part.class
    }
}

impl TreeRows<'_> {
    fn class_weights(&self, places: impl Iterator<Item = usize>) -> Vec<f64> {
        let mut weights = vec![0.0; self.classes];
        places.for_each(|place| weights[self.rows[place].1] += self.weights[place]);
        weights
    }

    fn leaf(&self, places: impl Iterator<Item = usize>) -> TreePart {
        let weights = self.class_weights(places);
        let class = (0..self.classes).fold(0, |best, class| if weights[class] > weights[best] { class } else { best });
        TreePart { class, split: None }
    }

    /// There is none if no split gains.
    fn best_split(&self, sorted: &SortedRows) -> Option<TreeSplit> {
        let all = self.class_weights(sorted.first()?.1.iter().map(|row| row.1));
        let total: f64 = all.iter().sum();
        let squares: f64 = all.iter().map(|weight| weight * weight).sum();
        let mut best = None::<TreeSplit>;
        for &(input, ref rows) in sorted {
            let mut low = vec![0.0; self.classes];
            let (mut low_total, mut low_squares, mut high_squares) = (0.0, 0.0, squares);
            for pair in rows.windows(2) {
                let (class, weight) = (self.rows[pair[0].1].1, self.weights[pair[0].1]);
                low_squares += weight * (2.0 * low[class] + weight);
                high_squares -= weight * (2.0 * (all[class] - low[class]) - weight);
                low[class] += weight;
                low_total += weight;
                if pair[0].0 < pair[1].0 {
                    let gain = low_squares / low_total + high_squares / (total - low_total) - squares / total;
                    if gain > best.map_or(0.0, |best| best.gain) + 1e-9 * total {
                        let threshold = pair[0].0.midpoint(pair[1].0).min(pair[1].0.next_down());
                        best = Some(TreeSplit { input, threshold, gain });
                    }
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::job::finish;

    #[test]
    fn a_tree_splits_off_the_heaviest_class_first_and_holds_its_smaller_selves() {
        let rows: Vec<_> = (0..30).map(|row| (vec![f64::from(row % 2), f64::from(row)], row as usize / 10)).collect();
        let weights: Vec<f64> = rows.iter().map(|(_, class)| [1.0, 2.0, 5.0][*class]).collect();
        let tree = finish(DecisionTree::fit(&TreeRows { rows: &rows, weights: &weights, classes: 3 }, &[0, 1], 9));
        let classes = |splits| [9.0, 10.0, 20.0].map(|value| tree.class(&[0.0, value], splits));
        assert_eq!([0, 1, 2, 9].map(classes), [[2, 2, 2], [1, 1, 2], [0, 1, 2], [0, 1, 2]]);
    }
}
