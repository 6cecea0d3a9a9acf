//! The Digits view's model: networks on MNIST, their circuits, and the repair of a gate that has memorised.
//!
//! A `DigitsSetup` is trained into a `DigitsModel`, whose `GateStatistics` holds its circuit and each gate's numbers. Diagnosis, repair
//! and all wording start from that. `ShortDigitCircuits` approximate the same network. After Snyder and Vishwanath's
//! Figures 3 and 6. See docs/digits.md.

mod choice;
mod comparison;
mod diagnosis;
mod error;
mod image;
mod model;
mod outline;
mod repair;
mod request;
mod saved;
mod scene;
mod setup;
mod short;
mod signals;
pub mod sketch;
pub mod slice;
mod statistics;
mod store;
mod subset;
#[cfg(feature = "page")]
pub(super) mod ui;
pub mod words;

pub use choice::{DigitCircuitChoice, InspectorTab};
pub use comparison::RepairComparison;
pub use diagnosis::SuspectGate;
pub use error::DigitsModelError;
pub use image::{DigitImage, DigitSet, PIXELS, SIDE};
pub use model::{DigitsModel, ProstheticRole};
pub use repair::TRIES;
pub use request::{
    ImagePlaneRequest, KeepImagesRequest, ProveDigitsRequest, RepairDigitsRequest, ShortenDigitsRequest,
    StudyDigitsRequest, TestDigitsRequest, TrainDigitsRequest,
};
pub use saved::PREFIX;
pub use scene::DigitsScene;
pub use setup::{BOTTLENECKS, DigitsSetup};
pub use short::{ShortDigitCircuit, ShortDigitCircuits};
pub use signals::DigitCounts;
pub use statistics::{ALIKE, GateStatistics, TestResults, TrainAndValidation};
pub use store::{FIRST_IMAGES, ImageChunk, ImageSet, ImageStore, OUTPUTS_FILE, PREVIEW_IMAGES, unpack_outputs};
pub use subset::{ARRAY_WIDTH, ImageSubset};

#[cfg(test)]
mod tests;
