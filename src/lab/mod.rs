//! The Lab's model: a run, its history, and how it is being looked at. It holds no signals and draws nothing.

mod history;
mod own;
mod painting;
mod repair;
mod replay;
mod run;
mod timeline;
mod view;
mod workspace;

pub use history::History;
pub use own::{Naming, Own, OwnError};
pub use painting::Painting;
pub use repair::{Repair, RepairError, Repaired};
pub use replay::Replay;
pub use run::{Run, Setup};
pub use timeline::{Marks, Moment, Timeline};
pub use view::{Camera, Speed, Subject, View};
pub use workspace::Workspace;

#[cfg(test)]
mod tests;
