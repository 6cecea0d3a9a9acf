//! Where a circuit's nodes go when it is drawn as a tree, with the output on top.
//!
//! Subtrees are pushed together until their outlines touch (Reingold and Tilford). A node that feeds several gates is
//! drawn under each.

use std::collections::VecDeque;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::geometry::Point;
use crate::circuit::{Circuit, NodeId};

/// The side of a node's thumbnail.
pub const TILE: f64 = 44.0;
/// A gate's name hangs this far below its thumbnail.
pub const TAG: f64 = 13.0;
pub const COLUMN: f64 = 52.0;
pub const ROW: f64 = 74.0;
pub const MARGIN: f64 = 10.0;
/// Below this scale a thumbnail can no longer be read.
pub const LEGIBLE_SCALE: f64 = 0.7;
pub const MAX_SLOTS: usize = 2000;
const USUAL_SLOTS: usize = 64;
/// A gate with more closed inputs than this shows them in several rows.
const LONGEST_ROW: usize = 10;

/// Names a place in the tree by the way there from the top, so that it outlasts a training step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TreePath(u32);

impl TreePath {
    pub const TOP: Self = Self(0x811c_9dc5);

    fn input(self, index: usize) -> Self {
        Self((self.0.rotate_left(5) ^ (index as u32 + 1)).wrapping_mul(0x9e37_79b1))
    }
}

/// Which gates the user wants open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Folding {
    /// Whether gates are open unless chosen otherwise. If not given, as many are open as fit legibly.
    pub all: Option<bool>,
    pub chosen: Vec<(TreePath, bool)>,
}

impl Folding {
    pub fn choose(&mut self, path: TreePath, open: bool) {
        self.chosen.retain(|(other, _)| *other != path);
        self.chosen.push((path, open));
    }

    fn choice(&self, path: TreePath) -> Option<bool> {
        self.chosen.iter().find(|(other, _)| *other == path).map(|(_, open)| *open)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeSlot {
    pub node: NodeId,
    pub path: TreePath,
    pub parent: Option<usize>,
    pub depth: usize,
    /// The middle of the thumbnail's top edge.
    pub at: Point,
    /// Whether its inputs are drawn.
    pub open: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CircuitLayout {
    /// Parents come first.
    pub slots: Vec<NodeSlot>,
    pub size: Point,
    /// Whether a gate was left closed because of [`MAX_SLOTS`].
    pub is_cut_short: bool,
}

impl CircuitLayout {
    /// `room` is the size of the panel, which decides how much opens by itself.
    pub fn of(circuit: &Circuit, folding: &Folding, room: Point) -> Self {
        let by_itself = if folding.all.is_none() { what_fits(circuit, room) } else { Vec::new() };
        let usual = |path| path == TreePath::TOP || folding.all.unwrap_or_else(|| by_itself.contains(&path));
        Self::with(circuit, &|path| folding.choice(path).unwrap_or_else(|| usual(path)))
    }

    /// The scale at which it just fills a panel.
    pub fn scale_in(&self, room: Point) -> f64 {
        (room[0] / self.size[0]).min(room[1] / self.size[1])
    }

    fn with(circuit: &Circuit, is_open: &dyn Fn(TreePath) -> bool) -> Self {
        let layout = Self { slots: Vec::with_capacity(USUAL_SLOTS), ..Self::default() };
        let mut placer =
            SlotPlacer { circuit, is_open, layout, promised: 1, contours: Vec::with_capacity(USUAL_SLOTS) };
        placer.subtree(circuit.root(), TreePath::TOP, None, 0);
        let SlotPlacer { mut layout, contours: outline, .. } = placer;
        let [left, right] = outline.iter().fold([0.0_f64; 2], |all, row| [all[0].min(row[0]), all[1].max(row[1])]);
        layout.shift(0..layout.slots.len(), [MARGIN + TILE / 2.0 - left, MARGIN]);
        layout.size =
            [right - left + TILE, (outline.len() - 1) as f64 * ROW + TILE + TAG].map(|size| size + 2.0 * MARGIN);
        layout
    }

    fn shift(&mut self, slots: Range<usize>, by: Point) {
        for slot in &mut self.slots[slots] {
            slot.at = [slot.at[0] + by[0], slot.at[1] + by[1]];
        }
    }
}

/// Opens gates from the top down, each if the drawing is still legible with it.
fn what_fits(circuit: &Circuit, room: Point) -> Vec<TreePath> {
    let mut open = Vec::new();
    let mut waiting = VecDeque::from([(circuit.root(), TreePath::TOP)]);
    // Each try lays the tree out again, and a panel has room for few gates.
    for _ in 0..120 {
        let Some((node, path)) = waiting.pop_front() else { break };
        open.push(path);
        if path != TreePath::TOP
            && CircuitLayout::with(circuit, &|path| open.contains(&path)).scale_in(room) < LEGIBLE_SCALE
        {
            open.pop();
            continue;
        }
        let inputs = circuit.node(node).inputs().iter().enumerate();
        let gates = inputs.filter(|(_, input)| !circuit.node(**input).inputs().is_empty());
        waiting.extend(gates.map(|(index, &input)| (input, path.input(index))));
    }
    open
}

struct SlotPlacer<'a> {
    circuit: &'a Circuit,
    is_open: &'a dyn Fn(TreePath) -> bool,
    layout: CircuitLayout,
    /// Slots that are placed or that an open gate still needs.
    promised: usize,
    /// The left and right end of each row, for one unfinished subtree after another. One stack saves allocating.
    contours: Vec<[f64; 2]>,
}

impl SlotPlacer<'_> {
    fn wants_open(&self, node: NodeId, path: TreePath) -> bool {
        !self.circuit.node(node).inputs().is_empty() && (self.is_open)(path)
    }

    /// Places a subtree with its top at x = 0, and adds its rows to the contours.
    fn subtree(&mut self, node: NodeId, path: TreePath, parent: Option<usize>, depth: usize) {
        let gate_slot = self.layout.slots.len();
        let inputs = self.circuit.node(node).inputs();
        let wants_open = self.wants_open(node, path);
        let open = wants_open && self.promised + inputs.len() <= MAX_SLOTS;
        self.layout.is_cut_short |= wants_open && !open;
        self.layout.slots.push(NodeSlot { node, path, parent, depth, at: [0.0, depth as f64 * ROW], open });
        self.contours.push([0.0; 2]);
        if !open {
            return;
        }
        self.promised += inputs.len();

        let below = self.contours.len();
        let children = inputs.iter().enumerate().map(|(index, &input)| (input, path.input(index)));
        let may_share_rows = |&(input, path): &_| inputs.len() > LONGEST_ROW && !self.wants_open(input, path);
        let closed: Vec<_> = children.clone().filter(may_share_rows).collect();
        let has_tray = closed.len() > LONGEST_ROW;
        if has_tray {
            self.tray(&closed, gate_slot, depth + 1);
        }
        for (input, path) in children {
            if !has_tray || self.wants_open(input, path) {
                let (first, outline) = (self.layout.slots.len(), self.contours.len());
                self.subtree(input, path, Some(gate_slot), depth + 1);
                let offset = self.join(below, outline);
                self.layout.shift(first..self.layout.slots.len(), [offset, 0.0]);
            }
        }
        let middle = (self.contours[below][0] + self.contours[below][1]) / 2.0;
        self.layout.shift(gate_slot + 1..self.layout.slots.len(), [-middle, 0.0]);
        self.contours[below..].iter_mut().for_each(|row| *row = row.map(|end| end - middle));
    }

    /// Makes one of the last two contours, which start at these rows. Returns how far the second moved to the right.
    fn join(&mut self, first: usize, second: usize) -> f64 {
        let (known, added) = self.contours[first..].split_at_mut(second - first);
        let offset = known.iter().zip(&*added).map(|(left, right)| left[1] + COLUMN - right[0]).fold(0.0, f64::max);
        added.iter_mut().for_each(|row| *row = row.map(|end| end + offset));
        known.iter_mut().zip(&*added).for_each(|(known, added)| known[1] = added[1]);
        let shared = known.len().min(added.len());
        self.contours.drain(second..second + shared);
        offset
    }

    /// Places closed nodes in a block of rows.
    fn tray(&mut self, nodes: &[(NodeId, TreePath)], parent: usize, depth: usize) {
        let rows = nodes.len().div_ceil(LONGEST_ROW.max((2 * nodes.len()).isqrt()));
        let columns = nodes.len().div_ceil(rows);
        for (index, &(node, path)) in nodes.iter().enumerate() {
            let at = [(index % columns) as f64 * COLUMN, (depth + index / columns) as f64 * ROW];
            self.layout.slots.push(NodeSlot { node, path, parent: Some(parent), depth, at, open: false });
        }
        self.contours.extend(vec![[0.0, (columns - 1) as f64 * COLUMN]; nodes.len().div_ceil(columns)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Analysed, case};

    const ROOM: Point = [590.0, 450.0];

    #[test]
    fn nodes_never_overlap_and_inputs_lie_below_their_gate() {
        let analysed = Analysed::of_case("arch-ii-data-iii");
        for circuit in [analysed.minimal().circuit(), analysed.paper().circuit()] {
            let layout = CircuitLayout::of(circuit, &Folding { all: Some(true), ..Folding::default() }, ROOM);
            assert_eq!(layout.slots.iter().filter(|slot| !slot.open).count(), circuit.size().uses);
            for (index, slot) in layout.slots.iter().enumerate() {
                assert!((0..2).all(|axis| slot.at[axis] > 0.0 && slot.at[axis] < layout.size[axis]));
                assert!(slot.parent.is_none_or(|parent| layout.slots[parent].at[1] < slot.at[1]));
                let is_apart = |other: &NodeSlot| other.at[1] != slot.at[1] || (other.at[0] - slot.at[0]).abs() > TILE;
                assert!(layout.slots[..index].iter().all(|other| is_apart(other) && other.path != slot.path));
            }
        }
    }

    #[test]
    fn a_large_circuit_opens_collapsed_and_legible_until_the_user_says_otherwise() {
        let (network, domain) = case("arch-ii-data-iii");
        let paper = Analysed::new(&network, domain).paper();
        let circuit = paper.circuit();
        let layout = CircuitLayout::of(circuit, &Folding::default(), ROOM);
        assert!(layout.scale_in(ROOM) >= LEGIBLE_SCALE && layout.slots.len() < circuit.size().uses / 3);

        let closed =
            layout.slots.iter().find(|slot| !slot.open && !circuit.node(slot.node).inputs().is_empty()).unwrap();
        let opened = CircuitLayout::of(circuit, &Folding { all: None, chosen: [(closed.path, true)].into() }, ROOM);
        assert_eq!(opened.slots.len(), layout.slots.len() + circuit.node(closed.node).inputs().len());
    }
}
