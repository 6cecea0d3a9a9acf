//! The Lab's model: a run, its history, and how it is being looked at. It holds no signals and draws nothing.

mod history;
mod painting;
mod run;
mod timeline;
mod view;

pub use history::History;
pub use painting::Painting;
pub use run::{Replay, Run, Setup};
pub use timeline::{Marks, Moment, Timeline};
pub use view::{Camera, Speed, Subject, View};

#[cfg(test)]
mod tests;
