//! Why a table is refused, and what must be asked before it is read.

use serde::{Deserialize, Serialize};

use super::DecimalMark;
use crate::base::names::{listed, quoted};
use crate::base::text::counted;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum TableQuestion {
    /// Answered by `Dialect::header`.
    #[error("is line {line} ({}) a header, or data?", listed(.cells))]
    Header { line: u32, cells: Vec<String> },
    /// Answered by `Dialect::decimal`, with one of the readings' marks.
    #[error("is {} on line {line} the number {} or {}?", quoted(.cell), .readings[0].1, .readings[1].1)]
    Decimal { line: u32, cell: String, readings: [(DecimalMark, f64); 2] },
    /// Answered by giving `Table::choices` one of these columns.
    #[error("which column holds the label: {}?", listed(.options.iter().map(|option| &option.1)))]
    Label { options: Vec<(usize, String)> },
    /// Answered by `PairingChoices::classes`.
    #[error(
        "the model numbers its classes {}, and the rows do not settle which of {} each is: which are they?",
        listed(.classes), listed(.words)
    )]
    Classes { classes: Vec<String>, words: Vec<String> },
    /// Answered by `PairingChoices::features`.
    #[error("the model's names do not show whether it reads {}, or in which place: which columns are its inputs?", quoted(.0))]
    Inputs(String),
    /// Answered by `ImportedModel::cut_at`.
    #[error("the model seems to predict the amount in {}, and not a class: at what threshold is it to be cut?", quoted(.0))]
    Threshold(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Question(#[from] TableQuestion),
    #[error("the file is empty")]
    Empty,
    #[error("the table is over 100 MB, which is the limit")]
    TooLarge,
    #[error("the table has over 1,000,000 rows, which is the limit: take a sample of them")]
    TooLong,
    #[error("the table has over 4,100 columns or 50 million cells, which are the limits")]
    TooWide,
    #[error("this is {0}: save the table as CSV, in UTF-8")]
    Foreign(String),
    #[error("this is not a text file, so it holds no table that can be read")]
    NotText,
    #[error("the ARFF file cannot be read, as {0}")]
    Arff(String),
    #[error("no rows of a table were found: it needs one example a line, with its cells between commas or the like")]
    NoRowsFound,
    #[error("the file is truncated, as line {0} ends part of the way through: copy it again, or remove that line")]
    Truncated(u32),
    #[error("a quote on line {0} is never closed: close it, or copy the file again if it is truncated")]
    OpenQuote(u32),
    #[error("line {line} has NaN or an infinity in {}: correct it, or choose to skip such rows", quoted(.column))]
    NotFinite { line: u32, column: String },
    #[error("no column looks like a label: add one that gives each row's class")]
    NoLabel,
    #[error("{} has over 256 different values, so it cannot be the label: choose a column of classes", quoted(.0))]
    ManyClasses(String),
    #[error("{} has only one class, {}, and a classifier needs two", quoted(.column), quoted(.class))]
    OneClass { column: String, class: String },
    #[error("at least one class must be True, and one False")]
    OneSide,
    #[error("choose at least one column beside the label as a feature")]
    NoFeatures,
    #[error("{} cannot be a feature: features are different columns of numbers or of a few kinds of text, and not the label", quoted(.0))]
    NotAFeature(String),
    #[error("no row has a label and every feature (line {line}: {reason}): choose fewer features")]
    NoRows { line: u32, reason: String },
    #[error("the table has no such column")]
    NoColumn,
    #[error("the table has no column for the model's {}", listed(.0))]
    LacksInputs(Vec<String>),
    #[error("the model has {}, and the table has {} beside its label: {}", counted(*.inputs, "input"), counted(.columns.len(), "numeric column"), listed(.columns))]
    InputCount { inputs: usize, columns: Vec<String> },
    #[error("the model reads {}, so name as many, in its order", counted(*.0, "column"))]
    FeatureCount(usize),
    #[error("{} is one of the model's inputs, so it cannot be the label", quoted(.0))]
    LabelIsInput(String),
    #[error("the model has {0} classes, so give as many different names")]
    ClassCount(usize),
    #[error("no row has a value for every input: on line {line}, {reason}")]
    NoAnswers { line: u32, reason: String },
}
