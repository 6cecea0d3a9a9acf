//! The pictures of a study's short rules. See docs/rules.md.

mod diagram;
mod scatter;
mod sizes;
#[cfg(test)]
mod tests;
mod volume;

pub use diagram::{RuleDiagram, RuleNode};
pub use scatter::{Scatter, ScatterAxis};
pub use sizes::SizeChart;
pub use volume::DifferingVolume;
