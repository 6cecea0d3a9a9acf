//! A statement as a `CASE` expression, which is NULL for a row that has no class.
//!
//! A column may be stored as numbers, booleans or text, so each is first read as text, as the classifier's reader does.

use serde::{Deserialize, Serialize};

use super::{comments, signed_terms};
use crate::base::names::quoted;
use crate::circuit::Atom;
use crate::classifier::{AtomReading, Categories, Column, Encoding, Numbers, Statement, formula};

/// An expression cannot name its parts, so an atom is written out at each use. SQLite nests at most 1,000 deep.
const MOST_USES: usize = 900;

/// The database that some SQL is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum SqlDialect {
    /// Right on SQLite, PostgreSQL and DuckDB, and an error on MySQL and MariaDB
    #[default]
    Standard,
    /// SQLite
    Sqlite,
    /// PostgreSQL
    Postgres,
    /// MySQL and MariaDB
    Mysql,
    /// DuckDB
    Duckdb,
}

/// Why a statement cannot be written as SQL.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum SqlError {
    #[error("this circuit uses its atoms {0} times, and SQL is written for up to {MOST_USES}: export a short rule")]
    TooLong(usize),
    #[error("two columns are called {} but for case, which only PostgreSQL tells apart: rename one, or choose that dialect", quoted(.0))]
    AlikeNames(String),
}

pub fn write(statement: &Statement, dialect: SqlDialect) -> Result<String, SqlError> {
    let uses = statement.circuit.cases.iter().map(|case| case.circuit.size().uses).fold(0, usize::saturating_add);
    if uses > MOST_USES {
        return Err(SqlError::TooLong(uses));
    }
    let schema = statement.needed_schema();
    let is_alike = |a: &Column, b: &Column| a.header() != b.header() && a.header().eq_ignore_ascii_case(b.header());
    let has_twin = |column: &&Column| column.is_read() && schema.columns.iter().any(|other| is_alike(column, other));
    if let Some(column) = schema.columns.iter().find(has_twin).filter(|_| dialect != SqlDialect::Postgres) {
        return Err(SqlError::AlikeNames(column.header().to_owned()));
    }
    let mut lines = comments(statement, "--");
    lines.push("CASE".to_owned());
    if dialect == SqlDialect::Standard {
        lines.push(
            "  -- MySQL and MariaDB would take names in double quotes for text, so this line stops them.".to_owned(),
        );
        lines.push("  WHEN CAST('' AS TEXT) <> '' THEN NULL".to_owned());
    } else if statement.circuit.cases.is_empty() {
        lines.push("  WHEN 1 < 0 THEN NULL".to_owned());
    }
    let mut gaps = schema.columns.iter().filter_map(|column| dialect.has_no_answer(column)).peekable();
    lines.extend(gaps.peek().map(|_| "  -- A row has no class if a value is missing or cannot be read.".to_owned()));
    lines.extend(gaps.map(|gap| format!("  WHEN {gap} THEN NULL")));
    let inputs: Vec<String> = schema.columns.iter().flat_map(|column| dialect.inputs(column)).collect();
    let condition = |atom: &Atom| match statement.reading(atom) {
        AtomReading::Sum(sum) => {
            let term = |weight: f64, at: usize| match weight {
                1.0 => inputs[at].clone(),
                _ => format!("{} * {}", number(weight), inputs[at]),
            };
            let sign = if sum.is_at_least { ">=" } else { "<=" };
            format!("{} {sign} {}", signed_terms(&sum, term).join(" "), number(sum.threshold))
        }
        AtomReading::Values { column, values, is_in } => {
            dialect.is_among(column, &|place| values.contains(&place), is_in)
        }
    };
    let class = |class: usize| dialect.text(&schema.classes[class]);
    for case in &statement.circuit.cases {
        let test = formula(&case.circuit, ["AND\n   ", "OR\n   "], &condition);
        lines.push(format!("  WHEN {test}\n    THEN {}", class(case.class)));
    }
    lines.push(format!("  ELSE {}\nEND\n", class(statement.circuit.otherwise)));
    Ok(lines.join("\n"))
}

/// Without an exponent, DuckDB reads a long number as a decimal first, and so rounds it twice.
fn number(value: f64) -> String {
    let text = format!("{value:?}");
    if text.len() > 15 && !text.contains('e') { text + "e0" } else { text }
}

impl SqlDialect {
    /// SQLite takes a name in double quotes for text if there is no such column, and MySQL always does.
    fn name(self, column: &Column) -> String {
        let quote = if matches!(self, Self::Sqlite | Self::Mysql) { "`" } else { "\"" };
        format!("{quote}{}{quote}", column.header().replace(quote, &quote.repeat(2)))
    }

    fn text(self, words: &str) -> String {
        // Whether MySQL takes a backslash for an escape depends on its settings.
        if self == Self::Mysql && words.contains('\\') {
            return format!("_utf8mb4 X'{}'", words.bytes().map(|byte| format!("{byte:02X}")).collect::<String>());
        }
        format!("'{}'", words.replace('\0', "").replace('\'', "''"))
    }

    fn list<'a>(self, words: impl Iterator<Item = &'a str>) -> String {
        format!("({})", words.map(|word| self.text(word)).collect::<Vec<_>>().join(", "))
    }

    /// A column as text, which is empty for NULL.
    fn cell(self, column: &Column, is_trimmed: bool) -> String {
        let text = match self {
            Self::Mysql => format!("CONVERT({} USING utf8mb4)", self.name(column)),
            _ => format!("CAST({} AS TEXT)", self.name(column)),
        };
        format!("COALESCE({}, '')", if is_trimmed { format!("TRIM({text})") } else { text })
    }

    fn as_double(self, value: &str) -> String {
        let kind = match self {
            Self::Standard | Self::Postgres => "DOUBLE PRECISION",
            Self::Sqlite => "REAL",
            Self::Mysql | Self::Duckdb => "DOUBLE",
        };
        format!("CAST({value} AS {kind})")
    }

    /// Whether a column has one of some categories, or with `is_in` false none of them.
    fn is_among(self, column: &Column, is_wanted: &dyn Fn(usize) -> bool, is_in: bool) -> String {
        let table = column.categories().map(Categories::table).expect("only categories are listed");
        let spellings = table.places.iter().filter(|(_, place)| is_wanted(**place)).map(|(text, _)| text.as_str());
        let cell = self.cell(column, table.is_trimmed);
        // MySQL's own comparison of text ignores case and accents.
        let cell = if self == Self::Mysql { format!("CAST({cell} AS BINARY)") } else { cell };
        format!("{cell} {} {}", if is_in { "IN" } else { "NOT IN" }, self.list(spellings))
    }

    /// A column of numbers as text, without the marks that its data has.
    fn plain_number(self, column: &Column, numbers: &Numbers) -> String {
        let mut text = self.cell(column, true);
        if numbers.has_truths {
            text = format!("REPLACE(REPLACE(LOWER({text}), 'true', '1'), 'false', '0')");
        }
        numbers.replacements().fold(text, |text, (mark, plain)| {
            let replaced = format!("REPLACE({text}, {}, {})", self.text(&mark.to_string()), self.text(plain));
            // A stored number has a decimal point, so 1.234 alone is in doubt.
            let without_thousands = || {
                format!("CASE WHEN {text} LIKE '%,%' THEN {replaced} WHEN {text} LIKE '%.___' THEN '' ELSE {text} END")
            };
            if mark == '.' { without_thousands() } else { replaced.clone() }
        })
    }

    fn is_gap(self, column: &Column, numbers: &Numbers) -> String {
        let usual = ["", "NaN", "nan"];
        let gaps = numbers.gaps.iter().map(String::as_str).filter(|gap| !usual.contains(gap));
        format!("{} IN {}", self.cell(column, true), self.list(usual.into_iter().chain(gaps)))
    }

    /// The condition under which a column gives no input, if there is one.
    fn has_no_answer(self, column: &Column) -> Option<String> {
        match &column.encoding {
            Encoding::Numbers(numbers) => {
                let text = self.plain_number(column, numbers);
                let is_no_number = match self {
                    Self::Mysql => format!("{text} NOT REGEXP '^[-+.0-9eE]*[0-9]$'"),
                    _ => format!("RTRIM({text}, '0123456789') = {text} OR LTRIM({text}, '+-.0123456789eE') <> ''"),
                };
                Some(match numbers.fill {
                    Some(_) => format!("NOT ({}) AND ({is_no_number})", self.is_gap(column, numbers)),
                    None => is_no_number,
                })
            }
            Encoding::Categories(categories) if !categories.takes_unknown => {
                Some(self.is_among(column, &|_| true, false))
            }
            // This is what SQLite makes of a name that no column has.
            Encoding::Categories(categories)
                if self == Self::Standard && categories.table().place(column.header()).is_none() =>
            {
                Some(format!("CAST({} AS TEXT) = {}", self.name(column), self.text(column.header())))
            }
            _ => None,
        }
    }

    /// Each of a column's inputs, in a row that has an answer.
    fn inputs(self, column: &Column) -> Vec<String> {
        match &column.encoding {
            Encoding::Numbers(numbers) => {
                let is_plain = !numbers.has_truths && numbers.marks.is_empty();
                let value =
                    self.as_double(&if is_plain { self.name(column) } else { self.plain_number(column, numbers) });
                let filled =
                    |fill| format!("CASE WHEN {} THEN {} ELSE {value} END", self.is_gap(column, numbers), number(fill));
                vec![numbers.fill.map_or_else(|| value.clone(), filled)]
            }
            Encoding::Categories(categories) => {
                let test = |place: usize| self.is_among(column, &|other| other == place, true);
                let flag = |place: usize| self.as_double(&format!("CASE WHEN {} THEN 1 ELSE 0 END", test(place)));
                (0..categories.values.len()).map(flag).collect()
            }
            Encoding::Unread(count) => vec!["0".to_owned(); *count],
        }
    }
}
