//! The examples by columns, and the questions that can be asked of them.

use std::collections::BTreeSet;

use super::scorer::Answered;
use super::{RuleColumn, RuleColumnKind};
use crate::analysis::short::draft::Draft;
use crate::analysis::short::examples::{Examples, Spread};
use crate::analysis::short::fit::sums;
use crate::analysis::short::lanes::Lanes;
use crate::base::bits::BitSet;

/// Thresholds are first looked for at about so many places in a column.
const CUTS: usize = 64;

/// What an atom asks. It never mixes numbers and text, which would be hard to read.
#[derive(Clone)]
pub enum AtomQuestion {
    /// Whether a sum of standardised numbers is at least 0. The first weight is the bias.
    Sum { features: Vec<usize>, weights: Vec<f64> },
    /// Whether a column of text has one of some values, or else none of them.
    Values { text: usize, values: Vec<usize>, is_in: bool },
}

pub struct BinnedNumber {
    /// Its place among the task's columns.
    pub column: usize,
    pub places: Option<u8>,
    /// Standardised, rising, and each between two of its values.
    pub cuts: Vec<f32>,
    /// For each example, the number of cuts below it.
    pub bins: Vec<u8>,
}

pub struct CodedText<'a> {
    /// Its place among the task's columns.
    pub column: usize,
    pub first_input: usize,
    pub values: usize,
    pub order: Option<&'a [usize]>,
    /// For each example, the place of its value, or `values` if it has none of them.
    pub codes: Vec<u16>,
}

impl CodedText<'_> {
    /// Whether some values are all those up to one, or from one on.
    pub fn is_run(&self, values: &[usize]) -> bool {
        let order = self.order.filter(|order| values.len() < order.len());
        let ends = order.into_iter().flat_map(|order| [&order[..values.len()], &order[order.len() - values.len()..]]);
        ends.into_iter().any(|end| end.iter().all(|value| values.contains(value)))
    }
}

pub struct ExampleTable<'a> {
    pub examples: &'a Examples<'a>,
    /// One for each of the examples' features.
    pub numbers: Vec<BinnedNumber>,
    pub texts: Vec<CodedText<'a>>,
}

impl<'a> ExampleTable<'a> {
    pub fn new(examples: &'a Examples<'a>, columns: &'a [RuleColumn]) -> Self {
        let binned = |(spread, values): (&Spread, &Lanes)| {
            let column = columns.partition_point(|column| column.inputs.end <= spread.input);
            let places = if let RuleColumnKind::Number(places) = columns[column].kind { places } else { None };
            let values = &values.values()[..examples.rows.len()];
            let cuts = cuts_of(values);
            let bins = values.iter().map(|&value| cuts.partition_point(|&cut| cut <= value) as u8).collect();
            BinnedNumber { column, places, cuts, bins }
        };
        let coded = |(column, RuleColumn { inputs, kind, is_offered }): (usize, &'a RuleColumn)| {
            let (RuleColumnKind::Text(order), true) = (kind, is_offered) else { return None };
            let code = |row: &[f64]| row[inputs.clone()].iter().position(|&value| value > 0.5).unwrap_or(inputs.len());
            let codes = examples.rows.iter().map(|(row, _)| code(row) as u16).collect();
            Some(CodedText { column, first_input: inputs.start, values: inputs.len(), order: order.as_deref(), codes })
        };
        let numbers = examples.features.numbers.iter().zip(&examples.numbers).map(binned).collect();
        Self { examples, numbers, texts: columns.iter().enumerate().filter_map(coded).collect() }
    }

    pub fn answer(&self, question: AtomQuestion) -> Answered<AtomQuestion> {
        let holds = match &question {
            AtomQuestion::Sum { features, weights } => {
                let sums = sums(features, weights, &self.examples.numbers);
                BitSet::of(&sums.values()[..self.examples.rows.len()], |&sum| sum >= 0.0)
            }
            AtomQuestion::Values { text, values, is_in } => {
                let CodedText { codes, values: count, .. } = &self.texts[*text];
                let mut answers = vec![!is_in; count + 1];
                values.iter().for_each(|&value| answers[value] = *is_in);
                BitSet::of(codes, |&code| answers[usize::from(code)])
            }
        };
        Answered { question, holds }
    }

    /// The places among the task's columns of those that a question reads.
    pub fn columns(&self, question: &AtomQuestion) -> Vec<usize> {
        match question {
            AtomQuestion::Sum { features, .. } => {
                features.iter().map(|&feature| self.numbers[feature].column).collect()
            }
            AtomQuestion::Values { text, .. } => vec![self.texts[*text].column],
        }
    }

    /// The same for a whole draft.
    pub fn columns_of(&self, draft: &Draft<Answered<AtomQuestion>>) -> BTreeSet<usize> {
        draft.atoms.iter().flat_map(|atom| self.columns(&atom.question)).collect()
    }
}

/// About evenly many values lie between two cuts, and a value that many examples have has one on each side.
fn cuts_of(values: &[f32]) -> Vec<f32> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f32::total_cmp);
    let runs: Vec<&[f32]> = sorted.chunk_by(|left, right| left == right).collect();
    let mut cuts = Vec::new();
    let mut since_cut = 0;
    for pair in runs.windows(2) {
        since_cut += pair[0].len();
        if since_cut.max(pair[1].len()) * CUTS >= values.len() || runs.len() <= CUTS {
            cuts.push(pair[0][0].midpoint(pair[1][0]));
            since_cut = 0;
        }
    }
    cuts
}
