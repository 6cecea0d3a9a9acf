//! Sigma Zero shows a ReLU classifier as the AND/OR circuit of linear classifiers that it equals.
//!
//! Read a network with [`NetworkFile::read`], or build one with [`Network::new`]. An [`Analysis`] finds its
//! [`Region`]s, and builds a [`Circuit`], which comes in a [`Finding`] with the [`Verdict`] on it.
//!
//! The network 1 − |x| − |y| is True on a diamond, which is an AND of four half-planes:
//!
//! ```
//! use sigma_zero::{Analysis, Extent, Form, NetworkFile, Node, Op, Scope, Verdict};
//!
//! let text = r#"{"layers": [
//!     {"weights": [[1, 0], [-1, 0], [0, 1], [0, -1]], "bias": [0, 0, 0, 0]},
//!     {"weights": [[-1, -1, -1, -1]], "bias": [1]}
//! ]}"#;
//! let network = NetworkFile::read("diamond.json", text.as_bytes())?.network;
//! let mut analysis = Analysis::new(&network, &Extent::Space)?;
//! assert_eq!(analysis.regions()?.len(), 4);
//!
//! let finding = analysis.circuit(Form::Minimal)?;
//! assert_eq!((finding.verdict(), finding.scope()), (Verdict::Verified, Scope::Plane));
//!
//! let circuit = finding.circuit();
//! let Node::Gate(Op::And, sides) = circuit.node(circuit.root()) else { panic!("a diamond is convex") };
//! assert_eq!(sides.len(), 4);
//! assert!(circuit.evaluate(&[0.3, -0.4])?);
//! assert!(!circuit.evaluate(&[0.7, -0.4])?);
//! # Ok::<(), sigma_zero::Error>(())
//! ```
//!
//! [`analyze`] goes from a network's JSON to the report of the `sigma-zero` command, which the repository's
//! `docs/formats.md` describes.

#![warn(missing_docs)]
// Only a native build with every feature uses all of the crate, so that is the one in which dead code shows.
#![cfg_attr(
    not(all(feature = "page", feature = "worker", not(target_arch = "wasm32"))),
    allow(dead_code, unused_imports)
)]

// The layers, from the bottom up. Each uses only those before it.
mod base;

mod data;
mod network;

mod circuit;
mod train;

mod analysis;

mod capacity;
mod draw;

pub mod classifier;

mod io;

mod library;
mod page;

#[cfg(not(target_arch = "wasm32"))]
pub mod notebook;

#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(test)]
mod testing;

// What the programs in `src/bin` call.
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::run_command_line;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use page::{report_panics, start_lab, start_whole};
#[cfg(feature = "worker")]
#[doc(hidden)]
pub use page::{serve_files, serve_lab, serve_views};

pub use library::{AskOptions, Error, analyze};
/// The version of ndarray whose arrays a [`Layer`] holds.
pub use ndarray;
#[doc(inline)]
pub use {
    analysis::{Analysis, Extent, Finding, Form, Region, Verdict},
    base::geometry::Scope,
    circuit::{Atom, Circuit, Node, NodeId, Op},
    io::export::sql::SqlDialect,
    network::{Activation, Cuboid, Layer, Network, NetworkFile},
};
