//! The view's one worker, and the files that it is fed.

use js_sys::Uint8Array;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::base::protocol::{Request, ViewsWorker};
use crate::page::browser::file_address;
use crate::page::digits::{ImageChunk, ImageSet, ImageStore, KeepImagesRequest};
use crate::page::widgets::Activity;
use crate::page::workers::client::{PendingResponse, StoredClient, WorkerClient, WorkerEvent};
use crate::page::workers::task::TaskError;

/// A worker with the images that it has been given.
#[derive(Clone, Copy)]
pub struct ImageWorker {
    pub client: StoredClient<ViewsWorker>,
    /// The page's own copy of the validation images, to show them.
    pub shown: StoredValue<ImageStore>,
    kept: StoredValue<Vec<ImageChunk>>,
    /// Counts the files that came damaged, which the browser may have cached.
    damaged_files: StoredValue<u32>,
}

impl ImageWorker {
    /// A worker that is not started yet.
    pub fn new() -> Self {
        let client = WorkerClient::stored();
        let kept = StoredValue::new(Vec::new());
        client.read_value().observe(move |event| {
            if let WorkerEvent::Failed(_) = event {
                kept.write_value().clear();
            }
        });
        Self { client, shown: StoredValue::default(), kept, damaged_files: StoredValue::new(0) }
    }

    /// Sends a request, which may use the images that have been kept.
    pub fn ask<R: Request<Worker = ViewsWorker>>(self, request: &R) -> PendingResponse<R::Response> {
        self.client.read_value().ask(request)
    }

    pub fn has_test_images(self) -> bool {
        self.kept.read_value().iter().any(|chunk| chunk.set() == ImageSet::Test)
    }

    /// Gives the worker the first so many training, validation and test images.
    pub async fn load(self, activity: Activity, counts: &[usize]) -> Result<(), TaskError> {
        // The worker loads while the files do.
        self.client.read_value().start();
        let sets = [ImageSet::Train, ImageSet::Validation, ImageSet::Test].into_iter().zip(counts);
        let missing =
            sets.flat_map(|(set, &count)| set.pieces(count)).filter(|chunk| !self.kept.read_value().contains(chunk));
        let requests: Vec<_> = missing.map(|chunk| (chunk, self.fetch(chunk.file(), "images"))).collect();
        let count = requests.len();
        for (done, (chunk, request)) in requests.into_iter().enumerate() {
            activity.say("Loading images");
            activity.share.set((count > 2).then_some(done as f64 / count as f64));
            let bytes = request.await?;
            if chunk.set() == ImageSet::Validation {
                self.shown.write_value().keep(chunk, &bytes).map_err(|cause| self.damaged(cause))?;
            }
            self.ask(&KeepImagesRequest(chunk, bytes)).await?.map_err(|cause| self.damaged(cause))?;
            self.kept.write_value().push(chunk);
        }
        Ok(())
    }

    /// The error for a damaged file. It makes the next try ask the server.
    pub fn damaged(self, cause: impl ToString) -> TaskError {
        *self.damaged_files.write_value() += 1;
        TaskError::transient(cause)
    }

    /// Fetches a file, which holds `what`. The request goes out at once, and not when the result is first awaited.
    pub fn fetch(self, file: String, what: &'static str) -> impl Future<Output = Result<Vec<u8>, TaskError>> {
        let address = file_address(&format!("digits/{file}"));
        // A first try has the address that the service worker uses, so the browser's cache serves both.
        let address = match self.damaged_files.get_value() {
            0 => address,
            count => format!("{address}&try={count}"),
        };
        let request = window().fetch_with_str(&address).into_future();
        async move {
            let body = async {
                let response =
                    Some(request.await.ok()?.unchecked_into::<web_sys::Response>()).filter(web_sys::Response::ok)?;
                Some(Uint8Array::new(&response.array_buffer().ok()?.await.ok()?).to_vec())
            };
            body.await
                .ok_or_else(|| TaskError::transient(format!("the {what} could not be loaded: check the connection")))
        }
    }
}
