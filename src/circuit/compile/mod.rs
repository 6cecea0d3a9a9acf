//! A circuit as a ReLU network with the same label everywhere.
//!
//! Read AND as min and OR as max. Then max(a, b) = a + relu(b − a) and min(a, b) = a − relu(a − b), while
//! a = relu(a) − relu(−a) carries a value through a layer. No weight is rounded, so that network is right in exact
//! arithmetic. When it is run in floating point, a large value swallows a small one. `guarded` builds one in which none
//! does.

mod guarded;

use std::collections::BTreeMap;

use super::{Atom, Circuit, Node, NodeId, Op};
use crate::base::text::grouped;
use crate::network::{Activation, MAX_LAYERS, MAX_WEIGHTS, MAX_WIDTH, Network, NetworkError, NetworkPlan};

#[derive(Debug, thiserror::Error)]
pub enum CompileError {
    #[error(
        "its network would pass the limits of {MAX_LAYERS} layers, {} neurons in a layer and {} weights: \
         shorten the circuit first",
        grouped(MAX_WIDTH),
        grouped(MAX_WEIGHTS)
    )]
    TooLarge,
    #[error(
        "its atoms hold numbers so far apart in size that the network would give other classes: rescale the inputs"
    )]
    Scales,
    #[error(transparent)]
    Network(#[from] NetworkError),
}

/// A number that the network computes, or its opposite. It is ≥ 0 where its part of the circuit is True.
#[derive(Clone, Copy)]
pub struct Margin {
    term: usize,
    sign: f64,
}

impl Margin {
    pub fn opposite(self) -> Self {
        Self { sign: -self.sign, ..self }
    }
}

/// What a hidden neuron is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NeuronDuty {
    /// The node whose value it helps to make or to carry.
    pub node: Option<NodeId>,
    /// The gate, if it is the neuron that chooses between two values.
    pub chooses: Option<Op>,
}

pub struct CompiledNetwork {
    pub network: Network,
    /// Layer by layer.
    pub duties: Vec<Vec<NeuronDuty>>,
}

/// Weights on the layer before, by place. On the inputs, the place after the last holds the bias.
type SparseRow = BTreeMap<usize, f64>;

enum TermFormula {
    Affine(SparseRow),
    Pair(Op, [Margin; 2]),
}

struct CompilerTerm {
    formula: TermFormula,
    /// The hidden layers that it takes.
    depth: usize,
    node: Option<NodeId>,
}

/// Collects atoms and gates, and makes the network of some of them.
pub struct NetworkCompiler {
    inputs: usize,
    terms: Vec<CompilerTerm>,
    /// The node that new terms belong to.
    node: Option<NodeId>,
}

impl NetworkCompiler {
    pub fn new(inputs: usize) -> Self {
        Self { inputs, terms: Vec::new(), node: None }
    }

    pub fn atom(&mut self, atom: &Atom) -> Margin {
        // A margin of 0 would be True, and so would its opposite.
        if atom.weights.iter().all(|&weight| weight == 0.0) {
            return self.gate(if atom.bias >= 0.0 { Op::And } else { Op::Or }, []);
        }
        self.push(TermFormula::Affine(atom.weights.iter().copied().chain([atom.bias]).enumerate().collect()), 0)
    }

    /// The shallowest inputs are paired first, which gives the fewest layers.
    pub fn gate(&mut self, op: Op, inputs: impl IntoIterator<Item = Margin>) -> Margin {
        let mut waiting = BTreeMap::new();
        let mut arrivals = 0..;
        for input in inputs {
            waiting.insert((self.terms[input.term].depth, arrivals.next()), input);
        }
        while let Some((_, first)) = waiting.pop_first() {
            let Some(((depth, _), second)) = waiting.pop_first() else { return first };
            waiting.insert((depth + 1, arrivals.next()), self.push(TermFormula::Pair(op, [first, second]), depth + 1));
        }
        self.push(TermFormula::Affine([(self.inputs, if op.neutral() { 1.0 } else { -1.0 })].into()), 0)
    }

    fn push(&mut self, formula: TermFormula, depth: usize) -> Margin {
        self.terms.push(CompilerTerm { formula, depth, node: self.node });
        Margin { term: self.terms.len() - 1, sign: 1.0 }
    }

    /// The min/max network with these outputs, and at least one hidden layer.
    fn min_max(mut self, outputs: &[Margin]) -> Result<CompiledNetwork, CompileError> {
        if !self.first_differences_are_exact() {
            // The first layer then only carries the atoms, and later weights are small whole numbers.
            self.terms.iter_mut().filter(|term| term.depth > 0).for_each(|term| term.depth += 1);
        }
        let depth = outputs.iter().fold(1, |most, output| self.terms[output.term].depth.max(most));
        if depth >= MAX_LAYERS {
            return Err(CompileError::TooLarge);
        }
        let last_uses = self.last_uses(outputs, depth);
        let first_row = |term: &CompilerTerm| match &term.formula {
            TermFormula::Affine(row) => row.clone(),
            TermFormula::Pair(..) => SparseRow::new(),
        };
        let mut rows: Vec<SparseRow> = self.terms.iter().map(first_row).collect();
        let mut layers = Vec::new();
        let mut duties = Vec::new();
        for layer in 1..=depth {
            let (neurons, own_duties): (Vec<_>, _) = self.layer(layer, &last_uses, &mut rows).into_iter().unzip();
            if neurons.len() > MAX_WIDTH {
                return Err(CompileError::TooLarge);
            }
            layers.push(neurons);
            duties.push(own_duties);
        }
        layers.push(outputs.iter().map(|output| combined(&[(output.sign, &rows[output.term])])).collect());
        Ok(CompiledNetwork { network: dense(self.inputs, &layers)?, duties })
    }

    fn first_differences_are_exact(&self) -> bool {
        let entry = |margin: Margin, place: usize| match &self.terms[margin.term].formula {
            TermFormula::Affine(row) => margin.sign * row.get(&place).unwrap_or(&0.0),
            TermFormula::Pair(..) => 0.0,
        };
        self.terms.iter().all(|term| match term.formula {
            TermFormula::Pair(_, [first, second]) if term.depth == 1 => (0..=self.inputs).all(|place| {
                let difference = entry(second, place) - entry(first, place);
                entry(first, place) + difference == entry(second, place)
                    && entry(second, place) - difference == entry(first, place)
            }),
            _ => true,
        })
    }

    /// For each term, the last layer that reads it, or 0 if none does.
    fn last_uses(&self, outputs: &[Margin], depth: usize) -> Vec<usize> {
        let mut last_uses = vec![0; self.terms.len()];
        outputs.iter().for_each(|output| last_uses[output.term] = depth + 1);
        for (place, term) in self.terms.iter().enumerate().rev() {
            if let (TermFormula::Pair(_, sides), 1..) = (&term.formula, last_uses[place]) {
                sides.iter().for_each(|side| last_uses[side.term] = last_uses[side.term].max(term.depth));
            }
        }
        last_uses
    }

    /// One layer's neurons. `rows` are the terms on the layer before, and become those on this one.
    fn layer(&self, layer: usize, last_uses: &[usize], rows: &mut Vec<SparseRow>) -> Vec<(SparseRow, NeuronDuty)> {
        let mut neurons = Vec::new();
        let mut later = vec![SparseRow::new(); rows.len()];
        let is_alive = |&(place, term): &(usize, &CompilerTerm)| term.depth <= layer && layer < last_uses[place];
        for (place, term) in self.terms.iter().enumerate().filter(is_alive) {
            let mut add = |row: SparseRow, weight: f64, chooses: Option<Op>| {
                later[place].insert(neurons.len(), weight);
                neurons.push((row, NeuronDuty { node: term.node, chooses }));
            };
            let mut carried = Margin { term: place, sign: 1.0 };
            if let (&TermFormula::Pair(op, [first, second]), true) = (&term.formula, term.depth == layer) {
                let sign = if op == Op::Or { 1.0 } else { -1.0 };
                let gap = [(sign * second.sign, &rows[second.term]), (-sign * first.sign, &rows[first.term])];
                add(combined(&gap), sign, Some(op));
                carried = first;
            }
            for sign in [1.0, -1.0] {
                add(combined(&[(sign * carried.sign, &rows[carried.term])]), sign, None);
            }
        }
        *rows = later;
        neurons
    }
}

fn combined(parts: &[(f64, &SparseRow)]) -> SparseRow {
    let mut sum = SparseRow::new();
    for (factor, row) in parts {
        row.iter().for_each(|(&place, weight)| *sum.entry(place).or_default() += factor * weight);
    }
    sum
}

fn dense(inputs: usize, layers: &[Vec<SparseRow>]) -> Result<Network, CompileError> {
    let activation = |layer: usize| if layer + 1 < layers.len() { Activation::Relu } else { Activation::Linear };
    let plan = layers.iter().enumerate().map(|(layer, rows)| (rows.len(), activation(layer))).collect();
    let befores = || [inputs].into_iter().chain(layers.iter().map(Vec::len)).zip(layers);
    if befores().map(|(before, rows)| before * rows.len()).sum::<usize>() > MAX_WEIGHTS {
        return Err(CompileError::TooLarge);
    }
    let mut parameters = Vec::new();
    for (before, rows) in befores() {
        for row in rows {
            parameters.extend((0..=before).map(|place| row.get(&place).unwrap_or(&0.0)));
        }
    }
    Ok(Network::from_parameters(&NetworkPlan { inputs, layers: plan }, &parameters)?)
}

impl Circuit {
    /// The small min/max network, for atoms of about one scale, or for exact arithmetic.
    pub(crate) fn compiled(&self, inputs: usize) -> Result<CompiledNetwork, CompileError> {
        let mut compiler = NetworkCompiler::new(inputs);
        let mut margins: Vec<Margin> = Vec::new();
        for (id, node) in self.nodes() {
            compiler.node = Some(id);
            margins.push(match node {
                Node::Atom(atom) => compiler.atom(atom),
                Node::Gate(op, wires) => compiler.gate(*op, wires.iter().map(|wire| margins[wire.index()])),
            });
        }
        compiler.min_max(&margins[self.root().index()..])
    }
}
