//! The challenge to beat a trained network's circuit by hand.

use super::challenge::ChallengeCondition;
use super::course::setup;
use super::{AnalysisCache, ChallengeResult, MissingWork};
use crate::base::text::{counted, grouped};
use crate::page::build::{HandExample, HandWork};
use crate::page::lab::{Replay, ViewSettings};
use crate::page::route::Route;

const RIVAL_STEPS: u32 = 2000;

pub struct HandChallenge;

impl HandChallenge {
    /// It is in links, so it can never change. Nor can the rival.
    pub const NAME: &str = "hand";
    pub const TITLE: &str = "Beat the network";
    pub const TASK: &str = "Fit the Moons data by hand, with fewer lines than a trained network uses.";
    pub const HINT: &str = "Draw lines between the moons, group them under AND and OR, and press Fit.";

    pub fn judge(cache: &AnalysisCache, work: &HandWork) -> Result<ChallengeResult, MissingWork> {
        let given = HandExample::Challenge.work();
        let rival =
            cache.see_trained(Replay::new(setup(given.data.set, &[4], 2), RIVAL_STEPS), ViewSettings::default())?;
        let points = given.points().train;
        let circuit = work.circuit.circuit().0;
        let right = points.iter().filter(|&(point, label)| circuit.label(point) == label).count();
        let is_given = (work.data, &work.painting) == (given.data, &given.painting);
        let lines = work.circuit.lines.len();
        let conditions = vec![
            ChallengeCondition {
                wanted: "the given points".to_owned(),
                found: if is_given { "unchanged" } else { "this is other data" }.to_owned(),
                is_met: is_given,
            },
            ChallengeCondition::all_right(right, points.len()),
            ChallengeCondition {
                wanted: format!("fewer than the network's {}", counted(rival.atoms(), "line")),
                found: grouped(lines),
                is_met: lines < rival.atoms(),
            },
        ];
        Ok(ChallengeResult { conditions, hand_in: Route::in_lesson(work.link(), Self::NAME) })
    }
}
