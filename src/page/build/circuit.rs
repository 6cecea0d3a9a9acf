//! A circuit of lines that can be moved, flipped and grouped.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{HandLine, HandWiring, PartPath};
use crate::base::geometry::Bounds;
use crate::circuit::{Circuit, Node, NodeId, Op};

const MOST_USES: usize = 200;
const MOST_LEVELS: usize = 40;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BuildError {
    #[error("a hand-built circuit can have {MOST_USES} lines under {MOST_LEVELS} levels of gates: use a shorter one")]
    Size,
    #[error("a line needs two handles that are apart, and not far from the data")]
    Line,
    #[error("its gates do not match its lines")]
    Wiring,
    #[error("a shape needs at least three corners that are not in a row")]
    FewCorners,
    #[error("the outline crosses itself: go round the shape once")]
    Crossing,
    #[error("this circuit is a constant, and has no line to edit")]
    Constant,
    #[error("a circuit is built by hand for two inputs and two classes, and the Lab has other data")]
    Data,
    #[error("draw a line first")]
    Empty,
    #[error(
        "this circuit is too large for the Lab, which trains up to 12 layers of 64 neurons. It needs {0} layers of up \
         to {1}: delete some lines, or start from a short circuit"
    )]
    Lab(usize, usize),
}

/// Every line is used, and every gate has at least two inputs, unless there is no line at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandCircuit {
    pub lines: Vec<HandLine>,
    pub wiring: HandWiring,
}

impl Default for HandCircuit {
    fn default() -> Self {
        Self { lines: Vec::new(), wiring: HandWiring::NOTHING }
    }
}

impl HandCircuit {
    /// Any circuit of two inputs, with its handles in a box.
    pub fn of(circuit: &Circuit, bounds: &Bounds) -> Result<Self, BuildError> {
        let placed = |atom: &crate::circuit::Atom| HandLine::along(atom.line(), bounds);
        Self::with_lines(&circuit.with_atoms(placed))
    }

    pub(super) fn with_lines(circuit: &Circuit<Option<HandLine>>) -> Result<Self, BuildError> {
        if circuit.size().uses > MOST_USES {
            return Err(BuildError::Size);
        }
        let mut lines = Vec::new();
        let is_used = circuit.under(circuit.root());
        // A part is a wiring, or else the constant that an edit has made it.
        let mut parts = circuit.fold(|node, parts: &[Result<HandWiring, bool>]| match node {
            _ if !is_used[parts.len()] => Err(false),
            Node::Atom(line) => {
                lines.push(*line);
                Ok(HandWiring::Line(lines.len() - 1))
            }
            Node::Gate(op, inputs) => {
                let inputs = || inputs.iter().map(|input| &parts[input.index()]);
                match inputs().flatten().cloned().collect::<Vec<_>>() {
                    _ if inputs().any(|input| *input == Err(!op.neutral())) => Err(!op.neutral()),
                    open if open.is_empty() => Err(op.neutral()),
                    open => Ok(HandWiring::Gate(*op, open)),
                }
            }
        });
        let wiring = parts.pop().and_then(Result::ok).ok_or(BuildError::Constant)?;
        let mut built = Self { lines: lines.into_iter().collect::<Option<_>>().ok_or(BuildError::Line)?, wiring };
        built.tidy();
        built.check().map(|()| built)
    }

    pub fn check(&self) -> Result<(), BuildError> {
        if self.wiring.depth() > MOST_LEVELS || self.wiring.lines().len().max(self.lines.len()) > MOST_USES {
            return Err(BuildError::Size);
        }
        if !self.lines.iter().all(HandLine::is_sound) {
            return Err(BuildError::Line);
        }
        let mut tidy = self.clone();
        if self.wiring.lines().iter().all(|&line| line < self.lines.len()) {
            tidy.tidy();
            if tidy == *self {
                return Ok(());
            }
        }
        Err(BuildError::Wiring)
    }

    /// The circuit, and the node of each of [`HandWiring::parts`].
    pub fn circuit(&self) -> (Circuit, BTreeMap<PartPath, NodeId>) {
        let mut circuit = Circuit::constant(false);
        let atoms: Vec<NodeId> = self.lines.iter().map(|held| circuit.push(Node::Atom(held.line().into()))).collect();
        let mut nodes: BTreeMap<PartPath, NodeId> = BTreeMap::new();
        for (path, part) in self.wiring.parts() {
            let node = match part {
                HandWiring::Line(line) => atoms[*line],
                HandWiring::Gate(op, inputs) => {
                    let input = |place: usize| nodes[&[&path[..], &[place]].concat()];
                    circuit.push(Node::Gate(*op, (0..inputs.len()).map(input).collect()))
                }
            };
            nodes.insert(path, node);
        }
        (circuit, nodes)
    }

    /// A new line joins the gate at `place`, or the gate of the line there. Returns its own path.
    pub fn add_line(&mut self, line: HandLine, place: &[usize]) -> PartPath {
        let is_gate = self.wiring.at(place).is_some_and(|part| !part.inputs().is_empty());
        let gate = &place[..place.len().saturating_sub(usize::from(!is_gate))];
        let new = HandWiring::Line(self.lines.len());
        self.lines.push(line);
        if let Some(HandWiring::Gate(_, inputs)) = self.wiring.at_mut(gate).filter(|gate| !gate.inputs().is_empty()) {
            inputs.push(new);
            return [gate, &[inputs.len() - 1]].concat();
        }
        self.wiring = HandWiring::Gate(Op::And, vec![self.wiring.clone(), new]);
        self.tidy();
        if self.lines.len() > 1 { vec![1] } else { Vec::new() }
    }

    /// True where either is.
    pub fn add_or(&mut self, other: &Self) {
        let new = other.wiring.rewired(false, &mut |line| line + self.lines.len());
        self.lines.extend(&other.lines);
        match &mut self.wiring {
            HandWiring::Gate(Op::Or, inputs) => inputs.push(new),
            old => *old = HandWiring::Gate(Op::Or, vec![old.clone(), new]),
        }
        self.tidy();
    }

    /// Gives one gate this kind, or puts several parts under a new gate, where the first of them was.
    pub fn group(&mut self, op: Op, chosen: &[PartPath]) {
        let chosen = outermost(chosen);
        let [first, others @ ..] = &chosen[..] else { return };
        if others.is_empty() {
            if let Some(HandWiring::Gate(kind, _)) = self.wiring.at_mut(first) {
                *kind = op;
            }
            return;
        }
        let parts = chosen.iter().filter_map(|path| self.replace(path, HandWiring::NOTHING)).collect();
        self.replace(first, HandWiring::Gate(op, parts));
        self.tidy();
    }

    /// Hands a gate's inputs to the gate above it.
    pub fn ungroup(&mut self, gate: &[usize]) {
        if let Some((&place, above)) = gate.split_last()
            && let Some(HandWiring::Gate(_, inputs)) = self.wiring.at_mut(above)
            && let Some(HandWiring::Gate(_, freed)) = inputs.get(place).cloned()
        {
            inputs.splice(place..=place, freed);
        }
    }

    /// Swaps each chosen part's True and False sides. A line that is also used elsewhere is copied first.
    pub fn flip(&mut self, chosen: &[PartPath]) {
        for path in outermost(chosen) {
            let Some(part) = self.replace(path, HandWiring::NOTHING) else { continue };
            let elsewhere = self.wiring.lines();
            let mut flipped = BTreeMap::new();
            let opposite = part.rewired(true, &mut |line| {
                *flipped.entry(line).or_insert_with(|| {
                    let place = if elsewhere.contains(&line) { self.lines.len() } else { line };
                    self.lines.resize(self.lines.len().max(place + 1), self.lines[line]);
                    self.lines[place] = self.lines[line].flipped();
                    place
                })
            });
            self.replace(path, opposite);
        }
    }

    pub fn delete(&mut self, chosen: &[PartPath]) {
        outermost(chosen).into_iter().for_each(|path| drop(self.replace(path, HandWiring::NOTHING)));
        self.tidy();
    }

    /// The distinct lines under some parts.
    pub fn lines_under(&self, chosen: &[PartPath]) -> Vec<usize> {
        let used: Vec<usize> =
            chosen.iter().filter_map(|path| self.wiring.at(path)).flat_map(HandWiring::lines).collect();
        (0..self.lines.len()).filter(|line| used.contains(line)).collect()
    }

    fn replace(&mut self, path: &[usize], part: HandWiring) -> Option<HandWiring> {
        Some(std::mem::replace(self.wiring.at_mut(path)?, part))
    }

    fn tidy(&mut self) {
        let used = self.lines_under(&[Vec::new()]);
        let wiring = self.wiring.rewired(false, &mut |line| used.partition_point(|&other| other < line));
        self.wiring = wiring.tidied().unwrap_or(HandWiring::NOTHING);
        self.lines = used.iter().map(|&line| self.lines[line]).collect();
    }
}

/// From left to right, without those that lie under another.
fn outermost(chosen: &[PartPath]) -> Vec<&PartPath> {
    let mut paths: Vec<&PartPath> = chosen.iter().collect();
    paths.sort();
    paths.dedup_by(|later, earlier| later.starts_with(earlier));
    paths
}
