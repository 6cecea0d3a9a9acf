//! How good a rule is: in a sentence, for each size, and class by class.

use leptos::prelude::*;

use super::pictures::picture_width;
use super::{Evidence, FollowedRow, RuleView, class_name};
use crate::base::text::{counted, grouped, percent};
use crate::classifier::RowOrigin;
use crate::page::files::rules::{DifferingVolume, SizeChart};
use crate::page::files::ui::guarantee::guarantee_line;
use crate::page::files::ui::state::FilesState;
use crate::page::widgets::place_in;
use crate::page::workers::background::Background;
use crate::page::workers::client::WorkerClient;

const CHART_HEIGHT: f64 = 170.0;
const MOST_LISTED: usize = 24;
/// A larger matrix could not be read.
const MOST_CLASSES: usize = 12;

#[component]
pub(super) fn Summary(shown: RuleView, evidence: StoredValue<Evidence>, stop: Memo<usize>) -> impl IntoView {
    let volume = Background::new(WorkerClient::stored(), move || {
        DifferingVolume::of(&evidence.read_value().study, &shown.rule.get().circuit)
    });
    let accuracy = move || {
        let Evidence { study, fitted } = evidence.get_value();
        let [own, network] = [fitted.stops[stop.get()].accuracy?, fitted.rivals.as_ref()?.network].map(percent);
        let doubt = if study.origin == RowOrigin::Table { ", which may have been trained on them," } else { "" };
        Some(format!(" It is right on {own} of them, and the network{doubt} on {network}."))
    };
    let differing = move || {
        volume.answer().map(|share| format!(" The two differ on {} of the box of the inputs' ranges.", percent(*share)))
    };
    let promise =
        move || guarantee_line(evidence.read_value().study.guarantee_of(&shown.rule.get().circuit), "this rule");
    let sampling = evidence.read_value().study.sampling_note();
    view! {
        <p class="prose scores">{move || shown.rule.get().claim()} {accuracy} {differing} " " {sampling}</p>
        {promise}
    }
}

/// The chart is the slider. A range input lies under it for the keyboard.
#[component]
pub(super) fn Sizes(evidence: StoredValue<Evidence>, stop: Memo<usize>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let holder = NodeRef::new();
    let width = picture_width(holder);
    let last = evidence.read_value().fitted.stops.len() - 1;
    let set = move |place: usize| {
        if place.min(last) != stop.get_untracked() {
            state.settings.write().stop = Some(place.min(last));
        }
    };
    let markup = move || {
        let body =
            SizeChart { fitted: &evidence.read_value().fitted, size: [width.get(), CHART_HEIGHT] }.draw(stop.get());
        format!(r#"<svg aria-hidden="true" viewBox="0 0 {} {CHART_HEIGHT}">{body}</svg>"#, width.get())
    };
    let point = move |event: web_sys::PointerEvent| {
        let Some(holder) = holder.get().filter(|_| event.buttons() == 1) else { return };
        // The rule above changes its height, which may move the chart from under the pointer.
        let _ = holder.set_pointer_capture(event.pointer_id());
        let [left, right] = SizeChart::MARGINS;
        let x = place_in(&event)[0] * width.get() / f64::from(holder.client_width());
        set(((x - left) / (width.get() - left - right) * last as f64).round() as usize);
    };
    let spoken = move || {
        let own = &evidence.read_value().fitted.stops[stop.get()];
        format!("{}, {} agreement", counted(own.circuit.atoms(), "atom"), percent(own.agreement.held_out))
    };
    view! {
        <h3>"Size against score " <span class="quiet">"on the test rows. Drag to choose."</span></h3>
        <div class="rule-sizes">
            <div node_ref=holder inner_html=markup on:pointerdown=point on:pointermove=point></div>
            <input
                class="unseen"
                type="range"
                aria-label="Size of the rule"
                aria-valuetext=spoken
                min="0"
                max=last
                prop:value=stop
                on:input=move |event| event_target_value(&event).parse().into_iter().for_each(set)
            />
        </div>
    }
}

/// The confusion matrix, and the rows on which the rule and the network disagree.
#[component]
pub(super) fn Mistakes(shown: RuleView, evidence: StoredValue<Evidence>) -> impl IntoView {
    move || {
        let Evidence { study, fitted } = evidence.get_value();
        let rule = shown.rule.get();
        let classes = rule.schema.classes.len();
        let has_labels = study.has_labels();
        let mut counts = vec![vec![0; classes]; classes];
        let mut differing = Vec::new();
        for (place, row) in study.rows.iter().enumerate() {
            let (own, said) = (rule.circuit.class(row.values), fitted.network_class(place));
            differing.extend((own != said).then_some((place, row.line)));
            if let Some(aim) = if has_labels { row.class } else { Some(said) }.filter(|_| row.is_test) {
                counts[aim][own] += 1;
            }
        }
        let line = |(class, counts): (usize, Vec<usize>)| {
            let cell = |(own, count): (usize, usize)| view! { <td class:wrong={own != class && count > 0}>{grouped(count)}</td> };
            view! {
                <tr>
                    <th scope="row">{class_name(&rule, class)}</th>
                    {counts.into_iter().enumerate().map(cell).collect_view()}
                </tr>
            }
        };
        let matrix = (classes <= MOST_CLASSES).then(|| {
            view! {
                <h3>"Test rows " <span class="quiet">"by the class that the rule gives"</span></h3>
                <div class="scroller" prop:tabIndex=0 role="group" aria-label="Confusion matrix">
                    <table class="confusion">
                        <tr>
                            <th scope="col">{if has_labels { "Truly" } else { "The network says" }}</th>
                            {(0..classes).map(|class| view! { <th scope="col">{class_name(&rule, class)}</th> }).collect_view()}
                        </tr>
                        {counts.into_iter().enumerate().map(line).collect_view()}
                    </table>
                </div>
            }
        });
        let button = |&(place, line): &(usize, u32)| {
            let follow = move |_| shown.row.set(FollowedRow::at(&evidence.read_value().study, place));
            view! { <button class="plain" on:click=follow>{line}</button> }
        };
        let rest = differing.len().saturating_sub(MOST_LISTED);
        view! {
            {matrix}
            <p class="differing" role="group" aria-label="Disagreements">
                {format!(
                    "The rule and the network disagree on {} of all {}{} ",
                    grouped(differing.len()),
                    counted(study.rows.len(), "row"),
                    if differing.is_empty() { "." } else { ":" },
                )}
                {differing.iter().take(MOST_LISTED).map(button).collect_view()}
                {(rest > 0).then(|| format!(" and {} more.", grouped(rest)))}
            </p>
        }
    }
}
