//! Fills the shelf, from a worker of the lessons' own and one job at a time.

use leptos::prelude::*;

use crate::lessons::{Need, Shelf};
use crate::protocol::{Reply, Request, ToWorker};
use crate::ui::remote::{News, Remote};

#[derive(Clone, Copy)]
pub struct Supply {
    shelf: RwSignal<Shelf>,
    in_hand: StoredValue<Option<Need>>,
    remote: StoredValue<Option<Remote<Request>>, LocalStorage>,
    pub failure: RwSignal<Option<String>>,
}

impl Supply {
    pub fn new() -> Self {
        let (shelf, in_hand, failure) = Default::default();
        Self { shelf, in_hand, remote: StoredValue::new_local(None), failure }
    }

    /// Gives None until all that the attempt needs is there. An effect that calls it runs again as that arrives.
    pub fn attempt<T>(self, attempt: impl FnOnce(&Shelf) -> Result<T, Need>) -> Option<T> {
        attempt(&self.shelf.read()).map_err(|need| self.order(need)).ok()
    }

    fn order(self, need: Need) {
        if self.failure.read().is_some() || self.in_hand.read_value().is_some() {
            return;
        }
        self.in_hand.set_value(Some(need));
        if self.remote.read_value().is_some() {
            return self.send();
        }
        match Remote::start(move |news| self.hear(news)) {
            Ok(remote) => self.remote.set_value(Some(remote)),
            Err(_) => self.hear(News::Failed("the browser refused to start it".to_owned())),
        }
    }

    fn send(self) {
        if let (Some(remote), Some(need)) = (&*self.remote.read_value(), &*self.in_hand.read_value()) {
            remote.send(&ToWorker::Start(0, need.request()));
        }
    }

    fn hear(self, news: News<Reply>) {
        match news {
            News::Ready => self.send(),
            News::Done(_, reply) => {
                if let Some(need) = self.in_hand.write_value().take() {
                    self.shelf.write().keep(need, reply);
                }
            }
            News::Failed(cause) => {
                self.in_hand.set_value(None);
                self.remote.set_value(None);
                self.failure.set(Some(cause));
            }
        }
    }
}
