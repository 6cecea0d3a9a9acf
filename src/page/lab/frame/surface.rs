//! A neuron's pre-activation as a folded sheet: one flat facet over each region.

use super::Frame;
use crate::base::geometry::{Bounds, BoxClipper, Vertex};
use crate::draw::sheet::FoldedSheet;
use crate::network::NeuronId;

/// Regions × parameters, past which a hidden neuron's sheet would hold the page up.
const MOST_WORK: usize = 40_000_000;

impl Frame {
    /// The sheet of a hidden neuron, or else of N, over the analysed part of `window`. There is none past a limit.
    pub fn sheet(&self, hidden: Option<NeuronId>, window: &Bounds) -> Option<FoldedSheet> {
        let network = self.question.planar();
        let regions = &self.structure()?.regions;
        if hidden.is_some() && regions.len().saturating_mul(network.parameter_count()) > MOST_WORK {
            return None;
        }
        let mut clipper = BoxClipper::new(*window);
        let mut sheet = FoldedSheet::default();
        for region in regions.ids() {
            let corner = |vertex: &Vertex| {
                let point = vertex.point();
                let mut value = regions.map(region).at(Vertex::at(point));
                if let Some(neuron) = hidden {
                    network.trace(&point, |layer, sums| {
                        if layer == neuron.layer() {
                            value = sums[neuron.index()];
                        }
                    });
                }
                let [across, up] = window.shares(point);
                [across, up, value]
            };
            if let Some(visible) = clipper.clip(regions.polygon(region)) {
                sheet.push(visible.iter().map(corner));
            }
        }
        Some(sheet)
    }
}
