//! Σ and Σ₀: the linear regions of a network with two inputs, and those that meet the decision boundary.
//!
//! A region is the set of inputs with one state, if it has area. It is a boundary region if N < 0 somewhere on it
//! and N ≥ 0 somewhere, its edges and corners included.

mod boundary;
mod grid;
mod maps;
mod polygons;
mod walk;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::analysis::Doubt;
use crate::base::geometry::{Bounds, Line, PlaneDomain, Polygons, Vertex};
use crate::base::job::Limit;
use crate::network::{Network, NeuronId, StateLayout, States};

pub use boundary::Boundary;
pub use grid::GridStates;

/// A network that can be cut into regions: two inputs, one output, ReLU on every hidden layer, and no overflow.
pub struct PlanarNetwork(Network);

impl PlanarNetwork {
    pub fn new(network: &Network, domain: &PlaneDomain) -> Result<Self, Limit> {
        if network.inputs() != 2 {
            return Err(Limit::Inputs(network.inputs()));
        }
        if network.outputs() != 1 {
            return Err(Limit::Outputs(network.outputs()));
        }
        let folded = network.folded().map_err(|_| Limit::Overflow)?;
        // Bounds the size of every term in every region's maps.
        let mut sizes = domain.bounds.reach().map(|reach| reach.max(1.0)).to_vec();
        for layer in folded.layers() {
            let terms =
                |neuron| layer.row(neuron).iter().zip(&sizes).map(|(weight, size)| weight.abs() * size).sum::<f64>();
            sizes = (0..layer.width()).map(|neuron| terms(neuron) + layer.bias[neuron].abs()).collect();
            if sizes.iter().any(|&size| size > 1e300) {
                return Err(Limit::Overflow);
            }
        }
        Ok(Self(folded))
    }

    pub fn network(&self) -> &Network {
        &self.0
    }

    /// N's affine map in a state, after showing each hidden neuron's to `visit`.
    pub fn map_in(&self, layout: &StateLayout, state: &[u64], mut visit: impl FnMut(NeuronId, Line)) -> Line {
        let mut inputs = vec![Line { a: 1.0, b: 0.0, c: 0.0 }, Line { a: 0.0, b: 1.0, c: 0.0 }];
        for (depth, layer) in self.0.layers().iter().enumerate() {
            let output = |index: usize| {
                let terms = layer.row(index).iter().zip(&inputs);
                let bias = layer.bias[index];
                let line = terms.fold(Line { a: 0.0, b: 0.0, c: bias }, |sum, (weight, input)| Line {
                    a: sum.a + weight * input.a,
                    b: sum.b + weight * input.b,
                    c: sum.c + weight * input.c,
                });
                if depth == layout.depth() {
                    return line;
                }
                let neuron = NeuronId::new(depth, index);
                visit(neuron, line);
                if layout.is_on(state, neuron) { line } else { Line::default() }
            };
            inputs = (0..layer.width()).map(output).collect();
        }
        inputs[0]
    }

    pub fn layout(&self) -> StateLayout {
        StateLayout::new(self.0.hidden_widths())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct RegionId(u32);

impl RegionId {
    fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A segment on which a neuron's pre-activation is 0.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NeuronEdge {
    pub ends: [Vertex; 2],
    pub neuron: NeuronId,
}

/// The exact regions of a network, which tile a domain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaneRegions {
    pub domain: PlaneDomain,
    /// Σ.
    pub states: States,
    polygons: Polygons,
    #[serde(with = "crate::base::bulk")]
    maps: Vec<Line>,
    /// The regions of Σ₀, in rising order.
    #[serde(with = "crate::base::bulk")]
    pub on_boundary: Vec<RegionId>,
    #[serde(with = "crate::base::bulk")]
    pub folds: Vec<NeuronEdge>,
    pub doubt: Doubt,
}

impl PlaneRegions {
    pub fn len(&self) -> usize {
        self.maps.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = RegionId> + use<> {
        (0..self.len() as u32).map(RegionId)
    }

    pub fn polygon(&self, region: RegionId) -> &[Vertex] {
        self.polygons.get(region.index())
    }

    /// A box around `count` regions from `first` on, unless they reach beyond the scale of the domain's own.
    pub fn box_around(&self, first: RegionId, count: usize) -> Option<Bounds> {
        let mut corners = (first.index()..self.len()).take(count).flat_map(|region| self.polygons.get(region));
        corners.try_fold(Bounds::NOTHING, |around, corner| {
            (corner.w == 1.0).then(|| around.including([corner.x, corner.y]))
        })
    }

    /// N on a region.
    pub fn map(&self, region: RegionId) -> Line {
        self.maps[region.index()]
    }

    pub fn state(&self, region: RegionId) -> &[u64] {
        self.states.get(region.index())
    }

    pub fn with_state(&self, state: &[u64]) -> Option<RegionId> {
        self.states.position(state).map(RegionId::new)
    }

    pub fn is_on_boundary(&self, region: RegionId) -> bool {
        self.on_boundary.binary_search(&region).is_ok()
    }

    /// Σ₀.
    pub fn boundary_states(&self) -> States {
        let mut states = States::new(self.states.layout().clone());
        self.on_boundary.iter().for_each(|&region| states.push(self.state(region)));
        states
    }

    /// The label of the first region, which is that of the whole domain if Σ₀ is empty.
    pub fn first_label(&self) -> bool {
        self.maps[0].at(Vertex::at(Vertex::inside(self.polygons.get(0)))) >= 0.0
    }
}

#[cfg(test)]
mod tests;
