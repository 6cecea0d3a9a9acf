//! Numbers as people read them.

pub use libm::exp10 as power_of_ten;

/// `1743` as "1,743".
pub fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// A count with its noun, which must take a plain "s" in the plural.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn leaves(count: usize) -> String {
    if count == 1 { "1 leaf".to_owned() } else { format!("{} leaves", grouped(count)) }
}

/// Three significant digits, with a true minus sign and no trailing zeros.
pub fn number(value: f64) -> String {
    number_to(value, 3)
}

/// The digits that tell values apart on a range of this width, this far from 0. Latitudes in a city need more than three.
pub fn digits_for(centre: f64, width: f64) -> usize {
    let ratio = centre.abs() / width;
    if ratio >= 4.0 { 3 + libm::log10(ratio).ceil().min(12.0) as usize } else { 3 }
}

pub fn number_to(value: f64, significant: usize) -> String {
    let size = value.abs();
    let later = significant - 1;
    let digits = if size == 0.0 || !size.is_finite() {
        size.to_string()
    } else if !(1e-4..power_of_ten(3.0 + significant as f64)).contains(&size) {
        format!("{size:.later$e}").replace('-', "−")
    } else {
        let decimals = (later as f64 - libm::log10(size).floor()).max(0.0) as usize;
        let text = format!("{size:.decimals$}");
        if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
    };
    if value < 0.0 { format!("−{digits}") } else { digits }
}

/// A sum such as "0.5x − y + 2". Terms that are 0 are left out.
pub fn sum<'a>(terms: impl IntoIterator<Item = (f64, &'a str)>, digits: usize) -> String {
    sum_with(terms, &|factor| number_to(factor, digits))
}

/// The same, with each factor's size written by `number`.
pub fn sum_with<'a>(terms: impl IntoIterator<Item = (f64, &'a str)>, number: &dyn Fn(f64) -> String) -> String {
    let mut text = String::new();
    for (factor, name) in terms.into_iter().filter(|(factor, _)| *factor != 0.0) {
        text += match (text.is_empty(), factor < 0.0) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        let size = number(factor.abs());
        if size != "1" || name.is_empty() {
            text += &size;
            // Keeps "2e−5" apart from its variable, and any number from a word.
            let is_word = name.chars().filter(|letter| !('₀'..='₉').contains(letter)).count() > 1;
            text += if is_word || (size.contains('e') && !name.is_empty()) { "·" } else { "" };
        }
        text += name;
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// A share as a percentage that is never rounded to "0%" or "100%".
pub fn percent(share: f64) -> String {
    match share {
        _ if share > 0.0 && share < 1e-5 => "under 0.001%".to_owned(),
        _ if (0.9995..1.0).contains(&share) => "over 99.9%".to_owned(),
        _ => format!("{}%", number(100.0 * share)),
    }
}

/// Up to six round values for an axis, each with its label.
pub fn ticks(low: f64, high: f64) -> Vec<(f64, String)> {
    let power = power_of_ten(libm::log10((high - low) / 5.0).floor());
    let stride = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|stride| (high - low) / stride <= 6.0)
        .unwrap_or(power);
    let decimals = (-libm::log10(stride).floor()).max(0.0) as usize;
    let values = ((low / stride).ceil() as i64..=(high / stride).floor() as i64).map(|index| index as f64 * stride);
    values.map(|value| (value, format!("{value:.decimals$}").replace('-', "−"))).collect()
}

pub fn truth(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}

pub fn subscript(count: usize) -> String {
    count.to_string().bytes().filter_map(|digit| char::from_u32(u32::from('₀') + u32::from(digit - b'0'))).collect()
}

/// An error message as a sentence.
pub fn sentence(message: impl ToString) -> String {
    let message = message.to_string();
    let mut letters = message.chars();
    letters.next().map_or_else(String::new, |first| format!("{}{}.", first.to_ascii_uppercase(), letters.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([0, 999, 1743, 2_000_000].map(grouped), ["0", "999", "1,743", "2,000,000"]);
        assert_eq!(
            [0.0, -0.5, 1.2345, 100.0, 0.00012, 3e-9].map(number),
            ["0", "−0.5", "1.23", "100", "0.00012", "3.00e−9"]
        );
        assert_eq!([9.996e8, -5e-324, f64::MAX].map(number), ["1.00e9", "−4.94e−324", "1.80e308"]);
        assert_eq!([(5.8, 3.0), (40.75, 0.2), (1.7e9, 1e4)].map(|(at, width)| digits_for(at, width)), [3, 6, 9]);
        assert_eq!([number_to(-40.751_234, 6), number_to(1_700_000_123.4, 9)], ["−40.7512", "1700000123"]);
        assert_eq!([counted(1, "atom"), counted(2, "atom")], ["1 atom", "2 atoms"]);
    }

    #[test]
    fn a_percentage_never_hides_an_error() {
        assert_eq!([0.0, 1e-9, 0.036, 0.9999, 1.0].map(percent), ["0%", "under 0.001%", "3.6%", "over 99.9%", "100%"]);
    }
}
