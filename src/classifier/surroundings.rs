//! What a classifier does around one row: how far its class is certain, and its exact circuit there.

use serde::{Deserialize, Serialize};

use super::question::{QuestionError, check_box};
use super::{Classifier, Contest, ContestError, Encoding};
use crate::analysis::{Finding, NearestInput, Neighbourhood};
use crate::base::job::Budget;
use crate::network::{Conditions, Cuboid};

/// The nearest input with another class than a row's.
///
/// A distance is the largest step of any number, as a share of its range. Categories stay as the row has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Nearest {
    /// The nearest such input that was found within the ranges, if one was.
    pub witness: Option<Vec<f64>>,
    /// Its distance from the row.
    pub distance: Option<f64>,
    /// A box around the row in which every input has the row's class.
    pub certain: Cuboid,
    /// How far that box reaches.
    pub certain_distance: f64,
    /// Whether the two distances agree to a thousandth, or the box fills the ranges. If not, a budget ran out.
    pub is_tight: bool,
}

/// A circuit of a few atoms that is True just where a row's class wins, in a box around the row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LocalCircuit {
    /// The circuit and its verdict.
    pub finding: Finding,
    /// The box.
    pub bounds: Cuboid,
    /// How far the box reaches, as a distance of [`Nearest`].
    pub reach: f64,
}

/// A row of a classifier, with the ranges in which its numbers may move.
pub(crate) struct Surroundings<'a> {
    classifier: &'a Classifier,
    boxes: Neighbourhood,
    /// That the row's class wins, and that it does not.
    keeps_class: Conditions,
    loses_class: Conditions,
}

impl<'a> Surroundings<'a> {
    /// The ranges grow to hold the row.
    pub fn of(classifier: &'a Classifier, row: &[f64], ranges: &Cuboid) -> Result<Self, QuestionError> {
        let mut bounds = Cuboid { min: row.to_vec(), max: row.to_vec() };
        check_box(&bounds, classifier)?;
        check_box(ranges, classifier)?;
        let numbers = classifier.schema.spans().filter(|(column, _)| matches!(column.encoding, Encoding::Numbers(_)));
        for input in numbers.map(|(_, inputs)| inputs.start) {
            bounds.min[input] = row[input].min(ranges.min[input]);
            bounds.max[input] = row[input].max(ranges.max[input]);
        }
        let scales = bounds.ranges().iter().map(|[low, high]| high - low).collect();
        let class = classifier.class(row);
        let rivals = (0..classifier.network.classes()).filter(|&rival| rival != class);
        let upsets: Vec<_> = rivals.map(|rival| vec![[rival, class]]).collect();
        Ok(Self {
            classifier,
            boxes: Neighbourhood { centre: row.to_vec(), scales, bounds },
            keeps_class: classifier.winning(Contest::of(class)).map_err(ContestError::from)?,
            loses_class: classifier.beating(&upsets).map_err(ContestError::from)?,
        })
    }

    pub async fn nearest(&self, budget: &Budget) -> Nearest {
        let NearestInput { certain, witness, is_tight } = self.boxes.nearest(&self.loses_class, budget).await;
        let class = self.classifier.class(&self.boxes.centre);
        let is_confirmed = witness.as_ref().is_none_or(|witness| self.classifier.class(witness) != class);
        let witness = witness.filter(|_| is_confirmed);
        Nearest {
            distance: witness.as_ref().map(|witness| self.boxes.distance(witness)),
            witness,
            certain: self.boxes.within(certain),
            certain_distance: certain,
            is_tight: is_tight && is_confirmed,
        }
    }

    /// For the largest box in which one was found.
    pub async fn circuit(&self, budget: &Budget) -> Option<LocalCircuit> {
        let (reach, finding) = self.boxes.circuit(&self.keeps_class, budget).await?;
        Some(LocalCircuit { finding, bounds: self.boxes.within(reach), reach })
    }
}
