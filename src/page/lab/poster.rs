//! The opening screen as plain HTML, which shows while the page's code is on its way.
//!
//! It has the Lab's own classes, so nothing moves when the Lab takes its place. `WRITE_POSTER=1 ./dev check poster`
//! writes it anew.

use super::explain::{SubjectDescription, layers_note};
use super::frame::Frame;
use super::{Painting, Replay, Run, Subject, ViewSettings};
use crate::base::geometry::{Point, Vertex};
use crate::base::job::finish;
use crate::circuit::Node;
use crate::draw::layout::{CircuitLayout, Folding, TAG, TILE};
use crate::draw::network::NetworkLayout;
use crate::draw::palette::Palette;
use crate::draw::paths;
use crate::draw::svg::{Paint, Svg, polyline, rectangle};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/poster.html");
/// The size for which the pictures are laid out. They are then scaled to fit.
const ROOM: Point = [440.0; 2];

fn stage(size: Point, fit: &str, draw: impl FnOnce(&mut Svg)) -> String {
    let mut svg = Svg::new(Palette::File);
    draw(&mut svg);
    format!(r#"<div class="stage">{}</div>"#, svg.inline(size, &[("class", "drawing"), ("preserveAspectRatio", fit)]))
}

/// Whole pixels keep the first screen small.
fn rounded(point: Point) -> Point {
    point.map(f64::round)
}

fn network(frame: &Frame) -> String {
    let layout = NetworkLayout::new(&frame.question.network.plan(), [370.0, ROOM[1]]);
    let mut wires = String::new();
    for (index, layer) in frame.question.network.layers().iter().enumerate() {
        for (neuron, to) in layout.corners(index).into_iter().enumerate() {
            let weights = layer.row(neuron).iter().map(|weight| weight.abs());
            let (_, from) = weights.zip(layout.sources(index)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            wires += &polyline(layout.wire(from, to).map(rounded));
        }
    }
    let corners = layout.inputs.iter().copied().chain(layout.places.iter().map(|place| place.1));
    let tiles: String = corners.map(|corner| rectangle(rounded(corner), [layout.tile; 2])).collect();
    stage(layout.size, "xMidYMid", |svg| {
        svg.path(&wires, &Paint::class("wires false"));
        svg.path(&tiles, &Paint::class("cells"));
    })
}

fn plane(frame: &Frame) -> String {
    let (structure, data) = (frame.structure().unwrap(), &frame.question.data);
    let line = |corners: &[Vertex]| polyline(corners.iter().map(|at| rounded(data.bounds.pixel(at.point(), ROOM))));
    let marks = |wanted: bool, mark: &str| {
        let points = data.train.points().filter(|&(_, label)| label == wanted);
        points.map(|(point, _)| line(&[Vertex::at(point)]) + mark).collect()
    };
    let layers = [
        ("false-set", rectangle([0.0; 2], ROOM)),
        ("true-set", structure.true_set.iter().map(line).collect()),
        ("edge", structure.boundary.pieces.iter().map(|piece| line(&piece.ends)).collect()),
        ("minus", marks(false, "m-4 0h8")),
        ("plus", marks(true, "m-4 0h8m-4-4v8")),
    ];
    let picture =
        stage(ROOM, "none", |svg| layers.iter().for_each(|(name, shape)| svg.path(shape, &Paint::class(name))));
    format!(r#"<div class="pictures"><div class="plot">{picture}</div></div>"#)
}

fn circuit(frame: &Frame, probe: Point) -> String {
    let circuit = frame.circuit().unwrap();
    let layout = CircuitLayout::of(circuit, &Folding::default(), ROOM);
    let values = circuit.values(&probe);
    let where_true = Paint::class("where-true").with("transform", format!("scale({})", TILE / paths::THUMBNAIL_UNITS));
    stage(layout.size, "xMidYMid", |svg| {
        for value in [false, true] {
            svg.path(
                &paths::wires(&layout, |slot| values[slot.node.index()] == value),
                &Paint::class(&format!("wires {value}")),
            );
        }
        for (slot, picture) in layout.slots.iter().zip(paths::thumbnails(circuit, &layout, &frame.question.data.bounds))
        {
            svg.open(&[
                ("class", "tag"),
                ("transform", &format!("translate({} {})", slot.at[0] - TILE / 2.0, slot.at[1])),
            ]);
            svg.path(&rectangle([0.0; 2], [TILE; 2]), &Paint::class("false-set"));
            svg.path(&picture, &where_true);
            if let Node::Gate(op, _) = circuit.node(slot.node) {
                svg.path(&rectangle([0.0, TILE], [TILE, TAG]), &Paint::class("plate"));
                svg.text([TILE / 2.0, TILE + TAG - 3.0], &Paint::default(), op.name());
            }
            svg.close();
        }
    })
}

fn poster() -> String {
    let replay = Replay::opening();
    let run = Run::resumed(replay.setup.clone(), Painting::default(), finish(replay.run()));
    let view = ViewSettings::fresh();
    let frame = finish(Frame::of(view.question(&run, 0, false).without_grid()));
    assert!(frame.shown().unwrap().finding.is_exact());
    let claim = frame.claim();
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
