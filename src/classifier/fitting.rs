//! Fits a study's short rules, and scores them and their rivals on the test rows.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::scores::{RuleGuarantee, TestScores};
use super::statement::{Agreement, Standing, Statement};
use super::study::{RowOrigin, Study, StudyError};
use super::{Column, Encoding, Schema};
use crate::analysis::short::ShortCircuit;
use crate::analysis::short::rule::{
    Aim, MOST_RULE_ATOMS, MOST_RULE_TERMS, RuleCandidates, RuleColumn, RuleColumnKind, RuleExamples, RulePath, RuleTask,
};
use crate::base::job::pause;
use crate::base::progress::Progress;
use crate::train::{DecisionTree, SoftmaxTraining, TreeRows};

/// A rule may have this many atoms, or two for each class if that is more.
const USUAL_ATOMS: usize = 12;
/// What the usual rule may give up of the score to be smaller, and what it may if its size was given.
const USUAL_SLACK: f64 = 0.005;
const TIGHT_SLACK: f64 = 0.001;
const LOGISTIC_STEPS: u32 = 400;

/// A model of any kind.
type AnyModel<'a> = &'a dyn Fn(&[f64]) -> usize;

/// How rules are to be fitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RuleOptions {
    /// The most atoms in all cases together, up to 64. If it is not given, that is 12, or two for each class.
    pub atoms: Option<usize>,
    /// The most columns in one atom, up to 16.
    pub terms: usize,
    /// What to be good at.
    pub aim: Aim,
    /// The names of columns that a rule must not read.
    pub without: Vec<String>,
    /// The seed of the examples that rules are fitted to.
    pub seed: u32,
}

impl Default for RuleOptions {
    fn default() -> Self {
        Self { atoms: None, terms: 3, aim: Aim::default(), without: Vec::new(), seed: 1 }
    }
}

impl RuleOptions {
    /// Whether they can be used for some columns.
    ///
    /// # Errors
    ///
    /// If a size is out of range, or a column to leave out is not among them.
    pub fn check(&self, schema: &Schema) -> Result<(), StudyError> {
        if !(1..=MOST_RULE_ATOMS).contains(&self.atoms.unwrap_or(1)) || !(1..=MOST_RULE_TERMS).contains(&self.terms) {
            return Err(StudyError::RuleSize);
        }
        let unknown = self.without.iter().find(|&name| schema.columns.iter().all(|column| column.name != *name));
        unknown.map_or(Ok(()), |name| Err(StudyError::NoColumn(name.clone())))
    }

    /// There is none for a column that the model does not read, which must not stand in for one that it does.
    fn column(&self, column: &Column, inputs: Range<usize>) -> Option<RuleColumn> {
        let kind = match &column.encoding {
            Encoding::Numbers(numbers) => RuleColumnKind::Number(numbers.places),
            Encoding::Categories(categories) => RuleColumnKind::Text(categories.order()),
            Encoding::Unread(_) => return None,
        };
        Some(RuleColumn { inputs, kind, is_offered: !self.without.contains(&column.name) })
    }
}

/// The rule of one size, beside a decision tree of as many tests that was fitted to the same examples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleStop {
    /// Its cases.
    pub circuit: ShortCircuit,
    /// How it does on the test rows.
    pub scores: TestScores,
    /// How the tree does there.
    pub tree: TestScores,
    /// The rule's score and the tree's on the examples that choose the size. The rule's rises from stop to stop.
    pub choosing: [f64; 2],
}

/// What other models get on the test rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rivals {
    /// The network itself.
    pub network: TestScores,
    /// A logistic regression on every column, if it could be trained.
    pub logistic: Option<TestScores>,
    /// Always giving the class that the network gives most, with that class.
    pub constant: (usize, TestScores),
}

/// A study's short rules, of every size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FittedRules {
    /// The rules, from the fewest atoms up.
    pub stops: Vec<RuleStop>,
    /// The place of the one to show first.
    pub usual: usize,
    /// For each column, in how many of five quick fits to a half of the rows it was used.
    pub recurrence: Vec<usize>,
    /// The scores of other models.
    pub rivals: Rivals,
    /// The share of rows that repeat an earlier one.
    repeated: f64,
    /// For each row.
    #[serde(with = "crate::base::bulk")]
    network_classes: Vec<u32>,
}

impl FittedRules {
    /// Fits the rules. The same study and options give the same ones on every platform.
    ///
    /// # Errors
    ///
    /// If the study has too few rows or numbers that are too large, or the options do not fit it.
    pub async fn of(study: &Study, options: &RuleOptions, progress: &Progress) -> Result<Self, StudyError> {
        Self::of_saved(study, options, None, progress).await
    }

    /// The same, but rules that were saved are only scored again.
    pub(crate) async fn of_saved(
        study: &Study,
        options: &RuleOptions,
        saved: Option<RulePath>,
        progress: &Progress,
    ) -> Result<Self, StudyError> {
        let schema = &study.classifier.schema;
        study.check()?;
        options.check(schema)?;
        let mut network_classes = Vec::new();
        for row in study.rows.iter() {
            network_classes.push(study.classifier.class(row.values) as u32);
            pause().await;
        }
        let said = || study.rows.iter().zip(network_classes.iter().map(|&class| class as usize));
        let fitting: Vec<_> = said().filter(|(row, _)| !row.is_test).map(|(row, class)| (row.values, class)).collect();
        let classes = schema.classes.len();
        let task = RuleTask {
            network: &study.classifier.network_with_usual_ties()?,
            columns: schema.spans().filter_map(|(column, inputs)| options.column(column, inputs)).collect(),
            atoms: options.atoms.unwrap_or((2 * classes).clamp(USUAL_ATOMS, MOST_RULE_ATOMS)),
            terms: options.terms,
            aim: options.aim,
            seed: options.seed,
        };
        let examples = RuleExamples::draw(&task, &fitting).await;
        let slack = if options.atoms.is_some() { TIGHT_SLACK } else { USUAL_SLACK };
        let RulePath { rules, usual, recurrence } = match saved {
            Some(saved) => saved,
            None => fitted_path(schema, &task, &examples, slack, progress).await,
        };

        let scores = |class_of: AnyModel| {
            let tests = said().filter(|(row, _)| row.is_test);
            TestScores::of(classes, tests.map(|(row, said)| (class_of(row.values), said, row.class)))
        };
        let offered = task.columns.iter().filter(|column| column.is_offered).flat_map(|column| column.inputs.clone());
        let data = TreeRows { rows: &examples.fitting.examples, weights: &examples.fitting.weights, classes };
        let most_atoms = rules.iter().map(ShortCircuit::atoms).max().unwrap_or(0);
        let tree = DecisionTree::fit(&data, &offered.collect::<Vec<_>>(), most_atoms).await;
        let mut stops = Vec::new();
        for circuit in rules {
            let atoms = circuit.atoms();
            let models: [AnyModel; 2] = [&|row| circuit.class(row), &|row| tree.class(row, atoms)];
            let [scores, tree] = models.map(scores);
            let choosing = models.map(|model| examples.choosing.score(model));
            stops.push(RuleStop { circuit, scores, tree, choosing });
            pause().await;
        }

        let labelled: Vec<_> = data.rows.iter().map(|(row, class)| (&row[..], *class)).collect();
        let training = SoftmaxTraining { hidden: &[], classes, seed: 1, steps: LOGISTIC_STEPS };
        let logistic = training.run(&labelled, &Progress::default()).await.ok();
        let commonest =
            (0..classes).max_by_key(|&class| fitting.iter().filter(|row| row.1 == class).count()).unwrap_or(0);
        let rivals = Rivals {
            network: scores(&|row| study.classifier.class(row)),
            logistic: logistic.map(|logistic| scores(&|row| logistic.class(row))),
            constant: (commonest, scores(&|_| commonest)),
        };
        Ok(Self { stops, usual, recurrence, rivals, repeated: study.repeated_share(), network_classes })
    }

    /// What a workspace keeps of them.
    pub(crate) fn path(&self) -> RulePath {
        let rules = self.stops.iter().map(|stop| stop.circuit.clone()).collect();
        RulePath { rules, usual: self.usual, recurrence: self.recurrence.clone() }
    }

    /// The class that the network gives the row at a place.
    pub fn network_class(&self, row: usize) -> usize {
        self.network_classes[row] as usize
    }

    /// Each row with the class that it is drawn in: its own, or else the network's.
    pub fn coloured<'a>(&self, study: &'a Study) -> Vec<(&'a [f64], usize)> {
        let rows = study.rows.iter().enumerate();
        rows.map(|(index, row)| (row.values, row.class.unwrap_or_else(|| self.network_class(index)))).collect()
    }

    /// The rule at a place among the stops.
    pub fn rule(&self, study: &Study, stop: usize) -> Statement {
        let RuleStop { circuit, scores, .. } = &self.stops[stop];
        let fitting = study.rows.iter().enumerate().filter(|(_, row)| !row.is_test);
        let is_untested =
            |class: &usize| scores.of_network[*class].rows == 0 && self.network_classes.contains(&(*class as u32));
        let agreement = Agreement {
            fitted: circuit.score(fitting.map(|(place, row)| (row.values, self.network_class(place)))),
            held_out: scores.agreement(),
            balanced: Some(scores.balanced()),
            held_out_rows: scores.rows(),
            untested_classes: (0..scores.of_network.len()).filter(is_untested).count(),
        };
        study.statement(circuit.clone(), agreement)
    }

    /// What the test rows promise of that rule. They had no say in the usual one, but may have had in any other.
    pub fn guarantee(&self, study: &Study, stop: usize) -> RuleGuarantee {
        RuleGuarantee::of(
            &self.stops[stop].scores,
            if stop == self.usual { 1 } else { self.stops.len() },
            self.repeated,
            study.origin,
        )
    }
}

impl Study {
    /// A rule for it, with its names.
    pub(crate) fn statement(&self, circuit: ShortCircuit, agreement: Agreement) -> Statement {
        Statement {
            source: self.source.clone(),
            schema: self.classifier.schema.clone(),
            ranges: self.ranges.clone(),
            circuit,
            standing: Standing::Rule { agreement, is_from_ranges: self.origin == RowOrigin::Ranges },
        }
    }
}

async fn fitted_path(
    schema: &Schema,
    task: &RuleTask<'_>,
    examples: &RuleExamples,
    slack: f64,
    progress: &Progress,
) -> RulePath {
    let RuleCandidates { mut rules, recurrence } = RuleCandidates::fit(task, examples, progress).await;
    for case in rules.iter_mut().flat_map(|rule| &mut rule.cases) {
        case.circuit = case.circuit.with_atoms(|atom| schema.with_leeway(atom));
    }
    let (rules, usual) = examples.choose(rules, task.aim, slack).await;
    let mut of_read = recurrence.into_iter();
    let recurrence =
        schema.columns.iter().map(|column| column.is_read().then(|| of_read.next()).flatten().unwrap_or(0));
    RulePath { rules, usual, recurrence: recurrence.collect() }
}
