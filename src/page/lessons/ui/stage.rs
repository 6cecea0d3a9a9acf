//! Puts a step's scene in its view.

use leptos::prelude::*;

use super::cue;
use super::loader::SceneLoader;
use crate::page::documents::Controller;
use crate::page::lab::ui::LabDocument;
use crate::page::lessons::{Cue, LessonPosition};
use crate::page::route::Route;
use crate::page::views::ViewName;
use crate::page::workers::task::Task;

/// The step on show, and how far its scene has come.
#[derive(Clone, Copy)]
pub struct Staging {
    pub position: Memo<Option<LessonPosition>>,
    pub loader: SceneLoader,
    /// The training of its run.
    pub task: Task,
    /// Trains it again after a failure.
    pub retry: Trigger,
    done: RwSignal<Option<LessonPosition>>,
}

impl Staging {
    pub fn new(position: Memo<Option<LessonPosition>>, loader: SceneLoader) -> Self {
        Self { position, loader, task: Task::default(), retry: Trigger::new(), done: RwSignal::new(None) }
    }

    pub fn is_done(self) -> bool {
        self.done.with(|done| done.is_some() && *done == *self.position.read())
    }
}

/// It lasts as long as its step is on show. With `is_answer`, the address brings work of its own.
#[component]
pub fn Stage(position: LessonPosition, is_answer: bool) -> impl IntoView {
    let (staging, lab) = (expect_context::<Staging>(), expect_context::<LabDocument>());
    let controller = expect_context::<Controller>();
    let step = position.step().clone();
    let is_in_lab = step.scene.source.view_name() == ViewName::Lab;
    let cue = if step.goals.is_some() { Cue::default() } else { step.scene.cue.clone() };
    let position = StoredValue::new(position);
    let (ready, is_set) = (RwSignal::new(None), RwSignal::new(false));
    Effect::new(move || {
        staging.retry.track();
        staging.done.set(None);
        staging.task.cancel();
        untrack(|| go_to_scene(controller, &position.get_value()));
        let scene = step.scene.clone();
        match step.goals {
            _ if !is_in_lab || is_answer => is_set.set(true),
            Some(_) => ready.set(scene.source.untrained().map(|run| (run, scene.challenge_view()))),
            None => staging.task.run(async move {
                ready.try_set(staging.loader.run_of(&scene).await?.map(|run| (run, scene.view)));
                Ok(())
            }),
        }
    });
    Effect::new(move || {
        if let Some((run, view)) = ready.get().filter(|_| lab.is_open() && !is_set.get_untracked()) {
            untrack(|| lab.show_for_lesson(run, view));
            is_set.set(true);
        }
    });

    let outline = cue.outline.map(|selector| {
        format!("{selector} {{ outline: var(--cue); outline-offset: var(--cue-offset, 2px); border-radius: 4px; }}")
    });
    let covered = Some(cue.covered.join(", ")).filter(|selector| !selector.is_empty());
    // Until the step is set up, the Lab has another's scene.
    let veil = move || {
        let selector = if is_set.get() { covered.clone()? } else { ".lab .panel".to_owned() };
        Some(format!("{selector} {{ visibility: hidden; }}"))
    };
    let finish = move || {
        staging.done.set(Some(position.get_value()));
        // The next step is worked out while this one is read.
        position.get_value().moved(1).iter().for_each(|next| staging.loader.prepare(&next.step().scene));
    };
    Effect::new(move |_| is_set.get().then(|| cue::perform(cue.clone(), lab, finish)));
    view! { <style>{outline}</style> <style>{veil}</style> }
}

/// An address that was handed out names only the step. The step names the view, and may hold a link for it.
fn go_to_scene(controller: Controller, position: &LessonPosition) {
    let here = controller.route.get();
    let wanted = Route { read: here.read.clone(), ..position.scene_route() };
    let is_misnamed = position.step().goals.is_some() && here.lesson != wanted.lesson;
    let lacks_link = || here.place != wanted.place && wanted.place.contains('.') && controller.mark_opened();
    if !here.is_link() && (here.view() != wanted.view() || is_misnamed || lacks_link()) {
        controller.replace(wanted);
    }
}
