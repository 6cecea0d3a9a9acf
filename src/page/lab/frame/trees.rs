//! The paper's Figure 10: the network beside Algorithm 2's max/min tree, as pictures of the box.

use serde::{Deserialize, Serialize};

use crate::analysis::plane::PlaneAnalysis;
use crate::base::geometry::Vertex;
use crate::base::job::{Limit, pause};

const MAX_LEAVES: usize = 1_500_000;

/// The states that index the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TreeStates {
    /// Σ.
    All,
    /// Σ₀, without repairs.
    Boundary,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TreePictures {
    #[serde(with = "crate::base::bulk")]
    pub network: Vec<f64>,
    /// Empty if there are no states to build it from.
    #[serde(with = "crate::base::bulk")]
    pub tree: Vec<f64>,
    pub leaves: usize,
}

impl TreePictures {
    pub const SIDE: usize = 96;

    pub async fn of(analysis: &PlaneAnalysis, over: TreeStates) -> Result<Self, Limit> {
        let PlaneAnalysis { network, regions, .. } = analysis;
        let points = regions.domain.bounds.picture_points(Self::SIDE);
        let states = if over == TreeStates::All { regions.states.clone() } else { regions.boundary_states() };
        let mut pictures = Self { network: Vec::new(), tree: Vec::new(), leaves: 0 };
        if !states.is_empty() {
            let tree = analysis.tree(&states, MAX_LEAVES).await?;
            (pictures.tree, pictures.leaves) =
                (tree.values(&points, |line, &point| line.at(Vertex::at(point))).await, tree.leaves);
        }
        for row in points.chunks(Self::SIDE) {
            pictures.network.extend(row.iter().map(|point| network.network().output(point)));
            pause().await;
        }
        Ok(pictures)
    }

    /// The tree minus the network.
    pub fn difference(&self) -> Vec<f64> {
        self.tree.iter().zip(&self.network).map(|(tree, network)| tree - network).collect()
    }

    /// The most that the two differ by.
    pub fn largest_difference(&self) -> f64 {
        largest_size(self.difference())
    }

    pub fn pixels_with_another_label(&self) -> usize {
        self.tree.iter().zip(&self.network).filter(|(tree, network)| (**tree >= 0.0) != (**network >= 0.0)).count()
    }
}

/// The greatest absolute value, or 0.
pub fn largest_size(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, |largest, value| value.abs().max(largest))
}
