//! Decides which document each view shows, and when it is written.
//!
//! Whatever a view shows is a document with an id, which the history's entry names. A view is given other work only
//! after its document has been written. No borrow is held while a view is called, so a view may call back.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::Document;
use super::entry::{HOME, HistoryEntry, IN_LAB, OPENED};
use super::record::{Listing, Record, Snapshot};
use crate::io::link::LinkError;
use crate::page::route::Route;
use crate::page::views::ViewName;

/// How often [`Keeper::tick`] is to be called. All these times are in milliseconds.
pub const TICK: f64 = 250.0;
/// From a change to its writing, so that a burst of changes is written once.
const DELAY: f64 = 300.0;
/// Between two writes of work that goes on changing. With a tick more, this stays under two seconds.
const INTERVAL: f64 = 1500.0;

/// What a keeper needs of the browser.
pub trait Host {
    type Content;

    fn now(&self) -> f64;
    /// An id that no document has.
    fn new_id(&self) -> String;
    /// Has the history's current entry remember this.
    fn set_entry(&self, entry: &HistoryEntry);
    /// Stores a document. If it `replaces` the version of a certain time, any other is another tab's, and is kept too.
    fn write(&self, record: Record<Self::Content>, replaces: Option<f64>, has_rows: bool);
}

/// What came of following the address, and so what is left for the keeper's owner to do.
#[derive(Debug, PartialEq)]
pub enum Followed {
    Done,
    /// Read the document with this id, and give it to [`Keeper::fetched`].
    Fetch(String),
    /// The entry's document is no longer kept, so the view shows what the address names.
    Gone,
    Refused(LinkError),
}

type AnyDocument<Content> = Rc<dyn Document<Content>>;

/// What a view has.
enum Holding {
    /// No document. Whatever the view shows next becomes one.
    Nothing,
    Fetching(String),
    /// The address holds a link that cannot be opened.
    Refused,
    Document(HeldDocument),
}

struct HeldDocument {
    listing: Listing,
    /// The work as it was opened or last written.
    fingerprint: Option<String>,
    /// Whether the store has that work.
    is_stored: bool,
    /// The time of the version in the store that the next write replaces.
    replaces: Option<f64>,
    /// When it is to be looked at for changes.
    due: Option<f64>,
    /// It stays set, since the document's address may be a link that holds them.
    has_rows: bool,
}

/// The documents of one tab.
pub struct Keeper<H: Host> {
    pub host: H,
    route: RefCell<Route>,
    entry: RefCell<HistoryEntry>,
    documents: RefCell<BTreeMap<ViewName, AnyDocument<H::Content>>>,
    holdings: RefCell<BTreeMap<ViewName, Holding>>,
}

impl<H: Host> Keeper<H> {
    pub fn new(host: H) -> Self {
        let (route, entry, documents, holdings) = Default::default();
        Self { host, route, entry, documents, holdings }
    }

    /// Takes charge of a view's work. [`Self::follow`] then gives it its first.
    pub fn attach(&self, view: ViewName, document: AnyDocument<H::Content>) {
        self.documents.borrow_mut().insert(view, document);
        self.set(view, Holding::Nothing);
    }

    pub fn document(&self, view: ViewName) -> Option<AnyDocument<H::Content>> {
        self.documents.borrow().get(&view).cloned()
    }

    /// Notes that the tab has come to a history entry, which remembered `found`. The Lab and the view on show must
    /// then [follow](Self::follow).
    pub fn arrive(&self, route: Route, found: &HistoryEntry) {
        self.edit_entry(|entry| {
            *entry = entry.then(found, &route.slot(route.view()));
            if entry.get(HOME).is_none() {
                let lesson = route.lesson.as_deref().unwrap_or_default();
                entry.set(HOME, &format!("{} {lesson} {}", route.view().name(), route.text));
            }
        });
        self.rename(route);
    }

    /// Notes that the entry's address has changed in place.
    pub fn rename(&self, route: Route) {
        self.route.replace(route);
    }

    /// Has a view show the document of the entry. The Lab has one at every address, and another view only at its own.
    pub fn follow(&self, view: ViewName) -> Followed {
        let is_concerned = view == ViewName::Lab || self.is_on_show(view);
        let Some(document) = self.document(view).filter(|_| is_concerned) else { return Followed::Done };
        let wanted = self.wanted_id(view);
        if wanted.is_some() && wanted == self.held_id(view) {
            self.name(view);
            return Followed::Done;
        }
        self.put_aside(view);
        document.close();
        let Some(id) = wanted else { return self.open(view, &*document) };
        self.set(view, Holding::Fetching(id.clone()));
        Followed::Fetch(id)
    }

    /// Takes the answer to [`Followed::Fetch`], with whether it came from the store itself.
    pub fn fetched(&self, view: ViewName, id: &str, found: Option<(Record<H::Content>, bool)>) -> Followed {
        let is_awaited = matches!(self.holdings.borrow().get(&view), Some(Holding::Fetching(awaited)) if awaited == id);
        let Some(document) = self.document(view).filter(|_| is_awaited) else { return Followed::Done };
        if let Some((Record { listing, link, content }, is_stored)) = found
            && document.restore(link, content)
        {
            self.hold(view, Some(listing.saved), listing, is_stored);
            self.changed(view);
            return Followed::Done;
        }
        self.set(view, Holding::Nothing);
        match self.open(view, &*document) {
            Followed::Done => Followed::Gone,
            refused => refused,
        }
    }

    /// Notes that a view's work may have changed.
    pub fn changed(&self, view: ViewName) {
        let has_nothing = matches!(self.holdings.borrow().get(&view), Some(Holding::Nothing));
        let lacks_fingerprint = has_nothing || self.with_held(view, |held| held.fingerprint.is_none()) == Some(true);
        if lacks_fingerprint && let Some(fingerprint) = self.document(view).and_then(|work| work.fingerprint()) {
            if has_nothing {
                let is_only_seen = self.awaits_link(view);
                self.hold(view, None, Listing { id: self.host.new_id(), is_only_seen, ..Listing::default() }, false);
            }
            self.with_held(view, |held| held.fingerprint = Some(fingerprint));
        }
        let now = self.host.now();
        self.with_held(view, |held| _ = held.due.get_or_insert((now + DELAY).max(held.listing.saved + INTERVAL)));
        // A hidden tab's timers are slowed, and its workers are not.
        self.tick();
    }

    /// Writes the documents that are due.
    pub fn tick(&self) {
        for &view in ViewName::ALL {
            if self.with_held(view, |held| held.due).flatten().is_some_and(|due| due <= self.host.now()) {
                self.save(view);
            }
        }
    }

    /// Writes every document that has changed.
    pub fn save_all(&self) {
        ViewName::ALL.iter().for_each(|&view| self.save(view));
    }

    /// Writes a view's document and lets go of it, so that what the view shows next is another.
    pub fn put_aside(&self, view: ViewName) {
        self.save(view);
        self.set(view, Holding::Nothing);
    }

    /// Stores a part of a view's document that is being replaced, as a document of its own. The same `name` gives the
    /// same document.
    pub fn keep_part(&self, view: ViewName, name: &str, snapshot: Snapshot<H::Content>) {
        let Snapshot { title, link, content, has_rows } = snapshot;
        let listing = Listing {
            id: format!("{}-{name}", self.held_id(view).unwrap_or_default()),
            slot: view.name().to_owned(),
            address: Route::at(view.name()).to_string(),
            title,
            saved: self.host.now(),
            ..Listing::default()
        };
        self.host.write(Record { listing, link, content }, None, has_rows);
    }

    /// Notes that the link in the address turned out not to open.
    pub fn refuse(&self, view: ViewName) {
        self.set(view, Holding::Refused);
    }

    pub fn held_id(&self, view: ViewName) -> Option<String> {
        self.with_held(view, |held| held.listing.id.clone())
    }

    /// The id of the document that the Lab last showed in this tab.
    pub fn last_in_lab(&self) -> Option<String> {
        self.entry.borrow().get(IN_LAB).map(str::to_owned)
    }

    /// Where the tab began, without any link.
    pub fn home(&self) -> Option<Route> {
        let entry = self.entry.borrow();
        let (view, lesson) = entry.get(HOME)?.split_once(' ')?;
        let (lesson, text) = lesson.split_once(' ').unwrap_or((lesson, ""));
        Some(if lesson.is_empty() {
            Route::at(view)
        } else {
            Route { text: text.to_owned(), ..Route::in_lesson(view, lesson) }
        })
    }

    /// Notes that what the address names has been opened, and tells whether that is news.
    pub fn mark_opened(&self) -> bool {
        let is_news = self.entry.borrow().get(OPENED).is_none();
        self.edit_entry(|entry| entry.set(OPENED, "1"));
        is_news
    }

    fn open(&self, view: ViewName, document: &dyn Document<H::Content>) -> Followed {
        // The Lab has a run at another view's link too, but not from that link.
        let route = self.route.borrow().clone();
        let route = if self.is_on_show(view) { route } else { Route { place: view.name().to_owned(), ..route } };
        if let Err(error) = document.open(&route) {
            self.refuse(view);
            return Followed::Refused(error);
        }
        self.changed(view);
        Followed::Done
    }

    fn save(&self, view: ViewName) {
        let Some(document) = self.held_id(view).and(self.document(view)) else { return };
        self.with_held(view, |held| held.due = None);
        let Some(fingerprint) = document.fingerprint() else { return };
        let is_same = self.with_held(view, |held| held.fingerprint.as_ref().is_none_or(|known| *known == fingerprint));
        let is_changed = is_same == Some(false);
        if !is_changed && self.with_held(view, |held| held.is_stored) == Some(true) {
            return;
        }
        let Snapshot { title, link, content, has_rows } = document.snapshot();
        self.with_held(view, |held| {
            held.fingerprint = Some(fingerprint);
            held.is_stored = true;
            held.has_rows |= has_rows;
            held.listing.is_only_seen &= !is_changed;
            held.listing.title = title;
            held.listing.saved = self.host.now();
            let replaces = held.replaces.replace(held.listing.saved);
            self.host.write(Record { listing: held.listing.clone(), link, content }, replaces, held.has_rows);
        });
    }

    fn hold(&self, view: ViewName, replaces: Option<f64>, listing: Listing, is_stored: bool) {
        let held = HeldDocument { listing, fingerprint: None, is_stored, replaces, due: None, has_rows: false };
        self.set(view, Holding::Document(held));
        self.name(view);
    }

    /// Has the entry name the view's document, and the document remember the way back to it.
    fn name(&self, view: ViewName) {
        let route = self.route.borrow();
        let slot = route.slot(view).0;
        self.with_held(view, |HeldDocument { listing, .. }| {
            listing.slot = slot.clone();
            if route.view() == view {
                listing.address = route.to_string();
            } else if listing.address.is_empty() {
                listing.address =
                    Route { lesson: route.lesson.clone(), text: route.text.clone(), ..Route::at(view.name()) }
                        .to_string();
            }
            self.edit_entry(|entry| {
                entry.set(&slot, &listing.id);
                if route.view() == view && route.is_link() {
                    entry.set(OPENED, "1");
                }
                if view == ViewName::Lab {
                    entry.set(IN_LAB, &listing.id);
                }
            });
        });
    }

    /// Until its link has opened, an entry names only the work from before.
    fn wanted_id(&self, view: ViewName) -> Option<String> {
        let slot = self.route.borrow().slot(view);
        self.entry.borrow().get(&slot.0).filter(|_| !self.awaits_link(view)).map(str::to_owned)
    }

    fn awaits_link(&self, view: ViewName) -> bool {
        self.is_on_show(view) && self.route.borrow().is_link() && self.entry.borrow().get(OPENED).is_none()
    }

    fn is_on_show(&self, view: ViewName) -> bool {
        self.route.borrow().view() == view
    }

    fn set(&self, view: ViewName, holding: Holding) {
        self.holdings.borrow_mut().insert(view, holding);
    }

    fn with_held<T>(&self, view: ViewName, work: impl FnOnce(&mut HeldDocument) -> T) -> Option<T> {
        match self.holdings.borrow_mut().get_mut(&view) {
            Some(Holding::Document(held)) => Some(work(held)),
            _ => None,
        }
    }

    fn edit_entry(&self, edit: impl FnOnce(&mut HistoryEntry)) {
        edit(&mut self.entry.borrow_mut());
        self.host.set_entry(&self.entry.borrow());
    }
}
