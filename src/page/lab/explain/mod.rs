//! Reads an analysis for people: what it says in words, and what belongs with what.

mod counterparts;
mod describe;
mod formula;
mod headline;
mod pick;

pub use counterparts::Counterparts;
pub use describe::SubjectDescription;
pub use formula::{inequality, node_name};
pub use headline::layers_note;

#[cfg(test)]
mod tests;
