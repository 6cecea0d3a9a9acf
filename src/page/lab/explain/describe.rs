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
                let (point, class) = frame.training_point(index);
                let name = match frame.question.has_several_classes() {
                    true => format!("A training point of class {}", frame.question.units.class_name(class)),
                    false => format!("A {} training point", truth(class == 1)),
                };
                of_point(frame, &name, point)
            }
            Subject::Neuron(neuron) => of_neuron(frame, neuron),
            Subject::Region(region) => of_region(frame, region).unwrap_or_default(),
            Subject::Piece(region) => of_piece(frame, region).unwrap_or_default(),
            Subject::Node(node) => of_node(frame, node).unwrap_or_default(),
        }
    }
}

fn scope_name(frame: &Frame) -> &'static str {
    match (frame.question.scope == Scope::Box, frame.question.units.has_one_input) {
        (true, false) => "in the box",
        (true, true) => "in the range",
        (false, false) => "on the plane",
        (false, true) => "on the line",
    }
}

/// The name of the class whose circuit is on show, if there are several.
fn chosen_class(frame: &Frame) -> Option<String> {
    frame.question.has_several_classes().then(|| frame.question.units.class_name(frame.question.class))
}

fn of_point(frame: &Frame, name: &str, point: Point) -> SubjectDescription {
    let units = &frame.question.units;
    let domain = frame.question.domain();
    let output = frame.question.planar().output(&point);
    let label = output >= 0.0;
    let (place, class) = (coordinates(units, point), units.class_name(frame.question.network.class(&point)));
    let chosen = chosen_class(frame);
    let value = if chosen.is_some() { String::new() } else { format!(" (N\u{a0}=\u{a0}{})", number(output)) };
    let title = format!("{name} at {place}: the network says {class}{value}");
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
    let mut words = match &chosen {
        Some(chosen) => format!("The circuit of {chosen} says {}. ", truth(verdict)),
        None if verdict != label => format!("This circuit says {}. ", truth(verdict)),
        None => String::new(),
    };
    words += &match deciding[..] {
        [] => "No atom is needed to decide it.".to_owned(),
        [(line, value)] => format!("One atom decides it: it is {}.", side(units, line, value)),
        _ => format!("{} decide it, whatever the others say.", counted(deciding.len(), "atom")),
    };
    if let Some(nearest) = structure.boundary.nearest(point) {
        // Two units have no distance in common.
        let gap = match units.is_scaled() {
            _ if units.has_one_input => number(distance(nearest, point) * units.axes[0].scale) + " away",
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
        (0, &[a], c) => affine(&frame.question.units, Line { a, b: 0.0, c }),
        (.., bias) => sum(terms.chain([(bias, "")]), 3),
    };
    if neuron.layer() == network.hidden().len() && frame.question.has_several_classes() {
        let class = frame.question.units.class_name(neuron.index());
        let words = "The class with the highest score wins. This one does in the coloured area.";
        return SubjectDescription::new(format!("The score of class {class}"), words, format!("score = {total}"));
    }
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
    let bits = frame
        .question
        .network
        .hidden_widths()
        .into_iter()
        .enumerate()
        .map(|(layer, width)| (0..width).map(|index| bit(layer, index)).collect());
    let map = affine(&frame.question.units, regions.map(region));
    if let Some(chosen) = chosen_class(frame) {
        let words =
            format!("Every score is one affine map here. {chosen} wins where its lead over the best rival is above 0.");
        let formula = format!("Where you clicked, the lead of {chosen} = {map}");
        return Some(SubjectDescription { title: "A linear region".to_owned(), words, formula, bits: bits.collect() });
    }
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
    let formula = format!("N = {map}");
    Some(SubjectDescription { title: title.to_owned(), words: words.to_owned(), formula, bits: bits.collect() })
}

fn of_piece(frame: &Frame, region: RegionId) -> Option<SubjectDescription> {
    let map = frame.structure()?.regions.map(region);
    let units = &frame.question.units;
    Some(SubjectDescription {
        title: "A piece of the decision boundary".to_owned(),
        words: match (chosen_class(frame), side(units, map, true)) {
            (Some(chosen), side) => {
                format!("Along it, {chosen} wins {side}. It ends where a neuron switches, or at a third class.")
            }
            (None, side) if units.has_one_input => format!("N crosses 0 here, and is True just {side}."),
            (None, side) => format!("Along it, the network is True {side}. It ends where a neuron switches."),
        },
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
