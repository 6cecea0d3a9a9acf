//! The Lab's surface view: the network's output, or a neuron's sum, as a folded sheet that can be turned.

use leptos::html;
use leptos::prelude::*;

use crate::base::geometry::Point;
use crate::draw::sheet::{FoldedSheet, SheetInk, SheetPicture, Viewpoint};
use crate::page::lab::ui::context::LabContext;
use crate::page::lab::ui::engine::Engine;
use crate::page::lab::ui::focus::Focus;
use crate::page::widgets::{Gesture, Shared, keys, put_pixels, shade, type_scale, watch_size};

/// It is drawn on the page's own thread, many times a second.
const MOST_PIXELS: f64 = 320_000.0;
const RADIANS_PER_PIXEL: f64 = 0.01;
const RADIANS_PER_KEY: f64 = 0.12;

/// The sheet on show, with the names of its inputs.
#[derive(Default)]
struct NamedSheet {
    sheet: FoldedSheet,
    is_output: bool,
    has_several_classes: bool,
    names: [String; 2],
}

impl NamedSheet {
    fn of(engine: Engine, focus: Focus) -> Option<Self> {
        let frame = engine.frame.get()?;
        let hidden = focus.neuron().filter(|neuron| neuron.layer() < frame.question.network.hidden().len());
        Some(Self {
            sheet: frame.sheet(hidden, &focus.window.get()).unwrap_or_default(),
            is_output: hidden.is_none(),
            has_several_classes: frame.question.has_several_classes(),
            names: frame.question.units.names().map(str::to_owned),
        })
    }

    fn note(&self) -> &'static str {
        match self.is_output {
            _ if self.sheet.0.is_empty() => "There is no sheet here: the regions are too many, or out of view.",
            true if self.has_several_classes => "The height is the chosen class's lead, cut at 0.",
            true => "The height is N, cut at 0. Drag to turn it.",
            false => "The height is this neuron's sum, cut at 0.",
        }
    }
}

#[component]
pub fn Sheet() -> impl IntoView {
    let LabContext { engine, focus, .. } = expect_context();
    // The last sheet stays while the Lab has no frame.
    let shown = Memo::new(move |before: Option<&Shared<NamedSheet>>| {
        let sheet = NamedSheet::of(engine, focus).map(Shared::new).or(before.cloned());
        sheet.unwrap_or_else(|| Shared::new(NamedSheet::default()))
    });
    let from = RwSignal::new(Viewpoint::default());
    let stage = NodeRef::new();
    let canvas = NodeRef::<html::Canvas>::new();
    let size = watch_size(stage);
    let name_places = RwSignal::new([[0.0; 2]; 2]);
    Effect::new(move |_| {
        let [width, height] = size.get();
        let density = (MOST_PIXELS / (width * height)).sqrt().min(2.0 * window().device_pixel_ratio());
        let pixels = [width, height].map(|side| (side * density) as usize);
        let canvas = canvas.get().filter(|_| pixels.iter().all(|&side| side > 0))?;
        let shown = shown.read();
        let picture = SheetPicture::of(&shown.sheet, from.get(), pixels, 1.1 * density * type_scale());
        let place = |corner| [0, 1].map(|axis| picture.project(corner)[axis] / density);
        name_places.set([[0.5, -0.07, 0.0], [1.07, 0.5, 0.0]].map(place));
        // Far fewer colours than pixels.
        let mut palette = [[None; 256]; 4];
        let colour = |&(ink, strength): &(SheetInk, u8)| {
            *palette[ink as usize][usize::from(strength)]
                .get_or_insert_with(|| shade::sheet(ink, strength, shown.is_output))
        };
        put_pixels(&canvas, pixels[0], &picture.pixels.iter().map(colour).collect::<Vec<_>>())
    });

    let turn = move |by: Point, unit: f64| from.update(|from| *from = from.moved(by.map(|part| part * unit)));
    let on_key = move |event: web_sys::KeyboardEvent| {
        if let Some(way) = keys::arrow(&event) {
            turn(way.map(|part| part as f64), RADIANS_PER_KEY);
        } else if event.key() == "Home" {
            event.prevent_default();
            from.set(Viewpoint::default());
        }
    };
    let gesture = Gesture::default();
    let name = move |axis: usize| {
        let place = move || format!("left:{:.0}px;top:{:.0}px", name_places.get()[axis][0], name_places.get()[axis][1]);
        view! { <i style=place>{move || shown.read().names[axis].clone()}</i> }
    };
    view! {
        <div
            class="stage"
            node_ref=stage
            role="img"
            prop:tabIndex=0
            aria-label="The folded sheet. Arrow keys turn it, and Home puts it back."
            on:pointerdown=move |event| gesture.press(&event)
            on:pointermove=move |event| gesture.follow(&event).iter().for_each(|motion| turn(motion.pan, RADIANS_PER_PIXEL))
            on:pointerup=move |event| gesture.release(&event)
            on:pointercancel=move |event| gesture.release(&event)
            on:keydown=on_key
        >
            <canvas node_ref=canvas></canvas>
            {[0, 1].map(name)}
        </div>
        <p>{move || shown.read().note()}</p>
    }
}
