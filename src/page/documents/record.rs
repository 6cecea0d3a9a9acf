//! A document as it is stored, and which of them may expire.

use serde::{Deserialize, Serialize};

use crate::base::order::sort_by_number;

/// So many links that were only looked at are kept, and as many of the page's own examples.
const MOST_PASSING: usize = 40;

/// A view's work at one moment.
#[derive(Clone, Default)]
pub struct Snapshot<Content> {
    /// Its name in Recent work. One of the page's own examples has none, and is not listed.
    pub title: String,
    /// One line. It can be written even as the page goes, and it opens in any release.
    pub link: Option<String>,
    /// What the link leaves out. Of an array, the store writes only the parts that are new objects.
    pub content: Content,
    /// Whether any of it comes from the rows of a user's table.
    pub has_rows: bool,
}

/// What is known of a stored document without reading it. Later releases may only add fields that have defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub id: String,
    pub slot: String,
    /// Where it was last on show.
    pub address: String,
    pub title: String,
    /// In milliseconds since 1970.
    pub saved: f64,
    /// Whether it came by link, and has not been changed.
    #[serde(default)]
    pub is_only_seen: bool,
    /// The keys under which the store has the parts of its content.
    #[serde(default)]
    pub parts: Vec<String>,
}

/// A document on its way to or from the store.
#[derive(Clone, Default)]
pub struct Record<Content> {
    pub listing: Listing,
    pub link: Option<String>,
    pub content: Content,
}

/// The documents that may be deleted unasked. None of them holds anything that a user made or changed.
pub fn expired(mut all: Vec<Listing>) -> Vec<Listing> {
    sort_by_number(&mut all, |listing| -listing.saved);
    let (examples, listed): (Vec<_>, Vec<_>) = all.into_iter().partition(|listing| listing.title.is_empty());
    let links = listed.into_iter().filter(|listing| listing.is_only_seen);
    examples.into_iter().skip(MOST_PASSING).chain(links.skip(MOST_PASSING)).collect()
}
