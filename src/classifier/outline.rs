//! A rule laid out for reading: brackets become indented lists, and sums become tables of points.

use super::statement::Statement;
use super::wording::{AtomReading, Digits, Inequality, exact_number, values_in_words};
use super::{Column, Encoding};
use crate::base::decimal::{place_of, to_place};
use crate::base::names::one_line;
use crate::base::text::{grouped, power_of_ten};
use crate::circuit::{Circuit, Node, NodeId, Op};

/// More conditions than this are listed, and not joined on a line.
const MOST_ON_A_LINE: usize = 3;

/// A part of a rule, as it is shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Phrase {
    /// One condition, or a few that a gate joins.
    Line(Op, Vec<String>),
    /// A sum.
    Points {
        /// Such as "at least 57".
        needed: String,
        /// Such as "+3" and "per 100 of height", or "+5" and "if plan is gold".
        rows: Vec<(String, String)>,
    },
    /// A gate on parts that need lines of their own.
    List(Op, Vec<Phrase>),
}

impl Phrase {
    /// What it says before any lines under it. Each condition stands between two of `mark`.
    pub fn heading(&self, mark: &str) -> String {
        match self {
            Self::Line(op, conditions) => {
                let marked: Vec<String> = conditions.iter().map(|words| format!("{mark}{words}{mark}")).collect();
                marked.join(&format!(" {} ", op.name()))
            }
            Self::Points { needed, .. } => format!("this score is {needed}"),
            Self::List(Op::And, _) => "all of these hold".to_owned(),
            Self::List(Op::Or, _) => "any of these holds".to_owned(),
        }
    }

    /// Whether there are lines under its heading.
    pub fn has_more(&self) -> bool {
        !matches!(self, Self::Line(..))
    }

    fn write_under(&self, indent: &str, lines: &mut Vec<String>) {
        match self {
            Self::Line(..) => {}
            Self::Points { rows, .. } => {
                let width = rows.iter().map(|(points, _)| points.chars().count()).max().unwrap_or(0);
                lines.extend(rows.iter().map(|(points, step)| format!("{indent}{points:>width$} {step}")));
            }
            Self::List(_, parts) => {
                for part in parts {
                    lines.push(format!("{indent}- {}{}", part.heading(""), if part.has_more() { ":" } else { "" }));
                    part.write_under(&format!("{indent}    "), lines);
                }
            }
        }
    }
}

impl Statement {
    /// For each case of a rule and then for the rest, the words that open it, its condition if it has one, and its class.
    pub fn phrases(&self) -> Vec<(&'static str, Option<Phrase>, usize)> {
        let cases =
            self.circuit.cases.iter().map(|case| (Some(self.phrase(&case.circuit, case.circuit.root())), case.class));
        let all = cases.chain([(None, self.circuit.otherwise)]).enumerate();
        all.map(|(place, (phrase, class))| (self.opening(place), phrase, class)).collect()
    }

    /// A rule as lines of plain text.
    pub fn outline(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (opening, phrase, class) in self.phrases() {
            let class = one_line(&self.schema.classes[class]);
            let Some(phrase) = phrase else {
                lines.push(format!("{opening} {class}."));
                continue;
            };
            lines.push(format!(
                "{opening} {}, then {class}{}",
                phrase.heading(""),
                if phrase.has_more() { ':' } else { '.' }
            ));
            phrase.write_under("  ", &mut lines);
        }
        lines
    }

    fn phrase(&self, circuit: &Circuit, node: NodeId) -> Phrase {
        match circuit.node(node) {
            Node::Atom(atom) => match self.shown_reading(atom) {
                AtomReading::Sum(sum)
                    if sum.terms.len() > 1 && sum.terms.iter().any(|(weight, _)| weight.abs() != 1.0) =>
                {
                    self.points(&sum)
                }
                _ => Phrase::Line(Op::And, vec![one_line(&self.condition(atom, Digits::Few))]),
            },
            Node::Gate(op, inputs) => {
                let mut parts: Vec<Phrase> = inputs.iter().map(|&input| self.phrase(circuit, input)).collect();
                parts.sort_by_key(Phrase::has_more);
                let alone = |part: &Phrase| match part {
                    Phrase::Line(_, conditions) if conditions.len() == 1 => conditions.first().cloned(),
                    _ => None,
                };
                match parts.iter().map(alone).collect::<Option<Vec<String>>>() {
                    Some(conditions) if conditions.len() <= MOST_ON_A_LINE => Phrase::Line(*op, conditions),
                    _ => Phrase::List(*op, parts),
                }
            }
        }
    }

    fn points(&self, sum: &Inequality) -> Phrase {
        // Nobody counts down to a negative total.
        let sign = if sum.threshold < 0.0 { -1.0 } else { 1.0 };
        let names = self.schema.input_names();
        let row = |&(weight, input): &(f64, usize)| {
            let fact = self.fact_of(input);
            let place = if fact.is_some() { 0 } else { self.step_of(weight, input) };
            let points = sign * weight * power_of_ten(place.into());
            let step = if (0..15).contains(&place) {
                grouped(10_u64.pow(place as u32))
            } else {
                exact_number(to_place(power_of_ten(place.into()), place, 0.5))
            };
            let points = exact_number(to_place(points, place_of(points) - 11, 0.5));
            let words = fact.map_or_else(|| format!("per {step} of {}", names[input]), |fact| format!("if {fact}"));
            (if points.starts_with('−') { points } else { format!("+{points}") }, one_line(&words))
        };
        let side = if sum.is_at_least == (sign > 0.0) { "at least" } else { "at most" };
        let needed = format!("{side} {}", exact_number(sum.threshold.abs()));
        Phrase::Points { needed, rows: sum.terms.iter().map(row).collect() }
    }

    /// What it means that an input is 1, if it can only be 1 or 0.
    fn fact_of(&self, input: usize) -> Option<String> {
        let (column, inputs) = self.schema.span_of(input)?;
        let words = match &column.encoding {
            Encoding::Categories(categories) => values_in_words(categories, vec![input - inputs.start], true),
            Encoding::Numbers(numbers) if numbers.has_truths && self.ranges[input] == [0.0, 1.0] => {
                "is true".to_owned()
            }
            _ => return None,
        };
        Some(format!("{} {words}", column.name))
    }

    /// The power of ten of the least step in an input that gives whole points, of those that suit the input.
    fn step_of(&self, weight: f64, input: usize) -> i32 {
        let coarsest = place_of(self.ranges[input][1] - self.ranges[input][0]).max(-30);
        let finest = match self.schema.span_of(input) {
            Some((Column { encoding: Encoding::Numbers(numbers), .. }, _)) => {
                numbers.places.map_or(coarsest - 4, |places| -i32::from(places))
            }
            _ => 0,
        };
        (finest..=coarsest).find(|&place| to_place(weight, -place, 0.5) == weight).unwrap_or(coarsest.max(finest))
    }
}
