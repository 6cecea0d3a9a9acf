//! The choice of data.

use leptos::prelude::*;
use leptos::{ev, html};

use super::context::LabContext;
use super::picture::PictureChoice;
use super::plane::paint;
use crate::base::text::{counted, grouped, sentence};
use crate::data::{DataSet, DataSpec, Units};
use crate::page::browser::{listen, target_in};
use crate::page::files::SampleRunRequest;
use crate::page::lab::{Painting, Run};
use crate::page::widgets::{Choice, Painter, focus_on};
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

const THUMBNAIL_SIDE: f64 = 44.0;
const ACTION: &str = "the change of data";

/// A thumbnail for each of the usual data sets, and one that opens the rest.
#[component]
pub fn DataSets() -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let source = move || {
        let history = lab.history.read();
        let run = history.run();
        if let Some(picture) = run.painting().picture() {
            return Some(sentence(format!("{} from {}", counted(run.data().train.len(), "point"), picture.name)));
        }
        let data = run.painting().user_data()?;
        Some(match (data.train.len(), data.test.len()) {
            (0, _) => format!("{}: a model with no data. Paint points to train it on.", run.data_name()),
            (train, test) => {
                format!("{}: {} to train on, and {} to test.", data.name, counted(train, "row"), grouped(test))
            }
        })
    };
    let usual = DataSet::PLAIN.into_iter().filter(|&set| set != DataSet::DataINoisy);
    view! {
        <div class="data-sets" role="group" aria-label="Data set">
            {usual.map(|set| view! { <SetChoice set /> }).collect_view()}
            <MoreData />
        </div>
        <p class="own-data">{source}</p>
    }
}

#[component]
fn SetChoice(set: DataSet) -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let is_chosen = move || lab.history.with(|history| built_in(history.run()) == Some(set));
    let choose = move || {
        if !is_chosen() {
            lab.start(ACTION, Run::untrained(lab.run().setup_on(set)));
        } else if !lab.history.read().run().painting().is_empty() {
            lab.change().paint(Painting::default(), false);
            lab.offer_undo("Your changes to the points were put aside.");
        }
    };
    view! {
        <Choice toggles=true title=set.name() chosen=Signal::derive(is_chosen) choose>
            <Thumbnail set />
            <span class="set-name">{set.name()}</span>
        </Choice>
    }
}

fn built_in(run: &Run) -> Option<DataSet> {
    run.painting().source_name().is_none().then_some(run.setup.data.set)
}

/// The wider kinds of data, in a menu.
#[component]
fn MoreData() -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let menu = NodeRef::<html::Details>::new();
    let is_open = RwSignal::new(false);
    let close = move || menu.get_untracked().iter().for_each(|menu| menu.set_open(false));
    listen(ev::pointerdown, move |event| target_in(&event, ".more-data").map_or_else(close, drop));
    let leave = move || {
        close();
        focus_on(".more-data summary");
    };
    let reader = Task::default();
    Effect::new(move || reader.cause().iter().for_each(|cause| lab.notices.warn(sentence(cause))));
    let table = move |request: SampleRunRequest, name: &'static str| {
        let credit = request.0.credit();
        let open = move |_| {
            let request = request.clone();
            reader.run(async move {
                let (run, _) = WorkerClient::default().ask(&request).await?.open().map_err(TaskError::permanent)?;
                lab.start(ACTION, run);
                Ok(())
            });
        };
        view! { <button class="table" title=credit on:click=open>{name}</button> }
    };
    let groups = move || {
        let sets = |sets: &[DataSet]| sets.iter().map(|&set| view! { <SetChoice set /> }).collect_view();
        view! {
            <h3>"One input"</h3>
            <div>{sets(&[DataSet::Steps])}</div>
            <h3>"Several classes"</h3>
            <div>{sets(&DataSet::OF_CLASSES)} {table(SampleRunRequest::IRIS, "Iris")} {table(SampleRunRequest::PENGUINS, "Penguins")}</div>
            <h3>"A picture"</h3>
            <PictureChoice done=leave />
            <h3>"Noise"</h3>
            <div>{sets(&[DataSet::DataINoisy])}</div>
        }
    };
    let is_inside = lab.watch_run(|run| match built_in(run) {
        Some(set) => set == DataSet::DataINoisy || !DataSet::PLAIN.contains(&set),
        None => run.painting().picture().is_some(),
    });
    view! {
        <details
            class="more-data"
            class:chosen=is_inside
            node_ref=menu
            on:toggle=move |_| is_open.set(menu.get().is_some_and(|menu| menu.open()))
            on:keydown=move |event| (event.key() == "Escape").then(leave).unwrap_or_default()
            on:click=move |event| target_in(&event, "button:not(.picture)").map(|_| leave()).unwrap_or_default()
        >
            <summary title="One input, several classes, or a picture" aria-label="More data">
                <Thumbnail set=DataSet::Pinwheel />
            </summary>
            <div class="kinds-of-data">{move || is_open.get().then(groups)}</div>
        </details>
    }
}

#[component]
fn Thumbnail(set: DataSet) -> impl IntoView {
    let canvas = NodeRef::<html::Canvas>::new();
    Effect::new(move || {
        let (data, units) = (DataSpec::new(set, 1).generate(), Units::of_set(set));
        let mut window = data.bounds;
        if units.has_one_input {
            (window.min[1], window.max[1]) = (-0.25, 0.25);
        }
        if let Some(painter) = canvas.get().and_then(|canvas| Painter::new(&canvas, [THUMBNAIL_SIDE; 2], window)) {
            paint::points(&painter, &units, &data.train, 1.0);
        }
    });
    view! { <canvas node_ref=canvas aria-hidden="true"></canvas> }
}
