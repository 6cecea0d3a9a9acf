//! The value of `--data` where it may be a built-in data set or a table.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Command, ValueEnum};

use crate::data::{DataSet, DataSpec, Units};

#[derive(Clone)]
pub enum DataSource {
    BuiltIn(DataSet),
    Table(PathBuf),
}

#[derive(Clone)]
pub struct DataSourceParser;

impl TypedValueParser for DataSourceParser {
    type Value = DataSource;

    /// A word that is neither is taken for a misspelt data set.
    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, text: &OsStr) -> Result<DataSource, clap::Error> {
        let path = PathBuf::from(text);
        match EnumValueParser::new().parse_ref(command, argument, text) {
            Err(_) if text == "-" || path.extension().is_some() || path.exists() => Ok(DataSource::Table(path)),
            set => set.map(DataSource::BuiltIn),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(DataSet::value_variants().iter().filter_map(ValueEnum::to_possible_value)))
    }
}

/// The usual training points of the built-in data set of this name, as a table's text. A file of that name comes first.
pub fn built_in_table(name: &Path) -> Option<Vec<u8>> {
    let set = DataSet::from_str(name.to_str()?, false).ok().filter(|_| !name.exists())?;
    let (units, sample) = (Units::of_set(set), DataSpec::new(set, 1).generate().train);
    let mut text = format!("{},label\n", units.names()[..units.inputs()].join(","));
    for (index, (point, _)) in sample.iter().enumerate() {
        text.extend(
            point
                .iter()
                .map(|value| format!("{value},"))
                .chain([units.class_name(sample.class(index)), "\n".to_owned()]),
        );
    }
    Some(text.into())
}

/// Refuses the first flag that was given. `needs` is what they go with.
pub fn refuse_given(flags: &[(&str, bool)], needs: &str) -> Result<(), super::CommandError> {
    flags
        .iter()
        .find(|(_, is_given)| *is_given)
        .map_or(Ok(()), |(flag, _)| Err(format!("{flag} goes with {needs}").into()))
}
