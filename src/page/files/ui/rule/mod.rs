//! A short rule: in words, as a diagram, beside its scores, and on any row.

mod options;
mod pictures;
mod scores;
mod why;
mod words;

use std::sync::Arc;

use leptos::prelude::*;

use super::exact::ExactSection;
use super::parts::scroll_to;
use super::state::FilesState;
use super::status::Status;
use crate::classifier::{FittedRules, Statement, Study};
use crate::draw::palette::{Colour, Palette};
use crate::page::files::rules::RuleNode;
use crate::page::files::{ExportSource, FitRulesRequest, RuleWorkspace};
use crate::page::widgets::Shared;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

/// The rows that a rule was fitted to and scored on.
#[derive(Clone)]
struct Evidence {
    study: Arc<Study>,
    fitted: Arc<FittedRules>,
}

/// The row that is followed through the rule.
#[derive(Clone, PartialEq)]
pub struct FollowedRow {
    pub values: Vec<f64>,
    /// Its place among the rows, unless it was typed.
    place: Option<usize>,
}

/// What the parts of one rule's panel share.
#[derive(Clone, Copy)]
struct RuleView {
    rule: Memo<Shared<Statement>>,
    /// The place of the selected node among [`RuleNode::all`].
    chosen: RwSignal<Option<usize>>,
    row: RwSignal<FollowedRow>,
}

impl RuleView {
    fn new(rule: Memo<Shared<Statement>>, row: RwSignal<FollowedRow>) -> Self {
        let chosen = RwSignal::new(None);
        Effect::watch(move || rule.track(), move |(), _, _| chosen.set(None), false);
        Self { rule, chosen, row }
    }

    fn chosen_node(self) -> Option<RuleNode> {
        RuleNode::all(&self.rule.get()).nth(self.chosen.get()?)
    }
}

impl FollowedRow {
    fn at(study: &Study, place: usize) -> Self {
        Self { values: study.rows.get(place).values.to_vec(), place: Some(place) }
    }

    /// The middle of each range, and the first value of each column of text.
    fn in_the_middle(rule: &Statement) -> Self {
        let mut values: Vec<f64> =
            rule.ranges.iter().map(|&[low, high]| super::slice::tidy([low.midpoint(high); 2])[0]).collect();
        for inputs in rule.schema.groups() {
            values[inputs.clone()].fill(0.0);
            values[inputs.start] = 1.0;
        }
        Self { values, place: None }
    }
}

/// The sections on a `study`: its short rule, which is fitted here, and its exact circuit.
#[component]
pub fn RulePanel(study: Arc<Study>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let task = Task::default();
    let worker = WorkerClient::stored();
    let share = RwSignal::new(0.0);
    let evidence = RwSignal::new(None::<Evidence>);
    let row = RwSignal::new(FollowedRow::at(&study, 0));
    let stored = StoredValue::new(study.clone());
    let options = Memo::new(move |_| state.settings.read().options.clone());
    let fit = move || {
        let request =
            FitRulesRequest { study: stored.get_value(), options: options.get(), saved: state.rules.get_untracked() };
        let is_first = evidence.read_untracked().is_none();
        evidence.set(None);
        state.rule_export.set(None);
        share.set(0.0);
        task.run(async move {
            let pending = worker.get_value().ask(&request).on_progress(move |done| share.set(done));
            let fitted = Arc::new(pending.await?.map_err(TaskError::permanent)?);
            if request.saved.is_none() {
                state.rules.set(Some(Arc::new(fitted.path())));
            }
            evidence.set(Some(Evidence { study: request.study, fitted }));
            if is_first {
                scroll_to("rule");
            }
            Ok(())
        });
    };
    Effect::new(move |_| fit());
    scroll_to("rule");
    let can_retry = move || {
        evidence.read().is_none()
            && !task.is_busy.get()
            && task.error.read().as_ref().is_none_or(|error| error.is_transient)
    };
    view! {
        <section id="rule" aria-label="Rule" aria-busy=move || task.is_busy.get().to_string()>
            <div class="row title">
                <h2>"A short rule"</h2>
                <span class="quiet">{study.source.clone()}</span>
                <progress aria-label="Fitting" hidden=move || !task.is_busy.get() value=share />
                <Status task doing="Fitting…" />
                <button hidden=move || !can_retry() on:click=move |_| fit()>
                    "Try again"
                </button>
            </div>
            <options::Options study=study.clone() />
            <p class="quiet" hidden=move || !state.settings.read().lost_its_rule>
                "The release that saved this work kept no rule with it. This one is fitted anew, and may differ."
            </p>
            {move || evidence.get().map(|evidence| fitted_rule(evidence, row))}
        </section>
        <ExactSection study followed=Signal::derive(move || row.read().values.clone()) />
    }
}

fn fitted_rule(evidence: Evidence, row: RwSignal<FollowedRow>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let Evidence { study, fitted } = evidence.clone();
    let (usual, last) = (fitted.usual, fitted.stops.len() - 1);
    let stop = Memo::new(move |_| state.settings.read().stop.unwrap_or(usual).min(last));
    let evidence = StoredValue::new(evidence);
    let rule = Memo::new(move |_| evidence.with_value(|both| Shared::new(both.fitted.rule(&both.study, stop.get()))));
    Effect::new(move || {
        let work = RuleWorkspace { study: study.clone(), settings: state.settings.get(), rules: state.rules.get() };
        state
            .rule_export
            .set(Some(ExportSource::Statement(Arc::new(Statement::clone(&rule.get())), Some((work, fitted.clone())))));
    });
    let shown = RuleView::new(rule, row);
    view! {
        <div class="rule-grid fitted">
            <div>
                <words::Words shown evidence=Some(evidence) />
                <why::Why shown evidence=Some(evidence) />
                <pictures::Diagram shown evidence=Some(evidence) />
            </div>
            <div>
                <scores::Sizes evidence stop />
                <scores::Summary shown evidence stop />
                <pictures::Rows shown evidence />
                <scores::Mistakes shown evidence />
            </div>
        </div>
    }
}

/// The section on a `rule` that came by link or in a file, with no rows and no network.
#[component]
pub fn LinkedRule(rule: Arc<Statement>) -> impl IntoView {
    let row = RwSignal::new(FollowedRow::in_the_middle(&rule));
    let caption = format!("{} That is its sender's measure: it came with no rows and no network.", rule.claim());
    let source = rule.source.clone();
    let shown = RuleView::new(Memo::new(move |_| Shared::new(Statement::clone(&rule))), row);
    view! {
        <section id="rule" aria-label="Rule">
            <div class="row title">
                <h2>"A short rule"</h2>
                <span class="quiet">{source}</span>
            </div>
            <words::Words shown evidence=None />
            <p class="prose">{caption}</p>
            <div class="rule-grid">
                <pictures::Diagram shown evidence=None />
                <why::Why shown evidence=None />
            </div>
        </section>
    }
}

/// The name of a class, in its colour.
fn class_name(rule: &Statement, class: usize) -> impl IntoView + use<> {
    view! { <b style:color=Colour::of_class(class).css(Palette::Page)>{rule.schema.classes[class].clone()}</b> }
}
