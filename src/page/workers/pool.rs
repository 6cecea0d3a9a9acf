//! Shares a list of requests out among several workers.

use std::pin::Pin;
use std::task::Poll;

use leptos::prelude::window;

use super::client::{WorkerClient, WorkerError};
use crate::base::protocol::Request;

const MAX_WORKERS: usize = 16;

/// Serves the requests on a worker for each core, and gives `take` each response with the index of its request.
/// The workers end with the future.
pub async fn ask_all<R: Request>(requests: &[R], take: impl Fn(usize, R::Response)) -> Result<(), WorkerError> {
    let cores = (window().navigator().hardware_concurrency() as usize).clamp(2, MAX_WORKERS);
    let mut waiting = requests.iter().enumerate();
    let begin = |worker: WorkerClient<R::Worker>, (index, request): (usize, &R)| (index, worker.ask(request), worker);
    let mut in_hand: Vec<_> = waiting.by_ref().take(cores).map(|next| begin(WorkerClient::default(), next)).collect();
    while !in_hand.is_empty() {
        let first_answered = std::future::poll_fn(|context| {
            for (place, (_, pending, _)) in in_hand.iter_mut().enumerate() {
                if let Poll::Ready(response) = Pin::new(pending).poll(context) {
                    return Poll::Ready((place, response));
                }
            }
            Poll::Pending
        });
        let (place, response) = first_answered.await;
        let (index, _, worker) = in_hand.swap_remove(place);
        let response = response?;
        in_hand.extend(waiting.next().map(|next| begin(worker, next)));
        take(index, response);
    }
    Ok(())
}
