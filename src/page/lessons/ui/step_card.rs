//! One step in the editor.

use leptos::prelude::*;

use super::desk::Desk;
use super::sketch::sketch_canvas;
use crate::analysis::Form;
use crate::base::text::sentence;
use crate::page::build::HandWork;
use crate::page::lab::ViewSettings;
use crate::page::lessons::scene::SceneSource;
use crate::page::lessons::{
    ChallengeGoals, ChallengeLimit, LabPart, LessonPosition, LessonScene, LessonStep, PlaneSketch,
};
use crate::page::views::ViewName;
use crate::page::widgets::{Check, Field, Icon, error_line, focus_on, parse_number, parse_whole};
use crate::page::workers::task::{Task, TaskError};

const MOST_LETTERS: usize = 20_000;

/// One step of the draft. It may be gone by the time that it is asked for.
#[derive(Clone, Copy)]
struct DraftStep {
    desk: Desk,
    index: usize,
}

impl DraftStep {
    fn read<T: Default>(self, read: impl FnOnce(&LessonStep) -> T) -> T {
        self.desk.draft.read().steps.get(self.index).map(read).unwrap_or_default()
    }

    fn edit(self, edit: impl FnOnce(&mut LessonStep)) {
        self.desk.type_in(|lesson| _ = lesson.steps.get_mut(self.index).map(edit));
    }

    fn text_area(
        self,
        label: &'static str,
        hint: &'static str,
        rows: usize,
        part: fn(&mut LessonStep) -> &mut String,
    ) -> impl IntoView {
        let text = untrack(|| self.read(|step| part(&mut step.clone()).clone()));
        let store = move |event| self.edit(|step| *part(step) = event_target_value(&event));
        view! { <textarea aria-label=label placeholder=hint rows=rows maxlength=MOST_LETTERS prop:value=text on:input=store></textarea> }
    }

    fn focus_soon(self, selector: &'static str) {
        request_animation_frame(move || focus_on(&format!(".steps > li:nth-child({}) {selector}", self.index + 1)));
    }
}

#[component]
pub fn StepCard(index: usize, step: LessonStep) -> impl IntoView {
    let desk = expect_context::<Desk>();
    let at = DraftStep { desk, index };
    let count = desk.draft.read_untracked().steps.len();
    let shift = move |label: &'static str, path: &'static str, other: Option<usize>, class: &'static str| {
        let swap = move |_| {
            let Some(other) = other else { return };
            desk.rearrange(|lesson| lesson.steps.swap(index, other));
            DraftStep { desk, index: other }.focus_soon(class);
        };
        view! { <button class=format!("plain {}", &class[1..]) aria-label=label title=label disabled=other.is_none() on:click=swap><Icon path /></button> }
    };
    let preview = move |_| match desk.start().map(|start| start.all_steps().nth(index)) {
        Ok(position) => position.iter().map(LessonPosition::scene_route).for_each(|route| desk.controller.go(route)),
        Err(cause) => desk.reader.error.set(Some(TaskError::permanent(cause))),
    };
    let set_challenge = move |is_on: bool| {
        desk.rearrange(|lesson| {
            let step = &mut lesson.steps[index];
            step.goals = is_on.then(ChallengeGoals::default);
            if let Some(unsolved) = step.scene.unsolved().filter(|_| is_on) {
                step.scene = unsolved;
            }
            if is_on && step.heading.trim().is_empty() {
                step.heading = format!("Challenge {}", index + 1);
            }
        });
        at.focus_soon(".is-challenge input");
    };
    let is_challenge = step.goals.is_some();
    let can_be_challenge = is_challenge
        || LessonStep { goals: Some(Default::default()), ..step.clone() }
            .challenge()
            .is_some_and(|found| found.is_ok());
    let is_in_lab = step.scene.source.view_name() == ViewName::Lab;
    let has_question = !step.question.is_empty() || !step.answer.is_empty();
    view! {
        <li aria-label=format!("Step {}", index + 1)>
            <button class="scene" title="Preview this step" aria-label="Preview this step" on:click=preview>
                <Thumbnail scene=step.scene.clone() />
            </button>
            <div class="step-head">
                <b>{index + 1}</b>
                <input
                    type="text"
                    aria-label="Heading"
                    placeholder="A heading"
                    maxlength="200"
                    prop:value=step.heading.clone()
                    on:input=move |event| at.edit(|step| step.heading = event_target_value(&event))
                />
                {shift("Move up", "m3 10 5-5 5 5", index.checked_sub(1), ".up")}
                {shift("Move down", "m3 6 5 5 5-5", Some(index + 1).filter(|&next| next < count), ".down")}
                <button class="plain" aria-label="Delete" title="Delete" on:click=move |_| desk.rearrange(|lesson| drop(lesson.steps.remove(index)))>
                    <Icon path="m4 4 8 8m0-8-8 8" />
                </button>
            </div>
            {at.text_area("Words", "What the class should notice. A formula goes between dollar signs, as in $x^2$.", 3, |step| &mut step.prose)}
            <div class="extras">
                <span class="is-challenge" hidden=!can_be_challenge><Check checked=is_challenge set=set_challenge>"A challenge"</Check></span>
                <details open=has_question>
                    <summary>"A question"</summary>
                    {at.text_area("Question", "The question", 1, |step| &mut step.question)}
                    {at.text_area("Answer", "Its answer, which stays hidden until it is asked for", 1, |step| &mut step.answer)}
                </details>
                {(is_in_lab && !is_challenge).then(|| view! { <Panels at /> })}
            </div>
            {is_challenge.then(|| view! { <Goals at is_in_lab /> })}
        </li>
    }
}

#[component]
fn Panels(at: DraftStep) -> impl IntoView {
    let shown = Memo::new(move |_| at.read(|step| step.scene.cue.parts.clone()));
    let offered = untrack(|| at.read(|step| LabPart::all_for(&step.scene.source.units()).collect::<Vec<_>>()));
    let check = move |part: LabPart| {
        let set = move |is_on: bool| {
            let parts = LabPart::ALL
                .into_iter()
                .filter(|&other| if other == part { is_on } else { shown.read().contains(&other) });
            let parts: Vec<LabPart> = parts.collect();
            at.edit(|step| step.scene = step.scene.showing(&parts));
        };
        view! { <Check checked=Signal::derive(move || shown.read().contains(&part)) set>{format!("{part:?}")}</Check> }
    };
    view! { <details><summary>"Panels"</summary><div class="parts">{offered.into_iter().map(check).collect_view()}</div></details> }
}

#[component]
fn Goals(at: DraftStep, is_in_lab: bool) -> impl IntoView {
    let goals = Memo::new(move |_| at.read(|step| step.goals.unwrap_or_default()));
    let store = move |changed: ChallengeGoals| at.edit(|step| step.goals = Some(changed));
    let set_accuracy = move |text: String| {
        let accuracy = Some(parse_number(text.trim().trim_end_matches('%'))?)
            .filter(|&number| ChallengeGoals::is_accuracy(number));
        store(ChallengeGoals {
            accuracy: accuracy.ok_or("the accuracy is a percentage, above 0 and up to 100")?,
            ..goals.get()
        });
        Ok(())
    };
    let field = move |limit: ChallengeLimit| {
        let bound = move || goals.get().bounds[limit as usize];
        let commit = move |text: String| {
            let mut changed = goals.get();
            changed.bounds[limit as usize] = Some(text.trim())
                .filter(|text| !text.is_empty())
                .map(parse_whole)
                .transpose()?
                .map(|bound| bound as usize);
            store(changed);
            Ok(())
        };
        // Atoms and lines are one count, so each view offers its own word.
        let is_usual = if is_in_lab { limit != ChallengeLimit::MostLines } else { limit == ChallengeLimit::MostLines };
        let (label, text) = (
            sentence(limit.name()).replace('.', ""),
            Signal::derive(move || bound().map(|bound| bound.to_string()).unwrap_or_default()),
        );
        (is_usual || untrack(bound).is_some()).then(|| view! { <Field label text commit /> })
    };
    let outcome = Memo::new(move |_| {
        goals.track();
        untrack(|| at.read(|step| step.challenge().map(|found| found.map(|challenge| challenge.task()))))
    });
    let start =
        if is_in_lab { "Students start from this network, untrained." } else { "Students start with no lines." };
    view! {
        <div class="goals">
            <Field label="Accuracy" text=Signal::derive(move || format!("{}%", goals.get().accuracy)) commit=set_accuracy />
            {ChallengeLimit::ALL.map(field)}
            <p class="quiet">{move || outcome.get().and_then(Result::ok).map(|task| format!("“{task}” {start}"))}</p>
            {error_line(Signal::derive(move || Some(outcome.get()?.err()?.to_string())))}
        </div>
    }
}

/// The plane of a scene in the Lab or in Build, or else its view's name.
#[component]
fn Thumbnail(scene: LessonScene) -> impl IntoView {
    let loader = expect_context::<Desk>().loader;
    let name = scene.source.view_name().title();
    let drawn = RwSignal::new(None);
    Task::default().run(async move {
        if let Some(run) = loader.run_of(&scene).await? {
            let view = ViewSettings { form: Form::Minimal, trees: None, simplify: 0, ..scene.view };
            let frame = loader.frame(view.question(&run, 0, true).without_grid()).await?;
            drawn.set(Some((PlaneSketch::of(&frame), run.data().clone(), run.units())));
        } else if let SceneSource::Elsewhere(place) = &*scene.source
            && let Some(Ok(work)) = HandWork::from_link(place)
        {
            let points = work.points();
            drawn.set(Some((
                PlaneSketch::of_hand(&work, &points.bounds),
                points.into(),
                work.painting.units(&work.data),
            )));
        }
        Ok(())
    });
    move || {
        drawn
            .get()
            .map_or_else(|| name.into_any(), |(sketch, data, units)| sketch_canvas(sketch, data, units).into_any())
    }
}
