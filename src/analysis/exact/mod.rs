//! The exact engine: regions, circuits and their comparison with no tolerance at all.
//!
//! It runs the algorithms of `polytopes` on points and planes whose signs are always right (`lazy`). A circuit of
//! another engine is proven on the exact maps that its atoms came from. See docs/method.md.

mod checker_time;
mod coordinates;
mod difference;
mod enclosure;
mod lazy;
mod network;
#[cfg(test)]
mod tests;
mod volume;
mod whole;

use dashu_int::IBig;

use super::polytopes::{Bounder, DistinctAtoms, PolytopeAnalysis, ReducedNetwork, SpaceCheck, WorkBudget, minimal};
use super::sources::SourcedCircuit;
use super::{ExactAtom, Extent, Finding, Form, Origin};
use crate::base::job::{Budget, Limit};
use crate::base::progress::Progress;
use crate::base::tolerances::FAITHFUL;
use crate::circuit::{Atom, Circuit, CircuitBuilder};
use crate::network::Network;
use lazy::ExactPlane;
use whole::{bit_length, power_of_two, ratio};

pub use checker_time::checker_seconds;
pub use difference::{Difference, DifferenceWitness};
pub use network::{CoordinateChoice, ExactNetwork};
pub use volume::{Corner, volume};

/// Polytopes in exact arithmetic.
pub type ExactAnalysis = PolytopeAnalysis<ExactNetwork>;

impl ExactAnalysis {
    /// `pivots` are the neurons whose pre-activations another engine took as its coordinates. With a `bounder`, the search is pruned.
    pub async fn of(
        network: &Network,
        extent: &Extent,
        pivots: &[usize],
        bounder: Option<&Bounder>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut work = WorkBudget::new(budget.checks);
        let network = ExactNetwork::new(network, extent, CoordinateChoice::Neurons(pivots), &mut work).await?;
        match bounder {
            Some(bounder) => Self::pruned(network, bounder, budget, &Progress::default()).await,
            None => Self::new(network, budget).await,
        }
    }

    /// Checks another engine's circuit on the exact maps of its atoms. `None` if it has to be built anew.
    pub async fn prove(
        &self,
        proposal: &Finding,
        sources: &SourcedCircuit,
        budget: &Budget,
    ) -> Result<Option<Finding>, Limit> {
        let mut work = WorkBudget::new(budget.checks);
        let mut planes = Vec::new();
        for state in sources.atoms() {
            planes.push(self.network.map_in(state));
            work.tick().await?;
        }
        let mut planes = planes.into_iter();
        let circuit = sources.with_atoms(|_| planes.next().expect("each atom has its map"));
        let check = SpaceCheck::against(&self.regions, circuit, &mut work).await?;
        match proposal.origin() {
            Origin::Grid { .. } => {}
            _ if !check.is_exact() => return Ok(None),
            Origin::Minimal if !self.has_only_walls(check.circuit()) => {
                let fewer = minimal::circuit(&self.regions, Some(check.circuit()), budget).await?;
                let fewest = minimal::without_touches(fewer, &self.regions, budget).await;
                return Ok(Some(self.finding(&fewest, Origin::Minimal, None)));
            }
            _ => {}
        }
        Ok(Some(self.finding(&check, proposal.origin().clone(), Some(proposal.circuit()))))
    }

    /// Builds the minimal circuit or the paper's from the exact regions.
    pub async fn build(&mut self, form: Form, budget: &Budget) -> Result<Finding, Limit> {
        if form == Form::Minimal {
            let check = self.minimal(budget).await?.check;
            let fewest = minimal::without_touches(check, &self.regions, budget).await;
            return Ok(self.finding(&fewest, Origin::Minimal, None));
        }
        let built = self.paper(budget).await?;
        Ok(self.finding(&built.check, built.origin, None))
    }

    /// Whether each atom carries a part of the boundary, and no two are the same.
    fn has_only_walls(&self, circuit: &Circuit<ExactPlane>) -> bool {
        let mut builder = CircuitBuilder::default();
        let mut walls = DistinctAtoms::default();
        for wall in &self.regions.walls {
            walls.add(&wall.plane, &mut builder);
        }
        let mut used = std::collections::BTreeSet::new();
        circuit.atoms().all(|atom| walls.find(atom).is_some_and(|wall| used.insert(wall)))
    }

    /// Atoms of `proposed` are kept where they are the exact ones but for rounding, so that a proof changes nothing
    /// on show.
    fn finding(&self, check: &SpaceCheck<ExactPlane>, origin: Origin, proposed: Option<&Circuit>) -> Finding {
        let mut proposed = proposed.into_iter().flat_map(Circuit::atoms);
        let mut exact_atoms = Vec::new();
        let circuit = check.circuit().with_atoms(|plane| {
            let whole = self.network.whole_atom(plane);
            let mut digits = whole.iter().map(IBig::to_string);
            exact_atoms.push(ExactAtom { bias: digits.next().unwrap_or_default(), weights: digits.collect() });
            let rounded = rounded(&whole);
            proposed.next().filter(|atom| is_faithful(atom, &rounded)).cloned().unwrap_or(rounded)
        });
        Finding::new(circuit, origin, self.network.scope(), check.is_exact()).with_exact_atoms(exact_atoms)
    }
}

/// An atom in 64-bit numbers, with its largest weight near 1 unless its bias would then overflow.
fn rounded(whole: &[IBig]) -> Atom {
    let length = bit_length(&whole[1..]).max(bit_length(&whole[..1]).saturating_sub(900));
    let scale = power_of_two(length.saturating_sub(1));
    Atom { weights: whole[1..].iter().map(|weight| ratio(weight, &scale)).collect(), bias: ratio(&whole[0], &scale) }
}

/// Whether an atom is a positive multiple of a well rounded one, in every coefficient.
fn is_faithful(atom: &Atom, rounded: &Atom) -> bool {
    let largest = |atom: &Atom| atom.weights.iter().fold(0.0, |most: f64, weight| most.max(weight.abs()));
    let factor = largest(rounded) / largest(atom);
    let agrees = |own: f64, wanted: f64| (factor * own - wanted).abs() <= FAITHFUL * wanted.abs();
    let weights_agree = atom.weights.iter().zip(&rounded.weights).all(|(&own, &wanted)| agrees(own, wanted));
    weights_agree && agrees(atom.bias, rounded.bias)
}
