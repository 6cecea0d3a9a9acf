//! A pinned run beside the current one.

use leptos::html;
use leptos::prelude::*;

use super::circuit::picture::LaidOutCircuit;
use super::engine::Engine;
use super::plane::paint;
use super::plane::paint::Overlays;
use super::state::LabState;
use crate::analysis::Claim;
use crate::base::geometry::Polygons;
use crate::base::text::{grouped, percent, sentence};
use crate::draw::layout::Folding;
use crate::draw::paths;
use crate::page::lab::explain::Headline;
use crate::page::lab::frame::Frame;
use crate::page::lab::refine::DifferenceRequest;
use crate::page::lab::{Run, StepMetrics, ViewSettings};
use crate::page::widgets::{Painter, Shared, watch_size};
use crate::page::workers::background::Background;
use crate::page::workers::task::Spawned;

/// The size for which a card's circuit is laid out. It is then scaled to fit.
const ROOM: [f64; 2] = [440.0, 300.0];

pub struct ComparedRun {
    pub run: Run,
    view: ViewSettings,
    pub frame: Shared<Frame>,
}

pub type PinnedRun = RwSignal<Option<Shared<ComparedRun>>>;

/// The pinned run with a frame of its own. That is the one on show only if it answers the very same question.
pub fn analyse_pinned(lab: LabState, engine: Engine) -> PinnedRun {
    let compared = RwSignal::new(None);
    Effect::new(move |_| {
        compared.set(None);
        let (run, view) = (*lab.pinned.get()?).clone();
        let question = view.question(&run, engine.canvas_side.get_untracked(), false).without_grid();
        let shown = engine.frame.get_untracked().filter(|frame| frame.question == question);
        Some(Spawned::new(async move {
            let frame = match shown {
                Some(frame) => frame,
                None => {
                    let Ok(answer) = engine.ask_for_frame(&question.clone().into()).await else { return };
                    Shared::new(Frame { question, answer })
                }
            };
            compared.set(Some(Shared::new(ComparedRun { run, view, frame })));
        }))
    });
    compared
}

#[component]
pub fn Compare() -> impl IntoView {
    let pinned = expect_context::<PinnedRun>();
    let lab = expect_context::<LabState>();
    let engine = expect_context::<Engine>();
    let section = move |kept: Shared<ComparedRun>| {
        let element = NodeRef::<html::Section>::new();
        // Only just after pinning, and not when a document comes back with its pinned run.
        let is_new = document().query_selector(".pin:is(:focus, :hover)").is_ok_and(|button| button.is_some());
        Effect::new(move |_| element.get().filter(|_| is_new).map(|element| element.scroll_into_view_with_bool(false)));
        let kept_title = title("Pinned", &kept.run);
        let kept_frame = kept.frame.clone();
        let compared = kept.frame.clone();
        let difference =
            Background::new(engine.refined.worker, move || DifferenceRequest::of(&compared, &*engine.frame.get()?));
        let finding = move || match (difference.answer(), difference.task.cause()) {
            (Some(found), _) if found.0 == 0.0 => {
                "The two give the same label all over the current box, in exact arithmetic.".to_owned()
            }
            (Some(found), _) => {
                format!("Their labels differ on {} of the current box, which is hatched.", percent(found.0))
            }
            (_, Some(cause)) => sentence(format!("the two were not compared, as {cause}")),
            _ if difference.task.is_busy.get() => "Comparing the two…".to_owned(),
            _ => "Change the run above. The pinned run's curves stay on the timeline, faintly.".to_owned(),
        };
        let reopen = move |_| engine.replace_run("opening the pinned run", kept.run.clone(), kept.view.clone());
        view! {
            <section class="compare" node_ref=element aria-labelledby="compare-title">
                <div class="panel-head">
                    <h2 id="compare-title">"Side by side"</h2>
                    <span id="difference" class="quiet">
                        {finding}
                    </span>
                    <button on:click=reopen>"Open the pinned run"</button>
                    <button on:click=move |_| lab.pinned.set(None)>"Unpin"</button>
                </div>
                <Card title=Signal::stored(kept_title) frame=Signal::stored(Some(kept_frame)) difference />
                <Card
                    title=Signal::derive(move || title("Current", lab.history.read().run()))
                    frame=Signal::derive(move || engine.frame.get().filter(|_| !engine.is_stale()))
                    difference
                />
            </section>
        }
    };
    move || pinned.get().map(section)
}

fn title(role: &str, run: &Run) -> String {
    format!("{role}: {}", run.title())
}

#[component]
fn Card(
    title: Signal<String>,
    frame: Signal<Option<Shared<Frame>>>,
    difference: Background<(f64, Polygons)>,
) -> impl IntoView {
    let holder = NodeRef::new();
    let canvas = NodeRef::<html::Canvas>::new();
    let size = watch_size(holder);
    Effect::new(move |_| {
        let frame = frame.get()?;
        let data = &frame.question.data;
        let painter = Painter::new(&canvas.get()?, size.get(), frame.question.data.bounds)?;
        paint::network(&painter, &frame, Overlays { layers: usize::MAX, boundary_regions: true, missed: false });
        difference.answer().into_iter().for_each(|found| paint::hatched(&painter, &found.1, Some(found.0), false));
        paint::points(&painter, &data.train, paint::arm_for(&painter, &data.train));
        Some(())
    });
    let heading = move || Some(format!("{}, step {}", title.get(), grouped(frame.get()?.question.step)));
    let facts = move || {
        let frame = frame.get()?;
        let Headline { network, claim: Claim { sentence: claim, badge, .. } } = Headline::of(&frame);
        let marks = StepMetrics::of(&frame.answer);
        let boundary = marks.boundary_states.map_or_else(|| "unknown".to_owned(), grouped);
        let train = percent(marks.train.accuracy);
        let test = percent(marks.test.accuracy);
        Some(format!(
            "{network} {claim} ({badge}) |Σ₀| is {boundary}. Accuracy is {train} on training points and {test} on test points."
        ))
    };
    let circuit = move || {
        let scene = LaidOutCircuit::of(frame.get()?, &Folding::default(), ROOM)?;
        let [width, height] = [0, 1].map(|axis| scene.layout.size[axis].max(ROOM[axis] / 1.5));
        let left = (scene.layout.size[0] - width) / 2.0;
        let top = (scene.layout.size[1] - height) / 2.0;
        Some(view! {
            <svg role="img" aria-label="Its circuit" viewBox=format!("{left} {top} {width} {height}")>
                <path class="wires false" d=paths::wires(&scene.layout, |_| true) />
                {scene.tiles(false)}
            </svg>
        })
    };
    view! {
        <article class="card">
            <h3>{heading}</h3>
            <div class="stage" class:waiting=move || frame.read().is_none() node_ref=holder>
                <canvas node_ref=canvas role="img" aria-label="Its input space"></canvas>
            </div>
            {circuit}
            <p>{facts}</p>
        </article>
    }
}
