//! The circuit whose atoms are the walls: the flat parts of the boundary, which no exact circuit can do without.
//!
//! They cut out too many cells to list, so the wiring is grown on witnesses, and the verifier's counterexamples are
//! added to those until there are none. It starts from the paper's circuit, where each atom that is not a wall is a
//! gap to fill. Walls separate any True point from any False one, so every gap can be filled.

use std::collections::BTreeMap;

use super::knife::Meter;
use super::plane::{Atoms, Plane};
use super::prune::{self, Leaves, prune};
use super::regions::Regions;
use super::verify::Checked;
use super::wiring::Wiring;
use super::witnesses::{Set, Witnesses};
use crate::circuit::{Atom, Builder, Circuit, NodeId};
use crate::job::{Budget, Limit};

/// Without a guide, the work grows at least this fast with the square of the walls.
const STEPS_PER_PAIR: u64 = 2000;

/// Always exact. Without an exact circuit as a `guide`, the whole circuit is one gap, which takes longer.
pub async fn circuit(regions: &Regions, guide: Option<&Circuit>, budget: &Budget) -> Result<Checked, Limit> {
    let (mut witnesses, mut meter) = (Witnesses::of(regions), Meter::new(budget.checks));
    let mut walls = Walls::of(regions);
    let grown = match guide {
        Some(guide) => prune::pass(guide, &mut walls, regions, &mut witnesses, &mut meter).await?,
        None if STEPS_PER_PAIR * (walls.ids.len() as u64).pow(2) > budget.checks => return Err(Limit::Checks),
        None => unguided(&mut walls, regions, &mut witnesses, &mut meter).await?,
    };
    Ok(prune(grown, regions, &mut witnesses, &mut Meter::new(budget.checks)).await)
}

async fn unguided(
    walls: &mut Walls,
    regions: &Regions,
    witnesses: &mut Witnesses,
    meter: &mut Meter,
) -> Result<Checked, Limit> {
    let mut rounds = prune::Rounds::default();
    loop {
        let mut builder = walls.start(witnesses, rounds.is_free(), meter).await?;
        let (root, _) = walls.fill(0, witnesses.by_label(), &mut builder, meter).await?;
        if let Some(checked) = rounds.judge(builder.finish_as_built(root), regions, witnesses, meter).await? {
            return Ok(checked);
        }
    }
}

struct Walls {
    /// Holds an atom for each distinct wall, and nothing else.
    builder: Builder,
    atoms: Atoms,
    ids: Vec<NodeId>,
    planes: Vec<Plane>,
    /// The witnesses on each one's True side.
    sets: Vec<Set>,
    everyone: Set,
    /// By their path from the output.
    gaps: BTreeMap<u64, Wiring>,
}

impl Walls {
    fn of(regions: &Regions) -> Self {
        let (mut builder, mut atoms) = (Builder::for_any_inputs(), Atoms::default());
        let new = regions.walls.iter().filter_map(|wall| match atoms.find(&wall.plane) {
            Some(_) => None,
            None => Some((atoms.add(&wall.plane, &mut builder), wall.plane)),
        });
        let (ids, planes): (Vec<NodeId>, Vec<Plane>) = new.unzip();
        let sets = vec![Set::default(); ids.len()];
        Self { builder, atoms, ids, planes, sets, everyone: Set::default(), gaps: BTreeMap::new() }
    }

    async fn fill(
        &mut self,
        path: u64,
        duties: [Set; 2],
        builder: &mut Builder,
        meter: &mut Meter,
    ) -> Result<(NodeId, Set), Limit> {
        let wiring = self.gaps.entry(path).or_default();
        // Witnesses that no wall tells apart lie within rounding error of one. The verifier has the last word.
        wiring.mend(&self.sets, duties, 0, meter).await?;
        Ok((wiring.wire(builder, &self.ids), wiring.values(&self.sets, &self.everyone)))
    }
}

impl Leaves for Walls {
    async fn start(&mut self, witnesses: &Witnesses, afresh: bool, meter: &mut Meter) -> Result<Builder, Limit> {
        for (plane, set) in self.planes.iter().zip(&mut self.sets) {
            witnesses.mark(plane, set, meter);
            meter.tick().await?;
        }
        self.everyone = Set::of(&witnesses.0, |_| true);
        if afresh {
            self.gaps.clear();
        }
        Ok(self.builder.clone())
    }

    async fn stand_in(
        &mut self,
        (atom, values): (&Atom, &Set),
        (path, duties): (u64, [Set; 2]),
        builder: &mut Builder,
        meter: &mut Meter,
    ) -> Result<(NodeId, Set), Limit> {
        match self.atoms.find(&Plane::of(atom)) {
            Some(wall) => Ok((wall, values.clone())),
            None => self.fill(path, duties, builder, meter).await,
        }
    }
}
