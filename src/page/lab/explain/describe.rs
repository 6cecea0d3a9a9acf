//! The thing that is pointed at, as a formula and in plain words.

use super::Counterparts;
use super::formula::{FORMULA_ATOMS, affine, coordinates, formula, in_words, inequality, line_of, node_name, side};
use crate::analysis::plane::RegionId;
use crate::base::geometry::{Line, Point, Scope, distance};
use crate::base::text::{counted, number, sum, truth};
use crate::circuit::{Node, NodeChange, NodeId};
use crate::network::NeuronId;
use crate::page::lab::Subject;
use crate::page::lab::frame::{Frame, NeuronRole};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SubjectDescription {
    pub title: String,
    pub words: String,
    pub formula: String,
    /// A state, as a string of bits for each layer.
    pub bits: Vec<String>,
}

impl SubjectDescription {
    fn new(title: impl Into<String>, words: impl Into<String>, formula: String) -> Self {
        Self { title: title.into(), words: words.into(), formula, bits: Vec::new() }
    }

    /// The subject must be in the frame.
    pub fn of(frame: &Frame, subject: Subject, probe: Point) -> Self {
        match subject {
            Subject::Probe => of_point(frame, "The probe", probe),
            Subject::Point(index) => {
                let (point, label) = frame.training_point(index);
                of_point(frame, &format!("A {} training point", truth(label)), point)
            }
            Subject::Neuron(neuron) => of_neuron(frame, neuron),
            Subject::Region(region) => of_region(frame, region).unwrap_or_default(),
            Subject::Piece(region) => of_piece(frame, region).unwrap_or_default(),
            Subject::Node(node) => of_node(frame, node).unwrap_or_default(),
        }
    }
}

fn scope_name(frame: &Frame) -> &'static str {
    if frame.question.scope == Scope::Box { "in the box" } else { "on the plane" }
}

fn of_point(frame: &Frame, name: &str, point: Point) -> SubjectDescription {
    let units = &frame.question.units;
    let domain = frame.question.domain();
    let output = frame.question.network.output(&point);
    let label = output >= 0.0;
    let (place, class) = (coordinates(units, point), units.label(label));
    let title = format!("{name} at {place}: the network says {class} (N\u{a0}=\u{a0}{})", number(output));
    let (Some(structure), Some(circuit)) = (frame.structure(), frame.circuit()) else {
        return SubjectDescription { title, ..SubjectDescription::default() };
    };
    if !domain.contains(point) {
        let words = "It is outside the box, where the circuit has not been verified.";
        return SubjectDescription::new(title, words, String::new());
    }
    let values = circuit.values(&point);
    let atoms = circuit.deciding_atoms(point, &domain).into_iter();
    let deciding: Vec<_> = atoms.filter_map(|id| Some((line_of(circuit, id)?, values[id.index()]))).collect();
    let verdict = values[circuit.root().index()];
    let mut words = if verdict == label { String::new() } else { format!("This circuit says {}. ", truth(verdict)) };
    words += &match deciding[..] {
        [] => "No atom is needed to decide it.".to_owned(),
        [(line, value)] => format!("One atom decides it: it is {}.", side(units, line, value)),
        _ => format!("{} decide it, whatever the others say.", counted(deciding.len(), "atom")),
    };
    if let Some(nearest) = structure.boundary.nearest(point) {
        // Two units have no distance in common.
        let gap = match units.is_scaled() {
            true => "with both axes scaled alike".to_owned(),
            false => number(distance(nearest, point)) + " away",
        };
        let place = coordinates(units, nearest);
        words += &format!(" The nearest {} point {} is {place}, {gap}.", truth(!label), scope_name(frame));
    }
    let written = deciding.iter().take(FORMULA_ATOMS).map(|&(line, value)| inequality(units, line, value));
    let parts: Vec<String> = written.chain((deciding.len() > FORMULA_ATOMS).then(|| "…".to_owned())).collect();
    SubjectDescription::new(title, words, parts.join("  and  "))
}

fn of_neuron(frame: &Frame, neuron: NeuronId) -> SubjectDescription {
    let network = &frame.question.network;
    let layer = &network.layers()[neuron.layer()];
    let names: Vec<String> = (0..layer.inputs()).map(|input| neuron.input_name(input)).collect();
    let terms = layer.row(neuron.index()).iter().copied().zip(names.iter().map(String::as_str));
    let total = match (neuron.layer(), layer.row(neuron.index()), layer.bias[neuron.index()]) {
        (0, &[a, b], c) => affine(&frame.question.units, Line { a, b, c }),
        (.., bias) => sum(terms.chain([(bias, "")]), 3),
    };
    if neuron.layer() == network.hidden().len() {
        let words = "The label is True where it is 0 or more. Its line is the decision boundary.";
        return SubjectDescription::new("The output neuron", words, format!("N = {total}"));
    }
    let scope = scope_name(frame);
    let words = match frame.structure().map(|structure| structure.roles.of_neuron(neuron)) {
        Some(NeuronRole::Bends) => {
            "It is on in the shaded area. Its line meets the decision boundary, which can bend there.".into()
        }
        Some(NeuronRole::Aside) => {
            format!("It is on in the shaded area. Its line never meets the boundary {scope}, so it adds no atom.")
        }
        Some(NeuronRole::Dead) => format!("It is dead: off everywhere {scope}."),
        None => String::new(),
    };
    let words = if neuron.layer() == 0 { words + " Drag the line to move it." } else { words };
    SubjectDescription::new(neuron.name(), words, format!("max(0, {total})"))
}

fn of_region(frame: &Frame, region: RegionId) -> Option<SubjectDescription> {
    let structure = frame.structure()?;
    let regions = &structure.regions;
    let layout = structure.regions.states.layout();
    let bit = |layer, index| if layout.is_on(regions.state(region), NeuronId::new(layer, index)) { '1' } else { '0' };
    let bits =
        layout.widths().iter().enumerate().map(|(layer, &width)| (0..width).map(|index| bit(layer, index)).collect());
    let (title, words) = match (regions.is_on_boundary(region), structure.missed().contains(&region)) {
        (false, _) => (
            "A linear region",
            "The network is this one affine map here, and the label never changes, so it is not in Σ₀.",
        ),
        (true, false) => (
            "A boundary region, in Σ₀",
            "The network is this one affine map here, and the label changes where it is 0.",
        ),
        (true, true) => {
            ("A boundary region that the grid missed", "The label changes in it, but no two pixel centres show that.")
        }
    };
    let formula = format!("N = {}", affine(&frame.question.units, regions.map(region)));
    Some(SubjectDescription { title: title.to_owned(), words: words.to_owned(), formula, bits: bits.collect() })
}

fn of_piece(frame: &Frame, region: RegionId) -> Option<SubjectDescription> {
    let map = frame.structure()?.regions.map(region);
    let units = &frame.question.units;
    Some(SubjectDescription {
        title: "A piece of the decision boundary".to_owned(),
        words: format!("Along it, the network is True {}. It ends where a neuron switches.", side(units, map, true)),
        formula: inequality(units, map, true),
        ..of_region(frame, region)?
    })
}

fn of_node(frame: &Frame, node: NodeId) -> Option<SubjectDescription> {
    let circuit = frame.circuit()?;
    let drawn = frame.drawn()?;
    let units = &frame.question.units;
    let kind = if matches!(drawn.node(node), Node::Atom(_)) {
        "An atom: one linear classifier".to_owned()
    } else {
        node_name(units, drawn, node)
    };
    let (title, source) = match frame.question.edited.as_ref().and_then(|edited| edited.change_of(node)) {
        Some(NodeChange::Force(value)) => (format!("{kind}, forced {}", truth(value)), circuit),
        Some(NodeChange::Delete) => (format!("{kind}, deleted"), drawn),
        Some(NodeChange::Prosthetic) => (format!("{kind}: a prosthetic"), circuit),
        None if node == drawn.root() => (format!("{kind}: the output"), circuit),
        None => (kind, circuit),
    };
    let mut words = in_words(units, source, node);
    if frame.shown().ok()?.is_approximate() {
        let pieces = Counterparts::pieces_of(circuit, frame.structure()?, node).len();
        words += &format!(" It stands for {} of the boundary.", counted(pieces, "piece"));
    }
    Some(SubjectDescription::new(title, words, formula(units, source, node)))
}
