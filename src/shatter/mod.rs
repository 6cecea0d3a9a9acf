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
mod errand;
mod gates;
mod labelling;
mod pictures;
mod relu;
mod sheet;
mod split;
mod trace;

pub use attempt::{Attempt, SEEDS, STEPS};

pub use construction::Role;
pub use counts::Counts;
pub use diagram::{Diagram, Node};
pub use dots::{Dots, SIDE};
pub use embedding::Widths;
pub use errand::{Errand, Outcome};
pub use labelling::{Labelling, Order, Spot};
pub use pictures::{Picture, hull_path, slice_picture};
pub use relu::relu_file;
pub use sheet::Sheet;
pub use trace::{Trace, permutation};

#[cfg(test)]
mod tests;
