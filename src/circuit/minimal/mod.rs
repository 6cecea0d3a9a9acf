//! The circuit with the fewest atoms: one for each half-plane whose edge carries a piece of the boundary.
//!
//! No exact circuit can do without such an atom, and these are enough: walking from a False point to a True one, N
//! first reaches 0 on a piece whose atom is False at the start and True at the end.

mod cells;
mod curves;
mod formula;

use super::Checked;
use crate::job::{Budget, Limit};
use crate::regions::{Boundary, Planar, Regions};

/// Always exact.
pub async fn minimal(
    network: &Planar,
    regions: &Regions,
    boundary: &Boundary,
    budget: &Budget,
) -> Result<Checked, Limit> {
    if let Some(circuit) = formula::from_curves(regions, boundary) {
        let checked = Checked::against(regions, circuit, budget).await?;
        if checked.is_exact() {
            return Ok(checked);
        }
    }
    let checked = Checked::against(regions, cells::from_cells(network, regions).await?, budget).await?;
    if checked.is_exact() { Ok(checked) } else { Err(Limit::Unverifiable) }
}
