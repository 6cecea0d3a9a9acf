//! Sweeps: one training run for each data set, label noise, architecture, size, decay and seed. The page and the
//! command line share all of it, so they give the same numbers.

mod experiments;
mod plots;
mod request;
mod results;
#[cfg(not(target_arch = "wasm32"))]
mod shipped;
mod table;
mod trial;
#[cfg(feature = "page")]
pub(super) mod ui;

use super::lab::RunSetup;
use crate::base::text::grouped;
use crate::data::{DataError, DataSet, DataSpec};
use crate::network::HiddenWidths;
use crate::train::{Recipe, RecipePreset};

pub use experiments::{Experiment, PAPER_SETS, paper_entry, paper_shapes};
pub use request::{GuaranteeRequest, MeasureRequest};
pub use results::{ConditionRuns, SweepResults};
pub use trial::{SweepTrial, TrialResult};

const MAX_RUNS: usize = 2_000;
const MAX_STEPS: u32 = 1_000_000;
/// A curve has this many stops in each tenfold stretch of steps, over the last two such stretches.
const STOPS_PER_DECADE: i32 = 15;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SweepError {
    #[error("a sweep needs at least one {0}")]
    Missing(&'static str),
    #[error("the same {0} is given twice")]
    Repeated(&'static str),
    #[error("a sweep can have at most {} runs: use fewer seeds, data sets or architectures", grouped(MAX_RUNS))]
    Runs,
    #[error("the number of steps must be 1 to {}", grouped(MAX_STEPS as usize))]
    Steps,
    #[error("the last seed would be above 4,294,967,295: lower the first seed")]
    Seeds,
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("weight decay must be 0 to 1")]
    Decay,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sweep {
    pub sets: Vec<DataSet>,
    pub label_noises: Vec<f64>,
    pub shapes: Vec<HiddenWidths>,
    /// A seed draws both the points and the weights, so architectures are compared on the same points.
    pub first_seed: u32,
    pub seeds: u32,
    /// Numbers of training points. With none, each data set has its usual number.
    pub sizes: Vec<u32>,
    pub preset: RecipePreset,
    /// If not the preset's usual number.
    pub steps: Option<u32>,
    /// Whether runs are also measured during training.
    pub curve: bool,
    /// Strengths of L2 and L1 weight decay. With none, there is no decay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decays: Vec<[f64; 2]>,
    /// Whether points are drawn independently, and each network is also shortened and given a guarantee. Then every
    /// run counts in the medians, since failing to fit is one of the costs to be measured.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guarantees: bool,
}

/// What the runs that differ only in their seed have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepCondition {
    pub set: DataSet,
    pub label_noise: f64,
    pub shape: HiddenWidths,
    pub size: Option<u32>,
    pub decay: [f64; 2],
}

impl SweepCondition {
    /// Such as "L2 0.01".
    pub fn decay_name(&self) -> String {
        match self.decay {
            [0.0, 0.0] => "none".to_owned(),
            [l2, 0.0] => format!("L2 {l2}"),
            [0.0, l1] => format!("L1 {l1}"),
            [l2, l1] => format!("L2 {l2}, L1 {l1}"),
        }
    }
}

impl Sweep {
    pub fn check(&self) -> Result<(), SweepError> {
        let sizes = [self.sets.len(), self.label_noises.len(), self.shapes.len(), self.seeds as usize];
        let sizes = sizes.into_iter().chain([self.sizes.len().max(1), self.decays.len().max(1)]);
        if sizes.fold(1, usize::saturating_mul) > MAX_RUNS {
            return Err(SweepError::Runs);
        }
        check_list(&self.sets, "data set")?;
        check_list(&self.label_noises, "label noise")?;
        check_list(&self.shapes, "architecture")?;
        check_list(&self.size_choices(), "number of points")?;
        check_list(&self.decay_choices(), "weight decay")?;
        for &decay in &self.decays {
            Recipe { decay, ..Recipe::QUICK }.check().map_err(|_| SweepError::Decay)?;
        }
        let later_seeds = self.seeds.checked_sub(1).ok_or(SweepError::Missing("seed"))?;
        self.first_seed.checked_add(later_seeds).ok_or(SweepError::Seeds)?;
        if !(1..=MAX_STEPS).contains(&self.last_step()) {
            return Err(SweepError::Steps);
        }
        Ok(self.conditions().iter().try_for_each(|condition| self.data(condition, 0).check())?)
    }

    pub fn conditions(&self) -> Vec<SweepCondition> {
        let mut conditions = Vec::new();
        for &set in &self.sets {
            for &label_noise in &self.label_noises {
                for shape in &self.shapes {
                    for size in self.size_choices() {
                        let condition = |decay| SweepCondition { set, label_noise, shape: shape.clone(), size, decay };
                        conditions.extend(self.decay_choices().into_iter().map(condition));
                    }
                }
            }
        }
        conditions
    }

    fn size_choices(&self) -> Vec<Option<u32>> {
        if self.sizes.is_empty() { vec![None] } else { self.sizes.iter().copied().map(Some).collect() }
    }

    fn decay_choices(&self) -> Vec<[f64; 2]> {
        if self.decays.is_empty() { vec![[0.0; 2]] } else { self.decays.clone() }
    }

    pub fn last_step(&self) -> u32 {
        self.steps.unwrap_or(self.preset.usual_steps())
    }

    /// The steps at which each run is measured.
    pub fn stops(&self) -> Vec<u32> {
        let earlier = if self.curve { 2 * STOPS_PER_DECADE } else { 0 };
        let shares = (-earlier..=0).map(|stop| libm::exp10(f64::from(stop) / f64::from(STOPS_PER_DECADE)));
        let mut stops: Vec<u32> =
            shares.map(|share| (share * f64::from(self.last_step())).round().max(1.0) as u32).collect();
        stops.dedup();
        stops
    }

    /// Seed by seed, so that every condition has a first result early.
    pub fn trials(&self) -> Vec<SweepTrial> {
        let conditions = self.conditions();
        let stops = self.stops();
        let trial = |condition: &SweepCondition, seed| SweepTrial {
            setup: RunSetup {
                data: self.data(condition, seed),
                shape: condition.shape.clone(),
                recipe: Recipe { decay: condition.decay, ..self.preset.recipe() },
                seed,
            },
            stops: stops.clone(),
            is_pictured: false,
            is_shortened: self.guarantees,
        };
        let seeds = (0..self.seeds).map(|offset| self.first_seed + offset);
        seeds.flat_map(|seed| conditions.iter().map(move |condition| trial(condition, seed))).collect()
    }

    fn data(&self, condition: &SweepCondition, seed: u32) -> DataSpec {
        let usual = DataSpec::new(condition.set, seed);
        let size = condition.size.unwrap_or(usual.size);
        DataSpec { size, label_noise: condition.label_noise, independent: self.guarantees, ..usual }
    }

    /// The command that prints this sweep's CSV.
    pub fn command(&self) -> String {
        let option = |flag: &str, value: Option<u32>| value.map(|value| format!(" --{flag} {value}"));
        let list = |flag: &str, all: Vec<String>| (!all.is_empty()).then(|| format!(" --{flag} {}", all.join(" ")));
        let extras = [
            option("first-seed", Some(self.first_seed).filter(|&seed| seed != 1)),
            list("size", self.sizes.iter().map(u32::to_string).collect()),
            list("decay", self.decays.iter().map(|[l2, l1]| format!("{l2},{l1}")).collect()),
            self.guarantees.then(|| " --guarantees".to_owned()),
            option("steps", self.steps),
            self.curve.then(|| " --curve".to_owned()),
        ];
        format!(
            "sigma-zero sweep --data {} --arch {} --label-noise {} --recipe {} --seeds {}{} --csv",
            self.sets.iter().map(table::word).collect::<Vec<_>>().join(" "),
            self.shapes.iter().map(|shape| shape_name(shape).replace(' ', "")).collect::<Vec<_>>().join(" "),
            self.label_noises.iter().map(f64::to_string).collect::<Vec<_>>().join(" "),
            self.recipe_word(),
            self.seeds,
            extras.into_iter().flatten().collect::<String>(),
        )
    }

    fn recipe_word(&self) -> &'static str {
        match self.preset {
            RecipePreset::Quick => "quick",
            RecipePreset::Paper => "paper",
        }
    }
}

fn check_list<T: PartialEq>(items: &[T], noun: &'static str) -> Result<(), SweepError> {
    if items.is_empty() {
        return Err(SweepError::Missing(noun));
    }
    let is_repeated = (1..items.len()).any(|index| items[..index].contains(&items[index]));
    if is_repeated { Err(SweepError::Repeated(noun)) } else { Ok(()) }
}

/// Reads a list of architectures. A name stands alone, and widths run on up to a name or a semicolon.
pub fn parse_shapes(text: &str) -> Result<Vec<HiddenWidths>, <HiddenWidths as std::str::FromStr>::Err> {
    let is_width = |word: &str| word.starts_with(|letter: char| !letter.is_alphabetic());
    let mut shapes = Vec::new();
    for part in text.split(';') {
        let words: Vec<&str> = part.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        for shape in words.chunk_by(|one, next| is_width(one) && is_width(next)) {
            shapes.push(shape.join(" ").parse()?);
        }
    }
    Ok(shapes)
}

/// An architecture's name in the paper, or else its widths.
pub fn shape_name(shape: &HiddenWidths) -> String {
    shape.name().map_or_else(|| shape.to_string(), str::to_owned)
}

/// The same, for a sentence.
pub fn shape_title(shape: &HiddenWidths) -> String {
    shape.name().map_or_else(|| format!("widths {shape}"), str::to_owned)
}

#[cfg(test)]
mod tests;
