//! A laid-out circuit as SVG path data, in the units of its layout.

use std::fmt::Write;

use super::layout::{COLUMN, CircuitLayout, NodeSlot, ROW, TAG, TILE};
use crate::analysis::plane::CircuitSplitter;
use crate::base::geometry::{Bounds, Point};
use crate::circuit::Circuit;

/// Thumbnails are drawn in whole numbers up to this, which keeps their paths short.
pub const THUMBNAIL_UNITS: f64 = 440.0;

/// For each slot, the part of the box where its node is True.
pub fn thumbnails(circuit: &Circuit, layout: &CircuitLayout, bounds: &Bounds) -> Vec<String> {
    let mut splitter = CircuitSplitter::for_pictures(circuit, *bounds, THUMBNAIL_UNITS / 2.0);
    let thumbnail = |slot: &NodeSlot| {
        let mut path = String::new();
        for polygon in splitter.picture(slot.node, bounds).iter() {
            for (index, vertex) in polygon.iter().enumerate() {
                let [across, up] = bounds.shares(vertex.point());
                step(
                    &mut path,
                    if index == 0 { 'M' } else { 'L' },
                    &[[across, 1.0 - up].map(|share| share * THUMBNAIL_UNITS)],
                );
            }
            path.push('Z');
        }
        path
    };
    layout.slots.iter().map(thumbnail).collect()
}

/// The wires from some slots up to their gates.
pub fn wires(layout: &CircuitLayout, include: impl Fn(&NodeSlot) -> bool) -> String {
    let mut path = String::new();
    for slot in layout.slots.iter().filter(|slot| include(slot)) {
        let Some(parent) = slot.parent.map(|parent| &layout.slots[parent]) else { continue };
        let from = [parent.at[0], parent.at[1] + TILE + TAG];
        let [x, y] = slot.at;
        let first_row = parent.at[1] + ROW;
        // A wire to a lower row of a block runs down the gap beside its column.
        let lane = if y > first_row { x - COLUMN / 2.0 } else { x };
        let middle = (from[1] + first_row) / 2.0;
        step(&mut path, 'M', &[from]);
        step(&mut path, 'C', &[[from[0], middle + 3.0], [lane, middle - 5.0], [lane, first_row]]);
        if y > first_row {
            step(&mut path, 'L', &[[lane, y - 18.0]]);
            step(&mut path, 'C', &[[lane, y - 4.0], [x, y - 16.0], [x, y]]);
        }
    }
    path
}

/// A disc on the top edge of each of some slots.
pub fn discs(layout: &CircuitLayout, include: impl Fn(&NodeSlot) -> bool) -> String {
    marks(layout, include, "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0")
}

/// A + or a − for those discs.
pub fn signs(layout: &CircuitLayout, value: bool, include: impl Fn(&NodeSlot) -> bool) -> String {
    marks(layout, include, if value { "m-3 0h6m-3-3v6" } else { "m-3 0h6" })
}

/// A frame around each of some slots.
pub fn frames(layout: &CircuitLayout, include: impl Fn(&NodeSlot) -> bool) -> String {
    let half = TILE / 2.0 + 1.5;
    let side = TILE + 3.0;
    marks(layout, include, &format!("m-{half} -1.5h{side}v{side}h-{side}z"))
}

fn marks(layout: &CircuitLayout, include: impl Fn(&NodeSlot) -> bool, mark: &str) -> String {
    let mut path = String::new();
    for slot in layout.slots.iter().filter(|slot| include(slot)) {
        step(&mut path, 'M', &[slot.at]);
        path += mark;
    }
    path
}

fn step(path: &mut String, command: char, points: &[Point]) {
    path.push(command);
    for [x, y] in points {
        let _ = write!(path, "{} {} ", x.round() as i32, y.round() as i32);
    }
}
