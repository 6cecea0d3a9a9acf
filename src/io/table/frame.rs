//! Columns that a program holds in memory. Each has a type, so nothing about them is guessed.

use std::collections::BTreeSet;

use super::column::TableColumn;
use super::pairing::is_positional;
use super::{
    ColumnChoices, ColumnHeading, ColumnKind, DecimalMark, MAX_CELLS, MAX_ROWS, Table, TableError, TablePreview,
};
use crate::base::names::quoted;
use crate::base::text::{counted, grouped};
use crate::classifier::{Cell, NoAnswer, Schema};

/// The cells of one column of a [`DataFrame`].
#[derive(Clone, Debug)]
pub enum FrameColumn {
    /// NaN is a missing number.
    Numbers(Vec<f64>),
    /// The same in 32 bits. A rule is fitted to the short decimals that they stand for.
    Singles(Vec<f32>),
    /// Whole numbers written out, since floats would confuse long ones as categories or classes. An empty one is missing.
    Digits(Vec<String>),
    /// Categories. An empty one is missing.
    Text(Vec<String>),
}

/// Rows as numpy, pandas or polars hold them.
#[derive(Clone, Debug)]
pub struct DataFrame {
    names: Option<Vec<String>>,
    columns: Vec<FrameColumn>,
}

/// Why some columns are no frame, or not the one that a model needs.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FrameError {
    #[error("the data has no columns")]
    NoColumns,
    #[error("the data has no rows")]
    NoRows,
    #[error("the data's columns differ in length, or from their names in number")]
    Ragged,
    #[error("two columns are called {}: rename one", quoted(.0))]
    SameNames(String),
    #[error("there are {} for {}", counted(*.labels, "label"), counted(*.rows, "row"))]
    Labels { labels: usize, rows: usize },
    #[error("the model reads {} in order, and the data has {}", counted(*.wanted, "column"), grouped(.found))]
    Width { wanted: usize, found: usize },
    #[error(transparent)]
    Table(#[from] TableError),
}

impl FrameColumn {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(cells) => cells.len(),
            Self::Singles(cells) => cells.len(),
            Self::Digits(cells) | Self::Text(cells) => cells.len(),
        }
    }

    fn cell(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Numbers(cells) => Cell::Number(cells[row]),
            Self::Singles(cells) => Cell::Number(cells[row].into()),
            Self::Digits(cells) | Self::Text(cells) => Cell::Text(&cells[row]),
        }
    }

    /// As a file would have it, so that both give the same rule.
    fn in_table(&self, name: &str) -> (ColumnHeading, TableColumn) {
        let (kind, mut column) = match self {
            Self::Text(_) => (ColumnKind::Text, TableColumn::verbatim()),
            _ => (ColumnKind::Number, TableColumn::new(Some(DecimalMark::Point))),
        };
        for row in 0..self.len() {
            match self {
                Self::Numbers(cells) if !cells[row].is_nan() => column.push(&cells[row].to_string(), 0),
                Self::Singles(cells) if !cells[row].is_nan() => column.push(&cells[row].to_string(), 0),
                Self::Digits(cells) | Self::Text(cells) => column.push(&cells[row], 0),
                _ => column.push("", 0),
            }
        }
        let classes = column.labels().map(|labels| labels.names.len());
        (ColumnHeading { header: name.to_owned(), name: name.to_owned(), headers: Vec::new(), kind, classes }, column)
    }
}

impl DataFrame {
    pub(crate) fn checked(names: Option<Vec<String>>, columns: Vec<FrameColumn>) -> Result<Self, FrameError> {
        let rows = columns.first().ok_or(FrameError::NoColumns)?.len();
        if columns.iter().any(|column| column.len() != rows) || names.iter().any(|all| all.len() != columns.len()) {
            return Err(FrameError::Ragged);
        }
        let mut seen = BTreeSet::new();
        if let Some(name) = names.iter().flatten().find(|&name| !seen.insert(name)) {
            return Err(FrameError::SameNames(name.clone()));
        }
        Ok(Self { names, columns })
    }

    /// The number of its rows.
    pub fn rows(&self) -> usize {
        self.columns[0].len()
    }

    /// The number of its columns.
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.names.as_ref()?.iter().position(|other| other == name)
    }

    /// The place of each of a model's columns, if it or the frame has no names.
    pub(crate) fn places_in_order(&self, schema: &Schema) -> Result<Option<Vec<usize>>, FrameError> {
        let is_unnamed = schema.columns.iter().enumerate().all(|(place, column)| is_positional(column, place))
            && schema.columns.iter().any(|column| self.place_of(&column.name).is_none());
        let [wanted, found] = [schema.columns.len(), self.width()];
        match self.names {
            Some(_) if !is_unnamed => Ok(None),
            _ if wanted == found => Ok(Some((0..wanted).collect())),
            _ => Err(FrameError::Width { wanted, found }),
        }
    }

    /// Each row as a network's inputs. Names must be just as the schema has them.
    pub(crate) fn inputs<'a>(
        &'a self,
        schema: &'a Schema,
    ) -> Result<impl Iterator<Item = Result<Vec<f64>, NoAnswer>>, FrameError> {
        let places: Vec<Option<usize>> = match self.places_in_order(schema)? {
            Some(places) => places.into_iter().map(Some).collect(),
            None => schema.columns.iter().map(|column| self.place_of(column.header())).collect(),
        };
        let lacking = schema.columns.iter().zip(&places).filter(|(column, place)| column.is_read() && place.is_none());
        let lacking: Vec<String> = lacking.map(|(column, _)| column.name.clone()).collect();
        if !lacking.is_empty() {
            return Err(TableError::LacksInputs(lacking).into());
        }
        let reader = schema.reader();
        Ok((0..self.rows()).map(move |row| {
            let cell = |place: &Option<usize>| place.map_or(Cell::Missing, |place| self.columns[place].cell(row));
            reader.read(&places.iter().map(cell).collect::<Vec<_>>())
        }))
    }

    /// As a table whose lines count from 0, with any labels as a last column. Without names, it takes the schema's.
    pub(crate) fn table(&self, schema: &Schema, labels: Option<&FrameColumn>) -> Result<Table, FrameError> {
        let rows = self.rows();
        match labels.map(FrameColumn::len) {
            _ if rows == 0 => return Err(FrameError::NoRows),
            _ if rows > MAX_ROWS => return Err(TableError::TooLong.into()),
            _ if rows * self.width() > MAX_CELLS => return Err(TableError::TooWide.into()),
            Some(labels) if labels != rows => return Err(FrameError::Labels { labels, rows }),
            _ => {}
        }
        let names = self.names.clone().unwrap_or_else(|| schema.columns.iter().map(|at| at.name.clone()).collect());
        let mut label_name = "y".to_owned();
        while names.contains(&label_name) {
            label_name.push('_');
        }
        let named = self.columns.iter().zip(&names).chain(labels.zip(Some(&label_name)));
        let (headings, columns) = named.map(|(column, name)| column.in_table(name)).unzip();
        Ok(Table {
            preview: TablePreview { has_header: true, columns: headings, first_rows: Vec::new(), notes: Vec::new() },
            columns,
            lines: (0..rows as u32).collect(),
            misfits: Vec::new(),
            empty_lines: Vec::new(),
            roles: Default::default(),
            is_frame: true,
        })
    }

    /// The choices for training on its table: every column is a feature, and medians fill its gaps.
    pub(crate) fn choices(&self, table: &Table) -> Result<ColumnChoices, TableError> {
        let label = self.width();
        let (text_features, features) = (0..label).partition(|&column| table.kind(column) == ColumnKind::Text);
        table.with_usual_true_class(ColumnChoices {
            label,
            features,
            text_features,
            fill_missing: true,
            true_classes: Vec::new(),
            skip_not_finite: false,
        })
    }
}
