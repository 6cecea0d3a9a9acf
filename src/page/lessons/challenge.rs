//! The challenges. A verdict rests on the weights and the data alone, so an edited or a simplified circuit, another
//! scope, and whatever else a link may claim count for nothing.

use super::course::setup;
use super::{AnalysisCache, MissingWork};
use crate::base::text::{counted, grouped};
use crate::data::{DataSet, Sample};
use crate::page::build::{HandExample, HandWork};
use crate::page::lab::frame::Frame;
use crate::page::lab::{Replay, Run, RunSetup, ViewSettings, link};
use crate::page::route::Route;

const OTHER_DATA: &str = "this is other data";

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
    fn given_points(fault: Option<&str>) -> Self {
        Self {
            wanted: "the given points".to_owned(),
            found: fault.unwrap_or("unchanged").to_owned(),
            is_met: fault.is_none(),
        }
    }

    fn all_right(points: &Sample, classify: impl Fn(&[f64]) -> bool) -> Self {
        let right = points.iter().filter(|&(point, label)| classify(point) == label).count();
        let found = format!("{} of {}", grouped(right), grouped(points.len()));
        Self { wanted: "every point right".to_owned(), found, is_met: right == points.len() }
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

    fn judge(self, frame: &Frame) -> ChallengeCondition {
        let structure = frame.structure();
        let (count, allowed, place) = match self {
            Self::MostAtoms(most) => (
                structure.and_then(|found| found.minimal_size).map(|size| size.atoms),
                0..=most,
                " in the exact circuit",
            ),
            Self::MostNeurons(most) => (Some(frame.question.network.hidden_neurons()), 0..=most, ""),
            Self::LeastRegions(least) => (structure.map(|found| found.regions.len()), least..=usize::MAX, ""),
        };
        let found = count.map_or_else(|| "too many to count".to_owned(), grouped) + place;
        ChallengeCondition { wanted: self.wanted(), found, is_met: count.is_some_and(|count| allowed.contains(&count)) }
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
        Run::untrained(self.setup())
    }

    pub fn judge(&self, cache: &AnalysisCache, run: &Run) -> Result<ChallengeResult, MissingWork> {
        let mut bare = run.clone();
        bare.timeline.current_mut().edited = None;
        let seen = cache.see(bare, ViewSettings::default())?;
        let data = self.setup().data;
        let is_other = run.setup.data != data || run.painting().user_data().is_some();
        let fault =
            is_other.then_some(OTHER_DATA).or(run.painting().has_strokes().then_some("points were painted or erased"));
        // On the challenge's own points, whatever the run was trained on.
        let fit = ChallengeCondition::all_right(&data.generate().train, |point| run.network().label(point));
        let goals = self.goals.iter().map(|goal| goal.judge(&seen.frame));
        let conditions = [ChallengeCondition::given_points(fault), fit].into_iter().chain(goals).collect();
        Ok(ChallengeResult { conditions, hand_in: Route::in_lesson(link::encode(&seen.run, &seen.view), self.name) })
    }
}

/// The challenge to beat a trained network's circuit by hand.
pub struct HandChallenge;

impl HandChallenge {
    /// It is in links, so it can never change. Nor can the rival.
    pub const NAME: &str = "hand";
    pub const TITLE: &str = "Beat the network";
    pub const TASK: &str = "Fit the Moons data by hand, with fewer lines than a trained network uses.";
    pub const HINT: &str = "Draw lines between the moons, group them under AND and OR, and press Fit.";
    const RIVAL_STEPS: u32 = 2000;

    pub fn judge(cache: &AnalysisCache, work: &HandWork) -> Result<ChallengeResult, MissingWork> {
        let given = HandExample::Challenge.work();
        let rival = Replay::new(setup(given.data.set, &[4], 2), Self::RIVAL_STEPS);
        let most = cache.see_trained(rival, ViewSettings::default())?.atoms();
        let (circuit, lines) = (work.circuit.circuit().0, work.circuit.lines.len());
        let is_other = (work.data, &work.painting) != (given.data, &given.painting);
        let wanted = format!("fewer than the network's {}", counted(most, "line"));
        let conditions = vec![
            ChallengeCondition::given_points(is_other.then_some(OTHER_DATA)),
            ChallengeCondition::all_right(&given.points().train, |point| circuit.label(point)),
            ChallengeCondition { wanted, found: grouped(lines), is_met: lines < most },
        ];
        Ok(ChallengeResult { conditions, hand_in: Route::in_lesson(work.link(), Self::NAME) })
    }
}
