//! What an entry of the browser's history remembers.

use crate::page::route::Slot;

/// Set once the link in the entry's address has become its document.
pub const OPENED: &str = "opened";
/// The document that the Lab last showed, to which a link that does not open leads back.
pub const IN_LAB: &str = "in-lab";
/// The view that the tab began in and any lesson there with its text, with spaces between them.
pub const HOME: &str = "home";

/// The id of each slot's document and the keys above, as text such as `lab=k3&files=p7&opened=1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HistoryEntry(pub String);

impl HistoryEntry {
    /// An entry that shows one document, whatever link its address holds.
    pub fn showing(slot: &str, id: &str) -> Self {
        Self(format!("{slot}={id}&{OPENED}=1"))
    }

    /// The entry that the tab has come to from this one. `found` is what it remembered, which is nothing if it is new.
    /// It decides for the slot on show, while the other views go on with the work that they have.
    pub fn then(&self, found: &Self, on_show: &Slot) -> Self {
        let mut entry = self.clone();
        entry.set(OPENED, "");
        for (key, value) in found.pairs() {
            if key == on_show.0 || entry.get(key).is_none() {
                entry.set(key, value);
            }
        }
        entry
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs().find(|(other, _)| *other == key).map(|(_, value)| value)
    }

    /// An empty value removes the key.
    pub fn set(&mut self, key: &str, value: &str) {
        let pairs = self.pairs().filter(|(other, _)| *other != key).chain([(key, value)]);
        self.0 = pairs.filter(|(_, value)| !value.is_empty()).flat_map(|(key, value)| [key, "=", value, "&"]).collect();
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.split('&').filter_map(|pair| pair.split_once('='))
    }
}
