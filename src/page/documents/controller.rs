//! Joins the keeper to the browser's history and storage, and to the views' signals.

use std::rc::Rc;
use std::time::Duration;

use js_sys::futures::spawn_local;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::History;

use super::entry::HistoryEntry;
use super::keeper::{Followed, Keeper, TICK};
use super::store::Store;
use super::{Document, Listing};
use crate::io::link::LinkError;
use crate::page::browser::{apply_theme, listen, page_address};
use crate::page::notices::Notices;
use crate::page::route::Route;
use crate::page::sharing::Link;
use crate::page::views::ViewName;

/// The address, and the documents of every view. It is offered to all components as a context.
#[derive(Clone, Copy)]
pub struct Controller {
    pub route: RwSignal<Route>,
    /// Why the link in the address cannot be opened.
    pub refusal: RwSignal<Option<LinkError>>,
    /// The link that the Share dialog copies and shows.
    pub sharing: RwSignal<Option<Link>>,
    pub notices: Notices,
    keeper: StoredValue<Rc<Keeper<Store>>, LocalStorage>,
    /// The address as the browser last had it.
    arrived_at: StoredValue<String>,
}

impl Controller {
    /// Follows the browser's history from now on.
    pub fn provide() -> Self {
        let notices = Notices::default();
        let keeper = StoredValue::new_local(Rc::new(Keeper::new(Store::new(notices))));
        let (route, refusal, sharing, arrived_at) = Default::default();
        let controller = Self { route, refusal, sharing, notices, keeper, arrived_at };
        provide_context(controller);
        controller.arrive();
        // A link that is opened again gives no hashchange, and some browsers give no popstate for a new fragment.
        listen(ev::popstate, move |_| controller.arrive());
        listen(ev::hashchange, move |_| {
            if location().href().ok() != Some(arrived_at.get_value()) {
                controller.arrive();
            }
        });
        listen(ev::pagehide, move |_| controller.save_all());
        // A phone may drop a hidden tab without another word.
        listen(ev::visibilitychange, move |_| controller.save_all());
        let tick = move || untrack(|| controller.keeper().tick());
        let timer = set_interval_with_handle(tick, Duration::from_millis(TICK as u64)).ok();
        on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
        controller
    }

    /// Keeps a view's work from now on, and has it show that of each history entry.
    pub fn attach(self, view: ViewName, document: impl Document<JsValue> + Copy + 'static) {
        self.keeper().attach(view, Rc::new(document));
        Effect::watch(move || document.watch(), move |(), _, _| untrack(|| self.keeper().changed(view)), true);
        self.follow(view);
    }

    /// The view on show.
    pub fn view(self) -> ViewName {
        self.route.read().view()
    }

    /// Goes to a place in the page, with the teacher's parameters.
    pub fn go(self, next: Route) {
        let route = self.route.read_untracked().then(next);
        if route != *self.route.read_untracked() {
            self.enter(&route, None, false);
        }
    }

    /// The same in the place of the history's current entry.
    pub fn replace(self, next: Route) {
        let route = self.route.read_untracked().then(next);
        self.enter(&route, None, true);
    }

    /// Changes the address in place.
    pub fn rename(self, change: impl FnOnce(&mut Route)) {
        let mut route = self.route.get_untracked();
        change(&mut route);
        if route == *self.route.read_untracked() {
            return;
        }
        write_history(&route, &window().history().and_then(|history| history.state()).unwrap_or_default(), true);
        self.arrived_at.set_value(location().href().unwrap_or_default());
        self.keeper().rename(route.clone());
        self.route.set(route);
    }

    /// Renames the address's place, unless another view is on show by now.
    pub fn rename_place(self, place: String) {
        let named = Route::at(place);
        if self.route.read_untracked().view() == named.view() {
            self.rename(|route| route.place = named.place);
        }
    }

    /// Goes to a document at its own address, in a new history entry or in the place of this one. If there is no such
    /// document, it goes to the Lab.
    pub fn reopen(self, id: String, replaces: bool) {
        let all = self.list();
        spawn_local(async move {
            let found = all.await.into_iter().find(|listing| listing.id == id);
            let route = found.as_ref().map(|listing| Route::parse(&listing.address)).unwrap_or_default();
            let entry = found.map(|listing| HistoryEntry::showing(&listing.slot, &listing.id));
            if !self.keeper.is_disposed() {
                self.enter(&route, entry, replaces);
            }
        });
    }

    /// Gives up on a bad link or a replay, and goes back to the Lab's run from before or to the example.
    pub fn leave_link(self) {
        self.reopen(self.keeper().last_in_lab().unwrap_or_default(), true);
    }

    /// Says that the link in the address turned out not to open.
    pub fn refuse(self, error: LinkError) {
        self.keeper().refuse(untrack(|| self.view()));
        self.refusal.set(Some(error));
    }

    /// The link to the work on show. In a challenge, it leads to that challenge.
    pub fn link(self) -> Option<Link> {
        let here = self.route.get_untracked();
        let mut link = untrack(|| self.keeper().document(here.view())?.link())?;
        if let Some(challenge) = here.challenge() {
            (link.route.lesson, link.route.text) = (Some(challenge.to_owned()), here.text.clone());
        }
        Some(link)
    }

    /// Every document, with the latest first.
    pub fn list(self) -> impl Future<Output = Vec<Listing>> {
        self.save_all();
        let keeper = self.keeper();
        async move { keeper.host.list().await }
    }

    /// Writes every document that has changed.
    pub fn save_all(self) {
        untrack(|| self.keeper().save_all());
    }

    /// To be called before a view replaces its work, which stays in Recent work. What it shows next is a new document.
    pub fn put_aside(self, view: ViewName) {
        untrack(|| self.keeper().put_aside(view));
    }

    /// Whether a view has its document, and is not waiting for it.
    pub fn is_held(self, view: ViewName) -> bool {
        self.keeper().held_id(view).is_some()
    }

    /// Notes that what the address names has been opened, and tells whether that is news.
    pub fn mark_opened(self) -> bool {
        self.keeper().mark_opened()
    }

    pub fn keeper(self) -> Rc<Keeper<Store>> {
        self.keeper.get_value()
    }

    /// Browsers differ in when they tell of a new fragment, and the caller may count on having arrived.
    fn enter(self, route: &Route, entry: Option<HistoryEntry>, replaces: bool) {
        write_history(route, &entry.map_or(JsValue::NULL, |entry| entry.0.into()), replaces);
        self.arrive();
    }

    fn arrive(self) {
        let route = Route::parse(&location().hash().unwrap_or_default());
        let found = window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string());
        let goes_on_reading = !route.read.is_empty() && route.read == self.route.read_untracked().read;
        if found.is_none() && !goes_on_reading {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.arrived_at.set_value(location().href().unwrap_or_default());
        self.keeper().arrive(route.clone(), &HistoryEntry(found.unwrap_or_default()));
        self.notices.clear();
        self.refusal.set(None);
        let view = route.view();
        self.route.set(route);
        apply_theme();
        self.follow(ViewName::Lab);
        if view != ViewName::Lab {
            self.follow(view);
        }
    }

    fn follow(self, view: ViewName) {
        self.carry_out(view, untrack(|| self.keeper().follow(view)));
    }

    fn carry_out(self, view: ViewName, followed: Followed) {
        match followed {
            Followed::Done => {}
            Followed::Gone => self.notices.warn("This browser no longer keeps the work that was here."),
            Followed::Refused(error) => self.refusal.set(Some(error)),
            Followed::Fetch(id) => {
                let keeper = self.keeper();
                spawn_local(async move {
                    let found = keeper.host.read(&id).await;
                    if !self.keeper.is_disposed() {
                        self.carry_out(view, untrack(|| keeper.fetched(view, &id, found)));
                    }
                });
            }
        }
    }
}

/// Only the address bar is behind if this fails.
fn write_history(route: &Route, state: &JsValue, replaces: bool) {
    let write = if replaces { History::replace_state_with_url } else { History::push_state_with_url };
    let _ =
        window().history().and_then(|history| write(&history, state, "", Some(&(page_address() + &route.to_string()))));
}
