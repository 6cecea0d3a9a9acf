//! The worker of the first screen.

use sigma_zero::base::protocol::LabWorker;
use sigma_zero::page::lab::Replay;
use sigma_zero::page::lab::frame::FrameRequest;
use sigma_zero::page::lab::request::{ReplayPartRequest, TrainRequest, prepare_opening};
use sigma_zero::page::workers::runner::{WorkerService, worker_name};

fn main() {
    if worker_name() == "opening" {
        prepare_opening();
    }
    WorkerService::of(LabWorker)
        .with::<Replay>()
        .with::<ReplayPartRequest>()
        .with::<TrainRequest>()
        .with::<FrameRequest>()
        .serve();
}
