//! The exact regions on the plane through three images.

use leptos::html;
use leptos::prelude::*;

use super::activity::{Activity, ActivityStatus};
use super::pictures::handwriting;
use super::state::DigitsState;
use crate::base::text::{counted, grouped};
use crate::page::digits::slice::{CORNERS, ImagePlane, WINDOW};
use crate::page::digits::{DigitImage, ImagePlaneRequest, ImageSet};
use crate::page::widgets::{Key, Painter, Shared, colour, watch_size};
use crate::page::workers::task::TaskError;

const NAMES: [&str; 3] = ["left", "right", "top"];
const FIRST_DIGITS: [usize; 3] = [4, 9, 3];

/// The section on that plane, with the choice of its images.
#[component]
pub fn Plane() -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let activity = Activity::default();
    let slice = RwSignal::new(None::<Shared<ImagePlane>>);
    let nth = move |digit: usize, place: usize| {
        let library = state.validation_images.read_value();
        let found = library
            .all(ImageSet::Validation)
            .into_iter()
            .filter(|image| image.digit == digit)
            .cycle()
            .nth(place)
            .cloned();
        found.unwrap_or(DigitImage { digit, ink: Box::default() })
    };
    let images = RwSignal::new(FIRST_DIGITS.map(|digit| nth(digit, 0)));
    let turn = StoredValue::new(0);
    Effect::new(move |_| {
        let network = state.study.get()?.model.network.clone();
        let corners = ImagePlane::corners(&network, &images.read());
        slice.set(None);
        activity.run(move || {
            let request = ImagePlaneRequest { network: network.clone(), corners: corners.clone() };
            async move {
                activity.say("Cutting the plane");
                let plane = state.worker.ask(&request).await?.map_err(TaskError::permanent)?;
                slice.set(Some(Shared::new(plane)));
                Ok(())
            }
        });
        Some(())
    });
    let corner = move |corner: usize| {
        let [across, up] = WINDOW.shares(CORNERS[corner]).map(|share| 100.0 * share);
        let picture = move || handwriting(format!("The {} image", NAMES[corner]), &images.read()[corner]);
        view! {
            <div class="corner" style=format!("left:{across}%;bottom:{up}%")>
                {picture}
            </div>
        }
    };
    let chooser = move |corner: usize| {
        let pick = move |digit| {
            *turn.write_value() += 1;
            images.write()[corner] = nth(digit, turn.get_value());
        };
        let take = move |_| state.followed.get().into_iter().for_each(|image| images.write()[corner] = image);
        view! {
            <div class="picker" role="group" aria-label=format!("The {} image", NAMES[corner])>
                <span>{NAMES[corner]}</span>
                <span class="choices">
                    {(0..10)
                        .map(|digit| view! { <button on:click=move |_| pick(digit)>{digit}</button> })
                        .collect_view()}
                </span>
                <button disabled=move || state.followed.read().is_none() on:click=take>
                    "The followed digit"
                </button>
            </div>
        }
    };
    let counts = move || {
        let regions = &slice.get()?.regions;
        Some(format!(
            "In this window the network has {}, and the boundary meets {} of them.",
            counted(regions.len(), "linear region"),
            grouped(regions.on_boundary.len())
        ))
    };
    let is_spliced = move || state.study.read().as_ref().is_some_and(|study| study.model.surgery.is_some());
    view! {
        <section class="slice" aria-label="Plane">
            <div class="window">
                <Drawing slice />
                {[0, 1, 2].map(corner)}
            </div>
            <div>
                <p class="prose">
                    "Every point of this plane is a blend of the three images, and its regions are exact. " {counts}
                    {move || is_spliced().then_some(" This is the network itself, without its prosthetics.")}
                </p>
                <p class="legend">
                    <Key class="true" sign="+">
                        "True"
                    </Key>
                    <Key class="false" sign="−">
                        "False"
                    </Key>
                    <Key class="fold">"a neuron switches"</Key>
                    <Key class="edge">"decision boundary"</Key>
                </p>
                {[2, 0, 1].map(chooser)}
                <p class="quiet">"Press a digit again for another image of it."</p>
                <ActivityStatus activity />
            </div>
        </section>
    }
}

#[component]
fn Drawing(slice: RwSignal<Option<Shared<ImagePlane>>>) -> impl IntoView {
    let frame = NodeRef::<html::Div>::new();
    let canvas = NodeRef::<html::Canvas>::new();
    let size = watch_size(frame);
    Effect::new(move |_| {
        let painter = Painter::new(&canvas.get()?, size.get(), WINDOW)?;
        let slice = slice.get()?;
        painter.rectangle(&WINDOW).fill(&colour("--false-fill"));
        painter.polygons(slice.true_set.iter()).fill(&colour("--true-fill"));
        painter.segments(slice.regions.folds.iter().map(|fold| fold.ends)).stroke(&colour("--wire"), 0.7, &[]);
        painter.segments(slice.boundary.pieces.iter().map(|chunk| chunk.ends)).stroke(&colour("--ink"), 2.2, &[]);
        painter.polyline([0, 1, 2, 0].map(|corner| painter.pixel(CORNERS[corner]))).stroke(
            &colour("--quiet"),
            1.0,
            &[4.0, 4.0],
        );
        Some(())
    });
    view! {
        <div node_ref=frame>
            <canvas
                node_ref=canvas
                role="img"
                aria-label="The network's regions on the plane through three images"
            ></canvas>
        </div>
    }
}
