//! The exact circuit of a study of two classes, and how its rows pass through that.

use serde::{Deserialize, Serialize};

use super::Schema;
use super::statement::{Comparison, Statement};
use super::study::Study;
use crate::analysis::{CircuitRequest, Claim, DataPoints, Explanation, Finding};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit, pause};
use crate::capacity::{Guarantee, NoGuarantee};
use crate::network::Cuboid;

/// A study's exact circuit, with what its labelled rows show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExactCircuit {
    /// The circuit, its verdict, and the network's counts.
    pub explanation: Explanation,
    /// For each node, the False and the True rows on which it is True. Empty without rows.
    pub accepted: Vec<[usize; 2]>,
    /// The numbers of False and of True rows.
    pub sides: [usize; 2],
    /// For training and for testing, the rows that the network gets right, and all the rows.
    pub right: [(usize, usize); 2],
    /// A bound on the network's error.
    pub guarantee: Result<Guarantee, NoGuarantee>,
}

/// The user's rows. Drawn ones are no data for a circuit to hold on.
struct OwnRows<'a>(&'a Study);

impl DataPoints for OwnRows<'_> {
    fn count(&self) -> usize {
        if self.0.origin == super::RowOrigin::Ranges { 0 } else { self.0.rows.len() }
    }

    fn inputs(&self) -> usize {
        self.0.classifier.network.inputs()
    }

    fn read(&self, index: usize, input: &mut [f64]) {
        input.copy_from_slice(self.0.rows.get(index).values);
    }
}

impl ExactCircuit {
    /// Finds and verifies the circuit of a study that has one output, as one from [`Study::contest`] does.
    ///
    /// # Errors
    ///
    /// If no circuit is in reach.
    pub async fn of(study: &Study, request: &CircuitRequest) -> Result<Self, Limit> {
        let network = study.classifier.network_with_usual_ties().map_err(|_| Limit::Overflow)?;
        let explanation = Explanation::of(&network, &OwnRows(study), request, &Budget::PAGE).await?;
        let labelled = || study.rows.iter().filter_map(|row| Some((row, row.class?)));
        let mut accepted = Vec::new();
        let mut sides = [0; 2];
        let mut right = [(0, 0); 2];
        for (row, class) in labelled() {
            let values = explanation.finding.circuit().values(row.values);
            accepted.resize(values.len(), [0; 2]);
            accepted.iter_mut().zip(values).for_each(|(counts, value)| counts[class] += usize::from(value));
            sides[class] += 1;
            let (hits, rows) = &mut right[usize::from(row.is_test)];
            *hits += usize::from(study.classifier.class(row.values) == class);
            *rows += 1;
            pause().await;
        }
        let rows = labelled().map(|(row, class)| (row.values, class == 1));
        let guarantee = study.draws().and_then(|()| Guarantee::of_network(&network, &explanation.finding, rows));
        Ok(Self { explanation, accepted, sides, right, guarantee })
    }

    /// The circuit with the names of the study that it was found for.
    pub fn statement(&self, study: &Study) -> Statement {
        let ranges = study.bounds.as_ref().map_or_else(|| study.ranges.clone(), Cuboid::ranges);
        Statement::of_explanation(study.source.clone(), study.classifier.schema.clone(), ranges, &self.explanation)
    }
}

impl Statement {
    /// A circuit that the pruned search found in a box.
    pub(crate) fn of_box(source: String, schema: Schema, bounds: &Cuboid, finding: &Finding, claim: Claim) -> Self {
        let note = "Each atom is a flat piece of the boundary.".to_owned();
        let comparison = Comparison { claim: claim.sentence, badge: claim.badge, note, bounds: Some(bounds.clone()) };
        Self::of_circuit(source, schema, bounds.ranges(), finding.circuit().clone(), comparison)
    }

    pub(crate) fn of_explanation(
        source: String,
        schema: Schema,
        ranges: Vec<[f64; 2]>,
        explanation: &Explanation,
    ) -> Self {
        let Explanation { overview, finding, .. } = explanation;
        let Claim { sentence, badge, .. } = Claim::of(finding);
        let bounds = overview.bounds.clone().filter(|_| matches!(finding.scope(), Scope::Box | Scope::Cover));
        let comparison = Comparison { claim: sentence, badge, note: explanation.note(), bounds };
        Self::of_circuit(source, schema, ranges, finding.circuit().clone(), comparison)
    }
}
