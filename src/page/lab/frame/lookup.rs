//! A request with its response, and what can be looked up in them.

use super::{FrameRequest, FrameResponse, PlaneStructure, ShownCircuit};
use crate::analysis::plane::RegionId;
use crate::base::geometry::Point;
use crate::base::job::{Budget, Limit};
use crate::circuit::Circuit;
use crate::page::lab::Subject;

/// One analysed step. Every panel draws from one frame, so all show the same step.
#[derive(Debug)]
pub struct Frame {
    pub question: FrameRequest,
    pub answer: FrameResponse,
}

impl Frame {
    /// Analyses a network within the page's budget.
    pub async fn of(question: FrameRequest) -> Self {
        Self { answer: FrameResponse::to(&question, &Budget::PAGE).await, question }
    }

    pub fn structure(&self) -> Option<&PlaneStructure> {
        self.answer.structure.as_ref().ok()
    }

    pub fn shown(&self) -> Result<&ShownCircuit, &Limit> {
        self.answer.structure.as_ref().and_then(|structure| structure.shown.as_ref())
    }

    /// The circuit that gives labels.
    pub fn circuit(&self) -> Option<&Circuit> {
        self.shown().ok().map(|shown| shown.finding.circuit())
    }

    /// The circuit to draw. It has the ids of [`Self::circuit`], and still holds what the user has forced or deleted.
    pub fn drawn(&self) -> Option<&Circuit> {
        let circuit = self.circuit()?;
        Some(self.question.edited.as_ref().map_or(circuit, |edited| &edited.base))
    }

    /// Whether a subject is in this frame. It may come from an earlier one, or from a link.
    pub fn has(&self, subject: Subject) -> bool {
        let regions = self.structure().map(|structure| &structure.regions);
        match subject {
            Subject::Probe => true,
            Subject::Point(index) => index < self.question.data.train.len(),
            Subject::Neuron(neuron) => self.question.network.has(neuron),
            Subject::Region(region) => regions.is_some_and(|regions| region.index() < regions.len()),
            Subject::Piece(region) => regions.is_some_and(|regions| regions.is_on_boundary(region)),
            Subject::Node(node) => self.circuit().is_some_and(|circuit| circuit.has(node)),
        }
    }

    /// Whether a subject is the same thing in a later frame.
    pub fn shares(&self, subject: Subject, later: &Frame) -> bool {
        let [before, after] = [&self.question, &later.question];
        match subject {
            Subject::Probe => true,
            Subject::Point(_) => before.data == after.data,
            Subject::Neuron(_) => before.network.plan() == after.network.plan(),
            Subject::Region(_) | Subject::Piece(_) => {
                before.network == after.network && before.domain() == after.domain()
            }
            Subject::Node(_) => self.drawn() == later.drawn(),
        }
    }

    pub fn region_at(&self, point: Point) -> Option<RegionId> {
        let regions = &self.structure().filter(|_| self.question.domain().contains(point))?.regions;
        regions.with_state(&self.question.network.state(regions.states.layout(), &point).0)
    }

    pub fn training_point(&self, index: usize) -> (Point, bool) {
        let (input, label) = self.question.data.train.get(index);
        ([input[0], input[1]], label)
    }
}
