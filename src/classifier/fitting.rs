//! Fits a study's short rules, and scores them and their rivals on the test rows.

use serde::{Deserialize, Serialize};

use super::statement::{Agreement, Standing, Statement};
use super::study::{RowOrigin, Study, StudyError};
use crate::analysis::short::{ShortCircuit, ShortOptions, ShortPath};
use crate::base::job::pause;
use crate::base::progress::Progress;
use crate::train::{DecisionTree, SoftmaxTraining};

const TREE_SPLITS: usize = 4;
const LOGISTIC_STEPS: u32 = 400;

/// The rule of one size, with its scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleStop {
    /// Its cases.
    pub circuit: ShortCircuit,
    /// How often it gives the network's class.
    pub agreement: Agreement,
    /// How often it is right, on the test rows that have a label.
    pub accuracy: Option<f64>,
}

/// What other models get on the test rows: their accuracy, or with no labels their agreement with the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rivals {
    /// The network's own score.
    pub network: f64,
    /// A logistic regression's, if it could be trained.
    pub logistic: Option<f64>,
    /// A decision tree's.
    pub tree: f64,
    /// The number of tests in that tree.
    pub tree_splits: usize,
}

/// A study's short rules, of every size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FittedRules {
    /// The rules, from the fewest atoms up.
    pub stops: Vec<RuleStop>,
    /// The place of the one to show first.
    pub usual: usize,
    /// For each row.
    #[serde(with = "crate::base::bulk")]
    network_classes: Vec<u32>,
    /// The scores of other models, once they are fitted.
    pub rivals: Option<Rivals>,
}

impl FittedRules {
    /// Fits the rules. The same study and options give the same ones on every platform.
    ///
    /// # Errors
    ///
    /// If the study has too few rows, or numbers that are too large.
    pub async fn of(study: &Study, options: &ShortOptions, progress: &Progress) -> Result<Self, StudyError> {
        study.check()?;
        let Study { classifier, rows, .. } = study;
        let schema = &classifier.schema;
        let mut network_classes = Vec::new();
        for row in rows.iter() {
            network_classes.push(classifier.class(row.values) as u32);
            pause().await;
        }
        // A column that the model does not read must not stand in for one that it does.
        let unread: Vec<_> = schema.spans().filter(|(column, _)| !column.is_read()).map(|(_, inputs)| inputs).collect();
        let mut fitting: Vec<Vec<f64>> =
            rows.iter().filter(|row| !row.is_test).map(|row| row.values.to_vec()).collect();
        for row in &mut fitting {
            unread.iter().for_each(|inputs| row[inputs.clone()].fill(0.0));
        }
        let fitting: Vec<&[f64]> = fitting.iter().map(Vec::as_slice).collect();
        let network = classifier.network_with_usual_ties()?;
        let ShortPath { mut stops, usual } =
            ShortPath::fit(&network, &fitting, &schema.groups(), options, progress).await;
        for case in stops.iter_mut().flat_map(|stop| &mut stop.cases) {
            case.circuit = case.circuit.with_atoms(|atom| schema.with_leeway(atom));
        }
        let said = |is_test: bool| {
            let rows = rows.iter().zip(&network_classes).filter(move |(row, _)| row.is_test == is_test);
            rows.map(|(row, &class)| (row.values, class as usize))
        };
        let labelled = || rows.iter().filter(|row| row.is_test).filter_map(|row| Some((row.values, row.class?)));
        let scored = |circuit: ShortCircuit| RuleStop {
            agreement: Agreement {
                fitted: circuit.score(said(false)),
                held_out: circuit.score(said(true)),
                held_out_rows: said(true).count(),
            },
            accuracy: study.has_labels().then(|| circuit.score(labelled())),
            circuit,
        };
        Ok(Self { stops: stops.into_iter().map(scored).collect(), usual, network_classes, rivals: None })
    }

    /// The same, with the scores of a logistic regression and a small tree, fitted to the same rows.
    pub async fn with_rivals(self, study: &Study) -> Self {
        let has_labels = study.has_labels();
        let aims = |is_test: bool| {
            let rows = study.rows.iter().enumerate().filter(move |(_, row)| row.is_test == is_test);
            let aim = |(index, row): (usize, crate::data::ClassRow<'_>)| {
                if has_labels { row.class } else { Some(self.network_class(index)) }
            };
            rows.filter_map(|pair| Some((pair.1.values, aim(pair)?))).collect::<Vec<_>>()
        };
        let [fitting, tests] = [false, true].map(aims);
        let score = |class: &dyn Fn(&[f64]) -> usize| {
            tests.iter().filter(|(row, aim)| class(row) == *aim).count() as f64 / tests.len() as f64
        };
        let classes = study.classifier.schema.classes.len();
        let training = SoftmaxTraining { hidden: &[], classes, seed: 1, steps: LOGISTIC_STEPS };
        let logistic = training.run(&fitting, &Progress::default()).await.ok();
        let tree = DecisionTree::fit(&fitting, classes, TREE_SPLITS).await;
        let rivals = Rivals {
            network: score(&|row| study.classifier.class(row)),
            logistic: logistic.map(|logistic| score(&|row| logistic.class(row))),
            tree: score(&|row| tree.class(row)),
            tree_splits: TREE_SPLITS,
        };
        Self { rivals: Some(rivals), ..self }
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
        let RuleStop { circuit, agreement, .. } = self.stops[stop].clone();
        Statement {
            source: study.source.clone(),
            schema: study.classifier.schema.clone(),
            ranges: study.ranges.clone(),
            circuit,
            standing: Standing::Rule { agreement, is_from_ranges: study.origin == RowOrigin::Ranges },
        }
    }
}
