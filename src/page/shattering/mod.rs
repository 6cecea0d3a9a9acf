//! Shattering: fitting every labelling of a set of points. See docs/shattering.md.
//!
//! Source: Wolfgang Maass, "Neural Nets with Superlinear VC-Dimension". His threshold network M_n has about 16n²
//! weights and shatters n²·log₂ n points. Indices count from 0 here, and from 1 wherever they are shown.

mod attempt;
mod construction;
mod counts;
mod diagram;
mod dots;
mod embedding;
mod gates;
mod labelling;
mod relu;
mod request;
mod settings;
mod split;
mod trace;
#[cfg(feature = "page")]
pub(super) mod ui;

pub use attempt::{FitAttempt, SEEDS, STEPS};
pub use construction::GateRole;
pub use counts::MaassCounts;
pub use diagram::{DiagramNode, MaassDiagram};
pub use dots::{Dots, SIDE};
pub use embedding::HostWidths;
pub use labelling::{Labelling, MaassOrder, TablePoint};
pub use relu::relu_file;
pub use request::{CheckMaassRequest, FitDotsRequest, MaassCheck};
pub use settings::ShatteringSettings;
pub use trace::PointTrace;

#[cfg(test)]
mod tests;
