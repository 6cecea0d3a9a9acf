//! What the Digits view asks of its worker.
//!
//! These requests alone keep something between jobs: the images, which are too many to send each time. A page that
//! starts a new worker sends them again.

use std::cell::RefCell;

use super::error::DigitsError;
use super::{
    DigitsModel, DigitsSetup, GateStatistics, ImageChunk, ImageStore, ProstheticRole, ShortDigitCircuits, TestResults,
    slice,
};
use crate::analysis::Rigour;
use crate::base::job::Limit;
use crate::base::protocol::{ViewsWorker, requests};
use crate::circuit::NodeId;
use crate::draw::viewport::PlanePicture;
use crate::network::Network;
use crate::train::{SparseCheckpoint, train_to};

/// The most training that a closed tab can lose, before the page has written it.
const STINT_MILLISECONDS: f64 = 500.0;

thread_local!(static IMAGES: RefCell<ImageStore> = RefCell::default());

fn kept_images() -> ImageStore {
    IMAGES.with_borrow(ImageStore::clone)
}

requests! {
    ViewsWorker;

    /// Gives the worker one file of images to keep.
    pub struct KeepImagesRequest(pub ImageChunk, #[serde(with = "serde_bytes")] pub Vec<u8>);
    async fn serve(self, _) -> Result<(), DigitsError> {
        IMAGES.with_borrow_mut(|images| images.keep(self.0, &self.1))
    }

    /// Trains a network for one stint, and gives where that ended.
    pub struct TrainDigitsRequest {
        pub setup: DigitsSetup,
        /// Where the stint before ended.
        pub from: Option<SparseCheckpoint>,
    }
    async fn serve(self, context) -> Result<(SparseCheckpoint, DigitsModel), DigitsError> {
        let (images, course) = (kept_images(), &self.setup.course);
        let mut trainer = course.trainer(&self.setup.images_in(&images), self.setup.true_digits);
        self.from.into_iter().for_each(|from| trainer.resume(from));
        let end = (context.clock)() + STINT_MILLISECONDS;
        let trained = train_to(&mut trainer, course.steps, |_| (context.clock)() >= end).await;
        let network = trained.and_then(|()| trainer.network()).map_err(|_| DigitsError::Diverged)?;
        Ok((trainer.checkpoint(), DigitsModel::new(self.setup, network)))
    }

    /// Builds a model's circuit, and counts what each gate does on the kept images.
    pub struct StudyDigitsRequest(pub DigitsModel);
    async fn serve(self, _) -> Result<GateStatistics, Limit> {
        GateStatistics::new(self.0, &kept_images(), Rigour::Quick).await
    }

    /// The same, with the circuit proven in exact arithmetic.
    pub struct ProveDigitsRequest(pub DigitsModel);
    async fn serve(self, _) -> Result<GateStatistics, Limit> {
        GateStatistics::new(self.0, &kept_images(), Rigour::Proof).await
    }

    /// Fits a network's short circuits on the kept images, and on any outputs that stand in for more.
    pub struct ShortenDigitsRequest(pub DigitsModel, #[serde(with = "crate::base::bulk")] pub Vec<f64>);
    async fn serve(self, context) -> Result<ShortDigitCircuits, DigitsError> {
        ShortDigitCircuits::fit(&self.0, &kept_images(), &self.1, &context.progress).await
    }

    /// Splices a prosthetic with some role into a gate's place. Without those, the best are looked for.
    pub struct RepairDigitsRequest(pub GateStatistics, pub Option<(NodeId, ProstheticRole)>);
    async fn serve(self, context) -> Result<DigitsModel, DigitsError> {
        match self.1 {
            Some((gate, role)) => self.0.repair(gate, role, &kept_images(), &context.progress).await,
            None => self.0.best_repair(&kept_images(), &context.progress).await,
        }
    }

    /// Runs a network and its circuit on the test images.
    pub struct TestDigitsRequest(pub GateStatistics);
    async fn serve(self, _) -> TestResults {
        self.0.test(&kept_images()).await
    }

    /// Draws the regions of a network [on the plane](slice::on_plane) through three images.
    pub struct ImagePlaneRequest(pub Network);
    async fn serve(self, _) -> Result<PlanePicture, Limit> {
        PlanePicture::of(&self.0, slice::WINDOW).await
    }
}
