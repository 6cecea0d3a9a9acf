//! The one wording of an atom, as a condition on columns, and of a rule's cases, as sentences.

use super::statement::Statement;
use super::{Categories, Column, Encoding, MISSING_CATEGORY, Schema};
use crate::base::names::one_line;
use crate::base::text::{counted, digits_for, number_to, sum_with};
use crate::circuit::{Atom, Circuit, Node, NodeId, Op};

/// The terms of a rounded atom that are written out.
const MOST_TERMS: usize = 12;

/// What an atom asks of a row.
pub enum AtomReading<'a> {
    /// That a weighted sum is on one side of a threshold.
    Sum(Inequality),
    /// That a column of categories has, or lacks, one of some values.
    Values {
        /// The column.
        column: &'a Column,
        /// The places of the values among its categories.
        values: Vec<usize>,
        /// Whether it must have one of them.
        is_in: bool,
    },
}

/// An atom with its threshold on the right. Adding the terms in order gives the atom's very value.
#[derive(Clone, Debug, PartialEq)]
pub struct Inequality {
    /// Each weight with its input. The first is positive.
    pub terms: Vec<(f64, usize)>,
    /// Whether the sum must be at least the threshold, and not at most.
    pub is_at_least: bool,
    /// The right side.
    pub threshold: f64,
}

/// How many digits a condition is written with.
#[derive(Clone, Copy, PartialEq)]
pub enum Digits {
    /// As many as a reader needs. A short rule has no more in any case.
    Few,
    /// All that it has.
    All,
}

impl Inequality {
    /// The same condition as an atom.
    pub fn of(atom: &Atom) -> Self {
        let weights = atom.weights.iter().copied().zip(0..).filter(|(weight, _)| *weight != 0.0);
        let sign = weights.clone().next().map_or(1.0, |(weight, _)| weight.signum());
        let terms = weights.map(|(weight, input)| (sign * weight, input)).collect();
        Self { terms, is_at_least: sign > 0.0, threshold: 0.0 - sign * atom.bias }
    }
}

/// The fewest digits that give a number back.
fn shortest_number(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").replace('-', "−")
}

/// The same, but with no exponent unless it is very far from 1.
pub(super) fn exact_number(value: f64) -> String {
    if (1e-9..1.0).contains(&value.abs()) { value.to_string().replace('-', "−") } else { shortest_number(value) }
}

/// Such as "is Dream or Biscoe", "is not missing" or "is at least medium".
pub(super) fn values_in_words(categories: &Categories, mut values: Vec<usize>, is_in: bool) -> String {
    let word = |place: usize| match categories.values[place].trim() {
        "" | "nan" | MISSING_CATEGORY if categories.missing == Some(place) => "missing",
        "" => "empty",
        word => word,
    };
    let order = categories.order().unwrap_or_default();
    values.sort_by_key(|value| order.iter().position(|other| other == value).unwrap_or(usize::MAX));
    let words: Vec<&str> = values.iter().map(|&place| word(place)).collect();
    match (is_in, &words[..]) {
        (true, [_, _, .., last]) if order.starts_with(&values) => format!("is at most {last}"),
        (true, [first, _, _, ..]) if order.ends_with(&values) => format!("is at least {first}"),
        (true, [some @ .., last]) if some.len() > 1 => format!("is {} or {last}", some.join(", ")),
        (true, _) => format!("is {}", words.join(" or ")),
        (false, [word]) => format!("is not {word}"),
        (false, _) => format!("is neither {}", words.join(" nor ")),
    }
}

fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

impl Schema {
    /// How far a rule's atom gives way, so that a value on its threshold stays True when it is stored in 32 bits.
    fn leeway(&self, atom: &Atom) -> f64 {
        let of_column = |(column, inputs): (&Column, std::ops::Range<usize>)| match &column.encoding {
            Encoding::Numbers(numbers) => numbers.rounding * atom.weights[inputs.start].abs(),
            _ => 0.0,
        };
        rounded(self.spans().map(of_column).sum(), 1)
    }

    /// A rule's atom with its leeway, which its words leave out.
    pub(super) fn with_leeway(&self, atom: &Atom) -> Atom {
        let leeway = self.leeway(atom);
        Atom { bias: if leeway > 0.0 { rounded(atom.bias + leeway, 15) } else { atom.bias }, ..atom.clone() }
    }
}

impl Statement {
    /// What one of its atoms asks of a row.
    pub fn reading(&self, atom: &Atom) -> AtomReading<'_> {
        let sum = Inequality::of(atom);
        let holds_all = |inputs: &std::ops::Range<usize>| sum.terms.iter().all(|(_, input)| inputs.contains(input));
        let is_a_set = atom.bias.abs() == 0.5 && sum.terms.iter().all(|&(_, at)| atom.weights[at] == -2.0 * atom.bias);
        match self.schema.spans().find(|(_, inputs)| holds_all(inputs)) {
            Some((column, inputs)) if is_a_set && !sum.terms.is_empty() && column.categories().is_some() => {
                let values = sum.terms.iter().map(|(_, input)| input - inputs.start).collect();
                AtomReading::Values { column, values, is_in: atom.bias < 0.0 }
            }
            _ => AtomReading::Sum(sum),
        }
    }

    /// The same as people are shown it.
    pub fn shown_reading(&self, atom: &Atom) -> AtomReading<'_> {
        match self.schema.leeway(atom) {
            leeway if leeway > 0.0 && self.is_rule() => {
                self.reading(&Atom { bias: rounded(atom.bias - leeway, 12), ..atom.clone() })
            }
            _ => self.reading(atom),
        }
    }

    /// An atom in words, such as "petal length + 2.1·petal width ≥ 8.4" or "island is Dream or Biscoe".
    pub fn condition(&self, atom: &Atom, digits: Digits) -> String {
        match self.shown_reading(atom) {
            AtomReading::Sum(sum) if self.is_rule() => {
                let or_missing = if self.takes_marked_gaps(atom, &sum) { " or missing" } else { "" };
                self.in_words(&sum, 0, &exact_number) + or_missing
            }
            AtomReading::Sum(sum) if digits == Digits::All => self.in_words(&sum, 0, &shortest_number),
            AtomReading::Sum(sum) => self.in_round_numbers(sum),
            AtomReading::Values { column, values, is_in } => {
                let words = column.categories().map(|categories| values_in_words(categories, values, is_in));
                format!("{} {}", column.name, words.unwrap_or_default())
            }
        }
    }

    /// Whether a threshold on one column holds for a missing number, where the model marks those by an extreme value.
    fn takes_marked_gaps(&self, atom: &Atom, sum: &Inequality) -> bool {
        let [(_, input)] = sum.terms[..] else { return false };
        let Some((Column { encoding: Encoding::Numbers(numbers), .. }, _)) =
            self.schema.spans().find(|(_, inputs)| inputs.start == input)
        else {
            return false;
        };
        numbers
            .fill
            .is_some_and(|fill| self.ranges[input].contains(&fill) && atom.weights[input] * fill + atom.bias >= 0.0)
    }

    fn in_words(&self, sum: &Inequality, left_out: usize, number: &dyn Fn(f64) -> String) -> String {
        let names = self.schema.input_names();
        let left = sum_with(sum.terms.iter().map(|&(weight, input)| (weight, names[input].as_str())), number);
        let more = if left_out == 0 { String::new() } else { format!(" + {}", counted(left_out, "smaller term")) };
        format!("{left}{more} {} {}", if sum.is_at_least { "≥" } else { "≤" }, number(sum.threshold))
    }

    /// The input that counts most over its range gets the factor 1. A threshold needs as many digits as any term.
    fn in_round_numbers(&self, Inequality { mut terms, is_at_least, threshold }: Inequality) -> String {
        let width = |input: usize| self.ranges[input][1] - self.ranges[input][0];
        let digits_of = |input: usize| digits_for(self.ranges[input][0].midpoint(self.ranges[input][1]), width(input));
        let pull = |&(weight, input): &(f64, usize)| (weight * width(input)).abs();
        terms.sort_by(|left, right| pull(right).total_cmp(&pull(left)));
        let unit = terms.first().map_or(1.0, |(weight, _)| *weight);
        let left_out = terms.split_off(terms.len().min(MOST_TERMS)).len();
        if left_out == 0 {
            terms.sort_by_key(|(_, input)| *input);
        }
        terms.iter_mut().for_each(|(weight, input)| *weight = rounded(*weight / unit, digits_of(*input)));
        let digits = terms.iter().map(|(_, input)| digits_of(*input)).max().unwrap_or(3);
        let sum = Inequality { terms, is_at_least: is_at_least == (unit > 0.0), threshold: threshold / unit };
        self.in_words(&sum, left_out, &|value| number_to(value, digits))
    }

    /// The words that open a rule's case, or with the place after the last what it gives otherwise.
    pub(super) fn opening(&self, place: usize) -> &'static str {
        let is_case = place < self.circuit.cases.len();
        [["Always", "If"], ["Otherwise,", "Otherwise, if"]][usize::from(place > 0)][usize::from(is_case)]
    }

    /// For each case of a rule and then for the rest, the start of a sentence, and the class that ends it.
    pub fn clauses(&self) -> Vec<(String, usize)> {
        let condition = |atom: &Atom| one_line(&self.condition(atom, Digits::Few));
        let cases = self.circuit.cases.iter().enumerate().map(|(place, case)| {
            (format!("{} {}, then", self.opening(place), formula(&case.circuit, ["AND", "OR"], &condition)), case.class)
        });
        cases.chain([(self.opening(self.circuit.cases.len()).to_owned(), self.circuit.otherwise)]).collect()
    }

    /// A rule in words: one sentence for each case, and one for the rest.
    pub fn sentences(&self) -> Vec<String> {
        self.clauses().into_iter().map(|(start, class)| format!("{start} {}.", self.schema.classes[class])).collect()
    }
}

/// A circuit on one line, as long as its uses of atoms make it. `ops` are the words for AND and OR.
pub fn formula(circuit: &Circuit, ops: [&str; 2], atom: &impl Fn(&Atom) -> String) -> String {
    let is_live = circuit.under(circuit.root());
    let mut texts = circuit.fold(|node, texts: &[String]| match node {
        _ if !is_live[texts.len()] => String::new(),
        Node::Atom(leaf) => atom(leaf),
        Node::Gate(op, inputs) if inputs.is_empty() => if op.neutral() { "0 < 1" } else { "1 < 0" }.to_owned(),
        Node::Gate(op, inputs) => {
            let part = |input: &NodeId| match circuit.node(*input) {
                Node::Atom(_) => texts[input.index()].clone(),
                Node::Gate(..) => format!("({})", texts[input.index()]),
            };
            inputs.iter().map(part).collect::<Vec<_>>().join(&format!(" {} ", ops[usize::from(*op == Op::Or)]))
        }
    });
    texts.pop().unwrap_or_default()
}
