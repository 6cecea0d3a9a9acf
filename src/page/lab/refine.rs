//! What is worked out once training rests: the proof, short circuits, and the difference from a pinned run.
//!
//! The code is large, so a worker that the first screen does not load serves these requests.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::frame::{Frame, FrameRequest, PlaneStructure, ShownCircuit};
use crate::analysis::plane::{PlaneAnalysis, PlaneBuilder};
use crate::analysis::short::refit_smaller;
use crate::analysis::{Analysis, Claim, Difference, Extent, Finding, Form, Origin, Rigour};
use crate::base::geometry::{Bounds, PlaneDomain, Polygons, Scope};
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{ViewsWorker, requests};
use crate::capacity::MOST_REFITTED_USES;
use crate::circuit::{Circuit, Node};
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
        let is_large = frame.circuit().is_some_and(|circuit| circuit.size().atoms > READABLE_ATOMS);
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
    }
    async fn serve(self, _) -> Result<Vec<ShownCircuit>, Limit> {
        self.answer().await
    }

    /// Checks a network's circuit in exact arithmetic.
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
        let found = Difference::of(self.networks.each_ref(), &Extent::Box(self.bounds.into()), &Budget::PAGE).await?;
        // A cell can be too thin for its area to be written.
        let share = found.witness.map_or(0.0, |_| found.share.unwrap_or_default().max(f64::MIN_POSITIVE));
        Ok((share, found.polygons))
    }
}

impl ShortsRequest {
    pub fn of(frame: &Frame) -> Option<Self> {
        let FrameRequest { network, data, scope, live, .. } = &frame.question;
        let size = frame.structure()?.minimal_size?;
        let is_possible = !live && !data.train.is_empty() && size.atoms > 1 && size.uses <= MOST_REFITTED_USES;
        is_possible.then(|| Self { network: network.clone(), data: data.clone(), scope: *scope })
    }

    /// Largest first, each compared with the network.
    pub async fn answer(&self) -> Result<Vec<ShownCircuit>, Limit> {
        let domain = PlaneDomain { bounds: self.data.bounds, scope: self.scope };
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

fn in_drawing_order(circuit: &Circuit, domain: &PlaneDomain) -> Circuit {
    let mut builder = PlaneBuilder::new(domain);
    let ids = circuit.fold(|node, ids: &[_]| match node {
        Node::Atom(atom) => builder.atom(atom.line()),
        Node::Gate(op, inputs) => builder.gate(*op, inputs.iter().map(|input| ids[input.index()])),
    });
    builder.finish(ids[circuit.root().index()])
}

/// A proven circuit, and the true counts.
#[derive(Serialize, Deserialize)]
pub struct LabProof {
    pub finding: Finding,
    /// |Σ| and |Σ₀|.
    counts: [usize; 2],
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
        let mut analysis = Analysis::in_plane(&self.network, self.domain, Rigour::Proof, &Budget::PAGE).await?;
        let finding = analysis.find(self.form).await?;
        let counts = analysis.overview().counts.as_ref().ok_or(Limit::Unverifiable)?;
        Ok(LabProof { finding, counts: [counts.regions, counts.boundary.len()] })
    }
}

impl LabProof {
    /// Whether it found more than that the frame was right.
    pub fn corrects(&self, frame: &Frame) -> bool {
        let is_right = |shown: &ShownCircuit| shown.finding.circuit() == self.finding.circuit();
        !frame.shown().is_ok_and(is_right) || frame.structure().is_some_and(|structure| structure.counts != self.counts)
    }
}

impl Frame {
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

    /// What may be claimed of the exact circuit, once it has a proof or while it has none.
    pub fn claim_with(&self, proof: Option<&LabProof>) -> Claim {
        proof.map_or_else(|| self.claim(), |proof| Claim::of(&proof.finding))
    }

    pub fn corrected(&self, proof: &LabProof) -> Self {
        self.changed(|structure| {
            if self.question.form == Form::Minimal {
                structure.minimal_size = Some(proof.finding.circuit().size());
            }
            structure.counts = proof.counts;
            structure.shown = Ok(ShownCircuit::exact(proof.finding.clone()));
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
