//! Why a point gets its label: a few atoms whose values there decide the output, whatever the others are.

use crate::base::geometry::{PlaneDomain, Point, PolygonCutter, Side};
use crate::circuit::{Circuit, Node, NodeId};

/// Thinning out a reason takes time with the cube of its atoms, and nobody reads one of more than this.
const MOST_THINNED: usize = 120;

impl Circuit {
    /// Every point of the domain on the same side of these atoms as `point` gets the same label.
    pub(crate) fn deciding_atoms(&self, point: Point, domain: &PlaneDomain) -> Vec<NodeId> {
        let values = self.values(&point);
        let mut atoms = self.cheapest_proof(&values);
        if atoms.len() > MOST_THINNED {
            return atoms;
        }

        // An atom that follows from the others adds nothing to the reason.
        let mut cutter = PolygonCutter::new(domain);
        let line = |id: NodeId| if let Node::Atom(atom) = self.node(id) { Some(atom.line()) } else { None };
        for candidate in atoms.clone() {
            let whole = cutter.start(&domain.outline());
            let mut others = atoms.iter().filter(|&&other| other != candidate);
            let cell = others.try_fold(whole, |cell, &other| cutter.part(line(other)?, cell, values[other.index()]));
            if cell.zip(line(candidate)).is_some_and(|(cell, line)| cutter.side(line, cell) != Side::Both) {
                atoms.retain(|&atom| atom != candidate);
            }
        }
        atoms
    }

    /// One input is enough to make an OR True or an AND False. Otherwise it takes them all.
    pub(crate) fn cheapest_proof(&self, values: &[bool]) -> Vec<NodeId> {
        let needed = |id: NodeId, costs: &[usize]| -> Vec<NodeId> {
            let inputs = self.node(id).inputs().iter().copied();
            match self.node(id) {
                Node::Gate(op, _) if values[id.index()] != op.neutral() => {
                    let decisive = inputs.filter(|input| values[input.index()] != op.neutral());
                    decisive.min_by_key(|input| costs[input.index()]).into_iter().collect()
                }
                _ => inputs.collect(),
            }
        };
        let mut costs: Vec<usize> = Vec::new();
        for (id, node) in self.nodes() {
            let below = needed(id, &costs).iter().fold(0_usize, |sum, input| sum.saturating_add(costs[input.index()]));
            costs.push(if matches!(node, Node::Atom(_)) { 1 } else { below });
        }
        let mut in_proof = vec![false; costs.len()];
        in_proof[self.root().index()] = true;
        for (id, _) in self.nodes().rev() {
            if in_proof[id.index()] {
                needed(id, &costs).iter().for_each(|input| in_proof[input.index()] = true);
            }
        }
        self.nodes()
            .filter(|(id, node)| in_proof[id.index()] && matches!(node, Node::Atom(_)))
            .map(|(id, _)| id)
            .collect()
    }
}
