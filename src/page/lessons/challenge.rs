//! A challenge: some data, the accuracy to reach on it, and limits to keep.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::scene::LessonScene;
use super::scene::settings::{BlockSettings, NamedError, SettingError, real, whole};
use crate::base::text::counted;
use crate::data::{Data, DataSpec};
use crate::io::link::crc32;
use crate::page::lab::Painting;
use crate::page::route::OWN_CHALLENGE;

const ACCURACY: &str = "accuracy";

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ChallengeError {
    #[error("a challenge needs a scene with points, in the Lab or in Build")]
    NoPoints,
    #[error("a circuit that is built by hand has no neurons or regions to count: limit its lines")]
    ByHand,
    #[error("each challenge needs a heading of its own, by which its answers are known")]
    Heading,
    #[error("no network has at least more regions than it has at most")]
    Contradiction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChallengeLimit {
    MostAtoms,
    /// The same count as the atoms', under the name that Build and pictures use.
    MostLines,
    MostNeurons,
    MostRegions,
    LeastRegions,
}

impl ChallengeLimit {
    pub const ALL: [Self; 5] =
        [Self::MostAtoms, Self::MostLines, Self::MostNeurons, Self::MostRegions, Self::LeastRegions];

    /// Its name in a lesson's file.
    pub fn name(self) -> &'static str {
        ["most atoms", "most lines", "most neurons", "most regions", "least regions"][self as usize]
    }

    /// What it counts.
    pub fn unit(self) -> &'static str {
        ["atom", "line", "hidden neuron", "region", "region"][self as usize]
    }

    pub fn suits_hand(self) -> bool {
        matches!(self, Self::MostAtoms | Self::MostLines)
    }

    /// Such as "at most 6 atoms".
    pub fn wanted(self, bound: usize) -> String {
        format!("at {} {}", if self == Self::LeastRegions { "least" } else { "most" }, counted(bound, self.unit()))
    }

    /// A count, turned so that lower is better.
    pub fn cost(self, count: usize) -> i64 {
        if self == Self::LeastRegions { -(count as i64) } else { count as i64 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChallengeGoals {
    /// The percentage of the points that must be right.
    pub accuracy: f64,
    /// One for each of [`ChallengeLimit::ALL`].
    pub bounds: [Option<usize>; 5],
}

impl Default for ChallengeGoals {
    fn default() -> Self {
        Self { accuracy: 100.0, bounds: [None; 5] }
    }
}

impl ChallengeGoals {
    pub(super) fn names() -> Vec<&'static str> {
        [ACCURACY].into_iter().chain(ChallengeLimit::ALL.map(ChallengeLimit::name)).collect()
    }

    pub(super) fn read(settings: &BlockSettings) -> Result<Self, NamedError> {
        let mut goals = Self::default();
        // Without its sign, 1 could mean all of the points or a hundredth.
        let percentage = |text: &str| {
            let number =
                text.strip_suffix('%').and_then(|number| real(number).ok()).filter(|&number| Self::is_accuracy(number));
            number.ok_or_else(|| SettingError::Value(text.to_owned(), "a percentage, such as 97%"))
        };
        goals.accuracy = settings.read(ACCURACY, percentage)?.unwrap_or(goals.accuracy);
        for limit in ChallengeLimit::ALL {
            goals.bounds[limit as usize] = settings.read(limit.name(), whole::<u32>)?.map(|bound| bound as usize);
        }
        Ok(goals)
    }

    pub fn is_accuracy(percentage: f64) -> bool {
        percentage > 0.0 && percentage <= 100.0
    }

    pub(super) fn written(&self) -> BlockSettings {
        let mut settings = BlockSettings::default();
        settings.set(ACCURACY, format!("{}%", self.accuracy));
        self.limits().for_each(|(limit, bound)| settings.set(limit.name(), bound));
        settings
    }

    pub fn limits(&self) -> impl Iterator<Item = (ChallengeLimit, usize)> {
        ChallengeLimit::ALL.into_iter().zip(self.bounds).filter_map(|(limit, bound)| Some((limit, bound?)))
    }

    /// The count by which answers are ranked.
    pub fn measure(&self) -> ChallengeLimit {
        self.limits().next().map_or(ChallengeLimit::MostAtoms, |(limit, _)| limit)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    pub title: String,
    pub goals: ChallengeGoals,
    pub data: DataSpec,
    pub painting: Painting,
    /// Whether it is answered in Build, and not in the Lab.
    pub is_by_hand: bool,
}

impl Challenge {
    pub(super) fn new(title: &str, goals: ChallengeGoals, scene: &LessonScene) -> Result<Self, ChallengeError> {
        let (data, painting, is_by_hand) = match (scene.source.untrained(), scene.source.undrawn()) {
            (Some(run), _) => (run.setup.data, run.painting().clone(), false),
            (_, Some(work)) => (work.data, work.painting, true),
            _ => return Err(ChallengeError::NoPoints),
        };
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let challenge = Self { title, goals, data, painting, is_by_hand };
        match goals.bounds {
            _ if challenge.points().train.is_empty() => Err(ChallengeError::NoPoints),
            _ if is_by_hand && !goals.limits().all(|(limit, _)| limit.suits_hand()) => Err(ChallengeError::ByHand),
            [.., Some(most), Some(least)] if least > most => Err(ChallengeError::Contradiction),
            _ => Ok(challenge),
        }
    }

    /// What an answer calls it. It stays the same when its limits, its words or its place in the lesson change.
    pub fn name(&self) -> String {
        format!("{OWN_CHALLENGE}{}", crc32(self.title.as_bytes()))
    }

    /// Its name in an address. An attempt is kept under this, so a change to the data starts a new one.
    pub fn name_with_data(&self) -> String {
        let data = serde_json::to_vec(&(self.data, &self.painting)).expect("it is plain data");
        format!("{}.{}", self.name(), crc32(&data))
    }

    pub fn points(&self) -> Arc<Data> {
        Arc::new(self.painting.over(&self.data))
    }

    /// Such as "Fit the Ring data with at most 6 atoms."
    pub fn task(&self) -> String {
        let share = if self.goals.accuracy < 100.0 { format!("{}% of ", self.goals.accuracy) } else { String::new() };
        let data =
            self.painting.source_name().map_or_else(|| format!("the {} data", self.data.set.name()), str::to_owned);
        let limits: Vec<String> = self.goals.limits().map(|(limit, bound)| limit.wanted(bound)).collect();
        let with = if limits.is_empty() { String::new() } else { format!(" with {}", limits.join(" and ")) };
        format!("Fit {share}{data}{}{with}.", if self.is_by_hand { " by hand" } else { "" })
    }
}
