//! Finds a table in the first lines of a file: its separator, its width, its header and its first row.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::TableCell;
use super::records::LineReader;
use super::{MAX_COLUMNS, TableError, TableQuestion};

const SAMPLE_LINES: usize = 300;
const SAMPLE_BYTES: usize = 2_000_000;
/// Fewer lines of words alone are as likely a note as a table.
const LEAST_WORD_ROWS: usize = 4;

pub struct TableLayout {
    pub width: usize,
    pub header: Option<Vec<String>>,
    /// The header's line as it was written, if that may differ.
    pub written: Vec<String>,
    /// Rows begin here.
    pub first_line: u32,
    /// How many lines above that are neither blank nor the header.
    pub passed_over: usize,
    pub roles: DeclaredRoles,
}

/// What a header says its columns are for.
#[derive(Clone, Default)]
pub struct DeclaredRoles {
    pub label: Option<usize>,
    /// The label by the format's custom, unless a name says otherwise.
    pub usual_label: Option<usize>,
    pub ignored: Vec<usize>,
}

struct TableLine {
    number: u32,
    is_comment: bool,
    cells: Vec<String>,
    written: Vec<String>,
}

impl TableLine {
    /// The number of cells, without the empty ones at the end.
    fn reach(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn cell(&self, column: usize) -> TableCell {
        self.cells.get(column).map_or(TableCell::Missing, |cell| TableCell::of(cell))
    }

    fn question(&self) -> TableQuestion {
        TableQuestion::Header { line: self.number, cells: self.cells.clone() }
    }

    fn count(&self, columns: &[usize], is_wanted: fn(TableCell) -> bool) -> usize {
        columns.iter().filter(|&&column| is_wanted(self.cell(column))).count()
    }
}

fn sample(text: &str, separator: u8) -> Vec<TableLine> {
    let mut records = LineReader::new(&text[..text.floor_char_boundary(SAMPLE_BYTES)], separator);
    let next = || {
        records.advance().then(|| TableLine {
            number: records.line,
            is_comment: records.is_comment(),
            cells: records.cells().take(MAX_COLUMNS + 1).map(str::to_owned).collect(),
            written: records.written_cells().take(MAX_COLUMNS + 1).map(str::to_owned).collect(),
        })
    };
    std::iter::from_fn(next).take(SAMPLE_LINES).collect()
}

/// The one that leaves the most digits in numbers. Spaces also part words, so they must win clearly.
pub fn separator(text: &str) -> u8 {
    let score = |&separator: &u8| {
        let cells = sample(text, separator).into_iter().filter(|line| line.reach() > 1).flat_map(|line| line.cells);
        let numbers = cells.filter(|cell| TableCell::of(cell).is_number());
        let digits: usize = numbers.map(|cell| cell.bytes().filter(u8::is_ascii_digit).count()).sum();
        digits * if separator == b' ' { 2 } else { 3 }
    };
    // The last of equals wins.
    let by_digits = b" ,|;\t".iter().copied().max_by_key(score).unwrap_or(b',');
    // Words alone have no digits to go by, but for those in a name such as "town 8".
    let evenness = |&separator: &u8| Some((even_width(&sample(text, separator))?, separator));
    let of_words = b",|;\t".iter().filter(|separator| score(separator) == 0).filter_map(evenness).max();
    of_words.filter(|_| by_digits == b' ' || score(&by_digits) == 0).map_or(by_digits, |(_, separator)| separator)
}

/// The number of cells that nearly every line has, if there is one.
fn even_width(lines: &[TableLine]) -> Option<usize> {
    let lengths: Vec<usize> = lines.iter().filter(|line| !line.is_comment).map(|line| line.cells.len()).collect();
    let width = *lengths.get(lengths.len() / 2)?;
    let even = lengths.iter().filter(|&&length| length == width).count();
    (width > 1 && even >= LEAST_WORD_ROWS && 5 * even >= 4 * lengths.len()).then_some(width)
}

impl TableLayout {
    /// `header` is a place among the lines, with its names. Rows begin at the place `start`.
    fn new(lines: &[TableLine], width: usize, header: Option<(usize, Vec<String>)>, start: usize) -> Option<Self> {
        Some(Self {
            width,
            first_line: lines.get(start)?.number,
            passed_over: start - usize::from(header.is_some()),
            written: header.as_ref().map(|(place, _)| lines[*place].written.clone()).unwrap_or_default(),
            header: header.map(|(_, names)| names),
            roles: DeclaredRoles::default(),
        })
    }

    /// For a table without a column of numbers. Its header is a line whose words do not come again below.
    fn of_words(lines: &[TableLine], width: usize, has_header: Option<bool>) -> Result<Self, TableError> {
        let length = even_width(lines).ok_or(TableError::NoRowsFound)?;
        let width = width.min(length);
        let is_full = |line: &TableLine| !line.is_comment && line.cells.len() == length;
        let is_start = |line: &TableLine| line.cells.len() == length && 2 * filled(&line.cells).count() > width;
        let first = lines.iter().position(is_start).ok_or(TableError::NoRowsFound)?;
        let rest = || lines[first + 1..].iter().filter(|line| is_full(line));
        let recurs = |column: &usize| rest().any(|line| line.cells[*column] == lines[first].cells[*column]);
        let has_header = match (has_header, (0..width).filter(recurs).count()) {
            (Some(has_header), _) => has_header,
            (None, 0) => true,
            (None, recurring) if 2 * recurring > width => false,
            _ => return Err(lines[first].question().into()),
        };
        let header = names(&lines[first], length, width).filter(|_| has_header).map(|names| (first, names));
        let start = first + usize::from(header.is_some());
        Self::new(lines, width, header, start).ok_or(TableError::NoRowsFound)
    }

    pub fn of(text: &str, separator: u8, has_header: Option<bool>) -> Result<Self, TableError> {
        let lines = sample(text, separator);
        let (length, width) = size(&lines).ok_or(TableError::NoRowsFound)?;
        if width > MAX_COLUMNS {
            return Err(TableError::TooWide);
        }
        let fits = |line: &TableLine| !line.is_comment && line.cells.len() >= width && line.reach() <= width;
        let fitting: Vec<&TableLine> = lines.iter().filter(|line| fits(line)).collect();
        let numeric = numeric_columns(&fitting, width);
        let numbers = |line: &TableLine| line.count(&numeric, TableCell::is_number);
        let most = fitting.iter().map(|line| numbers(line)).max().filter(|&most| most > 0);
        let full = lines.iter().position(|line| fits(line) && Some(numbers(line)) == most);
        let Some(full) = full else {
            return if separator == b' ' {
                Err(TableError::NoRowsFound)
            } else {
                Self::of_words(&lines, width, has_header)
            };
        };

        let is_row = |line: &TableLine| fits(line) && numbers(line) > 0 && 2 * filled(&line.cells).count() > width;
        let words = |line: &TableLine| line.count(&numeric, |cell| cell == TableCell::Text);
        let named = (0..full).rev().filter_map(|place| Some((place, names(&lines[place], length, width)?)));
        let worded =
            named.filter(|(place, _)| words(&lines[*place]) > numbers(&lines[*place]) || !fits(&lines[*place]));
        // Titles, groups and units have fewer different cells than names do.
        let best = worded.max_by_key(|(_, names)| filled(names).collect::<BTreeSet<_>>().len());
        let first = lines.iter().position(is_row).map_or(full, |first| first.min(full));
        let header = match (best, has_header) {
            (_, Some(false)) => None,
            (Some(best), _) => Some(best),
            (None, Some(true)) => Some((first, lines[first].cells[..width].to_vec())),
            (None, None) if words(&lines[first]) > 0 || may_be_names(&lines[first], &fitting, &numeric) => {
                let is_prose = 3 * fitting.len() < lines[first..].iter().filter(|line| !line.is_comment).count();
                return Err(if is_prose { TableError::NoRowsFound } else { lines[first].question().into() });
            }
            (None, None) => None,
        };
        // A line of units or a rule may follow the header.
        let is_caption = |line: &TableLine| numbers(line) == 0 && words(line) > 0;
        let start = header.as_ref().map_or(first, |(place, _)| {
            place + 1 + lines[place + 1..].iter().take(1).filter(|line| is_caption(line)).count()
        });
        Self::new(&lines, width, header, start).ok_or(TableError::NoRowsFound)
    }
}

fn filled(cells: &[String]) -> impl Iterator<Item = &String> {
    cells.iter().filter(|cell| !cell.is_empty())
}

/// The usual number of cells in a line with numbers, and the same without columns at the end that are always empty.
fn size(lines: &[TableLine]) -> Option<(usize, usize)> {
    let mut votes = BTreeMap::new();
    for line in lines.iter().filter(|line| !line.is_comment && line.reach() > 1) {
        let (numbers, count) = votes.entry(line.cells.len()).or_insert((0, 0));
        *numbers += line.cells.iter().filter(|cell| TableCell::of(cell).is_number()).count();
        *count += 1;
    }
    let (length, _) = votes.into_iter().max_by_key(|&(_, votes)| votes)?;
    Some((length, lines.iter().filter(|line| line.cells.len() == length).map(TableLine::reach).max()?))
}

fn numeric_columns(lines: &[&TableLine], width: usize) -> Vec<usize> {
    // The later half is clear of titles.
    let cells = |column: usize| lines[lines.len() / 2..].iter().map(move |line| line.cell(column));
    let texts = |column| cells(column).filter(|cell| *cell == TableCell::Text).count();
    (0..width).filter(|&column| cells(column).filter(|cell| cell.is_number()).count() > texts(column)).collect()
}

/// The line's cells as a header, if they are enough for one.
fn names(line: &TableLine, length: usize, width: usize) -> Option<Vec<String>> {
    let mut names = line.cells[..line.reach()].to_vec();
    if line.is_comment {
        // NumPy writes its header as a comment. In "# of visits", or alone in its cell, the sign is a word.
        let bare = names[0].trim_start_matches(['#', ' ']);
        let is_name = bare.is_empty() && names.len() == width || bare.to_lowercase().starts_with("of ");
        if !is_name {
            names[0] = bare.to_owned();
        }
        if names[0].is_empty() && names.len() > width {
            names.remove(0);
        }
    } else if line.cells.len() + 1 == length && names.len() + 1 == width {
        // R writes no cell above its row names.
        let is_word = |name: &String| TableCell::of(name) == TableCell::Text;
        return (names.len() > 1 && names.iter().all(is_word)).then(|| [vec![String::new()], names].concat());
    }
    let is_wide_enough = if line.is_comment { names.len() == width } else { line.cells.len() >= width };
    (is_wide_enough && names.len() <= width && 2 * filled(&names).count() >= width).then(|| {
        names.resize(width, String::new());
        names
    })
}

/// Whether a line of numbers is unlike the rest, as "0, 1, 2" and "2019, 2020, class" are.
fn may_be_names(line: &TableLine, lines: &[&TableLine], numeric: &[usize]) -> bool {
    let rest: Vec<_> = lines.iter().filter(|other| other.number > line.number).collect();
    let counts_in = |line: &TableLine, columns: &[usize]| {
        let values: Vec<f64> = columns.iter().filter_map(|&column| line.cell(column).value(None)).collect();
        values.len() > 1 && values[0].fract() == 0.0 && values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
    };
    let counts_up = |line: &TableLine| counts_in(line, numeric);
    // Numbers above the columns of text as well.
    let all: Vec<usize> = (0..line.reach()).collect();
    let numbers_all = all.len() > numeric.len() && line.count(&all, TableCell::is_number) == all.len();
    let stands_out = |column: usize| {
        let others: BTreeSet<&String> = rest.iter().map(|other| &other.cells[column]).collect();
        let is_word = line.cell(column) == TableCell::Text;
        is_word && 4 * others.len() <= rest.len() && !others.contains(&line.cells[column])
    };
    rest.len() >= 4 && counts_up(line) && !rest.iter().any(|other| counts_up(other))
        || numbers_all && counts_in(line, &all)
        || (0..line.reach()).any(stands_out)
}
