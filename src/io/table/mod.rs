//! Reads users' tables. See docs/imports.md.
//!
//! A file is read once, into columns that keep their cells as written. A model then says how it reads each, or
//! [`ColumnChoices`] say so for a network that is still to be trained. Either way the rows come from a [`Pairing`].

mod arff;
mod cell;
mod choices;
mod column;
mod error;
mod features;
mod frame;
mod guess;
mod index;
mod layout;
mod orange;
mod pairing;
mod quotes;
mod read;
mod records;
mod split;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::classifier::{Column, Encoding};

pub use cell::DecimalMark;
pub use choices::{ColumnChoices, LabelClass, SkippedRows, TableSelection};
pub use column::ColumnKind;
pub use error::{TableError, TableQuestion};
pub use frame::{DataFrame, FrameColumn};
pub use pairing::{PairedRow, Pairing, PairingChoices};
pub use split::{SplitOptions, TrainTestSplit, spaced};

const MAX_ROWS: usize = 1_000_000;
const MAX_COLUMNS: usize = 4100;
const MAX_CELLS: usize = 50_000_000;

/// The user's answers to questions. What is `None` is worked out from the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dialect {
    /// A space stands for any run of spaces and tabs.
    pub separator: Option<u8>,
    pub header: Option<bool>,
    pub decimal: Option<DecimalMark>,
}

/// What to show of a table, whatever is chosen from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TablePreview {
    pub has_header: bool,
    pub columns: Vec<ColumnHeading>,
    /// As written.
    pub first_rows: Vec<Vec<String>>,
    /// Sentences on what was passed over.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnHeading {
    /// The header's cell, which may be empty.
    pub header: String,
    /// The same, or "column 0" and so on in place of an empty one.
    pub name: String,
    /// What pandas or a database calls it, if that is not its name.
    pub headers: Vec<String>,
    pub kind: ColumnKind,
    /// How many different values it has, if they are few enough for a label.
    pub classes: Option<usize>,
}

impl ColumnHeading {
    /// What pandas or a database most likely calls it.
    fn written(&self) -> &str {
        self.headers.first().unwrap_or(&self.name)
    }
}

/// Too large to pass between page and worker: pass its [`TablePreview`], a [`TableSelection`] or a [`TrainTestSplit`].
pub struct Table {
    preview: TablePreview,
    columns: Vec<column::TableColumn>,
    /// The line on which each row starts.
    lines: Vec<u32>,
    /// The lines that did not become rows.
    misfits: Vec<(u32, read::LineMisfit)>,
    /// The lines before the last row that have separators and nothing else.
    empty_lines: Vec<u32>,
    roles: layout::DeclaredRoles,
    /// Whether it came from a [`DataFrame`], whose label and order of columns are never guessed.
    is_frame: bool,
}

impl Table {
    pub fn preview(&self) -> &TablePreview {
        &self.preview
    }

    /// A column of a classifier that is read from one of the table's.
    fn column(&self, place: usize, encoding: Encoding) -> Column {
        let ColumnHeading { name, headers, .. } = self.preview.columns[place].clone();
        Column { name, headers, encoding }
    }

    fn kind(&self, column: usize) -> ColumnKind {
        self.preview.columns[column].kind
    }

    fn name(&self, column: usize) -> &str {
        &self.preview.columns[column].name
    }
}
