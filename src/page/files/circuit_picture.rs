//! The Lab's circuit: a tree of thumbnails, and below it each atom's inequality.

use crate::base::geometry::Point;
use crate::base::job::Limit;
use crate::base::text::{counted, grouped};
use crate::circuit::{Atom, Node, NodeId};
use crate::classifier::{Digits, Statement};
use crate::draw::layout::{CircuitLayout, Folding, TAG, TILE};
use crate::draw::palette::Colour;
use crate::draw::paths::{THUMBNAIL_UNITS, thumbnails, wires};
use crate::draw::svg::{Paint, rectangle};
use crate::io::export::picture::{SQUARE, SvgDocument, width_of};
use crate::page::lab::explain::inequality;
use crate::page::lab::frame::Frame;

/// Gates that the user has left alone open while the tree fits in this.
const ROOM: Point = [1100.0, 900.0];
const LEAST_WIDTH: f64 = 680.0;
const MAX_LISTED: usize = 200;

/// `statement` is the frame's.
pub fn circuit(statement: &Statement, frame: &Frame, folding: &Folding) -> Result<String, Limit> {
    let circuit = frame.shown().map_err(Limit::clone)?.finding.circuit();
    let layout = CircuitLayout::of(circuit, folding, ROOM);
    let names = crate::io::export::wires(circuit);
    let uses = circuit.uses();
    let scale = (LEAST_WIDTH / layout.size[0]).clamp(1.0, 1.6);
    let mut document = SvgDocument::new(layout.size[0].max(LEAST_WIDTH), &statement.caption());
    let left = (document.width - scale * layout.size[0]) / 2.0;
    document.svg.open(&[("transform", &format!("translate({left:.1} {}) scale({scale:.3})", document.bottom))]);
    let tag = |colour| Paint::words(colour, 10.0).centred();
    document.svg.path(&wires(&layout, |_| true), &Paint::line(Colour::WIRE, 1.2));
    let mut has_closed = false;
    for (slot, thumbnail) in layout.slots.iter().zip(thumbnails(circuit, &layout, &frame.question.data.bounds)) {
        let [x, y] = [slot.at[0] - TILE / 2.0, slot.at[1]];
        let tile = rectangle([x, y], [TILE; 2]);
        document.svg.path(&tile, &Paint::fill(Colour::FALSE_FILL));
        let placed = format!("translate({x} {y}) scale({})", TILE / THUMBNAIL_UNITS);
        document.svg.path(&thumbnail, &Paint::fill(Colour::TRUE_TILE).with("transform", placed));
        document.svg.path(&tile, &Paint::line(Colour::QUIET, 0.8));
        let below = [slot.at[0], y + TILE + TAG - 3.0];
        match circuit.node(slot.node) {
            Node::Gate(op, inputs) if !inputs.is_empty() => {
                has_closed |= !slot.open;
                let count = if slot.open { String::new() } else { format!(" {}", grouped(uses[slot.node.index()])) };
                document.svg.path(&rectangle([x, y + TILE], [TILE, TAG]), &Paint::fill(Colour::INK));
                document.svg.text(below, &tag(Colour::PAPER).bold(), &format!("{}{count}", op.name()));
            }
            _ => document.svg.text(below, &tag(Colour::INK), &names[slot.node.index()]),
        }
    }
    document.svg.close();
    document.bottom += scale * layout.size[1] + 8.0;

    let units = &frame.question.units;
    document.legend(&[
        (SQUARE, Paint::fill(Colour::TRUE_TILE), "the node is True".to_owned()),
        (SQUARE, Paint::fill(Colour::FALSE_FILL), "the node is False".to_owned()),
    ]);
    let [across, up] = units.names();
    let folded = if has_closed { " A number on a gate counts the atoms folded under it." } else { "" };
    let upright = if units.has_one_input { String::new() } else { format!(" and {up} up") };
    document.paragraph(
        0.0,
        document.width,
        Colour::QUIET,
        &format!("Each tile is the box, with {across} across{upright}.{folded}"),
    );
    document.bottom += 8.0;
    let is_drawn = |id| layout.slots.iter().any(|slot| slot.node == id);
    let atoms: Vec<_> = circuit.atoms_under(circuit.root()).filter(|(id, _)| is_drawn(*id)).collect();
    let entry = |(id, atom): &(NodeId, &Atom)| {
        let words = match units.is_scaled() && !units.has_one_input {
            true => statement.condition(&units.outer_map(atom.line()).into(), Digits::Few),
            false => inequality(units, atom.line(), true),
        };
        format!("{}: {words}", names[id.index()])
    };
    let mut entries: Vec<String> = atoms.iter().take(MAX_LISTED).map(entry).collect();
    entries
        .extend((atoms.len() > MAX_LISTED).then(|| format!("and {}", counted(atoms.len() - MAX_LISTED, "more atom"))));
    in_columns(&mut document, &entries);
    Ok(document.finish())
}

fn in_columns(document: &mut SvgDocument, entries: &[String]) {
    let longest = entries.iter().map(|entry| width_of(entry)).fold(0.0, f64::max);
    let columns = ((document.width / (longest + 14.0)) as usize).max(1);
    let top = document.bottom;
    let width = document.width / columns as f64;
    let mut bottom = document.bottom;
    for (column, entries) in entries.chunks(entries.len().div_ceil(columns).max(1)).enumerate() {
        document.bottom = top;
        let left = column as f64 * width;
        entries.iter().for_each(|entry| document.paragraph(left, left + width, Colour::INK, entry));
        bottom = bottom.max(document.bottom);
    }
    document.bottom = bottom;
}
