//! What is worked out once training rests: the proof, short circuits, and the difference from a pinned run.
//!
//! The code is large, so a worker that the first screen does not load serves these requests.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::{Frame, FrameRequest, PlaneStructure, ShownCircuit, distinct_lines, lead_of};
use super::redraw::{in_drawing_order, redrawings};
use crate::analysis::plane::PlaneAnalysis;
use crate::analysis::short::refit_smaller;
use crate::analysis::{Analysis, Claim, Difference, Extent, Finding, Form, Origin, Rigour};
use crate::base::geometry::{Bounds, PlaneDomain, Polygons, Scope};
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{ViewsWorker, requests};
use crate::capacity::MOST_REFITTED_USES;
use crate::data::Data;
use crate::network::Network;

/// An exact circuit of more atoms than this opens with its short form in front.
const READABLE_ATOMS: usize = 16;

/// Which of a frame's short circuits is shown in the place of its exact one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShortChoice {
    #[default]
    Never,
    /// The one that keeps every training point's label, if the exact circuit is too large to read.
    IfLarge,
    /// The largest of at most so many atoms.
    Atoms(u16),
}

impl ShortChoice {
    pub fn is_never(&self) -> bool {
        *self == Self::Never
    }

    /// Whether a frame's exact circuit is to give way, if it has short ones.
    pub fn applies_to(self, frame: &Frame) -> bool {
        let FrameRequest { form, simplify, edited, .. } = &frame.question;
        // A redrawing takes the place of the exact territories, so it must be asked for.
        let is_large =
            !frame.is_redrawn() && frame.circuit().is_some_and(|circuit| circuit.size().atoms > READABLE_ATOMS);
        let is_wanted = matches!(self, Self::Atoms(_)) || self == Self::IfLarge && is_large;
        is_wanted && *form == Form::Minimal && *simplify == 0 && edited.is_none()
    }

    /// `shorts` come largest first.
    pub fn pick(self, shorts: &[ShownCircuit]) -> Option<&ShownCircuit> {
        match self {
            Self::Never => None,
            Self::IfLarge => shorts.first().filter(|short| short.changed_points.is_empty()),
            Self::Atoms(most) => shorts.iter().find(|short| short.atoms() <= most.into()).or(shorts.last()),
        }
    }
}

requests! {
    ViewsWorker;

    /// Refits a network's minimal circuit with ever fewer atoms.
    pub struct ShortsRequest {
        network: Network,
        data: Arc<Data>,
        scope: Scope,
        /// The class on show, if every class is to be redrawn.
        redraws: Option<usize>,
    }
    async fn serve(self, _) -> Result<Vec<ShownCircuit>, Limit> {
        self.answer().await
    }

    /// Checks a network's circuit, or that of each of its classes, in exact arithmetic.
    pub struct ProofRequest {
        network: Network,
        domain: PlaneDomain,
        form: Form,
    }
    async fn serve(self, _) -> Result<LabProof, Limit> {
        self.answer().await
    }

    /// Finds where two networks' labels differ in a box: the share of the box, and its cells.
    pub struct DifferenceRequest {
        networks: [Network; 2],
        bounds: Bounds,
    }
    async fn serve(self, _) -> Result<(f64, Polygons), Limit> {
        let classes = self.networks[0].outputs();
        let (mut share, mut cells) = (0.0, Polygons::default());
        for class in 0..classes {
            let [first, second] = self.networks.each_ref().map(|network| lead_of(network, class));
            let found = Difference::of([&first, &second], &Extent::Box(self.bounds.into()), &Budget::PAGE).await?;
            // A cell can be too thin for its area to be written.
            share += found.witness.map_or(0.0, |_| found.share.unwrap_or_default().max(f64::MIN_POSITIVE));
            found.polygons.iter().for_each(|cell| cells.push(cell));
        }
        // Of several classes, each cell is lost by one and won by another.
        Ok((if classes > 1 { share / 2.0 } else { share }, cells))
    }
}

impl ShortsRequest {
    pub fn of(frame: &Frame) -> Option<Self> {
        let FrameRequest { network, data, scope, live, class, .. } = &frame.question;
        let structure = frame.structure()?;
        let classes = structure.territories.iter().flat_map(|all| &all.findings);
        let uses = classes.map(|finding| finding.circuit().size().uses).fold(structure.minimal_size?.uses, usize::max);
        // With one input each threshold is the end of an interval, and none could stand for two.
        let is_possible = !live
            && !data.train.is_empty()
            && network.inputs() == 2
            && structure.lines()? > 1
            && uses <= MOST_REFITTED_USES;
        let redraws = frame.is_redrawn().then_some(*class);
        is_possible.then(|| Self { network: network.clone(), data: data.clone(), scope: *scope, redraws })
    }

    /// Largest first, each compared with the network.
    pub async fn answer(&self) -> Result<Vec<ShownCircuit>, Limit> {
        let domain = PlaneDomain { bounds: self.data.bounds, scope: self.scope };
        if let Some(class) = self.redraws {
            return redrawings(&self.network, &self.data, domain, class).await;
        }
        let analysis = PlaneAnalysis::new(&self.network, domain, &Budget::PAGE).await?;
        let exact = analysis.minimal().await?;
        let points: Vec<_> = self.data.train.points().map(|(point, _)| point).collect();
        let mut shorts = Vec::new();
        for circuit in refit_smaller(exact.circuit(), &points).await {
            if circuit.size().atoms < exact.circuit().size().atoms {
                let check = analysis.check(in_drawing_order(&circuit, &domain), Origin::Approximate).await?;
                shorts.push(ShownCircuit::new(&self.network, &self.data, check));
            }
        }
        Ok(shorts)
    }
}

/// Proven circuits, and the true counts.
#[derive(Serialize, Deserialize)]
pub struct LabProof {
    /// One for each of the network's outputs.
    pub findings: Vec<Finding>,
    /// |Σ| and |Σ₀|, if there is one output.
    counts: Option<[usize; 2]>,
    /// The lines that the circuits have between them.
    lines: usize,
}

impl ProofRequest {
    /// There is none for a circuit that does not claim to be the network.
    pub fn of(frame: &Frame) -> Option<Self> {
        let FrameRequest { network, form, simplify, edited, live, .. } = &frame.question;
        let is_claimed = *form != Form::Grid && (*simplify == 0 || *form == Form::Paper) && edited.is_none();
        let is_in_reach = matches!(frame.shown(), Ok(_) | Err(Limit::Unverifiable | Limit::DegenerateLines(_)));
        (!live && is_claimed && is_in_reach).then(|| Self {
            network: network.clone(),
            domain: frame.question.domain(),
            form: *form,
        })
    }

    pub async fn answer(&self) -> Result<LabProof, Limit> {
        let (mut findings, mut counts) = (Vec::new(), None);
        for class in 0..self.network.outputs() {
            let lead = lead_of(&self.network, class);
            let mut analysis = Analysis::in_plane(&lead, self.domain, Rigour::Proof, &Budget::PAGE).await?;
            findings.push(analysis.find(self.form).await?);
            let found = analysis.overview().counts.as_ref().ok_or(Limit::Unverifiable)?;
            counts = (self.network.outputs() == 1).then(|| [found.regions, found.boundary.len()]);
        }
        Ok(LabProof { lines: distinct_lines(findings.iter().map(Finding::circuit), &self.domain), findings, counts })
    }
}

impl LabProof {
    /// That of the class on show in a frame.
    fn finding_for(&self, frame: &Frame) -> &Finding {
        &self.findings[if frame.question.has_several_classes() { frame.question.class } else { 0 }]
    }

    /// Whether it found more than that the frame was right.
    pub fn corrects(&self, frame: &Frame) -> bool {
        let is_right = |shown: &ShownCircuit| shown.finding.circuit() == self.finding_for(frame).circuit();
        let miscounts = |structure: &PlaneStructure| self.counts.is_some_and(|counts| counts != structure.counts);
        !frame.shown().is_ok_and(is_right) || frame.structure().is_some_and(miscounts)
    }
}

impl Frame {
    /// Whether its short circuits draw every class again, where otherwise they stand beside the exact picture.
    fn is_redrawn(&self) -> bool {
        self.question.has_several_classes() || self.question.units.is_picture
    }

    /// As the page comes to show it, for a saved file. Only a circuit that is not verified waits for its proof.
    pub async fn refined(mut self, choice: ShortChoice) -> Self {
        if let Some(request) =
            ProofRequest::of(&self).filter(|_| !self.shown().is_ok_and(|shown| shown.finding.is_exact()))
            && let Ok(proof) = request.answer().await
        {
            self = self.corrected(&proof);
        }
        let Some(request) = ShortsRequest::of(&self).filter(|_| choice.applies_to(&self)) else { return self };
        let shorts = request.answer().await.unwrap_or_default();
        choice.pick(&shorts).map(|short| self.showing(short)).unwrap_or(self)
    }

    /// What may be claimed of the exact circuit or of all classes', once it has a proof or while it has none.
    pub fn claim_with(&self, proof: Option<&LabProof>) -> Claim {
        match (proof, self.structure().and_then(|structure| structure.territories.as_ref())) {
            (Some(proof), Some(_)) => self.claim_of_classes(&proof.findings, proof.lines),
            (None, Some(all)) => self.claim_of_classes(&all.findings, all.lines),
            (Some(proof), None) => self.claim_of(proof.finding_for(self)),
            (None, None) => self.claim(),
        }
    }

    pub fn corrected(&self, proof: &LabProof) -> Self {
        self.changed(|structure| {
            if self.question.form == Form::Minimal {
                structure.minimal_size = Some(proof.finding_for(self).circuit().size());
            }
            structure.territories.iter_mut().for_each(|all| all.lines = proof.lines);
            structure.counts = proof.counts.unwrap_or(structure.counts);
            structure.shown = Ok(ShownCircuit::exact(proof.finding_for(self).clone()));
        })
    }

    pub fn showing(&self, short: &ShownCircuit) -> Self {
        self.changed(|structure| structure.shown = Ok(short.clone()))
    }

    fn changed(&self, change: impl FnOnce(&mut PlaneStructure)) -> Self {
        let mut answer = self.answer.clone();
        answer.structure.as_mut().map(change).ok();
        Self { question: self.question.clone(), answer }
    }
}

impl DifferenceRequest {
    /// In the current frame's box. There is none during training, or if the two mean other things by their inputs.
    pub fn of(pinned: &Frame, current: &Frame) -> Option<Self> {
        let [pinned, current] = [&pinned.question, &current.question];
        (!current.live && pinned.units == current.units)
            .then(|| Self { networks: [pinned.network.clone(), current.network.clone()], bounds: current.data.bounds })
    }
}
