//! The choice of data set.

use leptos::html;
use leptos::prelude::*;

use super::context::LabContext;
use super::plane::paint;
use crate::base::text::{counted, grouped};
use crate::data::{DataSet, DataSpec};
use crate::page::lab::{Painting, RunSetup};
use crate::page::widgets::{Choice, Painter};

const THUMBNAIL_SIDE: f64 = 44.0;

/// A thumbnail for each data set.
#[component]
pub fn DataSets() -> impl IntoView {
    let LabContext { lab, .. } = expect_context();
    let spec = move || lab.history.read().run().setup.data;
    let source = move || {
        let history = lab.history.read();
        let data = history.run().painting().user_data()?;
        Some(match (data.train.len(), data.test.len()) {
            (0, _) => format!("{}: a model with no data. Paint points to train it on.", history.run().data_name()),
            (train, test) => {
                format!("{}: {} to train on, and {} to test.", data.name, counted(train, "row"), grouped(test))
            }
        })
    };
    let choice = move |set: DataSet| {
        let is_chosen = move || spec().set == set && lab.history.read().run().painting().user_data().is_none();
        let choose = move || {
            if !is_chosen() {
                let data = DataSpec { set, size: set.usual_size(), ..spec() };
                lab.start("the change of data", RunSetup { data, ..lab.setup() }, true);
            } else if !lab.history.read().run().painting().is_empty() {
                lab.change().paint(Painting::default(), false);
                lab.offer_undo("Your changes to the points were put aside.");
            }
        };
        view! {
            <Choice toggles=true title=set.name() chosen=Signal::derive(is_chosen) choose>
                <Thumbnail set />
                <span class="unseen">{set.name()}</span>
            </Choice>
        }
    };
    view! {
        <div class="data-sets" role="group" aria-label="Data set">
            {DataSet::ALL.map(choice).collect_view()}
        </div>
        <p class="own-data">{source}</p>
    }
}

#[component]
fn Thumbnail(set: DataSet) -> impl IntoView {
    let canvas = NodeRef::<html::Canvas>::new();
    Effect::new(move || {
        let data = DataSpec::new(set, 1).generate();
        if let Some(painter) = canvas.get().and_then(|canvas| Painter::new(&canvas, [THUMBNAIL_SIDE; 2], data.bounds)) {
            paint::points(&painter, &data.train, 1.0);
        }
    });
    view! { <canvas node_ref=canvas aria-hidden="true"></canvas> }
}
