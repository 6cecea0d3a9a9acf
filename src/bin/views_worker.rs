//! The worker for the mathematics that the first screen does not need.

use sigma_zero::base::protocol::ViewsWorker;
use sigma_zero::data::DataSpec;
use sigma_zero::page::workers::runner::WorkerService;
use sigma_zero::page::{build, capacity, digits, lab, shattering};

fn main() {
    WorkerService::of(ViewsWorker)
        .with::<capacity::MeasureRequest>()
        .with::<capacity::GuaranteeRequest>()
        .with::<capacity::SweepTrial>()
        .with::<build::FitLinesRequest>()
        .with::<build::ShownCircuitRequest>()
        .with::<digits::KeepImagesRequest>()
        .with::<digits::TrainDigitsRequest>()
        .with::<digits::StudyDigitsRequest>()
        .with::<digits::ProveDigitsRequest>()
        .with::<digits::ShortenDigitsRequest>()
        .with::<digits::RepairDigitsRequest>()
        .with::<digits::TestDigitsRequest>()
        .with::<digits::ImagePlaneRequest>()
        .with::<shattering::CheckMaassRequest>()
        .with::<shattering::FitDotsRequest>()
        .with::<lab::refine::ProofRequest>()
        .with::<lab::refine::ShortsRequest>()
        .with::<lab::refine::DifferenceRequest>()
        .with::<lab::RepairRequest>()
        .with::<lab::request::FullFrameRequest>()
        .with::<lab::TimingRequest>()
        .with::<DataSpec>()
        .serve();
}
