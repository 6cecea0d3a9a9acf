//! The buttons that start the view's work, and what a check of Maass's network found.

use leptos::prelude::*;

use crate::base::text::{counted, grouped};
use crate::page::shattering::MaassCheck;
use crate::page::widgets::Activity;

/// Starts an activity, with Cancel beside it while that runs, and says so if its worker fails.
#[component]
pub fn StartButton(
    activity: Activity,
    verb: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    // It stays enabled meanwhile, or it would lose the keyboard's focus.
    let start = move |_| _ = (!activity.is_busy()).then(|| activity.start());
    view! {
        <button class="primary" disabled=disabled on:click=start>{verb}</button>
        <button hidden=move || !activity.is_busy() on:click=move |_| activity.task.cancel()>"Cancel"</button>
        {activity.failure()}
    }
}

/// The verdict of a check, with its scope.
#[component]
pub fn CheckBadge(check: Activity, found: RwSignal<Option<MaassCheck>>) -> impl IntoView {
    let badge = Memo::new(move |_| match found.get() {
        Some(MaassCheck { labellings: 1, runs, wrong: 0 }) => {
            ("badge verified", format!("✓ right on all {}, for this labelling", counted(runs, "point")))
        }
        Some(MaassCheck { labellings, runs, wrong: 0 }) => {
            ("badge verified", format!("✓ right on all {} points, for all {labellings} labellings", runs / labellings))
        }
        Some(MaassCheck { runs, wrong, .. }) => {
            ("badge differs", format!("≠ wrong in {} of {}", grouped(wrong), counted(runs, "run")))
        }
        None if check.is_busy() => ("badge", "running the weights…".to_owned()),
        None => ("badge", "not checked yet".to_owned()),
    });
    view! { <span role="status" class=move || badge.read().0>{move || badge.get().1}</span> }
}
