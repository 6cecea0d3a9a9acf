//! The challenges. A verdict rests on the weights and the data alone, so an edited or a simplified circuit, another
//! scope, and whatever else a link may claim count for nothing.

use super::course::setup;
use super::{AnalysisCache, MissingWork};
use crate::base::text::{counted, grouped};
use crate::data::DataSet;
use crate::page::lab::{Painting, Run, RunSetup, ViewSettings, link};
use crate::page::route::Route;

pub struct Challenge {
    /// It is in links, so it can never change.
    pub name: &'static str,
    pub title: &'static str,
    pub hint: &'static str,
    set: DataSet,
    /// The hidden widths and the seed to start from.
    start: (&'static [usize], u32),
    goals: &'static [ChallengeGoal],
}

pub static CHALLENGES: [Challenge; 3] = [
    Challenge {
        name: "ring",
        title: "Fence in the ring",
        hint: "Press Play, then change the network's widths. How few straight lines can enclose a patch?",
        set: DataSet::Ring,
        start: (&[8, 8], 1),
        goals: &[ChallengeGoal::MostAtoms(6)],
    },
    Challenge {
        name: "xor",
        title: "XOR on a budget",
        hint: "Small networks often get stuck. If the loss stops falling, try another weight seed.",
        set: DataSet::Xor,
        start: (&[8, 8], 4),
        goals: &[ChallengeGoal::MostNeurons(3)],
    },
    Challenge {
        name: "moons",
        title: "Deep, yet simple",
        hint: "Depth brings regions, and a narrow first layer keeps the boundary plain. Seeds matter too.",
        set: DataSet::Moons,
        start: (&[4, 6, 8], 1),
        goals: &[ChallengeGoal::LeastRegions(250), ChallengeGoal::MostAtoms(10)],
    },
];

#[derive(Clone, Copy)]
enum ChallengeGoal {
    MostAtoms(usize),
    MostNeurons(usize),
    LeastRegions(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChallengeCondition {
    pub wanted: String,
    pub found: String,
    pub is_met: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChallengeResult {
    pub conditions: Vec<ChallengeCondition>,
    /// A link that holds the weights that were judged.
    pub hand_in: Route,
}

impl ChallengeCondition {
    pub(super) fn all_right(right: usize, points: usize) -> Self {
        let found = format!("{} of {}", grouped(right), grouped(points));
        Self { wanted: "every point right".to_owned(), found, is_met: right == points }
    }
}

impl ChallengeResult {
    pub fn is_solved(&self) -> bool {
        self.conditions.iter().all(|condition| condition.is_met)
    }
}

impl ChallengeGoal {
    fn wanted(self) -> String {
        match self {
            Self::MostAtoms(most) => format!("at most {}", counted(most, "atom")),
            Self::MostNeurons(most) => format!("at most {}", counted(most, "hidden neuron")),
            Self::LeastRegions(least) => format!("at least {}", counted(least, "region")),
        }
    }
}

impl Challenge {
    pub fn task(&self) -> String {
        let goals: Vec<String> = self.goals.iter().map(|goal| goal.wanted()).collect();
        format!("Fit the {} data with {}.", self.set.name(), goals.join(" and "))
    }

    pub(super) fn setup(&self) -> RunSetup {
        setup(self.set, self.start.0, self.start.1)
    }

    pub fn start(&self) -> Run {
        Run::new(self.setup(), Painting::default())
    }

    pub fn is_on_its_data(&self, run: &Run) -> bool {
        run.setup.data == self.setup().data && run.painting().own().is_none()
    }

    pub fn judge(&self, cache: &AnalysisCache, run: &Run) -> Result<ChallengeResult, MissingWork> {
        let mut bare = run.clone();
        bare.timeline.current_mut().edited = None;
        let seen = cache.see(bare, ViewSettings::default())?;
        let structure = seen.frame.structure();
        let goal = |&goal: &ChallengeGoal| {
            let (found, allowed) = match goal {
                ChallengeGoal::MostAtoms(most) => {
                    (structure.and_then(|own| own.minimal_size).map(|size| size.atoms), 0..=most)
                }
                ChallengeGoal::MostNeurons(most) => (Some(run.network().hidden_neurons()), 0..=most),
                ChallengeGoal::LeastRegions(least) => (structure.map(|own| own.regions.len()), least..=usize::MAX),
            };
            let count = found.map_or_else(|| "too many to count".to_owned(), grouped);
            ChallengeCondition {
                wanted: goal.wanted(),
                found: if matches!(goal, ChallengeGoal::MostAtoms(_)) {
                    count + " in the exact circuit"
                } else {
                    count
                },
                is_met: found.is_some_and(|found| allowed.contains(&found)),
            }
        };
        let conditions = [self.data(run), self.fit(run)].into_iter().chain(self.goals.iter().map(goal)).collect();
        Ok(ChallengeResult { conditions, hand_in: Route::in_lesson(link::encode(&seen.run, &seen.view), self.name) })
    }

    fn data(&self, run: &Run) -> ChallengeCondition {
        let fault = match (self.is_on_its_data(run), run.painting().is_empty()) {
            (false, _) => Some("this is other data"),
            (true, false) => Some("points were painted or erased"),
            (true, true) => None,
        };
        let found = fault.unwrap_or("unchanged").to_owned();
        ChallengeCondition { wanted: "the given points".to_owned(), found, is_met: fault.is_none() }
    }

    /// On the challenge's own points, whatever the run was trained on.
    fn fit(&self, run: &Run) -> ChallengeCondition {
        let points = self.setup().data.generate().train;
        let right = points.iter().filter(|&(point, label)| run.network().label(point) == label).count();
        ChallengeCondition::all_right(right, points.len())
    }
}
