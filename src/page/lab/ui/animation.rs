//! Saves a run's timeline as a film of the plane beside its circuit, with the browser's own encoder.

use std::time::Duration;

use js_sys::{Array, Promise};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, BlobEvent, CanvasRenderingContext2d, HtmlCanvasElement, MediaRecorder, MediaRecorderOptions, Path2d, Url,
};

use super::plane::paint::{self, Overlays};
use crate::base::geometry::Point;
use crate::base::text::{grouped, percent};
use crate::circuit::Node;
use crate::draw::layout::{CircuitLayout, Folding, TAG, TILE};
use crate::draw::paths::{THUMBNAIL_UNITS, thumbnails, wires};
use crate::io::export::stem;
use crate::page::lab::frame::Frame;
use crate::page::lab::{Run, ViewSettings};
use crate::page::widgets::{Painter, colour, download_from};
use crate::page::workers::background::wait;
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

const SIZE: Point = [1280.0, 720.0];
const MARGIN: f64 = 40.0;
const PLANE_SIDE: f64 = 580.0;
const TOP: f64 = SIZE[1] - MARGIN - PLANE_SIDE;
const MOST_STEPS: usize = 60;
const EACH_STEP: Duration = Duration::from_millis(125);
/// The last step stays for this many turns.
const LAST_TURNS: usize = 12;
/// The first that the browser writes is taken. Programs for slides prefer MP4.
const FORMATS: [(&str, &str); 2] = [("video/mp4;codecs=avc1", "mp4"), ("video/webm", "webm")];

/// The button that films the Lab's `run`, and how far it has come.
#[component]
pub fn SaveAnimation(run: ReadSignal<Run>, #[prop(into)] view: Callback<(), ViewSettings>) -> impl IntoView {
    let task = Task::default();
    let progress = RwSignal::new(String::new());
    let has_steps = move || run.read().timeline.moments().len() > 1;
    let save =
        move |_| if task.is_busy.get() { task.cancel() } else { task.run(film(run.get(), view.run(()), progress)) };
    let words = move || match task.cause() {
        Some(cause) => cause,
        None if task.is_busy.get() => progress.get(),
        None if has_steps() => "The timeline as a film of the plane beside its circuit, for slides.".to_owned(),
        None => "A film of the timeline, once the network has been trained here.".to_owned(),
    };
    view! {
        <button disabled=move || !has_steps() on:click=save>{move || if task.is_busy.get() { "Cancel" } else { "Animation" }}</button>
        <span role="status">{words}</span>
    }
}

async fn film(mut run: Run, view: ViewSettings, progress: RwSignal<String>) -> Result<(), TaskError> {
    let no_encoder = |_| TaskError::permanent("This browser cannot record a film.");
    let has_recorder = js_sys::Reflect::has(&window(), &"MediaRecorder".into()).unwrap_or_default();
    let format =
        FORMATS.into_iter().find(|(media_type, _)| has_recorder && MediaRecorder::is_type_supported(media_type));
    let (media_type, ending) = format.ok_or(JsValue::NULL).map_err(no_encoder)?;

    let view = ViewSettings { form: Default::default(), trees: None, simplify: 0, ..view };
    let (kept, worker) = (run.timeline.moments().len(), WorkerClient::default());
    let count = kept.min(MOST_STEPS);
    let mut frames = Vec::new();
    for index in 0..count {
        progress.set(format!("Analysing step {} of {count}…", index + 1));
        run.timeline.go_to(index * (kept - 1) / (count - 1).max(1));
        run.timeline.current_mut().edited = None;
        let question = view.question(&run, 0, true).without_grid();
        frames.push(Frame { answer: worker.ask(&question).await?, question });
    }
    progress.set("Recording. Keep this tab in front…".to_owned());
    let film = record(&frames, &view, media_type).await.map_err(no_encoder)?;
    let address = Url::create_object_url_with_blob(&film).map_err(no_encoder)?;
    download_from(&format!("{}-training.{ending}", stem(&run.data_name())), address).map_err(no_encoder)
}

fn new_canvas() -> Result<HtmlCanvasElement, JsValue> {
    Ok(document().create_element("canvas")?.unchecked_into())
}

/// A recorder takes what a canvas shows as it shows it, so this lasts as long as the film.
async fn record(frames: &[Frame], view: &ViewSettings, media_type: &str) -> Result<Blob, JsValue> {
    let canvas = new_canvas()?;
    canvas.set_width(SIZE[0] as u32);
    canvas.set_height(SIZE[1] as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    let options = MediaRecorderOptions::new();
    options.set_mime_type(media_type);
    options.set_video_bits_per_second(8_000_000);
    let recorder =
        MediaRecorder::new_with_media_stream_and_media_recorder_options(&canvas.capture_stream()?, &options)?;
    let recorded = Promise::new(&mut |done, fail| {
        recorder.set_ondataavailable(Some(&done));
        recorder.set_onerror(Some(&fail));
    });
    recorder.start()?;
    for frame in frames.iter().chain(frames.last().into_iter().cycle().take(LAST_TURNS)) {
        draw(&context, frame, view)?;
        wait(EACH_STEP).await;
    }
    recorder.stop()?;
    let film = recorded.await?.unchecked_into::<BlobEvent>().data().filter(|film| film.size() > 0.0);
    Blob::new_with_blob_sequence(&Array::of1(&film.ok_or(JsValue::NULL)?.into()))
}

fn write(
    context: &CanvasRenderingContext2d,
    text: &str,
    [x, y]: Point,
    font: &str,
    ink: &'static str,
) -> Result<(), JsValue> {
    context.set_font(font);
    context.set_fill_style_str(&colour(ink));
    context.fill_text_with_max_width(text, x, y, SIZE[0] - 2.0 * MARGIN)
}

fn draw(context: &CanvasRenderingContext2d, frame: &Frame, view: &ViewSettings) -> Result<(), JsValue> {
    let (data, units) = (&frame.question.data, &frame.question.units);
    context.set_fill_style_str(&colour("--paper"));
    context.fill_rect(0.0, 0.0, SIZE[0], SIZE[1]);
    context.set_text_align("left");
    let claim = frame.claim_with(None);
    write(context, &claim.sentence, [MARGIN, 48.0], &format!("bold 30px {}", colour("--serif")), "--ink")?;
    let (step, right) = (grouped(frame.question.step), percent(frame.answer.train.accuracy));
    let facts = format!("Step {step} · {right} of the points right · {}", claim.badge);
    write(context, &facts, [MARGIN, 82.0], &format!("20px {}", colour("--sans")), "--quiet")?;

    let plane = new_canvas()?;
    let painter = Painter::new(&plane, [PLANE_SIDE; 2], view.window_in(&data.bounds, units.has_one_input))
        .ok_or(JsValue::NULL)?;
    paint::network(&painter, frame, Overlays { missed: false, ..Overlays::of(view) });
    paint::points(&painter, units, &data.train, paint::arm_for(&painter, &data.train));
    context.draw_image_with_html_canvas_element_and_dw_and_dh(&plane, MARGIN, TOP, PLANE_SIDE, PLANE_SIDE)?;
    context.save();
    let drawn = draw_circuit(context, frame);
    context.restore();
    drawn
}

fn draw_circuit(context: &CanvasRenderingContext2d, frame: &Frame) -> Result<(), JsValue> {
    let Some(circuit) = frame.circuit() else { return Ok(()) };
    let room = [SIZE[0] - PLANE_SIDE - 3.0 * MARGIN, PLANE_SIDE];
    let layout = CircuitLayout::of(circuit, &Folding::default(), room);
    let scale = layout.scale_in(room).min(2.2);
    let [left, top] = [0, 1].map(|axis| (room[axis] - scale * layout.size[axis]) / 2.0);
    context.transform(scale, 0.0, 0.0, scale, PLANE_SIDE + 2.0 * MARGIN + left, TOP + top)?;
    context.set_stroke_style_str(&colour("--wire"));
    context.stroke_with_path(&Path2d::new_with_path_string(&wires(&layout, |_| true))?);
    context.set_text_align("center");
    let [off, on] = paint::tile_colours(&frame.question.units, frame.question.class);
    for (slot, thumbnail) in layout.slots.iter().zip(thumbnails(circuit, &layout, &frame.question.data.bounds)) {
        let [x, y] = [slot.at[0] - TILE / 2.0, slot.at[1]];
        context.set_fill_style_str(&off);
        context.fill_rect(x, y, TILE, TILE);
        context.save();
        context.transform(TILE / THUMBNAIL_UNITS, 0.0, 0.0, TILE / THUMBNAIL_UNITS, x, y)?;
        context.set_fill_style_str(&on);
        context.fill_with_path_2d(&Path2d::new_with_path_string(&thumbnail)?);
        context.restore();
        context.stroke_rect(x, y, TILE, TILE);
        if let Node::Gate(op, _) = circuit.node(slot.node) {
            context.set_fill_style_str(&colour("--ink"));
            context.fill_rect(x, y + TILE, TILE, TAG);
            write(
                context,
                op.name(),
                [slot.at[0], y + TILE + TAG - 3.0],
                &format!("bold 10px {}", colour("--sans")),
                "--paper",
            )?;
        }
    }
    Ok(())
}
