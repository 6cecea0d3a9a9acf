//! Labelled points, and the recipes that make the built-in data sets.

mod rows;
mod sets;
mod units;

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, Point};
use crate::base::random::{Random, Stream};
use crate::base::text::grouped;

pub use rows::{ClassRow, ClassRows};
pub use sets::DataSet;
pub use units::{InputUnit, Units};

/// Labelled points in any number of dimensions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    inputs: usize,
    #[serde(with = "crate::base::bulk")]
    coordinates: Vec<f64>,
    #[serde(with = "crate::base::bulk")]
    labels: Vec<u8>,
}

impl Sample {
    pub fn new(inputs: usize) -> Self {
        Self { inputs, coordinates: Vec::new(), labels: Vec::new() }
    }

    /// For running a network on some points.
    pub fn unlabelled(points: &[Point]) -> Self {
        Self { inputs: 2, coordinates: points.as_flattened().to_vec(), labels: vec![0; points.len()] }
    }

    pub fn push(&mut self, input: &[f64], label: bool) {
        self.coordinates.extend_from_slice(input);
        self.labels.push(label.into());
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    pub fn get(&self, index: usize) -> (&[f64], bool) {
        (&self.coordinates[index * self.inputs..][..self.inputs], self.labels[index] == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[f64], bool)> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The points of a sample with two inputs.
    pub fn points(&self) -> impl Iterator<Item = (Point, bool)> {
        self.iter().map(|(input, label)| ([input[0], input[1]], label))
    }
}

/// A training sample, a separate test sample, and the box in which they are analysed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub train: Sample,
    pub test: Sample,
    pub bounds: Bounds,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DataError {
    #[error("the number of points must be {} to {}", DataSpec::MIN_SIZE, grouped(DataSpec::MAX_SIZE as usize))]
    Size,
    #[error("the noise must be 0 to 1")]
    Noise,
    #[error("the label noise must be 0 to 0.5, where labels are random")]
    LabelNoise,
}

/// All that decides a built-in data set's points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataSpec {
    pub set: DataSet,
    /// Training points.
    pub size: u32,
    /// The deviation of the Gaussian jitter added to each coordinate.
    pub noise: f64,
    /// The chance that a label is flipped.
    pub label_noise: f64,
    pub seed: u32,
    /// Whether each point draws its cluster too, as a guarantee needs. Otherwise each cluster gets its exact share.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub independent: bool,
}

impl DataSpec {
    pub const MIN_SIZE: u32 = 10;
    pub const MAX_SIZE: u32 = 20_000;
    const MIN_TEST_SIZE: u32 = 500;

    pub fn new(set: DataSet, seed: u32) -> Self {
        Self { set, size: set.usual_size(), noise: 0.0, label_noise: 0.0, seed, independent: false }
    }

    pub fn check(&self) -> Result<(), DataError> {
        if !(Self::MIN_SIZE..=Self::MAX_SIZE).contains(&self.size) {
            Err(DataError::Size)
        } else if !(0.0..=1.0).contains(&self.noise) {
            Err(DataError::Noise)
        } else if !(0.0..=0.5).contains(&self.label_noise) {
            Err(DataError::LabelNoise)
        } else {
            Ok(())
        }
    }

    pub fn generate(&self) -> Data {
        let train = self.sample(self.size, Stream::TrainPoints);
        let bounds = Bounds::around(train.points().map(|(point, _)| point));
        Data { train, test: self.sample(self.size.max(Self::MIN_TEST_SIZE), Stream::TestPoints), bounds }
    }

    fn sample(&self, size: u32, stream: Stream) -> Sample {
        let [mut places, mut jitter, mut flips] = [0, 1, 2].map(|round| Random::new(self.seed, stream, round));
        let mut sample = Sample::new(2);
        for index in 0..size {
            let place = if self.independent { places.unit() } else { (f64::from(index) + 0.5) / f64::from(size) };
            let (point, label) = self.set.draw(place, &mut places);
            let point = point.map(|coordinate| coordinate + self.noise * jitter.normal());
            sample.push(&point, label != (flips.unit() < self.label_noise));
        }
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trues(sample: &Sample) -> usize {
        sample.iter().filter(|(_, label)| *label).count()
    }

    #[test]
    fn the_papers_sets_have_its_counts_and_clusters() {
        let train = |set| DataSpec::new(set, 1).generate().train;
        let [first, second, third] = [DataSet::DataI, DataSet::DataIi, DataSet::DataIii].map(train);
        assert_eq!(
            [&first, &second, &third].map(|sample| (sample.len(), trues(sample))),
            [(40, 20), (200, 120), (600, 300)]
        );
        let is_within = |[x, y]: Point, [cx, cy]: Point, radius: f64| libm::hypot(x - cx, y - cy) <= radius;
        assert!(second.points().all(|(point, label)| label != is_within(point, [0.0, 0.5], 1.0)));
        let count = |centre, wanted| {
            third.points().filter(|&(point, label)| label == wanted && is_within(point, centre, 2.2)).count()
        };
        assert_eq!([count([0.0, -7.7], false), count([1.54, 9.24], true)], [120, 120]);
        assert!(train(DataSet::DataINoisy).iter().take(40).eq(first.iter()));
    }

    #[test]
    fn independent_points_leave_the_count_of_each_class_to_chance() {
        let spec = |seed| DataSpec { independent: true, ..DataSpec::new(DataSet::DataIi, seed) };
        let gaps: Vec<f64> = (0..200).map(|seed| trues(&spec(seed).generate().train) as f64 - 120.0).collect();
        // A binomial count of 200 at 0.6 has variance 48.
        assert!((gaps.iter().sum::<f64>() / 200.0).abs() < 1.5);
        assert!((36.0..62.0).contains(&(gaps.iter().map(|gap| gap * gap).sum::<f64>() / 200.0)));
    }

    #[test]
    fn each_setting_changes_only_its_own_part_and_the_test_sample_is_separate() {
        for set in DataSet::ALL {
            let spec = DataSpec { size: 2000, ..DataSpec::new(set, 4) };
            let clean = spec.generate();
            assert!(clean.train.points().all(|(point, _)| clean.bounds.contains(point)));
            assert!(clean.train.points().zip(clean.test.points()).all(|(train, test)| train.0 != test.0));
            assert_ne!(DataSpec { seed: 5, ..spec }.generate().train, clean.train);

            let flipped = DataSpec { label_noise: 0.2, ..spec }.generate().train;
            let flips = flipped.labels.iter().zip(&clean.train.labels).filter(|(a, b)| a != b).count();
            assert!(flipped.coordinates == clean.train.coordinates && (340..460).contains(&flips), "{flips}");

            let moved = DataSpec { noise: 0.5, ..spec }.generate().train;
            let squares = moved.coordinates.iter().zip(&clean.train.coordinates).map(|(a, b)| (a - b) * (a - b));
            assert!(moved.labels == clean.train.labels && (squares.sum::<f64>() / 4000.0 - 0.25).abs() < 0.02);
        }
    }
}
