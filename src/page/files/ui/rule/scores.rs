//! How good a rule is: in a sentence, beside its rivals, class by class, and for each size.

use leptos::prelude::*;

use super::pictures::picture_width;
use super::{Evidence, FollowedRow, RuleView, class_name};
use crate::analysis::short::rule::REFITS;
use crate::base::text::{counted, grouped, percent};
use crate::classifier::{Hits, Rivals, RowOrigin, RuleStop, Statement, TestScores};
use crate::draw::palette::{Colour, Palette};
use crate::page::files::rules::{DifferingVolume, SizeChart};
use crate::page::files::ui::state::FilesState;
use crate::page::widgets::place_in;
use crate::page::workers::background::Background;
use crate::page::workers::client::WorkerClient;

const CHART_HEIGHT: f64 = 130.0;
const MOST_LISTED: usize = 24;
/// A larger matrix could not be read.
const MOST_CLASSES: usize = 12;

#[component]
pub(super) fn Summary(shown: RuleView, evidence: StoredValue<Evidence>, stop: Memo<usize>) -> impl IntoView {
    let volume = Background::new(WorkerClient::stored(), move || {
        DifferingVolume::of(&evidence.read_value().study, &shown.rule.get().circuit)
    });
    let differing = move || {
        volume.answer().map(|share| format!(" The two differ on {} of the box of the inputs' ranges.", percent(*share)))
    };
    let Evidence { study, fitted } = evidence.get_value();
    let sampling = study.sampling_note();
    let details = move || {
        let rule = shown.rule.get();
        view! {
            {beside_rivals(&rule, &fitted.stops[stop.get()], &fitted.rivals, study.origin)}
            <p class="quiet guarantee">{fitted.guarantee(&study, stop.get()).in_words()}</p>
            {by_class(&rule, &fitted.stops[stop.get()].scores)}
            {recurrence(&rule, &fitted.recurrence)}
        }
    };
    view! {
        <div class="rule-summary">
            <p class="prose scores">{move || shown.rule.get().claim()} {differing} " " {sampling}</p>
            {details}
        </div>
    }
}

fn beside_rivals(rule: &Statement, stop: &RuleStop, rivals: &Rivals, origin: RowOrigin) -> impl IntoView + use<> {
    let has_labels = stop.scores.accuracy().is_some();
    let network = if origin == RowOrigin::Table { "The network (may have seen them)" } else { "The network" };
    let models = [
        ("This rule".to_owned(), Some(&stop.scores)),
        (format!("A tree of {}", counted(stop.circuit.atoms(), "test")), Some(&stop.tree)),
        ("Logistic, on every column".to_owned(), rivals.logistic.as_ref()),
        (format!("Always {}", rule.schema.classes[rivals.constant.0]), Some(&rivals.constant.1)),
        (network.to_owned(), has_labels.then_some(&rivals.network)),
    ];
    let line = |(name, scores): (String, Option<&TestScores>)| {
        let shares = [Some(scores?.agreement()), Some(scores?.balanced()), scores?.accuracy()];
        let cells = shares.into_iter().flatten().map(|share| view! { <td>{percent(share)}</td> }).collect_view();
        Some(view! { <tr><th scope="row">{name}</th>{cells}</tr> })
    };
    let headings =
        ["On the test rows", "As network", "By class", "As label"].into_iter().take(3 + usize::from(has_labels));
    view! {
        <table class="rivals">
            <thead><tr>{headings.map(|heading| view! { <th scope="col">{heading}</th> }).collect_view()}</tr></thead>
            <tbody>{models.into_iter().filter_map(line).collect_view()}</tbody>
        </table>
    }
}

/// Each class's recall.
fn by_class(rule: &Statement, scores: &TestScores) -> impl IntoView + use<> {
    let line = |(class, &kept): (usize, &Hits)| {
        let width = format!("{}%", 100.0 * kept.share()?);
        Some(view! {
            <li>
                {class_name(rule, class)}
                <span class="bar" style:color=Colour::of_class(class).css(Palette::Page)><i style:width=width></i></span>
                <span>{format!("{} of {}", grouped(kept.hits), grouped(kept.rows))}</span>
            </li>
        })
    };
    view! {
        <h3>"Class by class " <span class="quiet">"test rows that keep the network's class"</span></h3>
        <ul class="tallies" aria-label="Class by class">{scores.of_network.iter().enumerate().filter_map(line).collect_view()}</ul>
    }
}

/// How often each of the rule's columns was used again, the steadiest first.
fn recurrence(rule: &Statement, counts: &[usize]) -> Option<impl IntoView + use<>> {
    let used: Vec<_> = rule.used_columns().map(|(_, inputs)| inputs).collect();
    let columns = rule.schema.spans().zip(counts).filter(|((_, inputs), _)| used.contains(inputs));
    let mut columns: Vec<(String, usize)> = columns.map(|((column, _), &count)| (column.name.clone(), count)).collect();
    columns.sort_by_key(|(_, count)| REFITS - count);
    let line = |(name, count): (String, usize)| {
        let dots = "●".repeat(count) + &"○".repeat(REFITS - count);
        view! { <li>{name} " " <span role="img" aria-label=format!("{count} of {REFITS}")>{dots}</span></li> }
    };
    (!columns.is_empty()).then(|| {
        view! {
            <h3>"Its columns " <span class="quiet">{format!("and how many of {REFITS} other fits use each")}</span></h3>
            <ul class="recurrence" aria-label="How often each column recurs">{columns.into_iter().map(line).collect_view()}</ul>
        }
    })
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
    let markup =
        move || SizeChart { fitted: &evidence.read_value().fitted, size: [width.get(), CHART_HEIGHT] }.draw(stop.get());
    let point = move |event: web_sys::PointerEvent| {
        let Some(holder) = holder.get().filter(|_| event.buttons() == 1) else { return };
        let _ = holder.set_pointer_capture(event.pointer_id());
        let [left, right] = SizeChart::MARGINS;
        let x = place_in(&event)[0] * width.get() / f64::from(holder.client_width());
        set(((x - left) / (width.get() - left - right) * last as f64).round() as usize);
    };
    let spoken = move || {
        let RuleStop { circuit, scores, .. } = &evidence.read_value().fitted.stops[stop.get()];
        let [plain, balanced] = [scores.agreement(), scores.balanced()].map(percent);
        format!("{}, {plain} agreement, {balanced} class by class", counted(circuit.atoms(), "atom"))
    };
    view! {
        <div class="rule-sizes" hidden=last == 0>
            <h3>"Drag to choose a size " <span class="quiet">"agreement on made-up rows near yours"</span></h3>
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
            let (given, said) = (rule.circuit.class(row.values), fitted.network_class(place));
            differing.extend((given != said).then_some((place, row.line)));
            if let Some(aim) = if has_labels { row.class } else { Some(said) }.filter(|_| row.is_test) {
                counts[aim][given] += 1;
            }
        }
        let line = |(class, counts): (usize, Vec<usize>)| {
            let cell = |(given, count): (usize, usize)| view! { <td class:wrong={given != class && count > 0}>{grouped(count)}</td> };
            view! {
                <tr>
                    <th scope="row">{class_name(&rule, class)}</th>
                    {counts.into_iter().enumerate().map(cell).collect_view()}
                </tr>
            }
        };
        let matrix = (classes <= MOST_CLASSES).then(|| {
            view! {
                <details>
                    <summary>"Test rows by the class that the rule gives"</summary>
                    <div class="scroller" prop:tabIndex=0 role="group" aria-label="Confusion matrix">
                        <table class="confusion">
                            <tr>
                                <th scope="col">{if has_labels { "Truly" } else { "The network says" }}</th>
                                {(0..classes).map(|class| view! { <th scope="col">{class_name(&rule, class)}</th> }).collect_view()}
                            </tr>
                            {counts.into_iter().enumerate().map(line).collect_view()}
                        </table>
                    </div>
                </details>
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
