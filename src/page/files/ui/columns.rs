//! A table's first rows, and the choice of its label, features, True classes and format.

use leptos::prelude::*;

use super::open_table::OpenTable;
use super::parts::Menu;
use crate::base::text::grouped;
use crate::io::table::{ColumnHeading, ColumnKind, DecimalMark, Dialect, LabelClass, TablePreview};
use crate::page::widgets::Check;

/// The table's first rows, under the choice of its label and features.
#[component]
pub fn Columns(
    /// The open table.
    table: OpenTable,
    /// Its headings and first rows.
    preview: TablePreview,
) -> impl IntoView {
    let label = Memo::new(move |_| table.choices().map(|choices| choices.label));
    let features = Memo::new(move |_| {
        table.choices().map(|choices| [choices.features, choices.text_features]).unwrap_or_default()
    });
    let is_feature = move |column: usize| features.read().iter().any(|kind| kind.binary_search(&column).is_ok());
    let role = move |column: usize| match (label.get() == Some(column), is_feature(column)) {
        (true, _) => "label",
        (_, true) => "feature",
        _ => "unused",
    };
    let set_features = move |[numbers, texts]: [Vec<usize>; 2]| {
        table.change_options(|options| (options.features, options.text_features) = (Some(numbers), Some(texts)));
    };
    let heading = move |(column, heading): (usize, &ColumnHeading)| {
        let name = heading.name.clone();
        let kind = heading.kind;
        let is_usable = kind != ColumnKind::Empty && (kind != ColumnKind::Text || heading.classes.is_some());
        let toggle = move |is_on: bool| {
            let mut all = features.get_untracked();
            let of_kind = &mut all[usize::from(kind == ColumnKind::Text)];
            *of_kind = toggled(of_kind.clone(), column, is_on);
            set_features(all);
        };
        let meaning = move || match (role(column), kind) {
            ("unused", ColumnKind::Text) => "text",
            ("unused", ColumnKind::Index) => "index",
            ("unused", ColumnKind::Empty) => "empty",
            (role, _) => role,
        };
        let can_tick = Memo::new(move |_| is_usable && label.get().is_some_and(|label| label != column));
        let title = move || match (can_tick.get(), name.clone()) {
            (true, name) => view! {
                <Check checked=Signal::derive(move || is_feature(column)) set=toggle>
                    {name}
                </Check>
            }
            .into_any(),
            (false, name) => name.into_any(),
        };
        view! {
            <th scope="col" class=move || role(column)>
                <small>{meaning}</small>
                {title}
            </th>
        }
    };
    let row = move |cells: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| view! { <td class=move || role(column)>{text.clone()}</td> };
        view! { <tr>{cells.iter().enumerate().map(cell).collect_view()}</tr> }
    };
    let names: Vec<String> = preview.columns.iter().map(|heading| heading.name.clone()).collect();
    let is_wide = names.len() > 6;
    view! {
        <div class="scroller" prop:tabIndex=0 role="group" aria-label="The first rows">
            <table>
                <thead>
                    <tr>{preview.columns.iter().enumerate().map(heading).collect_view()}</tr>
                </thead>
                <tbody>{preview.first_rows.iter().take(5).map(row).collect_view()}</tbody>
            </table>
        </div>
        <div class="row">
            <Menu label="Label" options=names chosen=label choose=move |column| table.choose_label(column) />
            <button hidden=!is_wide on:click=move |_| set_features(Default::default())>
                "Untick all features"
            </button>
        </div>
    }
}

/// In rising order.
fn toggled<T: Ord>(mut items: Vec<T>, item: T, is_in: bool) -> Vec<T> {
    items.retain(|other| *other != item);
    items.extend(is_in.then_some(item));
    items.sort();
    items
}

/// The choice of which classes are True.
#[component]
pub fn Classes(
    /// The open table.
    table: OpenTable,
) -> impl IntoView {
    let classes = Memo::new(move |_| {
        let counted = |class: &LabelClass| (class.name.clone(), class.rows);
        table
            .reading
            .read()
            .selection
            .iter()
            .flat_map(|selection| selection.classes.iter().map(counted))
            .collect::<Vec<_>>()
    });
    let chosen = Memo::new(move |_| table.choices().map(|choices| choices.true_classes).unwrap_or_default());
    let class = move |(name, rows): (String, usize)| {
        let class = StoredValue::new(name.clone());
        let toggle = move |is_true: bool| {
            let classes = toggled(chosen.get_untracked(), class.get_value(), is_true);
            table.change_options(|options| options.true_classes = Some(classes));
        };
        let checked = Signal::derive(move || chosen.read().contains(&class.read_value()));
        view! {
            <Check checked set=toggle>
                {name}
                <span class="quiet">" " {grouped(rows)}</span>
            </Check>
        }
    };
    view! {
        <div class="row classes" role="group" aria-label="True classes" hidden=move || classes.read().is_empty()>
            <span>"True classes"</span>
            {move || classes.get().into_iter().map(class).collect_view()}
        </div>
    }
}

/// The choice of how the text is read.
#[component]
pub fn Format(
    /// The open table.
    table: OpenTable,
) -> impl IntoView {
    let separators = [(b',', "Comma"), (b';', "Semicolon"), (b'\t', "Tab"), (b'|', "Bar"), (b' ', "Spaces")];
    view! {
        <details>
            <summary>"Was it misread?"</summary>
            <div class="row">
                {setting(table, "Separator", separators, |dialect| &mut dialect.separator)}
                {setting(table, "First row", [(true, "A header"), (false, "Data")], |dialect| &mut dialect.header)}
                {setting(
                    table,
                    "Decimal mark",
                    [(DecimalMark::Point, "Point"), (DecimalMark::Comma, "Comma")],
                    |dialect| &mut dialect.decimal,
                )}
            </div>
        </details>
    }
}

fn setting<T: Copy + PartialEq + Send + Sync + 'static, const N: usize>(
    table: OpenTable,
    label: &'static str,
    values: [(T, &'static str); N],
    field: fn(&mut Dialect) -> &mut Option<T>,
) -> impl IntoView {
    let options = ["Detect"].into_iter().chain(values.map(|(_, name)| name)).map(str::to_owned).collect();
    let value_at = move |place: usize| place.checked_sub(1).map(|place| values[place].0);
    let chosen =
        Signal::derive(move || (0..=N).find(|&place| value_at(place) == *field(&mut table.options.get().dialect)));
    view! { <Menu label options chosen choose=move |place| table.read_as(|dialect| *field(dialect) = value_at(place)) /> }
}
