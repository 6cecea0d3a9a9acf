//! Cells in single quotes, as Weka writes them.

/// The same lines with such cells in double quotes, which is all that the CSV reader knows.
///
/// A cell counts only if its closing quote ends it, so an apostrophe stays what it is. With `is_arff`, a backslash also
/// escapes within double quotes, and % starts a comment.
pub fn in_double_quotes(text: &str, separator: u8, is_arff: bool) -> String {
    let separator = char::from(separator);
    let ends_cell = |letter: char| letter == separator || letter == '\n' || is_arff && letter == '%';
    let is_gap = |letter: char| letter != separator && matches!(letter, ' ' | '\t' | '\r');
    let mut written = String::with_capacity(text.len());
    let mut rest = text;
    while !rest.is_empty() {
        let start = rest.trim_start_matches(is_gap);
        let may_open = start.starts_with('\'') || is_arff && start.starts_with('"');
        let closed = may_open.then(|| unquoted(start)).flatten();
        let is_whole = |after: &str| after.trim_start_matches(is_gap).chars().next().is_none_or(ends_cell);
        if let Some((cell, after)) = closed.filter(|(_, after)| is_whole(after)) {
            // Other CSV readers take the single quotes for text, so the cell keeps them until it is tidied.
            let cell = if is_arff { cell } else { format!("{}'{cell}'", &rest[..rest.len() - start.len()]) };
            written += &format!("\"{}\"", cell.replace('"', "\"\""));
            rest = after.trim_start_matches(is_gap);
        } else {
            // A cell in double quotes may hold separators and line breaks.
            let mut is_inside = false;
            let end = rest.find(|letter| {
                is_inside ^= letter == '"' && rest.starts_with('"');
                !is_inside && ends_cell(letter)
            });
            let (cell, after) = rest.split_at(end.unwrap_or(rest.len()));
            written += cell;
            rest = after;
        }
        if is_arff && rest.starts_with('%') {
            rest = rest.trim_start_matches(|letter| letter != '\n');
        }
        let mut letters = rest.chars();
        written.extend(letters.next());
        rest = letters.as_str();
    }
    written
}

/// What lies between the quote that starts the text and its fellow on the same line, and what follows that.
pub fn unquoted(text: &str) -> Option<(String, &str)> {
    let mut letters = text.chars();
    let quote = letters.next()?;
    let mut cell = String::new();
    loop {
        match letters.next().filter(|&letter| letter != '\n')? {
            '\\' if letters.as_str().starts_with([quote, '\\', '%']) => cell.extend(letters.next()),
            letter if letter != quote => cell.push(letter),
            _ if letters.as_str().starts_with(quote) => cell.extend(letters.next()),
            _ => return Some((cell, letters.as_str())),
        }
    }
}
