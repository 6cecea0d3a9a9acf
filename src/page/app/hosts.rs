//! The places of the views beside the Lab, and what stands there until they come.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::base::text::sentence;
use crate::page::browser::load_whole;
use crate::page::documents::Controller;
use crate::page::lab::ui::LabDocument;
use crate::page::route::Route;
use crate::page::views::ViewName;
use crate::page::workers::task::{Task, TaskError};

/// Every view beside the Lab. Each is made when it is first shown, and then stays.
#[component]
pub fn Hosts() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let lab = expect_context::<LabDocument>();
    let host = move |view: ViewName| {
        let (mount, style) = view.parts()?;
        let run = RwSignal::new(untrack(|| lab.run()));
        let was_shown = RwSignal::new(false);
        Effect::new(move || {
            if controller.view() == view && lab.is_open() {
                run.set(untrack(|| lab.run()));
                was_shown.maybe_update(|was_shown| !std::mem::replace(was_shown, true));
            }
        });
        Some(view! {
            <style>{style}</style>
            <main id=format!("{}-view", view.name()) hidden=move || controller.view() != view>
                <Refusal view />
                <div hidden=move || controller.refusal.read().is_some()>
                    {move || if was_shown.get() { untrack(|| mount(run.read_only())) } else { loading(view).into_any() }}
                </div>
            </main>
        })
    };
    ViewName::ALL.iter().copied().filter_map(host).collect_view()
}

fn loading(view: ViewName) -> impl IntoView {
    view! { <p class="bad-link">"Loading " {view.title()} "…"</p> }
}

/// In the Lab's own build, it loads the whole program once the address needs that, and gives way to it.
#[component]
pub fn HandOver() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let is_lab = move || controller.view() == ViewName::Lab;
    let is_needed = Memo::new(move |_| !is_lab() || controller.route.read().lesson.is_some());
    let task = Task::default();
    let load = move || {
        if !is_needed.get() {
            return task.cancel();
        }
        task.run(async move {
            let start_whole = js_sys::Function::from(
                load_whole().await.map_err(|_| TaskError::transient(" could not be loaded. Check the connection. "))?,
            );
            // Not from within this task, which ends with the program.
            queue_microtask(move || {
                controller.save_all();
                super::end();
                let _ = start_whole.call0(&JsValue::NULL);
            });
            Ok(())
        });
    };
    Effect::new(load);
    view! {
        <main hidden=move || is_lab() || task.cause().is_some()>{move || loading(controller.view())}</main>
        <p class="bad-link" class:above=is_lab role="alert" hidden=move || task.cause().is_none()>
            {move || if is_lab() { ViewName::Lessons } else { controller.view() }.title()}
            {move || task.cause()}
            <button on:click=move |_| load()>"Try again"</button>
        </p>
    }
}

/// Says why a link to a view cannot be opened, with a way on.
#[component]
pub fn Refusal(view: ViewName) -> impl IntoView {
    let controller = expect_context::<Controller>();
    let way_on = move || match view {
        ViewName::Lab => {
            let words =
                if controller.keeper().last_in_lab().is_some() { "Back to my run" } else { "Open the example instead" };
            view! { <button class="primary" on:click=move |_| controller.leave_link()>{words}</button> }.into_any()
        }
        _ => view! { <a href=Route::at(view.name()).to_string()>"Go on without it"</a> }.into_any(),
    };
    move || {
        let error = controller.refusal.get().filter(|_| controller.view() == view)?;
        Some(view! {
            <section class="bad-link" role="alert">
                <h2>"This link cannot be opened"</h2>
                <p>{sentence(error)}</p>
                {way_on()}
            </section>
        })
    }
}
