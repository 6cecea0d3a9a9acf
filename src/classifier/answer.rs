//! The answer to a question, and the work of finding it.

use serde::{Deserialize, Serialize};

use super::question::{Outcome, Question, QuestionCase, QuestionError};
use super::{Classifier, Schema};
use crate::analysis::{BoxedSet, Finding, Rigour, TrueSet, find_witness};
use crate::base::job::{Budget, Limit};
use crate::base::progress::Progress;
use crate::network::{Conditions, Cuboid, Network};

/// Whether an input meets a [`Question`], and where, if that was asked too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    found: Result<Option<Vec<f64>>, Limit>,
    settled: f64,
    set: Option<Result<TrueSet, Limit>>,
}

impl Answer {
    /// For a search that was stopped.
    pub(crate) fn late(settled: f64) -> Self {
        Self { found: Err(Limit::Time), settled, set: None }
    }

    /// The same, for a search of the set that was stopped.
    pub(crate) fn with_late_set(self) -> Self {
        Self { set: Some(Err(Limit::Time)), ..self }
    }

    /// Whether some input meets the question, or `None` if a [limit](Self::limit) left that unknown.
    pub fn possible(&self) -> Option<bool> {
        self.found.as_ref().ok().map(Option::is_some)
    }

    /// Such an input, which was checked on the classifier itself.
    pub fn witness(&self) -> Option<&[f64]> {
        self.found.as_ref().ok()?.as_deref()
    }

    /// Why the answer is unknown, or why it lacks the circuit that was asked for.
    pub fn limit(&self) -> Option<String> {
        self.found.as_ref().err().or(self.set.as_ref().and_then(|set| set.as_ref().err())).map(Limit::to_string)
    }

    /// If the answer is unknown, about what share of the boxes was shown to hold no such input.
    pub fn settled(&self) -> Option<f64> {
        self.found.is_err().then_some(self.settled)
    }

    /// The circuit that is True on just those inputs of the boxes that meet the question, with its verdict.
    pub fn circuit(&self) -> Option<&Finding> {
        Some(&self.true_set()?.finding)
    }

    /// Their share of the boxes. It is measured where up to six inputs vary.
    pub fn share(&self) -> Option<f64> {
        self.true_set()?.share
    }

    /// The least box around them, if their share is known and is not 0.
    pub fn extent(&self) -> Option<&Cuboid> {
        self.true_set()?.extent.as_ref()
    }

    fn true_set(&self) -> Option<&TrueSet> {
        self.set.as_ref()?.as_ref().ok()
    }
}

/// A question that fits its classifier.
pub(crate) struct Inquiry {
    pub classifier: Classifier,
    cases: Vec<QuestionCase>,
    pub rigour: Rigour,
    /// For each case.
    budget: Budget,
}

impl Inquiry {
    pub fn new(
        classifier: Classifier,
        question: &Question,
        rigour: Rigour,
        budget: &Budget,
    ) -> Result<Self, QuestionError> {
        let cases = question.cases_for(&classifier)?;
        let budget = Budget { checks: budget.checks / cases.len().isqrt() as u64, ..*budget };
        Ok(Self { classifier, cases, rigour, budget })
    }

    /// The least box around its boxes.
    pub fn hull(&self) -> Cuboid {
        let boxes = self.cases.iter().map(|case| &case.bounds);
        Cuboid::around(boxes.flat_map(|bounds| [&bounds.min, &bounds.max])).expect("a question has a box")
    }

    /// The classifier's columns, and the names of the two sides of the answer's circuit.
    pub fn schema(&self) -> Schema {
        let schema = &self.classifier.schema;
        let classes = match self.cases[0].outcome {
            Outcome::Wins(contest) if self.cases.iter().all(|case| case.outcome == Outcome::Wins(contest)) => {
                contest.names(&schema.classes)
            }
            _ => vec!["not met".to_owned(), "met".to_owned()],
        };
        Schema { classes, ..schema.clone() }
    }

    /// The network that is ≥ 0 just where the question is met, if it has one case.
    pub fn margin(&self) -> Option<Network> {
        let [case] = &self.cases[..] else { return None };
        self.conditions(case).ok()?.margin().ok()
    }

    fn conditions(&self, case: &QuestionCase) -> Result<Conditions, Limit> {
        case.outcome.conditions(&self.classifier).map_err(|_| Limit::Overflow)
    }

    /// Yes with a witness, no, or unknown.
    pub async fn answer(&self, progress: &Progress) -> Answer {
        let mut answer = Answer { found: Ok(None), settled: 0.0, set: None };
        for (place, case) in self.cases.iter().enumerate() {
            let part = progress.part(place, self.cases.len());
            part.set(0.0);
            let before = progress.get();
            match self.witness_in(case, &part).await {
                Ok(None) => {}
                Ok(witness) => return Answer { found: Ok(witness), ..answer },
                Err(limit) => answer.found = answer.found.and(Err(limit)),
            }
            answer.settled += progress.get() - before;
        }
        answer
    }

    async fn witness_in(&self, case: &QuestionCase, settled: &Progress) -> Result<Option<Vec<f64>>, Limit> {
        match find_witness(&self.conditions(case)?, &case.bounds, self.rigour, &self.budget, settled).await? {
            Some(witness) if !case.is_met_at(&self.classifier, &witness) => Err(Limit::Borderline),
            found => Ok(found),
        }
    }

    /// An answer with its set of inputs. Its witness moves to the middle of that, away from the boundary.
    pub async fn locate(&self, mut answer: Answer, progress: &Progress) -> Answer {
        let Some(possible) = answer.possible() else { return answer };
        let set = if possible { self.true_set(progress).await } else { Ok(TrueSet::empty(self.rigour)) };
        if let Ok(TrueSet { middle: Some(middle), .. }) = &set
            && self.cases.iter().any(|case| case.is_met_at(&self.classifier, middle))
        {
            answer.found = Ok(Some(middle.clone()));
        }
        Answer { set: Some(set), ..answer }
    }

    pub async fn true_set(&self, progress: &Progress) -> Result<TrueSet, Limit> {
        let hull = self.hull();
        let mut parts = Vec::new();
        for (place, case) in self.cases.iter().enumerate() {
            let part = progress.part(place, self.cases.len());
            let set = TrueSet::of(&self.conditions(case)?, &case.bounds, self.rigour, &self.budget, &part).await?;
            parts.push(BoxedSet {
                bounds: &case.bounds,
                sides: case.sides_within(&hull, &self.classifier.schema),
                set,
            });
        }
        Ok(TrueSet::joined(parts, &hull))
    }
}
