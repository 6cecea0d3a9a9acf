//! The paper's experiments as sweeps, and the numbers that it reports.

use super::{Sweep, SweepCondition, SweepTrial};
use crate::data::DataSet;
use crate::network::HiddenWidths;
use crate::train::RecipePreset;

pub const PAPER_SETS: [DataSet; 3] = [DataSet::DataI, DataSet::DataIi, DataSet::DataIii];

/// Table 1's VC^Bool, |Σ₀| and |Σ|, by architecture and then by data set.
const TABLE_1: [[[usize; 3]; 3]; 3] = [
    [[18, 1, 36], [380, 10, 121], [1_870, 38, 247]],
    [[74, 2, 80], [252, 8, 166], [806, 19, 507]],
    [[74, 2, 167], [335, 6, 622], [22_000, 144, 2_884]],
];

pub fn paper_shapes() -> Vec<HiddenWidths> {
    HiddenWidths::PAPER.iter().map(|&(_, depth)| HiddenWidths::paper(depth)).collect()
}

/// The paper's VC^Bool, |Σ₀| and |Σ| for one cell of Table 1.
pub fn paper_entry(condition: &SweepCondition) -> Option<[usize; 3]> {
    let row = paper_shapes().iter().position(|shape| *shape == condition.shape)?;
    Some(TABLE_1[row][PAPER_SETS.iter().position(|&set| set == condition.set)?])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Experiment {
    /// Table 1 and Figure 5.
    Table,
    /// Figure 4a.
    Training,
    /// Figure 4b.
    Depth,
    /// Figure 1a.
    NoisyPoints,
    LabelNoise,
    /// The user's own.
    Custom,
    /// Figure 7: the bounds during training, for every cell of Table 1.
    Grid,
    /// The guarantee against the number of points.
    Guarantee,
    /// The paper's closing conjecture: holding a network to a small circuit costs nothing.
    Conjecture,
}

impl Experiment {
    /// Kept results are stored in this order, so only append.
    pub const ALL: [Self; 9] = [
        Self::Table,
        Self::Training,
        Self::Depth,
        Self::NoisyPoints,
        Self::LabelNoise,
        Self::Custom,
        Self::Grid,
        Self::Guarantee,
        Self::Conjecture,
    ];

    /// The file with the results of [`Self::sweep`] that ship with the page.
    pub fn shipped_file(self) -> Option<String> {
        let name = match self {
            Self::Table => "table-1",
            Self::Training => "figure-4a",
            Self::Depth => "figure-4b",
            Self::NoisyPoints => "figure-1a",
            Self::LabelNoise => "label-noise",
            Self::Grid => "figure-7",
            Self::Guarantee => "guarantee",
            Self::Conjecture => "conjecture",
            Self::Custom => return None,
        };
        Some(format!("capacity-{name}.json"))
    }

    /// Its settings until the user changes them.
    pub fn sweep(self) -> Sweep {
        let table = Sweep {
            sets: PAPER_SETS.to_vec(),
            label_noises: vec![0.0],
            shapes: paper_shapes(),
            first_seed: 1,
            seeds: 3,
            sizes: Vec::new(),
            preset: RecipePreset::Paper,
            steps: None,
            curve: false,
            decays: Vec::new(),
            guarantees: false,
        };
        let hardest = vec![DataSet::DataIii];
        let deepest = vec![HiddenWidths::paper(9)];
        let wide = vec![vec![16; 3].try_into().expect("these widths are within the limits")];
        match self {
            Self::Table => Sweep { seeds: 10, ..table },
            Self::Grid => Sweep { curve: true, ..table },
            Self::Training => Sweep { sets: hardest, shapes: deepest, curve: true, ..table },
            Self::Depth => {
                Sweep { sets: hardest, shapes: (3..=9).map(HiddenWidths::paper).collect(), seeds: 5, ..table }
            }
            Self::NoisyPoints => {
                Sweep { sets: vec![DataSet::DataI, DataSet::DataINoisy], shapes: deepest, seeds: 5, ..table }
            }
            // The paper's networks start with four neurons, and seldom manage to memorise random labels.
            Self::LabelNoise => Sweep {
                sets: vec![DataSet::DataIi],
                label_noises: vec![0.0, 0.1, 0.2, 0.3, 0.4, 0.5],
                shapes: wide,
                seeds: 5,
                sizes: vec![60],
                preset: RecipePreset::Quick,
                steps: Some(5_000),
                ..table
            },
            Self::Guarantee => Sweep {
                sets: vec![DataSet::DataIi],
                sizes: vec![60, 200, 600, 2000],
                seeds: 10,
                guarantees: true,
                ..table
            },
            Self::Conjecture => Sweep {
                sets: vec![DataSet::DataIi, DataSet::DataIii, DataSet::Spiral],
                shapes: wide,
                decays: vec![[0.0, 0.0], [0.001, 0.0], [0.01, 0.0], [0.0, 0.0001], [0.0, 0.001]],
                seeds: 5,
                preset: RecipePreset::Quick,
                guarantees: true,
                ..table
            },
            Self::Custom => {
                Sweep { sets: vec![DataSet::Ring, DataSet::Moons], seeds: 5, preset: RecipePreset::Quick, ..table }
            }
        }
    }

    /// The runs of a sweep, with pictures if this experiment shows them.
    pub fn trials(self, sweep: &Sweep) -> Vec<SweepTrial> {
        let is_pictured = matches!(self, Self::Table | Self::NoisyPoints | Self::LabelNoise);
        sweep.trials().into_iter().map(|trial| SweepTrial { is_pictured, ..trial }).collect()
    }
}
