//! A pinned run beside the current one.

use leptos::html;
use leptos::prelude::*;

use super::circuit::picture::{LaidOutCircuit, tile_style};
use super::context::LabContext;
use super::plane::paint::{self, Overlays};
use super::state::PinnedRun;
use crate::analysis::Claim;
use crate::base::geometry::Polygons;
use crate::base::text::{grouped, percent, sentence};
use crate::draw::layout::Folding;
use crate::draw::paths;
use crate::page::browser::find;
use crate::page::lab::frame::{Frame, ShownCircuit};
use crate::page::lab::refine::{DifferenceRequest, ProofRequest};
use crate::page::widgets::{Painter, Shared, watch_size};
use crate::page::workers::background::Background;
use crate::page::workers::task::Task;

/// The size for which a card's circuit is laid out. It is then scaled to fit.
const ROOM: [f64; 2] = [440.0, 300.0];

#[component]
pub fn Compare() -> impl IntoView {
    let LabContext { lab, engine, .. } = expect_context();
    let section = move |pinned: Shared<PinnedRun>| {
        let element = NodeRef::<html::Section>::new();
        // Only just after pinning, and not when a document comes back with its pinned run.
        let is_new = find(".pin:is(:focus, :hover)").is_some();
        Effect::new(move |_| element.get().filter(|_| is_new).map(|element| element.scroll_into_view_with_bool(false)));
        let question = pinned.view.question(&pinned.run, engine.canvas_side.get_untracked(), false).without_grid();
        let pinned_frame = RwSignal::new(None::<Shared<Frame>>);
        Task::default().run(async move {
            let answer = engine.ask_for_frame(&question.clone().into()).await?;
            pinned_frame.set(Some(Shared::new(Frame { question, answer })));
            Ok(())
        });
        let compared = move || DifferenceRequest::of(&*pinned_frame.get()?, &*engine.frame.get()?);
        let difference = Background::new(engine.refined.worker, compared);
        let proof = Background::new(engine.refined.worker, move || ProofRequest::of(&*pinned_frame.get()?));
        let pinned_claim = move || Some(pinned_frame.get()?.claim_with(proof.answer().as_deref()));
        let current_claim = move || engine.refined.headline().map(|(_, claim)| claim);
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
        let title = format!("Pinned: {}", pinned.run.title());
        let reopen = move |_| engine.replace_run("opening the pinned run", pinned.run.clone(), pinned.view.clone());
        view! {
            <section class="compare" node_ref=element aria-labelledby="compare-title">
                <div class="panel-head">
                    <h2 id="compare-title">"Side by side"</h2>
                    <span id="difference" class="quiet">{finding}</span>
                    <button on:click=reopen>"Open the pinned run"</button>
                    <button on:click=move |_| lab.pinned.set(None)>"Unpin"</button>
                </div>
                <Card title=Signal::stored(title) frame=Signal::derive(move || pinned_frame.get()) claim=Signal::derive(pinned_claim) difference />
                <Card
                    title=Signal::derive(move || format!("Current: {}", lab.history.read().run().title()))
                    frame=Signal::derive(move || engine.frame.get().filter(|_| !engine.is_stale()))
                    claim=Signal::derive(current_claim)
                    difference
                />
            </section>
        }
    };
    move || lab.pinned.get().map(section)
}

#[component]
fn Card(
    title: Signal<String>,
    frame: Signal<Option<Shared<Frame>>>,
    /// Of the exact circuit, as in the headline, even where a short one is on show.
    claim: Signal<Option<Claim>>,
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
        paint::points(&painter, &frame.question.units, &data.train, paint::arm_for(&painter, &data.train));
        Some(())
    });
    let heading = move || Some(format!("{}, step {}", title.get(), grouped(frame.get()?.question.step)));
    let facts = move || {
        let frame = frame.get()?;
        let (network, Claim { sentence: claim, badge, .. }) = (frame.full_size_note(), claim.get()?);
        let short =
            frame.shown().ok().filter(|shown| shown.is_approximate()).map(ShownCircuit::short_note).unwrap_or_default();
        let boundary = frame.structure().map_or_else(|| "unknown".to_owned(), |structure| grouped(structure.counts[1]));
        let [train, test] = [frame.answer.train, frame.answer.test].map(|score| percent(score.accuracy));
        Some(format!(
            "{network} {claim} ({badge}) {short} |Σ₀| is {boundary}. Accuracy is {train} on training points and {test} on test points."
        ))
    };
    let circuit = move || {
        let scene = LaidOutCircuit::of(frame.get()?, &Folding::default(), ROOM)?;
        let [width, height] = [0, 1].map(|axis| scene.layout.size[axis].max(ROOM[axis] / 1.5));
        let [left, top] = [(scene.layout.size[0] - width) / 2.0, (scene.layout.size[1] - height) / 2.0];
        Some(view! {
            <svg role="img" style=tile_style(&scene.frame) aria-label="Its circuit" viewBox=format!("{left} {top} {width} {height}")>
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
