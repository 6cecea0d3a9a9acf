//! Users' names in messages, and finding the one that a user means.

const MAX_LETTERS: usize = 60;
const MAX_LISTED: usize = 12;

/// In quotes, shortened, and without control characters, which a terminal would obey.
pub fn quoted(name: &str) -> String {
    let letters = name.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let rest = if name.chars().nth(MAX_LETTERS).is_some() { "…" } else { "" };
    format!("\"{}{rest}\"", letters.take(MAX_LETTERS).collect::<String>())
}

/// The first few, quoted.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(MAX_LISTED).map(|name| quoted(name.as_ref())).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The place of `wanted`, which is a name or else a place counted from 0.
pub fn find(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let place_where = |is_match: &dyn Fn(&str) -> bool| names.iter().position(|name| is_match(name.as_ref()));
    place_where(&|name| name == wanted)
        .or_else(|| place_where(&|name| name.to_lowercase() == wanted.trim().to_lowercase()))
        .or_else(|| wanted.trim().parse().ok().filter(|&place| place < names.len()))
}

/// Without what would end a line, reorder it on screen, or be refused by an XML reader.
pub fn one_line(text: &str) -> String {
    let is_hidden = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_hidden, " ")
}
