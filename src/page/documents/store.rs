//! Documents in the browser's IndexedDB. Each copy of the page on a host has a database of its own.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use js_sys::futures::{future_to_promise, spawn_local};
use js_sys::{Array, Promise};
use leptos::prelude::{RwSignal, Set, location, set_timeout, window};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode, Storage};

use super::entry::HistoryEntry;
use super::keeper::Host;
use super::record::{Listing, Record, expired};
use crate::page::browser::{from_js, to_js, unstored};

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
#[derive(Serialize, Deserialize)]
struct StoredRecord {
    summary: Listing,
    link: Option<String>,
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    content: JsValue,
}

/// The store of this copy of the page.
#[derive(Clone)]
pub struct Store {
    /// It stays open, so that a write can still begin as the page goes.
    database: Rc<RefCell<Option<IdbDatabase>>>,
    /// Everything that waits for it waits for this, and so goes on in order.
    opening: Rc<RefCell<Option<Promise>>>,
    /// What the user is told, once, of work that is not kept.
    warning: RwSignal<Option<&'static str>>,
    warned: Rc<Cell<&'static str>>,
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
        let record = to_js(&StoredRecord { summary: listing.clone(), link: link.clone(), content });
        unstored().set(&id.as_str().into(), &record);
        set_rescue(&id, None);
        if has_rows && location().protocol().is_ok_and(|protocol| protocol == "file:") {
            return self.warn(NO_ROWS);
        }
        set_rescue(&id, link.as_deref());
        let begun = self.open_stores().and_then(|stores| stores.begin_write(&listing, &record));
        let store = self.clone();
        spawn_local(async move {
            let written = async {
                let write = match begun {
                    Ok(write) => write,
                    Err(_) => store.stores().await?.begin_write(&listing, &record)?,
                };
                store.finish(write, replaces).await
            };
            if written.await.is_err() {
                store.warn(FULL);
            } else if unstored().get(&id.as_str().into()) == record {
                unstored().delete(&id.as_str().into());
                set_rescue(&id, None);
            }
        });
    }
}

impl Store {
    pub fn new(warning: RwSignal<Option<&'static str>>) -> Self {
        let store = Self { database: Rc::default(), opening: Rc::default(), warning, warned: Rc::default() };
        let early = store.clone();
        spawn_local(async move { drop(early.stores().await) });
        store
    }

    /// A document, and whether the database has it as it is.
    pub async fn read(&self, id: &str) -> Option<(Record<JsValue>, bool)> {
        let waiting: Option<StoredRecord> = from_js(unstored().get(&id.into()));
        let is_waiting = waiting.is_some();
        let found = match waiting {
            Some(record) => Some(record),
            None => async { answer(self.stores().await?.records.get(&id.into())?).await }.await.ok().flatten(),
        };
        let record = found.map(|found| Record { listing: found.summary, link: found.link, content: found.content });
        let Some(link) = rescue(id).filter(|_| !is_waiting) else { return record.map(|record| (record, !is_waiting)) };
        let Record { listing, content, .. } = record.unwrap_or_default();
        let listing = Listing { id: id.to_owned(), is_only_seen: false, ..listing };
        Some((Record { listing, link: Some(link), content }, false))
    }

    /// Every document, with the latest first.
    pub async fn list(&self) -> Vec<Listing> {
        let waiting = Array::from(&unstored().values()).into_iter().filter_map(from_js::<StoredRecord>);
        let mut all: Vec<Listing> = waiting.map(|record| record.summary).collect();
        let mut stored = async { self.stores().await?.listings().await }.await.unwrap_or_default();
        stored.retain(|listing| all.iter().all(|newer| newer.id != listing.id));
        all.extend(stored);
        all.sort_by(|a, b| b.saved.total_cmp(&a.saved));
        all
    }

    pub async fn delete(&self, listings: &[Listing]) -> Result<(), JsValue> {
        for listing in listings {
            unstored().delete(&listing.id.as_str().into());
            set_rescue(&listing.id, None);
        }
        self.stores().await?.delete(listings).await
    }

    fn warn(&self, warning: &'static str) {
        if self.warned.replace(warning) != warning {
            self.warning.try_set(Some(warning));
        }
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

    async fn finish(&self, write: BegunWrite, replaces: Option<f64>) -> Result<(), JsValue> {
        write.done.await?;
        let before: Option<Listing> = from_js(write.old_listing.result()?);
        if before.is_none() {
            let stores = self.stores().await?;
            stores.delete(&expired(stores.listings().await?)).await?;
        } else if before.zip(replaces).is_some_and(|(before, replaces)| before.saved != replaces)
            && let Some(mut other) = from_js::<StoredRecord>(write.old_record.result()?)
        {
            other.summary.id = self.new_id();
            self.stores().await?.begin_write(&other.summary, &to_js(&other))?.done.await?;
        }
        Ok(())
    }
}

/// Both object stores, in one transaction.
struct ObjectStores {
    transaction: IdbTransaction,
    listings: IdbObjectStore,
    records: IdbObjectStore,
}

/// A write that needs nothing more of the page, with the requests for what it replaces.
struct BegunWrite {
    done: Promise,
    old_listing: IdbRequest,
    old_record: IdbRequest,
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

    fn begin_write(&self, listing: &Listing, record: &JsValue) -> Result<BegunWrite, JsValue> {
        let id = listing.id.as_str().into();
        let (old_listing, old_record) = (self.listings.get(&id)?, self.records.get(&id)?);
        self.records.put_with_key(record, &id)?;
        self.listings.put_with_key(&to_js(listing), &id)?;
        Ok(BegunWrite { done: self.commit(), old_listing, old_record })
    }

    async fn delete(&self, listings: &[Listing]) -> Result<(), JsValue> {
        for id in listings.iter().map(|listing| listing.id.as_str().into()) {
            self.listings.delete(&id)?;
            self.records.delete(&id)?;
        }
        self.commit().await.map(drop)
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
    let carried: f64 = answer(ObjectStores::of(database)?.records.get(&CARRIED.into())?).await?.unwrap_or_default();
    let mut listings = ObjectStores::of(&shared)?.listings().await?;
    listings.sort_by(|a, b| a.saved.total_cmp(&b.saved));
    for Listing { id, saved, .. } in listings.into_iter().filter(|listing| listing.saved > carried) {
        let found = answer::<StoredRecord>(ObjectStores::of(&shared)?.records.get(&id.as_str().into())?).await?;
        let Some(mut record) = found else { continue };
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
        stores.begin_write(&record.summary, &to_js(&record))?.done.await?;
    }
    shared.close();
    Ok(())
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
