//! The paper's prosthetic in the plane: a small network is trained for one gate's job, and its circuit takes the
//! gate's place.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::plane::PlaneAnalysis;
use crate::base::geometry::{PlaneDomain, Point};
use crate::base::job::Budget;
use crate::base::protocol::{ViewsWorker, requests};
use crate::base::text::percent;
use crate::circuit::{Circuit, EditedCircuit, NodeChange, NodeId};
use crate::data::{Data, Sample};
use crate::network::HiddenWidths;
use crate::train::{Checkpoint, Recipe, Trainer, train_to};

/// The candidates' depths, as prefixes of the paper's architecture, and their steps.
const CANDIDATES: [(usize, u32); 6] = [(1, 150), (1, 600), (2, 300), (2, 900), (3, 300), (3, 900)];
/// One training point in this many is kept back, to choose among the candidates.
const VALIDATION_STRIDE: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum RepairError {
    #[error("a prosthetic needs some training points to accept and some to reject: force the gate instead")]
    OneSided,
    #[error("no prosthetic could be trained for this gate")]
    Untrained,
}

requests! {
    ViewsWorker;

    pub struct RepairRequest {
        pub circuit: EditedCircuit,
        pub gate: NodeId,
        pub data: Arc<Data>,
        pub domain: PlaneDomain,
        /// The label of the training points that the prosthetic should accept. It should reject the others.
        pub accepted: bool,
        /// Whether it learns from every point, or only from those whose label the gate decides.
        pub everywhere: bool,
    }
    async fn serve(self, _) -> Result<RepairResult, RepairError> {
        let (lessons, validation) = self.split();
        if [false, true].iter().any(|&side| lessons.iter().all(|(_, label)| label == side)) {
            return Err(RepairError::OneSided);
        }
        let mut best: Option<(f64, EditedCircuit)> = None;
        for (seed, (depth, steps)) in (1..).zip(CANDIDATES) {
            let Some(prosthetic) = self.train(&lessons, depth, steps, seed).await else { continue };
            // Ties go to the better fit, and then to the smaller circuit.
            let merit = prosthetic.accuracy(validation.points()) + 1e-5 * prosthetic.accuracy(lessons.points())
                - 1e-12 * prosthetic.size().atoms as f64;
            if best.as_ref().is_none_or(|(known, _)| merit > *known) {
                best = Some((merit, self.circuit.spliced(self.gate, &prosthetic)));
            }
        }
        let (_, circuit) = best.ok_or(RepairError::Untrained)?;
        Ok(RepairResult { before: self.by_label(&self.circuit), after: self.by_label(&circuit), circuit })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RepairResult {
    pub circuit: EditedCircuit,
    /// Test accuracy on the False and on the True points, before and after. It plays no part in the choice.
    pub before: [f64; 2],
    pub after: [f64; 2],
}

impl RepairResult {
    pub fn summary(&self) -> String {
        let change = |side: usize| format!("{} → {}", percent(self.before[side]), percent(self.after[side]));
        format!("The prosthetic is in. Test accuracy: {} on True points, and {} on False ones.", change(1), change(0))
    }
}

impl RepairRequest {
    /// The gate's points with their targets: those to learn from, and those to choose by.
    fn split(&self) -> (Sample, Sample) {
        let points: Vec<Point> = self.data.train.points().map(|(point, _)| point).collect();
        let forced = |value: bool| {
            let mut circuit = self.circuit.clone();
            circuit.set(self.gate, Some(NodeChange::Force(value)));
            circuit.result().labels(&points)
        };
        let [if_false, if_true] = [false, true].map(forced);
        let mut lessons = Sample::new(2);
        let mut validation = Sample::new(2);
        for (index, (point, label)) in self.data.train.iter().enumerate() {
            if self.everywhere || if_false[index] != if_true[index] {
                let is_kept_back = (lessons.len() + validation.len() + 1).is_multiple_of(VALIDATION_STRIDE);
                if is_kept_back { &mut validation } else { &mut lessons }.push(point, label == self.accepted);
            }
        }
        (lessons, validation)
    }

    async fn train(&self, lessons: &Sample, depth: usize, steps: u32, seed: u32) -> Option<Circuit> {
        let recipe = Recipe { rate: 0.02, ..Recipe::QUICK };
        let start = Checkpoint::fresh(0, recipe.start.network(&HiddenWidths::paper(depth).plan(2), lessons, seed));
        let mut trainer = Trainer::new(&start, lessons, recipe, seed);
        // A run that halts early is a candidate like any other.
        let _ = train_to(&mut trainer, steps, |_| false).await;
        let analysis = PlaneAnalysis::new(&trainer.checkpoint().network, self.domain, &Budget::PAGE).await.ok()?;
        Some(analysis.minimal().await.ok()?.circuit().clone())
    }

    fn by_label(&self, circuit: &EditedCircuit) -> [f64; 2] {
        let circuit = circuit.result();
        [false, true].map(|side| circuit.accuracy(self.data.test.points().filter(|(_, label)| *label == side)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::plane::PlaneBuilder;
    use crate::base::geometry::Line;
    use crate::base::protocol::served;
    use crate::circuit::Op;
    use crate::data::{DataSet, DataSpec};

    /// An AND of two atoms, which gets one quarter of the ring's inside right.
    fn broken(data: &Data) -> RepairRequest {
        let domain = PlaneDomain::boxed(data.bounds);
        let mut builder = PlaneBuilder::new(&domain);
        let atoms = [Line { a: 1.0, b: 0.0, c: 0.0 }, Line { a: 0.0, b: 1.0, c: 0.0 }].map(|line| builder.atom(line));
        let root = builder.gate(Op::And, atoms);
        let circuit = EditedCircuit { base: builder.finish(root), changes: Vec::new() };
        let gate = circuit.base.root();
        RepairRequest { circuit, gate, data: Arc::new(data.clone()), domain, accepted: true, everywhere: false }
    }

    #[test]
    fn a_prosthetic_mends_its_gate_without_looking_at_the_test_points() {
        let data = DataSpec::new(DataSet::Ring, 1).generate();
        let repaired = served(broken(&data)).unwrap();
        assert!(repaired.before.iter().any(|&accuracy| accuracy < 0.5), "{:?}", repaired.before);
        assert!(repaired.after.iter().all(|&accuracy| accuracy > 0.9), "{:?}", repaired.after);
        assert!(repaired.circuit.is_well_formed(2));

        let blind = served(broken(&Data { test: Sample::new(2), ..data })).unwrap();
        assert_eq!(blind.circuit, repaired.circuit);
    }

    #[test]
    fn a_prosthetic_for_an_atom_changes_only_what_that_atom_decides() {
        let data = DataSpec::new(DataSet::Ring, 1).generate();
        let whole = broken(&data);
        let [atom, other] = whole.circuit.base.node(whole.gate).inputs()[..] else { panic!("two inputs") };
        let after = served(RepairRequest { gate: atom, ..whole.clone() }).unwrap().circuit.result();
        let mut gained = 0;
        let before = &whole.circuit.base;
        for (point, label) in data.test.iter() {
            assert!(before.values(point)[other.index()] || !after.label(point));
            gained += i32::from(after.label(point) == label) - i32::from(before.label(point) == label);
        }
        assert!(gained > 50, "{gained}");
    }

    #[test]
    fn points_of_one_label_are_refused() {
        let mut data = DataSpec::new(DataSet::Ring, 1).generate();
        data.train = Sample::unlabelled(&[[0.0, 1.0], [1.0, 0.0]]);
        assert_eq!(served(broken(&data)).err(), Some(RepairError::OneSided));
    }
}
