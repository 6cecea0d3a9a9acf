//! Boxes around a point: the largest in which some conditions never hold, and the largest with a small exact circuit.

use super::set::TrueSet;
use super::witness::find_witness;
use crate::analysis::{Finding, Rigour};
use crate::base::job::{Budget, pause};
use crate::base::progress::Progress;
use crate::network::{Conditions, Cuboid};

/// A search for a radius takes at most so many boxes, each with that share of the budget.
const MOST_BOXES: u64 = 40;
/// The nearest input is found to within this share of its distance.
const NEAREST_PRECISION: f64 = 1e-3;
const CIRCUIT_PRECISION: f64 = 0.05;
/// A circuit around a point is for reading.
const MOST_ATOMS: usize = 8;

/// The boxes around a point. One of radius r reaches r times its scale along each input, as far as the bounds let it.
pub struct Neighbourhood {
    pub centre: Vec<f64>,
    /// An input whose scale is 0 is held still.
    pub scales: Vec<f64>,
    /// They hold the centre, and the box of radius 1 fills them.
    pub bounds: Cuboid,
}

/// How near to a point some conditions hold.
pub struct NearestInput {
    /// They hold nowhere within this radius.
    pub certain: f64,
    /// The nearest input that was found at which they do.
    pub witness: Option<Vec<f64>>,
    /// Whether the two meet, so that no input is nearer by more than a thousandth.
    pub is_tight: bool,
}

impl Neighbourhood {
    pub fn within(&self, radius: f64) -> Cuboid {
        let corner = |sign: f64| {
            let ends = self.centre.iter().zip(&self.scales).map(|(centre, scale)| centre + sign * radius * scale);
            self.bounds.nearest_to(&ends.collect::<Vec<_>>())
        };
        Cuboid { min: corner(-1.0), max: corner(1.0) }
    }

    /// The radius of the least box that holds an input.
    pub fn distance(&self, input: &[f64]) -> f64 {
        let steps = input.iter().zip(&self.centre).zip(&self.scales).filter(|(_, scale)| **scale > 0.0);
        steps.fold(0.0, |most, ((value, centre), scale)| most.max((value - centre).abs() / scale))
    }

    /// For conditions that do not hold at the centre.
    pub async fn nearest(&self, conditions: &Conditions, budget: &Budget) -> NearestInput {
        let mut witness: Option<Vec<f64>> = None;
        let mut is_never = async |radius: f64, checks: u64| {
            let budget = Budget { checks, ..*budget };
            let found =
                find_witness(conditions, &self.within(radius), Rigour::Careful, &budget, &Progress::default()).await;
            if let Ok(Some(nearer)) = &found {
                witness = witness
                    .take()
                    .filter(|known| self.distance(known) < self.distance(nearer))
                    .or(Some(nearer.clone()));
            }
            found.ok().map(|found| found.is_none())
        };
        // With no budget a search still climbs, which finds how far it need look.
        let [_, reach] = bisect(1.0, NEAREST_PRECISION, async |radius| is_never(radius, 0).await != Some(false)).await;
        let checks = budget.checks / MOST_BOXES / 4;
        let [certain, _] =
            bisect(reach, NEAREST_PRECISION, async |radius| is_never(radius, checks).await == Some(true)).await;
        let distance = witness.as_ref().map_or(1.0, |witness| self.distance(witness));
        NearestInput { certain, witness, is_tight: distance - certain <= NEAREST_PRECISION * distance }
    }

    /// The largest radius that was found within which the conditions are a circuit of a few atoms, and that circuit.
    pub async fn circuit(&self, conditions: &Conditions, budget: &Budget) -> Option<(f64, Finding)> {
        let budget = Budget { regions: 4 * MOST_ATOMS, checks: budget.checks / MOST_BOXES, ..*budget };
        let mut best = None;
        let is_small = async |radius: f64| {
            let set =
                TrueSet::of(conditions, &self.within(radius), Rigour::Careful, &budget, &Progress::default()).await;
            let small =
                set.ok().filter(|set| set.finding.is_exact() && set.finding.circuit().size().atoms <= MOST_ATOMS);
            small.map(|set| best = Some((radius, set.finding))).is_some()
        };
        bisect(1.0, CIRCUIT_PRECISION, is_small).await;
        best
    }
}

/// The greatest radius up to `most` that passed a test, or 0, and the least that failed it, or `most`.
async fn bisect(most: f64, precision: f64, mut passes: impl AsyncFnMut(f64) -> bool) -> [f64; 2] {
    let [mut low, mut high] = [0.0, most];
    let mut radius = most;
    for _ in 0..MOST_BOXES {
        *if passes(radius).await { &mut low } else { &mut high } = radius;
        if high - low <= precision * high {
            break;
        }
        radius = low.midpoint(high);
        pause().await;
    }
    [low, high]
}
