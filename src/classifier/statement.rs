//! A circuit or a rule, with its names and what may be claimed of it.
//!
//! It holds no row of any table, so it can be shared as it is. Every export is written from one, so none lacks its scope.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Cell, Column, NoAnswer, Schema};
use crate::analysis::short::rule::{MOST_RULE_ATOMS, MOST_RULE_TERMS};
use crate::analysis::short::{ShortCase, ShortCircuit};
use crate::base::text::{counted, digits_for, grouped, number_to, percent, truth};
use crate::circuit::{Atom, Circuit, Node};
use crate::network::Cuboid;

/// The sides of a box that are written out for people.
const MOST_SIDES: usize = 12;

/// How often a rule gives the network's class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    /// On the rows that it was fitted and chosen on.
    pub fitted: f64,
    /// On rows that played no part in that.
    pub held_out: f64,
    /// The mean of that over the classes that the network gives them. A rule from an earlier release has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub balanced: Option<f64>,
    /// The number of those rows.
    pub held_out_rows: usize,
    /// The classes that the network gives some rows but none of those, and that `balanced` therefore leaves out.
    #[serde(default)]
    pub untested_classes: usize,
}

/// What came of comparing a circuit with its network, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// Such as "In this box, this network is exactly an OR of 12 linear classifiers."
    pub claim: String,
    /// The verdict and its scope, such as "verified in this box".
    pub badge: String,
    /// How the circuit was found.
    pub note: String,
    /// The box, if the claim is about one.
    pub bounds: Option<Cuboid>,
}

/// How a statement stands to its network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// It is a short rule, which approximates the network.
    Rule {
        /// How well it does so.
        agreement: Agreement,
        /// Whether its rows were drawn evenly from the ranges, for want of a table.
        is_from_ranges: bool,
    },
    /// It is a circuit that was compared with the network region by region.
    Circuit(Comparison),
}

/// An exact circuit or a short rule over a classifier's columns and classes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    /// The names of the files that it came from.
    pub source: String,
    /// Its columns and classes.
    pub schema: Schema,
    /// How far each input varies.
    pub ranges: Vec<[f64; 2]>,
    /// Cases that are asked in turn. An exact circuit is one case, for the second of two classes.
    pub circuit: ShortCircuit,
    /// What may be claimed of it.
    pub standing: Standing,
}

impl Statement {
    /// A circuit that is True for the second of two classes.
    pub(crate) fn of_circuit(
        source: String,
        schema: Schema,
        ranges: Vec<[f64; 2]>,
        circuit: Circuit,
        comparison: Comparison,
    ) -> Self {
        let circuit = ShortCircuit { cases: vec![ShortCase { class: 1, circuit }], otherwise: 0 };
        Self { source, schema, ranges, circuit, standing: Standing::Circuit(comparison) }
    }

    /// The name of the class of a row, which has a cell for each column.
    ///
    /// # Errors
    ///
    /// If a cell that it needs is missing and has no filling, or is not a value of its column.
    pub fn classify(&self, cells: &[Cell]) -> Result<&str, NoAnswer> {
        Ok(&self.schema.classes[self.circuit.class(&self.needed_schema().reader().read(cells)?)])
    }

    /// Its schema, in which a rule needs only the columns that it reads. A claim about a box needs them all.
    pub fn needed_schema(&self) -> Schema {
        self.schema.clone().reading_only(|input| !self.is_rule() || self.reads(input))
    }

    /// Whether it is a short rule.
    pub fn is_rule(&self) -> bool {
        matches!(self.standing, Standing::Rule { .. })
    }

    /// Whether it is one circuit, which is True for the second of two classes.
    pub fn is_one_circuit(&self) -> bool {
        matches!(
            (&self.circuit.cases[..], self.circuit.otherwise, self.schema.classes.len()),
            ([ShortCase { class: 1, .. }], 0, 2)
        )
    }

    /// What came of comparing it with its network, unless it is a short rule.
    pub fn comparison(&self) -> Option<&Comparison> {
        if let Standing::Circuit(comparison) = &self.standing { Some(comparison) } else { None }
    }

    /// The box in which it is claimed to hold, if there is one.
    pub fn bounds(&self) -> Option<&Cuboid> {
        self.comparison()?.bounds.as_ref()
    }

    /// The atoms of all its cases.
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.circuit.cases.iter().flat_map(|case| case.circuit.atoms())
    }

    fn reads(&self, input: usize) -> bool {
        self.atoms().any(|atom| atom.weights[input] != 0.0)
    }

    /// The columns that some atom reads, with their inputs.
    pub fn used_columns(&self) -> impl Iterator<Item = (&Column, Range<usize>)> {
        self.schema.spans().filter(|(_, inputs)| inputs.clone().any(|input| self.reads(input)))
    }

    /// The same statement, with nothing left of the columns that it does not read.
    pub fn narrowed(&self) -> Self {
        let inputs: Vec<usize> = self.used_columns().flat_map(|(_, inputs)| inputs).collect();
        let columns = self.used_columns().map(|(column, _)| column.clone()).collect();
        let mut circuit = self.circuit.clone();
        let narrowed = |atom: &Atom| Atom { weights: inputs.iter().map(|&at| atom.weights[at]).collect(), ..*atom };
        circuit.cases.iter_mut().for_each(|case| case.circuit = case.circuit.with_atoms(narrowed));
        Self {
            source: self.source.clone(),
            schema: Schema { columns, classes: self.schema.classes.clone(), label: String::new() },
            ranges: inputs.iter().map(|&input| self.ranges[input]).collect(),
            circuit,
            standing: self.standing.clone(),
        }
    }

    /// What may be said of it, in one sentence.
    pub fn claim(&self) -> String {
        match &self.standing {
            Standing::Circuit(Comparison { claim, badge, .. }) => format!("{claim} ({badge})"),
            &Standing::Rule {
                agreement: Agreement { held_out, balanced, held_out_rows, untested_classes, .. },
                is_from_ranges,
            } => {
                let rows =
                    if is_from_ranges { "points drawn evenly from the inputs' ranges, which" } else { "rows that" };
                let [share, count] = [percent(held_out), grouped(held_out_rows)];
                let by_class =
                    balanced.map(|share| format!(", and on {} class by class", percent(share))).unwrap_or_default();
                let untested = match untested_classes {
                    0 => String::new(),
                    count => {
                        format!(" The network gives {count} of its classes to none of them, so that much is untested.")
                    }
                };
                format!(
                    "An approximation: it agrees with the network on {share} of {count} {rows} played no part in making it{by_class}.{untested}"
                )
            }
        }
    }

    /// Sentences to print above it. The first is a title.
    pub fn caption(&self) -> Vec<String> {
        let Some(Comparison { note, .. }) = self.comparison() else {
            let title = format!("A short circuit of {} for {}.", counted(self.circuit.atoms(), "atom"), self.source);
            return vec![title, self.claim()];
        };
        let sides = match &self.schema.classes[..] {
            [no, yes] if [no, yes] != [false, true].map(truth) => format!(" True: {yes}. False: {no}."),
            _ => String::new(),
        };
        let origin = format!("From {}.{sides}", self.source);
        [self.claim(), note.clone()].into_iter().chain(self.box_in_words()).chain([origin]).collect()
    }

    /// Its box as a sentence, if it has one.
    pub fn box_in_words(&self) -> Option<String> {
        let Cuboid { min, max } = self.bounds()?;
        let side = |(input, name): (usize, &String)| {
            let digits = digits_for(min[input].midpoint(max[input]), max[input] - min[input]);
            let [low, high] = [min[input], max[input]].map(|end| number_to(end, digits));
            format!("{name} from {low} to {high}")
        };
        let mut sides: Vec<String> = self.schema.input_names().iter().enumerate().take(MOST_SIDES).map(side).collect();
        sides.extend((min.len() > MOST_SIDES).then(|| format!("and {}", counted(min.len() - MOST_SIDES, "more side"))));
        Some(format!("The box, rounded: {}.", sides.join(", ")))
    }

    /// Whether one from outside has parts that fit each other.
    pub(crate) fn is_sound(&self) -> bool {
        let inputs = self.ranges.len();
        let ShortCircuit { cases, otherwise } = &self.circuit;
        let is_range = |&[low, high]: &[f64; 2]| low <= high && (high - low).is_finite();
        self.schema.fits(inputs, self.schema.classes.len())
            && self.ranges.iter().all(is_range)
            && self.bounds().is_none_or(|bounds| [bounds.min.len(), bounds.max.len()] == [inputs; 2])
            && cases.iter().map(|case| case.class).chain([*otherwise]).all(|class| class < self.schema.classes.len())
            && cases.iter().all(|case| case.circuit.is_well_formed(inputs))
            && self.used_columns().all(|(column, _)| column.is_read())
            && match self.standing {
                Standing::Rule { agreement: Agreement { held_out, balanced, .. }, .. } => {
                    balanced.iter().chain([&held_out]).all(|share| (0.0..=1.0).contains(share)) && self.is_short()
                }
                Standing::Circuit(_) => true,
            }
    }

    /// Whether its words are as short as a rule's must be.
    fn is_short(&self) -> bool {
        let circuits = || self.circuit.cases.iter().map(|case| &case.circuit);
        let has_few_terms = |atom: &Atom| match self.reading(atom) {
            super::AtomReading::Sum(sum) => (1..=MOST_RULE_TERMS).contains(&sum.terms.len()),
            super::AtomReading::Values { .. } => true,
        };
        circuits().map(|circuit| circuit.size().uses.max(1)).fold(0, usize::saturating_add) <= MOST_RULE_ATOMS
            && circuits().all(is_tree)
            && self.atoms().all(has_few_terms)
    }
}

/// Whether each node but the last feeds just one gate, and each gate joins something.
fn is_tree(circuit: &Circuit) -> bool {
    let mut fed: Vec<usize> = circuit.nodes().flat_map(|(_, node)| node.inputs()).map(|input| input.index()).collect();
    fed.sort_unstable();
    let joins = |node: &Node| matches!(node, Node::Atom(_)) || node.inputs().len() >= 2;
    fed.into_iter().eq(0..circuit.root().index()) && circuit.nodes().all(|(_, node)| joins(node))
}
