//! What the Build view asks of its worker.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::HandCircuit;
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{JobContext, Request, ViewsWorker};
use crate::circuit::Circuit;
use crate::data::Data;
use crate::page::lab::frame::{Frame, FrameRequest, FrameResponse};
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{Run, ViewSettings};

/// The grid's side, where the Lab shows a grid's circuit at its canvas's resolution.
const GRID_SIDE: usize = 400;

#[derive(Serialize, Deserialize)]
pub struct FitLinesRequest(pub HandCircuit, pub Arc<Data>);

impl Request for FitLinesRequest {
    type Response = HandCircuit;
    type Worker = ViewsWorker;
    const NAME: &str = "FitLines";

    async fn serve(self, _: JobContext) -> HandCircuit {
        self.0.fitted(&self.1).await
    }
}

/// Finds the circuit that the Lab shows, whether it is exact, short or edited.
#[derive(Serialize, Deserialize)]
pub struct ShownCircuitRequest(FrameRequest, ShortChoice);

impl ShownCircuitRequest {
    pub fn of(run: &Run, view: &ViewSettings) -> Self {
        Self(FrameRequest { trees: None, ..view.question(run, GRID_SIDE, false) }, view.short)
    }
}

impl Request for ShownCircuitRequest {
    type Response = Result<Circuit, Limit>;
    type Worker = ViewsWorker;
    const NAME: &str = "ShownCircuit";

    async fn serve(self, _: JobContext) -> Self::Response {
        let answer = FrameResponse::to(&self.0, &Budget::PAGE).await;
        let frame = Frame { question: self.0, answer }.refined(self.1).await;
        frame.shown().map(|shown| shown.finding.circuit().clone()).map_err(Limit::clone)
    }
}
