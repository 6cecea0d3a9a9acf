//! The circuits that the view opens on, and those that the lesson shows.

use super::{HandCircuit, HandLine, HandWiring, HandWork};
use crate::circuit::Op;
use crate::data::{DataSet, DataSpec};
use crate::page::lab::Painting;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandExample {
    /// A fence around the ring's middle that lacks a side.
    OpenFence,
    /// The quarter at the top right.
    Quarter,
    Xor,
}

impl HandExample {
    pub const ALL: [Self; 3] = [Self::OpenFence, Self::Quarter, Self::Xor];

    pub fn work(self) -> HandWork {
        let both = |first: usize| HandWiring::Gate(Op::And, vec![HandWiring::Line(first), HandWiring::Line(first + 1)]);
        let right = HandLine([[0.0, 3.0], [0.0, 1.0]]);
        let above = HandLine([[1.0, 0.0], [3.0, 0.0]]);
        let (set, lines, wiring) = match self {
            Self::OpenFence => (
                DataSet::Ring,
                vec![HandLine([[2.6, -0.8], [0.7, 2.6]]), HandLine([[-0.7, 2.6], [-2.6, -0.8]])],
                both(0),
            ),
            Self::Quarter => (DataSet::Xor, vec![right, above], both(0)),
            Self::Xor => {
                let opposite = |line: HandLine| HandLine(line.0.map(|handle| handle.map(|value| 0.0 - value)));
                let lines = vec![right, above, opposite(right), opposite(above)];
                (DataSet::Xor, lines, HandWiring::Gate(Op::Or, vec![both(0), both(2)]))
            }
        };
        HandWork { data: DataSpec::new(set, 1), painting: Painting::default(), circuit: HandCircuit { lines, wiring } }
    }
}
