//! Fits one atom, with the others held still: Gauss–Newton steps for its weights, and swaps for its features.

use wide::f32x4;

use super::examples::Examples;
use super::lanes::Lanes;
use crate::base::order::sort_by_number;

/// What one more feature must gain, as a share of the examples.
pub const TERM_COST: f64 = 0.0003;
/// Keeps an atom that makes no error from growing so steep that it can no longer move.
const RIDGE: f64 = 1e-7;

/// Each example's error is `if_false − gain × chance`, for the chance that the atom is True.
pub struct Stakes {
    pub if_false: Lanes,
    pub gain: Lanes,
}

impl Stakes {
    pub fn errors(&self, chances: &Lanes) -> Lanes {
        self.if_false.with(&self.gain.times(chances), |error, gain| error - gain)
    }
}

/// What an atom asks. It never mixes numbers and text, which would be hard to read.
#[derive(Clone, PartialEq)]
pub enum Condition {
    /// The weights are the bias and then one for each feature.
    Numbers { features: Vec<usize>, weights: Vec<f64> },
    /// Whether a column of text has one of some values, or else none of them.
    Text { group: usize, values: Vec<usize>, is_in: bool },
}

#[derive(Clone)]
pub struct SoftAtom {
    pub condition: Condition,
    pub chances: Lanes,
}

impl SoftAtom {
    pub fn new(condition: Condition, examples: &Examples) -> Self {
        let chances = match &condition {
            Condition::Numbers { features, weights } => {
                // A sigmoid that needs no exponential, and whose long tails let far errors pull on the atom.
                sums(features, weights, examples).map(|sum| 0.5 + 0.5 * sum / (1.0 + sum * sum).sqrt())
            }
            Condition::Text { group, values, is_in } => Lanes::of(
                examples.texts[*group].iter().map(|value| f32::from(u8::from(values.contains(value) == *is_in))),
            ),
        };
        Self { condition, chances }
    }

    pub fn opposite(&self, examples: &Examples) -> Self {
        let condition = match self.condition.clone() {
            Condition::Text { group, values, is_in } => Condition::Text { group, values, is_in: !is_in },
            Condition::Numbers { features, weights } => {
                Condition::Numbers { features, weights: weights.iter().map(|weight| -weight).collect() }
            }
        };
        Self::new(condition, examples)
    }

    pub fn terms(&self) -> usize {
        match &self.condition {
            Condition::Numbers { features, .. } => features.len(),
            Condition::Text { values, .. } => values.len(),
        }
    }

    pub fn hardened(&self) -> Lanes {
        self.chances.map(|chance| chance.simd_ge(f32x4::HALF) & f32x4::ONE)
    }
}

fn sums(features: &[usize], weights: &[f64], examples: &Examples) -> Lanes {
    features.iter().zip(&weights[1..]).fold(examples.weights.filled(weights[0] as f32), |sums, (&feature, &weight)| {
        sums.with(&examples.numbers[feature], |sum, value| sum + value * weight as f32)
    })
}

/// The loss near some weights, as a quadratic.
struct Parabola {
    /// How fast each example's error falls as its sum grows, times each of 1 and the features.
    slopes: Vec<Lanes>,
    errors: Lanes,
    curvature: Vec<Vec<f64>>,
    descent: Vec<f64>,
}

pub struct AtomFitter<'a> {
    pub examples: &'a Examples<'a>,
    pub stakes: &'a Stakes,
    pub most_terms: usize,
}

impl AtomFitter<'_> {
    fn cost(&self, atom: &SoftAtom) -> f64 {
        let errors = self.stakes.errors(&atom.chances);
        let size = match &atom.condition {
            Condition::Numbers { weights, .. } => weights[1..].iter().map(|weight| weight * weight).sum(),
            Condition::Text { .. } => 0.0,
        };
        errors.dot(&errors) + RIDGE * size + TERM_COST * atom.terms() as f64
    }

    fn best(&self, atoms: impl IntoIterator<Item = SoftAtom>) -> Option<SoftAtom> {
        let costed = atoms.into_iter().map(|atom| (self.cost(&atom), atom));
        costed.min_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, atom)| atom)
    }

    fn numbers(&self, features: Vec<usize>, weights: Vec<f64>) -> SoftAtom {
        SoftAtom::new(Condition::Numbers { features, weights }, self.examples)
    }

    /// The best atom that is found from nothing. There is none if no input varies.
    pub fn afresh(&self) -> Option<SoftAtom> {
        let mut grown: Vec<SoftAtom> = Vec::new();
        let flat = self.numbers(Vec::new(), vec![0.0]);
        while grown.len() < self.most_terms
            && let Some(wider) = self.widened(grown.last().unwrap_or(&flat))
        {
            grown.push(self.tuned(wider, 3));
        }
        self.best(grown.into_iter().chain(self.of_text()))
    }

    /// An atom that is no worse, perhaps with a feature more, fewer or swapped.
    pub fn improved(&self, atom: &SoftAtom) -> SoftAtom {
        let tuned = self.tuned(atom.clone(), 1);
        let wider = self.widened(&tuned).map(|wider| self.tuned(wider, 2));
        let swapped = wider.as_ref().and_then(|wider| self.narrowed(wider)).map(|swapped| self.tuned(swapped, 2));
        let narrower = self.narrowed(&tuned).map(|narrower| self.tuned(narrower, 1));
        let others = [wider.filter(|wider| wider.terms() <= self.most_terms), swapped, narrower, self.of_text()];
        self.best([tuned.clone()].into_iter().chain(others.into_iter().flatten())).unwrap_or(tuned)
    }

    /// With the same features, after some steps that each lower the cost.
    pub fn tuned(&self, mut atom: SoftAtom, steps: usize) -> SoftAtom {
        let mut cost = self.cost(&atom);
        for _ in 0..steps {
            let Condition::Numbers { features, weights } = &atom.condition else { break };
            let parabola = self.parabola(features, weights, &atom.chances);
            let step = solve(&parabola.curvature, &parabola.descent);
            let mut trials = [1.0, 0.3, 0.08].into_iter().map(|share| {
                let moved = weights.iter().zip(&step).map(|(weight, step)| weight + share * step).collect();
                let trial = self.numbers(features.clone(), moved);
                (self.cost(&trial), trial)
            });
            let Some(better) = trials.find(|(trial_cost, _)| *trial_cost < cost) else { break };
            (cost, atom) = better;
        }
        atom
    }

    fn parabola(&self, features: &[usize], weights: &[f64], chances: &Lanes) -> Parabola {
        let slope = chances.with(&self.stakes.gain, |chance, gain| {
            let square = (4.0 * chance * (1.0 - chance)).abs();
            0.5 * gain * square * square.sqrt()
        });
        let by_feature = features.iter().map(|&feature| slope.times(&self.examples.numbers[feature]));
        let slopes: Vec<Lanes> = [slope.clone()].into_iter().chain(by_feature).collect();
        let errors = self.stakes.errors(chances);
        let mut curvature = vec![vec![0.0; slopes.len()]; slopes.len()];
        let mut descent = Vec::new();
        for (row, own) in slopes.iter().enumerate() {
            for (column, other) in slopes[..=row].iter().enumerate() {
                curvature[row][column] = own.dot(other);
                curvature[column][row] = curvature[row][column];
            }
            curvature[row][row] = curvature[row][row] * 1.0001 + RIDGE;
            descent.push(own.dot(&errors) - if row > 0 { RIDGE * weights[row] } else { 0.0 });
        }
        Parabola { slopes, errors, curvature, descent }
    }

    /// With the feature that promises most, at a weight of 0.
    fn widened(&self, atom: &SoftAtom) -> Option<SoftAtom> {
        let Condition::Numbers { features, weights } = &atom.condition else { return None };
        let parabola = self.parabola(features, weights, &atom.chances);
        let step = solve(&parabola.curvature, &parabola.descent);
        let promise = |feature: usize| {
            let own = parabola.slopes[0].times(&self.examples.numbers[feature]);
            let shared: Vec<f64> = parabola.slopes.iter().map(|slope| slope.dot(&own)).collect();
            let descent = own.dot(&parabola.errors) - dot(&shared, &step);
            let curvature = own.dot(&own) * 1.0001 + RIDGE - dot(&shared, &solve(&parabola.curvature, &shared));
            (feature, descent * descent / curvature)
        };
        let unused = (0..self.examples.numbers.len()).filter(|feature| !features.contains(feature));
        let (new, _) = unused.map(promise).max_by(|left, right| left.1.total_cmp(&right.1))?;
        let condition =
            Condition::Numbers { features: [features, &[new][..]].concat(), weights: [weights, &[0.0][..]].concat() };
        Some(SoftAtom { condition, chances: atom.chances.clone() })
    }

    /// Without the feature that the others replace best.
    fn narrowed(&self, atom: &SoftAtom) -> Option<SoftAtom> {
        let Condition::Numbers { features, weights } = &atom.condition else { return None };
        if features.len() < 2 {
            return None;
        }
        let curvature = self.parabola(features, weights, &atom.chances).curvature;
        let removal = |gone: usize| {
            let unit: Vec<f64> = (0..weights.len()).map(|place| f64::from(u8::from(place == gone))).collect();
            let response = solve(&curvature, &unit);
            (weights[gone] * weights[gone] / response[gone], gone, response)
        };
        let (_, gone, response) = (1..weights.len()).map(removal).min_by(|left, right| left.0.total_cmp(&right.0))?;
        let share = weights[gone] / response[gone];
        let mut weights: Vec<f64> = weights.iter().zip(response).map(|(weight, step)| weight - share * step).collect();
        let mut features = features.clone();
        weights.remove(gone);
        features.remove(gone - 1);
        Some(self.numbers(features, weights))
    }

    /// The best atom on one column of text.
    fn of_text(&self) -> Option<SoftAtom> {
        if self.examples.texts.is_empty() {
            return None;
        }
        let savings = self.stakes.if_false.with(&self.stakes.gain, |error, gain| gain * (2.0 * error - gain));
        let savings: Vec<f32> = savings.values().collect();
        let mut conditions = Vec::new();
        for (group, places) in self.examples.texts.iter().enumerate() {
            let count = self.examples.features.groups[group].len();
            let mut by_value: Vec<(usize, f64)> = (0..=count).map(|value| (value, 0.0)).collect();
            places.iter().zip(&savings).for_each(|(&value, &saving)| by_value[value].1 += f64::from(saving));
            let total: f64 = by_value.iter().map(|(_, saving)| saving).sum();
            by_value.pop();
            for (is_in, sign, start) in [(true, 1.0, 0.0), (false, -1.0, total)] {
                sort_by_number(&mut by_value, |(_, saving)| -sign * saving);
                let worthwhile = by_value.iter().filter(|(_, saving)| sign * saving > TERM_COST).count();
                let picked = &by_value[..worthwhile.min(self.most_terms).min(count - 1).max(1)];
                let saving = start + picked.iter().map(|(_, saving)| sign * saving - TERM_COST).sum::<f64>();
                let values = picked.iter().map(|(value, _)| *value).collect();
                conditions.push((saving, Condition::Text { group, values, is_in }));
            }
        }
        let (_, best) = conditions.into_iter().max_by(|left, right| left.0.total_cmp(&right.0))?;
        Some(SoftAtom::new(best, self.examples))
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// By elimination, for a positive definite matrix.
pub fn solve(matrix: &[Vec<f64>], right: &[f64]) -> Vec<f64> {
    let mut rows: Vec<Vec<f64>> = matrix.iter().zip(right).map(|(row, &last)| [row, &[last][..]].concat()).collect();
    for place in 0..rows.len() {
        let pivot = rows[place].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(other, _)| *other != place) {
            let factor = row[place] / pivot[place];
            row.iter_mut().zip(&pivot).for_each(|(entry, taken)| *entry -= factor * taken);
        }
    }
    rows.iter().enumerate().map(|(place, row)| row[right.len()] / row[place]).collect()
}
