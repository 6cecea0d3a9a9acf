//! Drawing on a canvas in the coordinates of the input space, at the screen's full density.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, ResizeObserver};

use super::theme::{colour, follow_theme, line_weight};
use crate::base::geometry::{Bounds, BoxClipper, Point, Vertex};
use crate::page::browser::listen;

/// The colour and the dashes of a layer's neuron lines. Both differ, so that colour is never the only sign.
pub fn layer_style(layer: usize) -> (String, &'static [f64]) {
    const DASHES: [&[f64]; 3] = [&[], &[5.0, 2.5], &[1.5, 2.0]];
    (colour(["--layers-a", "--layers-b", "--layers-c", "--layers-d"][layer % 4]), DASHES[layer % 3])
}

/// An element's size in CSS pixels. It also fires when the window moves to a screen of another density.
pub fn watch_size(element: NodeRef<html::Div>) -> ReadSignal<Point> {
    let (size, set_size) = signal([0.0; 2]);
    let measure = move || {
        if let Some(element) = element.try_get_untracked().flatten() {
            set_size.set([element.client_width(), element.client_height()].map(f64::from));
        }
    };
    let observer = ResizeObserver::new(Closure::<dyn Fn()>::new(measure).into_js_value().unchecked_ref()).ok();
    Effect::new(move || {
        if let Some((observer, element)) = observer.as_ref().zip(element.get()) {
            observer.observe(&element);
        }
    });
    listen(ev::resize, move |_| measure());
    size
}

/// Whatever draws is drawn again when the theme changes.
fn context_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    follow_theme();
    canvas.get_context("2d").ok()??.dyn_into().ok()
}

/// Makes a canvas `width` pixels wide and fills it, row by row.
pub fn put_pixels(canvas: &HtmlCanvasElement, width: usize, pixels: &[[u8; 4]]) -> Option<()> {
    canvas.set_width(width as u32);
    canvas.set_height((pixels.len() / width) as u32);
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), width as u32).ok()?;
    context_of(canvas)?.put_image_data(&image, 0.0, 0.0).ok()
}

pub struct Painter {
    pub context: CanvasRenderingContext2d,
    pub window: Bounds,
    pub size: Point,
}

impl Painter {
    /// Clears a canvas that is `size` CSS pixels large and shows `window`.
    pub fn new(canvas: &HtmlCanvasElement, size: Point, window: Bounds) -> Option<Self> {
        let density = leptos::prelude::window().device_pixel_ratio();
        let [width, height] = size.map(|side| (side * density).round() as u32);
        if (canvas.width(), canvas.height()) != (width, height) {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        let context = context_of(canvas).filter(|_| width > 0 && height > 0)?;
        context.set_transform(f64::from(width) / size[0], 0.0, 0.0, f64::from(height) / size[1], 0.0, 0.0).ok()?;
        context.clear_rect(0.0, 0.0, size[0], size[1]);
        context.begin_path();
        Some(Self { context, window, size })
    }

    pub fn pixel(&self, point: Point) -> Point {
        self.window.pixel(point, self.size)
    }

    /// Adds the visible part of some polygons to the path.
    pub fn polygons<'a>(&self, polygons: impl IntoIterator<Item = &'a [Vertex]>) -> &Self {
        let mut clipper = BoxClipper::new(self.window);
        for polygon in polygons {
            if let Some(visible) = clipper.clip(polygon) {
                // Not `close_path`, which takes Chromium time in proportion to the whole path so far.
                self.polyline(visible.iter().chain(visible.first()).map(|vertex| self.pixel(vertex.point())));
            }
        }
        self
    }

    pub fn rectangle(&self, bounds: &Bounds) -> &Self {
        self.polygons([&bounds.corners().map(Vertex::at)[..]])
    }

    pub fn segments(&self, segments: impl IntoIterator<Item = [Vertex; 2]>) -> &Self {
        for ends in segments.into_iter().filter_map(|segment| self.window.clip_segment(segment)) {
            self.polyline(ends.map(|end| self.pixel(end)));
        }
        self
    }

    /// In pixels.
    pub fn polyline(&self, pixels: impl IntoIterator<Item = Point>) -> &Self {
        for (index, [x, y]) in pixels.into_iter().enumerate() {
            if index == 0 { self.context.move_to(x, y) } else { self.context.line_to(x, y) }
        }
        self
    }

    /// Radii are in pixels.
    pub fn ring(&self, centre: Point, radii: Point) -> &Self {
        let [x, y] = self.pixel(centre);
        self.context.move_to(x + radii[0], y);
        let _ = self.context.ellipse(x, y, radii[0], radii[1], 0.0, 0.0, std::f64::consts::TAU);
        self
    }

    /// Fills the path and starts a new one.
    pub fn fill(&self, colour: &str) {
        self.context.set_fill_style_str(colour);
        self.context.fill();
        self.context.begin_path();
    }

    /// Strokes the path and starts a new one.
    pub fn stroke(&self, colour: &str, width: f64, dashes: &[f64]) {
        self.outline(colour, width, dashes);
        self.context.begin_path();
    }

    /// Strokes the path and keeps it.
    pub fn outline(&self, colour: &str, width: f64, dashes: &[f64]) -> &Self {
        self.context.set_stroke_style_str(colour);
        let weight = line_weight();
        self.context.set_line_width(width * weight);
        self.context.set_line_cap(if width >= 2.0 && dashes.is_empty() { "round" } else { "butt" });
        let dashes: js_sys::Array = dashes.iter().map(|&dash| JsValue::from(dash * weight)).collect();
        let _ = self.context.set_line_dash(&dashes);
        self.context.stroke();
        self
    }

    /// Fills the path with slanting lines and starts a new one.
    pub fn hatch(&self, colour: &str, spacing: f64) {
        self.context.save();
        self.context.clip();
        self.context.begin_path();
        let [width, height] = self.size;
        let spacing = spacing * line_weight();
        for line in 0..((width + height) / spacing) as u32 {
            let x = f64::from(line) * spacing;
            self.polyline([[x, 0.0], [x - height, height]]);
        }
        self.stroke(colour, 1.3, &[]);
        self.context.restore();
    }
}
