//! Lessons, their challenges, and the wall on which a class's answers are checked. See docs/teaching.md.
//!
//! A lesson is a Markdown file. The page's own are in `assets/lessons`, and are read just as a teacher's is.

mod built_in;
mod challenge;
pub(super) mod commands;
mod cue;
mod file;
mod hand_in;
mod lesson;
mod mark;
mod position;
mod prose;
mod scene;
#[cfg(feature = "page")]
pub(super) mod ui;
mod wall;

pub use built_in::built_in;
pub use challenge::{Challenge, ChallengeGoals, ChallengeLimit};
pub use commands::ViewCommand;
pub use cue::{Cue, LabPart};
pub use file::{LessonError, MAX_LESSON_BYTES, ReadTextRequest, text_of};
pub use hand_in::HandIn;
pub use lesson::{Lesson, LessonStep};
pub use mark::{ChallengeCondition, Mark, MarkRequest, PlaneSketch};
pub use position::{LessonPosition, PositionError};
pub use scene::LessonScene;
pub use wall::{AnswerWall, RowOutcome, WallRow};

#[cfg(test)]
mod tests;
