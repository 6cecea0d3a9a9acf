//! What the Lab shows, in the user's units: as a report, and as a statement for the other exports.

use crate::analysis::{Analysis, Claim, Finding, Form, Overview, Rigour};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit};
use crate::circuit::Atom;
use crate::classifier::{Comparison, Schema, Statement};
use crate::io::report::Report;
use crate::network::Cuboid;
use crate::page::lab::Run;
use crate::page::lab::frame::Frame;

fn in_units(frame: &Frame, finding: &Finding) -> Finding {
    let units = &frame.question.units;
    finding.in_units(|atom| {
        let mut atom = Atom::from(units.outer_map(atom.line()));
        atom.weights.truncate(units.inputs());
        atom
    })
}

fn box_in_units(frame: &Frame) -> Cuboid {
    frame.question.units.outer_cuboid(frame.question.data.bounds)
}

/// A circuit that is out of reach is left out, with the reason.
pub async fn report(frame: &Frame) -> Result<Report, Limit> {
    let planar = frame.question.planar();
    let mut analysis = Analysis::in_plane(&planar, frame.question.domain(), Rigour::Quick, &Budget::PAGE).await?;
    let mut findings = Vec::new();
    let mut first_limit = None;
    for form in [Form::Minimal, Form::Paper] {
        match analysis.find(form).await {
            Ok(finding) => findings.push(in_units(frame, &finding)),
            Err(limit) => first_limit = first_limit.or(Some(limit)),
        }
    }
    let (inputs, parameters) = (frame.question.network.inputs(), frame.question.network.parameter_count());
    let overview = Overview { inputs, parameters, bounds: Some(box_in_units(frame)), ..analysis.overview().clone() };
    let report = Report::new(&overview, &findings, first_limit.as_ref());
    Ok(match frame.shown() {
        Ok(shown) => report.showing(&in_units(frame, &shown.finding)),
        Err(_) => report,
    })
}

/// The circuit on show in a frame of a run. `schema` names its inputs and its two sides.
pub fn statement(frame: &Frame, run: &Run, schema: Schema) -> Result<Statement, Limit> {
    let finding = &frame.shown().map_err(Limit::clone)?.finding;
    let (network, Claim { sentence, badge, .. }) = (frame.full_size_note(), frame.claim());
    let bounds = (finding.scope() == Scope::Box).then(|| box_in_units(frame));
    let comparison = Comparison { claim: format!("{network} {sentence}"), badge, note: frame.circuit_note(), bounds };
    // A scaled feature spans about 8.
    let ranges = frame
        .question
        .units
        .axes
        .iter()
        .take(frame.question.units.inputs())
        .map(|axis| [-4.0, 4.0].map(|end| axis.offset + end * axis.scale));
    let circuit = in_units(frame, finding).circuit().clone();
    Ok(Statement::of_circuit(run.data_name(), schema, ranges.collect(), circuit, comparison))
}
