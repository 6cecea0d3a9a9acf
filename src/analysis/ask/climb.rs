//! Looks for a witness by sampling and climbing, which proves nothing if it finds none.

use crate::analysis::polytopes::WorkBudget;
use crate::analysis::space::map_at;
use crate::base::random::{Random, Stream};
use crate::network::{Cuboid, Network};

const SAMPLES: usize = 24;
const STEPS: usize = 12;
/// As a share of each side.
const FIRST_STEP: f64 = 0.25;

/// Climbs the margin of some conditions.
pub struct Climber<'a> {
    margin: &'a Network,
    random: Random,
}

impl<'a> Climber<'a> {
    pub fn new(margin: &'a Network) -> Self {
        Self { margin, random: Random::new(0, Stream::Examples, 0) }
    }

    /// Climbs from the best of some fresh samples.
    pub fn attempt(&mut self, cuboid: &Cuboid, work: &mut WorkBudget) -> Option<Vec<f64>> {
        work.spent += ((SAMPLES + 3 * STEPS) * self.margin.parameter_count()) as u64;
        // A network is at its most extreme on the box's faces, so a third of the values are drawn at an end.
        let mut sample = || -> Vec<f64> {
            let value =
                |(&low, &high): (&f64, &f64)| (low + self.random.between(-0.25, 1.25) * (high - low)).clamp(low, high);
            cuboid.min.iter().zip(&cuboid.max).map(value).collect()
        };
        let samples = (0..SAMPLES).map(|_| sample()).collect();
        self.climb_from_best(samples, cuboid)
    }

    /// Climbs from the best of some points of the box. It goes on past 0, so that a witness holds in 32 bits too.
    pub fn climb_from_best(&self, points: Vec<Vec<f64>>, cuboid: &Cuboid) -> Option<Vec<f64>> {
        let rated = points.into_iter().map(|point| (self.margin.output(&point), point));
        let (mut height, mut point) = rated.max_by(|left, right| left.0.total_cmp(&right.0))?;
        let mut slopes = map_at(self.margin, &point).weights;
        let mut step = FIRST_STEP;
        for _ in 0..STEPS {
            let moved = |input: usize| {
                let (low, high) = (cuboid.min[input], cuboid.max[input]);
                let direction = f64::from(slopes[input] > 0.0) - f64::from(slopes[input] < 0.0);
                (point[input] + direction * step * (high - low)).clamp(low, high)
            };
            let next: Vec<f64> = (0..point.len()).map(moved).collect();
            match self.margin.output(&next) {
                higher if higher > height => {
                    (height, slopes, point) = (higher, map_at(self.margin, &next).weights, next)
                }
                _ => step /= 3.0,
            }
        }
        (height >= 0.0).then_some(point)
    }
}
