//! A request with its response, and what can be looked up in them.

use std::borrow::Cow;

use super::{FrameRequest, FrameResponse, PlaneStructure, Redrawing, ShownCircuit};
use crate::analysis::plane::{CircuitSplitter, RegionId};
use crate::base::geometry::{Point, Polygons};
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

    /// The short circuits of every class, if they are on show.
    pub fn redrawing(&self) -> Option<&Redrawing> {
        self.shown().ok()?.redrawing.as_ref()
    }

    /// Classes with their areas, to be painted in this order on the `ground` of the analysis.
    pub fn areas<'a>(&'a self, ground: &'a Polygons) -> Vec<(usize, Cow<'a, Polygons>)> {
        let bounds = &self.question.data.bounds;
        if let Some(Redrawing { classes, .. }) = self.redrawing() {
            let area =
                |circuit| CircuitSplitter::for_pictures(circuit, *bounds, 1000.0).picture(circuit.root(), bounds);
            let cases = classes.cases.iter().rev().map(|case| (case.class, Cow::Owned(area(&case.circuit))));
            return [(classes.otherwise, Cow::Borrowed(ground))].into_iter().chain(cases).collect();
        }
        let chosen = self.structure().map_or(&self.answer.sketch, |structure| &structure.true_set);
        match self.structure().and_then(|structure| structure.territories.as_ref()) {
            Some(all) => all.areas.iter().map(Cow::Borrowed).enumerate().collect(),
            None if self.question.has_several_classes() => vec![(self.question.class, Cow::Borrowed(chosen))],
            None => vec![(0, Cow::Borrowed(ground)), (1, Cow::Borrowed(chosen))],
        }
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
                before.network == after.network && before.class == after.class && before.domain() == after.domain()
            }
            Subject::Node(_) => self.drawn() == later.drawn(),
        }
    }

    pub fn region_at(&self, point: Point) -> Option<RegionId> {
        let regions = &self.structure().filter(|_| self.question.domain().contains(point))?.regions;
        regions.with_state(&self.question.planar().state(regions.states.layout(), &point).0)
    }

    /// Where a training point is drawn, and its class.
    pub fn training_point(&self, index: usize) -> (Point, usize) {
        self.question.data.train.marks().nth(index).expect("the point is in the frame")
    }
}
