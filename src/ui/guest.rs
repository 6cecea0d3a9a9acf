//! What a view in a module of its own knows of the page around it. The two share no memory, so the Lab's run
//! crosses as a link.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::lab::{Run, View};
use crate::share;

pub const LAB_ATTRIBUTE: &str = "data-lab";
pub const SHOWN_EVENT: &str = "shown";

/// Mounts a view and its style sheet in its place. It is given the Lab's run at its current step, anew whenever the view is shown or
/// its address changes.
pub fn mount<V: IntoView + 'static>(
    module: &str,
    style: &'static str,
    view: impl FnOnce(ReadSignal<Run>) -> V + 'static,
) {
    super::report_panics();
    let host = document().get_element_by_id(&format!("{module}-view")).expect("the page made a place for this view");
    let place = host.clone().unchecked_into();
    let listener = host.clone();
    let read = move || {
        share::decode(&host.get_attribute(LAB_ATTRIBUTE).unwrap_or_default()).expect("the page wrote this link").0
    };
    leptos::mount::mount_to(place, move || {
        let (run, set_run) = signal(read());
        let on_shown = Closure::<dyn Fn()>::new(move || set_run.set(read())).into_js_value();
        let _ = listener.add_event_listener_with_callback(SHOWN_EVENT, on_shown.unchecked_ref());
        view! {
            <style>{style}</style>
            {view(run)}
        }
    })
    .forget();
}

/// Goes to the Lab with a run's current step. The Lab's own run is put aside for Undo.
pub fn open_in_lab(run: &Run) {
    let _ = location().set_hash(&share::encode(run, &View::default()));
    window().scroll_to_with_x_and_y(0.0, 0.0);
}
