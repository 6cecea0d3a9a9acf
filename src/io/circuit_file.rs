//! Reads a circuit back from a report, a proof or a short rule, to run it. See docs/formats.md.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::table::WantedColumns;
use crate::circuit::{Atom, CompileError, Margin, NetworkCompiler, Op};
use crate::network::{Cuboid, Network};

#[derive(Debug, thiserror::Error)]
pub enum CircuitFileError {
    #[error("this is not a report, a proof or a short rule in JSON ({0}): give what analyze, prove or shorten prints")]
    Json(#[from] serde_json::Error),
    #[error("it holds no circuit: give what analyze, prove or shorten prints")]
    NoCircuit,
    #[error("it has format version {0}, and this release reads up to 1: update Sigma Zero")]
    Version(u64),
    #[error("its circuit is malformed: {0}")]
    Malformed(&'static str),
}

#[derive(Deserialize)]
struct WrittenCircuit {
    atoms: Vec<Atom>,
    gates: Vec<WrittenGate>,
    output: Value,
}

#[derive(Deserialize)]
struct WrittenGate {
    op: Op,
    inputs: Vec<Value>,
}

/// Wires are places in a list of False, True, the atoms and the gates.
struct WiredCircuit {
    atoms: Vec<Atom>,
    gates: Vec<(Op, Vec<usize>)>,
    output: usize,
}

/// Circuits that are asked in turn. The first that is True gives the class.
pub struct CircuitFile {
    /// It has no inputs if the circuit is a constant that names none.
    pub columns: WantedColumns,
    /// Where the circuit is claimed to hold, if that is a box.
    pub bounds: Option<Cuboid>,
    cases: Vec<(usize, WiredCircuit)>,
    otherwise: usize,
}

impl CircuitFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, CircuitFileError> {
        let file: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)?;
        if let Some(version @ 2..) = file["version"].as_u64() {
            return Err(CircuitFileError::Version(version));
        }
        let names = |field: &str| {
            let refusal = CircuitFileError::Malformed("classes and input_names must be lists of text");
            Option::<Vec<String>>::deserialize(&file[field]).map_err(|_| refusal)
        };
        let mut classes = names("classes")?.unwrap_or_default();
        let mut cases = Vec::new();
        let mut otherwise = 0;
        let mut bounds = None;
        if let Some(written) = file["cases"].as_array() {
            let mut place_of = |class: &Value| {
                let class = String::deserialize(class)?;
                let place = classes.iter().position(|known| *known == class).unwrap_or(classes.len());
                classes.extend((place == classes.len()).then_some(class));
                Ok::<_, CircuitFileError>(place)
            };
            for case in written {
                cases.push((place_of(&case["class"])?, WiredCircuit::of(&case["circuit"])?));
            }
            otherwise = place_of(&file["otherwise"])?;
            if file["classes"].is_null() && classes.len() == 2 && is_before(&classes[1], &classes[0]) {
                classes.reverse();
                otherwise = 1 - otherwise;
                cases.iter_mut().for_each(|(class, _)| *class = 1 - *class);
            }
        } else {
            let exact = ["minimal", "paper", "points"].map(|form| &file["circuits"][form]);
            let mut places = [&file["shown"]].into_iter().chain(exact).chain([&file["circuit"], &file]);
            let circuit = places.find(|place| place["atoms"].is_array()).ok_or(CircuitFileError::NoCircuit)?;
            cases.push((1, WiredCircuit::of(circuit)?));
            classes = Some(classes).filter(|own| own.len() == 2).unwrap_or(vec!["0".to_owned(), "1".to_owned()]);
            let domain =
                [&file["domain"], &file["network"]["domain"]].into_iter().find_map(|own| Cuboid::deserialize(own).ok());
            bounds = domain.filter(|_| circuit["scope"] == "box" || circuit["scope"] == "cover");
        }
        let mut widths = cases.iter().flat_map(|(_, circuit)| &circuit.atoms).map(|atom| atom.weights.len());
        let numbered = |width: usize| (0..width).map(|input| format!("x{input}")).collect();
        let width = widths.clone().next().or(bounds.as_ref().map(Cuboid::inputs)).unwrap_or(0);
        let inputs = names("input_names")?.unwrap_or_else(|| numbered(width));
        if widths.any(|width| width != inputs.len()) {
            return Err(CircuitFileError::Malformed("each atom needs one weight for each input"));
        }
        let fills = BTreeMap::deserialize(&file["fills"]).unwrap_or_default();
        Ok(Self { columns: WantedColumns { inputs, classes, fills }, bounds, cases, otherwise })
    }

    /// A place among the classes.
    pub fn class(&self, input: &[f64]) -> usize {
        self.cases.iter().find(|(_, circuit)| circuit.holds(input)).map_or(self.otherwise, |(class, _)| *class)
    }

    /// A network with the same classes. For two it has one output, which is True for the second.
    pub fn compiled(&self) -> Result<Network, CompileError> {
        let mut compiler = NetworkCompiler::new(self.columns.inputs.len().max(1));
        let cases: Vec<_> = self.cases.iter().map(|(class, own)| (*class, own.margin(&mut compiler))).collect();
        let classes = self.columns.classes.len();
        // A class is given where one of its cases holds, and no earlier case of another class does.
        let mut margin_of = |class: usize| {
            let mut later = (class == self.otherwise).then(|| compiler.gate(Op::And, []));
            let mut is_constant = true;
            for &(own, margin) in cases.iter().rev() {
                let (op, margin) = if own == class { (Op::Or, margin) } else { (Op::And, margin.opposite()) };
                if !is_constant || later.is_some() == (op == Op::And) {
                    later = Some(compiler.gate(op, [margin].into_iter().chain(later.filter(|_| !is_constant))));
                    is_constant = false;
                }
            }
            later.unwrap_or_else(|| compiler.gate(Op::Or, []))
        };
        let outputs: Vec<_> = if classes > 2 { 0..classes } else { 1..2 }.map(&mut margin_of).collect();
        compiler.finish(&outputs)
    }
}

/// In the order of a table's labels: numbers by size, and words by their letters.
fn is_before(first: &str, second: &str) -> bool {
    first.parse::<f64>().ok().zip(second.parse::<f64>().ok()).map_or(first < second, |(first, second)| first < second)
}

impl WiredCircuit {
    fn of(circuit: &Value) -> Result<Self, CircuitFileError> {
        let WrittenCircuit { atoms, gates, output } = WrittenCircuit::deserialize(circuit)?;
        let place = |wire: &Value, earlier_gates: usize| {
            let numbered = |letter: char, count: usize| {
                wire.as_str()?.strip_prefix(letter)?.parse().ok().filter(|&place: &usize| place < count)
            };
            let place = wire.as_bool().map(usize::from).or(numbered('a', atoms.len()).map(|atom| 2 + atom));
            place
                .or(numbered('g', earlier_gates).map(|gate| 2 + atoms.len() + gate))
                .ok_or(CircuitFileError::Malformed("a wire must name an atom or an earlier gate"))
        };
        let wired = |(own, gate): (usize, &WrittenGate)| {
            Ok((gate.op, gate.inputs.iter().map(|wire| place(wire, own)).collect::<Result<_, _>>()?))
        };
        let output = place(&output, gates.len())?;
        let gates = gates.iter().enumerate().map(wired).collect::<Result<_, CircuitFileError>>()?;
        Ok(Self { atoms, gates, output })
    }

    fn margin(&self, compiler: &mut NetworkCompiler) -> Margin {
        let mut margins = [Op::Or, Op::And].map(|op| compiler.gate(op, [])).to_vec();
        margins.extend(self.atoms.iter().map(|atom| compiler.atom(atom)));
        for (op, wires) in &self.gates {
            margins.push(compiler.gate(*op, wires.iter().map(|&wire| margins[wire])));
        }
        margins[self.output]
    }

    fn holds(&self, input: &[f64]) -> bool {
        let mut values = vec![false, true];
        values.extend(self.atoms.iter().map(|atom| atom.value(input) >= 0.0));
        for (op, wires) in &self.gates {
            let is_decided = wires.iter().any(|&wire| values[wire] != op.neutral());
            values.push(is_decided != op.neutral());
        }
        values[self.output]
    }
}
