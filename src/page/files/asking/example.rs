//! How to look at a witness: which inputs can move, and how closely.

use super::Asking;
use crate::base::order::sort_by_number;
use crate::classifier::{Answer, Outcome};
use crate::network::Cuboid;

/// A witness with the case that it meets.
#[derive(Clone, Debug, PartialEq)]
pub struct AnswerExample {
    pub witness: Vec<f64>,
    pub outcome: Outcome,
    /// The numbers that the case lets vary.
    pub free: Vec<usize>,
    /// Each input's range in the case.
    pub whole: Vec<[f64; 2]>,
    /// The same, but only a little wider than the set of all such inputs.
    pub near: Vec<[f64; 2]>,
    /// The two inputs that confine that set most, if two vary.
    pub axes: Option<[usize; 2]>,
}

impl AnswerExample {
    pub fn of(asking: &Asking, answer: &Answer) -> Option<Self> {
        let witness = answer.witness()?.to_vec();
        let case = asking.question.cases.iter().find(|case| case.is_met_at(&asking.classifier, &witness))?;
        let whole = case.bounds.ranges();
        let numbers = asking.classifier.schema.spans().filter(|(column, _)| column.categories().is_none());
        let free: Vec<usize> =
            numbers.map(|(_, inputs)| inputs.start).filter(|&input| whole[input][0] < whole[input][1]).collect();
        let mut near = whole.clone();
        if let Some(extent) = answer.extent().map(Cuboid::ranges) {
            for &input in &free {
                let [low, high] = Cuboid::padded(&extent[input]);
                near[input] =
                    [low.max(whole[input][0]).min(witness[input]), high.min(whole[input][1]).max(witness[input])];
            }
        }
        let mut confining = free.clone();
        sort_by_number(&mut confining, |&input| {
            (near[input][1] - near[input][0]) / (whole[input][1] - whole[input][0])
        });
        let axes = confining.first_chunk().map(|&[first, second]| [first.min(second), first.max(second)]);
        Some(Self { witness, outcome: case.outcome.clone(), free, whole, near, axes })
    }
}
