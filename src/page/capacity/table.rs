//! A sweep's results as CSV and JSON. See docs/capacity.md.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::trial::TrialSnapshot;
use super::{Sweep, SweepCondition, SweepResults, TrialResult};
use crate::capacity::Quantity;

/// The columns before those of [`Quantity::COLUMNS`].
const RUN_COLUMNS: [&str; 10] =
    ["data", "label_noise", "arch", "seed", "recipe", "size", "parameters", "step", "fitted", "halt"];

/// Named values, in order.
struct SweepRecord(Vec<(&'static str, Value)>);

impl Serialize for SweepRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Sweep {
    /// Released columns keep their places, and these follow them where a sweep has the setting.
    fn later_settings(&self, condition: &SweepCondition) -> Vec<(&'static str, Value)> {
        let decay = ["l2", "l1"].into_iter().zip(condition.decay.map(numeral));
        decay.filter(|_| !self.decays.is_empty()).collect()
    }

    fn quantities(&self) -> impl Iterator<Item = (Quantity, &'static str)> {
        Quantity::COLUMNS.into_iter().chain(Quantity::SHORT_COLUMNS.into_iter().filter(|_| self.guarantees))
    }
}

/// A variant's name, as files and the command line spell it.
pub fn word(variant: &impl Serialize) -> String {
    cell(&serde_json::to_value(variant).expect("a variant is plain data"))
}

/// No value holds a comma or a quote, so none needs quoting.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Whole numbers are written without a decimal point.
fn numeral(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

impl SweepCondition {
    fn values(&self) -> [Value; 3] {
        [word(&self.set).into(), numeral(self.label_noise), self.shape.to_string().replace(',', "").into()]
    }
}

impl SweepResults {
    fn row(&self, condition: &SweepCondition, run: &TrialResult, snapshot: &TrialSnapshot) -> SweepRecord {
        let TrialSnapshot { step, measures } = snapshot;
        let settings: [Value; 7] = [
            run.setup.seed.into(),
            self.sweep.recipe_word().into(),
            measures.points.into(),
            measures.parameters.into(),
            (*step).into(),
            run.is_fitted().into(),
            run.halt.as_ref().map(word).into(),
        ];
        let quantities =
            self.sweep.quantities().map(|(quantity, name)| (name, quantity.of(measures).map(numeral).into()));
        let settings = RUN_COLUMNS.into_iter().zip(condition.values().into_iter().chain(settings));
        SweepRecord(settings.chain(quantities).chain(self.sweep.later_settings(condition)).collect())
    }

    fn rows(&self) -> Vec<SweepRecord> {
        let mut rows = Vec::new();
        for group in self.groups() {
            for run in &group.runs {
                rows.extend(run.snapshots.iter().map(|snapshot| self.row(&group.condition, run, snapshot)));
            }
        }
        rows
    }

    pub fn csv(&self) -> String {
        let line = |cells: Vec<String>| cells.join(",") + "\n";
        let rows = self.rows();
        let names = rows.first().map(|row| line(row.0.iter().map(|(name, _)| name.to_string()).collect()));
        names
            .into_iter()
            .chain(rows.iter().map(|row| line(row.0.iter().map(|(_, value)| cell(value)).collect())))
            .collect()
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn json(&self) -> impl Serialize + use<> {
        #[derive(Serialize)]
        struct SweepFile {
            format: &'static str,
            version: u32,
            summary: Vec<SweepRecord>,
            runs: Vec<SweepRecord>,
        }

        let summary = |group: &super::ConditionRuns| {
            let spreads = self.sweep.quantities().map(|(quantity, name)| {
                let spread = group.spread(quantity).map(|spread| {
                    let [median, min, max] = [spread.median, spread.min, spread.max].map(numeral);
                    serde_json::json!({"median": median, "min": min, "max": max})
                });
                (name, spread.into())
            });
            let counts = [("runs", group.runs.len().into()), ("failed", group.failed().into())];
            let size = group.condition.size.filter(|_| self.sweep.sizes.len() > 1).map(|size| ("size", size.into()));
            let settings = RUN_COLUMNS.into_iter().zip(group.condition.values());
            let later = self.sweep.later_settings(&group.condition).into_iter().chain(size);
            SweepRecord(settings.chain(counts).chain(spreads).chain(later).collect())
        };
        let summary = self.groups().iter().map(summary).collect();
        SweepFile { format: "sigma-zero-sweep", version: 1, summary, runs: self.rows() }
    }
}
