//! The share of the box of the inputs' ranges on which a rule and its network give different classes.

use serde::{Deserialize, Serialize};

use crate::analysis::short::ShortCircuit;
use crate::analysis::{Difference, Extent};
use crate::base::job::{Budget, Limit};
use crate::base::protocol::{FilesWorker, JobContext, Request};
use crate::circuit::{Atom, Circuit, CircuitBuilder, Node, NodeId, Op};
use crate::classifier::{Classifier, Contest, Study};
use crate::network::Cuboid;

const MOST_INPUTS: usize = 4;
/// It is a detail, and not worth more than a few seconds.
const BUDGET: Budget = Budget { regions: 20_000, checks: 60_000_000, ..Budget::PAGE };

#[derive(PartialEq, Serialize, Deserialize)]
pub struct DifferingVolume {
    classifier: Classifier,
    circuit: ShortCircuit,
    bounds: Cuboid,
}

impl DifferingVolume {
    /// There is none for text, which has no volume, or for many inputs.
    pub fn of(study: &Study, circuit: &ShortCircuit) -> Option<Self> {
        if study.ranges.len() > MOST_INPUTS || !study.classifier.schema.groups().is_empty() {
            return None;
        }
        let bounds = Cuboid::of_ranges(study.ranges.iter().copied())?;
        Some(Self { classifier: study.classifier.clone(), circuit: circuit.clone(), bounds })
    }

    pub async fn share(&self) -> Result<f64, Limit> {
        let extent = Extent::Box(self.bounds.clone());
        // A point of disagreement counts for two classes, so with only two, one is enough.
        let (first, weight) = if self.classifier.network.classes() == 2 { (1, 1.0) } else { (0, 0.5) };
        let mut share = 0.0;
        for class in first..self.classifier.network.classes() {
            let margin = self.classifier.contest(Contest::of(class)).map(|contest| contest.network);
            let compiled =
                self.circuit_of(class).compiled(self.classifier.network.inputs()).map(|compiled| compiled.network);
            let (Ok(margin), Ok(compiled)) = (margin, compiled) else { return Err(Limit::Overflow) };
            share += weight * Difference::of([&margin, &compiled], &extent, &BUDGET).await?.share.unwrap_or_default();
        }
        Ok(share)
    }

    /// True where the list gives this class.
    fn circuit_of(&self, class: usize) -> Circuit {
        let mut builder = CircuitBuilder::default();
        let last = builder.constant(self.circuit.otherwise == class);
        let root = self.circuit.cases.iter().rev().fold(last, |later, case| {
            let is_own = case.class == class;
            let ids = case.circuit.fold(|node, ids: &[NodeId]| match node {
                Node::Atom(atom) if is_own => builder.new_atom(atom.clone()),
                Node::Atom(Atom { weights, bias }) => {
                    builder.new_atom(Atom { weights: weights.iter().map(|weight| -weight).collect(), bias: -bias })
                }
                Node::Gate(op, inputs) => {
                    let op = if (*op == Op::And) == is_own { Op::And } else { Op::Or };
                    builder.gate(op, inputs.iter().map(|input| ids[input.index()]))
                }
            });
            builder.gate(if is_own { Op::Or } else { Op::And }, [ids[ids.len() - 1], later])
        });
        builder.finish(root)
    }
}

impl Request for DifferingVolume {
    type Response = Result<f64, Limit>;
    type Worker = FilesWorker;
    const NAME: &str = "DifferingVolume";

    async fn serve(self, _: JobContext) -> Self::Response {
        self.share().await
    }
}
