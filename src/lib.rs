//! Sigma Zero shows a ReLU classifier as the AND/OR circuit of linear classifiers that it equals.
//!
//! This crate is the `sigma-zero` command and the web page. It has no stable library interface.

// Some of the core serves the page alone. Dead code is found by the build that has every part.
#![cfg_attr(not(all(feature = "page", feature = "worker")), allow(dead_code, unused_imports))]

mod analysis;
mod bulk;
mod capacity;
mod chart;
mod circuit;
mod data;
mod digits;
mod drawing;
mod explain;
mod export;
mod files;
mod geometry;
mod job;
mod lab;
mod layout;
mod lessons;
mod model;
mod network;
mod order;
mod protocol;
mod random;
mod regions;
mod report;
mod share;
mod shatter;
mod space;
mod sweep;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod timing;
mod train;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;

#[cfg(all(target_arch = "wasm32", feature = "page"))]
#[doc(hidden)]
pub mod ui;
#[cfg(all(target_arch = "wasm32", feature = "worker"))]
#[doc(hidden)]
pub mod worker;
