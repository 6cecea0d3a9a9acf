//! What a question asks of the workers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::plot::SlicePlot;
use super::{Asking, BUDGET};
use crate::analysis::{Finding, Rigour};
use crate::base::job::Limit;
use crate::base::protocol::{FilesWorker, ViewsWorker, requests};
use crate::classifier::{Answer, Classifier, LocalCircuit, Nearest, Outcome, Question, QuestionError, Surroundings};
use crate::io::link::LinkError;
use crate::io::model::OutputScale;
use crate::io::vnnlib::{self, SpecError};
use crate::network::Cuboid;

/// What a classifier does around a row.
#[derive(Serialize, Deserialize)]
pub struct AroundRow {
    pub nearest: Nearest,
    pub local: Option<LocalCircuit>,
}

requests! {
    FilesWorker;

    /// Opens the sample, or the question of a link, from its fragment.
    pub struct OpenAskingRequest(pub String);
    async fn serve(self, _) -> Result<Asking, LinkError> {
        Asking::from_place(&self.0)
    }

    /// Reads a VNN-LIB file for a model.
    pub struct ReadSpecRequest {
        #[serde(with = "serde_bytes")]
        pub bytes: Vec<u8>,
        pub scale: OutputScale,
    }
    async fn serve(self, _) -> Result<Question, SpecError> {
        vnnlib::read_for(&self.bytes, self.scale)
    }

    /// Answers a question, with its circuit, and reports its progress.
    pub struct AnswerRequest(pub Asking);
    async fn serve(self, context) -> Result<Answer, QuestionError> {
        let inquiry = self.0.inquiry(Rigour::Careful)?;
        let answer = inquiry.answer(&context.progress).await;
        Ok(inquiry.locate(answer, &context.progress).await)
    }

    /// Finds the circuit of an answer again, in exact arithmetic.
    pub struct ProveAnswerRequest(pub Asking);
    async fn serve(self, context) -> Result<Finding, Limit> {
        self.0.inquiry(Rigour::Proof).map_err(|_| Limit::Mismatch)?.true_set(&context.progress).await.map(|set| set.finding)
    }

    /// Finds how far a row's class is certain, and the exact circuit around the row.
    pub struct AroundRowRequest {
        pub classifier: Arc<Classifier>,
        pub row: Vec<f64>,
        pub ranges: Cuboid,
    }
    async fn serve(self, _) -> Result<AroundRow, Limit> {
        let surroundings = Surroundings::of(&self.classifier, &self.row, &self.ranges).map_err(|_| Limit::Overflow)?;
        Ok(AroundRow { nearest: surroundings.nearest(&BUDGET).await, local: surroundings.circuit(&BUDGET).await })
    }
}

// A slider cancels many of these, and the worker for files would end each time.
requests! {
    ViewsWorker;

    /// Draws where an outcome happens on a plane.
    pub struct SlicePictureRequest {
        pub classifier: Arc<Classifier>,
        pub outcome: Outcome,
        pub plot: SlicePlot,
    }
    async fn serve(self, _) -> Result<String, Limit> {
        self.plot.elements(&self.classifier, &self.outcome).await
    }
}
