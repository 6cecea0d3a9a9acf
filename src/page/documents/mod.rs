//! The work that each view shows, and how it is kept. See docs/sharing.md.
//!
//! A view implements [`Document`], and decides nothing about saving. The [`Keeper`](keeper::Keeper) decides which
//! document is on show and when it is written. It is plain Rust, which the `Controller` joins to the browser.

#[cfg(feature = "page")]
mod controller;
mod entry;
mod keeper;
mod record;
#[cfg(feature = "page")]
mod store;

#[cfg(feature = "page")]
pub use controller::Controller;
pub use record::{Listing, Snapshot};

use super::route::Route;
use super::sharing::Link;
use crate::io::link::LinkError;

/// The work in one view. `Content` is what the store can hold.
pub trait Document<Content> {
    /// Reads every signal that holds a part of the work.
    fn watch(&self);

    /// The link to the work, if it can be shared.
    fn link(&self) -> Option<Link>;

    /// Text that changes whenever the work does. There is none while the view waits for its work.
    fn fingerprint(&self) -> Option<String> {
        self.link().map(Link::whole_place)
    }

    /// The work, for the store.
    fn snapshot(&self) -> Snapshot<Content>;

    /// Stops whatever is running, since other work is about to take this one's place.
    fn close(&self) {}

    /// Shows what an address names, at once or later.
    fn open(&self, route: &Route) -> Result<(), LinkError>;

    /// Shows a snapshot, and tells whether it could be read. Its link may be newer than its content.
    fn restore(&self, link: Option<String>, content: Content) -> bool;
}

#[cfg(test)]
mod tests;
