//! Turns written files into addresses, and an SVG into a PNG.

use js_sys::{Promise, Uint8Array};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement, Url};

use crate::page::files::{ExportKind, ExportedFile};
use crate::page::widgets::address_of;

const SHARPNESS: f64 = 2.0;
/// What phones allow a canvas.
const MAX_PIXELS: f64 = 16e6;
const MAX_SIDE: f64 = 16_000.0;

pub fn address(kind: ExportKind, file: &ExportedFile) -> Result<String, JsValue> {
    address_of(kind.file().1, Uint8Array::from(&file.bytes[..]))
}

/// Takes over the address of an SVG, and gives that of its PNG.
pub async fn png(svg: String) -> Result<String, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&svg);
    let decoded = image.decode().await;
    Url::revoke_object_url(&svg)?;
    decoded?;
    let [width, height] = [image.natural_width(), image.natural_height()].map(f64::from);
    let scale = SHARPNESS.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
    let [width, height] = [width, height].map(|size| (size * scale).floor());
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let encoded = Promise::new(&mut |done, fail| {
        if let Err(error) = canvas.to_blob(&done) {
            let _ = fail.call1(&JsValue::NULL, &error);
        }
    });
    Url::create_object_url_with_blob(&encoded.await?.dyn_into::<Blob>()?)
}
