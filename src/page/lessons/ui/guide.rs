//! Follows the lesson that the address names: sets each step's scene, and tells it in a bar or in an article.

use leptos::prelude::*;

use super::article::Article;
use super::bar::Bar;
use super::clicker::follow_clicker;
use super::loader::SceneLoader;
use super::stage::{Stage, Staging};
use crate::page::browser::mark_root;
use crate::page::documents::Controller;
use crate::page::lessons::{LabPart, LessonPosition};
use crate::page::views::ViewName;

#[component]
pub fn Guide() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let found = Memo::new(move |_| LessonPosition::at(&controller.route.read()));
    let position = Memo::new(move |_| found.get()?.ok());
    let is_article = Memo::new(move |_| position.read().is_some() && !controller.route.read().read.is_empty());
    let staging = Staging::new(position, SceneLoader::new());
    provide_context(staging);
    follow_clicker(Signal::derive(move || position.get().filter(|_| !is_article.get())));

    let is_whole = RwSignal::new(false);
    Effect::new(move || {
        let step = position.get().map(|position| position.step().clone());
        let parts =
            step.filter(|step| step.scene.source.view_name() == ViewName::Lab).and_then(|step| match step.goals {
                Some(_) => is_article.get().then(|| vec![LabPart::Plane]),
                None => (is_article.get() || !is_whole.get()).then_some(step.scene.cue.parts),
            });
        let names = parts.map(|parts| parts.iter().map(|part| part.name()).collect::<Vec<_>>().join(" "));
        mark_root("data-shows", names.as_deref());
        mark_root("data-article", is_article.get().then_some(""));
    });
    // A challenge starts anew when a handed-in link gives way to the user's own attempt.
    let is_answer = Memo::new(move |_| controller.route.with(|route| route.challenge().is_some() && route.is_link()));
    let stage = move || position.get().map(|position| view! { <Stage position is_answer=is_answer.get() /> });
    let telling = move || match is_article.get() {
        true => view! { <Article /> }.into_any(),
        false => view! { <Bar found is_whole /> }.into_any(),
    };
    view! { {stage} {telling} }
}
