//! The exact regions on the plane through three images.

use leptos::prelude::*;

use super::pictures::handwriting;
use super::state::DigitsState;
use crate::base::text::{counted, grouped};
use crate::draw::viewport::PlanePicture;
use crate::page::digits::slice::{CORNERS, WINDOW, on_plane};
use crate::page::digits::{DigitImage, ImagePlaneRequest};
use crate::page::widgets::{Activity, Key, LabelKeys};
use crate::page::workers::task::TaskError;

const NAMES: [&str; 3] = ["left", "right", "top"];
const FIRST_DIGITS: [usize; 3] = [4, 9, 3];

/// The section on that plane, with the choice of its images.
#[component]
pub fn Plane() -> impl IntoView {
    let state = expect_context::<DigitsState>();
    let activity = Activity::default();
    let slice = RwSignal::new(None::<PlanePicture>);
    let nth = move |digit: usize, place: usize| {
        state.worker.shown.read_value().example(digit, place).unwrap_or(DigitImage { digit, ink: Box::default() })
    };
    let images = RwSignal::new(FIRST_DIGITS.map(|digit| nth(digit, 0)));
    let turn = StoredValue::new(0);
    Effect::new(move |_| {
        let network = on_plane(&state.study.get()?.model.network, &images.read()).map_err(TaskError::permanent);
        slice.set(None);
        activity.run(async move || {
            let pending = state.worker.ask(&ImagePlaneRequest(network.clone()?));
            slice.set(Some(activity.stage("Cutting the plane", pending).await?));
            Ok(())
        });
        Some(())
    });
    let corner = move |corner: usize| {
        let [across, up] = WINDOW.bounds.shares(CORNERS[corner]).map(|share| 100.0 * share);
        let picture = move || handwriting(format!("The {} image", NAMES[corner]), &images.read()[corner]);
        view! { <div class="corner" style=format!("left:{across}%;bottom:{up}%")>{picture}</div> }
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
                <span class="choices">{(0..10).map(|digit| view! { <button on:click=move |_| pick(digit)>{digit}</button> }).collect_view()}</span>
                <button disabled=move || state.followed.read().is_none() on:click=take>"The followed digit"</button>
            </div>
        }
    };
    let counts = move || {
        let [regions, on_boundary] = slice.read().as_ref()?.counts;
        let (regions, on_boundary) = (counted(regions, "linear region"), grouped(on_boundary));
        Some(format!("In this window the network has {regions}, and the boundary meets {on_boundary} of them."))
    };
    let drawing = move || slice.read().as_ref().map(|slice| slice.svg(WINDOW, None)).unwrap_or_default();
    let is_spliced = move || state.study.read().as_ref().is_some_and(|study| study.model.surgery.is_some());
    view! {
        <section class="slice" aria-label="Plane">
            <div class="window">
                <div role="img" aria-label="The network's regions on the plane through three images" inner_html=drawing></div>
                <svg viewBox=format!("0 0 {} {}", WINDOW.size[0], WINDOW.size[1]) aria-hidden="true">
                    <path class="triangle" d=WINDOW.line(CORNERS) + "Z" />
                </svg>
                {[0, 1, 2].map(corner)}
            </div>
            <div>
                <p class="prose">
                    "Every point of this plane is a blend of the three images, and its regions are exact. " {counts}
                    {move || is_spliced().then_some(" This is the network itself, without its prosthetics.")}
                </p>
                <p class="legend">
                    <LabelKeys />
                    <Key class="thin">"a neuron switches"</Key>
                    <Key class="boundary">"decision boundary"</Key>
                </p>
                {[2, 0, 1].map(chooser)}
                <p class="quiet">"Press a digit again for another image of it."</p>
                {activity.status(false)}
            </div>
        </section>
    }
}
