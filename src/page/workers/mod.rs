//! Work that is done off the page's thread: the page's side of it, and the workers' side.

#[cfg(feature = "page")]
pub(super) mod background;
#[cfg(feature = "page")]
pub(super) mod client;
pub(super) mod messages;
#[cfg(feature = "page")]
pub(super) mod pool;
#[cfg(feature = "worker")]
mod runner;
#[cfg(feature = "worker")]
pub(super) mod services;
#[cfg(feature = "page")]
pub(super) mod task;
