//! Points on a network's decision boundary, with its gradient at each. They show which inputs it reads and where its
//! walls stand, even where no input tells anything about the class alone.

use super::examples::{Example, Examples, Features};
use super::fit::SoftAtom;
use crate::base::job::pause;
use crate::base::order::sort_by_number;
use crate::base::random::Random;
use crate::network::{Activation, Network};

const CROSSINGS: usize = 192;
const HALVINGS: usize = 6;
/// The most atoms that the walls are summed up in.
const COMMON_ATOMS: usize = 8;
/// Two walls are one if their unit normals, and their offsets in deviations, are together this close.
const SAME_WALL: f64 = 0.45;
/// An input is left out of an atom if it weighs less than this share of the strongest.
const SLIGHT: f64 = 0.25;
/// The slope that an atom starts with, per deviation.
const STEEPNESS: f64 = 12.0;

struct BoundaryPoint {
    at: Vec<f64>,
    /// For each input, per deviation. It has length 1.
    normal: Vec<f64>,
}

pub struct BoundarySample(Vec<BoundaryPoint>);

impl BoundarySample {
    /// Halves the way between examples of different classes. Only numbers move, and text stays as it is.
    pub async fn of(network: &Network, examples: &[Example], features: &Features, random: &mut Random) -> Self {
        let mut by_class = vec![Vec::new(); network.classes()];
        examples.iter().for_each(|(row, class)| by_class[*class].push(row));
        by_class.retain(|rows| !rows.is_empty());
        let mut points = Vec::new();
        let crossings = if by_class.len() > 1 { CROSSINGS } else { 0 };
        for _ in 0..crossings {
            random.shuffle(&mut by_class);
            let [from, to] = [0, 1].map(|class| by_class[class][random.below(by_class[class].len())]);
            points.extend(crossing(network, from, to, features));
            pause().await;
        }
        Self(points)
    }

    /// How much one input moves the boundary.
    pub fn influence(&self, input: usize) -> f64 {
        self.0.iter().map(|point| point.normal[input] * point.normal[input]).sum()
    }

    /// Atoms of a few features along the walls that were met most often.
    pub fn common_atoms(&self, examples: &Examples, most_terms: usize) -> Vec<SoftAtom> {
        let spreads = &examples.features.numbers;
        let standard = |point: &BoundaryPoint| {
            let at = spreads.iter().map(|spread| (point.at[spread.input] - spread.mean) / spread.deviation);
            sparse_wall(spreads.iter().map(|spread| point.normal[spread.input]).collect(), at, most_terms)
        };
        let mut walls: Vec<Vec<f64>> = self.0.iter().filter_map(standard).collect();
        let mut atoms = Vec::new();
        while atoms.len() < COMMON_ATOMS {
            let company = |wall: &&Vec<f64>| walls.iter().filter(|other| alignment(wall, other) != 0.0).count();
            let Some(typical) = walls.iter().max_by_key(company).cloned() else { break };
            let mut sum = vec![0.0; typical.len()];
            for wall in walls.extract_if(.., |wall| alignment(&typical, wall) != 0.0) {
                let sign = alignment(&typical, &wall);
                sum.iter_mut().zip(wall).for_each(|(total, entry)| *total += sign * entry);
            }
            let features = strongest(&sum[1..], most_terms);
            let scale = STEEPNESS / length(features.iter().map(|feature| sum[1 + feature]));
            let weights = [sum[0]].into_iter().chain(features.iter().map(|feature| sum[1 + feature]));
            let weights = weights.map(|weight| scale * weight).collect();
            atoms.push(SoftAtom::new(features, weights, &examples.numbers));
        }
        atoms
    }
}

fn crossing(network: &Network, from: &[f64], to: &[f64], features: &Features) -> Option<BoundaryPoint> {
    let along = |share: f64| {
        let mut row = from.to_vec();
        features.numbers.iter().for_each(|spread| row[spread.input] += share * (to[spread.input] - from[spread.input]));
        row
    };
    let (start, mut other) = (network.class(from), network.class(&along(1.0)));
    if start == other {
        return None;
    }
    let (mut near, mut far) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        let middle = 0.5 * (near + far);
        match network.class(&along(middle)) {
            class if class == start => near = middle,
            class => (far, other) = (middle, class),
        }
    }
    // Both ends count, since the outputs may be flat on one side.
    let [before, after] = [near, far].map(|share| gradient(network, &along(share), [start, other]));
    let mut normal = vec![0.0; from.len()];
    features
        .numbers
        .iter()
        .for_each(|spread| normal[spread.input] = (before[spread.input] + after[spread.input]) * spread.deviation);
    let size = length(normal.iter().copied());
    normal.iter_mut().for_each(|entry| *entry /= size);
    size.is_normal().then(|| BoundaryPoint { at: along(0.5 * (near + far)), normal })
}

/// Of the lead of one class over another, or of the only output.
fn gradient(network: &Network, row: &[f64], [behind, ahead]: [usize; 2]) -> Vec<f64> {
    let mut sums = Vec::new();
    network.trace(row, |_, layer_sums| sums.push(layer_sums.to_vec()));
    let lead = |output: usize| f64::from(output == ahead) - f64::from(output == behind);
    let mut slopes: Vec<f64> = (0..network.outputs()).map(lead).collect();
    for (layer, sums) in network.layers().iter().zip(sums).rev() {
        let mut earlier = vec![0.0; layer.inputs()];
        for neuron in (0..layer.width()).filter(|&neuron| layer.activation == Activation::Linear || sums[neuron] > 0.0)
        {
            earlier.iter_mut().zip(layer.row(neuron)).for_each(|(sum, weight)| *sum += slopes[neuron] * weight);
        }
        slopes = earlier;
    }
    slopes
}

fn length(vector: impl Iterator<Item = f64>) -> f64 {
    vector.map(|entry| entry * entry).sum::<f64>().sqrt()
}

/// The places of up to `count` weights that are not slight.
fn strongest(weights: &[f64], count: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..weights.len()).collect();
    sort_by_number(&mut places, |&place| -weights[place].abs());
    let matters = |&place: &usize| weights[place].abs() > SLIGHT * weights[places[0]].abs();
    places.iter().copied().take(count).take_while(matters).collect()
}

/// The plane through a point with only the strongest entries of a normal: its bias, and then weights of length 1.
fn sparse_wall(normal: Vec<f64>, at: impl Iterator<Item = f64>, most_terms: usize) -> Option<Vec<f64>> {
    let kept = strongest(&normal, most_terms);
    let size = length(kept.iter().map(|&place| normal[place]));
    let mut wall = vec![0.0; 1 + normal.len()];
    kept.iter().for_each(|&place| wall[1 + place] = normal[place] / size);
    wall[0] = -wall[1..].iter().zip(at).map(|(weight, value)| weight * value).sum::<f64>();
    (size.is_normal() && wall[0].is_finite()).then_some(wall)
}

/// 1 if two walls are nearly one, −1 if they are so but face opposite ways, and otherwise 0.
fn alignment(wall: &[f64], other: &[f64]) -> f64 {
    let cosine: f64 = wall[1..].iter().zip(&other[1..]).map(|(weight, its)| weight * its).sum();
    let offset = wall[0] - cosine.signum() * other[0];
    if 2.0 - 2.0 * cosine.abs() + offset * offset < SAME_WALL * SAME_WALL { cosine.signum() } else { 0.0 }
}
