//! What the Digits view asks of its worker.
//!
//! These requests alone keep something between jobs: the images, which are too many to send each time. A page that
//! starts a new worker sends them again.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::error::DigitsError;
use super::model::{DigitsModel, ProstheticRole};
use super::setup::DigitsSetup;
use super::short::ShortDigitCircuits;
use super::slice::ImagePlane;
use super::statistics::{GateStatistics, TestResults};
use super::store::{ImageChunk, ImageSet, ImageStore};
use crate::analysis::Rigour;
use crate::base::job::Limit;
use crate::base::progress::Progress;
use crate::base::protocol::{JobContext, Request, ViewsWorker};
use crate::circuit::NodeId;
use crate::network::Network;

thread_local!(static IMAGES: RefCell<ImageStore> = RefCell::default());

fn kept_images() -> ImageStore {
    IMAGES.with_borrow(ImageStore::clone)
}

/// Gives the worker one file of images to keep.
#[derive(Serialize, Deserialize)]
pub struct KeepImagesRequest {
    pub chunk: ImageChunk,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// Trains a network on the kept images, and reports its progress.
#[derive(Serialize, Deserialize)]
pub struct TrainDigitsRequest(pub DigitsSetup);

/// Builds a model's circuit, and counts what each gate does on the kept images.
#[derive(Serialize, Deserialize)]
pub struct StudyDigitsRequest(pub DigitsModel);

/// The same, with the circuit proven in exact arithmetic.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct ProveDigitsRequest(pub DigitsModel);

/// Fits a network's short circuits on the kept images, and reports its progress.
#[derive(Serialize, Deserialize)]
pub struct ShortenDigitsRequest(pub DigitsModel);

/// Splices a prosthetic into a circuit, and reports its progress.
#[derive(Serialize, Deserialize)]
pub struct RepairDigitsRequest {
    pub study: GateStatistics,
    /// The gate to replace and its prosthetic's role. Without them, the best are looked for.
    pub target: Option<(NodeId, ProstheticRole)>,
}

/// Runs a network and its circuit on the test images.
#[derive(Serialize, Deserialize)]
pub struct TestDigitsRequest(pub GateStatistics);

/// Cuts the plane through three images into the network's regions.
#[derive(Serialize, Deserialize)]
pub struct ImagePlaneRequest {
    pub network: Network,
    pub corners: [Vec<f64>; 3],
}

impl Request for KeepImagesRequest {
    type Response = Result<(), DigitsError>;
    type Worker = ViewsWorker;
    const NAME: &str = "KeepImages";

    async fn serve(self, _: JobContext) -> Self::Response {
        IMAGES.with_borrow_mut(|images| images.keep(self.chunk, &self.bytes))
    }
}

impl Request for TrainDigitsRequest {
    type Response = Result<DigitsModel, DigitsError>;
    type Worker = ViewsWorker;
    const NAME: &str = "TrainDigits";

    async fn serve(self, context: JobContext) -> Self::Response {
        DigitsModel::train(self.0, &kept_images(), &context.progress).await
    }
}

impl Request for StudyDigitsRequest {
    type Response = Result<GateStatistics, Limit>;
    type Worker = ViewsWorker;
    const NAME: &str = "StudyDigits";

    async fn serve(self, _: JobContext) -> Self::Response {
        GateStatistics::new(self.0, &kept_images(), Rigour::Quick).await
    }
}

impl Request for ProveDigitsRequest {
    type Response = Result<GateStatistics, Limit>;
    type Worker = ViewsWorker;
    const NAME: &str = "ProveDigits";

    async fn serve(self, _: JobContext) -> Self::Response {
        GateStatistics::new(self.0, &kept_images(), Rigour::Proof).await
    }
}

impl Request for ShortenDigitsRequest {
    type Response = Result<ShortDigitCircuits, DigitsError>;
    type Worker = ViewsWorker;
    const NAME: &str = "ShortenDigits";

    async fn serve(self, context: JobContext) -> Self::Response {
        ShortDigitCircuits::fit(&self.0, &kept_images(), &context.progress).await
    }
}

impl Request for RepairDigitsRequest {
    type Response = Result<DigitsModel, DigitsError>;
    type Worker = ViewsWorker;
    const NAME: &str = "RepairDigits";

    async fn serve(self, context: JobContext) -> Self::Response {
        let images = kept_images();
        match self.target {
            Some((gate, role)) => self.study.repair(gate, role, &images, &context.progress).await,
            None => self.study.best_repair(&images, &context.progress).await,
        }
    }
}

impl Request for TestDigitsRequest {
    type Response = TestResults;
    type Worker = ViewsWorker;
    const NAME: &str = "TestDigits";

    async fn serve(self, _: JobContext) -> TestResults {
        self.0.test(&kept_images()).await
    }
}

impl Request for ImagePlaneRequest {
    type Response = Result<ImagePlane, Limit>;
    type Worker = ViewsWorker;
    const NAME: &str = "ImagePlane";

    async fn serve(self, _: JobContext) -> Self::Response {
        ImagePlane::new(&self.network, &self.corners).await
    }
}

impl DigitsModel {
    /// Trains a new network on the first of the training images.
    pub async fn train(setup: DigitsSetup, library: &ImageStore, progress: &Progress) -> Result<Self, DigitsError> {
        let images = library.first(ImageSet::Train, setup.images);
        match setup.course.train(&images, setup.true_digits, progress).await {
            Ok(network) => Ok(Self::new(setup, network)),
            Err(_) => Err(DigitsError::Diverged),
        }
    }
}
