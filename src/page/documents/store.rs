//! Documents in the browser's IndexedDB. Each copy of the page on a host has a database of its own.
//!
//! Content that is an array is stored part by part, so that a run in training does not have its whole undo history
//! written each time. The keys of the parts are this visit's alone, so no tab writes over another's.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use js_sys::futures::{future_to_promise, spawn_local};
use js_sys::{Array, Promise, WeakMap};
use leptos::prelude::{location, set_timeout, window};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode, Storage};

use super::entry::HistoryEntry;
use super::keeper::Host;
use super::record::{Listing, Record, expired};
use crate::base::order::sort_by_number;
use crate::page::browser::{from_js, to_js, unstored};
use crate::page::notices::Notices;

/// The name of the one database that all copies once shared, and the start of every later name and key.
const NAME: &str = "sigma-zero-documents";
const LISTINGS: &str = "summaries";
const RECORDS: &str = "documents";
/// The key, among the records, of the time of the latest document that was carried over from the shared database.
const CARRIED: &str = "carried over";
/// Some browsers never answer a request to open.
const PATIENCE: Duration = Duration::from_secs(10);

const FULL: &str =
    "This browser's storage is full or blocked, so the page keeps nothing. Share or export what you need.";
const NO_ROWS: &str = "Other local pages can read what this file stores, so work that holds your table is not kept. \
                       Export it before you close or reload the page.";

/// A record as the database holds it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct StoredRecord {
    summary: Listing,
    link: Option<String>,
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    content: JsValue,
}

impl StoredRecord {
    /// The parts of its content, each with its key.
    fn parts(&self) -> impl Iterator<Item = (JsValue, JsValue)> {
        self.summary.parts.iter().map(JsValue::from).zip(self.content.clone().dyn_into::<Array>().unwrap_or_default())
    }
}

/// The store of this copy of the page.
#[derive(Clone)]
pub struct Store {
    /// It stays open, so that a write can still begin as the page goes.
    database: Rc<RefCell<Option<IdbDatabase>>>,
    /// Everything that waits for it waits for this, and so goes on in order.
    opening: Rc<RefCell<Option<Promise>>>,
    /// Tells this visit's parts from those of others.
    visit: f64,
    /// The key of each part that this visit has written.
    written: WeakMap,
    notices: Notices,
}

impl Host for Store {
    type Content = JsValue;

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn new_id(&self) -> String {
        format!("{:x}", js_sys::Math::random().to_bits())
    }

    fn set_entry(&self, entry: &HistoryEntry) {
        // Safari throws after many calls in a row.
        if let Ok(history) = window().history()
            && history.state().ok().and_then(|state| state.as_string()).as_ref() != Some(&entry.0)
        {
            let _ = history.replace_state(&entry.0.as_str().into(), "");
        }
    }

    fn write(&self, Record { listing, link, content }: Record<JsValue>, replaces: Option<f64>, has_rows: bool) {
        let id = listing.id.clone();
        let record = self.keyed(StoredRecord { summary: listing, link, content });
        let waiting = to_js(&record);
        unstored().set(&id.as_str().into(), &waiting);
        set_rescue(&id, None);
        if has_rows && location().protocol().is_ok_and(|protocol| protocol == "file:") {
            return self.notices.report_unkept(NO_ROWS);
        }
        set_rescue(&id, record.link.as_deref());
        let begun = self.open_stores().and_then(|stores| stores.begin_write(&record, &self.written));
        let store = self.clone();
        spawn_local(async move {
            if store.finish(begun.ok(), &record, replaces).await.is_err() {
                store.notices.report_unkept(FULL);
            } else if unstored().get(&id.as_str().into()) == waiting {
                stop_waiting(&id);
            }
        });
    }
}

impl Store {
    pub fn new(notices: Notices) -> Self {
        let (database, opening, written) = Default::default();
        let store = Self { database, opening, visit: js_sys::Math::random(), written, notices };
        let early = store.clone();
        spawn_local(async move { drop(early.stores().await) });
        store
    }

    /// A document, and whether the database has it as it is.
    pub async fn read(&self, id: &str) -> Option<(Record<JsValue>, bool)> {
        let of = |found: StoredRecord| Record { listing: found.summary, link: found.link, content: found.content };
        if let Some(waiting) = from_js(unstored().get(&id.into())) {
            return Some((of(waiting), false));
        }
        let stored = async {
            let stores = self.stores().await.ok()?;
            stores.with_parts(stores.get(id).await.ok()??).await.ok()
        };
        let record = stored.await.map(of);
        let Some(link) = rescue(id) else { return record.map(|record| (record, true)) };
        let Record { listing, content, .. } = record.unwrap_or_default();
        let listing = Listing { id: id.to_owned(), is_only_seen: false, ..listing };
        Some((Record { listing, link: Some(link), content }, false))
    }

    /// Every document, with the latest first.
    pub async fn list(&self) -> Vec<Listing> {
        // The page that stored a link may have gone before it deleted the oldest.
        let _ = async { self.stores().await?.delete_expired().await }.await;
        let waiting = Array::from(&unstored().values()).into_iter().filter_map(from_js::<StoredRecord>);
        let mut all: Vec<Listing> = waiting.map(|record| record.summary).collect();
        let mut stored = async { self.stores().await?.listings().await }.await.unwrap_or_default();
        stored.retain(|listing| all.iter().all(|newer| newer.id != listing.id));
        all.extend(stored);
        sort_by_number(&mut all, |listing| -listing.saved);
        all
    }

    /// Deletes documents. One that is on show is kept again once it changes.
    pub async fn delete(&self, listings: &[Listing]) -> Result<(), JsValue> {
        listings.iter().for_each(|listing| stop_waiting(&listing.id));
        self.stores().await?.delete(listings).await
    }

    fn open_stores(&self) -> Result<ObjectStores, JsValue> {
        ObjectStores::of(self.database.borrow().as_ref().ok_or(JsValue::NULL)?)
    }

    /// A new transaction. The browser may have closed the database, which is then opened again.
    async fn stores(&self) -> Result<ObjectStores, JsValue> {
        if let Ok(stores) = self.open_stores() {
            return Ok(stores);
        }
        let opening = self.opening.borrow_mut().get_or_insert_with(|| future_to_promise(open_own())).clone();
        let opened = opening.await;
        self.opening.take();
        self.database.replace(Some(opened?.into()));
        self.open_stores()
    }

    /// The same record, with a key of this visit's for each part.
    fn keyed(&self, mut record: StoredRecord) -> StoredRecord {
        let count = record.content.dyn_ref::<Array>().map_or(0, Array::length);
        record.summary.parts = (0..count).map(|part| format!("{} {} {part}", record.summary.id, self.visit)).collect();
        record
    }

    /// Sees a write to its end, and deals with the version that it replaced.
    async fn finish(
        &self,
        begun: Option<BegunWrite>,
        record: &StoredRecord,
        replaces: Option<f64>,
    ) -> Result<(), JsValue> {
        let write = match begun {
            Some(write) => write,
            None => self.stores().await?.begin_write(record, &self.written)?,
        };
        write.done.await?;
        let before: Option<StoredRecord> = from_js(write.before.result()?);
        let is_expected = before.as_ref().map(|before| before.summary.saved) == replaces;
        let stores = self.stores().await?;
        for (key, part) in record.parts().filter(|(_, part)| part.is_object()) {
            // Another tab, or Clear all, has deleted what this visit wrote.
            if !is_expected {
                stores.records.put_with_key(&part, &key)?;
            }
            self.written.set(part.unchecked_ref(), &key);
        }
        let Some(before) = before else { return stores.delete_expired().await };
        let others = match replaces {
            Some(_) if !is_expected => Some(stores.with_parts(before.clone()).await?),
            _ => None,
        };
        for key in before.summary.parts.iter().filter(|key| !record.summary.parts.contains(key)) {
            stores.records.delete(&key.into())?;
        }
        let Some(mut others) = others else { return Ok(()) };
        others.summary.id = self.new_id();
        stores.begin_write(&self.keyed(others), &self.written)?.done.await.map(drop)
    }
}

/// Both object stores, in one transaction.
struct ObjectStores {
    transaction: IdbTransaction,
    listings: IdbObjectStore,
    records: IdbObjectStore,
}

/// A write that needs nothing more of the page, with the request for the record that it replaces.
struct BegunWrite {
    done: Promise,
    before: IdbRequest,
}

impl ObjectStores {
    fn of(database: &IdbDatabase) -> Result<Self, JsValue> {
        let names = Array::of2(&LISTINGS.into(), &RECORDS.into());
        let transaction = database.transaction_with_str_sequence_and_mode(&names, IdbTransactionMode::Readwrite)?;
        Ok(Self {
            listings: transaction.object_store(LISTINGS)?,
            records: transaction.object_store(RECORDS)?,
            transaction,
        })
    }

    async fn listings(&self) -> Result<Vec<Listing>, JsValue> {
        Ok(answer(self.listings.get_all()?).await?.unwrap_or_default())
    }

    async fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, JsValue> {
        answer(self.records.get(&key.into())?).await
    }

    /// The same record, with the content that was stored apart from it.
    async fn with_parts(&self, record: StoredRecord) -> Result<StoredRecord, JsValue> {
        let parts = Array::new();
        for key in &record.summary.parts {
            parts.push(&settled(&self.records.get(&key.into())?).await?);
        }
        Ok(if parts.length() == 0 { record } else { StoredRecord { content: parts.into(), ..record } })
    }

    /// Leaves out the parts that are `written` under their keys already.
    fn begin_write(&self, record: &StoredRecord, written: &WeakMap) -> Result<BegunWrite, JsValue> {
        let id = record.summary.id.as_str().into();
        let before = self.records.get(&id)?;
        let mut rest = record.clone();
        for (key, part) in record.parts() {
            rest.content = JsValue::NULL;
            if written.get(part.unchecked_ref()) != key {
                self.records.put_with_key(&part, &key)?;
            }
        }
        self.records.put_with_key(&to_js(&rest), &id)?;
        self.listings.put_with_key(&to_js(&record.summary), &id)?;
        Ok(BegunWrite { done: self.commit(), before })
    }

    async fn delete(&self, listings: &[Listing]) -> Result<(), JsValue> {
        for Listing { id, parts, .. } in listings {
            self.listings.delete(&id.into())?;
            parts.iter().chain([id]).try_for_each(|key| self.records.delete(&key.into()).map(drop))?;
        }
        self.commit().await.map(drop)
    }

    async fn delete_expired(&self) -> Result<(), JsValue> {
        self.delete(&expired(self.listings().await?)).await
    }

    fn commit(&self) -> Promise {
        #[expect(deprecated, reason = "web-sys marks it so, though every browser has it")]
        let _ = self.transaction.commit();
        Promise::new(&mut |resolve, reject| {
            self.transaction.set_oncomplete(Some(&resolve));
            self.transaction.set_onabort(Some(&reject));
        })
    }
}

async fn settled(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let answered = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    answered.await?;
    request.result()
}

async fn answer<T: DeserializeOwned>(request: IdbRequest) -> Result<Option<T>, JsValue> {
    settled(&request).await.map(from_js)
}

async fn open_own() -> Result<JsValue, JsValue> {
    let path = location().pathname()?;
    let folder = path.trim_end_matches(|letter| letter != '/');
    let database = connect(&format!("{NAME} {folder}")).await?;
    // What fails here is tried again on the next visit.
    let _ = carry_over(&database).await;
    Ok(database.into())
}

async fn connect(name: &str) -> Result<IdbDatabase, JsValue> {
    let opening = window().indexed_db()?.ok_or(JsValue::NULL)?.open(name)?;
    let request = opening.clone();
    let set_up = Closure::once_into_js(move || {
        let _ = request
            .result()
            .map(IdbDatabase::from)
            .map(|new| [LISTINGS, RECORDS].map(|name| new.create_object_store(name)));
    });
    opening.set_onupgradeneeded(Some(set_up.unchecked_ref()));
    let request = opening.clone();
    set_timeout(move || drop(request.onerror().map(|give_up| give_up.call0(&JsValue::NULL))), PATIENCE);
    Ok(settled(&opening).await?.into())
}

/// Copies what is new in the shared database. It stays there too, since it may be another copy's work.
async fn carry_over(database: &IdbDatabase) -> Result<(), JsValue> {
    let shared = connect(NAME).await?;
    let carried: f64 = ObjectStores::of(database)?.get(CARRIED).await?.unwrap_or_default();
    let mut listings = ObjectStores::of(&shared)?.listings().await?;
    sort_by_number(&mut listings, |listing| listing.saved);
    for Listing { id, saved, .. } in listings.into_iter().filter(|listing| listing.saved > carried) {
        let Some(mut record) = ObjectStores::of(&shared)?.get::<StoredRecord>(&id).await? else { continue };
        // Build kept what Undo leads to on further lines of its link.
        if let Some((link, earlier)) = record.link.clone().unwrap_or_default().split_once('\n') {
            record.link = Some(link.to_owned());
            record.content = earlier.lines().map(JsValue::from).collect::<Array>().into();
        }
        let stores = ObjectStores::of(database)?;
        // A tab of the old release may have gone on with a document that has changed here too.
        if answer::<Listing>(stores.listings.get(&id.as_str().into())?).await?.is_some_and(|here| here.saved != saved) {
            record.summary.id = format!("{id}-{saved}");
        }
        stores.records.put_with_key(&saved.into(), &CARRIED.into())?;
        stores.begin_write(&record, &WeakMap::new())?.done.await?;
    }
    shared.close();
    Ok(())
}

/// Forgets a write that was waiting for the database.
fn stop_waiting(id: &str) {
    unstored().delete(&id.into());
    set_rescue(id, None);
}

fn session() -> Option<Storage> {
    window().session_storage().ok()?
}

/// The link of a write that may not have outlasted the page. It waits in sessionStorage, which is written at once.
fn rescue(id: &str) -> Option<String> {
    session()?.get_item(&format!("{NAME} {id}")).ok()??.lines().next().map(str::to_owned)
}

fn set_rescue(id: &str, link: Option<&str>) {
    let key = format!("{NAME} {id}");
    let _ =
        session().map(|session| link.map_or_else(|| session.remove_item(&key), |link| session.set_item(&key, link)));
}
