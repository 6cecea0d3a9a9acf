//! A report straight from a network, for the command line and the library.

use super::{CircuitEntry, Circuits, Extras, FORMAT, PaperEntry, Report, Scope, VERSION};
use crate::capacity::Capacity;
use crate::circuit::{self, Checked, PaperCircuit};
use crate::geometry::Domain;
use crate::job::{Budget, Limit};
use crate::network::Network;
use crate::regions::{Boundary, GridStates, Planar, Regions};
use crate::space::{Extent, Form, Survey};

/// Beyond two inputs a report can do without the minimal circuit, so it waits for one only some seconds.
const MINIMAL_CHECKS: u64 = 2_000_000_000;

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
        let scope = Scope::from(domain.scope);
        let entry = |checked: &Checked| CircuitEntry::planar(checked, checked.circuit(), scope);
        Ok(Self {
            format: FORMAT,
            version: VERSION,
            domain: Some(domain.bounds.into()),
            scope,
            grid,
            parameters: network.parameter_count(),
            regions: Some(count),
            boundary_states: Some(boundary.len()),
            capacity: Capacity::of(network.inputs(), &boundary),
            extras: Extras::default(),
            circuits: Circuits {
                minimal: minimal.as_ref().map(entry),
                paper: Some(PaperEntry { circuit: entry(&checked), raw_leaves, repairs }),
                points: None,
            },
        })
    }

    /// The same for any number of inputs.
    pub async fn in_space(
        network: &Network,
        extent: &Extent,
        grid: Option<usize>,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut survey = Survey::new(network, extent, budget).await?;
        let mut report = Self::from(&survey.circuit(grid.map_or(Form::Paper, Form::Grid), &()).await?);
        if grid.is_none() {
            survey.budget.checks = budget.checks.min(MINIMAL_CHECKS);
            match survey.circuit(Form::Minimal, &()).await {
                Ok(minimal) => report.circuits.minimal = Self::from(&minimal).circuits.minimal,
                Err(limit) => report.extras.limit = Some(limit.to_string()),
            }
        }
        Ok(report)
    }
}
