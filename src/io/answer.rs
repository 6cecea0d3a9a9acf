//! What `sigma-zero ask` prints. See docs/formats.md.

use serde::Serialize;

use super::names::WrittenNames;
use super::report::CircuitEntry;
use crate::analysis::{Arithmetic, Rigour};
use crate::classifier::{Answer, Classifier, Inquiry, Nearest};
use crate::network::{Cuboid, NetworkFile};

const VERSION: u32 = 1;

/// The answer to a question.
#[derive(Serialize)]
pub struct AnswerFile {
    format: &'static str,
    version: u32,
    possible: Option<bool>,
    /// The numbers in which a no was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<Arithmetic>,
    #[serde(flatten)]
    witness: Option<WitnessEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    settled: Option<f64>,
    domain: Cuboid,
    #[serde(flatten)]
    set: Option<SetEntry>,
}

#[derive(Serialize)]
struct WitnessEntry {
    witness: Vec<f64>,
    outputs: Vec<f64>,
    class: String,
}

#[derive(Serialize)]
struct SetEntry {
    share: Option<f64>,
    circuit: CircuitEntry,
    #[serde(flatten)]
    names: WrittenNames,
    #[serde(flatten)]
    claim: Option<ProvenClaim>,
}

/// What the checker of proofs needs beside the circuit.
#[derive(Serialize)]
struct ProvenClaim {
    network: NetworkFile,
    scope: &'static str,
}

impl WitnessEntry {
    fn of(classifier: &Classifier, witness: &[f64]) -> Self {
        let class = classifier.schema.classes[classifier.class(witness)].clone();
        Self { witness: witness.to_vec(), outputs: classifier.network.outputs_at(witness), class }
    }
}

impl AnswerFile {
    pub(crate) fn of(inquiry: &Inquiry, answer: &Answer) -> Self {
        let domain = inquiry.hull();
        let is_proof = inquiry.rigour == Rigour::Proof;
        let claim = || {
            let bounds = Cuboid::of_ranges(domain.ranges().into_iter()).filter(|_| is_proof)?;
            Some(ProvenClaim {
                network: NetworkFile { network: inquiry.margin()?, bounds: Some(bounds) },
                scope: "box",
            })
        };
        let set = answer.circuit().map(|finding| SetEntry {
            share: answer.share(),
            circuit: if is_proof {
                CircuitEntry::of(finding)
            } else {
                CircuitEntry::of(&finding.in_units(Clone::clone))
            },
            names: WrittenNames::of(&inquiry.schema()),
            claim: claim(),
        });
        let arithmetic = if is_proof { Arithmetic::Exact } else { Arithmetic::F64 };
        Self {
            format: "sigma-zero-answer",
            version: VERSION,
            possible: answer.possible(),
            proof: (answer.possible() == Some(false)).then_some(arithmetic),
            witness: answer.witness().map(|witness| WitnessEntry::of(&inquiry.classifier, witness)),
            limit: answer.limit(),
            settled: answer.settled(),
            domain,
            set,
        }
    }
}

/// The nearest input with another class than a row's.
#[derive(Serialize)]
pub struct NearestFile {
    format: &'static str,
    version: u32,
    row: Vec<f64>,
    row_class: String,
    #[serde(flatten)]
    witness: Option<WitnessEntry>,
    distance: Option<f64>,
    certain: Cuboid,
    certain_distance: f64,
    is_tight: bool,
    /// The ranges of which distances are shares.
    domain: Cuboid,
    input_names: Vec<String>,
}

impl NearestFile {
    pub fn of(classifier: &Classifier, row: Vec<f64>, domain: Cuboid, nearest: Nearest) -> Self {
        let Nearest { witness, distance, certain, certain_distance, is_tight } = nearest;
        Self {
            format: "sigma-zero-nearest",
            version: VERSION,
            row_class: classifier.schema.classes[classifier.class(&row)].clone(),
            row,
            witness: witness.map(|witness| WitnessEntry::of(classifier, &witness)),
            distance,
            certain,
            certain_distance,
            is_tight,
            domain,
            input_names: classifier.schema.input_names(),
        }
    }
}
