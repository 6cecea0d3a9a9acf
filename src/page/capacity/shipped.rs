//! The results that ship with the page, which `sigma-zero sweep --ship` writes. See docs/capacity.md.

use std::sync::Arc;

use super::{Experiment, SweepResults, TrialResult};

impl Experiment {
    /// The text of [`Self::shipped_file`]. It has every measure, but no network and only the pictures that are shown.
    pub fn shipped_text(self, results: &SweepResults) -> String {
        let groups = results.groups();
        let slim = |run: &Arc<TrialResult>| {
            let is_typical =
                groups.iter().any(|group| group.typical().is_some_and(|typical| typical.setup == run.setup));
            Arc::new(self.slimmed(TrialResult::clone(run), is_typical))
        };
        let outcomes = results.outcomes.iter().map(|outcome| outcome.as_ref().map(slim)).collect();
        let slimmed = SweepResults { sweep: results.sweep.clone(), outcomes };
        serde_json::to_string(&slimmed).expect("results are plain data") + "\n"
    }

    pub(super) fn slimmed(self, run: TrialResult, is_typical: bool) -> TrialResult {
        TrialResult {
            network: None,
            picture: run.picture.filter(|_| is_typical || self == Self::NoisyPoints),
            early_picture: run.early_picture.filter(|_| is_typical && self == Self::Table),
            ..run
        }
    }
}
