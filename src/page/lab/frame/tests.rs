//! The wider kinds of data: one input, several classes and a picture.

use super::*;
use crate::analysis::short::ShortCircuit;
use crate::base::job::finish;
use crate::base::random::{Random, Stream};
use crate::circuit::{Node, Op};
use crate::data::{ClassPicture, DataSet, DataSpec};
use crate::page::lab::link::{self, ShortLink};
use crate::page::lab::refine::{ProofRequest, ShortsRequest};
use crate::page::lab::{Painting, Replay, Run, RunSetup, Timeline, ViewSettings};
use crate::train::{Recipe, Trainer};

fn trained(set: DataSet, widths: &str, seed: u32, steps: u32) -> Run {
    let recipe = Recipe { rate: 0.02, ..Recipe::QUICK };
    let setup = RunSetup { data: DataSpec::new(set, seed), shape: widths.parse().unwrap(), recipe, seed };
    Run::resumed(setup.clone(), Painting::default(), finish(Replay { setup, steps, stride: steps.max(1) }.run()))
}

fn frame(run: &Run, view: &ViewSettings) -> Frame {
    finish(Frame::of(view.question(run, 0, false).without_grid()))
}

fn points_in(run: &Run, seed: u32) -> Vec<Point> {
    let mut random = Random::new(seed, Stream::TestPoints, 9);
    (0..400).map(|_| run.data().bounds.at([random.unit(), random.unit()])).collect()
}

fn area(polygons: &Polygons) -> f64 {
    let twice = |polygon: &[Vertex]| {
        let sides = polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(from, to)| (from.point(), to.point()));
        sides.map(|(from, to)| from[0] * to[1] - from[1] * to[0]).sum::<f64>().abs()
    };
    polygons.iter().map(twice).sum::<f64>() / 2.0
}

#[test]
fn the_classes_circuits_tile_the_box_and_each_is_the_networks_own_choice() {
    for seed in 0..18 {
        let set = DataSet::OF_CLASSES[seed as usize % 3];
        let run = trained(set, ["5", "4,6,8", "7,3"][seed as usize / 3 % 3], seed, [0, 150][seed as usize / 9]);
        let frame = frame(&run, &ViewSettings::default());
        let all = frame.structure().unwrap().territories.as_ref().unwrap();
        let [width, height] = run.data().bounds.size();
        let covered: f64 = all.areas.iter().map(area).sum();
        assert!((covered / (width * height) - 1.0).abs() < 1e-9, "seed {seed}: {covered}");

        let proof = finish(ProofRequest::of(&frame).unwrap().answer()).unwrap();
        assert!(proof.findings.len() == set.classes() && proof.findings.iter().all(Finding::is_proven));
        for point in points_in(&run, seed) {
            for findings in [&all.findings, &proof.findings] {
                let holders = (0..set.classes()).filter(|&class| findings[class].circuit().label(&point));
                assert_eq!(holders.collect::<Vec<_>>(), [run.network().class(&point)], "seed {seed}");
            }
        }
    }
}

#[test]
fn classes_that_tie_everywhere_leave_the_box_to_the_first() {
    let run = trained(DataSet::Pinwheel, "3", 1, 0);
    let flat = Network::from_parameters(&run.network().plan(), &vec![0.0; run.network().parameter_count()]).unwrap();
    let run = Run::resumed(run.setup, Painting::default(), Timeline::at(0, flat));
    let frame = frame(&run, &ViewSettings::default());
    let findings = &frame.structure().unwrap().territories.as_ref().unwrap().findings;
    assert_eq!(
        findings.iter().map(|found| found.circuit().label(&[0.3, 0.1])).collect::<Vec<_>>(),
        [true, false, false, false]
    );
}

#[test]
fn one_input_gives_an_or_of_ands_of_thresholds() {
    let mut most_atoms = 0;
    for seed in 0..12 {
        let run = trained(DataSet::Steps, ["8", "5,5"][seed as usize % 2], seed, 100 * seed);
        let frame = frame(&run, &ViewSettings::default());
        let circuit = frame.circuit().unwrap();
        let depths = circuit.fold(|node, depths: &[usize]| match node {
            Node::Atom(atom) => {
                assert_eq!(atom.line().b, 0.0);
                0
            }
            Node::Gate(op, inputs) => {
                let deepest = inputs.iter().map(|input| depths[input.index()]).max().unwrap_or_default();
                assert!(deepest == 0 || *op == Op::Or, "seed {seed}");
                deepest + 1
            }
        });
        assert!(depths[circuit.root().index()] <= 2);
        assert!(points_in(&run, seed).iter().all(|point| circuit.label(point) == run.network().label(&point[..1])));
        assert!(finish(ProofRequest::of(&frame).unwrap().answer()).unwrap().findings[0].is_proven());
        most_atoms = most_atoms.max(circuit.size().atoms);
    }
    assert!(most_atoms >= 4);
}

#[test]
fn both_links_hold_one_input_and_several_classes() {
    for (set, class) in [(DataSet::Steps, 0), (DataSet::Blobs, 5)] {
        let (run, view) = (trained(set, "6", 1, 40), ViewSettings { class, ..ViewSettings::default() });
        let short = ShortLink::decode(&ShortLink::encode(&run, &view).unwrap()).unwrap().unwrap();
        let replayed = short.clone().finish(finish(short.replay.run())).unwrap();
        for (opened, shown) in [link::decode(&link::encode(&run, &view)).unwrap(), replayed] {
            assert_eq!((opened.network(), opened.data(), &shown), (run.network(), run.data(), &view));
        }
    }
}

#[test]
fn a_picture_is_learned_and_redrawn_with_ever_fewer_lines_and_its_link_holds_it() {
    let colour = |place: usize| match [place % 64, place / 64] {
        [8..28, 8..56] => [200, 0, 0, 255],
        [x, y] if x.abs_diff(46).pow(2) + y.abs_diff(32).pow(2) < 150 => [0, 0, 200, 255],
        _ => [255; 4],
    };
    let picture =
        ClassPicture::of_image("a picture".into(), &(0..64 * 64).map(colour).collect::<Vec<_>>(), 64).unwrap();
    let start = Run::new(RunSetup::opening().for_picture(), Painting::of_picture(picture));
    let mut trainer = Trainer::new(&start.timeline.current().checkpoint, &start.data().train, start.setup.recipe, 1);
    (0..3000).for_each(|_| trainer.step().unwrap());
    let run =
        Run::resumed(start.setup.clone(), start.painting().clone(), Timeline::at(3000, trainer.checkpoint().network));
    let (opened, _) = link::decode(&link::encode(&run, &ViewSettings::of_picture())).unwrap();
    assert_eq!((opened.data(), opened.network()), (run.data(), run.network()));

    let frame = frame(&run, &ViewSettings::of_picture());
    assert!(frame.answer.test.accuracy > 0.97, "{:?}", frame.answer.test);
    let shorts = finish(ShortsRequest::of(&frame).unwrap().answer()).unwrap();
    assert!(shorts.len() > 3 && shorts.is_sorted_by(|more, fewer| more.atoms() > fewer.atoms()));
    for Redrawing { classes, changed_points, .. } in shorts.iter().filter_map(|short| short.redrawing.as_ref()) {
        let ShortCircuit { cases, otherwise } = classes;
        let class_at =
            |point: &Point| cases.iter().find(|case| case.circuit.label(point)).map_or(*otherwise, |case| case.class);
        let changed = run.data().train.points().filter(|(point, _)| class_at(point) != run.network().class(point));
        assert_eq!(changed.count(), *changed_points);
    }
}
