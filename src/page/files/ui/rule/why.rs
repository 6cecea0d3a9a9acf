//! Why a row gets its class: the atoms that decide it, and the smallest change that gives it another.

use std::collections::BTreeSet;
use std::ops::Range;

use leptos::prelude::*;

use super::{Evidence, FollowedRow, RuleView, class_name};
use crate::base::text::{counted, grouped};
use crate::classifier::{Column, Digits, RowChange, RowOrigin};
use crate::page::files::rules::RuleNode;
use crate::page::files::ui::ask::AroundTheRow;
use crate::page::files::ui::parts::{Menu, NumberField};
use crate::page::widgets::{Field, parse_whole};

#[component]
pub(super) fn Why(shown: RuleView, evidence: Option<StoredValue<Evidence>>) -> impl IntoView {
    let fields =
        move || shown.rule.get().used_columns().map(|(column, inputs)| field(shown, column, inputs)).collect_view();
    let others = move || evidence.and_then(|_| other_values(shown));
    let locked = RwSignal::new(Vec::new());
    let change = Memo::new(move |_| {
        let study = evidence.map(|evidence| evidence.read_value().study.clone());
        shown.rule.get().smallest_change(&shown.row.read().values, study.as_deref(), &locked.read())
    });
    let verdict = move || {
        let rule = shown.rule.get();
        let FollowedRow { values, place } = shown.row.get();
        let study = evidence.map(|evidence| evidence.read_value().study.clone());
        let network = study
            .as_ref()
            .map(|study| view! { " The network says " {class_name(&rule, study.classifier.class(&values))} "." });
        let truth = study.zip(place).and_then(|(study, place)| study.rows.get(place).class);
        let reason = |(case, node)| {
            let atom = RuleNode { case, node }.atom(&rule)?;
            Some(
                view! { <li>{rule.condition(atom, Digits::Few)} ": " <b>{if atom.value(&values) >= 0.0 { "yes" } else { "no" }}</b></li> },
            )
        };
        let subject = if evidence.is_some() { "Both would say " } else { "It would say " };
        let change = match change.get() {
            Some(change) => view! {
                {subject} {class_name(&rule, rule.circuit.class(&change.row))} " if " {rule.change_in_words(&change)} "."
            }
            .into_any(),
            None => "No change was found that gives it another class.".into_any(),
        };
        view! {
            <p class="prose">
                "The rule says " {class_name(&rule, rule.circuit.class(&values))} "." {network}
                {truth.map(|class| view! { " The table says " {class_name(&rule, class)} "." })}
            </p>
            <ul aria-label="Deciding atoms">{rule.deciding_atoms(&values).into_iter().filter_map(reason).collect_view()}</ul>
            <p class="prose">{change}</p>
        }
    };
    view! {
        <div class="why" role="group" aria-label="Why this row?">
            <div class="row">
                <h3>"Why this row?"</h3>
                {evidence.map(|evidence| row_picker(shown, evidence))}
            </div>
            <div class="row values">{fields}</div>
            <div aria-live="polite">{verdict}</div>
            {locks(shown, change, locked)}
            {others}
            {evidence.map(|evidence| view! { <AroundTheRow study=evidence.read_value().study.clone() row=Signal::derive(move || shown.row.read().values.clone()) /> })}
        </div>
    }
}

/// A box to tick for each column that the change touches, or that is locked. `locked` has the places of those.
fn locks(shown: RuleView, change: Memo<Option<RowChange>>, locked: RwSignal<Vec<usize>>) -> impl IntoView {
    let offered =
        move || change.get().into_iter().flat_map(|change| change.columns).chain(locked.get()).collect::<BTreeSet<_>>();
    let lock = move |place: usize| {
        let toggle = move |event| {
            locked.update(|locked| {
                locked.retain(|&other| other != place);
                locked.extend(event_target_checked(&event).then_some(place));
            });
        };
        view! {
            <label class="check">
                <input type="checkbox" on:change=toggle />
                {format!("Lock {}", shown.rule.get_untracked().schema.columns[place].name)}
            </label>
        }
    };
    view! { <div class="row"><For each=offered key=|place| *place children=lock /></div> }
}

/// The values that the network reads and the rule does not. They unfold by themselves once a row is typed.
fn other_values(shown: RuleView) -> Option<impl IntoView> {
    let rule = shown.rule.get();
    let used: Vec<_> = rule.used_columns().map(|(_, inputs)| inputs).collect();
    let others = rule.schema.spans().filter(|(column, inputs)| column.is_read() && !used.contains(inputs));
    let fields: Vec<_> = others.map(|(column, inputs)| field(shown, column, inputs)).collect();
    let title = format!("The network also reads {}", counted(fields.len(), "other column"));
    let is_typed = Memo::new(move |_| shown.row.read().place.is_none());
    (!fields.is_empty()).then(|| {
        view! {
            <details open=is_typed>
                <summary>{title}</summary>
                <div class="row values others">{fields}</div>
            </details>
        }
    })
}

fn row_picker(shown: RuleView, evidence: StoredValue<Evidence>) -> impl IntoView {
    let study = move || evidence.read_value().study.clone();
    let count = study().rows.len();
    let label = if matches!(study().origin, RowOrigin::Training | RowOrigin::Table) { "Line" } else { "Row" };
    let follow = move |place: usize| shown.row.set(FollowedRow::at(&study(), place));
    let step = move |by: usize| follow(shown.row.get().place.map_or(0, |place| (place + by) % count));
    let commit = move |text: String| {
        let line = parse_whole(&text)?;
        let rows = &study().rows;
        let [first, last] = [0, count - 1].map(|place| grouped(rows.get(place).line));
        let unused = || format!("no row from there is in use: they run from {first} to {last}");
        rows.iter().position(|row| row.line == line).map(follow).ok_or_else(|| unused().into())
    };
    let line = move || shown.row.read().place.map(|place| study().rows.get(place).line.to_string());
    view! {
        <Field label text=Signal::derive(move || line().unwrap_or_default()) commit />
        <button on:click=move |_| step(count - 1)>"Previous"</button>
        <button on:click=move |_| step(1)>"Next"</button>
        <span class="quiet">{move || if line().is_some() { "or change a value" } else { "a typed row" }}</span>
    }
}

fn field(shown: RuleView, column: &Column, inputs: Range<usize>) -> AnyView {
    let Range { start, end } = inputs;
    let set = move |input: usize, value: f64| {
        if shown.row.read_untracked().values[input] != value {
            let mut row = shown.row.write();
            row.values[start..end].fill(0.0);
            (row.values[input], row.place) = (value, None);
        }
    };
    let label = column.name.clone();
    if let Some(categories) = column.categories() {
        let chosen = Signal::derive(move || shown.row.read().values[start..end].iter().position(|&value| value == 1.0));
        return view! { <Menu label options=categories.values.clone() chosen choose=move |place: usize| set(start + place, 1.0) /> }.into_any();
    }
    view! { <NumberField label value=Signal::derive(move || shown.row.read().values[start]) set=move |value| set(start, value) /> }.into_any()
}
