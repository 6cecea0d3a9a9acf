//! Reads a question in VNN-LIB, as the competition of verifiers writes it. See docs/asking.md.
//!
//! Its assertions are multiplied out into an OR of ANDs, and those that share a box become one case.

mod syntax;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::model::OutputScale;
use crate::base::names::quoted;
use crate::base::text::grouped;
use crate::circuit::Atom;
use crate::classifier::{MOST_QUESTION_PARTS, Outcome, Question, QuestionCase};
use crate::network::{Cuboid, MAX_WIDTH};
use syntax::SpecTerm;

const MOST_BYTES: usize = 10_000_000;
/// The most comparisons in all, once the assertions are multiplied out.
const MOST_COMPARISONS: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum SpecError {
    #[error("on line {line}, {1}", line = grouped(.0))]
    Line(usize, SpecFault),
    #[error("the file is over 10 MB, which is the limit for VNN-LIB")]
    TooLarge,
    #[error("it declares no input X_0 or no output Y_0, so it is not VNN-LIB")]
    Empty,
    #[error("X_{0} needs a lower and an upper bound, as in (assert (<= X_{0} 1.0))")]
    Unbounded(usize),
    #[error("no input lies within its bounds: look for a lower bound that is above an upper one")]
    NoInput,
    #[error(
        "it is about the values of outputs, and the model's last steps, such as a softmax, change those: save the model without them, or ask about a class"
    )]
    OutputScale,
}

/// What is wrong with one command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum SpecFault {
    #[error("a bracket has no partner")]
    Brackets,
    #[error("brackets nest more than {0} deep, which is the limit")]
    TooDeep(usize),
    #[error("there is something other than (declare-const NAME Real) or (assert …)")]
    Command,
    #[error("{} is declared: name inputs X_0 to X_4095, and outputs Y_0 to Y_4095", quoted(.0))]
    Name(String),
    #[error("{} is neither a finite number nor a declared name", quoted(.0))]
    Word(String),
    #[error("a condition is not made of and, or, and <= or >= between two names or numbers")]
    Condition,
    #[error("an input is compared with something other than a number, and only boxes can be asked about")]
    NotABox,
    #[error(
        "the conditions multiply out to more than {} alternatives or 2 million comparisons, which is the limit",
        grouped(MOST_QUESTION_PARTS)
    )]
    TooMany,
}

#[derive(Clone, Copy)]
enum SpecValue {
    Input(usize),
    Output(usize),
    Number(f64),
}

/// A value, and one that is at least as large.
type SpecComparison = [SpecValue; 2];

/// An OR of ANDs.
type Alternatives = Vec<Vec<SpecComparison>>;

/// The names that were declared so far.
#[derive(Default)]
struct SpecNames<'a> {
    values: BTreeMap<&'a str, SpecValue>,
    inputs: usize,
    outputs: usize,
}

/// The question, if it means the same of a model's network as of its file.
pub fn read_for(bytes: &[u8], scale: OutputScale) -> Result<Question, SpecError> {
    let question = read(bytes)?;
    let only_ranks = |atom: &Atom| atom.bias == 0.0 && atom.weights.iter().sum::<f64>() == 0.0;
    let keeps_meaning = |case: &QuestionCase| match (&case.outcome, scale) {
        (Outcome::Outputs(clauses), OutputScale::Ranked) => clauses.iter().flatten().all(only_ranks),
        _ => scale == OutputScale::Same,
    };
    if question.cases.iter().all(keeps_meaning) { Ok(question) } else { Err(SpecError::OutputScale) }
}

fn read(bytes: &[u8]) -> Result<Question, SpecError> {
    if bytes.len() > MOST_BYTES {
        return Err(SpecError::TooLarge);
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let mut names = SpecNames::default();
    let mut all: Alternatives = vec![Vec::new()];
    for (line, command) in syntax::commands(&text)? {
        let obeyed = match command.call() {
            Some(("declare-const", [SpecTerm::Word(name), SpecTerm::Word("Real")])) => names.declare(name),
            Some(("assert", [condition])) => names.alternatives(condition).and_then(|more| conjoin(&mut all, &more)),
            Some(("set-logic" | "set-info" | "check-sat" | "get-model" | "exit", _)) => Ok(()),
            _ => Err(SpecFault::Command),
        };
        obeyed.map_err(|fault| SpecError::Line(line, fault))?;
    }
    if names.inputs == 0 || names.outputs == 0 {
        return Err(SpecError::Empty);
    }
    let mut boxes: Vec<(Cuboid, Vec<Vec<Atom>>)> = Vec::new();
    for comparisons in &all {
        let Some(bounds) = names.bounds(comparisons)? else { continue };
        let atoms = comparisons.iter().filter_map(|&comparison| names.atom(comparison)).take(MOST_QUESTION_PARTS + 1);
        match boxes.iter_mut().find(|(known, _)| *known == bounds) {
            Some((_, clauses)) => clauses.push(atoms.collect()),
            None => boxes.push((bounds, vec![atoms.collect()])),
        }
    }
    let case = |(bounds, clauses)| QuestionCase { bounds, outcome: Outcome::Outputs(clauses) };
    if boxes.is_empty() {
        Err(SpecError::NoInput)
    } else {
        Ok(Question { cases: boxes.into_iter().map(case).collect() })
    }
}

/// Multiplies `all` out with `more`, which must hold too.
fn conjoin(all: &mut Alternatives, more: &Alternatives) -> Result<(), SpecFault> {
    let [ours, theirs] = [&*all, more].map(comparisons_in);
    check_size(all.len() * more.len(), ours * more.len() + theirs * all.len())?;
    match &more[..] {
        [only] => all.iter_mut().for_each(|comparisons| comparisons.extend(only)),
        _ => *all = all.iter().flat_map(|first| more.iter().map(|second| [&first[..], second].concat())).collect(),
    }
    Ok(())
}

fn comparisons_in(alternatives: &Alternatives) -> usize {
    alternatives.iter().map(Vec::len).sum()
}

fn check_size(alternatives: usize, comparisons: usize) -> Result<(), SpecFault> {
    if alternatives > MOST_QUESTION_PARTS || comparisons > MOST_COMPARISONS { Err(SpecFault::TooMany) } else { Ok(()) }
}

impl<'a> SpecNames<'a> {
    fn declare(&mut self, name: &'a str) -> Result<(), SpecFault> {
        let place = |prefix: &str| name.strip_prefix(prefix)?.parse().ok().filter(|&place: &usize| place < MAX_WIDTH);
        let (value, count, place) = match (place("X_"), place("Y_")) {
            (Some(place), _) => (SpecValue::Input(place), &mut self.inputs, place),
            (_, Some(place)) => (SpecValue::Output(place), &mut self.outputs, place),
            _ => return Err(SpecFault::Name(name.to_owned())),
        };
        *count = (place + 1).max(*count);
        self.values.insert(name, value);
        Ok(())
    }

    fn alternatives(&self, condition: &SpecTerm) -> Result<Alternatives, SpecFault> {
        match condition.call() {
            Some(("<=", [less, more]) | (">=", [more, less])) => match [self.value(less)?, self.value(more)?] {
                [SpecValue::Input(_), SpecValue::Input(_) | SpecValue::Output(_)]
                | [SpecValue::Output(_), SpecValue::Input(_)] => Err(SpecFault::NotABox),
                comparison => Ok(vec![vec![comparison]]),
            },
            Some(("and", parts @ [_, ..])) => parts
                .iter()
                .try_fold(vec![Vec::new()], |mut all, part| conjoin(&mut all, &self.alternatives(part)?).map(|()| all)),
            Some(("or", parts @ [_, ..])) => parts.iter().try_fold(Vec::new(), |mut any, part| {
                any.extend(self.alternatives(part)?);
                check_size(any.len(), comparisons_in(&any)).map(|()| any)
            }),
            _ => Err(SpecFault::Condition),
        }
    }

    fn value(&self, term: &SpecTerm) -> Result<SpecValue, SpecFault> {
        let number = |word: &str| {
            word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| SpecFault::Word(word.to_owned()))
        };
        match (term, term.call()) {
            (SpecTerm::Word(word), _) => {
                self.values.get(word).copied().map_or_else(|| number(word).map(SpecValue::Number), Ok)
            }
            // SMT-LIB has no negative numbers, and writes them so.
            (_, Some(("-", [SpecTerm::Word(word)]))) if !self.values.contains_key(word) => {
                Ok(SpecValue::Number(-number(word)?))
            }
            _ => Err(SpecFault::Condition),
        }
    }

    /// The box that some comparisons leave, unless it is empty.
    fn bounds(&self, comparisons: &[SpecComparison]) -> Result<Option<Cuboid>, SpecError> {
        let [mut min, mut max] = [f64::NEG_INFINITY, f64::INFINITY].map(|end| vec![end; self.inputs]);
        for comparison in comparisons {
            match *comparison {
                [SpecValue::Number(low), SpecValue::Input(input)] => min[input] = min[input].max(low),
                [SpecValue::Input(input), SpecValue::Number(high)] => max[input] = max[input].min(high),
                _ => {}
            }
        }
        match (0..self.inputs).find(|&input| min[input].is_infinite() || max[input].is_infinite()) {
            Some(input) => Err(SpecError::Unbounded(input)),
            None => Ok(min.iter().zip(&max).all(|(low, high)| low <= high).then_some(Cuboid { min, max })),
        }
    }

    /// A comparison as an atom on the outputs, unless it bounds an input.
    fn atom(&self, [less, more]: SpecComparison) -> Option<Atom> {
        let mut atom = Atom { weights: vec![0.0; self.outputs], bias: 0.0 };
        for (sign, value) in [(-1.0, less), (1.0, more)] {
            match value {
                SpecValue::Input(_) => return None,
                SpecValue::Output(output) => atom.weights[output] += sign,
                SpecValue::Number(number) => atom.bias += sign * number,
            }
        }
        Some(atom)
    }
}
