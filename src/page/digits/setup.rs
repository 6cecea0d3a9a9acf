//! What is trained, on which images, and how.

use serde::{Deserialize, Serialize};

use super::error::DigitsModelError;
use super::image::{DigitImage, DigitSet, PIXELS};
use super::store::{ImageSet, ImageStore};
use crate::base::progress::Progress;
use crate::base::text::counted;
use crate::data::Sample;
use crate::network::{Activation, HiddenWidths, Layer, Network, NetworkPlan};
use crate::train::{Recipe, SparseSample, SparseTrainer, TrainingHalt, WeightInit, train_to};

pub const BOTTLENECKS: std::ops::RangeInclusive<usize> = 2..=6;
const LEAST_IMAGES: usize = 250;
const MOST_STEPS: u32 = 200_000;

/// A network's layers, and its training by Adam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainingConfig {
    /// The width of the linear layer in front.
    pub bottleneck: usize,
    pub shape: HiddenWidths,
    pub start: WeightInit,
    pub rate: f64,
    /// Images in each step. A batch as large as the training set is all of it.
    pub batch: u32,
    pub steps: u32,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DigitsSetup {
    pub true_digits: DigitSet,
    /// How many of the training set's first images are used.
    pub images: usize,
    pub course: TrainingConfig,
}

impl DigitsSetup {
    /// As in the paper's Figure 3b.
    pub fn overfit(seed: u32) -> Self {
        let shape = HiddenWidths::paper(9);
        let Recipe { start, rate, .. } = Recipe::PAPER;
        let course = TrainingConfig { bottleneck: 4, shape, start, rate, batch: 1000, steps: 7000, seed };
        Self { true_digits: DigitSet::HIGH, images: 1000, course }
    }

    /// As in its Figures 3a and 6.
    pub fn well_fed(seed: u32) -> Self {
        let Self { true_digits, course, .. } = Self::overfit(seed);
        let course =
            TrainingConfig { bottleneck: 6, shape: HiddenWidths::paper(3), batch: 128, steps: 20_000, ..course };
        Self { true_digits, images: ImageSet::Train.size(), course }
    }

    pub fn check(&self) -> Result<(), DigitsModelError> {
        let TrainingConfig { bottleneck, rate, batch, steps, .. } = self.course;
        Recipe { rate, batch: Some(batch), ..Recipe::PAPER }.check()?;
        if self.true_digits.is_empty() || self.true_digits.others().is_empty() {
            return Err(DigitsModelError::OneClass);
        }
        let within = |what, value, least, most| match (least..=most).contains(&value) {
            true => Ok(()),
            false => Err(DigitsModelError::Range { what, least, most }),
        };
        within("the number of images", self.images, LEAST_IMAGES, ImageSet::Train.size())?;
        within("the linear layer's width", bottleneck, *BOTTLENECKS.start(), *BOTTLENECKS.end())?;
        within("the number of steps", steps as usize, 1, MOST_STEPS as usize)
    }

    /// Its training images, as far as they are at hand.
    pub fn images_in<'a>(&self, library: &'a ImageStore) -> Vec<&'a DigitImage> {
        library.first(ImageSet::Train, self.images)
    }

    pub fn describe(&self) -> String {
        let TrainingConfig { shape, bottleneck, .. } = &self.course;
        let name = shape.name().map_or_else(|| format!("Layers of {shape}"), str::to_owned);
        format!("{name} behind a linear layer of {bottleneck}, trained on {}", counted(self.images, "image"))
    }
}

impl TrainingConfig {
    pub fn plan(&self) -> NetworkPlan {
        let mut plan = self.shape.plan(PIXELS);
        plan.layers.insert(0, (self.bottleneck, Activation::Linear));
        plan
    }

    /// The untrained network.
    pub fn first_network(&self, images: &[&DigitImage]) -> Network {
        let small = WeightInit::Small.network(&self.plan(), &Sample::new(PIXELS), self.seed);
        if self.start == WeightInit::Small {
            return small;
        }
        let front = &small.layers()[0];
        let mut sample = Sample::new(self.bottleneck);
        images.iter().take(256).for_each(|image| sample.push(&image.through(front), false));
        let body = self.start.network(&self.shape.plan(self.bottleneck), &sample, self.seed);
        Network::from_layers([std::slice::from_ref(front), body.layers()].concat())
            .expect("the body was made for this layer")
    }

    pub fn trainer<'a>(&self, images: &[&'a DigitImage], true_digits: DigitSet) -> SparseTrainer<'a> {
        let sample: SparseSample = images.iter().map(|image| (&*image.ink, true_digits.has(image.digit))).collect();
        SparseTrainer::new(&self.first_network(images), sample, self.batch as usize, self.rate, self.seed)
    }

    pub async fn train(&self, mut trainer: SparseTrainer<'_>, progress: &Progress) -> Result<Network, TrainingHalt> {
        let report = |step| {
            progress.set(f64::from(step) / f64::from(self.steps));
            false
        };
        train_to(&mut trainer, self.steps, report).await?;
        trainer.network()
    }
}

/// A network on images, as its linear layer and the layers behind that.
pub struct FrontAndBody<'a> {
    pub front: &'a Layer,
    pub body: Network,
}

impl<'a> FrontAndBody<'a> {
    pub fn of(network: &'a Network) -> Self {
        let (front, later) = network.layers().split_first().expect("a network has layers");
        Self { front, body: Network::from_layers(later.to_vec()).expect("hidden layers follow the linear one") }
    }

    pub fn label(&self, image: &DigitImage) -> bool {
        self.body.label(&image.through(self.front))
    }
}
