//! The opening screen as plain HTML, which shows while the page's code is on its way.
//!
//! It has the Lab's own classes, so nothing moves when the Lab takes its place. `WRITE_POSTER=1 ./dev check poster`
//! writes it anew.

use super::Subject;
use super::explain::{Headline, SubjectDescription, layers_note};
use super::frame::{Frame, FrameResponse};
use super::{Painting, Replay, Run, ViewSettings};
use crate::base::geometry::{Point, Vertex};
use crate::base::job::{Budget, finish};
use crate::circuit::Node;
use crate::draw::layout::{CircuitLayout, Folding, TAG, TILE};
use crate::draw::network::NetworkLayout;
use crate::draw::paths;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/poster.html");
/// The size for which the pictures are laid out. They are then scaled to fit.
const ROOM: Point = [440.0; 2];

fn path<P: IntoIterator<Item = Point>>(lines: impl IntoIterator<Item = P>, end: &str) -> String {
    let line = |points: P| points.into_iter().map(|[x, y]| format!("{x:.0} {y:.0}")).collect::<Vec<_>>().join(" ");
    lines.into_iter().map(|points| format!("M{}{end}", line(points))).collect()
}

fn svg([width, height]: Point, fit: &str, content: &str) -> String {
    format!(
        r#"<div class="stage"><svg class="drawing" viewBox="0 0 {width} {height}" preserveAspectRatio="{fit}">{content}</svg></div>"#
    )
}

fn network(frame: &Frame) -> String {
    let layout = NetworkLayout::new(&frame.question.network.hidden_widths(), [370.0, ROOM[1]]);
    let mut wires = Vec::new();
    for (index, layer) in frame.question.network.layers().iter().enumerate() {
        let sources = layout.sources(index);
        for (neuron, to) in layout.corners(index).into_iter().enumerate() {
            let weights = layer.row(neuron).iter().map(|weight| weight.abs());
            let (_, &from) = weights.zip(&sources).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            wires.push(layout.wire(from, to));
        }
    }
    let corners = layout.inputs.into_iter().chain(layout.places.iter().map(|place| place.1));
    let tiles = path(corners.map(|corner| [corner]), &format!("h{0}v{0}h-{0}z", layout.tile));
    svg(
        layout.size,
        "xMidYMid",
        &format!(r#"<path class="wires false" d="{}"/><path class="cells" d="{tiles}"/>"#, path(wires, "")),
    )
}

fn plane(frame: &Frame) -> String {
    let structure = frame.structure().unwrap();
    let pixel = |point| {
        let [across, up] = frame.question.data.bounds.shares(point);
        [across * ROOM[0], (1.0 - up) * ROOM[1]]
    };
    let pixels = |vertices: &[Vertex]| vertices.iter().map(|vertex| pixel(vertex.point())).collect::<Vec<_>>();
    let marks = |label: bool, mark: &str| {
        let points = frame.question.data.train.points().filter(|&(_, own)| own == label);
        path(points.map(|(point, _)| [pixel(point)]), mark)
    };
    let layers = [
        ("false-set", format!("M0 0H{}V{}H0z", ROOM[0], ROOM[1])),
        ("true-set", path(structure.true_set.iter().map(pixels), "z")),
        ("edge", path(structure.boundary.pieces.iter().map(|piece| pixels(&piece.ends)), "")),
        ("minus", marks(false, "m-4 0h8")),
        ("plus", marks(true, "m-4 0h8m-4-4v8")),
    ];
    let content = layers.map(|(class, data)| format!(r#"<path class="{class}" d="{data}"/>"#)).concat();
    format!(r#"<div class="pictures"><div class="plot">{}</div></div>"#, svg(ROOM, "none", &content))
}

fn circuit(frame: &Frame, probe: Point) -> String {
    let circuit = frame.circuit().unwrap();
    let layout = CircuitLayout::of(circuit, &Folding::default(), ROOM);
    let values = circuit.values(&probe);
    let wires = |value| paths::wires(&layout, |slot| values[slot.node.index()] == value);
    let mut content =
        [false, true].map(|value| format!(r#"<path class="wires {value}" d="{}"/>"#, wires(value))).concat();
    for (slot, picture) in layout.slots.iter().zip(paths::thumbnails(circuit, &layout, &frame.question.data.bounds)) {
        let tag = match circuit.node(slot.node) {
            Node::Gate(op, _) => format!(
                r#"<g class="tag"><rect y="{TILE}" width="{TILE}" height="{TAG}"/><text x="{}" y="{}">{}</text></g>"#,
                TILE / 2.0,
                TILE + TAG - 3.0,
                op.name()
            ),
            Node::Atom(_) => String::new(),
        };
        content += &format!(
            r#"<g transform="translate({} {})"><path class="false-set" d="M0 0H{TILE}V{TILE}H0z"/><path class="where-true" transform="scale({})" d="{picture}"/>{tag}</g>"#,
            slot.at[0] - TILE / 2.0,
            slot.at[1],
            TILE / paths::THUMBNAIL_UNITS
        );
    }
    svg(layout.size, "xMidYMid", &content)
}

fn poster() -> String {
    let replay = Replay::opening();
    let run = Run::resumed(replay.setup.clone(), Painting::default(), finish(replay.run()));
    let view = ViewSettings::fresh();
    let question = view.question(&run, 0, false).without_grid();
    let frame = Frame { answer: finish(FrameResponse::to(&question, &Budget::PAGE)), question };
    assert!(frame.shown().unwrap().finding.is_exact());
    let claim = Headline::of(&frame).claim;
    let probe = view.probe_in(&run.data().bounds);
    let panel = |class: &str, title: &str, picture: String, caption: String| {
        format!(
            r#"<section class="panel {class}" data-sign="="><div class="panel-head"><h2>{title}</h2></div>{picture}<p class="caption">{caption}</p></section>"#
        )
    };
    let lines = [
        r#"<div id="poster" class="screen" aria-hidden="true">"#.to_owned(),
        r#"<div class="masthead"><h1><span class="logo">Σ₀</span>Sigma Zero</h1><span class="tabs"></span></div>"#
            .to_owned(),
        format!(
            r#"<div class="lab"><p class="headline">{} <strong>{}</strong> <span class="badge verified">✓ {}</span></p>"#,
            frame.size_note(),
            claim.sentence,
            claim.badge
        ),
        r#"<p class="lab-bar quiet">Loading the controls…</p><div class="panels">"#.to_owned(),
        panel("network", "Network", network(&frame), layers_note(run.network())),
        panel("plane", "What it learned", plane(&frame), frame.regions_note()),
        panel("circuit", "Circuit", circuit(&frame, probe), frame.circuit_note()),
        format!(
            r#"</div><div class="inspector"><h3>{}</h3></div>"#,
            SubjectDescription::of(&frame, Subject::Probe, probe).title
        ),
        r#"<div class="lab-foot"></div></div></div>"#.to_owned(),
    ];
    lines.join("\n") + "\n"
}

#[test]
fn the_poster_is_of_the_opening_network() {
    let poster = poster();
    if std::env::var_os("WRITE_POSTER").is_some() {
        std::fs::write(FILE, &poster).unwrap();
    }
    assert_eq!(std::fs::read_to_string(FILE).unwrap(), poster);
}
