//! The question, as a sentence whose blanks can be changed.

use std::ops::Range;

use leptos::prelude::*;

use crate::base::text::counted;
use crate::classifier::{Column, Outcome};
use crate::network::Cuboid;
use crate::page::files::asking::{AskedVerb, Asking, conditions_in_words};
use crate::page::files::ui::parts::{Menu, NumberField};

/// More ranges than this start folded.
const MOST_OPEN_RANGES: usize = 12;

/// "Can it say [class] when [ranges]?"
#[component]
pub fn AskedSentence(asking: RwSignal<Asking>) -> impl IntoView {
    let Asking { classifier, question, .. } = asking.get_untracked();
    let classes = classifier.schema.classes.clone();
    let blanks = Memo::new(move |_| asking.read().blanks());
    let fill = move |verb: AskedVerb, class: usize| {
        asking.write().question.cases.iter_mut().for_each(|case| case.outcome = verb.outcome(class));
    };
    let filled = move || blanks.get().unwrap_or((AskedVerb::Say, 0));
    let verb_menu = match classes.len() {
        2 if blanks.get_untracked().is_none_or(|(verb, _)| verb == AskedVerb::Say) => "say".into_any(),
        _ => {
            let options = AskedVerb::ALL.map(|verb| verb.words()[0].to_owned()).into();
            let chosen = Signal::derive(move || AskedVerb::ALL.iter().position(|&verb| verb == filled().0));
            let choose = move |place: usize| fill(AskedVerb::ALL[place], filled().1);
            view! { <Menu label="What it does" options chosen choose /> }.into_any()
        }
    };
    let class = Signal::derive(move || Some(filled().1));
    let count = question.cases.len() * classifier.schema.columns.len();
    let is_open = RwSignal::new(count <= MOST_OPEN_RANGES);
    let cases =
        move || is_open.get().then(|| (0..question.cases.len()).map(|case| case_ranges(asking, case)).collect_view());
    view! {
        <div class="sentence" role="group" aria-label="The question">
            <p class="claim">
                "Can it "
                <span hidden=move || blanks.read().is_some()>"meet the file's conditions"</span>
                <span hidden=move || blanks.read().is_none()>
                    {verb_menu} " "
                    <Menu label="Class" options=classes chosen=class choose=move |class| fill(filled().0, class) />
                    {move || filled().0.words()[1]}
                </span>
                " in these ranges? "
                <button hidden=is_open on:click=move |_| is_open.set(true)>"Show its " {counted(count, "range")}</button>
            </p>
            {cases}
        </div>
    }
}

/// One box, with the conditions on it if the sentence does not state them.
fn case_ranges(asking: RwSignal<Asking>, case: usize) -> impl IntoView {
    let schema = asking.read_untracked().classifier.schema.clone();
    let columns = schema.spans().filter(|(column, _)| column.is_read());
    let conditions = move || match &asking.read().question.cases[case].outcome {
        Outcome::Outputs(clauses) if asking.read().blanks().is_none() => Some(conditions_in_words(clauses)),
        _ => None,
    };
    view! {
        {(case > 0).then(|| view! { <p class="prose">"or in these:"</p> })}
        <div class="ranges">{columns.map(|(column, inputs)| column_range(asking, case, column, inputs)).collect_view()}</div>
        {move || conditions().map(|words| view! { <p class="quiet">"The conditions: " {words}</p> })}
    }
}

fn column_range(asking: RwSignal<Asking>, case: usize, column: &Column, inputs: Range<usize>) -> AnyView {
    let Range { start, end } = inputs;
    let range = move |input: usize| {
        let Cuboid { min, max } = &asking.read().question.cases[case].bounds;
        [min[input], max[input]]
    };
    let set = move |ranges: &dyn Fn(usize) -> [f64; 2]| {
        let Cuboid { min, max } = &mut asking.write().question.cases[case].bounds;
        (start..end).for_each(|input| [min[input], max[input]] = ranges(input));
    };
    let fields = match column.categories() {
        Some(categories) => {
            let options = ["anything".to_owned()].into_iter().chain(categories.values.iter().cloned()).collect();
            let chosen = Signal::derive(move || {
                Some((start..end).position(|input| range(input)[0] == 1.0).map_or(0, |value| value + 1))
            });
            let choose = move |place: usize| {
                set(&|input| if place == 0 { [0.0, 1.0] } else { [f64::from(input + 1 == start + place); 2] })
            };
            view! { <Menu label="is" options chosen choose /> }.into_any()
        }
        None => {
            let field = move |(side, label): (usize, &str)| {
                let set = move |value: f64| {
                    let mut ends = range(start);
                    ends[side] = value;
                    set(&|_| ends);
                };
                view! { <NumberField label=label.to_owned() value=Signal::derive(move || range(start)[side]) set /> }
            };
            [(0, "from"), (1, "to")].map(field).into_any()
        }
    };
    let name = column.name.clone();
    view! { <div class="row" role="group" aria-label=format!("Asked range of {name}")><span>{name.clone()}</span> {fields}</div> }.into_any()
}
