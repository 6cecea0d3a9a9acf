//! The models of Your files.

pub mod files;
pub mod rules;

pub use crate::page::{capacity, digits, lab, shattering};
