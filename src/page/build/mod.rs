//! Circuits that are built by hand, and the networks that they turn into. See docs/building.md.

mod circuit;
mod examples;
mod fit;
mod line;
mod polygon;
mod request;
#[cfg(feature = "page")]
pub(super) mod ui;
mod wiring;
mod work;

pub use circuit::{BuildError, HandCircuit};
pub use examples::HandExample;
pub use line::HandLine;
pub use request::{FitLinesRequest, ShownCircuitRequest};
pub use wiring::{HandWiring, PartPath};
pub use work::HandWork;

#[cfg(test)]
mod tests;
