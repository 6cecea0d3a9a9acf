//! A table as the user wants it read. What they have not chosen is guessed.

use serde::{Deserialize, Serialize};

use crate::io::table::{
    ColumnChoices, Dialect, SplitOptions, Table, TableError, TablePreview, TableSelection, TrainTestSplit,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    pub dialect: Dialect,
    pub label: Option<usize>,
    pub features: Option<Vec<usize>>,
    pub text_features: Option<Vec<usize>>,
    pub fill_missing: bool,
    pub true_classes: Option<Vec<String>>,
    pub skip_not_finite: bool,
}

/// As much as could be made of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableReading {
    pub preview: Option<TablePreview>,
    pub choices: Option<ColumnChoices>,
    pub selection: Result<TableSelection, TableError>,
}

impl TableReading {
    pub fn of(bytes: &[u8], options: &ReadOptions) -> Self {
        let mut preview = None;
        let mut choices = None;
        let selection = Table::read(bytes, options.dialect).and_then(|table| {
            preview = Some(table.preview().clone());
            table.select(choices.insert(options.on(&table)?))
        });
        Self { preview, choices, selection }
    }
}

impl ReadOptions {
    fn on(&self, table: &Table) -> Result<ColumnChoices, TableError> {
        let usual = table.choices(self.label.map_or_else(|| table.guess_label(), Ok)?)?;
        let features = self.features.clone().unwrap_or(usual.features);
        let text_features = self.text_features.clone().unwrap_or(usual.text_features);
        let Self { skip_not_finite, fill_missing, .. } = *self;
        let choices = ColumnChoices { features, text_features, skip_not_finite, fill_missing, ..usual };
        match self.true_classes.clone() {
            Some(true_classes) => Ok(ColumnChoices { true_classes, ..choices }),
            None => table.with_usual_true_class(choices),
        }
    }
}

pub fn split(bytes: &[u8], dialect: Dialect, choices: &ColumnChoices) -> Result<TrainTestSplit, TableError> {
    Table::read(bytes, dialect)?.split(choices, SplitOptions::LAB)
}
