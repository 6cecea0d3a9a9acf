//! The report that `sigma-zero analyze` prints. See docs/formats.md.

use serde::Serialize;

use crate::analysis::{Analysis, Arithmetic, ExactAtom, Finding, Form, MOST_GUIDED_STATES, Origin, Overview, Verdict};
use crate::base::geometry::Scope;
use crate::base::job::Limit;
use crate::capacity::Capacity;
use crate::circuit::{Atom, Circuit, Node, Op};
use crate::network::{Cuboid, States};

const FORMAT: &str = "sigma-zero-report";
const VERSION: u32 = 1;

/// A network's counts, capacity and circuits.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missed_states: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<usize>,
    /// Why a circuit is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    circuits: CircuitEntries,
    /// The circuit that the Lab shows, if it is neither of the exact ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<ShownEntry>,
}

#[derive(Serialize)]
struct ShownEntry {
    origin: &'static str,
    #[serde(flatten)]
    circuit: CircuitEntry,
}

#[derive(Default, Serialize)]
struct CircuitEntries {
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

/// A circuit as every format writes it, with its verdict.
#[derive(Serialize)]
pub struct CircuitEntry {
    #[serde(flatten)]
    wiring: CircuitWiring,
    scope: Scope,
    verdict: Verdict,
    proof: Arithmetic,
    /// Volumes are not measured beyond two inputs.
    mislabelled_share: Option<f64>,
}

/// The same with no verdict.
#[derive(Serialize)]
pub struct CircuitWiring {
    atoms: Vec<AtomEntry>,
    gates: Vec<GateEntry>,
    output: Wire,
}

#[derive(Serialize)]
struct AtomEntry {
    #[serde(flatten)]
    rounded: Atom,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<ExactAtom>,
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
    /// `limit` is why a circuit is missing. With a grid's circuit, the counts and the capacity are the grid's too.
    pub fn new(overview: &Overview, findings: &[Finding], limit: Option<&Limit>) -> Self {
        let mut circuits = CircuitEntries::default();
        let mut counts = overview.counts.as_ref();
        let (mut grid, mut missed_states, mut points) = Default::default();
        for finding in findings {
            let circuit = CircuitEntry::of(finding);
            match *finding.origin() {
                Origin::Paper { raw_leaves, repairs } => {
                    circuits.paper = Some(PaperEntry { circuit, raw_leaves, repairs });
                }
                Origin::Minimal => circuits.minimal = Some(circuit),
                Origin::Points(count) => {
                    circuits.points = Some(circuit);
                    points = Some(count);
                }
                Origin::Grid { side, raw_leaves, ref seen, missed, .. } => {
                    circuits.paper = Some(PaperEntry { circuit, raw_leaves, repairs: 0 });
                    counts = Some(seen);
                    grid = Some(side);
                    missed_states = (!finding.is_planar()).then_some(missed);
                }
                Origin::Approximate | Origin::Edited => {}
            }
        }
        let boundary = counts.map(|counts| &counts.boundary).or(overview.boundary());
        let is_doubtful = findings.iter().any(|finding| finding.verdict() == Verdict::Unchecked);
        Self {
            format: FORMAT,
            version: VERSION,
            domain: overview.bounds.clone(),
            scope: overview.scope,
            grid,
            parameters: overview.parameters,
            regions: counts.map(|counts| counts.regions),
            boundary_states: boundary.map(States::len),
            capacity: boundary.and_then(|states| Capacity::of(overview.inputs, states)),
            rank: overview.rank,
            missed_states,
            points,
            limit: limit.or(is_doubtful.then_some(&Limit::Doubtful)).map(Limit::to_string),
            circuits,
            shown: None,
        }
    }

    /// Both exact circuits, or as many as are in reach. With `grid`, the circuit of Algorithm 1 on so many points a side.
    pub async fn of(analysis: &mut Analysis, grid: Option<usize>) -> Result<Self, Limit> {
        if grid.is_some() {
            let finding = analysis.find_with(Form::Grid, grid, &()).await?;
            return Ok(Self::new(analysis.overview(), &[finding], None));
        }
        let mut reached = Reached::of(analysis.overview());
        for form in Reached::order(analysis, None) {
            reached.add(form, analysis).await;
        }
        Ok(reached.report())
    }

    /// Leaves out the atoms' exact coefficients, which are long.
    pub fn without_exact_atoms(mut self) -> Self {
        let CircuitEntries { minimal, paper, .. } = &mut self.circuits;
        let circuits = minimal.iter_mut().chain(paper.as_mut().map(|paper| &mut paper.circuit));
        circuits.flat_map(|circuit| &mut circuit.wiring.atoms).for_each(|atom| atom.exact = None);
        self
    }

    /// Adds the circuit on show, unless it is one of the exact ones.
    pub fn showing(self, finding: &Finding) -> Self {
        let origin = match finding.origin() {
            Origin::Grid { .. } => "grid",
            Origin::Approximate => "approximate",
            Origin::Edited => "edited",
            _ => return self,
        };
        Self { shown: Some(ShownEntry { origin, circuit: CircuitEntry::of(finding) }), ..self }
    }
}

/// What an analysis has found so far. It makes a report at any time.
#[derive(Clone)]
pub struct Reached {
    pub overview: Overview,
    pub findings: Vec<Finding>,
    /// Why the first circuit that is missing is so.
    pub limit: Option<Limit>,
}

impl Reached {
    pub fn of(overview: &Overview) -> Self {
        Self { overview: overview.clone(), findings: Vec::new(), limit: None }
    }

    /// The circuits to look for, in turn: one, or else both with the cheaper first.
    pub fn order(analysis: &Analysis, only: Option<Form>) -> Vec<Form> {
        let states = analysis.overview().boundary().map_or(0, States::len);
        match only {
            Some(form) => vec![form],
            None if states > MOST_GUIDED_STATES => vec![Form::Minimal, Form::Paper],
            None => vec![Form::Paper, Form::Minimal],
        }
    }

    /// Looks for one more circuit. A minimal one that comes first is built without Algorithm 2's tree.
    pub async fn add(&mut self, form: Form, analysis: &mut Analysis) {
        let whole = *analysis.budget_mut();
        if form == Form::Minimal && self.findings.is_empty() {
            analysis.budget_mut().leaves = 0;
        }
        match analysis.find(form).await {
            Ok(finding) => self.findings.push(finding),
            Err(limit) => self.limit = self.limit.take().or(Some(limit)),
        }
        *analysis.budget_mut() = whole;
        self.overview = analysis.overview().clone();
    }

    pub fn report(&self) -> Report {
        Report::new(&self.overview, &self.findings, self.limit.as_ref())
    }
}

impl CircuitWiring {
    pub fn of(circuit: &Circuit, exact_atoms: &[ExactAtom]) -> Self {
        let mut atoms = Vec::new();
        let mut gates = Vec::new();
        let wires = circuit.fold(|node, wires: &[Wire]| match node {
            Node::Atom(atom) => {
                atoms.push(AtomEntry { rounded: atom.clone(), exact: exact_atoms.get(atoms.len()).cloned() });
                Wire::Named(format!("a{}", atoms.len() - 1))
            }
            Node::Gate(op, inputs) if inputs.is_empty() => Wire::Constant(op.neutral()),
            Node::Gate(op, inputs) => {
                gates.push(GateEntry { op: *op, inputs: inputs.iter().map(|i| wires[i.index()].clone()).collect() });
                Wire::Named(format!("g{}", gates.len() - 1))
            }
        });
        Self { atoms, gates, output: wires[circuit.root().index()].clone() }
    }
}

impl CircuitEntry {
    pub fn of(finding: &Finding) -> Self {
        Self {
            wiring: CircuitWiring::of(finding.circuit(), finding.exact_atoms()),
            scope: finding.scope(),
            verdict: finding.verdict(),
            proof: finding.arithmetic(),
            mislabelled_share: finding.mislabelled_share(),
        }
    }
}
