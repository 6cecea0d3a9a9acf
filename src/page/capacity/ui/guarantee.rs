//! What can be promised of the Lab's network, or the condition that fails.

use leptos::prelude::*;

use crate::base::text::grouped;
use crate::capacity::{Guarantee, NoGuarantee};
use crate::data::DataSpec;
use crate::page::capacity::GuaranteeRequest;
use crate::page::lab::ui::LabDocument;
use crate::page::lab::{Painting, Run, RunSetup, ViewSettings};
use crate::page::widgets::error_line;
use crate::page::workers::background::Background;
use crate::page::workers::client::WorkerClient;

const ENOUGH_POINTS: u32 = 2000;

/// The guarantees of the network of the Lab's `run`, and of its short circuit.
#[component]
pub fn Promise(run: ReadSignal<Run>) -> impl IntoView {
    let lab = expect_context::<LabDocument>();
    let found = Background::new(WorkerClient::stored(), move || GuaranteeRequest::of(&run.read()).ok());
    let offer = move |words: String, size: u32| {
        let open = move |_| {
            let setup = run.read().setup.clone();
            let data = DataSpec { independent: true, size, ..setup.data };
            lab.go_with(Run::new(RunSetup { data, ..setup }, Painting::default()), ViewSettings::fresh());
        };
        view! { <button on:click=open>{words}</button> <p class="quiet">"Train it there with Play, and come back."</p> }
    };
    let size = move || run.read().setup.data.size;
    let more_points = move |guarantee: Result<Guarantee, NoGuarantee>| {
        let more = (10 * size()).clamp(ENOUGH_POINTS, DataSpec::MAX_SIZE);
        let would_help = guarantee.is_ok_and(|given| given.is_vacuous()) && run.read().painting().is_empty();
        (would_help && more > size()).then(|| offer(format!("Open it with {} points", grouped(more)), more))
    };
    let content = move || match (run.read().draws(), found.answer()) {
        (Err(reason @ NoGuarantee::FixedCounts), _) => {
            let offer = offer("Open it with independent points".to_owned(), size().max(ENOUGH_POINTS));
            (statement(Err(reason), ""), offer).into_any()
        }
        (Err(reason), _) => statement(Err(reason), ""),
        (Ok(()), None) if found.task.cause().is_some() => statement(Err(NoGuarantee::NotEverywhere), ""),
        (Ok(()), None) => view! { <p class="quiet">"Finding the circuit on the whole plane…"</p> }.into_any(),
        (Ok(()), Some(found)) => view! {
            {statement(found.guarantee, "this network")}
            {found.short.as_ref().map(|short| statement(short.guarantee, "its short circuit"))}
            {more_points(found.guarantee)}
            <p class="quiet" hidden=move || run.read().painting().user_data().is_none()>
                "This assumes that the table's rows are independent, and that new ones come from the same source."
            </p>
        }
        .into_any(),
    };
    view! {
        <div class="promise" role="group" aria-label="Guarantee" aria-busy=move || found.task.is_busy.get().to_string()>
            <h3>"What can be promised?"</h3>
            {content}
            {error_line(Signal::derive(move || found.task.cause()))}
        </div>
    }
}

fn statement(guarantee: Result<Guarantee, NoGuarantee>, subject: &str) -> AnyView {
    match guarantee {
        Ok(given) => {
            view! { <p class="caveat"><strong>{given.sentence(subject)}</strong> " " {given.grounds()}</p> }.into_any()
        }
        Err(reason) => view! { <p class="caveat">{format!("There is no guarantee: {reason}.")}</p> }.into_any(),
    }
}
