//! A proof file: a network, a scope and a circuit in whole numbers, which [`CHECKER`] checks on its own. See
//! docs/proofs.md.

use serde::{Deserialize, Serialize};

use super::names::WrittenNames;
use super::report::CircuitEntry;
use crate::analysis::{Analysis, Finding, Form, Overview};
use crate::base::geometry::Scope;
use crate::base::job::Limit;
use crate::classifier::Classifier;
use crate::network::NetworkFile;

/// A Python program that needs only the standard library.
pub const CHECKER: &str = include_str!("../../assets/check_proof.py");

const FORMAT: &str = "sigma-zero-proof";
const VERSION: u32 = 1;

/// All that a referee needs.
#[derive(Serialize)]
pub struct ProofFile {
    format: &'static str,
    version: u32,
    /// It has a `domain` if the claim is about that box, and none if it is about every input.
    network: NetworkFile,
    scope: &'static str,
    circuit: CircuitEntry,
    #[serde(flatten)]
    names: WrittenNames,
}

impl ProofFile {
    /// `analysis` is that of the network of a classifier that a contest made.
    pub async fn of(classifier: &Classifier, analysis: &mut Analysis, form: Form) -> Result<Self, Limit> {
        let finding = analysis.find_proven(form).await?;
        Ok(Self::of_proven(classifier, analysis.overview(), &finding))
    }

    /// The same for a circuit that has its proof already.
    pub fn of_proven(classifier: &Classifier, overview: &Overview, finding: &Finding) -> Self {
        let bounds = overview.bounds.clone().filter(|_| matches!(finding.scope(), Scope::Box | Scope::Cover));
        Self {
            format: FORMAT,
            version: VERSION,
            scope: if bounds.is_some() { "box" } else { "space" },
            network: NetworkFile { network: classifier.network.clone(), bounds },
            circuit: CircuitEntry::of(finding),
            names: WrittenNames::of(&classifier.schema).telling(),
        }
    }
}

/// The network file that some JSON holds, if it is a proof.
pub fn network_in(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct ProvenNetwork {
        format: String,
        network: serde_json::Value,
    }
    let proof: ProvenNetwork = text.contains(FORMAT).then(|| serde_json::from_str(text).ok())??;
    (proof.format == FORMAT).then(|| proof.network.to_string())
}
