//! The lessons and the challenges. See docs/teaching.md.
//!
//! A step is a function that sets a scene and words it from that scene's own numbers. Whatever has to be trained or
//! analysed first, it asks of the [`Shelf`].

mod challenge;
mod course;
mod scene;
mod shelf;
mod spot;

pub use challenge::{CHALLENGES, Verdict};
pub use course::LESSONS;
pub use scene::{Cue, Press, Scene};
pub use shelf::{Need, Shelf};
pub use spot::Spot;

#[cfg(test)]
mod tests;
