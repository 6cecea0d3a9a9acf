//! The gates of a hand-built circuit, as a tree that keeps the groups that its maker chose.

use serde::{Deserialize, Serialize};

use crate::circuit::Op;

/// The way from the output to one part: at each gate, the place of an input.
pub type PartPath = Vec<usize>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum HandWiring {
    /// A place among the circuit's lines.
    Line(usize),
    Gate(Op, Vec<HandWiring>),
}

impl HandWiring {
    pub const NOTHING: Self = Self::Gate(Op::Or, Vec::new());

    pub fn inputs(&self) -> &[Self] {
        match self {
            Self::Line(_) => &[],
            Self::Gate(_, inputs) => inputs,
        }
    }

    pub fn at(&self, path: &[usize]) -> Option<&Self> {
        path.iter().try_fold(self, |part, &place| part.inputs().get(place))
    }

    pub(super) fn at_mut(&mut self, path: &[usize]) -> Option<&mut Self> {
        path.iter().try_fold(self, |part, &place| match part {
            Self::Line(_) => None,
            Self::Gate(_, inputs) => inputs.get_mut(place),
        })
    }

    /// Every part with its path, each gate after its inputs.
    pub fn parts(&self) -> Vec<(PartPath, &Self)> {
        let below = self.inputs().iter().enumerate().flat_map(|(place, input)| {
            input.parts().into_iter().map(move |(path, part)| ([&[place], &path[..]].concat(), part))
        });
        below.chain([(Vec::new(), self)]).collect()
    }

    /// Each use of a line, from left to right.
    pub fn lines(&self) -> Vec<usize> {
        match self {
            Self::Line(line) => vec![*line],
            Self::Gate(_, inputs) => inputs.iter().flat_map(Self::lines).collect(),
        }
    }

    pub fn depth(&self) -> usize {
        self.inputs().iter().map(|input| 1 + input.depth()).max().unwrap_or(0)
    }

    /// With other lines, and with AND and OR swapped if it `is_dual`.
    pub(super) fn rewired(&self, is_dual: bool, line_for: &mut impl FnMut(usize) -> usize) -> Self {
        match self {
            Self::Line(line) => Self::Line(line_for(*line)),
            Self::Gate(op, inputs) => Self::Gate(
                if (*op == Op::And) == is_dual { Op::Or } else { Op::And },
                inputs.iter().map(|input| input.rewired(is_dual, line_for)).collect(),
            ),
        }
    }

    /// Without gates of fewer than two inputs. `None` if no line is left.
    pub(super) fn tidied(self) -> Option<Self> {
        let Self::Gate(op, inputs) = self else { return Some(self) };
        let mut inputs: Vec<Self> = inputs.into_iter().filter_map(Self::tidied).collect();
        if inputs.len() > 1 { Some(Self::Gate(op, inputs)) } else { inputs.pop() }
    }

    /// Such as "(1 AND 2) OR 3".
    pub fn formula(&self) -> String {
        let bracketed = |input: &Self| match input {
            Self::Line(_) => input.formula(),
            Self::Gate(..) => format!("({})", input.formula()),
        };
        match self {
            Self::Line(line) => (line + 1).to_string(),
            Self::Gate(op, inputs) => {
                inputs.iter().map(bracketed).collect::<Vec<_>>().join(&format!(" {} ", op.name()))
            }
        }
    }
}
