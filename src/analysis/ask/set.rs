//! The inputs of a box at which some conditions hold, as a minimal circuit.

use serde::{Deserialize, Serialize};

use super::folding::folded_circuit;
use super::held::FreeInputs;
use crate::analysis::exact::{Corner, volume};
use crate::analysis::fast::FastEngine;
use crate::analysis::polytopes::{PolytopeAnalysis, PolytopeVertex, ReducedNetwork, WorkBudget, centre};
use crate::analysis::{Analysis, Doubt, Finding, Origin, Rigour};
use crate::base::geometry::Scope;
use crate::base::job::{Budget, Limit};
use crate::base::parallel;
use crate::base::progress::Progress;
use crate::circuit::{Atom, Circuit, CircuitBuilder, Node, NodeId, Op};
use crate::network::{Conditions, Cuboid};

const VOLUMES_PER_ROUND: usize = 16;

/// Where in a box some conditions hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrueSet {
    /// Its circuit is True on just those inputs of the box.
    pub finding: Finding,
    /// Their share of the box, if it was cut in the inputs themselves.
    pub share: Option<f64>,
    /// The centre of the largest convex piece of them, on the same terms.
    pub middle: Option<Vec<f64>>,
    /// The least box around them.
    pub extent: Option<Cuboid>,
}

/// The set of one box among several.
pub struct BoxedSet<'a> {
    pub bounds: &'a Cuboid,
    /// They are all True in this box, and tell it from the others.
    pub sides: Vec<Atom>,
    pub set: TrueSet,
}

impl TrueSet {
    /// `progress` follows the search for Σ₀.
    pub async fn of(
        conditions: &Conditions,
        cuboid: &Cuboid,
        rigour: Rigour,
        budget: &Budget,
        progress: &Progress,
    ) -> Result<Self, Limit> {
        let free = FreeInputs::of(cuboid);
        let (conditions, bounds) = (free.conditions(conditions), free.bounds());
        let mut set = match Analysis::pruned(&conditions, &bounds, rigour, budget, progress).await {
            Err(Limit::Rank) if rigour != Rigour::Proof => {
                Self::unmeasured(folded_circuit(&conditions, &bounds, budget).await?)
            }
            analysis => {
                let mut analysis = analysis?;
                let finding = analysis.find_near_boundary().await?;
                match (&analysis.exact, &analysis.fast) {
                    _ if finding.scope() != Scope::Box => Self::unmeasured(finding),
                    (Some(Ok(exact)), _) => measured(finding, exact, &bounds, budget).await,
                    (None, FastEngine::Space(space)) => measured(finding, space, &bounds, budget).await,
                    // Its cells are in doubt.
                    _ => Self::unmeasured(finding),
                }
            }
        };
        if !free.are_all() {
            set.finding = set.finding.in_units(|atom| free.whole_atom(atom));
        }
        let whole = |point: &Vec<f64>| cuboid.nearest_to(&free.whole_input(point));
        let extent = set.extent.map(|Cuboid { min, max }| Cuboid { min: whole(&min), max: whole(&max) });
        Ok(Self { middle: set.middle.as_ref().map(whole), extent, ..set })
    }

    fn unmeasured(finding: Finding) -> Self {
        Self { finding, share: None, middle: None, extent: None }
    }

    /// For a box that was found to hold no witness.
    pub fn empty(rigour: Rigour) -> Self {
        let finding = Finding::new(Circuit::constant(false), Origin::Minimal, Scope::Box, true);
        let finding = if rigour == Rigour::Proof { finding.with_exact_atoms(Vec::new()) } else { finding };
        Self { share: Some(0.0), ..Self::unmeasured(finding) }
    }

    /// The union of the sets of some boxes, in the least box around them. Its share is of the boxes' volumes together.
    pub fn joined(mut parts: Vec<BoxedSet>, hull: &Cuboid) -> Self {
        if parts.len() == 1 {
            return parts.remove(0).set;
        }
        let mut builder = CircuitBuilder::default();
        let within = |BoxedSet { sides, set, .. }: &BoxedSet| {
            let mut nodes: Vec<NodeId> = copied(set.finding.circuit(), &mut builder).into_iter().collect();
            nodes.extend(sides.iter().map(|side| builder.new_atom(side.clone())));
            builder.gate(Op::And, nodes)
        };
        let each: Vec<NodeId> = parts.iter().map(within).collect();
        let root = builder.gate(Op::Or, each);
        let finding = Finding::new(builder.finish(root), Origin::Minimal, Scope::Box, true);
        let all = |holds: fn(&Finding) -> bool| parts.iter().all(|part| holds(&part.set.finding));
        let finding = match [all(Finding::is_proven), all(Finding::is_exact)] {
            [true, _] => finding.with_exact_atoms(Vec::new()),
            [_, true] => finding,
            _ => finding.unless_in(Doubt::Near),
        };
        let size = |cuboid: &Cuboid| {
            let sides = cuboid.ranges().into_iter().zip(hull.ranges()).filter(|([low, high], _)| low < high);
            sides.map(|([low, high], [least, most])| (high - low) / (most - least)).product::<f64>()
        };
        let met: Option<f64> = parts.iter().map(|part| Some(part.set.share? * size(part.bounds))).sum();
        let extents = parts.iter().flat_map(|part| &part.set.extent);
        Self {
            finding,
            share: met.map(|met| met / parts.iter().map(|part| size(part.bounds)).sum::<f64>()),
            extent: Cuboid::around(extents.flat_map(|extent| [&extent.min, &extent.max])),
            middle: parts.into_iter().find_map(|part| part.set.middle),
        }
    }
}

/// Adds up the volumes of the True pieces, unless that passes the budget.
async fn measured<N: ReducedNetwork>(
    finding: Finding,
    PolytopeAnalysis { network, regions, .. }: &PolytopeAnalysis<N>,
    cuboid: &Cuboid,
    budget: &Budget,
) -> TrueSet {
    let sides = cuboid.ranges();
    let in_unit_box = |vertex: &PolytopeVertex<N::Plane>| -> Option<Corner> {
        let input = network.input_at(&vertex.point)?;
        Some((
            input.iter().zip(&sides).map(|(value, [low, high])| (value - low) / (high - low)).collect(),
            vertex.facets,
        ))
    };
    let pieces: Vec<_> =
        regions.pieces.iter().filter(|piece| piece.label).map(|piece| regions.corners(piece)).collect();
    let mut work = WorkBudget::new(budget.checks);
    let mut volumes = Vec::new();
    for round in pieces.chunks(VOLUMES_PER_ROUND) {
        work.spent += round.iter().map(|piece| (piece.len() as u64).pow(3)).sum::<u64>();
        if work.tick().await.is_err() {
            return TrueSet::unmeasured(finding);
        }
        let round: Vec<Vec<Corner>> =
            round.iter().map(|piece| piece.iter().filter_map(in_unit_box).collect()).collect();
        volumes.extend(parallel::map(&round, |corners| volume(corners)));
    }
    let largest = pieces.iter().zip(&volumes).max_by(|left, right| left.1.total_cmp(right.1));
    TrueSet {
        finding,
        share: Some(volumes.iter().fold(0.0, |sum, volume| sum + volume).min(1.0)),
        middle: largest.and_then(|(piece, _)| network.input_at(&centre(piece))),
        extent: Cuboid::around(pieces.iter().copied().flatten().filter_map(|vertex| network.input_at(&vertex.point))),
    }
}

/// A circuit's output, once its nodes are in a builder.
fn copied(circuit: &Circuit, builder: &mut CircuitBuilder) -> Option<NodeId> {
    let copy = |node: &Node, earlier: &[NodeId]| match node {
        Node::Atom(atom) => builder.new_atom(atom.clone()),
        Node::Gate(op, inputs) => builder.gate(*op, inputs.iter().map(|input| earlier[input.index()])),
    };
    circuit.fold(copy).pop()
}
