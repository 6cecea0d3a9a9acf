//! How long the Python checker takes. See docs/proofs.md for the measurements that this is fitted to.

use crate::analysis::{Finding, Overview};

/// Roughly the seconds that the checker needs for the proof of a finding. There are none without a count of regions.
pub fn checker_seconds(overview: &Overview, finding: &Finding) -> Option<f64> {
    let regions = overview.counts.as_ref()?.regions;
    Some(estimate(regions, finding.circuit().size().atoms, overview.rank.unwrap_or(overview.inputs)))
}

fn estimate(regions: usize, atoms: usize, dimensions: usize) -> f64 {
    // A cell's corners and edges grow quickly past three dimensions.
    let corners = [1.0, 2.0, 10.0, 30.0][dimensions.clamp(3, 6) - 3];
    0.1 + regions as f64 * corners * (4e-4 + 4e-7 * atoms as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_estimate_is_within_a_factor_of_two_of_the_measurements() {
        for (regions, atoms, dimensions, seconds) in [(2210, 38, 2, 1.6), (331, 87, 4, 0.3), (18_639, 2636, 4, 57.0)] {
            assert!((0.5..2.0).contains(&(super::estimate(regions, atoms, dimensions) / seconds)), "{regions}");
        }
    }
}
