//! The rule's diagram and its scatter plot, which light each other.

use leptos::prelude::*;
use leptos::{ev, html};

use super::{Evidence, FollowedRow, RuleView, class_name};
use crate::draw::palette::{Colour, Palette};
use crate::page::files::rules::{RuleDiagram, RuleNode, Scatter, ScatterAxis};
use crate::page::files::ui::parts::Menu;
use crate::page::widgets::{Shared, index_at, place_in, watch_size};

const SCATTER_HEIGHT: f64 = 300.0;
/// A key of more classes than this would crowd the plot.
const MOST_KEYS: usize = 14;

/// The width of an element, in the units of a picture that grows with the type.
pub(super) fn picture_width(holder: NodeRef<html::Div>) -> Memo<f64> {
    let size = watch_size(holder);
    Memo::new(move |_| (size.get()[0] / crate::page::widgets::type_scale()).max(280.0))
}

#[component]
pub(super) fn Diagram(shown: RuleView, evidence: Option<StoredValue<Evidence>>) -> impl IntoView {
    let holder = NodeRef::new();
    let width = picture_width(holder);
    let markup = Memo::new(move |_| {
        let evidence = evidence.map(|evidence| evidence.get_value());
        let rows = evidence.as_ref().map(|both| both.fitted.coloured(&both.study)).unwrap_or_default();
        let width = width.get();
        let (body, height) = RuleDiagram { rule: &shown.rule.get(), rows: &rows, width, palette: Palette::Page }.draw();
        body.inline([width, height], &[("role", "group"), ("aria-label", "The rule's diagram")])
    });
    Effect::new(move |drawn: Option<String>| {
        let markup = markup.get();
        let Some(holder) = holder.get() else { return String::new() };
        if drawn.as_ref() != Some(&markup) {
            holder.set_inner_html(&markup);
        }
        let rule = shown.rule.get();
        let deciding = rule.deciding_atoms(&shown.row.read().values);
        for (place, RuleNode { case, node }) in RuleNode::all(&rule).enumerate() {
            if let Ok(Some(element)) = holder.query_selector(&format!("[data-node='{place}']")) {
                let _ = element.set_attribute("aria-pressed", &(shown.chosen.get() == Some(place)).to_string());
                let _ = element.set_attribute("class", if deciding.contains(&(case, node)) { "deciding" } else { "" });
            }
        }
        markup
    });
    let choose = move |event: &ev::Event| {
        shown.chosen.update(|chosen| *chosen = index_at(event, "data-node").filter(|&place| Some(place) != *chosen));
    };
    let on_key = move |event: ev::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            choose(&event);
        }
    };
    view! { <div class="rule-diagram" node_ref=holder on:click=move |event| choose(&event) on:keydown=on_key></div> }
}

#[component]
pub(super) fn Rows(shown: RuleView, evidence: StoredValue<Evidence>) -> impl IntoView {
    let holder = NodeRef::new();
    let width = picture_width(holder);
    let picked = RwSignal::new([None::<ScatterAxis>; 2]);
    let axes = Memo::new(move |_| {
        let rule = shown.rule.get();
        let all = ScatterAxis::all(&rule);
        [0, 1].map(|axis| {
            picked.get()[axis].filter(|other| all.contains(other)).unwrap_or(ScatterAxis::usual(&rule)[axis])
        })
    });
    // Choosing the other axis's subject swaps the two.
    let pick = move |axis: usize, subject: ScatterAxis| {
        let mut now = axes.get_untracked();
        if now[1 - axis] == subject {
            now.reverse()
        } else {
            now[axis] = subject
        }
        picked.set(now.map(Some));
    };
    Effect::new(move || {
        let atom = shown.chosen_node().filter(|node| node.atom(&shown.rule.get()).is_some());
        atom.into_iter().for_each(|node| pick(0, ScatterAxis::Atom(node)));
    });
    let scatter = Memo::new(move |_| {
        let Evidence { study, fitted } = evidence.get_value();
        Shared::new(Scatter::new(
            &shown.rule.get(),
            &fitted.coloured(&study),
            axes.get(),
            [width.get(), SCATTER_HEIGHT],
        ))
    });
    let markup = move || {
        let Evidence { study, fitted } = evidence.get_value();
        let rule = shown.rule.get();
        let chosen = shown.chosen_node();
        let look = |place: usize| {
            let row = study.rows.get(place);
            let said = fitted.network_class(place);
            let is_faded = chosen.is_some_and(|node| !node.holds(&rule, row.values));
            (row.class.unwrap_or(said), is_faded, rule.circuit.class(row.values) != said)
        };
        let body = scatter.get().draw(look, shown.row.read().place);
        body.inline([width.get(), SCATTER_HEIGHT], &[("role", "img"), ("aria-label", "The rows")])
    };
    let follow = move |event: ev::MouseEvent| {
        let scale = holder.get().map_or(1.0, |holder| width.get() / f64::from(holder.client_width()));
        if let Some(place) = scatter.get().row_near(place_in(&event).map(|pixel| pixel * scale)) {
            shown.row.set(FollowedRow::at(&evidence.read_value().study, place));
        }
    };
    let menus = move || {
        let rule = shown.rule.get();
        let names = rule.schema.input_names();
        let all = StoredValue::new(ScatterAxis::all(&rule));
        [(0, "Across"), (1, "Up")].map(|(axis, label)| {
            let options = all.read_value().iter().map(|subject| subject.name(&rule, &names)).collect();
            let chosen = Signal::derive(move || all.read_value().iter().position(|other| *other == axes.get()[axis]));
            view! { <Menu label options chosen choose=move |place: usize| pick(axis, all.read_value()[place]) /> }
        })
    };
    let key = move || {
        let rule = shown.rule.get();
        let entry = |class: usize| {
            view! {
                <span>
                    <span aria-hidden="true" style:color=Colour::of_class(class).css(Palette::Page)>
                        {["● ", "■ ", "▲ "][class % 3]}
                    </span>
                    {class_name(&rule, class)}
                </span>
            }
        };
        (0..rule.schema.classes.len().min(MOST_KEYS)).map(entry).collect_view()
    };
    view! {
        <h3>"The rows"</h3>
        <div class="rule-scatter" node_ref=holder inner_html=markup on:click=follow></div>
        <div class="legend">{key} <span>"◯ rule and network disagree"</span></div>
        <div class="row axes">{menus}</div>
    }
}
