//! Writes statements, networks and data for other tools, in the user's names and units. See docs/exports.md.
//!
//! Names come from users' files, so each writer escapes them for its own format.

pub mod dot;
pub mod latex;
pub mod network;
pub mod picture;
pub mod python;
pub mod rows;
pub mod sql;
#[cfg(test)]
mod tests;

use crate::base::names::one_line;
use crate::base::text::truth;
use crate::circuit::{Circuit, Node, NodeId};
use crate::classifier::{Inequality, Statement};

/// The start of the name of a file that is saved from some source, which every file system takes.
pub fn stem(source: &str) -> String {
    let before_ending = source.split('.').next().unwrap_or_default();
    let words = before_ending.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(40).collect();
    if stem.is_empty() { "sigma-zero".to_owned() } else { stem }
}

/// For each node, its name in the report, such as "a0" or "g2", or else "True" or "False".
pub fn wires(circuit: &Circuit) -> Vec<String> {
    let mut counts = [0, 0];
    circuit.fold(|node, _| {
        let (kind, letter) = match node {
            Node::Atom(_) => (0, 'a'),
            Node::Gate(op, inputs) if inputs.is_empty() => return truth(op.neutral()).to_owned(),
            Node::Gate(..) => (1, 'g'),
        };
        counts[kind] += 1;
        format!("{letter}{}", counts[kind] - 1)
    })
}

/// The nodes that the output depends on, which after an edit are not all.
fn live_nodes(circuit: &Circuit) -> impl Iterator<Item = (NodeId, &Node)> {
    let is_live = circuit.under(circuit.root());
    circuit.nodes().filter(move |(id, _)| is_live[id.index()])
}

/// A statement's caption, as lines of comment.
fn comments(statement: &Statement, mark: &str) -> Vec<String> {
    statement
        .caption()
        .iter()
        .flat_map(|sentence| wrapped(sentence, 100))
        .map(|line| format!("{mark} {line}"))
        .collect()
}

/// Lines of at most `width` letters, broken at spaces where there are any.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    wrapped_by(text, width as f64, |_| 1.0)
}

/// The same for letters of different widths.
fn wrapped_by(text: &str, room: f64, width_of: impl Fn(char) -> f64) -> Vec<String> {
    let letters: Vec<char> = one_line(text).chars().collect();
    let fitting = |letters: &[char]| {
        let mut used = 0.0;
        let is_past = |&letter: &char| {
            used += width_of(letter);
            used > room
        };
        letters.iter().position(is_past).map(|count| count.max(1)).filter(|&count| count < letters.len())
    };
    let mut rest = &letters[..];
    let mut lines = Vec::new();
    while let Some(width) = fitting(rest) {
        let end = rest[..width].iter().rposition(|&letter| letter == ' ').map_or(width, |space| space + 1);
        lines.push(String::from_iter(&rest[..end]).trim_end().to_owned());
        rest = &rest[end..];
    }
    lines.push(String::from_iter(rest));
    lines
}

/// The terms of a sum in the order in which they are added, each after the first with its sign. `term` is given a
/// weight's size and its input.
fn signed_terms(sum: &Inequality, term: impl Fn(f64, usize) -> String) -> Vec<String> {
    let signed = |(place, &(weight, input)): (usize, &(f64, usize))| {
        let sign = [["", "-"], ["+ ", "- "]][usize::from(place > 0)][usize::from(weight < 0.0)];
        format!("{sign}{}", term(weight.abs(), input))
    };
    if sum.terms.is_empty() { vec!["0".to_owned()] } else { sum.terms.iter().enumerate().map(signed).collect() }
}
