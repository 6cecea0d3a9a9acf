//! Repair beside the other things that one could do with the same training images.

use serde::Serialize;

use super::error::DigitsError;
use super::model::{DigitsModel, ProstheticRole};
use super::repair::{TRIES, train};
use super::setup::{DigitsSetup, FrontAndBody};
use super::statistics::GateStatistics;
use super::store::{ImageSet, ImageStore};
use crate::analysis::Rigour;
use crate::base::job::finish;
use crate::base::progress::Progress;
use crate::network::Network;

/// Repairs made one after the other.
const ROUNDS: usize = 3;
/// Added to the seed, for the second network.
const SECOND_SEED: u32 = 1000;

/// Accuracies. Whatever is chosen is chosen on the validation set.
#[derive(Serialize)]
pub struct RepairComparison {
    pub seed: u32,
    pub train: f64,
    pub network: f64,
    /// After each round. A round that finds no gain changes nothing.
    pub repaired: [f64; ROUNDS],
    /// The same setup with another seed.
    pub retrained: f64,
    /// The mean of those two networks' chances.
    pub ensemble: f64,
    /// No circuit at all: the best of as many prosthetics as one role gets, trained on all ten digits.
    pub prosthetic_alone: f64,
}

impl RepairComparison {
    /// `set` is the one that is reported.
    pub fn new(setup: &DigitsSetup, library: &ImageStore, set: ImageSet) -> Result<Self, DigitsError> {
        let progress = Progress::default();
        let study = |model| finish(GateStatistics::new(model, library, Rigour::Quick));
        let mut latest = study(finish(DigitsModel::train(setup.clone(), library, &progress))?)?;
        for _ in 0..ROUNDS {
            match finish(latest.best_repair(library, &progress)) {
                Err(DigitsError::NoRepair) => break,
                repaired => latest = study(repaired?)?,
            }
        }
        let stages = finish(latest.run(&library.all(set))).2;

        // With two networks, the mean chance is at least a half just where the outputs' sum is at least 0.
        let accuracy = |set: ImageSet, networks: &[&Network]| {
            let images = library.all(set);
            let all = networks.iter().map(|network| FrontAndBody::of(network)).collect::<Vec<_>>();
            let right = images.iter().filter(|image| {
                let sum: f64 = all.iter().map(|parts| parts.body.output(&image.through(parts.front))).sum();
                (sum >= 0.0) == setup.true_digits.has(image.digit)
            });
            right.count() as f64 / images.len() as f64
        };
        let mut again = setup.clone();
        again.course.seed = setup.course.seed.wrapping_add(SECOND_SEED);
        let first = &latest.model.network;
        let second = &finish(DigitsModel::train(again, library, &progress))?.network;
        let role = ProstheticRole { accept: setup.true_digits, reject: setup.true_digits.others() };
        let mut alone = (0.0, 0.0);
        for attempt in 0..TRIES {
            let prosthetic = finish(train(setup, role, attempt, library, &progress))?;
            let scores = (accuracy(ImageSet::Validation, &[&prosthetic]), accuracy(set, &[&prosthetic]));
            alone = if scores.0 > alone.0 { scores } else { alone };
        }
        Ok(Self {
            seed: setup.course.seed,
            train: latest.accuracy.train.overall(),
            network: accuracy(set, &[first]),
            repaired: std::array::from_fn(|round| stages[(round + 1).min(stages.len() - 1)].overall()),
            retrained: accuracy(set, &[second]),
            ensemble: accuracy(set, &[first, second]),
            prosthetic_alone: alone.1,
        })
    }
}
