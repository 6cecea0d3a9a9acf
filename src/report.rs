//! The report that `sigma-zero analyze` prints. See docs/formats.md.

#[cfg(not(target_arch = "wasm32"))]
mod direct;
mod lab;

use serde::Serialize;

use crate::capacity::Capacity;
use crate::circuit::{Atom, Checked, Circuit, Node, Op};
use crate::job::Limit;
use crate::network::Cuboid;
use crate::space::{self, Extent, Finding, Origin, Verdict};

const FORMAT: &str = "sigma-zero-report";
const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Report {
    format: &'static str,
    version: u32,
    /// The box. For the whole plane, it is only where areas are measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    domain: Option<Cuboid>,
    scope: Scope,
    /// The side of the grid, if the counts are the grid's.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<usize>,
    parameters: usize,
    regions: Option<usize>,
    boundary_states: Option<usize>,
    capacity: Option<Capacity>,
    #[serde(flatten)]
    extras: Extras,
    circuits: Circuits,
}

/// What only the path for any number of inputs reports.
#[derive(Default, Serialize)]
struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed_states: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<usize>,
    /// Why a circuit is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Scope {
    Box,
    Plane,
    Space,
    Cover,
    Points,
}

#[derive(Default, Serialize)]
struct Circuits {
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<CircuitEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    paper: Option<PaperEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<CircuitEntry>,
}

#[derive(Serialize)]
struct PaperEntry {
    #[serde(flatten)]
    circuit: CircuitEntry,
    raw_leaves: usize,
    repairs: usize,
}

#[derive(Serialize)]
struct CircuitEntry {
    atoms: Vec<Atom>,
    gates: Vec<GateEntry>,
    output: Wire,
    scope: Scope,
    verdict: Verdict,
    /// Volumes are not measured beyond two inputs.
    mislabelled_share: Option<f64>,
}

#[derive(Serialize)]
struct GateEntry {
    op: Op,
    inputs: Vec<Wire>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Wire {
    Constant(bool),
    Named(String),
}

impl From<crate::geometry::Scope> for Scope {
    fn from(scope: crate::geometry::Scope) -> Self {
        if scope == crate::geometry::Scope::Box { Self::Box } else { Self::Plane }
    }
}

impl CircuitEntry {
    /// `circuit` is the checked one, in the units that are reported.
    fn planar(checked: &Checked, circuit: &Circuit, scope: Scope) -> Self {
        let entry = Self::new(circuit, scope, Verdict::of(checked.is_exact()));
        Self { mislabelled_share: Some(checked.mislabelled_share()), ..entry }
    }
}

impl From<&Finding> for Report {
    fn from(finding: &Finding) -> Self {
        let limit = finding.fallback.as_ref().map(Limit::to_string);
        let mut extras = Extras { rank: finding.rank, limit, ..Extras::default() };
        let scope = match finding.scope() {
            space::Scope::Space => Scope::Space,
            space::Scope::Box => Scope::Box,
            space::Scope::Cover => Scope::Cover,
            space::Scope::Points(count) => {
                extras.points = Some(count);
                Scope::Points
            }
        };
        let circuit = CircuitEntry::new(finding.circuit(), scope, finding.verdict());
        let (mut circuits, mut census, mut grid) = (Circuits::default(), finding.census.as_ref(), None);
        match finding.origin {
            Origin::Paper { raw_leaves, repairs } => circuits.paper = Some(PaperEntry { circuit, raw_leaves, repairs }),
            Origin::Minimal => circuits.minimal = Some(circuit),
            Origin::Points => circuits.points = Some(circuit),
            Origin::Grid { side, raw_leaves, ref seen, missed, .. } => {
                circuits.paper = Some(PaperEntry { circuit, raw_leaves, repairs: 0 });
                (census, grid, extras.missed_states) = (Some(seen), Some(side), Some(missed));
            }
        }
        Self {
            format: FORMAT,
            version: VERSION,
            domain: if let Extent::Box(cuboid) = &finding.extent { Some(cuboid.clone()) } else { None },
            scope,
            grid,
            parameters: finding.parameters,
            regions: census.map(|census| census.regions),
            boundary_states: census.map(|census| census.boundary.len()),
            capacity: census.and_then(|census| Capacity::of(finding.inputs, &census.boundary)),
            extras,
            circuits,
        }
    }
}

impl CircuitEntry {
    fn new(circuit: &Circuit, scope: Scope, verdict: Verdict) -> Self {
        let (mut atoms, mut gates) = (Vec::new(), Vec::new());
        let wires = circuit.fold(|node, wires: &[Wire]| match node {
            Node::Atom(atom) => {
                atoms.push(atom.clone());
                Wire::Named(format!("a{}", atoms.len() - 1))
            }
            Node::Gate(op, inputs) if inputs.is_empty() => Wire::Constant(op.neutral()),
            Node::Gate(op, inputs) => {
                gates.push(GateEntry { op: *op, inputs: inputs.iter().map(|i| wires[i.index()].clone()).collect() });
                Wire::Named(format!("g{}", gates.len() - 1))
            }
        });
        let mislabelled_share = (verdict == Verdict::Verified).then_some(0.0);
        Self { atoms, gates, output: wires[circuit.root().index()].clone(), scope, verdict, mislabelled_share }
    }
}
