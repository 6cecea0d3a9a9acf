//! The report of what the Lab shows, in the user's units.

use serde::Serialize;

use super::{CircuitEntry, Circuits, Extras, FORMAT, PaperEntry, Report, Scope, VERSION};
use crate::analysis::Origin;
use crate::capacity::Capacity;
use crate::circuit::{self, Checked};
use crate::explain::Frame;
use crate::job::{Budget, Limit};
use crate::regions::Planar;

#[derive(Serialize)]
pub struct LabReport {
    #[serde(flatten)]
    report: Report,
    /// The circuit on show, if it is neither of the exact ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<ShownEntry>,
}

#[derive(Serialize)]
struct ShownEntry {
    origin: &'static str,
    #[serde(flatten)]
    circuit: CircuitEntry,
}

impl Report {
    /// A circuit that is out of reach is left out, with the reason.
    pub async fn of_frame(Frame { question, answer }: &Frame) -> Result<LabReport, Limit> {
        let structure = answer.structure.as_ref().map_err(Limit::clone)?;
        let (planar, regions) = (Planar::new(&question.network, &question.domain())?, &structure.regions);
        let minimal = circuit::minimal(&planar, regions, &structure.boundary, &Budget::PAGE).await;
        let paper = circuit::from_exact(&planar, regions, &Budget::PAGE).await;
        let scope = Scope::from(question.scope);
        let entry = |checked: &Checked| {
            let circuit = checked.circuit().with_atoms(|atom| question.units.outer_map(atom.line()).into());
            CircuitEntry::planar(checked, &circuit, scope)
        };
        let shown = structure.shown.as_ref().ok().and_then(|shown| {
            let origin = match shown.origin {
                Origin::Minimal | Origin::Paper { .. } => return None,
                Origin::Grid { .. } => "grid",
                Origin::Approximate => "approximate",
                Origin::Edited => "edited",
            };
            Some(ShownEntry { origin, circuit: entry(&shown.checked) })
        });
        let limit = minimal.as_ref().err().or(paper.as_ref().err()).map(Limit::to_string);
        let paper = paper.ok().map(|paper| PaperEntry {
            circuit: entry(&paper.checked),
            raw_leaves: paper.raw_leaves,
            repairs: paper.repairs,
        });
        let report = Self {
            format: FORMAT,
            version: VERSION,
            domain: Some(question.units.outer_box(question.data.bounds).into()),
            scope,
            grid: None,
            parameters: question.network.parameter_count(),
            regions: Some(regions.len()),
            boundary_states: Some(regions.on_boundary.len()),
            capacity: Capacity::of(2, &regions.boundary_states()),
            extras: Extras { limit, ..Extras::default() },
            circuits: Circuits { minimal: minimal.as_ref().ok().map(entry), paper, points: None },
        };
        Ok(LabReport { report, shown })
    }
}
