//! The web page: one Leptos program, and the workers that serve it. See docs/architecture.md.
//!
//! Each view is a folder. Its own files are its model and its requests: plain Rust that holds no signals, and that is
//! tested natively. Its `ui` folder holds its components.

mod build;
mod documents;
mod route;
mod sharing;
mod shattering;
mod undo;
mod views;

// The command line uses these views' models.
pub mod capacity;
pub mod digits;
pub mod files;
pub mod lab;
pub mod lessons;

#[cfg(feature = "page")]
mod app;
#[cfg(feature = "page")]
mod browser;
#[cfg(feature = "page")]
mod notices;
#[cfg(feature = "page")]
mod widgets;
#[cfg(any(feature = "page", feature = "worker"))]
mod workers;

#[cfg(feature = "page")]
pub use app::{report_panics, start_lab, start_whole};
#[cfg(feature = "worker")]
pub use workers::services::{serve_files, serve_lab, serve_views};
