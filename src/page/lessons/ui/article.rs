//! A lesson, or all of the page's own, as one text. The view beside it shows the step that is being read.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use web_sys::Element;

use super::bar::CATALOGUE;
use super::printing::Printer;
use super::stage::Staging;
use super::words::{SceneFailure, step_words};
use crate::page::browser::{find, listen};
use crate::page::documents::Controller;
use crate::page::lessons::{LessonPosition, prose};
use crate::page::route::Route;
use crate::page::workers::background::wait;
use crate::page::workers::task::Task;

/// The value of `read` for all of the page's lessons.
pub const WHOLE_COURSE: &str = "all";
/// So that the steps that are scrolled past are not set up.
const REST: Duration = Duration::from_millis(120);

#[component]
pub fn Article() -> impl IntoView {
    let (controller, position) = (expect_context::<Controller>(), expect_context::<Staging>().position);
    let steps = Memo::new(move |_| match position.get() {
        Some(at)
            if at.lesson_number().is_some()
                && !at.lesson.is_lone_challenge()
                && controller.route.read().read == WHOLE_COURSE =>
        {
            LessonPosition::course().collect()
        }
        at => at.into_iter().flat_map(LessonPosition::all_steps).collect::<Vec<_>>(),
    });
    move || view! { <Text steps=steps.get() /> }
}

fn section(index: usize) -> Option<Element> {
    find(&format!(".article [data-step=\"{index}\"]"))
}

/// How far a section starts below the line at which it takes its turn.
fn depth(index: usize) -> Option<f64> {
    Some(section(index)?.get_bounding_client_rect().top() - find(".reading-line")?.get_bounding_client_rect().top())
}

#[component]
fn Text(steps: Vec<LessonPosition>) -> impl IntoView {
    let (controller, staging) = (expect_context::<Controller>(), expect_context::<Staging>());
    let is_course = steps.first().zip(steps.last()).is_some_and(|(first, last)| first.lesson != last.lesson);
    let steps = StoredValue::new(steps);
    let current =
        Memo::new(move |_| steps.read_value().iter().position(|step| Some(step) == staging.position.read().as_ref()));
    let being_read = move || {
        (0..steps.read_value().len()).rfind(|&index| depth(index).is_some_and(|depth| depth <= 0.0)).unwrap_or(0)
    };

    // The text follows an address that was opened, and the address follows the text.
    Effect::new(move || {
        let index = current.get();
        request_animation_frame(move || {
            if let Some(index) = index.filter(|&index| !steps.is_disposed() && index != being_read()) {
                window().scroll_by_with_x_and_y(0.0, depth(index).unwrap_or_default() + 8.0);
            }
        });
    });
    let follower = Task::default();
    listen(ev::scroll, move |_| {
        follower.run(async move {
            wait(REST).await;
            if let Some(next) =
                steps.read_value().get(being_read()).filter(|_| current.get_untracked() != Some(being_read()))
            {
                controller.replace(Route { read: controller.route.get_untracked().read, ..next.scene_route() });
            }
            Ok(())
        })
    });

    let printer = Printer::new(steps.get_value(), staging.loader);
    let step = move |(index, position): (usize, LessonPosition)| {
        let lesson = &position.lesson;
        let opening = (position.index == 0).then(|| {
            view! {
                <header>
                    <h2>{lesson.shown_title().to_owned()}</h2>
                    <div class="summary" inner_html=prose::html(&lesson.summary)></div>
                </header>
            }
        });
        let heading = position.step().heading.clone();
        let attempt = position
            .step()
            .goals
            .map(|_| view! { <a class="button" href=position.route().to_string()>"Try the challenge"</a> });
        let is_current = move || current.get() == Some(index);
        view! {
            <section data-step=index aria-current=move || is_current().then_some("step") aria-busy=move || (is_current() && !staging.is_done()).to_string()>
                {opening}
                <h3 hidden=heading.is_empty()>{heading.clone()}</h3>
                {step_words(&position)}
                {attempt}
                <Show when=is_current><SceneFailure /></Show>
                {printer.figure(index)}
            </section>
        }
    };
    let in_steps = move || staging.position.get().map(|position| position.scene_route().to_string());
    view! {
        <article class="article" aria-label="Lesson">
            <i class="reading-line"></i>
            <nav aria-label="Ways to read">
                <a href=CATALOGUE>"All lessons"</a>
                <a href=in_steps>"Step by step"</a>
                {printer.button()}
            </nav>
            {is_course.then(|| view! {
                <h1>"A network is a circuit"</h1>
                <p class="lead">"The paper of Snyder and Vishwanath, explained. Scroll, and the figure follows. It is live, so try things."</p>
            })}
            {steps.get_value().into_iter().enumerate().map(step).collect_view()}
            <p class="end"><a href=CATALOGUE>"All lessons and challenges"</a></p>
        </article>
    }
}
