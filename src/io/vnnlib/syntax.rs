//! The brackets and words of a VNN-LIB file.

use super::{SpecError, SpecFault};

/// Brackets that nest deeper are refused, so that no walk of them exhausts the stack.
const MOST_DEPTH: usize = 100;

/// A word, or a list in brackets.
pub enum SpecTerm<'a> {
    Word(&'a str),
    List(Vec<SpecTerm<'a>>),
}

impl<'a> SpecTerm<'a> {
    /// The first word of a list, and the rest.
    pub fn call(&self) -> Option<(&'a str, &[Self])> {
        match self {
            Self::List(items) if let [Self::Word(name), rest @ ..] = &items[..] => Some((name, rest)),
            _ => None,
        }
    }
}

/// The lists at the top of a file, each with the line on which it starts.
pub fn commands(text: &str) -> Result<Vec<(usize, SpecTerm<'_>)>, SpecError> {
    let mut commands = Vec::new();
    let mut open: Vec<(usize, Vec<SpecTerm>)> = Vec::new();
    for (line, code) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let fault = |fault| SpecError::Line(line, fault);
        for token in tokens(code.split(';').next().unwrap_or_default()) {
            match token {
                "(" if open.len() == MOST_DEPTH => return Err(fault(SpecFault::TooDeep(MOST_DEPTH))),
                "(" => open.push((line, Vec::new())),
                ")" => {
                    let (start, items) = open.pop().ok_or(fault(SpecFault::Brackets))?;
                    match open.last_mut() {
                        Some((_, outer)) => outer.push(SpecTerm::List(items)),
                        None => commands.push((start, SpecTerm::List(items))),
                    }
                }
                word => open.last_mut().ok_or(fault(SpecFault::Command))?.1.push(SpecTerm::Word(word)),
            }
        }
    }
    open.first().map_or(Ok(commands), |&(line, _)| Err(SpecError::Line(line, SpecFault::Brackets)))
}

fn tokens(code: &str) -> impl Iterator<Item = &str> {
    let pieces = code.split_whitespace().flat_map(|word| word.split_inclusive(['(', ')']));
    let split = |piece: &'_ str| piece.strip_suffix(['(', ')']).map_or(piece.len(), str::len);
    pieces.flat_map(move |piece| <[&str; 2]>::from(piece.split_at(split(piece)))).filter(|token| !token.is_empty())
}
