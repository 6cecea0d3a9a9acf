//! Labelled points, and the recipes that make the built-in data sets.

mod class;
mod picture;
mod rows;
mod sample;
mod sets;
mod units;

use serde::{Deserialize, Serialize};

use crate::base::geometry::{Bounds, Point};
use crate::base::random::{Random, Stream};
use crate::base::text::grouped;

pub use class::{MAX_LAB_CLASSES, PointClass};
pub use picture::{ClassPicture, PictureError};
pub use rows::{ClassRow, ClassRows};
pub use sample::Sample;
pub use sets::DataSet;
pub use units::{InputUnit, Units};

/// A training sample, a separate test sample, and the box in which they are analysed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub train: Sample,
    pub test: Sample,
    pub bounds: Bounds,
}

impl Data {
    /// With one input, the box's height is only the room for the graph above 0 and below it.
    const GRAPH_ROOM: [f64; 2] = [-2.4, 1.1];

    /// The box for some points of one or two inputs.
    pub fn box_around(points: impl Iterator<Item = Point>, inputs: usize) -> Bounds {
        if inputs == 2 {
            return Bounds::around(points);
        }
        let Bounds { min: [left, _], max: [right, _] } = Bounds::around(points.map(|[x, _]| [x, x]));
        Bounds { min: [left, Self::GRAPH_ROOM[0]], max: [right, Self::GRAPH_ROOM[1]] }
    }

    /// The same in the plane, with one class as True and the rest as False.
    pub fn against_rest(&self, class: usize) -> Self {
        let [train, test] = [&self.train, &self.test].map(|sample| sample.against_rest(class));
        Self { train, test, bounds: self.bounds }
    }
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
        self.generate_from(&Units::of_set(self.set), &|place, random| self.set.draw(place, random))
    }

    /// With the points of another source than its set. `draw` is told how far through the sample a point is.
    fn generate_from(&self, units: &Units, draw: &dyn Fn(f64, &mut Random) -> (Point, usize)) -> Data {
        let sample = |size: u32, stream: Stream| {
            let [mut places, mut jitter, mut flips] = [0, 1, 2].map(|round| Random::new(self.seed, stream, round));
            let mut sample = Sample::new(units.inputs());
            for index in 0..size {
                let place = if self.independent { places.unit() } else { (f64::from(index) + 0.5) / f64::from(size) };
                let (point, class) = draw(place, &mut places);
                let point = point.map(|coordinate| coordinate + self.noise * jitter.normal());
                sample.push_class(&point[..units.inputs()], self.noisy(class, units.classes.len(), flips.unit()));
            }
            sample
        };
        let train = sample(self.size, Stream::TrainPoints);
        let bounds = Data::box_around(train.points().map(|(point, _)| point), units.inputs());
        Data { train, test: sample(self.size.max(Self::MIN_TEST_SIZE), Stream::TestPoints), bounds }
    }

    /// One `chance` from 0 to 1 decides both whether a class is changed, and to which other.
    fn noisy(&self, class: usize, classes: usize, chance: f64) -> usize {
        if chance >= self.label_noise {
            return class;
        }
        (class + 1 + (chance / self.label_noise * (classes - 1) as f64) as usize) % classes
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
        for set in DataSet::PLAIN.into_iter().chain(DataSet::OF_CLASSES) {
            let spec = DataSpec { size: 2000, ..DataSpec::new(set, 4) };
            let clean = spec.generate();
            assert!(clean.train.points().all(|(point, _)| clean.bounds.contains(point)));
            assert!(clean.train.points().zip(clean.test.points()).all(|(train, test)| train.0 != test.0));
            assert_ne!(DataSpec { seed: 5, ..spec }.generate().train, clean.train);

            let flipped = DataSpec { label_noise: 0.2, ..spec }.generate().train;
            let pairs = |other: &Sample| other.classes().zip(clean.train.classes()).collect::<Vec<_>>();
            let flips = pairs(&flipped).iter().filter(|(a, b)| a.1 != b.1).count();
            assert!(pairs(&flipped).iter().all(|(a, b)| a.0 == b.0) && (340..460).contains(&flips), "{flips}");

            let moved = pairs(&DataSpec { noise: 0.5, ..spec }.generate().train);
            let squares: f64 =
                moved.iter().map(|(a, b)| crate::base::geometry::distance(a.0, b.0)).map(|gap| gap * gap).sum();
            assert!(moved.iter().all(|(a, b)| a.1 == b.1) && (squares / 4000.0 - 0.25).abs() < 0.02);
        }
    }
}
