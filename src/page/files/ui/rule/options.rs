//! How a rule is to be fitted: its aim, its atoms, and the columns that it may read.

use std::sync::Arc;

use leptos::prelude::*;

use crate::classifier::{Aim, Column, RuleOptions, Study};
use crate::page::files::RuleSettings;
use crate::page::files::ui::parts::Menu;
use crate::page::files::ui::state::FilesState;

const AIMS: [(Aim, &str); 3] =
    [(Aim::Both, "rows and classes alike"), (Aim::Plain, "the most rows"), (Aim::Balanced, "each class equally")];
const MOST_OFFERED_TERMS: usize = 6;
/// The first is the usual limit.
const ATOM_LIMITS: [Option<usize>; 4] = [None, Some(20), Some(32), Some(64)];

#[component]
pub(super) fn Options(study: Arc<Study>) -> impl IntoView {
    let state = expect_context::<FilesState>();
    let options = Memo::new(move |_| state.settings.read().options.clone());
    let change = move |change: &dyn Fn(&mut RuleOptions)| {
        let mut options = options.get_untracked();
        change(&mut options);
        state.rules.set(None);
        state
            .settings
            .update(|settings| *settings = RuleSettings { options, exact: settings.exact, ..Default::default() });
    };
    let column = move |column: &Column| {
        let name = StoredValue::new(column.name.clone());
        let toggle = move |event| {
            change(&|options| {
                options.without.retain(|other| *other != *name.read_value());
                options.without.extend((!event_target_checked(&event)).then(|| name.get_value()));
            });
        };
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || !options.read().without.contains(&name.read_value()) on:change=toggle />
                {name.get_value()}
            </label>
        }
    };
    let columns = study.classifier.schema.columns.iter().filter(|column| column.is_read()).map(column).collect_view();
    let limit = |atoms: Option<usize>| atoms.map_or_else(|| "as usual".to_owned(), |atoms| format!("up to {atoms}"));
    view! {
        <details class="rule-options">
            <summary>"Fit it differently"</summary>
            <div class="row">
                <Menu
                    label="Agree on"
                    options=AIMS.map(|(_, words)| words.to_owned()).into()
                    chosen=Signal::derive(move || AIMS.iter().position(|(aim, _)| *aim == options.read().aim))
                    choose=move |place: usize| change(&|options| options.aim = AIMS[place].0)
                />
                <Menu
                    label="Atoms"
                    options=ATOM_LIMITS.map(limit).into()
                    chosen=Signal::derive(move || ATOM_LIMITS.iter().position(|atoms| *atoms == options.read().atoms))
                    choose=move |place: usize| change(&|options| options.atoms = ATOM_LIMITS[place])
                />
                <Menu
                    label="Columns in an atom"
                    options={(1..=MOST_OFFERED_TERMS).map(|terms| limit(Some(terms))).collect()}
                    chosen=Signal::derive(move || Some(options.read().terms - 1))
                    choose=move |place: usize| change(&|options| options.terms = place + 1)
                />
            </div>
            <div class="row" role="group" aria-label="Columns that it may read">"It may read" {columns}</div>
        </details>
    }
}
