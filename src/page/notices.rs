//! The messages at the top of the window.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

const OFFER_LASTS: Duration = Duration::from_secs(6);

/// A message for the user.
#[derive(Clone)]
struct Notice {
    text: String,
    is_warning: bool,
    /// What "Bring it back" does. Only a notice that has this leaves by itself.
    way_back: Option<Arc<dyn Fn() + Send + Sync>>,
}

/// The notice on show, which each new one replaces.
#[derive(Clone, Copy, Default)]
pub struct Notices {
    current: RwSignal<Option<Notice>>,
    timer: StoredValue<Option<TimeoutHandle>>,
    /// Why work is not being kept. It stands beside the others until it is closed.
    unkept: RwSignal<Option<Notice>>,
    last_unkept: StoredValue<&'static str>,
}

impl Notices {
    /// Tells of a change that the notice's button takes back.
    pub fn offer_way_back(self, text: impl Into<String>, way_back: impl Fn() + Send + Sync + 'static) {
        self.show(Notice { text: text.into(), is_warning: false, way_back: Some(Arc::new(way_back)) });
        self.timer.set_value(set_timeout_with_handle(move || _ = self.current.try_set(None), OFFER_LASTS).ok());
    }

    /// Tells of something that went wrong.
    pub fn warn(self, text: impl Into<String>) {
        self.show(Notice { text: text.into(), is_warning: true, way_back: None });
    }

    /// Tells of a result.
    pub fn report(self, text: String) {
        self.show(Notice { text, is_warning: false, way_back: None });
    }

    /// Tells why work is not being kept, once for each reason.
    pub fn report_unkept(self, why: &'static str) {
        if self.last_unkept.try_update_value(|last| std::mem::replace(last, why) != why) == Some(true) {
            self.unkept.set(Some(Notice { text: why.to_owned(), is_warning: false, way_back: None }));
        }
    }

    /// Takes the notice away.
    pub fn clear(self) {
        self.timer.get_value().iter().for_each(TimeoutHandle::clear);
        self.current.set(None);
    }

    fn show(self, notice: Notice) {
        self.clear();
        self.current.set(Some(notice));
    }
}

/// The notices, and after them any that a view adds.
#[component]
pub fn NoticeBar(notices: Notices, children: Children) -> impl IntoView {
    let notice = |place: RwSignal<Option<Notice>>| {
        move || {
            let Notice { text, is_warning, way_back } = place.get()?;
            Some(view! {
                <div class="notice" class:warning=is_warning>
                    <span>{text}</span>
                    {way_back.map(|way_back| view! { <button on:click=move |_| way_back()>"Bring it back"</button> })}
                    <button aria-label="Close the message" on:click=move |_| place.set(None)>"×"</button>
                </div>
            })
        }
    };
    view! { <div class="notices" role="status">{notice(notices.current)} {children()} {notice(notices.unkept)}</div> }
}
