//! From bytes to lines of cells.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::{Reader, ReaderBuilder, StringRecord};
use encoding_rs::{Encoding, UTF_8};

use super::TableError;
use super::cell::TableCell;
use crate::classifier::tidied;

const MAX_LINE_BYTES: usize = 1_000_000;
/// Enough for a guess at the encoding.
const MAX_LINES_SNIFFED: usize = 1000;

/// The file as text whose lines end in "\n".
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TableError> {
    if let Some(what) = foreign(bytes) {
        return Err(TableError::Foreign(what.to_owned()));
    }
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let lines = bytes.split_inclusive(|byte| b"\n\r".contains(byte)).filter(|line| !line.is_ascii());
            for line in lines.take(MAX_LINES_SNIFFED) {
                detector.feed(&line[..line.len().min(1000)], false);
            }
            detector.guess(None, Utf8Detection::Allow)
        }
    };
    let mut text = encoding.decode(bytes).0;
    if text.chars().take(1000).filter(|&letter| letter < '\t').count() > 10 {
        return Err(TableError::NotText);
    }
    if !text.contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    match text.trim_start() {
        "" => Err(TableError::Empty),
        start if ["{\"", "[{", "[[", "{\n", "[\n", "{\r", "[\r"].iter().any(|sign| start.starts_with(sign)) => {
            Err(TableError::Foreign("JSON".to_owned()))
        }
        _ if text.split('\n').any(|line| line.len() > MAX_LINE_BYTES) => Err(TableError::TooWide),
        start if is_libsvm(start) => {
            Err(TableError::Foreign("a sparse table in libsvm's format, which is not read".into()))
        }
        _ => Ok(text),
    }
}

/// Whether the first lines are each a label, and then pairs such as "3:0.5".
fn is_libsvm(text: &str) -> bool {
    let is_pair = |word: &str| {
        let pair = word.split_once(':');
        pair.is_some_and(|(key, value)| (key == "qid" || key.parse::<u32>().is_ok()) && value.parse::<f64>().is_ok())
    };
    let lines = text.lines().filter(|line| !line.starts_with('#')).take(10);
    let mut words = lines.flat_map(|line| line.split_whitespace().skip(1).take_while(|word| !word.starts_with('#')));
    words.clone().nth(1).is_some() && words.all(is_pair)
}

fn foreign(bytes: &[u8]) -> Option<&'static str> {
    let signs: [(&[u8], _); 8] = [
        (b"PK\x03\x04", "a spreadsheet workbook (.xlsx, .ods, .numbers) or another zip archive"),
        (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls)"),
        (b"PAR1\x15", "a Parquet file"),
        (b"\x1f\x8b", "a gzip archive"),
        (b"\x93NUMPY", "a NumPy array"),
        (b"%PDF", "a PDF file"),
        (b"<?xml", "XML"),
        (b"<!DOCTYPE", "a web page"),
    ];
    signs.iter().find(|(sign, _)| bytes.starts_with(sign)).map(|(_, what)| *what)
}

/// The lines that hold something, one at a time.
pub struct LineReader<'a> {
    text: &'a str,
    /// The length of the text without its blank end.
    filled: usize,
    reader: Reader<&'a [u8]>,
    record: StringRecord,
    separator: u8,
    start: usize,
    pub line: u32,
    /// The lines passed over so far that have separators and nothing else.
    pub empty_lines: Vec<u32>,
}

impl<'a> LineReader<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let filled =
            text.trim_end_matches(|letter: char| letter.is_whitespace() || letter == char::from(separator)).len();
        Self {
            text,
            filled,
            reader,
            record: StringRecord::new(),
            separator,
            start: 0,
            line: 1,
            empty_lines: Vec::new(),
        }
    }

    pub fn advance(&mut self) -> bool {
        loop {
            let bytes = self.text.as_bytes();
            let from = self.end();
            if !self.reader.read_record(&mut self.record).unwrap_or(false) {
                return false;
            }
            // The reader's own count is off after blank lines.
            let start = from + bytes[from..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            self.line += bytes[self.start..start].iter().filter(|&&byte| byte == b'\n').count() as u32;
            self.start = start;
            if self.cells().any(|cell| !cell.is_empty()) {
                return true;
            }
            self.empty_lines.extend((self.cells().count() > 1).then_some(self.line));
        }
    }

    /// With the spaces and quotes that pandas or a database would keep.
    pub fn written_cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.record.iter().filter(|cell| self.separator != b' ' || !cell.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.written_cells().map(tidied)
    }

    /// Whether this is a comment or the fence of a code block. "#N/A" and "#12" begin rows.
    pub fn is_comment(&self) -> bool {
        let first = self.cells().next().unwrap_or_default();
        let is_remark = |rest: &str| rest.is_empty() || rest.starts_with([' ', '#']);
        first.starts_with("```") || first.strip_prefix('#').is_some_and(|rest| is_remark(rest) || !self.has_number())
    }

    pub fn has_number(&self) -> bool {
        self.cells().any(|cell| TableCell::of(cell).is_number())
    }

    pub fn is_last(&self) -> bool {
        self.end() >= self.filled
    }

    /// Whether the file stops in this line, without ending it.
    pub fn is_unfinished(&self) -> bool {
        self.is_last() && !self.text[self.filled..].contains('\n')
    }

    /// Whether a quoted cell has taken the rest of the file.
    pub fn has_open_quote(&self) -> bool {
        let rest = &self.text.as_bytes()[self.start..];
        let is_quote = |byte: &u8| *byte == b'"';
        self.is_last()
            && rest.iter().filter(|byte| is_quote(byte)).count() % 2 == 1
            && (rest.starts_with(b"\"") || rest.windows(2).any(|pair| pair == [self.separator, b'"']))
    }

    fn end(&self) -> usize {
        self.reader.position().byte() as usize
    }
}
