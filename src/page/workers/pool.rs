//! Shares a list of requests out among several workers.

use std::cell::RefCell;

use futures::future::try_join_all;
use leptos::prelude::window;

use super::client::{WorkerClient, WorkerError};
use crate::base::protocol::Request;

const MAX_WORKERS: usize = 16;

/// Serves the requests on a worker for each core, and gives `take` each response with the index of its request.
/// The workers end with the future.
pub async fn ask_all<R: Request>(requests: &[R], take: impl Fn(usize, R::Response)) -> Result<(), WorkerError> {
    let cores = (window().navigator().hardware_concurrency() as usize).clamp(2, MAX_WORKERS);
    let waiting = RefCell::new(requests.iter().enumerate());
    let next = || waiting.borrow_mut().next();
    let serve = async |worker: WorkerClient<R::Worker>| {
        while let Some((index, request)) = next() {
            take(index, worker.ask(request).await?);
        }
        Ok(())
    };
    try_join_all((0..cores).map(|_| serve(WorkerClient::default()))).await.map(drop)
}
