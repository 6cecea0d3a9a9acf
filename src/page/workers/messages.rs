//! The messages between a page and a worker. Besides these, a worker posts a bare string to say why it has stopped.

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

/// Tells one client's jobs apart.
pub type JobId = u32;

/// What a page posts.
#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    /// With the request's name, and the request.
    Start(JobId, String, #[serde(with = "serde_wasm_bindgen::preserve")] JsValue),
    Cancel(JobId),
}

/// What a worker posts.
#[derive(Serialize, Deserialize)]
pub enum ToPage {
    /// Messages sent before this would be lost.
    Ready { build: String },
    /// With a share from 0 to 1.
    Progress(JobId, f64),
    /// With the response.
    Done(JobId, #[serde(with = "serde_wasm_bindgen::preserve")] JsValue),
}

/// A value as it is posted or stored.
pub fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("the value is plain data")
}
