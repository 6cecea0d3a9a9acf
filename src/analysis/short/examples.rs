//! What a short circuit is fitted to: rows and jittered copies of them, with the network's classes.

use super::lanes::Lanes;
use crate::base::job::pause;
use crate::base::order::sort_by_number;
use crate::base::random::Random;
use crate::network::Network;

/// A copy moves by this share of the way from one row to another, which keeps the correlations of the data.
const ALONG_DATA: f64 = 0.25;
/// It also moves by this share of each input's deviation.
const ACROSS_DATA: f64 = 0.15;
/// Atoms choose among at most so many numeric inputs.
const MOST_NUMBERS: usize = 64;

/// An input, and the class that the network gives it.
pub type Example = (Vec<f64>, usize);

/// How one numeric input is spread.
#[derive(Clone, Copy)]
pub struct Spread {
    pub input: usize,
    pub mean: f64,
    pub deviation: f64,
    range: [f64; 2],
    pub is_whole: bool,
}

impl Spread {
    fn of(input: usize, rows: &[impl AsRef<[f64]>]) -> Self {
        let values = || rows.iter().map(|row| row.as_ref()[input]);
        let count = rows.len() as f64;
        let range = [values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max)];
        let mean = (values().map(|value| value / count).sum::<f64>()).clamp(range[0], range[1]);
        // Scaled, so that squares of raw units stay in range.
        let scale = (range[1] - range[0]).max(f64::MIN_POSITIVE);
        let squares = values().map(|value| (value - mean) / scale).map(|share| share * share).sum::<f64>();
        let is_whole = values().all(|value| value.fract() == 0.0);
        Self { input, mean, deviation: scale * (squares / count).sqrt(), range, is_whole }
    }

    /// Of those of some inputs that vary.
    fn of_varying(rows: &[impl AsRef<[f64]>], inputs: impl Iterator<Item = usize>) -> Vec<Self> {
        let spreads = inputs.map(|input| Self::of(input, rows));
        spreads.filter(|spread| spread.deviation > 0.0).collect()
    }
}

/// `count` examples: the rows, and then copies of them that are moved as far as `data` is spread.
pub async fn near(
    rows: &[&[f64]],
    data: &[&[f64]],
    count: usize,
    network: &Network,
    random: &mut Random,
) -> Vec<Example> {
    let spreads = Spread::of_varying(data, 0..network.inputs());
    let mut examples = Vec::with_capacity(count);
    for (place, row) in rows.iter().cycle().take(count).enumerate() {
        let mut row = row.to_vec();
        if place >= rows.len() {
            let [from, to] = [0; 2].map(|_| data[random.below(data.len())]);
            for &Spread { input, deviation, range: [low, high], is_whole, .. } in &spreads {
                let step = ALONG_DATA * (to[input] - from[input]) + ACROSS_DATA * deviation * random.normal();
                let moved = (row[input] + step).clamp(low.min(row[input]), high.max(row[input]));
                row[input] = if is_whole { moved.round() } else { moved };
            }
        }
        let class = network.class(&row);
        examples.push((row, class));
        if place % 16 == 0 {
            pause().await;
        }
    }
    examples
}

/// The inputs that atoms may use.
pub struct Features {
    pub inputs: usize,
    pub numbers: Vec<Spread>,
}

impl Features {
    pub fn of(examples: &[Example]) -> Self {
        Self::among(examples, 0..examples[0].0.len())
    }

    pub fn among(examples: &[Example], inputs: impl Iterator<Item = usize>) -> Self {
        let rows: Vec<&[f64]> = examples.iter().map(|(row, _)| &row[..]).collect();
        Self { inputs: rows[0].len(), numbers: Spread::of_varying(&rows, inputs) }
    }

    /// Without the numbers that the network does not read. Of too many, half are those of most `influence` on it, and
    /// half those whose means differ most between the classes, as one of these can stand in for several others.
    pub fn narrowed(mut self, network: &Network, influence: impl Fn(usize) -> f64, examples: &[Example]) -> Self {
        let first_layer = &network.layers()[0].weights;
        self.numbers.retain(|spread| first_layer.column(spread.input).iter().any(|&weight| weight != 0.0));
        if self.numbers.len() > MOST_NUMBERS {
            let scores = |spread: &Spread| (*spread, influence(spread.input), separation(spread, examples));
            let mut ranked: Vec<(Spread, f64, f64)> = self.numbers.iter().map(scores).collect();
            sort_by_number(&mut ranked, |(_, influence, _)| -influence);
            sort_by_number(&mut ranked[MOST_NUMBERS / 2..], |(.., separation)| -separation);
            self.numbers = ranked[..MOST_NUMBERS].iter().map(|(spread, ..)| *spread).collect();
        }
        self
    }
}

/// The part of an input's variance that lies between the classes, times the number of examples.
fn separation(spread: &Spread, examples: &[Example]) -> f64 {
    let mut classes: Vec<(f64, f64)> = Vec::new();
    for (row, class) in examples {
        classes.resize(classes.len().max(class + 1), (0.0, 0.0));
        classes[*class].0 += (row[spread.input] - spread.mean) / spread.deviation;
        classes[*class].1 += 1.0;
    }
    classes.iter().map(|(sum, count)| sum * sum / count.max(1.0)).sum()
}

/// The examples by columns.
pub struct Examples<'a> {
    pub rows: &'a [Example],
    pub features: Features,
    /// For each of `features.numbers`, in deviations from its mean.
    pub numbers: Vec<Lanes>,
    /// For each class, 1 for its examples.
    pub is_class: Vec<Lanes>,
    /// The square root of each example's share of the loss.
    pub weights: Lanes,
}

impl<'a> Examples<'a> {
    pub fn new(rows: &'a [Example], features: Features, classes: usize) -> Self {
        let standard = |spread: &Spread| {
            Lanes::of(rows.iter().map(|(row, _)| ((row[spread.input] - spread.mean) / spread.deviation) as f32))
        };
        let is_class = |class: usize| Lanes::of(rows.iter().map(|(_, given)| f32::from(u8::from(*given == class))));
        Self {
            rows,
            numbers: features.numbers.iter().map(standard).collect(),
            is_class: (0..classes).map(is_class).collect(),
            weights: Lanes::of(rows.iter().map(|_| (1.0 / rows.len() as f32).sqrt())),
            features,
        }
    }

    /// The classes that have examples, the commonest first.
    pub fn classes(&self) -> Vec<usize> {
        let counts = self.is_class.iter().map(|is_class| is_class.dot(is_class)).enumerate();
        let mut counts: Vec<(usize, f64)> = counts.filter(|(_, count)| *count > 0.0).collect();
        sort_by_number(&mut counts, |(_, count)| -count);
        counts.into_iter().map(|(class, _)| class).collect()
    }
}
