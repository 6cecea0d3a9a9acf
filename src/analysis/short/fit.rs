//! Fits one atom, with the others held still: Gauss–Newton steps for its weights, and swaps for its features.

use wide::f32x4;

use super::lanes::Lanes;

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

/// An atom that is True with some chance at each example.
#[derive(Clone)]
pub struct SoftAtom {
    pub features: Vec<usize>,
    /// The bias, and then one for each feature.
    pub weights: Vec<f64>,
    pub chances: Lanes,
}

impl SoftAtom {
    /// `numbers` holds every feature's values.
    pub fn new(features: Vec<usize>, weights: Vec<f64>, numbers: &[Lanes]) -> Self {
        // A sigmoid that needs no exponential, and whose long tails let far errors pull on the atom.
        let chances = sums(&features, &weights, numbers).map(|sum| 0.5 + 0.5 * sum / (1.0 + sum * sum).sqrt());
        Self { features, weights, chances }
    }

    pub fn opposite(&self, numbers: &[Lanes]) -> Self {
        Self::new(self.features.clone(), self.weights.iter().map(|weight| -weight).collect(), numbers)
    }

    pub fn terms(&self) -> usize {
        self.features.len()
    }

    pub fn hardened(&self) -> Lanes {
        self.chances.map(|chance| chance.simd_ge(f32x4::HALF) & f32x4::ONE)
    }
}

/// An atom's value at each example.
pub fn sums(features: &[usize], weights: &[f64], numbers: &[Lanes]) -> Lanes {
    let biases = numbers.first().map(|any| any.filled(weights[0] as f32)).unwrap_or_default();
    features.iter().zip(&weights[1..]).fold(biases, |sums, (&feature, &weight)| {
        sums.with(&numbers[feature], |sum, value| sum + value * weight as f32)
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
    /// Every feature's values.
    pub numbers: &'a [Lanes],
    pub stakes: &'a Stakes,
    pub most_terms: usize,
}

impl AtomFitter<'_> {
    fn cost(&self, atom: &SoftAtom) -> f64 {
        let errors = self.stakes.errors(&atom.chances);
        let size: f64 = atom.weights[1..].iter().map(|weight| weight * weight).sum();
        errors.dot(&errors) + RIDGE * size + TERM_COST * atom.terms() as f64
    }

    fn best(&self, atoms: impl IntoIterator<Item = SoftAtom>) -> Option<SoftAtom> {
        let costed = atoms.into_iter().map(|atom| (self.cost(&atom), atom));
        costed.min_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, atom)| atom)
    }

    /// The atom with one feature more, then with two, and so on.
    pub fn widenings(&self, atom: &SoftAtom) -> Vec<SoftAtom> {
        let mut grown: Vec<SoftAtom> = Vec::new();
        while atom.terms() + grown.len() < self.most_terms
            && let Some(wider) = self.widened(grown.last().unwrap_or(atom))
        {
            grown.push(self.tuned(wider, 3));
        }
        grown
    }

    /// The best atom that is found from nothing. There is none if no input varies.
    pub fn afresh(&self) -> Option<SoftAtom> {
        self.best(self.widenings(&SoftAtom::new(Vec::new(), vec![0.0], self.numbers)))
    }

    /// The atom after a step, and then with a feature more, swapped or fewer.
    pub fn variants(&self, atom: &SoftAtom) -> Vec<SoftAtom> {
        let tuned = self.tuned(atom.clone(), 1);
        let wider = self.widened(&tuned).map(|wider| self.tuned(wider, 2));
        let swapped = wider.as_ref().and_then(|wider| self.narrowed(wider)).map(|swapped| self.tuned(swapped, 2));
        let narrower = self.narrowed(&tuned).map(|narrower| self.tuned(narrower, 1));
        [Some(tuned), wider.filter(|wider| wider.terms() <= self.most_terms), swapped, narrower]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The best of its variants, which is no worse.
    pub fn improved(&self, atom: &SoftAtom) -> SoftAtom {
        self.best(self.variants(atom)).unwrap_or_else(|| atom.clone())
    }

    /// With the same features, after some steps that each lower the cost.
    pub fn tuned(&self, mut atom: SoftAtom, steps: usize) -> SoftAtom {
        let mut cost = self.cost(&atom);
        for _ in 0..steps {
            let parabola = self.parabola(&atom);
            let step = solve(&parabola.curvature, &parabola.descent);
            let mut trials = [1.0, 0.3, 0.08].into_iter().map(|share| {
                let moved = atom.weights.iter().zip(&step).map(|(weight, step)| weight + share * step).collect();
                let trial = SoftAtom::new(atom.features.clone(), moved, self.numbers);
                (self.cost(&trial), trial)
            });
            let Some(better) = trials.find(|(trial_cost, _)| *trial_cost < cost) else { break };
            (cost, atom) = better;
        }
        atom
    }

    fn parabola(&self, SoftAtom { features, weights, chances }: &SoftAtom) -> Parabola {
        let slope = chances.with(&self.stakes.gain, |chance, gain| {
            let square = (4.0 * chance * (1.0 - chance)).abs();
            0.5 * gain * square * square.sqrt()
        });
        let by_feature = features.iter().map(|&feature| slope.times(&self.numbers[feature]));
        let slopes: Vec<Lanes> = [slope.clone()].into_iter().chain(by_feature).collect();
        let errors = self.stakes.errors(chances);
        let mut curvature = vec![vec![0.0; slopes.len()]; slopes.len()];
        let mut descent = Vec::new();
        for (row, slope) in slopes.iter().enumerate() {
            for (column, other) in slopes[..=row].iter().enumerate() {
                curvature[row][column] = slope.dot(other);
                curvature[column][row] = curvature[row][column];
            }
            curvature[row][row] = curvature[row][row] * 1.0001 + RIDGE;
            descent.push(slope.dot(&errors) - if row > 0 { RIDGE * weights[row] } else { 0.0 });
        }
        Parabola { slopes, errors, curvature, descent }
    }

    /// With the feature that promises most, at a weight of 0.
    fn widened(&self, atom: &SoftAtom) -> Option<SoftAtom> {
        let parabola = self.parabola(atom);
        let step = solve(&parabola.curvature, &parabola.descent);
        let promise = |feature: usize| {
            let slope = parabola.slopes[0].times(&self.numbers[feature]);
            let shared: Vec<f64> = parabola.slopes.iter().map(|other| other.dot(&slope)).collect();
            let descent = slope.dot(&parabola.errors) - dot(&shared, &step);
            let curvature = slope.dot(&slope) * 1.0001 + RIDGE - dot(&shared, &solve(&parabola.curvature, &shared));
            (feature, descent * descent / curvature)
        };
        let unused = (0..self.numbers.len()).filter(|feature| !atom.features.contains(feature));
        let (new, _) = unused.map(promise).max_by(|left, right| left.1.total_cmp(&right.1))?;
        let mut wider = atom.clone();
        wider.features.push(new);
        wider.weights.push(0.0);
        Some(wider)
    }

    /// Without the feature that the others replace best.
    fn narrowed(&self, atom: &SoftAtom) -> Option<SoftAtom> {
        let SoftAtom { features, weights, .. } = atom;
        if features.len() < 2 {
            return None;
        }
        let curvature = self.parabola(atom).curvature;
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
        Some(SoftAtom::new(features, weights, self.numbers))
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// By elimination, for a positive definite matrix.
fn solve(matrix: &[Vec<f64>], right: &[f64]) -> Vec<f64> {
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
