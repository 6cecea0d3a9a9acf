//! An image or a letter as the data. The browser draws it small, and a worker finds its classes.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, HtmlImageElement, Url};

use super::state::LabState;
use crate::base::text::sentence;
use crate::data::ClassPicture;
use crate::page::lab::request::PictureRequest;
use crate::page::lab::{Painting, Run};
use crate::page::workers::client::WorkerClient;
use crate::page::workers::task::{Task, TaskError};

const SIDE: f64 = ClassPicture::IMAGE_SIDE as f64;
const MAX_BYTES: f64 = 50e6;

/// Opens pictures in the Lab, one at a time.
#[derive(Clone, Copy)]
pub struct PictureOpener {
    lab: LabState,
    task: Task,
}

impl PictureOpener {
    pub fn provide(lab: LabState) -> Self {
        let opener = Self { lab, task: Task::default() };
        Effect::new(move || opener.task.cause().iter().for_each(|cause| lab.notices.warn(sentence(cause))));
        provide_context(opener);
        opener
    }

    pub fn open_image(self, file: File) {
        self.task.run(async move {
            if file.size() > MAX_BYTES {
                return Err(TaskError::permanent("the image is over 50 MB, which is the limit"));
            }
            let cause = "the browser cannot read this image: save it as PNG or JPEG";
            self.learn(image_request(&file).await.map_err(|_| TaskError::permanent(cause))?).await
        });
    }

    fn open_text(self, text: String) {
        self.task.run(async move {
            self.learn(text_request(&text).map_err(|_| TaskError::permanent("the browser cannot draw this letter"))?)
                .await
        });
    }

    async fn learn(self, request: PictureRequest) -> Result<(), TaskError> {
        let picture = WorkerClient::default().ask(&request).await?.map_err(TaskError::permanent)?;
        let old = untrack(|| self.lab.run());
        let setup = if old.painting().picture().is_some() { old.setup } else { old.setup.for_picture() };
        self.lab.start("the change of data", Run::new(setup, Painting::of_picture(picture)));
        self.lab.playing.set(true);
        Ok(())
    }
}

fn blank_canvas([width, height]: [f64; 2]) -> Result<CanvasRenderingContext2d, JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    Ok(canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into())
}

/// The file's name stays out of it, since a link holds the picture's.
async fn image_request(file: &File) -> Result<PictureRequest, JsValue> {
    let (image, address) = (HtmlImageElement::new()?, Url::create_object_url_with_blob(file)?);
    image.set_src(&address);
    let decoded = image.decode().await;
    Url::revoke_object_url(&address)?;
    decoded?;
    // A drawing may have no size of its own.
    let size = [image.natural_width(), image.natural_height()].map(|side| f64::from(side.max(1)));
    let [width, height] = size.map(|side| (side * SIDE / size[0].max(size[1])).round().max(1.0));
    let context = blank_canvas([width, height])?;
    // Enlarging a small image smoothly would invent colours.
    context.set_image_smoothing_enabled(size[0] > width || size == [1.0; 2]);
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let pixels = context.get_image_data(0.0, 0.0, width, height)?.data().0;
    Ok(PictureRequest { name: "your picture".to_owned(), pixels, width: width as usize, is_text: false })
}

/// As large as fits, in the middle.
fn text_request(text: &str) -> Result<PictureRequest, JsValue> {
    let context = blank_canvas([SIDE; 2])?;
    context.set_fill_style_str("#fff");
    context.fill_rect(0.0, 0.0, SIDE, SIDE);
    context.set_fill_style_str("#000");
    context.set_font("bold 100px sans-serif");
    let ink = context.measure_text(text)?;
    let [left, right] = [-ink.actual_bounding_box_left(), ink.actual_bounding_box_right()];
    let [top, bottom] = [-ink.actual_bounding_box_ascent(), ink.actual_bounding_box_descent()];
    let scale = 0.78 * SIDE / (right - left).max(bottom - top).max(1.0);
    let [across, down] = [left + right, top + bottom].map(|ends| (SIDE - scale * ends) / 2.0);
    context.set_transform(scale, 0.0, 0.0, scale, across, down)?;
    context.fill_text(text, 0.0, 0.0)?;
    let pixels = context.get_image_data(0.0, 0.0, SIDE, SIDE)?.data().0;
    Ok(PictureRequest { name: format!("the letter {text}"), pixels, width: SIDE as usize, is_text: true })
}

/// The field for a letter, and the button for an image.
#[component]
pub fn PictureChoice(
    /// It is called once either has been given.
    #[prop(into)]
    done: Callback<()>,
) -> impl IntoView {
    let opener = expect_context::<PictureOpener>();
    let (letter, picker) = (NodeRef::<html::Input>::new(), NodeRef::<html::Input>::new());
    let learn = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let text = letter.get().map(|field| field.value().trim().to_owned()).filter(|text| !text.is_empty());
        opener.open_text(text.unwrap_or_else(|| "A".to_owned()));
        done.run(());
    };
    let picked = move |_| {
        picker.get().and_then(|picker| picker.files()?.get(0)).into_iter().for_each(|file| opener.open_image(file));
        done.run(());
    };
    view! {
        <form on:submit=learn>
            <input type="text" node_ref=letter aria-label="A letter" placeholder="A" maxlength="4" />
            <button class="picture">"Learn a letter"</button>
            <button class="picture" type="button" on:click=move |_| picker.get().iter().for_each(|picker| picker.click())>
                "Choose an image"
            </button>
            <input type="file" accept="image/*" hidden node_ref=picker on:change=picked />
            <p class="quiet">"Or drop or paste one. It stays on your device."</p>
        </form>
    }
}
