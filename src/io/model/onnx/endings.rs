//! What follows the logits. Each step is kept as far as it decides the class, and refused if it would change that.

use std::rc::Rc;

use super::affine::{AffineValue, LayerTree};
use super::array::place_in;
use super::constants::is_whole_type;
use super::linear::CellsReading;
use super::proto::data_type;
use super::refusals;
use super::step::GraphStep;
use super::value::{Curve, Decision, GraphCell, GraphValue, ShareScale};
use crate::classifier::Ties;
use crate::io::model::ModelError;

fn ending(cause: impl Into<String>) -> ModelError {
    ModelError::Ending(cause.into())
}

/// A strict comparison is False, which is the first class, at a tie.
fn ties_of(is_strict: bool) -> Ties {
    if is_strict { Ties::First } else { Ties::Last }
}

/// Logits that are in the same order as the cells are.
pub fn ranked_scores(cells: &[GraphCell]) -> Result<Vec<AffineValue>, ModelError> {
    let score = |cell: &GraphCell| match (&cells[0], cell) {
        (GraphCell::Affine(_), GraphCell::Affine(score)) => Ok(score.clone()),
        (GraphCell::Curved(first, _), GraphCell::Curved(curve, score)) if first == curve => Ok(score.clone()),
        (GraphCell::Share { scores: first, scale: first_scale, .. }, GraphCell::Share { scores, place, scale })
            if Rc::ptr_eq(first, scores) && first_scale == scale =>
        {
            Ok(scores[*place].clone())
        }
        (GraphCell::Label(_), _) => Err(ending("it makes a decision of its own for each of several outputs")),
        (GraphCell::Category(_) | GraphCell::Exponential(..) | GraphCell::Total(_) | GraphCell::IsMissing(..), _) => {
            cells[0].affine().cloned()
        }
        _ => Err(ending("its outputs pass through different steps, so their logits cannot be compared")),
    };
    cells.iter().map(score).collect()
}

/// One cell as a curve of one logit. The probability of one class of two is a sigmoid of their difference.
pub fn single_score(tree: &mut LayerTree, cell: &GraphCell) -> Result<GraphCell, ModelError> {
    let GraphCell::Share { scores, place, scale } = cell else { return Ok(cell.clone()) };
    let curve = match scale {
        ShareScale::Softmax if scores.len() == 2 => Curve::Sigmoid,
        ShareScale::LogSoftmax if scores.len() == 2 => Curve::LogSigmoid,
        _ => return Err(ending("it ends in the probability of one class among several, which no logit decides")),
    };
    let scores = tree.aligned(scores.to_vec())?;
    Ok(GraphCell::Curved(curve, tree.sum(&scores, |other| if other == *place { 1.0 } else { -1.0 })?))
}

/// The scores that an operator compares, unless they all belong to other examples.
fn rivals(operator: &str, lane: &[GraphCell]) -> Result<Option<Vec<AffineValue>>, ModelError> {
    let is_own = |cell: &GraphCell| !cell.is_other() && cell.as_constant().is_none();
    match (lane.iter().any(is_own), lane.iter().any(GraphCell::is_other)) {
        (false, _) => Ok(None),
        (true, true) => Err(ending(format!("its {operator} runs along the batch, not along the classes"))),
        _ if lane.len() == 1 => Err(ending(format!(
            "its {operator} is over one output, or along a batch of one, and so always gives the same answer"
        ))),
        _ => ranked_scores(lane).map(Some),
    }
}

pub fn shares(operator: &str, lane: &[GraphCell], scale: ShareScale) -> Result<Vec<GraphCell>, ModelError> {
    let Some(scores) = rivals(operator, lane)? else { return Ok(vec![GraphCell::OtherExample; lane.len()]) };
    let scale = if matches!(lane[0], GraphCell::Affine(_)) { scale } else { ShareScale::Ranked };
    let scores: Rc<[AffineValue]> = scores.into();
    Ok((0..lane.len()).map(|place| GraphCell::Share { scores: scores.clone(), place, scale }).collect())
}

impl GraphStep<'_> {
    /// Changes each cell of the example that is followed.
    fn each(&mut self, change: impl Fn(&mut Self, &GraphCell) -> Result<GraphCell, ModelError>) -> CellsReading {
        self.cells(0)?.map(|cell| if cell.is_other() { Ok(GraphCell::OtherExample) } else { change(self, cell) })
    }

    pub fn curve(&mut self, curve: Curve) -> CellsReading {
        self.each(|_, cell| Ok(GraphCell::Curved(curve, cell.affine()?.clone())))
    }

    /// `Log`, `Exp`, `Abs` and `Reciprocal`, as far as they make or keep probabilities.
    pub fn rescale(&mut self) -> CellsReading {
        self.each(|step, cell| {
            let mut cell = cell.clone();
            match (step.node.op_type.as_str(), &mut cell) {
                ("Exp", GraphCell::Affine(power)) => return Ok(GraphCell::Exponential(power.clone(), false)),
                ("Reciprocal", GraphCell::Exponential(power, true)) => {
                    return Ok(GraphCell::Curved(Curve::Sigmoid, power.times(-1.0)));
                }
                ("Log", GraphCell::Curved(curve @ Curve::Sigmoid, _)) => *curve = Curve::LogSigmoid,
                ("Exp", GraphCell::Curved(curve @ Curve::LogSigmoid, _)) => *curve = Curve::Sigmoid,
                ("Log", GraphCell::Share { scale: scale @ ShareScale::Softmax, .. }) => *scale = ShareScale::LogSoftmax,
                ("Exp", GraphCell::Share { scale: scale @ ShareScale::LogSoftmax, .. }) => *scale = ShareScale::Softmax,
                ("Abs", GraphCell::Curved(Curve::Sigmoid, _) | GraphCell::Share { scale: ShareScale::Softmax, .. }) => {
                }
                (operator, _) => return Err(refusals::of_operator(operator)),
            }
            Ok(cell)
        })
    }

    pub fn softmax(&self, scale: ShareScale) -> CellsReading {
        let cells = self.cells(0)?;
        let change = |lane: &[GraphCell]| shares("softmax", lane, scale);
        let is_old = self.opset < 13;
        let axis = place_in(cells.shape.len(), self.node.int("axis", if is_old { 1 } else { -1 }))?;
        if !is_old {
            return cells.along(axis as i64, cells.shape[axis], change);
        }
        // It once ran over every axis from its own on.
        let (rows, columns) = cells.shape.split_at(axis);
        let flat = cells.reshaped(&[rows.iter().product(), columns.iter().product()])?;
        flat.along(1, flat.shape[1], change)?.reshaped(&cells.shape)
    }

    /// Probabilities keep their order when they are divided by their sum.
    pub fn normalizer(&self) -> CellsReading {
        let cells = self.cells(0)?;
        let is_positive = |cell: &GraphCell| {
            use GraphCell::{Curved, OtherExample, Share};
            matches!(cell, OtherExample | Curved(Curve::Sigmoid, _) | Share { scale: ShareScale::Softmax, .. })
        };
        if !cells.items.iter().all(is_positive) {
            return Err(refusals::of_operator("Normalizer"));
        }
        cells.along(-1, cells.shape.last().copied().unwrap_or(0), |lane| shares("normaliser", lane, ShareScale::Ranked))
    }

    /// `ArgMax` for a `sign` of 1, and `ArgMin` for −1.
    pub fn winner(&self, sign: f64) -> CellsReading {
        let cells = self.cells(0)?;
        let axis = self.node.int("axis", 0);
        let ties = if self.node.is_set("select_last_index") { Ties::Last } else { Ties::First };
        let labels = cells.along(axis, 1, |lane| {
            let scores = rivals(&self.node.op_type, lane)?;
            if scores.iter().flatten().any(|score| self.tree.under_relu(score).is_some())
                && (sign < 0.0 || ties == Ties::Last)
            {
                return Err(ending("it picks among outputs that a last ReLU ties at 0"));
            }
            let signed = |scores: Vec<AffineValue>| scores.iter().map(|score| score.times(sign)).collect();
            Ok(vec![scores.map_or(GraphCell::OtherExample, |scores| GraphCell::label(signed(scores), ties))])
        })?;
        let mut shape = labels.shape.clone();
        if self.node.int("keepdims", 1) == 0 {
            shape.remove(place_in(shape.len(), axis)?);
        }
        labels.reshaped(&shape)
    }

    /// A comparison, which is true where `sign` times the first operand less the second is positive.
    pub fn compare(&mut self, sign: f64, is_strict: bool) -> CellsReading {
        self.cells(0)?.zip(&self.cells(1)?, |left, right| match (left.as_constant(), right.as_constant()) {
            _ if left.is_other() || right.is_other() => Ok(GraphCell::OtherExample),
            (_, Some(level)) => self.threshold(left, level, sign, is_strict),
            (Some(level), _) => self.threshold(right, level, -sign, is_strict),
            _ => {
                let scores = self.tree.aligned(ranked_scores(&[left.clone(), right.clone()])?)?;
                if scores.iter().all(|score| self.tree.under_relu(score).is_some()) {
                    return Err(ending("it compares outputs that a last ReLU ties at 0"));
                }
                Ok(GraphCell::label(vec![self.tree.sum(&scores, |place| [sign, -sign][place])?], ties_of(is_strict)))
            }
        })
    }

    /// Older opsets spell ≥ as `Not` of `Less`.
    pub fn negate(&mut self) -> CellsReading {
        self.each(|_, cell| match cell {
            GraphCell::Label(decision) if let [margin] = &decision.scores[..] => {
                Ok(GraphCell::label(vec![margin.times(-1.0)], ties_of(decision.ties == Ties::Last)))
            }
            _ if let Some(flag) = cell.as_constant() => {
                Ok(GraphCell::Affine(AffineValue::constant(f64::from(flag == 0.0))))
            }
            _ => Err(refusals::of_operator("Not")),
        })
    }

    /// `Round` of a probability, `Sign` and `Binarizer`.
    pub fn step(&mut self) -> CellsReading {
        self.each(|step, cell| match (step.node.op_type.as_str(), single_score(step.tree, cell)?) {
            ("Round", GraphCell::Curved(Curve::Sigmoid, _)) => step.threshold(cell, 0.5, 1.0, true),
            ("Round", _) => Err(ending("it rounds an output that is not a probability")),
            // Its other answer is −1, which is neither False nor a place in a list of classes.
            ("Sign", score) if !matches!(&score, GraphCell::Affine(sum) if step.tree.under_relu(sum).is_some()) => {
                let scores = vec![step.margin(cell, 0.0, 1.0, true)?];
                let classes = vec!["-1".to_owned(), "1".to_owned()];
                Ok(GraphCell::Label(Rc::new(Decision { scores, classes, ties: Ties::First })))
            }
            _ => step.threshold(cell, step.node.float("threshold", 0.0), 1.0, true),
        })
    }

    fn threshold(&mut self, cell: &GraphCell, level: f64, sign: f64, is_strict: bool) -> Result<GraphCell, ModelError> {
        Ok(GraphCell::label(vec![self.margin(cell, level, sign, is_strict)?], ties_of(is_strict)))
    }

    /// A logit that is positive where `sign` times the cell less the level is.
    fn margin(&mut self, cell: &GraphCell, level: f64, sign: f64, is_strict: bool) -> Result<AffineValue, ModelError> {
        let log_odds = |probability: f64| libm::log(probability / (1.0 - probability));
        let cell = single_score(self.tree, cell)?;
        let (score, level) = match &cell {
            GraphCell::Curved(Curve::Sigmoid, logit) => (logit, log_odds(level)),
            GraphCell::Curved(Curve::LogSigmoid, logit) => (logit, log_odds(libm::exp(level))),
            GraphCell::Curved(Curve::Tanh { scale, shift }, logit) => (logit, libm::atanh((level - shift) / scale)),
            _ => (cell.affine()?, level),
        };
        let margin = score.plus(-level).times(sign);
        // A ReLU is never below 0.
        let is_idle = self.tree.under_relu(&margin).is_some_and(|(factor, _)| (factor > 0.0) != is_strict);
        if is_idle || !level.is_finite() {
            return Err(ending("its threshold is one that its output never crosses"));
        }
        self.findings.assume("The model's own threshold is folded into its output.");
        Ok(margin)
    }

    pub fn cast(&mut self) -> CellsReading {
        let target = self.node.int("to", 0);
        let is_flag = target == i64::from(data_type::BOOL);
        if !is_whole_type(target) && target != i64::from(data_type::STRING) {
            return self.each(Self::as_float);
        }
        self.each(|_, cell| match cell {
            GraphCell::IsMissing(..) => Ok(cell.clone()),
            GraphCell::Total(_) if is_flag => Ok(GraphCell::Affine(AffineValue::constant(1.0))),
            GraphCell::Label(decision) if !is_flag || decision.scores.len() <= 2 && decision.classes.is_empty() => {
                Ok(cell.clone())
            }
            GraphCell::Category(_) if !is_flag => Ok(cell.clone()),
            GraphCell::Affine(value) if let Some(input) = value.as_input().filter(|_| !is_flag) => {
                Ok(GraphCell::Category(input))
            }
            GraphCell::Curved(..) | GraphCell::Share { .. } => {
                Err(ending("it casts a probability to a whole number, which is nearly always the same one"))
            }
            _ => Err(ModelError::unsupported("a cast that cuts its values to whole numbers")),
        })
    }

    /// Looks a decision up in a constant list of classes.
    pub fn name_classes(&self) -> CellsReading {
        let classes: Vec<String> = match self.value(0)? {
            GraphValue::Words(words) => words.to_vec(),
            GraphValue::Numbers(array, _) if array.shape.len() == 1 => {
                array.items.iter().take(super::constants::MAX_LISTED).map(f64::to_string).collect()
            }
            _ => return Err(refusals::of_operator("Gather")),
        };
        let mut is_first = true;
        self.cells(1)?.map(|cell| match cell {
            GraphCell::OtherExample => Ok(GraphCell::OtherExample),
            GraphCell::Label(decision)
                if decision.classes.is_empty()
                    && decision.scores.len().max(2) == classes.len()
                    && std::mem::take(&mut is_first) =>
            {
                Ok(GraphCell::Label(Rc::new(Decision { classes: classes.clone(), ..Decision::clone(decision) })))
            }
            _ => Err(refusals::of_operator("Gather")),
        })
    }
}
