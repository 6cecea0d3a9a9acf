//! A rule in words: a sentence for each case, with lists and tables of points under it.

use leptos::prelude::*;

use super::{Evidence, RuleView, class_name};
use crate::base::text::counted;
use crate::classifier::Phrase;
use crate::io::rule_link;
use crate::page::files::ui::state::FilesState;
use crate::page::sharing::Link;

/// With `evidence`, each case also tells how many of the rows it takes.
#[component]
pub(super) fn Words(shown: RuleView, evidence: Option<StoredValue<Evidence>>) -> impl IntoView {
    let cases = move || {
        let rule = shown.rule.get();
        let study = evidence.map(|evidence| evidence.read_value().study.clone());
        let taken = study.map(|study| rule.circuit.rows_by_case(study.rows.iter().map(|row| row.values)));
        let case = |(place, (opening, phrase, class)): (usize, (&'static str, Option<Phrase>, usize))| {
            // As an attribute, since the count is no part of the rule's words.
            let rows = taken.as_ref().map(|taken| counted(taken[place], "row"));
            view! {
                <li data-rows=rows>
                    {opening} " " {phrase.as_ref().map(|phrase| view! { {heading(phrase)} ", then " })} {class_name(&rule, class)}
                    {if phrase.as_ref().is_some_and(Phrase::has_more) { ":" } else { "." }} {phrase.map(under)}
                </li>
            }
        };
        rule.phrases().into_iter().enumerate().map(case).collect_view()
    };
    let sharing = expect_context::<FilesState>().controller.sharing;
    let holds = "the rule, with the names and ranges of the columns that it reads, and none of the rows";
    let share = move |_| sharing.set(Some(Link::to(rule_link::write(&shown.rule.get()), holds)));
    view! {
        <div class="rule-words">
            <ol aria-label="The rule in words">{cases}</ol>
            <p class="row">
                <span class="badge differs">"≈ approximate, " {move || counted(shown.rule.get().circuit.atoms(), "atom")}</span>
                <button on:click=share>"Share the rule"</button>
            </p>
        </div>
    }
}

fn heading(phrase: &Phrase) -> impl IntoView + use<> {
    let part =
        |(place, words): (usize, &str)| view! { <span class:condition={place % 2 == 1}>{words.to_owned()}</span> };
    phrase.heading("\n").split('\n').enumerate().map(part).collect_view()
}

/// The lines under a phrase's heading.
fn under(phrase: Phrase) -> AnyView {
    match phrase {
        Phrase::Line(..) => ().into_any(),
        Phrase::Points { rows, .. } => {
            let row = |(points, step): (String, String)| view! { <tr><td>{points}</td><td>{step}</td></tr> };
            view! { <table>{rows.into_iter().map(row).collect_view()}</table> }.into_any()
        }
        Phrase::List(_, parts) => {
            let item = |part: Phrase| {
                let is_points = matches!(part, Phrase::Points { .. });
                let (heading, colon) = (heading(&part), part.has_more().then_some(":"));
                view! { <li class:points=is_points>{heading} {colon} {under(part)}</li> }
            };
            view! { <ul>{parts.into_iter().map(item).collect_view()}</ul> }.into_any()
        }
    }
}
