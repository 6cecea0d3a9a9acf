//! A question about a classifier: can it do something, anywhere in some boxes of inputs?

use serde::{Deserialize, Serialize};

use super::{Classifier, Contest, ContestError, Schema};
use crate::base::text::{counted, grouped};
use crate::circuit::Atom;
use crate::network::{Conditions, Cuboid, NetworkError, NeuronRow};

/// The most boxes of a question, and the most conditions on one.
pub const MOST_QUESTION_PARTS: usize = 1000;
/// No end of a range may be further from 0.
const FARTHEST: f64 = 1e100;

/// Whether there is an input that meets any of some cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// There must be at least one.
    pub cases: Vec<QuestionCase>,
}

/// A box, and what is asked of the classifier in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionCase {
    /// A side whose ends are equal holds its input still.
    pub bounds: Cuboid,
    /// What may happen there.
    pub outcome: Outcome,
}

/// Something that a classifier may do at an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// A class wins. A column of categories takes each of the values that the box allows, and no blend of them.
    Wins(Contest),
    /// Every other class beats this one. Categories are taken in the same way.
    RanksLast(usize),
    /// All the atoms of one of these lists are True. They take the network's outputs.
    Outputs(Vec<Vec<Atom>>),
}

/// Why a question cannot be put to a classifier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum QuestionError {
    /// A box has so many sides, and the network so many inputs.
    #[error("the question has {}, and the model has {}", counted(*.0, "range"), counted(*.1, "input"))]
    Inputs(usize, usize),
    /// An atom has so many weights, and the network so many outputs.
    #[error("the question is about {}, and the model has {}", counted(*.0, "output"), grouped(.1))]
    Outputs(usize, usize),
    /// The range of this input cannot be used.
    #[error("the range of {0} must have its lower end first, and stay within ±1e100")]
    Range(String),
    /// The box allows no value of this column.
    #[error("the ranges allow no value of {0}: each of its inputs is 0 or 1")]
    NoCategory(String),
    /// It has no box or no condition, or too many.
    #[error("a question needs 1 to {} boxes, each with up to as many conditions", grouped(MOST_QUESTION_PARTS))]
    Size,
    /// Its classes are not the classifier's, or its conditions make too large a network.
    #[error(transparent)]
    Contest(#[from] ContestError),
}

impl Question {
    /// Whether a class, by its place, wins anywhere in a box.
    pub fn wins(class: usize, bounds: Cuboid) -> Self {
        Self { cases: vec![QuestionCase { bounds, outcome: Outcome::Wins(Contest::of(class)) }] }
    }

    /// Its cases once they are checked, with one for each choice of categories.
    pub(super) fn cases_for(&self, classifier: &Classifier) -> Result<Vec<QuestionCase>, QuestionError> {
        let mut cases = Vec::new();
        for case in &self.cases {
            case.check(classifier)?;
            let boxes = match case.outcome {
                Outcome::Wins(_) | Outcome::RanksLast(_) => by_categories(&case.bounds, classifier)?,
                Outcome::Outputs(_) => vec![case.bounds.clone()],
            };
            cases.extend(boxes.into_iter().map(|bounds| QuestionCase { bounds, outcome: case.outcome.clone() }));
            check_count(cases.len())?;
        }
        check_count(cases.len()).map(|()| cases)
    }
}

fn check_count(count: usize) -> Result<(), QuestionError> {
    if (1..=MOST_QUESTION_PARTS).contains(&count) { Ok(()) } else { Err(QuestionError::Size) }
}

/// Whether a box has a usable range for each of a classifier's inputs.
pub(super) fn check_box(Cuboid { min, max }: &Cuboid, classifier: &Classifier) -> Result<(), QuestionError> {
    let inputs = classifier.network.inputs();
    if let Some(sides) = [min.len(), max.len()].into_iter().find(|&sides| sides != inputs) {
        return Err(QuestionError::Inputs(sides, inputs));
    }
    let is_range = |input: usize| [-FARTHEST, min[input], max[input], FARTHEST].is_sorted();
    let faulty = classifier.schema.input_names().into_iter().enumerate().find(|&(input, _)| !is_range(input));
    faulty.map_or(Ok(()), |(_, name)| Err(QuestionError::Range(name)))
}

impl QuestionCase {
    pub(crate) fn is_met_at(&self, classifier: &Classifier, input: &[f64]) -> bool {
        self.bounds.nearest_to(input) == input && self.outcome.happens_at(classifier, input)
    }

    /// Atoms that mark its box out in a larger one: its other ends, and its value of each column of categories.
    pub(super) fn sides_within(&self, hull: &Cuboid, schema: &Schema) -> Vec<Atom> {
        let Cuboid { min, max } = &self.bounds;
        let groups = if matches!(self.outcome, Outcome::Outputs(_)) { Vec::new() } else { schema.groups() };
        let side = |input: usize, sign: f64, end: f64| Atom {
            weights: (0..min.len()).map(|other| if other == input { sign } else { 0.0 }).collect(),
            bias: -sign * end,
        };
        let mut sides = Vec::new();
        for input in 0..min.len() {
            let is_category = groups.iter().any(|group| group.contains(&input));
            if min[input] > hull.min[input] {
                sides.push(side(input, 1.0, if is_category { 0.5 } else { min[input] }));
            }
            if max[input] < hull.max[input] && !is_category {
                sides.push(side(input, -1.0, max[input]));
            }
        }
        sides
    }

    fn check(&self, classifier: &Classifier) -> Result<(), QuestionError> {
        check_box(&self.bounds, classifier)?;
        match &self.outcome {
            Outcome::Wins(contest) => Ok(contest.check(classifier.schema.classes.len())?),
            Outcome::RanksLast(class) => Ok(Contest::of(*class).check(classifier.schema.classes.len())?),
            Outcome::Outputs(clauses) => {
                check_count(clauses.iter().map(|clause| clause.len().max(1)).sum())?;
                let outputs = classifier.network.outputs();
                let misfit = clauses.iter().flatten().find(|atom| atom.weights.len() != outputs);
                misfit.map_or(Ok(()), |atom| Err(QuestionError::Outputs(atom.weights.len(), outputs)))
            }
        }
    }
}

/// The parts of a box in which each column of categories has one value.
fn by_categories(whole: &Cuboid, classifier: &Classifier) -> Result<Vec<Cuboid>, QuestionError> {
    let mut boxes = vec![whole.clone()];
    for (column, inputs) in classifier.schema.spans().filter(|(column, _)| column.categories().is_some()) {
        let allows =
            |input: usize, value: usize| (whole.min[input]..=whole.max[input]).contains(&f64::from(input == value));
        let values: Vec<usize> =
            inputs.clone().filter(|&value| inputs.clone().all(|input| allows(input, value))).collect();
        if values.is_empty() {
            return Err(QuestionError::NoCategory(column.name.clone()));
        }
        check_count(boxes.len() * values.len())?;
        let with = |mut part: Cuboid, value: usize| {
            inputs.clone().for_each(|input| [part.min[input], part.max[input]] = [f64::from(input == value); 2]);
            part
        };
        boxes = boxes.iter().flat_map(|part| values.iter().map(|&value| with(part.clone(), value))).collect();
    }
    Ok(boxes)
}

impl Outcome {
    pub(crate) fn conditions(&self, classifier: &Classifier) -> Result<Conditions, NetworkError> {
        let clauses = match self {
            Self::Wins(contest) => return classifier.winning(*contest),
            Self::RanksLast(class) => {
                let rivals = Contest::of(*class).rivals(classifier.network.classes());
                return classifier.beating(&[rivals.map(|rival| [rival, *class]).collect()]);
            }
            Self::Outputs(clauses) => clauses,
        };
        let (last, hidden) = classifier.network.layers().split_last().expect("a network has a layer");
        let row = |atom: &Atom| -> NeuronRow {
            let mix = |terms: ndarray::ArrayView1<f64>| {
                terms.iter().zip(&atom.weights).map(|(term, weight)| term * weight).sum()
            };
            last.weights.columns().into_iter().map(mix).chain([mix(last.bias.view()) + atom.bias]).collect()
        };
        let always = Atom { weights: Vec::new(), bias: 1.0 };
        let rows =
            |clause: &Vec<Atom>| if clause.is_empty() { vec![row(&always)] } else { clause.iter().map(row).collect() };
        Ok(Conditions { hidden: hidden.to_vec(), clauses: clauses.iter().map(rows).collect() })
    }

    /// By running the classifier itself.
    pub(crate) fn happens_at(&self, classifier: &Classifier, input: &[f64]) -> bool {
        let outputs = classifier.network.outputs_at(input);
        let scores = if let [score] = outputs[..] { vec![0.0, score] } else { outputs.clone() };
        let beats = |class: usize, rival: usize| {
            let pair = [class.min(rival), class.max(rival)];
            pair[classifier.winner(&pair.map(|class| scores[class]))] == class
        };
        match self {
            Self::Wins(contest) => contest.rivals(scores.len()).all(|rival| beats(contest.class, rival)),
            Self::RanksLast(class) => Contest::of(*class).rivals(scores.len()).all(|rival| beats(rival, *class)),
            Self::Outputs(clauses) => {
                clauses.iter().any(|clause| clause.iter().all(|atom| atom.value(&outputs) >= 0.0))
            }
        }
    }
}
