//! The lessons and the challenges. See docs/teaching.md.
//!
//! A step is a function that sets a scene and words it from that scene's own numbers. Whatever has to be trained or
//! analysed first, it asks of the [`AnalysisCache`].

mod cache;
mod challenge;
pub(super) mod commands;
mod course;
mod position;
mod scene;
#[cfg(feature = "page")]
pub(super) mod ui;

pub use cache::{AnalysisCache, MissingWork};
pub use challenge::{CHALLENGES, ChallengeResult, HandChallenge};
pub use commands::ViewCommand;
pub use course::{LESSONS, Lesson};
pub use position::LessonPosition;
pub use scene::{Cue, LabPart, LessonScene};

#[cfg(test)]
mod tests;
