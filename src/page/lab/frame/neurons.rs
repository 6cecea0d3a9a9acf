//! What each neuron looks like, and what it does for the boundary.

use serde::{Deserialize, Serialize};

use crate::analysis::plane::{PlaneAnalysis, RegionId};
use crate::base::geometry::{Bounds, Tolerance, Vertex};
use crate::base::job::pause;
use crate::base::tolerances::END_SLACK;
use crate::data::Sample;
use crate::network::{Network, NeuronId, StateLayout};
use crate::train::pre_activations;

/// A small picture of each neuron's pre-activation on the box, the outputs last. Each of several outputs has
/// its lead over the best of the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NeuronPictures {
    /// Scaled to ±127 for each neuron. Negative exactly where the neuron is off.
    #[serde(with = "crate::base::bulk")]
    pixels: Vec<i8>,
}

impl NeuronPictures {
    pub const SIDE: usize = 24;

    pub fn of(network: &Network, bounds: &Bounds) -> Self {
        let grid = Sample::unlabelled(&bounds.picture_points(Self::SIDE));
        let mut pictures = pre_activations(network, &grid);
        if network.outputs() > 1 {
            let scores = pictures.split_off(network.hidden_neurons());
            let lead = |class: usize, pixel: usize| {
                let rivals = scores.iter().enumerate().filter(|(rival, _)| *rival != class);
                scores[class][pixel] - rivals.fold(f32::MIN, |best, (_, rival)| best.max(rival[pixel]))
            };
            pictures.extend((0..scores.len()).map(|class| (0..grid.len()).map(|pixel| lead(class, pixel)).collect()));
        }
        let mut pixels = Vec::new();
        for picture in pictures {
            let largest = picture.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
            pixels.extend(picture.iter().map(|value| (value / largest * 127.0).floor() as i8));
        }
        Self { pixels }
    }

    pub fn hidden_and_outputs(&self, outputs: usize) -> (&[i8], &[i8]) {
        self.pixels.split_at(self.pixels.len() - outputs * Self::SIDE * Self::SIDE)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeuronRole {
    /// Its line meets the decision boundary, which can bend there.
    Bends,
    /// It is on somewhere, but its line never meets the boundary.
    Aside,
    /// It is off all over the domain.
    Dead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NeuronRoles {
    layout: StateLayout,
    #[serde(with = "crate::base::bulk")]
    ever_on: Vec<u64>,
    #[serde(with = "crate::base::bulk")]
    ever_meets: Vec<u64>,
    /// In step with `meeting_neurons`: the region whose piece of the boundary ends on that neuron's line.
    #[serde(with = "crate::base::bulk")]
    meeting_regions: Vec<RegionId>,
    #[serde(with = "crate::base::bulk")]
    meeting_neurons: Vec<NeuronId>,
}

impl NeuronRoles {
    /// For the first `depth` layers.
    pub async fn of(PlaneAnalysis { network, regions, boundary, .. }: &PlaneAnalysis, depth: usize) -> Self {
        let layout = StateLayout::new(network.layout().widths()[..depth].to_vec());
        let tolerance = Tolerance::new(&regions.domain);
        let mut ever_on = vec![0; layout.words()];
        for state in regions.states.iter() {
            ever_on.iter_mut().zip(state).for_each(|(ever, word)| *ever |= word);
        }
        let mut ever_meets = vec![0; layout.words()];
        let mut meeting_regions = Vec::new();
        let mut meeting_neurons = Vec::new();
        for piece in &boundary.pieces {
            network.map_in(regions.states.layout(), regions.state(piece.region), |neuron, line| {
                let is_on_line =
                    |end: Vertex| end.is_finite() && line.at(end).abs() < END_SLACK * tolerance.slack(line);
                if neuron.layer() < depth && piece.ends.into_iter().any(is_on_line) {
                    layout.switch_on(&mut ever_meets, neuron);
                    meeting_regions.push(piece.region);
                    meeting_neurons.push(neuron);
                }
            });
            pause().await;
        }
        Self { layout, ever_on, ever_meets, meeting_regions, meeting_neurons }
    }

    pub fn of_neuron(&self, neuron: NeuronId) -> NeuronRole {
        match (self.layout.is_on(&self.ever_on, neuron), self.layout.is_on(&self.ever_meets, neuron)) {
            (false, _) => NeuronRole::Dead,
            (true, false) => NeuronRole::Aside,
            (true, true) => NeuronRole::Bends,
        }
    }

    /// The role of each hidden neuron, in order.
    pub fn all(&self) -> Vec<NeuronRole> {
        self.layout.neurons().map(|neuron| self.of_neuron(neuron)).collect()
    }

    /// Each region whose piece of the boundary ends on a neuron's line, with that neuron.
    pub fn meetings(&self) -> impl Iterator<Item = (RegionId, NeuronId)> {
        self.meeting_regions.iter().copied().zip(self.meeting_neurons.iter().copied())
    }
}
