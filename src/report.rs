//! The report that `sigma-zero analyze` prints. See docs/formats.md.

use serde::Serialize;

use crate::capacity::Capacity;
use crate::circuit::{self, Atom, Checked, Node, Op, PaperCircuit};
use crate::geometry::{Bounds, Domain, Scope};
use crate::job::{Budget, Limit};
use crate::network::Network;
use crate::regions::{Boundary, GridStates, Planar, Regions};

#[derive(Serialize)]
pub struct Report {
    format: &'static str,
    version: u32,
    /// The box. For the whole plane, it is only where areas are measured.
    domain: Bounds,
    scope: Scope,
    /// The side of the grid, if the counts are the grid's.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<usize>,
    parameters: usize,
    regions: usize,
    boundary_states: usize,
    capacity: Option<Capacity>,
    circuits: Circuits,
}

#[derive(Serialize)]
struct Circuits {
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<CircuitEntry>,
    paper: PaperEntry,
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
    mislabelled_share: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Verified,
    Differs,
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

impl Report {
    /// With `grid`, the counts, the capacity and the circuit are those of Algorithm 1 on that many pixels a side.
    pub async fn of(network: &Network, domain: Domain, grid: Option<usize>, budget: &Budget) -> Result<Self, Limit> {
        let planar = Planar::new(network, &domain)?;
        let regions = Regions::find(&planar, domain, budget.regions).await?;
        let (count, boundary, minimal, paper) = if let Some(side) = grid {
            let seen = GridStates::find(&planar, &domain.bounds, side, budget.regions).await?;
            let paper = circuit::from_grid(&planar, &seen, &regions, budget).await?;
            (seen.regions, seen.boundary, None, paper)
        } else {
            let minimal = circuit::minimal(&planar, &regions, &Boundary::of(&regions), budget).await?;
            let paper = circuit::from_exact(&planar, &regions, budget).await?;
            (regions.len(), regions.boundary_states(), Some(minimal), paper)
        };
        let PaperCircuit { checked, raw_leaves, repairs } = paper;
        Ok(Self {
            format: "sigma-zero-report",
            version: 1,
            domain: domain.bounds,
            scope: domain.scope,
            grid,
            parameters: network.parameter_count(),
            regions: count,
            boundary_states: boundary.len(),
            capacity: Capacity::of(network.inputs(), &boundary),
            circuits: Circuits {
                minimal: minimal.map(|minimal| CircuitEntry::new(&minimal, domain.scope)),
                paper: PaperEntry { circuit: CircuitEntry::new(&checked, domain.scope), raw_leaves, repairs },
            },
        })
    }
}

impl CircuitEntry {
    fn new(checked: &Checked, scope: Scope) -> Self {
        let (mut atoms, mut gates) = (Vec::new(), Vec::new());
        let wires = checked.circuit().fold(|node, wires: &[Wire]| match node {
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
        Self {
            atoms,
            gates,
            output: wires[checked.circuit().root().index()].clone(),
            scope,
            verdict: if checked.is_exact() { Verdict::Verified } else { Verdict::Differs },
            mislabelled_share: checked.mislabelled_share(),
        }
    }
}
