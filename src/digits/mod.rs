//! The Digits view's model: networks on MNIST, their circuits, and the repair of a gate that has memorised.
//!
//! A `Setup` is trained into a `Model`, whose `Study` holds its circuit and each gate's numbers. Diagnosis, repair
//! and all wording start from that. After Snyder and Vishwanath's Figures 3 and 6. See docs/digits.md.

#[cfg(not(target_arch = "wasm32"))]
mod comparison;
mod diagnosis;
mod errand;
mod image;
mod library;
mod model;
mod outline;
mod progress;
mod repair;
mod saved;
mod scene;
mod setup;
mod signals;
pub mod sketch;
pub mod slice;
mod study;
pub mod words;

pub use diagnosis::Suspect;
pub use errand::{Errand, Outcome};
pub use image::{Digits, Image, SIDE};
pub use library::{Library, Piece, Subset};
pub use model::{Method, Model, Role};
pub use repair::TRIES;
pub use saved::PREFIX;
pub use scene::Scene;
pub use setup::{BOTTLENECKS, Setup};
pub use signals::Tally;
pub use study::{ALIKE, EXAMPLES, Study, Tested};
#[cfg(not(target_arch = "wasm32"))]
pub use {comparison::Comparison, image::PIXELS, progress::Progress};

#[cfg(test)]
mod tests;
