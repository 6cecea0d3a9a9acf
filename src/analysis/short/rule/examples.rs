//! What rules are fitted to and chosen on: rows and copies of them, with plenty of every class.

use super::jitter::Jitter;
use super::{Aim, RuleTask};
use crate::analysis::short::examples::Example;
use crate::base::job::pause;
use crate::base::random::{Random, Stream};

/// The number of examples to fit to, and how far their copies are moved. Far ones teach where the network's classes end.
const FITTING: (usize, f64) = (5000, 1.0);
/// The same for those that choose the size, which should be more like new rows.
const CHOOSING: (usize, f64) = (3000, 0.6);

/// Examples whose weights make a rule's share of them its score.
#[derive(Default)]
pub struct WeightedExamples {
    pub examples: Vec<Example>,
    /// They add up to 1.
    pub weights: Vec<f64>,
    /// For each, the number of the row that it comes from, and whether it is that very row.
    origins: Vec<(usize, bool)>,
}

/// One example, as far as a score depends on it.
pub struct Counted {
    pub class: usize,
    pub weight: f64,
    /// Whether it is one of the table's rows, and no copy.
    pub is_real: bool,
}

impl WeightedExamples {
    /// The weight of those that get their class.
    pub fn score(&self, class_of: impl Fn(&[f64]) -> usize) -> f64 {
        let examples = self.examples.iter().zip(&self.weights);
        examples.filter(|((row, class), _)| class_of(row) == *class).map(|(_, weight)| weight).sum()
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = usize> {
        self.examples.iter().map(|(_, class)| *class).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    pub(super) fn weighed(&self) -> Vec<Counted> {
        let examples = self.examples.iter().zip(&self.weights).zip(&self.origins);
        examples.map(|(((_, class), &weight), &(_, is_real))| Counted { class: *class, weight, is_real }).collect()
    }

    /// With all the weight on those that come from a random half of the rows.
    pub(super) fn halved(&self, random: &mut Random) -> Vec<Counted> {
        let rows = self.origins.iter().map(|(row, _)| row + 1).max().unwrap_or(0);
        // Rows are numbered class by class, so one of each pair is a half of every class.
        let kept: Vec<usize> = (0..rows.div_ceil(2)).map(|_| random.below(2)).collect();
        let mut examples = self.weighed();
        for (example, (row, _)) in examples.iter_mut().zip(&self.origins) {
            example.weight *= if kept[row / 2] == row % 2 { 2.0 } else { 0.0 };
        }
        examples
    }

    /// Gives each class its weight in all.
    fn scale_to(&mut self, aims: &[f64]) {
        let mut totals = vec![0.0; aims.len()];
        self.examples.iter().zip(&self.weights).for_each(|((_, class), weight)| totals[*class] += weight);
        for ((_, class), weight) in self.examples.iter().zip(&mut self.weights) {
            *weight *= aims[*class] / totals[*class];
        }
    }
}

pub struct RuleExamples {
    pub fitting: WeightedExamples,
    /// Rows that are left over, or else other copies.
    pub choosing: WeightedExamples,
    /// The number of rows that they come from.
    pub(super) rows: usize,
}

impl RuleExamples {
    /// Each row comes with the class that the network gives it. None of them is fit to score a rule on afterwards.
    pub async fn draw(task: &RuleTask<'_>, rows: &[(&[f64], usize)]) -> Self {
        let mut random = Random::new(task.seed, Stream::Examples, 0);
        let mut by_class = vec![Vec::new(); task.network.classes()];
        rows.iter().for_each(|&(row, class)| by_class[class].push(row));
        by_class.iter_mut().for_each(|rows| random.shuffle(rows));
        let all = by_class.concat();
        let jitter = Jitter::new(&all, &task.columns);
        let classes = by_class.iter().filter(|rows| !rows.is_empty()).count();
        let weight_of = |aim: Aim, class: usize| aim.weight(by_class[class].len() as f64 / all.len() as f64, classes);
        let aims: Vec<f64> = (0..by_class.len()).map(|class| weight_of(task.aim, class)).collect();
        let row_weight = |class: usize| aims[class] / by_class[class].len() as f64;

        let mut sets = [WeightedExamples::default(), WeightedExamples::default()];
        let mut earlier_rows = 0;
        for (class, rows) in by_class.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            let mut turns = 0..;
            for (set, (size, reach)) in sets.iter_mut().zip([FITTING, CHOOSING]) {
                let count = (size as f64 * weight_of(Aim::Both, class)).ceil() as usize;
                for turn in turns.by_ref().take(count) {
                    let (source, is_real) = (turn % rows.len(), turn < rows.len());
                    let row = if is_real {
                        rows[source].to_vec()
                    } else {
                        jitter.copy(rows[source], rows, reach, &mut random)
                    };
                    let given = if is_real { class } else { task.network.class(&row) };
                    if !by_class[given].is_empty() {
                        // A stray copy of a common row must not outweigh the rows of the rare class that it lands in.
                        set.weights.push(row_weight(class).min(row_weight(given)) * rows.len() as f64 / count as f64);
                        set.examples.push((row, given));
                        set.origins.push((earlier_rows + source, is_real));
                    }
                    if turn % 16 == 0 {
                        pause().await;
                    }
                }
            }
            earlier_rows += rows.len();
        }
        sets.iter_mut().for_each(|set| set.scale_to(&aims));
        let [fitting, choosing] = sets;
        Self { fitting, choosing, rows: rows.len() }
    }
}
