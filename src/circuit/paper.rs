//! The paper's circuit: Algorithm 2 over Σ₀, simplified, verified and, from exact Σ₀, repaired.
//!
//! Theorem 2 says that Σ₀ is enough, but it can fail. An input whose own state is in the set is always labelled
//! rightly, so adding the state of a mislabelled cell mends that cell for good.

use serde::{Deserialize, Serialize};

use super::implied::drop_implied;
use super::{Checked, Circuit, Tree};
use crate::job::{Budget, Limit};
use crate::network::States;
use crate::regions::{GridStates, Planar, Regions};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PaperCircuit {
    pub checked: Checked,
    /// Algorithm 2's leaves, before any repair or simplification.
    pub raw_leaves: usize,
    /// States that had to be added to Σ₀.
    pub repairs: usize,
}

/// Always exact.
pub async fn from_exact(network: &Planar, regions: &Regions, budget: &Budget) -> Result<PaperCircuit, Limit> {
    let mut states = regions.boundary_states();
    let mut paper = build(network, &states, regions.first_label(), regions, budget).await?;
    while !paper.checked.is_exact() {
        let culprits = paper.checked.culprits().iter().map(|&region| regions.state(region));
        // One state often mends many regions, so add few at first. Doubling bounds the number of rounds.
        let new: Vec<_> =
            culprits.filter(|state| states.position(state).is_none()).take(paper.repairs.max(1)).collect();
        if new.is_empty() {
            return Err(Limit::Unverifiable);
        }
        new.iter().for_each(|state| states.push(state));
        paper.repairs += new.len();
        paper.checked = build(network, &states, regions.first_label(), regions, budget).await?.checked;
    }
    Ok(paper)
}

/// Not repaired, so that what the grid's Σ₀ gets wrong can be shown.
pub async fn from_grid(
    network: &Planar,
    grid: &GridStates,
    regions: &Regions,
    budget: &Budget,
) -> Result<PaperCircuit, Limit> {
    build(network, &grid.boundary, grid.first_label, regions, budget).await
}

async fn build(
    network: &Planar,
    states: &States,
    label_if_none: bool,
    regions: &Regions,
    budget: &Budget,
) -> Result<PaperCircuit, Limit> {
    let (circuit, raw_leaves) = if states.is_empty() {
        (Circuit::constant(label_if_none), 0)
    } else {
        let tree = Tree::grow(network, states, budget.leaves).await?;
        (drop_implied(tree.to_circuit(&regions.domain), &regions.domain).await, tree.leaves)
    };
    Ok(PaperCircuit { checked: Checked::against(regions, circuit, budget).await?, raw_leaves, repairs: 0 })
}
