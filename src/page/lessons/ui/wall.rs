//! The wall: a whole class's answers side by side.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use futures::future::{Either, select};
use leptos::prelude::*;

use super::desk::{Desk, FilePicker, KeptLessons};
use super::sketch::sketch_canvas;
use crate::base::text::{counted, grouped, sentence};
use crate::io::export::stem;
use crate::page::lessons::{AnswerWall, Challenge, ChallengeLimit, LessonPosition, RowOutcome, WallRow};
use crate::page::route::{EDITOR_PLACE, Route};
use crate::page::widgets::{Check, choices, download, error_line};
use crate::page::workers::background::wait;
use crate::page::workers::pool::ask_all;
use crate::page::workers::task::Task;

/// Marks come faster than cards should move.
const REDRAW: Duration = Duration::from_millis(400);
const NAMES: &str = "names";

#[component]
pub fn WallPage() -> impl IntoView {
    let desk = expect_context::<Desk>();
    let own = Memo::new(move |_| desk.draft.read().challenges());
    let prefers_own = RwSignal::new(true);
    let is_own = Memo::new(move |_| prefers_own.get() && !own.read().is_empty());
    let (wall, marking) = (RwSignal::new(AnswerWall::default()), Task::default());
    Effect::new(move || {
        wall.write()
            .show(if is_own.get() { own.get() } else { AnswerWall::built_in_challenges() }, &desk.hand_ins.read());
        marking.run(mark_all(wall));
    });
    let rows = Memo::new_with_compare(move |_| wall.read().rows(), |_, _| true);
    let groups = Memo::new(move |_| {
        let mut groups: Vec<_> = rows.read().iter().map(|row| row.challenge.clone()).collect();
        groups.dedup();
        groups
    });

    // It is in the address, so that a reload does not put the names on the projector.
    let hides_names = Memo::new(move |_| desk.controller.route.read().hides(NAMES));
    let hide_names = move |is_on: bool| {
        desk.controller.rename(|route| {
            route.teacher.hide.retain(|part| part != NAMES);
            route.teacher.hide.extend(is_on.then(|| NAMES.to_owned()));
        })
    };
    let is_empty = move || desk.hand_ins.read().is_empty();
    let paste = move |event| {
        let field = event_target::<web_sys::HtmlTextAreaElement>(&event);
        let outcome = desk.gather(&field.value());
        outcome.iter().for_each(|()| field.set_value(""));
        desk.reader.error.set(outcome.err().filter(|_| !field.value().trim().is_empty()));
    };
    let save = move |_| {
        drop(download(
            &format!("{}-hand-ins.csv", stem(desk.draft.read().shown_title())),
            "text/csv",
            &wall.read().csv(),
        ))
    };
    let against = move || {
        let options = [(true, desk.draft.read().shown_title().to_owned()), (false, "The page's challenges".to_owned())];
        match own.read().is_empty() {
            true => {
                view! { <span class="quiet">"For a challenge of your own, open its lesson's file here too."</span> }
                    .into_any()
            }
            false => choices("Check against", options, move || prefers_own.get(), move |is| prefers_own.set(is)),
        }
    };
    view! {
        <article class="wall" class:bare=is_empty aria-label="The wall" aria-busy=move || marking.is_busy.get().to_string()>
            <div class="invitation" hidden=move || !is_empty()>
                <h2>"The wall"</h2>
                <p>"Paste a chat log or a form's export, or drop their files here. Every answer in them is checked again, against your own copy of its challenge."</p>
            </div>
            <div class="desk-bar">
                <textarea rows="1" aria-label="Links" placeholder="Paste the class's links here" on:input=paste></textarea>
                <FilePicker words="Choose files" />
                {against}
                <span class="apart" hidden=is_empty>
                    <Check checked=hides_names set=hide_names>"Hide names"</Check>
                    <button disabled=marking.is_busy on:click=save>"Save as CSV"</button>
                    <button on:click=move |_| desk.begin(desk.draft.get(), Vec::new())>"New wall"</button>
                </span>
                <a class="button" href=format!("#{EDITOR_PLACE}") hidden=move || desk.draft.read().steps.is_empty()>"Your lesson"</a>
            </div>
            <Show when=move || is_empty() && own.read().is_empty()><KeptLessons is_other=true /></Show>
            {error_line(Signal::derive(move || marking.cause()))}
            {move || groups.get().into_iter().map(|challenge| view! { <Group challenge rows is_own hides_names /> }).collect_view()}
        </article>
    }
}

async fn mark_all(wall: RwSignal<AnswerWall>) -> Result<(), crate::page::workers::task::TaskError> {
    let (requests, arrived) = (wall.write().unmarked(), RefCell::new(Vec::new()));
    let show = || {
        if !arrived.borrow().is_empty() {
            wall.update(|wall| arrived.take().into_iter().for_each(|(index, mark)| wall.keep(&requests[index], mark)));
        }
    };
    let mut asking = Box::pin(ask_all(&requests, |index, mark| arrived.borrow_mut().push((index, mark))));
    loop {
        let outcome = select(asking, Box::pin(wait(REDRAW))).await;
        show();
        match outcome {
            Either::Left((outcome, _)) => return Ok(outcome?),
            Either::Right(((), rest)) => asking = rest,
        }
    }
}

/// The answers to one challenge, or those that could not be checked.
#[component]
fn Group(
    challenge: Option<Arc<Challenge>>,
    rows: Memo<Vec<WallRow>>,
    is_own: Memo<bool>,
    hides_names: Memo<bool>,
) -> impl IntoView {
    let desk = expect_context::<Desk>();
    let title = challenge.as_ref().map_or("Not checked".to_owned(), |challenge| challenge.title.clone());
    let task = challenge.as_ref().map(|challenge| challenge.task());
    let points = challenge.as_ref().map(|challenge| (challenge.points(), challenge.painting.units(&challenge.data)));
    // An answer opens beside the teacher's own copy of its challenge.
    let starts: Vec<_> =
        if is_own.get_untracked() { desk.start().into_iter().collect() } else { LessonPosition::starts().collect() };
    let is_its_step = |position: &LessonPosition| {
        position.step().goals.is_some() && position.challenge().as_ref() == challenge.as_deref()
    };
    let route =
        starts.into_iter().flat_map(LessonPosition::all_steps).find(is_its_step).map(|position| position.route());
    let (challenge, route) = (StoredValue::new(challenge), StoredValue::new(route.unwrap_or_default()));
    let members = move || {
        let title = challenge.read_value().as_ref().map(|challenge| challenge.title.clone());
        let is_member = |row: &&WallRow| row.challenge.as_ref().map(|challenge| &challenge.title) == title.as_ref();
        rows.read().iter().filter(is_member).cloned().collect::<Vec<_>>()
    };
    let tally = move || {
        let all = members();
        let waiting = all.iter().filter(|row| matches!(row.outcome, RowOutcome::Waiting)).count();
        let solved =
            format!("{} of {} solved", grouped(all.iter().filter(|row| row.is_solved()).count()), grouped(all.len()));
        if waiting > 0 { format!("{solved}, {} to check", grouped(waiting)) } else { solved }
    };
    let card = move |row: WallRow| {
        let picture =
            row.mark().zip(points.clone()).map(|(mark, (data, units))| sketch_canvas(mark.sketch.clone(), data, units));
        view! { <Card row route hides_names>{picture}</Card> }
    };
    let key = |row: &WallRow| {
        (row.index, row.hand_in.place.len(), row.reason(), row.mark().map(|mark| mark.fingerprint), row.same_as.len())
    };
    view! {
        <section aria-label=title.clone()>
            <h2>{title.clone()} {task.map(|task| view! { <small>{task}</small> <span class="tally">{tally}</span> })}</h2>
            <ol><For each=members key children=card /></ol>
        </section>
    }
}

#[component]
fn Card(row: WallRow, route: StoredValue<Route>, hides_names: Memo<bool>, children: Children) -> impl IntoView {
    let controller = expect_context::<Desk>().controller;
    let named = |name: &str| if name.is_empty() { "No name".to_owned() } else { name.to_owned() };
    let (index, name, is_solved) = (row.index, named(&row.hand_in.name), row.is_solved());
    let name = Memo::new(move |_| if hides_names.get() { format!("Answer {}", index + 1) } else { name.clone() });
    let (class, verdict) = match &row.outcome {
        RowOutcome::Waiting => ("waiting", "Checking…"),
        RowOutcome::Damaged(_) => ("damaged", "Damaged link"),
        RowOutcome::Stray(_) => ("stray", "Not checked"),
        RowOutcome::Marked(_) => {
            if is_solved {
                ("solved", "✓ Solved")
            } else {
                ("unsolved", "Not solved")
            }
        }
    };
    let counts = row.mark().zip(row.challenge.as_ref()).map(|(mark, challenge)| {
        let measure = challenge.goals.measure();
        let limits = [measure].into_iter().chain((!measure.suits_hand()).then_some(ChallengeLimit::MostAtoms));
        limits
            .filter_map(|limit| Some(counted(mark.count(limit)?, limit.unit().trim_start_matches("hidden "))))
            .collect::<Vec<_>>()
            .join(", ")
    });
    let reason = row.reason().filter(|_| class != "waiting").map(sentence);
    let copies = row.same_as.first().map(|first| {
        let (first, others) = (named(first), row.same_as.len());
        let words = move || match others {
            _ if hides_names.get() => format!("Same as {}", counted(others, "other")),
            1 => format!("Same as {first}"),
            _ => format!("Same as {first} and {} more", others - 1),
        };
        view! { <span class="copy">{words}</span> }
    });
    let can_open = row.mark().is_some();
    let open = move |_| controller.go(Route { place: row.hand_in.place.clone(), by: name.get(), ..route.get_value() });
    view! {
        <li class=class>
            <button disabled=!can_open title="Open this answer" on:click=open>
                <span class="plane-of">{children()}</span>
                <b><bdi>{name}</bdi></b>
                <span><span class="outcome">{verdict}</span> " " {counts}</span>
                <small>{reason}</small>
                {copies}
            </button>
        </li>
    }
}
