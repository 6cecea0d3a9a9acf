//! The requests that each worker serves.

use super::runner::{WorkerService, worker_name};
use crate::base::protocol::{FilesWorker, LabWorker, ViewsWorker};
use crate::data::DataSpec;
use crate::page::lab::Replay;
use crate::page::lab::frame::FrameRequest;
use crate::page::lab::request::{ReplayPartRequest, TrainRequest, prepare_opening};
use crate::page::{build, capacity, digits, files, lab, lessons, shattering};

/// The worker of the first screen.
pub fn serve_lab() {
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

/// The worker for the mathematics that the first screen does not need.
pub fn serve_views() {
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
        .with::<lab::request::PictureRequest>()
        .with::<lab::TimingRequest>()
        .with::<lessons::MarkRequest>()
        .with::<DataSpec>()
        .with::<files::asking::SlicePictureRequest>()
        .serve();
}

/// The worker that reads and writes files. Its parsers are large, so no other module has them.
pub fn serve_files() {
    WorkerService::of(FilesWorker)
        .with::<files::OpenFilesRequest>()
        .with::<files::ReadTableRequest>()
        .with::<files::SplitTableRequest>()
        .with::<files::SplitClassesRequest>()
        .with::<files::SampleTable>()
        .with::<files::SampleRunRequest>()
        .with::<files::TrainTableRequest>()
        .with::<files::PairRequest>()
        .with::<files::FitRulesRequest>()
        .with::<files::rules::DifferingVolume>()
        .with::<files::ExactCircuitRequest>()
        .with::<files::ExportRequest>()
        .with::<lessons::ReadTextRequest>()
        .with::<files::asking::OpenAskingRequest>()
        .with::<files::asking::ReadSpecRequest>()
        .with::<files::asking::AnswerRequest>()
        .with::<files::asking::ProveAnswerRequest>()
        .with::<files::asking::AroundRowRequest>()
        .serve();
}
