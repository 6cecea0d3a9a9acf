//! The measures of the Lab's current network.

use leptos::prelude::*;

use super::description::Worked;
use crate::base::text::{counted, grouped, sentence};
use crate::capacity::NetworkMeasures;
use crate::capacity::Quantity::{self, *};
use crate::page::capacity::{MeasureRequest, shape_title};
use crate::page::lab::Run;
use crate::page::widgets::{Activity, Sending, headings, raised, row};

/// The section on the network of the Lab's `run`.
#[component]
pub fn Current(run: ReadSignal<Run>) -> impl IntoView {
    let activity = Activity::default();
    let is_plain = Memo::new(move |_| run.read().units().is_plain());
    let request =
        move || is_plain.get().then(|| run.with(|run| MeasureRequest(run.network().clone(), run.data().clone())));
    let measures = activity.answer("Measuring", Sending::AtOnce, request);
    let title = move || {
        let run = run.read();
        let shape = if run.has_its_shape() { shape_title(&run.setup.shape) } else { "the model".to_owned() };
        format!("{shape} on {}, step {}", run.data_name(), grouped(run.timeline.current().step()))
    };
    let body = move || {
        match measures.get() {
        Some(measures) => view! { <div class="pair"><Worked measures=measures.clone() /> <Bounds measures /></div> }.into_any(),
        None => view! {
            <p class="waiting">
                {activity.status(true)}
                <button hidden=move || activity.is_busy() || activity.can_retry() on:click=move |_| activity.start()>"Measure it"</button>
            </p>
        }
        .into_any(),
    }
    };
    view! {
        <section aria-label="The Lab's network">
            <h2>"The Lab's network " <span class="quiet">{title}</span></h2>
            <p hidden=is_plain>"The paper's measures and the guarantee are for the Lab's runs with two inputs and two classes."</p>
            <div hidden=move || !is_plain.get()>
                <super::guarantee::Promise run />
                {body}
            </div>
        </section>
    }
}

/// Each bound, the VC dimension that it comes from, and what it is.
const ROWS: [(Quantity, Option<Quantity>, &str); 6] = [
    (GammaBool, Some(VcBool), "The paper's: √(VC^Bool / m), from the part of the network that Σ₀ needs."),
    (GammaCircuit, Some(VcCircuit), "The same for the minimal circuit of a atoms: k = 3a, s = a, d = 1."),
    (GammaNoData, Some(VcNoData), "The same for VC^NoData, which covers all weights of this architecture."),
    (Frobenius, None, "Multiplies the layers' Frobenius norms, and divides by γ√m."),
    (SpecL12, None, "Multiplies their spectral norms, with a term for their rows' 1-norms."),
    (SpecFro, None, "Multiplies their spectral norms, with a term for their widths."),
];

#[component]
fn Bounds(measures: NetworkMeasures) -> impl IntoView {
    let text = |quantity: Quantity| quantity.text_of(&measures);
    let errors = format!("The test error, {}, minus the training error, {}.", text(TestError), text(TrainError));
    let notes = format!(
        "A VC dimension is the most points that a family of classifiers can label in every way. Here m is {}, and \
         the margin γ, the least signed output on them, is {}. The norm bounds are square roots of the paper's \
         formulas, as Γ is. A bound above 1 is vacuous: no gap is that large.",
        counted(measures.points, "training point"),
        text(Margin),
    );
    let circuit = measures
        .atoms
        .map(|atoms| format!(" The minimal circuit, verified in the data's box, has {}.", counted(atoms, "atom")));
    view! {
        <div>
            <h3>"How far could test error exceed training error?"</h3>
            <table class="bounds">
                {headings(["Measure", "VC", "Bound", ""])}
                <tbody>
                    {ROWS.map(|(bound, vc, meaning)| bound_row(&measures, bound, vc, meaning)).collect_view()}
                    {bound_row(&measures, Gap, None, &errors)}
                </tbody>
            </table>
            <p class="caveat">
                "These are measures, not guarantees: each would need its family of classifiers fixed before the data "
                "is seen, and here all but " {raised("VC^NoData")} " read it off the trained weights."
            </p>
            <p class="quiet">{notes} {circuit}</p>
            <p class="error">{measures.limit.as_ref().map(sentence)}</p>
        </div>
    }
}

fn bound_row(measures: &NetworkMeasures, bound: Quantity, vc: Option<Quantity>, meaning: &str) -> AnyView {
    let (value, mark, reason) = match bound.of(measures) {
        Some(value) => (bound.text(value), if bound.is_vacuous(value) { "vacuous" } else { "" }, None),
        None => ("–".to_owned(), "undefined", Some(format!(" Undefined, as {}.", bound.why_undefined(measures)))),
    };
    let vc = vc.and_then(|vc| Some(vc.text(vc.of(measures)?)));
    let name = view! { <b>{raised(bound.name())}</b> <small>{raised(meaning)} {reason}</small> };
    row(name, view! { <td>{vc}</td> <td><b>{value}</b></td> <td class="mark">{mark}</td> })
}
