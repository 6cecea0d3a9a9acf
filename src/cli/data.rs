//! `sigma-zero data`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::data_source::built_in_table;
use super::{CommandError, note, print_json, read_file};
use crate::base::names::{find, listed, quoted};
use crate::io::table::{
    ColumnChoices, ColumnKind, DecimalMark, Dialect, PairingChoices, Table, TableError, TableQuestion,
};

#[derive(clap::Args)]
pub struct DataOptions {
    /// A table in CSV, TSV, ARFF or space-separated text, or - for standard input
    table: PathBuf,
    #[command(flatten)]
    columns: ColumnOptions,
}

/// How a table is read, and what is learned from it.
#[derive(Default, PartialEq, clap::Args)]
pub struct ColumnOptions {
    /// The column of classes, by name or by place from 0 [default: guessed]
    #[arg(long, value_name = "COLUMN")]
    label: Option<String>,
    /// The columns to learn from, or a model's inputs in its order [default: found from the table, and the model]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    features: Vec<String>,
    #[command(flatten)]
    pub dialect: DialectOptions,
    /// Skip rows with NaN or an infinity, in place of refusing the table or filling them
    #[arg(long)]
    skip_nan: bool,
    /// Give a missing number its column's median, in place of skipping its row
    #[arg(long)]
    fill_missing: bool,
}

#[derive(Default, PartialEq, clap::Args)]
pub struct DialectOptions {
    /// Whether the first row names the columns [default: guessed]
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    header: Option<bool>,
    /// The mark before the decimals [default: guessed]
    #[arg(long, value_enum)]
    decimal: Option<DecimalMark>,
    /// One character, "tab" or "space" [default: guessed]
    #[arg(long, value_parser = separator)]
    separator: Option<u8>,
}

impl DialectOptions {
    pub fn read(&self, path: &Path) -> Result<Table, CommandError> {
        let dialect = Dialect { separator: self.separator, header: self.header, decimal: self.decimal };
        let read = || Ok(Table::read(&built_in_table(path).map_or_else(|| read_file(path), Ok)?, dialect)?);
        read().map_err(|cause| in_file(path, &cause))
    }
}

impl ColumnOptions {
    pub fn refuse_without_table(&self) -> Result<(), &'static str> {
        if *self == Self::default() { Ok(()) } else { Err("flags for columns go with a table, as in --data table.csv") }
    }

    /// The same flags, beside a model. `classes` name its classes, or are none.
    pub fn for_model(&self, table: &Table, classes: &[String]) -> Result<PairingChoices, CommandError> {
        Ok(PairingChoices {
            label: self.label.as_deref().map(|name| column_named(table, name)).transpose()?,
            features: self.features.iter().map(|name| column_named(table, name)).collect::<Result<_, _>>()?,
            classes: classes.to_vec(),
            fill_missing: self.fill_missing,
            skip_not_finite: self.skip_nan,
        })
    }

    pub fn choices(&self, table: &Table) -> Result<ColumnChoices, CommandError> {
        let place = |name: &String| column_named(table, name);
        let label = match &self.label {
            Some(name) => place(name)?,
            None => table.guess_label()?,
        };
        let mut choices =
            ColumnChoices { skip_not_finite: self.skip_nan, fill_missing: self.fill_missing, ..table.choices(label)? };
        if !self.features.is_empty() {
            let named = self.features.iter().map(place).collect::<Result<Vec<_>, _>>()?;
            (choices.text_features, choices.features) =
                named.into_iter().partition(|&column| table.preview().columns[column].kind == ColumnKind::Text);
        }
        Ok(table.with_usual_true_class(choices)?)
    }
}

fn column_named(table: &Table, name: &str) -> Result<usize, CommandError> {
    let names: Vec<&str> = table.preview().columns.iter().map(|column| column.name.as_str()).collect();
    find(&names, name)
        .ok_or_else(|| format!("it has no column {}: its columns are {}", quoted(name), listed(&names)).into())
}

fn separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        b"space" | b" " => Ok(b' '),
        &[byte] if byte.is_ascii_punctuation() && byte != b'"' => Ok(byte),
        _ => Err("write one punctuation mark, tab or space"),
    }
}

pub fn run(options: &DataOptions) -> Result<(), CommandError> {
    let table = options.columns.dialect.read(&options.table)?;
    print_json(&summary(&table, options).map_err(|cause| in_file(&options.table, &cause))?)
}

pub fn in_file(path: &Path, cause: &CommandError) -> CommandError {
    format!("{}: {cause}{}", path.display(), flag_for(cause)).into()
}

fn flag_for(cause: &CommandError) -> String {
    match cause.downcast_ref() {
        Some(TableError::Question(TableQuestion::Header { .. })) => " Give --header yes or --header no".to_owned(),
        Some(TableError::Question(TableQuestion::Label { options })) => {
            format!(" Give --label, as in --label {}", options[options.len() - 1].0)
        }
        Some(TableError::Question(TableQuestion::Decimal { readings, .. })) => {
            let [small, large] = readings.map(|(mark, value)| format!("--decimal {mark:?} for {value}").to_lowercase());
            format!(" Give {small}, or {large}")
        }
        Some(TableError::Question(TableQuestion::Classes { .. })) => {
            " Give --classes, with their names in its order".to_owned()
        }
        Some(TableError::Question(TableQuestion::Inputs(_))) => " Give --features, or --label".to_owned(),
        Some(TableError::Question(TableQuestion::Threshold(_))) => " Give --threshold".to_owned(),
        Some(TableError::LacksInputs(_) | TableError::InputCount { .. }) => {
            ". Name its inputs with --features, or the label with --label".to_owned()
        }
        Some(TableError::FeatureCount(_)) => " with --features".to_owned(),
        Some(TableError::ClassCount(_)) => " with --classes".to_owned(),
        Some(TableError::NotFinite { .. }) => " with --skip-nan".to_owned(),
        Some(TableError::NoLabel) => ", or name it with --label".to_owned(),
        Some(TableError::NoRows { .. }) => " with --features".to_owned(),
        _ => String::new(),
    }
}

fn summary(table: &Table, options: &DataOptions) -> Result<Value, CommandError> {
    let preview = table.preview();
    let choices = options.columns.choices(table)?;
    let selection = table.select(&choices)?;
    let notes: Vec<&String> = preview.notes.iter().chain(&selection.notes).collect();
    notes.iter().for_each(|sentence| note(sentence));
    let shown =
        |&column: &usize| if preview.has_header { json!(preview.columns[column].header) } else { json!(column) };
    Ok(json!({
        "format": "sigma-zero-table",
        "version": 1,
        "rows": selection.rows,
        "skipped": selection.skipped,
        "columns": preview.has_header.then(|| preview.columns.iter().map(|column| &column.header).collect::<Vec<_>>()),
        "label_column": shown(&choices.label),
        "label_counts": selection.classes.iter().map(|class| (&class.name, class.rows)).collect::<BTreeMap<_, _>>(),
        "feature_columns": choices.features.iter().map(shown).collect::<Vec<_>>(),
        "text_columns": choices.text_features.iter().map(shown).collect::<Vec<_>>(),
        "first_row": selection.first_row,
        "skipped_rows": selection.skipped_rows,
        "notes": notes,
    }))
}
