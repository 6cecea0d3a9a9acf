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
//!
//! What this documentation shows keeps working in later releases. Whatever it hides serves the command and the web
//! page, and may change at any time.

#![warn(missing_docs)]

// The layers, from the bottom up. Each uses only those before it.
#[doc(hidden)]
pub mod base;

#[doc(hidden)]
pub mod data;
#[doc(hidden)]
pub mod network;

#[doc(hidden)]
pub mod circuit;
#[doc(hidden)]
pub mod train;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod capacity;
#[doc(hidden)]
pub mod draw;

pub mod classifier;

#[doc(hidden)]
pub mod io;

mod library;
// Only a build with the page and its workers uses all of it, so that is the one in which dead code shows.
#[cfg_attr(not(all(feature = "page", feature = "worker")), allow(dead_code, unused_imports))]
#[doc(hidden)]
pub mod page;

#[cfg(test)]
mod testing;

pub use library::{Error, analyze};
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
