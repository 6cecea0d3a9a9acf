use std::sync::Arc;

use super::*;
use crate::analysis::{Claim, Form, Strength};
use crate::base::geometry::{Line, Scope};
use crate::base::job::{Budget, finish};
use crate::circuit::{EditedCircuit, NodeChange};
use crate::data::Data;
use crate::network::{HiddenWidths, NeuronId};
use crate::page::lab::frame::{Frame, FrameRequest, FrameResponse, NeuronRole};
use crate::page::lab::{Run, RunSetup, Subject, ViewSettings};
use crate::testing::case;

fn question(name: &str) -> FrameRequest {
    let (network, domain) = case(name);
    let usual = ViewSettings::default().question(&Run::untrained(RunSetup::opening()), 64, false);
    FrameRequest { network, data: Arc::new(Data { bounds: domain.bounds, ..(*usual.data).clone() }), ..usual }
}

fn frame(question: FrameRequest) -> Frame {
    finish(Frame::of(question))
}

fn claim(question: FrameRequest) -> (String, String, Strength) {
    let Claim { sentence, badge, strength } = frame(question).claim();
    (sentence, badge, strength)
}

#[test]
fn only_a_verified_circuit_is_called_exact_and_its_scope_is_named() {
    let exact = |claim: &str, badge: &str| (claim.to_owned(), badge.to_owned(), Strength::Verified);
    assert_eq!(
        claim(question("arch-iii-data-ii")),
        exact("It is exactly an OR of 8 straight lines.", "verified in this box")
    );
    assert_eq!(claim(question("always-false")), exact("It is exactly the constant False.", "verified in this box"));
    let on_plane = FrameRequest { scope: Scope::Plane, ..question("diamond") };
    assert_eq!(claim(on_plane), exact("It is exactly an AND of 4 straight lines.", "verified on the whole plane"));

    let hard = question("arch-i-data-iii");
    let base = frame(hard.clone()).circuit().unwrap().clone();
    let edited = Some(Arc::new(EditedCircuit { changes: vec![(base.root(), NodeChange::Force(true))], base }));
    for inexact in [
        FrameRequest { form: Form::Grid, ..hard.clone() },
        FrameRequest { simplify: 1, ..hard.clone() },
        FrameRequest { edited, ..hard.clone() },
    ] {
        let (claim, badge, verdict) = claim(inexact);
        assert!(verdict == Strength::Differs && !claim.contains("exactly") && !badge.contains("verified"), "{claim}");
    }
    let stopped =
        Frame { answer: finish(FrameResponse::to(&hard, &Budget { regions: 9, ..Budget::PAGE })), question: hard };
    assert_eq!(stopped.claim().strength, Strength::Unchecked);
    assert!(stopped.circuit_note().contains("more than 9 linear regions"));
}

#[test]
fn a_repair_is_told() {
    let note = frame(FrameRequest { form: Form::Paper, ..question("theorem-2-fails") }).circuit_note();
    assert!(note.contains("42 leaves") && note.contains("1 state had to be added"), "{note}");
}

#[test]
fn half_planes_read_the_right_way_round() {
    let line = Line { a: -3.0, b: 4.0, c: -10.0 };
    assert_eq!(formula::inequality(&Default::default(), line, true), "−0.6x + 0.8y ≥ 2");
    assert_eq!(formula::side(&Default::default(), line, true), "above the line y = 0.75x + 2.5");
    assert_eq!(formula::side(&Default::default(), Line { a: -2.0, b: 0.0, c: 3.0 }, true), "left of the line x = 1.5");
    assert_eq!(
        formula::side(&Default::default(), Line { a: -2.0, b: 1.0, c: 0.0 }, false),
        "right of the line x = 0.5y"
    );
}

#[test]
fn the_probe_gets_its_reason_and_the_nearest_other_label() {
    let frame = frame(question("diamond"));
    let outside = SubjectDescription::of(&frame, Subject::Probe, [2.0, 2.0]);
    assert_eq!(outside.title, "The probe at (2, 2): the network says False (N\u{a0}=\u{a0}−3)");
    assert_eq!(outside.formula, "−0.707x − 0.707y < −0.707");
    assert!(
        outside.words.ends_with("The nearest True point in the box is (0.5, 0.5), 2.12 away."),
        "{}",
        outside.words
    );
    assert!(SubjectDescription::of(&frame, Subject::Probe, [0.1, 0.0]).words.starts_with("4 atoms decide it"));
    assert!(SubjectDescription::of(&frame, Subject::Probe, [9.0, 0.0]).words.contains("not been verified"));
}

#[test]
fn neurons_are_dead_aside_or_bend_the_boundary() {
    let roles = |name: &str| frame(question(name)).structure().unwrap().roles.all();
    assert_eq!(roles("diamond"), [NeuronRole::Bends; 4]);
    assert_eq!(roles("always-true"), [NeuronRole::Aside; 2]);
    assert_eq!(roles("dead-and-twin-neurons")[2..4], [NeuronRole::Aside, NeuronRole::Dead]);
}

#[test]
fn counterparts_lead_both_ways() {
    let frame = frame(question("arch-ii-data-iii"));
    let regions = &frame.structure().unwrap().regions;
    let circuit = frame.circuit().unwrap();
    let of = |subject| Counterparts::of(&frame, subject, [0.0; 2], &regions.domain.bounds);
    for &region in &regions.on_boundary {
        let piece = of(Subject::Piece(region));
        assert_eq!((piece.nodes.len(), piece.neurons.is_empty()), (1, false));
        assert!(piece.nodes.iter().all(|&atom| of(Subject::Node(atom)).pieces == [region]));
        assert!(piece.neurons.iter().all(|&neuron| of(Subject::Neuron(neuron)).pieces.contains(&region)));
    }
    assert_eq!(of(Subject::Node(circuit.root())).pieces.len(), 51);
    assert_eq!(of(Subject::Neuron(NeuronId::new(6, 0))).nodes.len(), 51);
    assert!(!frame.has(Subject::Neuron(NeuronId::new(7, 0))) && !frame.has(Subject::Point(200)));
}

#[test]
fn a_network_with_no_biases_yet_is_verified_without_the_exact_engine() {
    for (depth, seed) in [3, 6, 9].into_iter().flat_map(|depth| (0..8).map(move |seed| (depth, seed))) {
        let run = Run::untrained(RunSetup { shape: HiddenWidths::paper(depth), seed, ..RunSetup::opening() });
        for scope in [Scope::Box, Scope::Plane] {
            let question = FrameRequest { scope, ..ViewSettings::default().question(&run, 64, false) };
            assert_eq!(claim(question).2, Strength::Verified, "{depth} layers, seed {seed}, {scope:?}");
        }
    }
}
