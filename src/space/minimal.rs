//! The circuit whose atoms are the flat parts of the boundary, which no exact circuit can do without.
//!
//! They cut out too many cells to list, so the wiring is grown on witnesses, and the verifier's counterexamples are
//! added to those until there are none.

use super::knife::Meter;
use super::plane::{Atoms, Plane};
use super::prune::prune;
use super::regions::Regions;
use super::verify::Checked;
use super::wiring::Wiring;
use super::witnesses::{Set, Witnesses};
use crate::circuit::{Builder, Circuit, NodeId};
use crate::job::{Budget, Limit};

/// Wiring afresh gives smaller formulas, and mending the last one ends sooner.
const FRESH_ROUNDS: usize = 8;

/// Always exact.
pub async fn circuit(regions: &Regions, budget: &Budget) -> Result<Checked, Limit> {
    let (mut builder, mut atoms, mut ids) = (Builder::for_any_inputs(), Atoms::default(), Vec::<NodeId>::new());
    let mut planes: Vec<Plane> = Vec::new();
    for wall in &regions.walls {
        let id = atoms.add(&wall.plane, &mut builder);
        if ids.last().is_none_or(|&last| id > last) {
            ids.push(id);
            planes.push(wall.plane);
        }
    }
    let (mut witnesses, mut meter) = (Witnesses::of(regions), Meter::new(budget.checks));
    let (mut sets, mut wiring) = (vec![Set::default(); planes.len()], Wiring::default());
    let mut last: Option<Circuit> = None;
    for round in 0.. {
        for (plane, set) in planes.iter().zip(&mut sets) {
            witnesses.mark(plane, set, &mut meter);
            meter.tick().await?;
        }
        if round < FRESH_ROUNDS {
            wiring = Wiring::default();
        }
        // Witnesses that no atom tells apart lie within rounding error of a wall. The verifier has the last word.
        wiring.mend(&sets, witnesses.by_label(), 0, &mut meter).await?;
        let circuit = wiring.to_circuit(builder.clone(), &ids);
        if last.replace(circuit.clone()).as_ref() == Some(&circuit) {
            break;
        }
        let checked = Checked::against(regions, circuit, &mut meter).await?;
        if checked.is_exact() {
            return Ok(prune(checked, regions, &mut witnesses, &mut Meter::new(budget.checks)).await);
        }
        witnesses.0.extend(checked.faults());
    }
    Err(Limit::Unverifiable)
}
