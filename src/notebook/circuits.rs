//! The exact circuit of each of a model's classes.

use super::model::NotebookModel;
use crate::analysis::{CircuitRequest, Explanation, Extent, Finding, Form, Rigour, Verdict};
use crate::base::job::Budget;
use crate::base::names::quoted;
use crate::classifier::{Contest, Statement};
use crate::io::export::picture;
use crate::io::proof::ProofFile;
use crate::library::{Error, error};
use crate::network::{Cuboid, States};
use crate::page::files::{check_ranges, likely_ranges};

/// A circuit that uses its atoms more often is no longer read as words.
const MOST_WORDED_USES: usize = 60;

/// An exact circuit, with what may be claimed of it.
#[derive(Clone, Debug)]
pub struct ClaimedCircuit {
    /// The circuit, which is True for the second of two classes.
    pub statement: Statement,
    /// Its tree, in SVG.
    pub picture: String,
    /// Whether it was found equal to its network.
    pub is_verified: bool,
    /// Whether that was done in exact arithmetic.
    pub is_proven: bool,
    /// The number of the network's regions, if all were found.
    pub regions: Option<usize>,
    /// The number of those that the boundary crosses, if they were counted.
    pub boundary_states: Option<usize>,
    /// What `sigma-zero prove` prints, if a proof was asked for.
    pub proof: Option<String>,
}

impl ClaimedCircuit {
    pub(super) fn new(statement: Statement, finding: &Finding) -> Self {
        Self {
            picture: picture::outline(&statement, &[]),
            statement,
            is_verified: finding.verdict() == Verdict::Verified,
            is_proven: finding.is_proven(),
            regions: None,
            boundary_states: None,
            proof: None,
        }
    }
}

impl Statement {
    /// Its conditions, unless they are too many to read, and what may be claimed of it.
    pub fn to_text(&self) -> String {
        let mut lines = match &self.circuit.cases[..] {
            _ if self.is_rule() => self.outline(),
            [case] if case.circuit.size().uses <= MOST_WORDED_USES => self.sentences(),
            _ => Vec::new(),
        };
        lines.extend((!lines.is_empty()).then(String::new));
        lines.extend([self.claim()].into_iter().chain(self.box_in_words()));
        lines.join("\n")
    }
}

impl NotebookModel {
    /// Its box, or else every input.
    pub(super) fn extent(&self) -> Result<Extent, Error> {
        let Some(bounds) = self.bounds() else { return Ok(Extent::Space) };
        let names = self.classifier().schema.input_names();
        if let Some(input) = (0..names.len()).find(|&input| bounds.min[input] == bounds.max[input]) {
            let name = quoted(&names[input]);
            return Err(error(format!("the box holds {name} still, which only a question may do: widen it, or ask")));
        }
        check_ranges(&self.imported, bounds.ranges().into_iter()).map_err(error)?;
        Cuboid::new(bounds.min, bounds.max).map(Extent::Box).map_err(error)
    }

    /// The minimal circuit that is True where a class wins, in its box or else for every input.
    ///
    /// # Errors
    ///
    /// If there is no such class, or the circuit or its proof is out of reach.
    pub async fn circuit(&self, class: usize, proves: bool) -> Result<ClaimedCircuit, Error> {
        let contest = self.classifier().contest(Contest::of(class)).map_err(error)?;
        let rigour = if proves { Rigour::Proof } else { Rigour::Careful };
        let request = CircuitRequest { rigour, ..CircuitRequest::new(self.extent()?, Form::Minimal) };
        // A larger tree of Algorithm 2 costs far more than the minimal circuit that it would shorten.
        let budget = Budget { leaves: Budget::PAGE.leaves, ..Budget::BATCH };
        let explanation = Explanation::of(&contest.network, &(), &request, &budget).await;
        let explanation = explanation.map_err(|limit| error(format!("{limit}, or find a short rule")))?;
        let Explanation { overview, finding, .. } = &explanation;
        let proof = proves.then(|| serde_json::to_string(&ProofFile::of_proven(&contest, overview, finding)));
        let ranges = likely_ranges(&self.imported);
        let statement = Statement::of_explanation(self.name.clone(), contest.schema, ranges, &explanation);
        Ok(ClaimedCircuit {
            regions: overview.counts.as_ref().map(|counts| counts.regions),
            boundary_states: overview.boundary().map(States::len),
            proof: proof.transpose().map_err(error)?,
            ..ClaimedCircuit::new(statement, finding)
        })
    }
}
