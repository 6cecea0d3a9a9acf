//! M_n laid out for drawing: every gate for n ≤ 4, and groups of gates above that.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use super::construction::GateRole;
use super::trace::{PointTrace, permutation};
use crate::base::geometry::Point;

const LARGEST_WHOLE: usize = 4;
const NODE_HEIGHT: f64 = 22.0;

/// An input, a gate, or a run of them.
#[derive(Clone, Debug, PartialEq)]
pub struct DiagramNode {
    pub row: usize,
    pub members: Range<usize>,
    pub role: GateRole,
    pub centre: Point,
    pub size: Point,
    pub text: String,
    /// Whether any member is 1.
    pub fires: bool,
    pub description: String,
}

pub struct MaassDiagram {
    pub size: Point,
    pub nodes: Vec<DiagramNode>,
    /// The name of each family of nodes, and where it goes.
    pub captions: Vec<(Point, String)>,
    /// From node to node, and whether one of its edges carries a 1.
    wires: BTreeSet<(usize, usize, bool)>,
    /// Levels run from left to right, which suits a narrow screen, and not from the bottom up.
    pub is_sideways: bool,
}

impl MaassDiagram {
    pub fn of(trace: &PointTrace, is_sideways: bool) -> Self {
        let size = match (is_sideways, trace.order.n()) {
            (false, _) => [940.0, 350.0],
            (true, 2 | 8) => [360.0, 680.0],
            (true, _) => [360.0, 1000.0],
        };
        let mut diagram = Self { size, nodes: Vec::new(), captions: Vec::new(), wires: BTreeSet::new(), is_sideways };
        (0..trace.roles.len()).for_each(|row| diagram.add_row(trace, row));
        let owners: Vec<Vec<usize>> = (0..trace.roles.len()).map(|row| diagram.owners(row)).collect();
        for (level, gates) in trace.gates.levels.iter().enumerate() {
            for (gate, &target) in gates.iter().zip(&owners[level + 1]) {
                let wire = |&(from, _): &(usize, i32)| (owners[level][from], target, trace.fires((level, from)));
                let mut wires: Vec<_> = gate.edges.iter().map(wire).collect();
                wires.dedup();
                diagram.wires.extend(wires);
            }
        }
        diagram
    }

    /// The node of each place in a row.
    fn owners(&self, row: usize) -> Vec<usize> {
        let in_row = self.nodes.iter().enumerate().filter(|(_, node)| node.row == row);
        in_row.flat_map(|(index, node)| node.members.clone().map(move |_| index)).collect()
    }

    /// Spreads a row's families evenly, with the nodes of a family side by side.
    fn add_row(&mut self, trace: &PointTrace, row: usize) {
        let mut families: Vec<(String, Vec<DiagramNode>)> = Vec::new();
        let mut start = 0;
        for roles in trace.roles[row].chunk_by(|&one, &other| family(one) == family(other)) {
            let members = start..start + roles.len();
            start = members.end;
            let is_grouped = trace.order.n() > LARGEST_WHOLE && row < 2 && !matches!(roles[0], GateRole::Half(_));
            families.push(if is_grouped {
                (String::new(), vec![group(trace, row, members)])
            } else {
                (family(roles[0]), members.map(|index| single(trace, row, index)).collect())
            });
        }
        let (along, across) = if self.is_sideways { (1, 0) } else { (0, 1) };
        let length = |nodes: &[DiagramNode]| nodes.iter().map(|node| node.size[along] + 1.5).sum::<f64>();
        let used: f64 = families.iter().map(|(_, nodes)| length(nodes)).sum();
        let gap = (self.size[along] - used) / families.len() as f64;
        let depth = if self.is_sideways { [44.0, 166.0, 266.0, 328.0] } else { [312.0, 206.0, 96.0, 26.0] }[row];
        let mut cursor = gap / 2.0;
        for (caption, nodes) in families {
            self.captions.push(match self.is_sideways {
                true => ([depth, cursor - 4.0], caption),
                false => ([cursor + length(&nodes) / 2.0, depth + NODE_HEIGHT + 4.0], caption),
            });
            for mut node in nodes {
                (node.centre[along], node.centre[across]) = (cursor + node.size[along] / 2.0, depth);
                cursor += node.size[along] + 1.5;
                self.nodes.push(node);
            }
            cursor += gap;
        }
    }

    /// Path data for the wires that carry a value.
    pub fn wires(&self, value: bool) -> String {
        self.path(self.wires.iter().filter(|wire| wire.2 == value).map(|&(from, to, _)| (from, to)))
    }

    /// The wires that make a gate above level 1 fire.
    pub fn deciding_wires(&self) -> String {
        let decides =
            |&&(_, to, value): &&(usize, usize, bool)| value && self.nodes[to].row > 1 && self.nodes[to].fires;
        self.path(self.wires.iter().filter(decides).map(|&(from, to, _)| (from, to)))
    }

    pub fn wires_into(&self, node: usize) -> String {
        self.path(self.wires.iter().filter(|wire| wire.1 == node).map(|&(from, to, _)| (from, to)))
    }

    /// The wires whose weights would change if the picked label flipped.
    pub fn changing_wires(&self, trace: &PointTrace) -> String {
        let inputs = self.owners(0);
        let gates = self.owners(1);
        let wires: BTreeSet<_> =
            trace.changes.iter().map(|change| (inputs[change.input], gates[change.gate])).collect();
        self.path(wires.into_iter())
    }

    fn path(&self, wires: impl Iterator<Item = (usize, usize)>) -> String {
        let mut path = String::new();
        for (from, to) in wires {
            let [[x, y], [to_x, to_y]] = [(from, 0.5), (to, -0.5)].map(|(node, side)| {
                let DiagramNode { centre: [x, y], size, .. } = self.nodes[node];
                if self.is_sideways { [x + side * size[0], y] } else { [x, y - side * size[1]] }.map(|at| at as i32)
            });
            let [middle_x, middle_y] = [(x + to_x) / 2, (y + to_y) / 2];
            let _ = match self.is_sideways {
                true => write!(path, "M{x} {y}C{middle_x} {y} {middle_x} {to_y} {to_x} {to_y}"),
                false => write!(path, "M{x} {y}C{x} {middle_y} {to_x} {middle_y} {to_x} {to_y}"),
            };
        }
        path
    }

    /// The node that an arrow key leads to. `step` is its direction on the screen.
    pub fn neighbour(&self, from: usize, step: [isize; 2]) -> Option<usize> {
        let (axis, along, across) = if self.is_sideways { (1, step[1], step[0]) } else { (0, step[0], -step[1]) };
        let here = self.nodes.get(from)?;
        if across == 0 {
            return from.checked_add_signed(along).filter(|&next| next < self.nodes.len());
        }
        let row = here.row.checked_add_signed(across)?;
        let offset = |node: &DiagramNode| node.centre[axis] - here.centre[axis];
        let in_row = self.nodes.iter().enumerate().filter(|(_, node)| node.row == row);
        in_row.min_by_key(|(_, node)| offset(node).abs() as u32).map(|(index, _)| index)
    }
}

fn family(role: GateRole) -> String {
    match role {
        GateRole::Row(_) => "row p".to_owned(),
        GateRole::Column(_) => "column q".to_owned(),
        GateRole::Slice(_) => "slice m".to_owned(),
        GateRole::Compare { k, .. } => permutation(k),
        GateRole::Bit(_) => "bit".to_owned(),
        GateRole::Half(_) => "half".to_owned(),
        GateRole::Differ { bit, .. } => format!("C({}, k)", bit + 1),
        GateRole::Output => String::new(),
    }
}

fn single(trace: &PointTrace, row: usize, index: usize) -> DiagramNode {
    let role = trace.roles[row][index];
    let (text, width) = match role {
        GateRole::Compare { at_least, .. } => {
            (format!("{}{}", if at_least { '≥' } else { '≤' }, trace.compared_row(index)), 22.0)
        }
        GateRole::Bit(bit) => ((bit + 1).to_string(), 22.0),
        GateRole::Differ { k, .. } => (format!("k={}", k + 1), 30.0),
        GateRole::Half(_) => (role.name(), 32.0),
        GateRole::Output => (role.name(), 42.0),
        _ => (role.name(), 30.0),
    };
    let fires = trace.fires((row, index));
    let description = trace.describe((row, index));
    let (members, size) = (index..index + 1, [width, NODE_HEIGHT]);
    DiagramNode { row, members, role, centre: [0.0; 2], size, text, fires, description }
}

fn group(trace: &PointTrace, row: usize, members: Range<usize>) -> DiagramNode {
    let firing: Vec<usize> = members.clone().filter(|&index| trace.fires((row, index))).collect();
    let count = members.len();
    let lead = single(trace, row, firing[0]);
    let (text, description) = match lead.role {
        GateRole::Compare { k, .. } => {
            let text = format!("{} = {}", permutation(k), trace.order.binary(trace.spelled(k)));
            let fired = firing.len();
            let description =
                format!("{fired} of these {count} gates fire: one of each pair, and both of the pair for {text}.");
            (text, description)
        }
        role => (format!("{} of {count}", role.name()), format!("One of these {count} is 1. {}", lead.description)),
    };
    DiagramNode { members, size: [80.0, NODE_HEIGHT], text, description, ..lead }
}
