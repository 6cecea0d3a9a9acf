//! The page's end of the line to the worker.

use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, MessageEvent, Url, Worker};

use crate::protocol::{BUILD, JobId, Reply, ToPage, ToWorker};

pub enum News {
    /// Messages sent before this would be lost.
    Ready,
    Done(JobId, Reply),
    Failed(String),
}

pub struct Remote(Worker);

impl Remote {
    pub fn start(hear: impl Fn(News) + Clone + 'static) -> Result<Self, JsValue> {
        let worker = Worker::new(&boot_script()?)?;
        let hear_error = hear.clone();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| hear(read(event.data())));
        let on_error = Closure::<dyn Fn()>::new(move || hear_error(News::Failed("its script failed".to_owned())));
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        Ok(Self(worker))
    }

    pub fn send(&self, message: &ToWorker) {
        let value = serde_wasm_bindgen::to_value(message).expect("requests are plain data");
        self.0.post_message(&value).expect("requests can be cloned");
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.0.set_onmessage(None);
        self.0.set_onerror(None);
        self.0.terminate();
    }
}

fn read(data: JsValue) -> News {
    if let Some(cause) = data.as_string() {
        return News::Failed(cause);
    }
    match serde_wasm_bindgen::from_value(data) {
        Ok(ToPage::Ready { build }) if build == BUILD => News::Ready,
        Ok(ToPage::Done(id, reply)) => News::Done(id, reply),
        _ => News::Failed("it is from another release than this page, so reload".to_owned()),
    }
}

/// A worker started from a Blob also works in a page opened from a file. Its files' names carry no hash, so the
/// build goes in the query, where it defeats a cached copy.
fn boot_script() -> Result<String, JsValue> {
    let page = document().base_uri()?.unwrap_or_default();
    let quoted = |file: &str| {
        let address = Url::new_with_base(&format!("{file}?build={BUILD}"), &page)?.href();
        js_sys::JSON::stringify(&address.into()).map(String::from)
    };
    let script = format!(
        "(async () => {{ importScripts({}); await wasm_bindgen({{ module_or_path: {} }}); }})()\
         .catch(() => postMessage('its files could not be loaded'));",
        quoted("worker.js")?,
        quoted("worker_bg.wasm")?
    );
    let options = BlobPropertyBag::new();
    options.set_type("text/javascript");
    Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(
        &js_sys::Array::of1(&script.into()),
        &options,
    )?)
}
