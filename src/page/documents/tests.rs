//! A model of a browser's tab around the real keeper, driven at random. A piece of work is its origin and a count of
//! changes, and a running one changes with every tick.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::entry::HistoryEntry;
use super::keeper::{Followed, Host, Keeper, TICK};
use super::record::{Record, expired};
use super::*;
use crate::base::random::{Random, Stream};
use crate::page::views::ViewName;

const VIEWS: [ViewName; 2] = [ViewName::Lab, ViewName::Files];
const CUT: &str = "v1.cut";
const SLOW: &str = "r.v1.slow";
const ADDRESSES: [&str; 12] = [
    "",
    "lab",
    "v1.one",
    "v1.two",
    CUT,
    SLOW,
    "v1.hand-in&lesson=ring",
    "lab&lesson=ring",
    "lab&lesson=bend.2",
    "capacity",
    "files",
    "files.iris",
];

#[derive(Clone, Debug, Default, PartialEq)]
struct Work {
    /// Tells it from all other work.
    number: u32,
    origin: Route,
    changes: u32,
}

#[derive(Default)]
struct Browser {
    now: Cell<f64>,
    numbers: Cell<u32>,
    entries: RefCell<Vec<(Route, HistoryEntry)>>,
    at: Cell<usize>,
    stored: RefCell<BTreeMap<String, Record<Work>>>,
    writes: Cell<u32>,
}

impl Browser {
    fn number(&self) -> u32 {
        self.numbers.replace(self.numbers.get() + 1)
    }

    fn entry(&self) -> (Route, HistoryEntry) {
        self.entries.borrow()[self.at.get()].clone()
    }

    /// How many changes the store has of a piece of work.
    fn stored_changes(&self, number: u32) -> u32 {
        let stored = self.stored.borrow();
        stored
            .values()
            .filter(|record| record.content.number == number)
            .map(|record| record.content.changes)
            .max()
            .unwrap_or(0)
    }
}

impl Host for Rc<Browser> {
    type Content = Work;

    fn now(&self) -> f64 {
        self.now.get()
    }

    fn new_id(&self) -> String {
        self.number().to_string()
    }

    fn set_entry(&self, entry: &HistoryEntry) {
        self.entries.borrow_mut()[self.at.get()].1 = entry.clone();
    }

    fn write(&self, record: Record<Work>, replaces: Option<f64>, _: bool) {
        self.writes.update(|writes| writes + 1);
        let mut stored = self.stored.borrow_mut();
        let before = stored.insert(record.listing.id.clone(), record);
        assert!(before.is_none_or(|before| Some(before.listing.saved) == replaces), "one tab has no conflicts");
        for listing in expired(stored.values().map(|record| record.listing.clone()).collect()) {
            stored.remove(&listing.id);
        }
    }
}

struct ModelView {
    browser: Rc<Browser>,
    work: RefCell<Option<Work>>,
    is_running: Cell<bool>,
}

impl ModelView {
    fn begin(&self, origin: Route) {
        self.work.replace(Some(Work { number: self.browser.number(), origin, changes: 0 }));
    }
}

impl Document<Work> for ModelView {
    fn watch(&self) {}

    fn link(&self) -> Option<Link> {
        self.work.borrow().as_ref().map(|work| Link::to(format!("{work:?}"), ""))
    }

    fn snapshot(&self) -> Snapshot<Work> {
        let content = self.work.borrow().clone().unwrap();
        let is_example = content.changes == 0 && !content.origin.is_link();
        Snapshot { title: if is_example { "" } else { "Work" }.to_owned(), content, ..Snapshot::default() }
    }

    fn close(&self) {
        self.is_running.set(false);
        self.work.take();
    }

    fn open(&self, route: &Route) -> Result<(), LinkError> {
        match route.place.as_str() {
            CUT => return Err(LinkError::Damaged),
            SLOW => {}
            _ => self.begin(route.clone()),
        }
        Ok(())
    }

    fn restore(&self, _: Option<String>, content: Work) -> bool {
        self.work.replace(Some(content));
        true
    }
}

/// The page's memory, which a reload clears.
struct Tab {
    browser: Rc<Browser>,
    keeper: Keeper<Rc<Browser>>,
    views: [Rc<ModelView>; 2],
    /// The reads that the store has yet to answer.
    fetches: Vec<(ViewName, String)>,
}

impl Tab {
    fn new() -> Self {
        let browser = Rc::new(Browser::default());
        browser.entries.borrow_mut().push(Default::default());
        Self::load(browser)
    }

    fn load(browser: Rc<Browser>) -> Self {
        let views =
            VIEWS.map(|_| Rc::new(ModelView { browser: browser.clone(), work: None.into(), is_running: false.into() }));
        let mut tab = Self { keeper: Keeper::new(browser.clone()), browser, views, fetches: Vec::new() };
        VIEWS.iter().zip(&tab.views).for_each(|(&name, view)| tab.keeper.attach(name, view.clone()));
        tab.arrive();
        tab
    }

    fn go(&mut self, route: Route, entry: HistoryEntry, replaces: bool) {
        let mut entries = self.browser.entries.borrow_mut();
        entries.truncate(self.browser.at.get() + usize::from(!replaces));
        self.browser.at.set(entries.len());
        entries.push((route, entry));
        drop(entries);
        self.arrive();
    }

    fn arrive(&mut self) {
        let (route, found) = self.browser.entry();
        self.keeper.arrive(route, &found);
        for view in VIEWS {
            if let Followed::Fetch(id) = self.keeper.follow(view) {
                self.fetches.push((view, id));
            }
        }
    }

    fn answer_fetches(&mut self) {
        for (view, id) in std::mem::take(&mut self.fetches) {
            let found = self.browser.stored.borrow().get(&id).cloned();
            self.keeper.fetched(view, &id, found.map(|record| (record, true)));
        }
    }

    /// The view that is on show, as its place in `VIEWS`.
    fn shown(&self) -> Option<usize> {
        VIEWS.iter().position(|&view| view == self.browser.entry().0.view())
    }

    fn work(&self, view: usize) -> Option<Work> {
        self.views[view].work.borrow().clone()
    }

    fn change(&self, view: usize) -> Option<Work> {
        self.views[view].work.borrow_mut().as_mut()?.changes += 1;
        self.keeper.changed(VIEWS[view]);
        self.work(view)
    }

    fn tick(&self) {
        self.browser.now.update(|now| now + TICK);
        self.keeper.tick();
    }
}

#[test]
fn no_sequence_loses_work_or_shows_it_under_another_address() {
    let (mut returns, mut crashes_in_a_run) = (0, 0);
    for seed in 0..300 {
        let mut random = Random::new(seed, Stream::Examples, 0);
        let mut tab = Tab::new();
        let browser = tab.browser.clone();
        // Each change that the user has made, with its time.
        let mut made = Vec::<(f64, Work)>::new();
        // The work that each entry showed when it was last on show.
        let mut seen = BTreeMap::<usize, u32>::new();
        for _ in 0..80 {
            let route = Route::parse(ADDRESSES[random.below(ADDRESSES.len())]);
            let (here, at) = (browser.entry().0, browser.at.get());
            let shown = tab.shown().filter(|&view| tab.work(view).is_some());
            let is_waiting = tab.shown() == Some(0) && shown.is_none() && tab.fetches.is_empty();
            let action = random.below(14);
            match (action, shown) {
                (0 | 1, Some(view)) => made.extend(tab.change(view).map(|work| (browser.now.get(), work))),
                (2, _) => tab.go(route.clone(), HistoryEntry::default(), route == here),
                (3, _) => {
                    tab.keeper.save_all();
                    tab.go(route, HistoryEntry::default(), false);
                }
                (4 | 5, _) => {
                    browser.at.set(if action == 4 {
                        at.saturating_sub(1)
                    } else {
                        (at + 1).min(browser.entries.borrow().len() - 1)
                    });
                    tab.arrive();
                }
                (6, _) => {
                    tab.keeper.save_all();
                    tab = Tab::load(browser.clone());
                }
                // "Back to my run".
                (7, _) if is_waiting => {
                    let listing = tab.keeper.last_in_lab().map(|id| browser.stored.borrow()[&id].listing.clone());
                    let entry = listing.as_ref().map(|listing| HistoryEntry::showing(&listing.slot, &listing.id));
                    tab.go(Route::parse(&listing.unwrap_or_default().address), entry.unwrap_or_default(), true);
                }
                // A replay ends.
                (8, _) if is_waiting && here.place == SLOW => {
                    tab.views[0].begin(here);
                    tab.keeper.changed(ViewName::Lab);
                }
                // A file is dropped.
                (9, Some(1)) => {
                    tab.keeper.put_aside(ViewName::Files);
                    tab.views[1].begin(here);
                    tab.keeper.changed(ViewName::Files);
                }
                (10, Some(view)) => tab.views[view].is_running.set(true),
                (11 | 12, _) => {
                    for _ in 0..random.below(12) {
                        tab.tick();
                        for view in (0..VIEWS.len()).filter(|&view| tab.views[view].is_running.get()) {
                            made.extend(tab.change(view).map(|work| (browser.now.get(), work)));
                        }
                    }
                }
                // The tab is closed without a word, and restored. It may lose its last two seconds.
                (13, _) => {
                    crashes_in_a_run += u32::from(tab.views.iter().any(|view| view.is_running.get()));
                    let is_lost = |work: &Work| browser.stored_changes(work.number) < work.changes;
                    made.retain(|(time, work)| !(is_lost(work) && browser.now.get() - time < 2000.0));
                    seen.retain(|_, number| {
                        browser.stored.borrow().values().any(|record| record.content.number == *number)
                    });
                    // An entry may name a document that was never written.
                    let is_stored = |id: &String| browser.stored.borrow().contains_key(id);
                    if !VIEWS.iter().filter_map(|&view| tab.keeper.held_id(view)).all(|id| is_stored(&id)) {
                        break;
                    }
                    tab = Tab::load(browser.clone());
                }
                _ => continue,
            }
            if [2, 3, 7, 8, 9].contains(&action) {
                seen.retain(|&index, _| index < browser.at.get() || (index > at && action >= 8));
            }
            // The store may be slower than the user.
            if random.below(4) > 0 {
                tab.answer_fetches();
            }
            for (time, work) in &made {
                let in_memory =
                    (0..VIEWS.len()).filter_map(|view| tab.work(view)).find(|shown| shown.number == work.number);
                let may_wait =
                    browser.now.get() - time < 2000.0 && in_memory.is_some_and(|shown| shown.changes >= work.changes);
                assert!(browser.stored_changes(work.number) >= work.changes || may_wait, "seed {seed}");
            }
            let here = browser.entry().0;
            let Some(work) = tab.shown().and_then(|view| tab.work(view)) else { continue };
            assert_ne!(here.place, CUT, "seed {seed}");
            if here.view() == ViewName::Lab {
                assert!(!here.is_link() || work.origin == here, "seed {seed}");
                assert_eq!(work.origin.slot(ViewName::Lab), here.slot(ViewName::Lab), "seed {seed}");
            }
            if let Some(before) = seen.insert(browser.at.get(), work.number) {
                assert_eq!(before, work.number, "seed {seed}");
                returns += 1;
            }
        }
    }
    assert!(returns > 3000 && crashes_in_a_run > 100, "{returns} {crashes_in_a_run}");
}

#[test]
fn links_that_were_only_looked_at_expire_and_nothing_else_does() {
    let mut tab = Tab::new();
    let mut changed = Vec::from_iter(tab.change(0));
    for link in 0..200 {
        tab.go(Route::at(format!("v1.{link}")), HistoryEntry::default(), false);
        if link % 2 == 0 {
            changed.extend(tab.change(0));
        }
        tab.tick();
    }
    tab.keeper.save_all();
    assert!(changed.iter().all(|work| tab.browser.stored_changes(work.number) == 1));
    assert_eq!((changed.len(), tab.browser.stored.borrow().len()), (101, 101 + 40));
}

#[test]
fn work_is_written_only_when_it_has_changed() {
    let tab = Tab::new();
    tab.change(0);
    tab.keeper.save_all();
    let mut tab = Tab::load(tab.browser);
    tab.answer_fetches();
    tab.keeper.changed(ViewName::Lab);
    tab.keeper.save_all();
    assert_eq!(tab.browser.writes.get(), 1);
}
