use std::sync::Arc;

use super::*;
use crate::analysis::{Analysis, Extent, Form, Rigour};
use crate::base::geometry::{Bounds, Point};
use crate::base::job::{Budget, finish};
use crate::base::protocol::served;
use crate::base::random::{Random, Stream};
use crate::circuit::{Atom, Circuit, Node, NodeId, Op};
use crate::io::link::{LinkError, seal};
use crate::page::lab::{Painting, Replay, Run, RunSetup, ViewSettings, Workspace};
use crate::testing::fixture;

const BOX: Bounds = Bounds { min: [-4.0; 2], max: [4.0; 2] };

fn labels(circuit: &HandCircuit) -> Vec<bool> {
    circuit.check().unwrap();
    circuit.circuit().0.labels(&BOX.moved([0.013, 0.007]).picture_points(40))
}

fn accuracy(work: &HandWork) -> f64 {
    work.circuit.circuit().0.accuracy(work.points().train.points())
}

/// Gates draw on all earlier nodes, so some atoms are shared.
fn random_circuit(random: &mut Random, inputs: usize) -> Circuit {
    let mut circuit = Circuit::constant(false);
    let atom =
        |random: &mut Random| Atom { weights: (0..inputs).map(|_| random.normal()).collect(), bias: random.normal() };
    let mut unused: Vec<NodeId> = (0..2 + random.below(5)).map(|_| circuit.push(Node::Atom(atom(random)))).collect();
    let atoms = unused.clone();
    while unused.len() > 1 {
        random.shuffle(&mut unused);
        let mut wires = unused.split_off(unused.len().saturating_sub(2 + random.below(2)));
        wires.extend((random.below(4) == 0).then(|| atoms[random.below(atoms.len())]));
        unused.push(circuit.push(Node::Gate([Op::And, Op::Or][random.below(2)], wires)));
    }
    circuit
}

#[test]
fn compiling_and_analysing_a_circuit_returns_its_labels_with_no_more_atoms() {
    for seed in 0..60 {
        let mut random = Random::new(seed, Stream::Weights, 0);
        let inputs = 1 + seed as usize % 3;
        let mut circuit = random_circuit(&mut random, inputs);
        if inputs == 2 && seed % 2 == 0 {
            circuit = HandCircuit::of(&circuit, &BOX).unwrap().circuit().0;
        }
        let network = circuit.compiled(inputs).unwrap().network;
        let mut analysis = finish(Analysis::start(&network, &Extent::Space, Rigour::Proof, &Budget::BATCH)).unwrap();
        let found = finish(analysis.find(Form::Minimal)).unwrap();
        assert!(found.is_proven() && found.circuit().size().atoms <= circuit.size().atoms, "{seed}");
        for _ in 0..300 {
            let point: Vec<f64> = (0..inputs).map(|_| 3.0 * random.normal()).collect();
            assert_eq!([network.label(&point), found.circuit().label(&point)], [circuit.label(&point); 2], "{seed}");
        }
    }
}

#[test]
fn xor_is_built_from_four_lines_and_three_gates() {
    let xor = HandExample::Xor.work();
    let mut built = HandCircuit::default();
    let mut last = Vec::new();
    xor.circuit.lines.iter().for_each(|&line| last = built.add_line(line, &last));
    assert_eq!((built.wiring.formula().as_str(), &last[..]), ("1 AND 2 AND 3 AND 4", &[3][..]));
    built.group(Op::And, &[vec![1], vec![0]]);
    built.group(Op::And, &[vec![1], vec![2]]);
    built.group(Op::Or, &[vec![0], vec![0, 1], vec![1]]);
    assert_eq!((&built, accuracy(&xor)), (&xor.circuit, 1.0));

    built.flip(&[Vec::new()]);
    assert!(labels(&built).iter().zip(labels(&xor.circuit)).all(|(new, old)| *new != old));
    built.ungroup(&[0]);
    built.delete(&[vec![0], vec![2, 1]]);
    assert_eq!((built.wiring.formula().as_str(), built.check()), ("1 AND 2", Ok(())));
    built.delete(&[Vec::new()]);
    assert_eq!(built, HandCircuit::default());
}

#[test]
fn flipping_one_use_of_a_line_leaves_its_other_use() {
    let mut built = HandExample::Quarter.work().circuit;
    built.wiring = HandWiring::Gate(Op::Or, vec![built.wiring, HandWiring::Line(0)]);
    let before = built.lines.clone();
    built.flip(&[vec![1]]);
    assert_eq!((built.check(), built.lines), (Ok(()), vec![before[0], before[1], before[0].flipped()]));
}

#[test]
fn a_traced_polygon_uses_each_edge_once_and_is_true_inside() {
    for seed in 0..100 {
        let mut random = Random::new(seed, Stream::Weights, 0);
        let count = 4 + random.below(12);
        let corner = |place: usize| {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * (place as f64 + 0.9 * random.unit()) / count as f64);
            let radius = random.between(0.5, 3.5);
            [radius * cos, if seed % 2 == 0 { radius * sin } else { -radius * sin }]
        };
        let corners: Vec<Point> = (0..count).map(corner).collect();
        let is_inside = |[x, y]: Point| {
            let crosses = |&place: &usize| {
                let [from, to] = [corners[place], corners[(place + 1) % count]];
                (from[1] > y) != (to[1] > y) && x < from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0])
            };
            (0..count).filter(crosses).count() % 2 == 1
        };
        let built = HandCircuit::of_polygon(&corners).unwrap();
        let points = BOX.moved([0.013, 0.007]).picture_points(40);
        // Lines are rounded by about a ten-thousandth.
        let misses =
            points.into_iter().zip(labels(&built)).filter(|(point, label)| is_inside(*point) != *label).count();
        assert!(misses <= 1 && built.wiring.lines().len() <= count, "{seed}");
    }
    let refusal = |corners: &[Point]| HandCircuit::of_polygon(corners).unwrap_err();
    assert_eq!(refusal(&[[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 2.0]]), BuildError::Crossing);
    assert_eq!(refusal(&[[0.0, 0.0], [1.0, 1.0], [1.0, 1.0], [2.0, 2.0]]), BuildError::FewCorners);
    assert_eq!(refusal(&[]), BuildError::FewCorners);
}

#[test]
fn fitting_closes_a_loose_fence_and_never_does_harm() {
    let mut work = HandExample::OpenFence.work();
    work.circuit.add_line(HandLine([[-1.0, -3.9], [1.0, -3.5]]), &[]);
    work.circuit.add_line(HandLine([[1.0, 3.9], [-1.0, 3.9]]), &[]);
    assert!(accuracy(&work) < 0.9);
    let fitted = |work: &HandWork| served(FitLinesRequest(work.circuit.clone(), Arc::new(work.points())));
    work.circuit = fitted(&work);
    assert_eq!((accuracy(&work), &fitted(&work)), (1.0, &work.circuit));
    work.painting = Painting::default().without(&work.data, |_| true);
    assert_eq!(fitted(&work), work.circuit);
}

#[test]
fn the_labs_circuit_is_a_starting_point_and_a_large_one_is_told_so() {
    let run = Run::resumed(RunSetup::opening(), Painting::default(), served(Replay::opening()));
    let circuit = served(ShownCircuitRequest::of(&run, &ViewSettings::fresh())).unwrap();
    let built = HandCircuit::of(&circuit, &run.data().bounds).unwrap();
    let mut work = HandWork::on_points_of(&run, built.clone());
    assert_eq!((built.lines.len(), accuracy(&work)), (circuit.size().atoms, 1.0));
    let (compiled, view) = work.in_lab().unwrap();
    assert!(compiled.network().parameters().iter().all(|&value| f64::from(value as f32) == value));
    assert!(Workspace::of(&compiled, &view).open().is_ok());
    (0..4).for_each(|_| work.circuit.add_or(&built));
    assert!(matches!(work.in_lab(), Err(BuildError::Lab(..))));
}

/// The kept link stays for good.
#[test]
fn a_link_holds_the_work_and_a_bad_one_names_its_fault() {
    let work = HandExample::Xor.work();
    assert_eq!(HandWork::from_link(&work.link()), Some(Ok(work.clone())));
    assert_eq!(HandWork::from_link(fixture("links/v1-build.txt").trim()), Some(Ok(work.clone())));
    assert!(
        (6..work.link().len()).all(|end| HandWork::from_link(&work.link()[..end]) == Some(Err(LinkError::Damaged)))
    );
    let text = serde_json::to_string(&work).unwrap();
    for (from, to, cause) in
        [("[2,3]", "[2,9]", "gates"), ("[2,3]", "[]", "gates"), ("[0.0,3.0]", "[0.0,1.0]", "handles")]
    {
        let link = format!("build.{}", seal(text.replace(from, to).as_bytes()));
        assert!(HandWork::from_link(&link).unwrap().unwrap_err().to_string().contains(cause), "{to}");
    }
}
