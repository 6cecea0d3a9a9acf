//! An open table: what was read, what is still in doubt, and the way on.

use std::sync::Arc;

use leptos::prelude::*;

use super::columns::{Classes, Columns, Format};
use super::open_table::OpenTable;
use super::parts::notes;
use super::questions::{buttons, dialect_answers, doubt};
use super::state::OpenedTable;
use super::status::Status;
use super::training::Training;
use crate::base::text::{counted, grouped};
use crate::data::MAX_LAB_CLASSES;
use crate::io::table::{ColumnChoices, SplitOptions, TableError, TableQuestion, TableSelection};
use crate::page::files::SampleTable;
use crate::page::lab::ui::LabDocument;
use crate::page::lab::{Run, ViewSettings};
use crate::page::widgets::Check;
use crate::page::workers::task::{Task, TaskError};

/// The section on a table that is `opened` alone.
#[component]
pub fn TablePanel(opened: Arc<OpenedTable>) -> impl IntoView {
    let name = opened.upload.name.clone();
    let credit = opened.sample.map(SampleTable::credit);
    let table = OpenTable::new(opened.upload.clone(), opened.reading.clone());
    let preview = Memo::new(move |_| table.reading.read().preview.clone());
    let selection = Memo::new(move |_| table.reading.read().selection.clone());
    let is_usable = Memo::new(move |_| selection.read().is_ok());
    let is_planar = Memo::new(move |_| table.choices().is_some_and(|choices| is_planar(&choices)));
    let size = move || selection.get().ok().map(|selection| counted(selection.rows, "usable row"));
    view! {
        <section aria-label="Table" aria-busy=move || table.task.is_busy.get().to_string()>
            <div class="row title">
                <h2>{name}</h2>
                <span class="quiet">{size}</span>
                <Status task=table.task doing="Reading…" />
            </div>
            {move || selection.get().err().map(|error| obstacle(table, error))}
            {move || preview.get().map(|preview| view! { <Columns table preview /> })}
            <div hidden=move || !is_planar.get() && selection.read().as_ref().is_ok_and(|selection| selection.classes.len() > 2)>
                <Classes table />
            </div>
            {move || selection.get().ok().map(|selection| remarks(table, selection))}
            <Format table />
            {credit.map(|credit| view! { <p class="quiet">{credit}</p> })}
            <div class="onward" hidden=move || !is_usable.get()>
                <p class="prose">
                    {move || {
                        selection.get().ok().zip(table.choices()).map(|(selection, choices)| plan(&selection, &choices))
                    }}
                </p>
                <div hidden=move || !is_planar.get()>
                    <ToLab table />
                </div>
                <Training table is_first_choice=Signal::derive(move || !is_planar.get()) />
            </div>
        </section>
    }
}

fn obstacle(table: OpenTable, error: TableError) -> impl IntoView {
    let answers = match error.clone() {
        TableError::Question(TableQuestion::Label { options }) => {
            buttons(options, move |column| table.choose_label(column))
        }
        TableError::Question(question) => {
            let now = table.options.read_untracked().dialect;
            dialect_answers(&question, now, move |new| table.read_as(|dialect| *dialect = new))
        }
        TableError::NotFinite { .. } => buttons([((), "Skip such rows".to_owned())], move |()| {
            table.change_options(|options| options.skip_not_finite = true);
        }),
        _ => ().into_any(),
    };
    doubt(matches!(error, TableError::Question(_)), error, answers)
}

fn remarks(table: OpenTable, selection: TableSelection) -> impl IntoView {
    let passed_over = table.reading.read().preview.iter().flat_map(|preview| preview.notes.clone()).collect();
    let mut reasons: Vec<String> =
        selection.skipped_rows.iter().map(|row| format!("Line {}: {}.", grouped(row.line), row.reason)).collect();
    let is_filled = Signal::derive(move || table.options.read().fill_missing);
    let unlisted = selection.skipped.saturating_sub(reasons.len());
    reasons.extend((unlisted > 0).then(|| format!("And {} more.", grouped(unlisted))));
    view! {
        {notes([passed_over, selection.notes].concat())}
        <div hidden=selection.skipped == 0 && !is_filled.get_untracked()>
            <Check checked=is_filled set=move |is_on| table.change_options(|options| options.fill_missing = is_on)>
                "Give a missing number its column's median, in place of skipping its row"
            </Check>
        </div>
        <details class="skipped" hidden=selection.skipped == 0 open=selection.skipped <= 5>
            <summary>{counted(selection.skipped, "row")} " skipped"</summary>
            {notes(reasons)}
        </details>
    }
}

fn is_planar(choices: &ColumnChoices) -> bool {
    (1..=2).contains(&choices.features.len()) && choices.text_features.is_empty()
}

fn plan(selection: &TableSelection, choices: &ColumnChoices) -> String {
    let limit = SplitOptions::for_fitting(selection.inputs).max_points;
    let way = match is_planar(choices) {
        true => "One or two numeric features fit in the Lab, where you can watch the network learn.".to_owned(),
        false => format!(
            "One network learns the {} classes from {}, and is then put as a short rule.",
            selection.classes.len(),
            counted(choices.features.len() + choices.text_features.len(), "feature")
        ),
    };
    let sample = match selection.rows > limit {
        true => format!(" A random {} of the {} rows are used.", grouped(limit), grouped(selection.rows)),
        false => String::new(),
    };
    format!("{way}{sample} A fifth of the rows are kept back for testing.")
}

#[component]
fn ToLab(table: OpenTable) -> impl IntoView {
    let lab = expect_context::<LabDocument>();
    let task = Task::default();
    Effect::watch(move || table.options.track(), move |_, _, _| task.cancel(), false);
    let classes = move || table.reading.read().selection.as_ref().map_or(0, |selection| selection.classes.len());
    let has_several = move || (3..=MAX_LAB_CLASSES).contains(&classes());
    let open = move |keeps_classes: bool| async move {
        let split = table.split(keeps_classes).await?;
        let name = split.source(&table.upload.read_value().name);
        lab.go_with(
            Run::on_table(&name, &split.schema, &split.train, &split.test).map_err(TaskError::permanent)?,
            ViewSettings::fresh(),
        );
        Ok(())
    };
    view! {
        <div class="row">
            <button class="primary" hidden=move || !has_several() disabled=table.task.is_busy on:click=move |_| task.run(open(true))>
                "Open all " {classes} " classes"
            </button>
            <button class:primary=move || !has_several() disabled=table.task.is_busy on:click=move |_| task.run(open(false))>
                "Open in the Lab" {move || has_several().then_some(" as True and False")}
            </button>
            <Status task doing="Reading…" />
        </div>
    }
}
