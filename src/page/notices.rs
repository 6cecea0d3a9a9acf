//! The messages for the user. They have room of their own in the page, and so cover nothing.

use std::sync::Arc;

use leptos::prelude::*;

/// A message for the user.
#[derive(Clone, Default)]
struct Notice {
    text: String,
    is_warning: bool,
    is_offer: bool,
    /// What "Bring it back" does.
    way_back: Option<Arc<dyn Fn() + Send + Sync>>,
}

/// The notice on show, which each new one replaces.
#[derive(Clone, Copy, Default)]
pub struct Notices {
    current: RwSignal<Option<Notice>>,
    /// Why work is not being kept. It stands beside the others until it is closed.
    unkept: RwSignal<Option<Notice>>,
    last_unkept: StoredValue<&'static str>,
}

impl Notices {
    /// Tells of a change that the notice's button takes back.
    pub fn offer_way_back(self, text: impl Into<String>, way_back: impl Fn() + Send + Sync + 'static) {
        self.current.set(Some(Notice {
            text: text.into(),
            is_warning: false,
            is_offer: true,
            way_back: Some(Arc::new(way_back)),
        }));
    }

    /// Tells of something that went wrong.
    pub fn warn(self, text: impl Into<String>) {
        self.current.set(Some(Notice { text: text.into(), is_warning: true, ..Notice::default() }));
    }

    /// Tells of a result.
    pub fn report(self, text: String) {
        self.current.set(Some(Notice { text, ..Notice::default() }));
    }

    /// Tells why work is not being kept, once for each reason.
    pub fn report_unkept(self, why: &'static str) {
        if self.last_unkept.try_update_value(|last| std::mem::replace(last, why) != why) == Some(true) {
            self.unkept.set(Some(Notice { text: why.to_owned(), ..Notice::default() }));
        }
    }

    /// Ends a notice that a change has outdated. An offer loses only its button, so that nothing moves under a brush.
    pub fn outdate(self) {
        self.current.update(|notice| match notice {
            Some(notice) if notice.is_offer => notice.way_back = None,
            _ => *notice = None,
        });
    }

    /// Takes the notice away.
    pub fn clear(self) {
        self.current.set(None);
    }
}

#[component]
pub fn NoticeBar(notices: Notices) -> impl IntoView {
    let notice = |place: RwSignal<Option<Notice>>| {
        move || {
            let Notice { text, is_warning, way_back, .. } = place.get()?;
            Some(view! {
                <div class="notice" class:warning=is_warning>
                    <span>{text}</span>
                    {way_back.map(|way_back| view! { <button on:click=move |_| way_back()>"Bring it back"</button> })}
                    <button class="plain" aria-label="Close the message" on:click=move |_| place.set(None)>"×"</button>
                </div>
            })
        }
    };
    view! { <div class="notices" role="status">{notice(notices.current)} {notice(notices.unkept)}</div> }
}
