//! What the Build view asks of its worker.

use std::sync::Arc;

use super::HandCircuit;
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{ViewsWorker, requests};
use crate::circuit::Circuit;
use crate::data::Data;
use crate::page::lab::frame::{Frame, FrameRequest, FrameResponse};
use crate::page::lab::refine::ShortChoice;
use crate::page::lab::{Run, ViewSettings};

/// The grid's side, where the Lab shows a grid's circuit at its canvas's resolution.
const GRID_SIDE: usize = 400;

requests! {
    ViewsWorker;

    /// Moves a circuit's lines to some points.
    pub struct FitLinesRequest(pub HandCircuit, pub Arc<Data>);
    async fn serve(self, _) -> HandCircuit {
        self.0.fitted(&self.1).await
    }

    /// Finds the circuit that the Lab shows, whether it is exact, short or edited.
    pub struct ShownCircuitRequest(FrameRequest, ShortChoice);
    async fn serve(self, _) -> Result<Circuit, Limit> {
        let answer = FrameResponse::to(&self.0, &Budget::PAGE).await;
        let frame = Frame { question: self.0, answer }.refined(self.1).await;
        frame.shown().map(|shown| shown.finding.circuit().clone()).map_err(Limit::clone)
    }
}

impl ShownCircuitRequest {
    pub fn of(run: &Run, view: &ViewSettings) -> Self {
        Self(FrameRequest { trees: None, ..view.question(run, GRID_SIDE, false) }, view.short)
    }
}
