//! The lines of a `scene` or a `challenge` block, each of which is `name: value`.

use std::str::FromStr;

/// What is wrong with one line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error("write a name, a colon and a value, as in \"seed: 3\"")]
    Form,
    #[error("\"{0}\" is given twice")]
    Twice(String),
    #[error("\"{0}\" is not one of: {1}")]
    Unknown(String, String),
    #[error("\"{0}\" is not {1}")]
    Value(String, &'static str),
    #[error("\"{0}\" has no meaning {1}")]
    Misplaced(String, &'static str),
    #[error("{0}")]
    Refused(String),
}

impl SettingError {
    pub fn refused(cause: impl ToString) -> Self {
        Self::Refused(cause.to_string())
    }
}

/// The same, with the name of the setting whose line it is.
pub type NamedError = (String, SettingError);

/// A block's names and values, in its own order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockSettings(pub Vec<(String, String)>);

impl BlockSettings {
    /// Adds a line whose name is one of the `known`, and gives that name.
    pub fn add_line(&mut self, line: &str, known: &[&'static str]) -> Result<&'static str, SettingError> {
        let (name, value) = line.split_once(':').ok_or(SettingError::Form)?;
        let name = one_of(name, known.iter().map(|&name| (name, name)))?;
        if self.get(name).is_some() {
            return Err(SettingError::Twice(name.to_owned()));
        }
        self.set(name, value.trim());
        Ok(name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.retain(|(other, _)| other != name);
        self.0.push((name.to_owned(), value.to_string()));
    }

    /// Those that have one of these names, or else those that have none.
    pub fn among(&self, names: &[&str], is_among: bool) -> Self {
        Self(self.0.iter().filter(|(name, _)| names.contains(&name.as_str()) == is_among).cloned().collect())
    }

    /// A setting's value, if it is given.
    pub fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, SettingError>,
    ) -> Result<Option<T>, NamedError> {
        self.get(name).map(read).transpose().map_err(|error| (name.to_owned(), error))
    }

    /// Refuses the first of some settings that is given. `place` follows "has no meaning".
    pub fn refuse(&self, names: &[&str], place: &'static str) -> Result<(), NamedError> {
        match self.among(names, true).0.first() {
            Some((name, _)) => Err((name.clone(), SettingError::Misplaced(name.clone(), place))),
            None => Ok(()),
        }
    }
}

/// What a word stands for, whatever its case.
pub fn one_of<N: AsRef<str>, T>(word: &str, choices: impl IntoIterator<Item = (N, T)>) -> Result<T, SettingError> {
    let (word, mut names) = (word.trim().replace('’', "'"), Vec::new());
    for (name, choice) in choices {
        if name.as_ref().eq_ignore_ascii_case(&word) {
            return Ok(choice);
        }
        names.push(name.as_ref().to_owned());
    }
    Err(SettingError::Unknown(word, if names.is_empty() { "(this view has none)".into() } else { names.join(", ") }))
}

pub fn whole<T: FromStr>(text: &str) -> Result<T, SettingError> {
    text.trim().parse().map_err(|_| SettingError::Value(text.to_owned(), "a whole number, such as 1000"))
}

pub fn real(text: &str) -> Result<f64, SettingError> {
    let number = text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| SettingError::Value(text.to_owned(), "a number, such as 0.25"))
}

pub fn yes_or_no(text: &str) -> Result<bool, SettingError> {
    one_of(text, [("yes", true), ("no", false)])
}

/// The items between commas.
pub fn list<T>(text: &str, read: impl Fn(&str) -> Result<T, SettingError>) -> Result<Vec<T>, SettingError> {
    text.split(',').filter(|item| !item.trim().is_empty()).map(read).collect()
}
