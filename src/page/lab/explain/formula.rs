//! Atoms and gates as formulas and in words. Numbers are rounded, as a rule to three digits.

use crate::base::geometry::{Line, Point};
use crate::base::text::{counted, number_to, sum, truth};
use crate::circuit::{Circuit, Node, NodeId, Op};
use crate::data::Units;

/// Atoms written out before a formula falls back on counting them.
pub(super) const FORMULA_ATOMS: usize = 24;

/// A node's line, if it is an atom.
pub fn line_of(circuit: &Circuit, node: NodeId) -> Option<Line> {
    if let Node::Atom(atom) = circuit.node(node) { Some(atom.line()) } else { None }
}

pub fn coordinates(units: &Units, point: Point) -> String {
    let [x, y] = units.outer(point).map(|coordinate| number_to(coordinate, units.digits()));
    if units.has_one_input { format!("{} = {x}", units.names()[0]) } else { format!("({x}, {y})") }
}

pub fn affine(units: &Units, map: Line) -> String {
    let Line { a, b, c } = units.outer_map(map);
    let [x, y] = units.names();
    sum([(a, x), (b, y), (c, "")], units.digits())
}

/// Where an atom has the given value, such as "0.6x + 0.8y ≥ 2". In a user's units, the feature that weighs more
/// gets the factor 1.
pub fn inequality(units: &Units, line: Line, value: bool) -> String {
    let outer = units.outer_map(line);
    let unit = if line.a.abs() > line.b.abs() { outer.a } else { outer.b };
    let (Line { a, b, c }, is_turned) = match outer {
        Line { a, b, c } if (units.is_scaled() || units.has_one_input) && unit != 0.0 => {
            (Line { a: a / unit, b: b / unit, c: c / unit }, unit < 0.0)
        }
        _ => (outer.unit().unwrap_or(outer), false),
    };
    let [x, y] = units.names();
    let relation = [["<", "≥"], [">", "≤"]][usize::from(is_turned)][usize::from(value)];
    format!("{} {relation} {}", sum([(a, x), (b, y)], units.digits()), number_to(-c, units.digits()))
}

/// The same in words, such as "above the line y = −0.75x + 2.5".
pub fn side(units: &Units, line: Line, value: bool) -> String {
    let Line { a, b, c } = units.outer_map(line);
    let [x, y] = units.names();
    if line.b.abs() >= line.a.abs() {
        let place = if (b > 0.0) == value { "above" } else { "below" };
        format!("{place} the line {y} = {}", sum([(-a / b, x), (-c / b, "")], units.digits()))
    } else {
        let place = if (a > 0.0) == value { "right of" } else { "left of" };
        let line = if units.has_one_input { "" } else { " the line" };
        format!("{place}{line} {x} = {}", sum([(-b / a, y), (-c / a, "")], units.digits()))
    }
}

pub fn formula(units: &Units, circuit: &Circuit, node: NodeId) -> String {
    write(units, circuit, &circuit.uses(), node, FORMULA_ATOMS)
}

fn write(units: &Units, circuit: &Circuit, uses: &[usize], node: NodeId, room: usize) -> String {
    let (op, inputs) = match circuit.node(node) {
        Node::Atom(atom) => return inequality(units, atom.line(), true),
        Node::Gate(op, inputs) if inputs.is_empty() => return truth(op.neutral()).to_owned(),
        Node::Gate(op, inputs) => (op, inputs),
    };
    let mut spare = room.saturating_sub(inputs.len());
    let mut parts = Vec::new();
    for &input in inputs.iter().take(room) {
        let size = uses[input.index()].max(1);
        parts.push(match circuit.node(input) {
            Node::Gate(inner, _) if size - 1 > spare => format!("({} of {})", inner.name(), counted(size, "atom")),
            _ => {
                spare -= size - 1;
                format!("({})", write(units, circuit, uses, input, size))
            }
        });
    }
    if inputs.len() > room {
        parts.push(format!("… {} more", inputs.len() - room));
    }
    parts.join(&format!(" {} ", op.name()))
}

/// A short name, such as "OR of 3 inputs".
pub fn node_name(units: &Units, circuit: &Circuit, node: NodeId) -> String {
    match circuit.node(node) {
        Node::Atom(atom) => format!("Atom {}", inequality(units, atom.line(), true)),
        Node::Gate(op, inputs) if inputs.is_empty() => format!("Always {}", truth(op.neutral())),
        Node::Gate(op, inputs) => format!("{} of {}", op.name(), counted(inputs.len(), "input")),
    }
}

pub fn in_words(units: &Units, circuit: &Circuit, node: NodeId) -> String {
    let (op, inputs) = match circuit.node(node) {
        Node::Atom(atom) => return format!("True {}.", side(units, atom.line(), true)),
        Node::Gate(op, inputs) if inputs.is_empty() => return format!("{} everywhere.", truth(op.neutral())),
        Node::Gate(op, inputs) => (*op, inputs),
    };
    let atom_side = |&input: &NodeId| Some(side(units, line_of(circuit, input)?, true));
    match inputs.iter().map(atom_side).collect::<Option<Vec<_>>>() {
        Some(sides) if sides.len() <= 3 => {
            format!("True {}.", sides.join(if op == Op::And { ", and also " } else { ", or else " }))
        }
        Some(sides) if op == Op::And => {
            format!("True on the True side of all {} lines at once: one convex patch.", sides.len())
        }
        Some(sides) => {
            format!("True on the True side of any of {} lines, so False on just one convex patch.", sides.len())
        }
        None if op == Op::And => {
            format!("True where all {} inputs are True: the overlap of their coloured areas.", inputs.len())
        }
        None => {
            format!(
                "True where at least one of its {} inputs is True: their coloured areas put together.",
                inputs.len()
            )
        }
    }
}
