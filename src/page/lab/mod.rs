//! The Lab's model: a run, its history, and how it is being looked at. It holds no signals and draws nothing.

pub mod explain;
pub mod frame;
mod history;
pub mod link;
mod painting;
mod redraw;
pub mod refine;
mod repair;
mod replay;
pub mod request;
mod run;
pub mod scheduler;
mod timeline;
mod timing;
#[cfg(feature = "page")]
pub(super) mod ui;
mod user_data;
mod view;
mod workspace;

pub use history::{History, next_revision};
pub use painting::Painting;
pub use repair::RepairRequest;
pub use replay::{NoReplay, Replay};
pub use run::{Run, RunSetup};
pub use timeline::{KeptStep, StepMetrics, Timeline};
pub use timing::TimingRequest;
pub use user_data::{UserData, UserDataError};
pub use view::{Camera, Speed, Subject, ViewSettings};
pub use workspace::{Workspace, WorkspaceError};

#[cfg(test)]
mod poster;
#[cfg(test)]
mod tests;
