//! What lights up in every panel when one thing is pointed at.

use super::formula::line_of;
use crate::analysis::plane::{CircuitSplitter, RegionId};
use crate::base::geometry::{Bounds, Line, Point, Polygons, Vertex};
use crate::circuit::{Circuit, Node, NodeId};
use crate::network::NeuronId;
use crate::page::lab::Subject;
use crate::page::lab::frame::{Frame, PlaneStructure};

/// Atoms whose lines are drawn across the input space. More would hide it.
const MAX_LINES: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counterparts {
    /// In the circuit.
    pub nodes: Vec<NodeId>,
    /// In the network.
    pub neurons: Vec<NeuronId>,
    /// In the input space: where the subject is True or on, or the subject's own region.
    pub area: Option<Polygons>,
    /// The regions whose pieces of the boundary belong to it.
    pub pieces: Vec<RegionId>,
    pub segments: Vec<[Vertex; 2]>,
    pub lines: Vec<Line>,
    pub point: Option<Point>,
    /// The nearest point with the other label.
    pub nearest: Option<Point>,
}

impl Counterparts {
    /// The subject must be in the frame. `window` is the part of the input space in view.
    pub fn of(frame: &Frame, subject: Subject, probe: Point, window: &Bounds) -> Self {
        let Some(structure) = frame.structure() else { return Self::default() };
        let mut found = match subject {
            Subject::Probe => Self::of_point(frame, structure, probe),
            Subject::Point(index) => Self::of_point(frame, structure, frame.training_point(index).0),
            Subject::Neuron(neuron) => Self::of_neuron(frame, structure, neuron),
            Subject::Region(region) => Self::of_region(frame, structure, region),
            Subject::Piece(region) => Self {
                area: Some(structure.whole_regions(&[region])),
                ..Self::of_pieces(frame, structure, vec![region])
            },
            Subject::Node(node) => {
                frame.circuit().map(|circuit| Self::of_node(circuit, structure, node, window)).unwrap_or_default()
            }
        };
        if let Some(drawn) = frame.drawn() {
            found.lines = found.nodes.iter().filter_map(|&node| line_of(drawn, node)).collect();
        }
        if found.lines.len() > MAX_LINES || matches!(subject, Subject::Neuron(_)) {
            found.lines.clear();
        }
        found
    }

    fn of_point(frame: &Frame, structure: &PlaneStructure, point: Point) -> Self {
        let domain = frame.question.domain();
        let layout = structure.regions.states.layout();
        let (state, _) = frame.question.planar().state(layout, &point);
        let depth = frame.question.network.hidden().len();
        let is_covered = domain.contains(point);
        let deciding = frame.circuit().filter(|_| is_covered).map(|circuit| circuit.deciding_atoms(point, &domain));
        Self {
            nodes: deciding.into_iter().flatten().collect(),
            neurons: layout
                .neurons()
                .filter(|&neuron| neuron.layer() < depth && layout.is_on(&state, neuron))
                .collect(),
            point: Some(point),
            nearest: structure.boundary.nearest(point).filter(|_| is_covered),
            ..Self::default()
        }
    }

    fn of_region(frame: &Frame, structure: &PlaneStructure, region: RegionId) -> Self {
        let polygon = structure.regions.polygon(region);
        let inside = Self::of_point(frame, structure, Vertex::inside(polygon));
        let piece = structure.regions.is_on_boundary(region).then(|| Self::of_pieces(frame, structure, vec![region]));
        Self {
            area: Some(structure.whole_regions(&[region])),
            neurons: inside.neurons,
            ..piece.unwrap_or(Self { nodes: inside.nodes, ..Self::default() })
        }
    }

    fn of_neuron(frame: &Frame, structure: &PlaneStructure, neuron: NeuronId) -> Self {
        let regions = &structure.regions;
        let layout = structure.regions.states.layout();
        if neuron.layer() == frame.question.network.hidden().len() {
            if let Some(all) = structure.territories.as_ref().filter(|_| neuron.index() != frame.question.class) {
                return Self {
                    neurons: vec![neuron],
                    area: Some(all.areas[neuron.index()].clone()),
                    ..Self::default()
                };
            }
            let whole = Self::of_pieces(frame, structure, regions.on_boundary.clone());
            return Self { neurons: vec![neuron], area: Some(structure.true_set.clone()), ..whole };
        }
        let met = structure.roles.meetings().filter(|(_, other)| *other == neuron).map(|(region, _)| region);
        let on = regions.ids().filter(|&region| layout.is_on(regions.state(region), neuron));
        Self {
            neurons: vec![neuron],
            area: Some(on.map(|region| regions.polygon(region)).collect()),
            segments: regions.folds.iter().filter(|fold| fold.neuron == neuron).map(|fold| fold.ends).collect(),
            ..Self::of_pieces(frame, structure, met.collect())
        }
    }

    /// The regions whose pieces of the boundary belong to a node.
    pub(super) fn pieces_of(circuit: &Circuit, structure: &PlaneStructure, node: NodeId) -> Vec<RegionId> {
        let pairs = carriers(circuit, node, structure, structure.regions.on_boundary.iter().copied());
        pairs.into_iter().map(|(region, _)| region).collect()
    }

    fn of_node(circuit: &Circuit, structure: &PlaneStructure, node: NodeId, window: &Bounds) -> Self {
        let pieces = Self::pieces_of(circuit, structure, node);
        Self {
            nodes: circuit.atoms_under(node).map(|(id, _)| id).filter(|&id| id != node).chain([node]).collect(),
            neurons: at_the_ends(structure, &pieces),
            area: Some(CircuitSplitter::for_pictures(circuit, *window, 1000.0).picture(node, window)),
            pieces,
            ..Self::default()
        }
    }

    fn of_pieces(frame: &Frame, structure: &PlaneStructure, pieces: Vec<RegionId>) -> Self {
        let pairs = frame.drawn().map(|drawn| carriers(drawn, drawn.root(), structure, pieces.iter().copied()));
        let nodes = pairs.into_iter().flatten().map(|(_, atom)| atom).collect();
        Self { nodes, neurons: at_the_ends(structure, &pieces), pieces, ..Self::default() }
    }
}

/// The neurons on whose lines some pieces of the boundary end.
fn at_the_ends(structure: &PlaneStructure, pieces: &[RegionId]) -> Vec<NeuronId> {
    let mut neurons = Vec::new();
    for (region, neuron) in structure.roles.meetings() {
        if pieces.contains(&region) && !neurons.contains(&neuron) {
            neurons.push(neuron);
        }
    }
    neurons
}

/// Pairs each of some boundary regions with the atoms under `top` that are its own affine map, or that stand
/// for its piece in a short circuit.
fn carriers(
    circuit: &Circuit,
    top: NodeId,
    structure: &PlaneStructure,
    regions: impl Iterator<Item = RegionId>,
) -> Vec<(RegionId, NodeId)> {
    if structure.shown.as_ref().is_ok_and(|shown| shown.is_approximate()) {
        let is_under = circuit.under(top);
        let pair = |region| Some((region, stand_in(circuit, structure.boundary.point_in(&structure.regions, region))?));
        return regions.filter_map(pair).filter(|(_, atom)| is_under[atom.index()]).collect();
    }
    let atoms: Vec<(NodeId, Line)> =
        circuit.atoms_under(top).filter_map(|(id, atom)| Some((id, atom.line().unit()?))).collect();
    let mut pairs = Vec::new();
    for (region, map) in regions.filter_map(|region| Some((region, structure.regions.map(region).unit()?))) {
        let is_map = |line: &Line| {
            (line.a - map.a).abs() + (line.b - map.b).abs() + (line.c - map.c).abs() < 1e-9 * (1.0 + map.c.abs())
        };
        pairs.extend(atoms.iter().filter(|(_, line)| is_map(line)).map(|(atom, _)| (region, *atom)));
    }
    pairs
}

/// The atom whose distance from a point is the circuit's own, with AND read as min and OR as max.
fn stand_in(circuit: &Circuit, point: Point) -> Option<NodeId> {
    let ids: Vec<NodeId> = circuit.nodes().map(|(id, _)| id).collect();
    let mut values = circuit.fold(|node, earlier: &[Option<(f64, NodeId)>]| match node {
        Node::Atom(atom) => Some((atom.line().unit()?.at(Vertex::at(point)), ids[earlier.len()])),
        Node::Gate(op, inputs) => inputs
            .iter()
            .filter_map(|input| earlier[input.index()])
            .reduce(|best, other| if (other.0 < best.0) == op.neutral() { other } else { best }),
    });
    values.pop()?.map(|(_, atom)| atom)
}
