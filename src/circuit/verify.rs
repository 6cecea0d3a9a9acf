//! Compares a circuit with its network, cell by cell: each region's True and False parts are cut by the circuit's
//! atoms until the circuit is constant on them.

use serde::{Deserialize, Serialize};

use super::{Circuit, Splitter};
use crate::geometry::{Domain, Knife, Polygons};
use crate::job::{Budget, Limit, pause};
use crate::order::sort_by_number;
use crate::regions::{RegionId, Regions};

const CHECKS_PER_PAUSE: u64 = 50_000;
/// Regions that were found in a row lie close together, so most of the circuit is constant on all of them.
const NEIGHBOURS: usize = 16;

/// A circuit, and where in a domain it differs from a network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    circuit: Circuit,
    domain: Domain,
    mislabelled: Polygons,
    /// The regions that hold a mislabelled cell, the one with the thickest first.
    #[serde(skip)]
    culprits: Vec<RegionId>,
}

impl Checked {
    pub async fn against(regions: &Regions, circuit: Circuit, budget: &Budget) -> Result<Self, Limit> {
        let (mut knife, mut splitter) = (Knife::new(&regions.domain), Splitter::new(&circuit, &regions.domain));
        let ruler = splitter.ruler();
        let mut mislabelled = Polygons::default();
        let mut culprits = Vec::new();
        let mut next_pause = CHECKS_PER_PAUSE;
        for region in regions.ids() {
            if region.index().is_multiple_of(NEIGHBOURS) {
                splitter.expect_within(circuit.root(), regions.box_around(region, NEIGHBOURS));
            }
            let whole = knife.start(regions.polygon(region));
            let mut thickest = 0.0_f64;
            for label in [false, true] {
                let Some(part) = knife.part(regions.map(region), whole, label) else { continue };
                splitter.start(knife.vertices(part));
                while let Some((piece, value)) = splitter.next_piece(circuit.root()) {
                    if value != label && !ruler.is_sliver(piece) {
                        thickest = thickest.max(ruler.thickness(piece));
                        mislabelled.push(piece);
                    }
                    if splitter.checks > budget.checks {
                        return Err(Limit::Checks);
                    }
                    if splitter.checks > next_pause {
                        next_pause = splitter.checks + CHECKS_PER_PAUSE;
                        pause().await;
                    }
                }
            }
            if thickest > 0.0 {
                culprits.push((thickest, region));
            }
        }
        sort_by_number(&mut culprits, |(thickest, _)| -thickest);
        let culprits = culprits.into_iter().map(|(_, region)| region).collect();
        Ok(Self { circuit, domain: regions.domain, mislabelled, culprits })
    }

    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// Whether the circuit gives the network's label all over the domain, up to sets of no area.
    pub fn is_exact(&self) -> bool {
        self.mislabelled.is_empty()
    }

    /// Where in the domain the circuit is True.
    pub fn true_set(&self) -> Polygons {
        Splitter::new(&self.circuit, &self.domain).true_part(self.circuit.root(), &self.domain.outline())
    }

    pub fn mislabelled(&self) -> &Polygons {
        &self.mislabelled
    }

    /// The mislabelled share of the box.
    pub fn mislabelled_share(&self) -> f64 {
        self.mislabelled.share_of(&self.domain)
    }

    pub(super) fn culprits(&self) -> &[RegionId] {
        &self.culprits
    }
}
