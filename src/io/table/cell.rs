//! Numbers as people and spreadsheets write them.

use serde::{Deserialize, Serialize};

use crate::classifier::is_missing_word;

/// What comes before the decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableCell {
    Missing,
    Text,
    NotFinite,
    /// With the decimal mark that its spelling implies.
    Number(f64, Option<DecimalMark>),
    /// Such as "1,234": the first value if this is the decimal mark, and otherwise the second.
    Either(DecimalMark, [f64; 2]),
}

/// No number is written longer.
const MAX_BYTES: usize = 400;

impl TableCell {
    pub fn of(text: &str) -> Self {
        if let Some(cell) = of_short_decimal(text) {
            return cell;
        }
        if let Ok(value) = text.parse::<f64>() {
            return match text.bytes().position(|byte| byte == b'.') {
                _ if !value.is_finite() => Self::NotFinite,
                Some(place) if place + 4 == text.len() => of_plain(text).unwrap_or(Self::Text),
                place => Self::Number(value, place.map(|_| DecimalMark::Point)),
            };
        }
        // "None" is as often a category, as in None, partial and full.
        if is_missing_word(text) && !text.eq_ignore_ascii_case("none") {
            return Self::Missing;
        }
        if text.len() > MAX_BYTES || text.starts_with(char::is_alphabetic) {
            return Self::Text;
        }
        of_plain(text).or_else(|| of_plain(&undecorated(text))).unwrap_or(Self::Text)
    }

    pub fn is_number(self) -> bool {
        !matches!(self, Self::Missing | Self::Text)
    }

    /// Without a `decimal` mark, the cell's own is taken to be it.
    pub fn value(self, decimal: Option<DecimalMark>) -> Option<f64> {
        match self {
            Self::Number(value, _) => Some(value),
            Self::Either(mark, values) => Some(values[usize::from(decimal.is_some_and(|decimal| decimal != mark))]),
            _ => None,
        }
    }
}

impl DecimalMark {
    pub fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// The fast path: up to 15 digits around one mark. The digits and the power of ten are exact, so their quotient is
/// rounded as a full parser would round it.
fn of_short_decimal(text: &str) -> Option<TableCell> {
    let (sign, bytes) = text.as_bytes().strip_prefix(b"-").map_or((1.0, text.as_bytes()), |rest| (-1.0, rest));
    let place = bytes.iter().position(|byte| !byte.is_ascii_digit()).filter(|_| bytes.len() <= 16)?;
    let (whole, mark, decimals) = match bytes.split_at(place) {
        (whole @ [_, ..], [b'.', decimals @ ..]) => (whole, DecimalMark::Point, decimals),
        (whole @ [_, ..], [b',', decimals @ ..]) => (whole, DecimalMark::Comma, decimals),
        _ => return None,
    };
    let append = |sum: u64, byte: &u8| byte.is_ascii_digit().then(|| 10 * sum + u64::from(byte - b'0'));
    let digits = sign * whole.iter().chain(decimals).try_fold(0, append)? as f64;
    let value = digits / 10_u64.pow(decimals.len() as u32) as f64;
    let may_group = decimals.len() == 3 && whole.len() <= 3 && whole[0] != b'0';
    Some(if may_group { TableCell::Either(mark, [value, digits]) } else { TableCell::Number(value, Some(mark)) })
}

/// Without a currency or percent sign, and with any kind of minus in front.
fn undecorated(text: &str) -> String {
    let plain = text.chars().filter(|letter| !"$€£¥%".contains(*letter)).map(|letter| match letter {
        '−' | '–' => '-',
        '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' => ' ',
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    });
    let plain: String = plain.collect();
    let plain = plain.trim();
    let negative = plain.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(plain.strip_suffix('-'));
    negative.map_or_else(|| plain.to_owned(), |size| format!("-{size}"))
}

fn of_plain(text: &str) -> Option<TableCell> {
    match (read_with(text, b'.', b','), read_with(text, b',', b'.')) {
        (Some(point), Some(comma)) if point == comma => Some(TableCell::Number(point, None)),
        (Some(point), Some(comma)) if text.contains('.') => Some(TableCell::Either(DecimalMark::Point, [point, comma])),
        (Some(point), Some(comma)) => Some(TableCell::Either(DecimalMark::Comma, [comma, point])),
        (Some(value), None) => Some(TableCell::Number(value, Some(DecimalMark::Point))),
        (None, value) => value.map(|value| TableCell::Number(value, Some(DecimalMark::Comma))),
    }
}

/// Thousands may be set off by `group` or by spaces.
fn read_with(text: &str, decimal: u8, group: u8) -> Option<f64> {
    let bytes = text.as_bytes();
    let (whole, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == decimal).unwrap_or(bytes.len()));
    let is_gap = |byte: &u8| *byte == group || *byte == b' ';
    if whole.iter().any(is_gap) {
        let mut groups = whole.strip_prefix(b"-").or(whole.strip_prefix(b"+")).unwrap_or(whole).split(is_gap);
        let starts_well = matches!(groups.next()?, [b'1'..=b'9', more @ ..] if more.len() < 3);
        if !starts_well || !groups.all(|digits| digits.len() == 3 && digits.iter().all(u8::is_ascii_digit)) {
            return None;
        }
    }
    if rest.iter().any(is_gap) {
        return None;
    }
    let mut plain = [0; 64];
    let mut length = 0;
    for &byte in bytes.iter().filter(|byte| !is_gap(byte)) {
        *plain.get_mut(length)? = if byte == decimal { b'.' } else { byte };
        length += 1;
    }
    str::from_utf8(&plain[..length]).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}
