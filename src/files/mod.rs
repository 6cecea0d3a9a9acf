//! The model of the view "Your files", and the work that it gives to its worker.

mod open;
mod ranges;
mod saving;
mod sheet;
mod study;
mod study_file;
#[cfg(test)]
mod tests;
mod training;
mod workspace;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::protocol::Service;
use crate::space::Request;
use crate::table::{Choices, Dialect, Split};

pub use open::{Opened, Refusal, Upload, too_large};
pub use ranges::{check_ranges, likely_ranges, slice_run};
pub use saving::{Kind, Source, Written};
pub use sheet::{Reading, Wishes, sampling};
pub use study::{Explained, Rows, Study};
pub use training::{Course, Progress};

#[derive(Serialize, Deserialize)]
pub enum Errand {
    Open(Vec<Arc<Upload>>),
    /// Reads a table again, with other wishes.
    Read(Arc<Upload>, Wishes),
    Split(Arc<Upload>, Dialect, Choices),
    Train(Course),
    Explain(Arc<Study>, Request),
    Write(Source, Kind),
}

/// One for each errand. An error is a message for the user.
#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Opened(Result<Opened, Refusal>),
    Read(Reading),
    Split(Result<Split, String>),
    Trained(Result<Progress, String>),
    Explained(Result<Explained, String>),
    Written(Result<Written, String>),
}

impl Service for Errand {
    type Reply = Outcome;

    const WORKER: &str = "files_worker";

    async fn serve(self, now: impl Fn() -> f64) -> Outcome {
        match self {
            Self::Open(uploads) => Outcome::Opened(open::open(&uploads)),
            Self::Read(upload, wishes) => Outcome::Read(Reading::of(&upload.bytes, &wishes)),
            Self::Split(upload, dialect, choices) => {
                Outcome::Split(sheet::split(&upload.bytes, dialect, &choices).map_err(text))
            }
            Self::Train(course) => Outcome::Trained(course.go_on(now).await),
            Self::Explain(study, request) => Outcome::Explained(study.explain(&request).await.map_err(text)),
            Self::Write(source, kind) => Outcome::Written(source.write(kind).await),
        }
    }
}

fn text(cause: impl ToString) -> String {
    cause.to_string()
}
