//! The worker that reads and writes files. Its parsers are large, so no other module has them.

use sigma_zero::apps::{files, rules};
use sigma_zero::base::protocol::FilesWorker;
use sigma_zero::page::workers::runner::WorkerService;

fn main() {
    WorkerService::of(FilesWorker)
        .with::<files::OpenFilesRequest>()
        .with::<files::ReadTableRequest>()
        .with::<files::SplitTableRequest>()
        .with::<files::SampleTable>()
        .with::<files::TrainTableRequest>()
        .with::<files::PairRequest>()
        .with::<files::FitRulesRequest>()
        .with::<rules::DifferingVolume>()
        .with::<files::ExactCircuitRequest>()
        .with::<files::ExportRequest>()
        .serve();
}
