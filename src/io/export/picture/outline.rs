//! A circuit of any number of inputs, as an indented tree of inequalities.

use super::{LINE, SQUARE, SvgDocument, body_text};
use crate::base::text::{counted, grouped, truth};
use crate::circuit::{Circuit, Node, Op};
use crate::classifier::{Digits, Statement};
use crate::draw::layout::{CircuitLayout, Folding};
use crate::draw::palette::Colour;
use crate::draw::svg::Paint;

const WIDTH: f64 = 900.0;
const INDENT: f64 = 22.0;
const COUNT_WIDTH: f64 = 64.0;
const MAX_ATOMS: usize = 150;

/// Everything open if that shows at most so many atoms. Otherwise the smallest gates open until about that many show.
pub fn folding_for(circuit: &Circuit, atoms: usize) -> Folding {
    let uses = circuit.uses();
    let mut folding = Folding { all: Some(circuit.size().uses <= atoms), chosen: Vec::new() };
    for _ in 0..atoms {
        let slots = CircuitLayout::of(circuit, &folding, [0.0; 2]).slots;
        let shown = slots.iter().filter(|slot| circuit.node(slot.node).inputs().is_empty()).count();
        let closed = slots.iter().filter(|slot| !slot.open && !circuit.node(slot.node).inputs().is_empty());
        match closed.min_by_key(|slot| uses[slot.node.index()]) {
            Some(slot) if shown < atoms => folding.choose(slot.path, true),
            _ => break,
        }
    }
    folding
}

/// The statement is one circuit. `accepted` holds, for each node, the False and the True rows on which it is True. It is empty if there are none.
pub fn outline(statement: &Statement, accepted: &[[usize; 2]]) -> String {
    let circuit = &statement.circuit.cases[0].circuit;
    let layout = CircuitLayout::of(circuit, &folding_for(circuit, MAX_ATOMS), [0.0; 2]);
    let mut document = SvgDocument::new(WIDTH, &statement.caption());
    let mut middles = Vec::new();
    let mut wires = String::new();
    for slot in &layout.slots {
        let left = slot.depth.min(20) as f64 * INDENT;
        let middle = document.bottom + LINE / 2.0;
        middles.push(middle);
        if let Some(parent) = slot.parent {
            wires += &format!("M{} {}V{middle}h{}", left - INDENT + 6.0, middles[parent] + 9.0, INDENT - 11.0);
        }
        for (value, colour) in [(true, Colour::TRUE), (false, Colour::FALSE)] {
            let Some(counts) = accepted.get(slot.node.index()) else { continue };
            let right = WIDTH - if value { COUNT_WIDTH } else { 0.0 };
            let words = format!("{} {}", grouped(counts[usize::from(value)]), if value { '+' } else { '−' });
            document.svg.text([right, middle + 4.0], &body_text(colour).ending(), &words);
        }
        let words = match circuit.node(slot.node) {
            Node::Atom(atom) => statement.condition(atom, Digits::Few),
            Node::Gate(op, inputs) if inputs.is_empty() => format!("Always {}", truth(op.neutral())),
            Node::Gate(op, _) if !slot.open => {
                format!("{} of {}, folded", op.name(), counted(circuit.atoms_under(slot.node).count(), "atom"))
            }
            Node::Gate(op, _) => format!("{}: {} of these", op.name(), if *op == Op::And { "all" } else { "any" }),
        };
        document.paragraph(left, WIDTH - 2.0 * COUNT_WIDTH, Colour::INK, &words);
        document.bottom += 4.0;
    }
    document.svg.path(&wires, &Paint::line(Colour::WIRE, 1.0));
    document.bottom += 10.0;
    if !accepted.is_empty() {
        let rows = |value: bool, sign| {
            format!("{sign} rows of {} that the node accepts", statement.schema.classes[usize::from(value)])
        };
        document.legend(&[
            (SQUARE, Paint::fill(Colour::TRUE), rows(true, '+')),
            (SQUARE, Paint::fill(Colour::FALSE), rows(false, '−')),
        ]);
    }
    document.paragraph(0.0, WIDTH, Colour::QUIET, "Numbers are rounded.");
    document.finish()
}
