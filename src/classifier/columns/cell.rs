//! One cell of a row, and the words that mean something in any column.

/// One cell of a row, as a file or a data frame holds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    /// It holds nothing.
    Missing,
    /// A number. NaN is a missing one.
    Number(f64),
    /// Text, with any spaces and quotes that it came with.
    Text(&'a str),
}

/// Why a cell gives no input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellFault {
    /// It is missing, and its column has no filling.
    #[error("is missing")]
    Missing,
    /// Its column holds numbers, and it is not a finite one.
    #[error("is {}, which is not a number", crate::base::names::quoted(.0))]
    NotANumber(String),
    /// Its column holds categories, and it is none of them.
    #[error("is {}, which the model does not know", crate::base::names::quoted(.0))]
    Unknown(String),
}

/// How people, pandas, R and spreadsheets write a missing value, in lower case.
pub const MISSING_WORDS: [&str; 15] = [
    "", "na", "n/a", "?", "null", "<na>", "#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "nan",
    "none",
];

pub fn is_missing_word(text: &str) -> bool {
    MISSING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The value of "True" or "false".
pub fn truth_of(text: &str) -> Option<bool> {
    [false, true].into_iter().find(|&value| crate::base::text::truth(value).eq_ignore_ascii_case(text))
}

/// Without the spaces and the quotes around it.
pub fn tidied(cell: &str) -> &str {
    let is_bare = |byte: u8| (b'#'..=b'~').contains(&byte) && byte != b'\'';
    // Most cells need nothing done, and there can be 50 million.
    if cell.bytes().next().is_some_and(is_bare) && cell.bytes().next_back().is_some_and(is_bare) {
        return cell;
    }
    let cell = cell.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\x1a'));
    // After a space, a CSV reader takes quotes for text. A spreadsheet puts its own around single ones.
    ['"', '\''].into_iter().find_map(|quote| cell.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(cell)
}
