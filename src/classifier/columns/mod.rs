//! How a row's cells become a network's inputs.

mod categories;
mod cell;
mod numbers;
mod order;
mod reader;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use categories::{Categories, MISSING_CATEGORY};
pub use cell::{Cell, CellFault, MISSING_WORDS, is_missing_word, tidied, truth_of};
pub use numbers::Numbers;
pub use reader::{NoAnswer, RowReader};

/// One column of the user's data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// What people are shown.
    pub name: String,
    /// What pandas or a database calls it, if that is not its name. The first is the likeliest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub headers: Vec<String>,
    /// How its cells become inputs.
    pub encoding: Encoding,
}

/// How a column's cells become inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Encoding {
    /// One input, which is the cell's number.
    Numbers(Numbers),
    /// One input for each category, which is 1 or 0.
    Categories(Categories),
    /// So many inputs on which nothing depends. The column may hold anything, or be absent.
    Unread(usize),
}

impl Column {
    /// A column of plain numbers, none of which may be missing.
    pub fn number(name: &str) -> Self {
        Self::new(name, Encoding::Numbers(Numbers::default()))
    }

    /// A column that tools know by its name.
    pub fn new(name: &str, encoding: Encoding) -> Self {
        Self { name: name.to_owned(), headers: Vec::new(), encoding }
    }

    /// Its categories, if it has them.
    pub fn categories(&self) -> Option<&Categories> {
        if let Encoding::Categories(categories) = &self.encoding { Some(categories) } else { None }
    }

    /// Whether a class can depend on it.
    pub fn is_read(&self) -> bool {
        !matches!(self.encoding, Encoding::Unread(_))
    }

    /// The number of its inputs.
    pub fn inputs(&self) -> usize {
        match &self.encoding {
            Encoding::Numbers(_) => 1,
            Encoding::Categories(categories) => categories.values.len(),
            Encoding::Unread(inputs) => *inputs,
        }
    }

    /// What pandas or a database most likely calls it.
    pub fn header(&self) -> &str {
        self.headers.first().unwrap_or(&self.name)
    }

    /// Such as "age", or "island=Biscoe" and "island=Dream".
    pub fn input_names(&self) -> Vec<String> {
        match self.categories() {
            Some(categories) => categories.values.iter().map(|value| format!("{}={value}", self.name)).collect(),
            None => vec![self.name.clone(); self.inputs()],
        }
    }

    /// The cell that some inputs of this column stand for. An unknown category comes back as missing.
    pub fn cell<'a>(&'a self, inputs: &[f64]) -> Cell<'a> {
        let Some(categories) = self.categories() else { return Cell::Number(inputs[0]) };
        inputs.iter().position(|&input| input == 1.0).map_or(Cell::Missing, |at| Cell::Text(&categories.values[at]))
    }
}

/// What a network's inputs and classes stand for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schema {
    /// The columns, in the order of their inputs.
    pub columns: Vec<Column>,
    /// The classes' names.
    pub classes: Vec<String>,
    /// The name of the table's column of classes, or nothing.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
}

impl Schema {
    /// For inputs that are all plain numbers.
    pub fn of_numbers(inputs: &[impl AsRef<str>], classes: &[impl AsRef<str>]) -> Self {
        Self {
            columns: inputs.iter().map(|name| Column::number(name.as_ref())).collect(),
            classes: classes.iter().map(|name| name.as_ref().to_owned()).collect(),
            label: String::new(),
        }
    }

    /// For inputs and classes that have only their places as names.
    pub(crate) fn numbered(inputs: usize, classes: usize) -> Self {
        let numbered = |prefix: &str, count: usize| (0..count).map(|at| format!("{prefix}{at}")).collect::<Vec<_>>();
        Self::of_numbers(&numbered("x", inputs), &numbered("", classes))
    }

    /// The columns that some inputs' names imply. Neighbours such as "island=Biscoe" and "island=Dream" are one.
    pub(crate) fn columns_named(inputs: &[String]) -> Vec<Column> {
        let stem = |name: &String| name.find('=').map(|at| name[..at].to_owned());
        let column = |names: &[String]| {
            let is_shared = |&at: &usize| names.iter().all(|name| name.starts_with(&names[0][..=at]));
            match names[0].match_indices('=').map(|(at, _)| at).take_while(is_shared).last() {
                Some(at) if names.len() > 1 => {
                    let values = names.iter().map(|name| name[at + 1..].to_owned()).collect();
                    Column::new(&names[0][..at], Encoding::Categories(Categories::of(values)))
                }
                _ => Column::number(&names[0]),
            }
        };
        inputs.chunk_by(|left, right| stem(left).is_some() && stem(left) == stem(right)).map(column).collect()
    }

    /// Each column with the places of its inputs.
    pub fn spans(&self) -> impl Iterator<Item = (&Column, Range<usize>)> + Clone {
        self.columns.iter().scan(0, |end, column| {
            let start = *end;
            *end += column.inputs();
            Some((column, start..*end))
        })
    }

    /// The column that gives an input, with the places of all its inputs.
    pub(crate) fn span_of(&self, input: usize) -> Option<(&Column, Range<usize>)> {
        self.spans().find(|(_, inputs)| inputs.contains(&input))
    }

    /// The number of inputs that its columns make.
    pub fn inputs(&self) -> usize {
        self.columns.iter().map(Column::inputs).fold(0, usize::saturating_add)
    }

    /// The inputs of each column of categories.
    pub fn groups(&self) -> Vec<Range<usize>> {
        self.spans().filter(|(column, _)| column.categories().is_some()).map(|(_, inputs)| inputs).collect()
    }

    /// A name for each input.
    pub fn input_names(&self) -> Vec<String> {
        self.columns.iter().flat_map(Column::input_names).collect()
    }

    /// The same, with every column none of whose inputs `counts` marked as unread.
    pub(crate) fn reading_only(mut self, counts: impl Fn(usize) -> bool) -> Self {
        let is_read: Vec<bool> = self.spans().map(|(_, mut inputs)| inputs.any(&counts)).collect();
        for (column, _) in self.columns.iter_mut().zip(is_read).filter(|(_, is_read)| !is_read) {
            column.encoding = Encoding::Unread(column.inputs());
        }
        self
    }

    /// Whether one from outside is sound, and is for so many inputs and classes.
    pub(crate) fn fits(&self, inputs: usize, classes: usize) -> bool {
        let is_sound = |column: &Column| match &column.encoding {
            Encoding::Numbers(numbers) => (0.0..1.0).contains(&numbers.rounding),
            Encoding::Categories(categories) => categories.is_sound(),
            Encoding::Unread(inputs) => *inputs > 0,
        };
        (self.inputs(), self.classes.len()) == (inputs, classes) && self.columns.iter().all(is_sound)
    }
}
