//! What the network itself does around the followed row: how far its class is certain, and its exact circuit there.

use std::sync::Arc;

use leptos::prelude::*;

use crate::analysis::Claim;
use crate::base::text::{number_to, power_of_ten, sentence};
use crate::classifier::{Contest, Encoding, LocalCircuit, Nearest, Statement, Study};
use crate::network::Cuboid;
use crate::page::files::asking::{AroundRow, AroundRowRequest};
use crate::page::files::ui::status::Status;
use crate::page::files::ui::tree::Tree;
use crate::page::widgets::Badge;
use crate::page::workers::background::Background;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::Task;

/// A part of "Why this row?" that works only while it is open.
#[component]
pub fn AroundTheRow(study: Arc<Study>, row: Signal<Vec<f64>>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let classifier = Arc::new(study.classifier.clone());
    let (min, max) = study.ranges.iter().copied().map(<(f64, f64)>::from).unzip();
    let ranges = Cuboid { min, max };
    let found = Background::new(WorkerClient::stored(), move || {
        is_open.get().then(|| AroundRowRequest {
            classifier: classifier.clone(),
            row: row.get(),
            ranges: ranges.clone(),
        })
    });
    let has_numbers =
        study.classifier.schema.columns.iter().any(|column| matches!(column.encoding, Encoding::Numbers(_)));
    let report = move || {
        let AroundRow { nearest, local } = &*found.answer()?;
        let class = study.classifier.class(&row.read());
        Some(view! {
            <p class="prose">{certainty(&study, class, nearest)}</p>
            {local.as_ref().map(|local| local_circuit(&study, class, local, row))}
        })
    };
    view! {
        <details class="around" hidden=!has_numbers on:toggle=move |event| is_open.set(event_target::<web_sys::HtmlDetailsElement>(&event).open())>
            <summary>"What the network itself does here, exactly"</summary>
            <Status task=found.task doing="Growing a box around the row…" />
            {report}
        </details>
    }
}

fn reach_in_words(reach: f64) -> String {
    format!("{}%", number_to(100.0 * reach, 2))
}

fn certainty(study: &Study, class: usize, nearest: &Nearest) -> String {
    let name = |class: usize| &study.classifier.schema.classes[class];
    // It is rounded down, so that the sentence stays true.
    let unit = power_of_ten(libm::log10(nearest.certain_distance.max(1e-12)).floor() - 1.0);
    let reach = reach_in_words((nearest.certain_distance / unit).floor() * unit);
    let certain = match nearest.certain_distance {
        1.0.. => format!("it says {} whatever this row's numbers are, within their ranges", name(class)),
        _ => format!("it is certain to say {} while no number moves by over {reach} of its range", name(class)),
    };
    let other = nearest.witness.as_ref().zip(nearest.distance).map(|(witness, distance)| {
        let place = if nearest.is_tight {
            "Just past that".to_owned()
        } else {
            format!("At about {}", reach_in_words(distance))
        };
        format!(" {place} it can say {}.", name(study.classifier.class(witness)))
    });
    sentence(certain) + &other.unwrap_or_default()
}

/// A box in which the class never changes adds nothing to its certainty.
fn local_circuit(
    study: &Study,
    class: usize,
    local: &LocalCircuit,
    row: Signal<Vec<f64>>,
) -> Option<impl IntoView + use<>> {
    let LocalCircuit { finding, bounds, reach } = local;
    finding.circuit().atoms().next()?;
    let mut schema = study.classifier.schema.clone();
    schema.classes = Contest::of(class).names(&schema.classes);
    let lead = format!(
        "Take the box of about {} of each range around the row, with {} as True. ",
        reach_in_words(*reach),
        schema.classes[1]
    );
    let claim = Claim::of(finding);
    let statement = Statement::of_box(study.source.clone(), schema, bounds, finding, claim.clone());
    Some(view! {
        <p class="prose">{lead} {claim.sentence.clone()} " " <Badge claim proof=Task::default() /></p>
        <Tree statement followed=row />
    })
}
