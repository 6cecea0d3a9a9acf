//! The lessons and the challenges. See docs/teaching.md.
//!
//! A step is a function that sets a scene and words it from that scene's own numbers. Whatever has to be trained or
//! analysed first, it asks of the [`AnalysisCache`].

mod by_hand;
mod cache;
mod challenge;
mod command;
#[cfg(feature = "page")]
pub(super) mod commands;
mod course;
mod position;
mod scene;
#[cfg(feature = "page")]
pub(super) mod ui;

pub use by_hand::HandChallenge;
pub use cache::{AnalysisCache, MissingWork};
pub use challenge::{CHALLENGES, ChallengeResult};
pub use command::ViewCommand;
pub use course::LESSONS;
pub use position::LessonPosition;
pub use scene::{Cue, LabPart, LessonScene};

#[cfg(test)]
mod tests;
