//! The model of the view "Your files", and the work that it gives to its worker.

pub mod asking;
mod circuit_picture;
mod lab_report;
mod open;
mod plane_picture;
mod ranges;
mod reading;
mod request;
mod rule_file;
pub mod rules;
mod samples;
mod saving;
#[cfg(test)]
mod tests;
mod to_lab;
#[cfg(feature = "page")]
pub(super) mod ui;
mod workspace;

pub use open::{FileRefusal, OpenedFile, Upload, too_large};
pub use ranges::{check_ranges, likely_ranges, slice_name, slice_run};
pub use reading::{ReadOptions, TableReading};
pub use request::{
    ExactCircuitRequest, ExportRequest, FitRulesRequest, OpenFilesRequest, PairRefusal, PairRequest, PairedStudy,
    ReadTableRequest, SplitTableRequest, TrainTableRequest,
};
pub use rule_file::{ExactChoice, RuleSettings, RuleWorkspace};
pub use samples::SampleTable;
pub use saving::{ExportError, ExportKind, ExportSource, ExportedFile};
pub use to_lab::{SampleRunRequest, SplitClassesRequest};
