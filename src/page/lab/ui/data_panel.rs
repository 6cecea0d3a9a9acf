//! The choice of data set, and its settings.

use leptos::html;
use leptos::prelude::*;

use super::plane::paint;
use super::state::LabState;
use crate::base::text::{counted, grouped};
use crate::data::{DataSet, DataSpec};
use crate::page::lab::{Painting, RunSetup};
use crate::page::widgets::{Check, Choice, Entered, Field, Painter, parse_number, parse_whole};

const THUMBNAIL_SIDE: f64 = 44.0;

/// A thumbnail for each data set.
#[component]
pub fn DataSets() -> impl IntoView {
    let lab = expect_context::<LabState>();
    let spec = move || lab.history.read().run().setup.data;
    let own = move || {
        let history = lab.history.read();
        let own = history.run().painting().own()?;
        Some(match (own.train.len(), own.test.len()) {
            (0, _) => format!("{}: a model with no data. Paint points to train it on.", history.run().data_name()),
            (train, test) => {
                format!("{}: {} to train on, and {} to test.", own.name, counted(train, "row"), grouped(test))
            }
        })
    };
    let choice = move |set: DataSet| {
        let is_chosen = move || spec().set == set && !has_own_data(lab);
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
        <p class="own-data">{own}</p>
    }
}

fn has_own_data(lab: LabState) -> bool {
    lab.history.read().run().painting().own().is_some()
}

/// The size, the noise and the seed of a built-in set.
#[component]
pub fn DataSettings() -> impl IntoView {
    let lab = expect_context::<LabState>();
    let spec = move || lab.history.read().run().setup.data;
    let change = move |data: DataSpec| -> Entered {
        data.check()?;
        if data != spec() {
            lab.restart("the change of data", RunSetup { data, ..lab.setup() });
        }
        Ok(())
    };
    let text = move |part: fn(DataSpec) -> String| Signal::derive(move || part(spec()));
    view! {
        <div class="data-settings" hidden=move || has_own_data(lab)>
            <Field
                label="Points"
                text=text(|spec| spec.size.to_string())
                commit=move |text: String| change(DataSpec {
                    size: parse_whole(&text)?,
                    ..spec()
                })
            />
            <Field
                label="Noise, 0 to 1"
                text=text(|spec| spec.noise.to_string())
                commit=move |text: String| change(DataSpec {
                    noise: parse_number(&text)?,
                    ..spec()
                })
            />
            <Field
                label="Label noise, 0 to 0.5"
                text=text(|spec| spec.label_noise.to_string())
                commit=move |text: String| change(DataSpec {
                    label_noise: parse_number(&text)?,
                    ..spec()
                })
            />
            <Field
                label="Data seed"
                text=text(|spec| spec.seed.to_string())
                commit=move |text: String| change(DataSpec {
                    seed: parse_whole(&text)?,
                    ..spec()
                })
            />
            <Check
                checked=Signal::derive(move || spec().independent)
                set=move |independent| drop(change(DataSpec { independent, ..spec() }))
            >
                "Independent points"
            </Check>
        </div>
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
