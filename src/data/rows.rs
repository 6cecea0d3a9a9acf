//! Rows of any number of classes, as a network's inputs.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClassRow<'a> {
    pub values: &'a [f64],
    /// In its file.
    pub line: u32,
    /// None if the file does not say.
    pub class: Option<usize>,
    /// Whether it is kept from all fitting and choosing.
    pub is_test: bool,
}

/// In the file's order and the user's units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassRows {
    #[serde(with = "crate::base::bulk")]
    values: Vec<f64>,
    /// For each row, its line, its class counted from 1, and whether it is a test row.
    #[serde(with = "crate::base::bulk")]
    facts: Vec<u32>,
}

impl ClassRows {
    pub fn push(&mut self, row: ClassRow) {
        self.values.extend_from_slice(row.values);
        self.facts.extend([row.line, row.class.map_or(0, |class| class as u32 + 1), row.is_test.into()]);
    }

    pub fn len(&self) -> usize {
        self.facts.len() / 3
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn get(&self, index: usize) -> ClassRow<'_> {
        let inputs = self.values.len() / self.len();
        let facts = &self.facts[3 * index..];
        ClassRow {
            values: &self.values[index * inputs..][..inputs],
            line: facts[0],
            class: (facts[1] as usize).checked_sub(1),
            is_test: facts[2] == 1,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = ClassRow<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each input's least and greatest value.
    pub fn extents(&self) -> Vec<[f64; 2]> {
        let mut extents = Vec::new();
        for row in self.iter() {
            extents.resize(row.values.len(), [f64::INFINITY, f64::NEG_INFINITY]);
            extents
                .iter_mut()
                .zip(row.values)
                .for_each(|(ends, &value)| *ends = [ends[0].min(value), ends[1].max(value)]);
        }
        extents
    }
}
